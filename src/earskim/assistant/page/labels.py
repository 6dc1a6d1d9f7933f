"""Mends the names that the accessibility tree lacks, from the words nearby."""

import re
from collections.abc import Sequence

from earskim.assistant.english.meanings import ICON_WORDS, hint_words
from earskim.assistant.page.parts import TOGGLES, Box, Part

_LONGEST_LABEL = 60
_LONGEST_TOOLBAR = 30
_PERMALINK = re.compile(r"(?i)^\W*$|¶$|^(?:(?:direct |perma(?:nent )?)?link (?:to|for)\b|permalink$|anchor$)")
_SIGNS = {"🗑": "Delete", "🔍": "Search", "🔎": "Search", "🛒": "Cart", "☰": "Menu", "✕": "×", "✖": "×", "❌": "×"}


def _can_be_label(part: Part) -> bool:
    is_sentence = part.name.endswith(".") and part.name.count(" ") > 2
    return part.kind == "text" and not part.is_label and len(part.name) <= _LONGEST_LABEL and not is_sentence


def _nearby_label(field: Part, parts: Sequence[Part], boxes: Sequence[Box]) -> Part | None:
    """The text beside the field in the smallest box that has any. Boxes come with the inner ones first."""
    for box in boxes:
        if box.start <= field.place < box.end:
            sides = (field.place + 1, field.place - 1) if field.kind in TOGGLES else (field.place - 1, field.place + 1)
            beside = [parts[place] for place in sides if box.start <= place < box.end and parts[place].kind == "text"]
            if beside:
                # In a run of fields and labels, the text after a field belongs to the next one.
                is_next_label = beside[0].place > field.place and box.end - box.start > 2 and field.kind not in TOGGLES
                is_usable = _can_be_label(beside[0]) and not (is_next_label and parts[box.start].kind == "text")
                # The last cell of a table above is not a label.
                is_apart = any(
                    one.start <= beside[0].place < one.end
                    and not one.start <= field.place < one.end
                    and parts[one.start].line != parts[one.end - 1].line
                    for one in boxes
                )
                return beside[0] if is_usable and not is_apart else None
    return None


def mark_anchors(parts: Sequence[Part], address: str) -> None:
    """An application's "#/inbox" is another page. The sign that links to its own heading is not worth saying."""
    here = f"{address.partition('#')[0]}#"
    for part in parts:
        if part.address.startswith(here) and part.address[len(here) :][:1] not in ("", "/", "!"):
            part.is_anchor = True
            part.is_label = bool(part.level and _PERMALINK.search(part.name))


def mend_names(parts: Sequence[Part], boxes: Sequence[Box]) -> None:
    for part in parts:
        if part.is_mended and not part.name and "slider" in part.hint:
            near = parts[max(0, part.place - 1) : part.place + 2]
            shown = next((one for one in reversed(near) if one.name.removeprefix("-").isdecimal()), None)
            if shown:
                part.kind, part.value, shown.is_label = "slider", shown.name, True
        if part.is_field and part.name in ("", part.placeholder):
            label = _nearby_label(part, parts, boxes)
            if part.column and part.kind not in TOGGLES and label and label.column != part.column:
                part.name, label = part.name or part.column, None
            # A placeholder is a better name than a heading or a stray line above it.
            if label and not (part.name and (label.level or label.line != part.line or label.place > part.place)):
                # The cell beside a row's check box is still part of the row.
                part.name, label.is_label = label.name, not (label.level or (label.column and part.kind in TOGGLES))
        if part.type == "multiline" and not part.name:
            # An editor's toolbar stands between it and its label.
            earlier = parts[max(0, part.place - _LONGEST_TOOLBAR) : part.place]
            above = next((one for one in reversed(earlier) if one.kind != "button"), None)
            if above and above is not earlier[-1] and _can_be_label(above) and not above.level:
                part.name, above.is_label = above.name, True
        if part.kind == "radio" and not part.group and part.place:
            # With no legend, the question stands just before the first of the buttons.
            above = parts[part.place - 1]
            is_question = above.kind == "text" and above.name.rstrip(" *").endswith(("?", ":"))
            is_sibling = above.kind == "radio" and above.family == part.family
            part.group = above.name.strip(" *:") if is_question else above.group if is_sibling else ""
        if (start := part.name.removesuffix("…").removesuffix("...").strip()) != part.name and part.address:
            # A title that is cut short is often whole in the picture that links to the same page.
            twins = (one.name for one in parts[max(0, part.place - 3) : part.place] if one.address == part.address)
            part.name = next((name for name in twins if name.startswith(start)), part.name)
        if part.kind == "combobox" and part.value:
            # It may be labelled by itself as well as by its label.
            part.name = part.name.removesuffix(f" {part.value}")
        if part.is_field:
            part.is_required |= part.name.endswith("*")
            part.name = part.name.strip(" *:")
        elif part.is_control and part.name.strip("\ufe0f") in _SIGNS:
            part.name = _SIGNS[part.name.strip("\ufe0f")]
        elif part.is_control and not part.name:
            part.name = " ".join(dict.fromkeys(ICON_WORDS.findall(hint_words(part.hint))))
            part.is_icon = True
