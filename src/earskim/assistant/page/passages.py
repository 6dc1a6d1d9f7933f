"""Cuts a page into the least that can be quoted without changing its meaning: a sentence, a fact or a table row."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from earskim.assistant.english.kindred import BARE_VALUE, LEANS_BACK, SUGGESTIONS, TAKES_BACK, restricts
from earskim.assistant.english.measures import is_bare_price, rating
from earskim.assistant.page import groups
from earskim.assistant.page.model import Page
from earskim.assistant.page.parts import Part
from earskim.assistant.page.results import Result
from earskim.assistant.page.wording import Line, label, lines_of
from earskim.language.sentences import split_sentences

_LABEL_WORDS = 4
_FRAGMENT_WORDS = 12
_MOST_OPTIONS = 20
_LONG_PAGE = 100_000
"""In letters."""
_cutting = threading.Lock()
_NUMBERING = re.compile(r"^(?:\w+ )?\d+\. ")
_SENTENCE_END = re.compile(r"[.!?][\"”’)\]]? ")


@dataclass(frozen=True)
class Passage:
    text: str
    part: Part
    """Its first."""
    result: Result | None = None
    lead: str = ""
    """The label, heading or opening of a list that it stands under."""
    follows_lead: bool = False
    """It comes straight after, so it answers what the lead asks."""
    needs_lead: bool = False
    """Alone it would mislead, as "Umbrellas" does under "You may not bring"."""
    before: str = ""
    """The sentence that its "it" or "however" leans on."""
    after: str = ""
    """What completes it, or takes it back."""
    around: str = ""
    """The rest of its paragraph."""
    cells: Sequence[str] = ()
    is_signpost: bool = False
    """A heading, link or question, which names a subject and says little about it."""
    is_link: bool = False
    in_list: int | None = None
    """Where the list that it is an item of starts."""
    is_aside: bool = False
    """It is under a heading such as "Similar items"."""


def _holders(page: Page, *tags: str) -> dict[int, int]:
    """For each part's place, where the smallest such element around it starts."""
    boxes = [box for box in reversed(page.boxes) if box.tag in tags]
    return {place: box.start for box in boxes for place in range(box.start, box.end)}


def _quotable(page: Page, part: Part) -> Part | None:
    """A list is quoted by what it offers. What the user typed is not the page's word."""
    if any(one.kind == "radio" and one.group == part.name for one in page.parts[part.place + 1 : part.place + 2]):
        return None
    if part.kind == "radio" and part.group and (radios := groups.members(page, part))[:1] == [part]:
        return replace(part, kind="text", name=f"{part.group}: {', '.join(one.name for one in radios[:_MOST_OPTIONS])}")
    if part.kind == "select" and 0 < len(options := [*filter(None, part.options)]) <= _MOST_OPTIONS:
        return replace(part, kind="text", name=f"{label(part)}: {', '.join(options)}")
    # A picture's words describe the picture, unless it is a row of stars or a tick.
    is_picture = (part.kind == "image" or part.is_picture) and not (
        part.level or rating(part.name) or BARE_VALUE.fullmatch(part.name)
    )
    return None if part.is_field or part.is_struck or part.is_icon or is_picture else part


