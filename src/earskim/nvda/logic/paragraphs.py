"""The paragraphs around the caret, fetched as they are needed, and found again when the document changes."""

from collections.abc import Generator
from time import monotonic
from typing import Protocol, TypeVar

from .paragraph import Line, Paragraph
from .structure import Kind, is_list_item, kind_of, runs_on

_Result = TypeVar("_Result")
Work = Generator[bool | None, None, _Result]
"""Work for NVDA's main thread. It yields None where it may be paused, and True to wait for something to happen."""

_MOST_LINES, _MOST_PARAGRAPHS = 200, 1000
_SECTION_LIMITS = {-1: (3000, 0.3), 1: (9000, 1.0)}
"""For each direction, the characters and the seconds at which a section is cut."""
_ANCHORS, _FURTHEST_SHIFT = 6, 12


class LostPlaceError(Exception):
    """The document is no longer as it was."""


class Document(Protocol):
    def at_caret(self) -> tuple[Line, int]: ...

    def move_caret(self, line: Line, offset: int) -> None: ...

    def is_caret_where_left(self) -> bool: ...

    def has_focus(self) -> bool: ...


def _is_wrapped(line: Line, following: Line) -> bool:
    return (
        runs_on(line.text, following.text)
        and all(kind_of(each.text, each.pieces) in (Kind.PROSE, Kind.SHORT) for each in (line, following))
        and not (is_list_item(following.text, following.pieces) and not following.text.lstrip()[0].islower())
    )


class Paragraphs:
    """Numbered from the one that had the caret at first, so those before it are negative."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._known: dict[int, Paragraph] = {}
        self._beyond: dict[int, Line | None] = {}
        """For each direction, the line past the known paragraphs, if it has been fetched."""
        self._caret_number = 0

    def open(self) -> Work[int]:
        """Gives the caret's offset in paragraph 0."""
        line, offset = self.document.at_caret()
        earlier, later = (yield from self._run(line, -1)), (yield from self._run(line, 1))
        self._known = {0: Paragraph(earlier + later[1:])}
        return self._known[0].offset_of(line, offset)

    def get(self, number: int) -> Work[Paragraph | None]:
        """None past either end."""
        for _ in range(3):
            try:
                paragraph = yield from self._fetch(number)
                if paragraph is None or paragraph.is_unchanged():
                    return paragraph
            except LostPlaceError:
                pass
            yield from self._realign(number)
        raise LostPlaceError

    def is_unchanged(self, number: int) -> bool:
        return number in self._known and self._known[number].is_unchanged()

    def move_caret(self, number: int, offset: int) -> None:
        if paragraph := self._known.get(number):
            line, at = paragraph.in_line(offset)
            if line.is_unchanged():
                self._caret_number = number
                self.document.move_caret(line, at)

    def section(self, number: int) -> Work[list[Paragraph]]:
        """The paragraphs to rank with one: from its heading to the next, or as many as come quickly."""
        found, began = {number: self._known[number]}, monotonic()
        for direction, (characters, seconds) in _SECTION_LIMITS.items():
            at = number + direction
            while (paragraph := (yield from self.get(at))) and not paragraph.is_ranked:
                used = max(sum(len(each.text) for each in found.values()) / characters, (monotonic() - began) / seconds)
                # A list stays with what brings it in.
                is_past_limit = used > (2 if is_list_item(paragraph.text, paragraph.pieces) else 1)
                is_heading = paragraph.kind is Kind.HEADING
                if is_past_limit or len(found) > _MOST_PARAGRAPHS // 3 or (is_heading and direction > 0):
                    break
                found[at], at = paragraph, at + direction
                if is_heading:
                    break
        current = (self._known[at] for at in sorted(found) if at in self._known)
        return [paragraph for paragraph in current if paragraph.kind in (Kind.PROSE, Kind.SHORT, Kind.HEADING)]

    def _run(self, line: Line, direction: int) -> Work[list[Line]]:
        """A line and those that its paragraph has on one side of it, in reading order."""
        lines = [line]
        while True:
            yield None
            beyond = lines[-1].neighbour(direction)
            if beyond is None or len(lines) == _MOST_LINES or not _is_wrapped(*(lines[-1], beyond)[::direction]):
                self._beyond[direction] = beyond
                return lines[::direction]
            lines.append(beyond)

    def _fetch(self, number: int) -> Work[Paragraph | None]:
        while number not in self._known:
            first, last = min(self._known), max(self._known)
            direction, edge, far_edge = (1, last, first) if number > last else (-1, first, last)
            line = self._beyond.pop(direction, None) or self._known[edge].lines[::direction][-1].neighbour(direction)
            if line is None:
                return None
            self._known[edge + direction] = Paragraph((yield from self._run(line, direction)))
            if len(self._known) > _MOST_PARAGRAPHS:
                del self._known[far_edge]
                self._beyond.pop(-direction, None)
        return self._known[number]

    def _realign(self, number: int) -> Work[None]:
        """Fetch afresh from the caret, which moves with its text, and keep the numbers of the text near `number`."""
        fresh = Paragraphs(self.document)
        yield from fresh.open()
        worded = (at for at, paragraph in self._known.items() if paragraph.kind is not Kind.BLANK)
        for anchor in sorted(worded, key=lambda at: (abs(at - number), at))[:_ANCHORS]:
            for shift in sorted(range(-_FURTHEST_SHIFT, _FURTHEST_SHIFT + 1), key=abs):
                match = yield from fresh._fetch(anchor - self._caret_number + shift)
                if match and match.text == self._known[anchor].text:
                    self._caret_number -= shift
                    old, self._beyond = self._known, fresh._beyond
                    self._known = {at + self._caret_number: paragraph for at, paragraph in fresh._known.items()}
                    for at, paragraph in self._known.items():
                        if (was := old.get(at)) and was.levels and was.text == paragraph.text:
                            paragraph.take_levels(was.levels, is_ranked=was.is_ranked)
                    return
        raise LostPlaceError
