"""The shop and MiniWoB++ in the words of other kinds of speaker.

python -m evaluation.browse_speakers {shop,miniwob} [--part development]

The wordings are model-written, each part before its author had read the assistant's code. Parts a and b, c to e,
f and g, h and i, and j and k are by five more authors. The assistant has since been mended on all of them.
In them a "|" parts one turn from the next.
"""

import argparse
import json
import re
from functools import partial
from pathlib import Path
from typing import Any

from earskim.assistant.dialogue import Assistant, warm_up
from earskim.assistant.english.dates import parse_date
from evaluation.browse_miniwob import miniwob
from evaluation.browse_oscar import Shop, running_shop
from evaluation.browse_user import User, local_tab

_WORDINGS = json.loads(Path(__file__).with_suffix(".json").read_bytes())
_DETAILS = ("ada.quill@example.org", "quill", "12 mill lane", "ls14ab")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split()
_SEEDS = {"development": range(100, 104), "test": range(200, 206), "a": range(300, 303), "b": range(402, 405)}
_SEEDS |= {part: range(500 + 10 * place, 503 + 10 * place) for place, part in enumerate("cdefghijk")}


def _orders_rightly(shop: Shop, user: User, speaker: dict[str, Any]) -> bool:
    start = len(shop.orders())
    user.open(shop.address)
    for turn in speaker["turns"].split("|"):
        if user.last.wants_yes and re.search(r"(?i)remov|delet", user.last.text):
            user.say(speaker["yes"])
        user.say(turn)
    for _ in range(22):
        if user.last.act != "Prompt":
            break
        answer = speaker["yes"] if user.last.wants_yes else user.answer_to_prompt(speaker["answers"])
        for turn in (speaker["skip"] if answer == "skip" else answer).split("|"):
            user.say(turn)
    placed = [(title.startswith(speaker["product"]), *map(str.lower, rest)) for title, *rest in shop.orders()[start:]]
    return placed == [(True, str(speaker["quantity"]), *_DETAILS)]


def _turns(part: str, task: str, instruction: str, seed: int) -> list[str]:
    match = re.match(_WORDINGS["instructions"][task], instruction)
    assert match, instruction
    first, last, names = match[1], match.groups()[-1], {}
    if day := parse_date(instruction) if "/" in instruction else None:
        nth = f"{day.day}{'th' if 10 < day.day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day.day % 10, 'th')}"
        names = {"dmy": f"the {nth} of {day:%B %Y}", "mdy": f"{day:%B} {nth}, {day.year}"}
    elif task == "click-checkboxes":
        if first == "nothing":
            return ["leave them all unchecked and submit"]
        names = {"andlist": " and ".join(first.rsplit(", ", 1))}
    elif task == "use-autocomplete":
        names = {"ending": f" that ends in {last}" * bool(last), "ends": f" and ending with {last}" * bool(last)}
    elif task == "search-engine":
        names = {"n": last[:-2], "nth": _ORDINALS[int(last[:-2]) - 1]}
    wordings: list[str] = _WORDINGS[part]["miniwob"][task]
    return wordings[seed % len(wordings)].format(*match.groups(), **names).split("|")


def _shop(part: str) -> list[tuple[bool, User]]:
    outcomes = []
    with running_shop() as shop:
        for speaker in _WORDINGS[part]["shop"]:
            with local_tab() as tab:
                user = User(Assistant(tab))
                outcomes.append((_orders_rightly(shop, user, speaker), user))
    return outcomes


def _miniwob(part: str) -> list[tuple[bool, User]]:
    with local_tab() as tab, miniwob(tab) as world:
        tasks = _WORDINGS["instructions"]
        return [world.episode(task, seed, partial(_turns, part)) for task in tasks for seed in _SEEDS[part]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", choices=("shop", "miniwob"))
    parser.add_argument("--part", choices=_SEEDS, default="test")
    options = parser.parse_args()
    warm_up()
    outcomes = (_shop if options.site == "shop" else _miniwob)(options.part)
    for is_done, user in outcomes:
        if not is_done:
            print("Failed:", *user.transcript, sep="\n  ")
    print(f"{sum(is_done for is_done, _ in outcomes)} of {len(outcomes)} done as meant.")


if __name__ == "__main__":
    main()