def _joined(lines: Sequence[Line]) -> list[Line]:
    """A yes or no stays with what it is said of, and an old price with the new one."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else None
        is_value = last and last.text.count(" ") < _LABEL_WORDS and BARE_VALUE.fullmatch(line.text)
        if last and (is_value or (is_bare_price(line.text) and is_bare_price(last.text))):
            joined[-1] = Line(
                last.parts + line.parts, f"{last.text}{':' * bool(is_value and last.text[-1].isalnum())} {line.text}"
            )
        else:
            joined.append(line)
    return joined


def _is_label(line: Line) -> bool:
    is_short = line.text.count(" ") < _LABEL_WORDS and not re.search(r"[\d:]|[.!]$", line.text)
    return line.text.endswith(("?", ":")) or (is_short and line.parts[0].kind == "text")


def _sentences(line: Line, whole: Passage, following: str) -> Iterator[Passage]:
    is_prose = _SENTENCE_END.search(_NUMBERING.sub("", line.text)) and not whole.part.level
    texts = [line.text[start:end] for start, end in split_sentences(line.text)] if is_prose else [line.text]
    for place, text in enumerate(texts):
        after = texts[place + 1] if place + 1 < len(texts) else following
        goes_on = text.endswith(":") or TAKES_BACK.match(after) or (len(texts) > 1 and BARE_VALUE.fullmatch(text))
        yield replace(
            whole,
            text=text,
            follows_lead=whole.follows_lead and not place,
            before=texts[place - 1] if place and (LEANS_BACK.search(text) or texts[place - 1].endswith("?")) else "",
            after=after if goes_on else "",
            around=line.text,
            is_signpost=whole.is_signpost or text.endswith("?"),
        )


def _row(parts: Sequence[Part]) -> list[str]:
    cells = []
    for column, members in groupby(parts, lambda part: part.column):
        own = [replace(part, column="") for part in members if part.kind != "button"]
        if text := " ".join(line.text for line in lines_of(own)).removesuffix(":"):
            cells.append(f"{column}: {text}" if column else text)
    return cells


def prepare_passages(page: Page) -> None:
    """Cuts up a long page while the user is still hearing its opening."""
    if sum(len(part.name) for part in page.parts) > _LONG_PAGE:
        threading.Thread(target=passages_of, args=(page,), daemon=True).start()


def passages_of(page: Page) -> Sequence[Passage]:
    with _cutting:
        return _passages_of(page)


@lru_cache(maxsize=1)
def _passages_of(page: Page) -> list[Passage]:
    rows, lists = _holders(page, "tr"), _holders(page, "ul", "ol", "dl")
    columns = {part.column for part in page.parts}
    results = {part.place: result for result in page.results for part in result.parts}
    parts = [quoted for part in page.parts if (quoted := _quotable(page, part))]
    passages: list[Passage] = []
    heading, aside_level, openings, last = "", 0, dict[int | None, str](), None
    for _, group in groupby(parts, lambda part: (id(results.get(part.place)), rows.get(part.place))):
        members = list(group)
        first, result = members[0], results.get(members[0].place)
        if first.place in rows and all(part.name in columns and not part.column for part in members):
            continue
        if any(part.column for part in members):
            cells, last = _row(members), None
            passages.append(
                Passage(", ".join(cells), first, result, heading, needs_lead=restricts(heading), cells=cells)
            )
            continue
        # One result's title says nothing of the next.
        outer_heading, lines = heading, _joined(lines_of(members))
        for line, following in zip(lines, [*(line.text for line in lines[1:]), ""], strict=False):
            part, own_list = line.parts[0], lists.get(line.parts[0].place)
            if part.level and (not aside_level or (part.level <= aside_level and not result)):
                aside_level = part.level if part.level > 1 and SUGGESTIONS.search(line.text) else 0
            is_labelled = bool(
                last
                and not part.level
                and (last.parts[0].level or (_is_label(last) and last.parts[0].place not in lists))
            )
            lead = last.text if last and is_labelled else heading
            # The opening of a list may have been joined to its first item.
            if own_list is None and (inner := lists.get(line.parts[-1].place)) is not None:
                openings[inner] = line.text.partition(":")[0]
            lead = openings.setdefault(own_list, lead) if own_list is not None and not is_labelled else lead
            openings.setdefault(own_list, lead)
            is_fragment = own_list is not None or line.text.count(" ") < _FRAGMENT_WORDS
            is_link = all(one.is_control for one in line.parts)
            whole = Passage(
                line.text,
                part,
                result,
                "" if part.level else lead,
                is_labelled,
                (is_fragment and not part.level and restricts(lead)) or (is_labelled and lead.endswith("?")),
                is_signpost=bool(part.level) or is_link,
                is_link=is_link,
                in_list=own_list,
                is_aside=bool(aside_level),
            )
            passages += _sentences(line, whole, following)
            heading, last = line.text if part.level else heading, line
        if result:
            heading, last = outer_heading, None
    return passages
