"""The row that a control belongs to, and the rows that some words name."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from earskim.assistant import hands
from earskim.assistant.english.meanings import GENERAL_NOUNS, ROW_NOUNS, is_filler, terms_of, words_of
from earskim.assistant.english.references import several_of
from earskim.assistant.english.values import with_digits
from earskim.assistant.matching import GOOD, SAME, leaders, share_found
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import MARGINS, Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import shortened
from earskim.assistant.session import Session
from earskim.assistant.trouble import Trouble
from earskim.assistant.turns import Flow

T = TypeVar("T")
_LONGEST_ROW = 700
_TELLING = frozenset({"no", "not", "non", "without"})
_LINKING = frozenset("called named titled about number for from by".split())
_DEEDS = frozenset({"delete", "one more", "one fewer", "add to cart"})


def boxes_around(page: Page, part: Part) -> Iterator[tuple[Sequence[Part], str]]:
    """From the inside out, with their tags, for as long as they could be a row."""
    for box in page.boxes:
        if box.start <= part.place < box.end:
            inside = page.parts[box.start : box.end]
            if sum(len(one.name) for one in inside) > _LONGEST_ROW or any(
                one.level == 1 or one.region != part.region for one in inside
            ):
                return
            yield inside, box.tag


def row_of(page: Page, part: Part, is_single: Callable[[Sequence[Part]], bool]) -> Result:
    """Its result, or else the most around it that is still about one thing."""
    if (result := page.result_of(part)) and is_single(result.parts):
        return result
    row: Sequence[Part] = [part]
    for inside, tag in boxes_around(page, part):
        if not is_single(inside):
            break
        row = inside
        if tag in ("tr", "article"):
            break
    return Result(row)


def opener_of(row: Result) -> Part | None:
    """A row whose only button deletes it has none."""
    if not (opener := row.opener) or (opener is row.head and opener.name.count(" ") > 1):
        return opener
    return None if opener.meanings & _DEEDS or opener.name.lower() in ("×", "x") else opener


def words_in(row: Result) -> str:
    return " ".join(part.name for part in row.parts)


def missing_words(said: str, text: str, least: float = 1) -> list[str]:
    """Those of the words said that matter, and that the text lacks. Under 1, "stapler" passes for "staples"."""
    words, written = words_of(GENERAL_NOUNS.sub("", re.sub(r"['’]\w+", "", said))), words_of(text)

    def is_missing(word: str) -> bool:
        # Vitamin D is not vitamin C, and "no frame" is not a frame.
        if word in _TELLING or (len(word) == 1 and word.isalpha() and (word not in "ai" or words[1:][-1:] == [word])):
            return word not in written
        return (
            not is_filler(word, but_for="") and max(share_found(one, text) for one in (word, with_digits(word))) < least
        )

    return [*filter(is_missing, words)]


def best_named(said: str, things: Sequence[T], title: Callable[[T], str], text: Callable[[T], str]) -> list[T]:
    """Those that lack the fewest of the words, and have at least half. A title counts for more than a description."""
    count = len(missing_words(said, ""))

    def lack(thing: T) -> tuple[int, int, int, bool]:
        name = title(thing)
        is_same = {*terms_of(name)} == {*terms_of(said)}
        words = f"{name} {text(thing)}"
        gaps = missing_words(said, words, GOOD), missing_words(said, words), missing_words(said, name, GOOD)
        return len(gaps[0]), len(gaps[1]), len(gaps[2]), not is_same

    lacks = [lack(thing) for thing in things]
    least = min(lacks, default=None)
    if least is None or (least[3] and (not count or least[0] * 2 > count)):
        return []
    return [thing for thing, own in zip(things, lacks, strict=True) if own == least]


def cards_named(page: Page, said: str, buttons: list[Part]) -> list[Result]:
    """Things that are in no list, or in several, are known by each having one of the buttons."""
    cards = [row_of(page, button, lambda parts: sum(one in buttons for one in parts) < 2) for button in buttons]
    name = without_kind(page, said)
    named = best_named(name, cards, lambda card: card.head.name, words_in) if len(cards) > 1 else []
    return [card for card in named if not missing_words(name, words_in(card))]


def without_kind(page: Page, said: str) -> str:
    """Without the "issue" of "the wifi issue", which all the rows are."""
    titles = words_of(" ".join([page.title, *(part.name for part in page.parts if part.level in (1, 2))]))
    kinds = {terms_of(word) for word in titles if word.endswith("s")}
    words = said.split()
    for place in (-1, 0):
        if len(words) > 1 and (terms_of(words[place]) in kinds or ROW_NOUNS.fullmatch(words[place])):
            del words[place]
            words = words[1:] if place == 0 and len(words) > 1 and words[0].lower() in _LINKING else words
    return " ".join(words)


def _sections(page: Page) -> list[Result]:
    heads = [part for part in page.parts if part.level > 1 and part.region not in MARGINS]
    ends = [head.place for head in heads[1:]] + [len(page.parts)] * bool(heads)
    return [Result(page.parts[head.place : end]) for head, end in zip(heads, ends, strict=True)]


def _list_rows(page: Page) -> list[Result]:
    """The innermost ones."""
    rows: list[Result] = []
    for box in page.boxes:
        is_outer = bool(rows) and box.start <= rows[-1].parts[0].place < box.end
        if box.tag in ("li", "tr", "article") and not is_outer and page.parts[box.start].region not in MARGINS:
            rows.append(Result(page.parts[box.start : box.end]))
    return rows


def rows_named(page: Page, said: str, is_fit: Callable[[Result], object] = bool) -> list[Result]:
    """Results, rows of any other list, or sections, that have all of the words. A whole cell beats part of one."""
    heads, short = [row.head for row in page.results], without_kind(page, said)
    is_title = leaders(short, heads, SAME) and not leaders(said, heads, SAME)
    for name in dict.fromkeys([short] if is_title else [said, short]):
        for rows, text in ((page.results, words_in), (_list_rows(page), words_in), (_sections(page), lambda row: "")):
            whole = [row for row in rows if leaders(name, row.parts if text(row) else [row.head], SAME)]
            named = whole or best_named(name, rows, lambda row: row.head.name, text)
            heads = leaders(name, [row.head for row in named], SAME)
            named = [row for row in named if row.head in heads] or named
            if any(map(is_fit, named)) and not missing_words(name, words_in(named[0])):
                return named
    return []


def _menu_of(row: Result) -> Part | None:
    menus = (part for part in row.parts if part.is_control and not part.is_field and not part.is_open)
    return next((part for part in menus if "menu" in part.meanings or part.is_open is False), None)


def _shown_since(before: Page, after: Page) -> list[Part]:
    """What a menu brought up, even where the whole list was drawn afresh for it."""
    new = [part for part in after.parts if part.name and part.id not in before.by_id]
    old = {part.name for part in before.parts}
    return [part for part in new if part.name not in old] if len(new) * 3 > len(after.parts) else new


def open_menu(session: Session, row: Result) -> Flow[list[Part]]:
    """What the row's own menu brings up, if it has one."""
    if not (menu := _menu_of(row)):
        return []
    return _shown_since((yield from hands.click(session, menu)), session.page)


