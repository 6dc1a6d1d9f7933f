"""Puts the parts of each frame in its place among those of the page around it."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from earskim.assistant.page.parts import FIELDS, IDS_PER_FRAME, MARGINS

Facts = dict[str, Any]

_ADVERT = re.compile(r"(?i)(?<![a-z])(?:ads?|advert\w*|sponsored)(?![a-z])")


def is_worth_entering(part: Facts) -> bool:
    return part["kind"] == "frame" and not _ADVERT.search(f"{part['name']} {part['hint']}")


def _whole(number: int, view: Facts) -> int:
    return number + view["identity"] * IDS_PER_FRAME if 0 < number < IDS_PER_FRAME else number


def _taken_in(view: Facts, holder: Facts, host: str | None) -> list[Facts]:
    parts: list[Facts] = view["parts"]
    fields = [part for part in parts if part["kind"] in FIELDS]
    # A card's boxes are frames of their own, which the button of the form around them sends.
    is_piece = not any(part["kind"] == "button" and part["name"] and not part["is_disabled"] for part in parts)
    own_host = urlsplit(view["address"]).hostname
    for part in parts:
        part["id"] = _whole(part["id"], view)
        if "form" in part:
            part["form"] = holder["form"] if is_piece else _whole(part["form"], view) or holder["form"]
        if part.get("family"):
            part["family"] += f" {view['identity']}"
        if part.get("level") == 1:
            part["level"] = 2
        if holder.get("region") in MARGINS or part.get("region") not in MARGINS:
            part["region"] = holder.get("region", "")
    for field in fields:
        field["name"] = field["name"] or (holder["name"] if len(fields) == 1 and not field["placeholder"] else "")
        if own_host and own_host != host:
            field.setdefault("site", own_host)
    return parts


def splice(seen: Facts, views: Mapping[int, Facts]) -> Facts:
    """`views` are by the id of the frame's part. A frame with none stays as a page to open, if it has an address."""
    parts: list[Facts] = []
    boxes: list[list[Any]] = []
    places, lines_added = [], 0
    for part in seen["parts"]:
        places.append(start := len(parts))
        part["line"] += lines_added
        if (view := views.get(part["id"])) and not view["address"].startswith("chrome-error:"):
            inner = _taken_in(view, part, urlsplit(seen["address"]).hostname)
            lines_added += inner[-1]["line"] + 2 if inner else 0
            parts += [one | {"line": one["line"] + part["line"] + 1} for one in inner]
            boxes += [[start + one, start + end, _whole(kind, view), tag] for one, end, kind, tag in view["boxes"]]
            seen["revision"] = hash((seen["revision"], view["identity"], view["revision"]))
            seen["is_busy"] |= view["is_busy"]
            if seen["focus"] == part["id"]:
                seen["focus"] = _whole(view["focus"], view)
        elif part["kind"] != "frame" or part["address"]:
            parts.append(part)
    places.append(len(parts))
    boxes += [[places[one], places[end], *rest] for one, end, *rest in seen["boxes"] if places[one] < places[end]]
    return seen | {"parts": parts, "boxes": sorted(boxes, key=lambda box: box[1])}
