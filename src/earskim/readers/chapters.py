"""Which entries of a table of contents, or which headings, are chapters, and the numbers that people call them by."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from earskim.document import BLOCK_SEPARATOR, Block, BlockKind, Chapter, Document
from earskim.english.basics.numerals import value_of

_NUMBER = r"((?:\w+ty[- ](?:one|two|three|four|five|six|seven|eight|nine)\b)|\w+\b(?!\.\d))"
_CHAPTER = re.compile(
    rf"(?:chapter|chap\.|ch\.|chapitre|kapitel|cap[ií]t[ou]lo|hoofdstuk|rozdział|глава)\s+{_NUMBER}", re.IGNORECASE
)
_PART = re.compile(
    rf"(?:part|book|volume|vol\.|unit|teil|buch|parte|partie|livre|libro|tome|часть)\s+{_NUMBER}", re.IGNORECASE
)
_BARE_NUMBER = re.compile(r"(\d{1,3})(?!\w|[.,]\d)|([IVXLC]+)(?:\s*[.:)—–-]|$)")
_AROUND_THE_TEXT = re.compile(
    r"(?:front |back )?cover(?: page| image)?|(?:half ?)?title(?: ?page)?|(?:brief |table of )?contents"
    r"|copyright(?: page| notice)?|imprint|colophon|dedication|epigraph|foreword|preface|acknowledge?ments?"
    r"|about the (?:authors?|publisher)|also by .*|praise for .*|list of (?:figures|tables|illustrations)|index"
    r"|couverture|page de titre|table des matières|sommaire|titelseite|impressum|inhalt(?:sverzeichnis)?|portada|índice"
)
_LONGEST_CHAPTER_LINE = 100
_LONGEST_TITLE_PAGE = 1000


class NumberedChapter(NamedTuple):
    number: int | None
    """None for a preface, a part's title page and the like."""
    title: str
    start: int
    end: int


def chapter_number(title: str) -> int | None:
    """The 3 of "Chapter Three"."""
    return value_of(found[1]) if (found := _CHAPTER.match(title)) else None


def stated_number(title: str) -> int | None:
    """The 3 of "Chapter Three" or of "3 Tides"."""
    return value_of(found[1] or found[2]) if (found := _BARE_NUMBER.match(title)) else chapter_number(title)


def is_chapter_line(text: str) -> bool:
    """As against a sentence, such as "Chapter 3 covers the tides."."""
    found = _CHAPTER.match(text) if len(text) <= _LONGEST_CHAPTER_LINE else None
    if not found or not value_of(found[1]) or text[0].islower():
        return False
    following = text[found.end() :].lstrip(" ")[:1]
    return not following.islower() and following not in (",", "'", "’")


def is_part(title: str) -> bool:
    return bool((found := _PART.match(title)) and value_of(found[1]))


def title_words(title: str) -> list[str]:
    return re.findall(r"\w+", title.casefold())


def chapter_places(entries: Sequence[tuple[int, str]]) -> list[int]:
    """Given each entry's depth and title, the places of those that are chapters or the parts that hold chapters."""
    children: dict[int | None, list[int]] = {None: []}
    above: list[int] = []
    for place, (depth, _) in enumerate(entries):
        while above and entries[above[-1]][0] >= depth:
            above.pop()
        children[above[-1] if above else None].append(place)
        children[place] = []
        above.append(place)
    waiting = children[None]
    # One entry above all the others is the title of the whole.
    while len(waiting) == 1 and children[waiting[0]] and chapter_number(entries[waiting[0]][1]) is None:
        waiting = children[waiting[0]]
    places = []
    while waiting:
        places.append(place := waiting.pop())
        titles = [entries[child][1] for child in children[place]]
        if is_part(entries[place][1]) or any(chapter_number(title) or is_part(title) for title in titles):
            waiting += children[place]
    return sorted(places)


def headings(document: Document) -> list[tuple[Block, str]]:
    """Each heading with its text on one line."""
    blocks = (block for block in document.blocks if block.kind is BlockKind.HEADING and block.cell is None)
    return [(block, " ".join(document.text[block.start : block.end].split())) for block in blocks]


def chapters_of(document: Document) -> list[NumberedChapter]:
    """The chapters that the source lists, or else those that its headings make."""
    chapters = [*document.chapters]
    if not chapters:
        found = headings(document)
        places = chapter_places([(block.heading_rank, title) for block, title in found])
        chapters = [Chapter(found[place][1], found[place][0].start) for place in places]
    chapters = _with_names_joined(chapters)
    starts = [*(chapter.start for chapter in chapters), len(document.text)]
    # A book's contents often list its title page under the book's own title.
    titles = [
        "title page" if document.chapters and title == document.title and end - start < _LONGEST_TITLE_PAGE else title
        for (title, start), end in zip(chapters, starts[1:], strict=True)
    ]
    numbers = _numbers(titles)
    return [NumberedChapter(n, *chapter, end) for n, chapter, end in zip(numbers, chapters, starts[1:], strict=True)]


def _with_names_joined(chapters: list[Chapter]) -> list[Chapter]:
    """A chapter's number and its name are often two headings of one rank."""
    joined: list[Chapter] = []
    for chapter in chapters:
        last = joined[-1] if joined else Chapter("", 0)
        is_adjacent = chapter.start == last.start + len(last.title) + len(BLOCK_SEPARATOR)
        if is_adjacent and _CHAPTER.fullmatch(last.title.rstrip(".:")) and chapter_number(chapter.title) is None:
            joined[-1] = last._replace(title=f"{last.title.rstrip('.:')}: {chapter.title}")
        else:
            joined.append(chapter)
    return joined


def _numbers(titles: list[str]) -> list[int | None]:
    """The book's own numbers if it has any, so that chapter 4 is the one that it calls so, whatever comes before."""
    own = [*map(chapter_number, titles)]
    if all(number is None for number in own):
        own = [*map(stated_number, titles)]
        steps = [later - earlier for earlier, later in pairwise(number for number in own if number is not None)]
        if 2 * steps.count(1) <= len(steps):
            own = [None if is_part(title) or _is_around_the_text(title) else 1 for title in titles]
            own = own if any(own) else [None if _is_around_the_text(title) else 1 for title in titles]
    # Where each part starts again from 1, the count goes on.
    last = -1
    return [None if number is None else (last := max(number, last + 1)) for number in own]


def _is_around_the_text(title: str) -> bool:
    return bool(_AROUND_THE_TEXT.fullmatch(" ".join(title_words(title))))


def with_whole_parts(chapters: list[NumberedChapter]) -> list[NumberedChapter]:
    """A part runs on to the next part."""
    end, widened = max((each.end for each in chapters), default=0), []
    for each in reversed(chapters):
        if is_part(each.title):
            each, end = each._replace(end=end), each.start
        widened.append(each)
    return widened[::-1]


def heading_sections(document: Document, chapters: list[NumberedChapter]) -> list[NumberedChapter]:
    """Each heading, up to the next one of its rank or higher, or to the end of the chapter that the source lists."""
    ends = [each.start for each in chapters if document.chapters] + [len(document.text)]
    next_starts: dict[int, int] = {}
    found = []
    for block, title in reversed(headings(document)):
        later = [start for rank, start in next_starts.items() if rank <= block.heading_rank]
        found.append(NumberedChapter(None, title, block.start, min([*later, ends[bisect_right(ends, block.start)]])))
        next_starts[block.heading_rank] = block.start
    return found[::-1]