def each_row(session: Session, text: str) -> Iterator[Result] | None:
    """For words such as "all the mail from Ann". Each row is found afresh, after the one before is dealt with."""
    count, name = several_of(text) or (0, "")
    if not (rows := rows_named(session.page, name) if name else []):
        return None
    if count and count > len(rows):
        raise Trouble(f"I can find only {len(rows)} of those.")

    def afresh(place: int) -> Result:
        now = rows_named(session.page, name)
        if not 0 <= (moved := place - (len(rows) - len(now))) < len(now) or now[moved].title != rows[place].title:
            raise Trouble("The list has changed, so I stopped. Say read the results.")
        return now[moved]

    return map(afresh, range(count or len(rows)))


def setting_of(page: Page, part: Part) -> str:
    """What tells it from another of the same name."""
    if result := page.result_of(part):
        return (
            shortened(result.text, 100) if result.head.name == part.name or not result.head.level else result.head.name
        )
    for inside, tag in boxes_around(page, part):
        if tag in ("tr", "li") and (first := next(one for one in inside if one.name or one is part)) is not part:
            return shortened(first.name, 100)
    heading = next((one.name for one in reversed(page.parts[: part.place]) if one.level), "")
    row = [one.name for one in page.around(part, 120) if one.kind == "text"]
    return part.group or (row[0] if len(row) == 1 else heading)
