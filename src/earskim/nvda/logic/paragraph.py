"""One paragraph: its sentences, and what is heard of each at a level."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple, Protocol

from .engine import Block, Levels, cut
from .fields import Item, Piece, Span, overlapping, put_together, with_bullet
from .speeds import EVERY_SENTENCE, FULL
from .structure import Kind, is_list_item, kind_of, marks_in, stays_whole

_LONGEST_UTTERANCE = 2000
"""NVDA has about 5,000 speech indexes to tell apart, and each word takes one."""
_ROUGH_SENTENCE_END = re.compile(r"""(?:[^\sA-Z.]{3}|\s[a-z]{2})[.!?…]["'”’)\]]*\s+(?=[^\sa-z])|[。！？](?=\S)""")
_WORD = re.compile(r"\S+")


class Line(Protocol):
    """What NVDA calls a paragraph, as it was when it was fetched."""

    text: str
    pieces: list[Piece]

    def is_unchanged(self) -> bool: ...

    def neighbour(self, direction: int) -> "Line | None": ...


class Utterance(NamedTuple):
    line: Line
    """Where it starts."""
    text: str
    items: list[Item]
    marks: list[int]
    """The offset of each MARK in the items."""
    start: int
    """The offset of the first thing heard."""


class Paragraph:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.text = "\n".join(line.text for line in lines)
        self._line_starts = [0, *accumulate(len(line.text) + 1 for line in lines[:-1])]
        self.pieces: list[Piece] = []
        for line, shift in zip(lines, self._line_starts, strict=True):
            if self.pieces:
                self.pieces.append(self.pieces[-1]._replace(start=shift - 1, end=shift))
            self.pieces += [piece._replace(start=piece.start + shift, end=piece.end + shift) for piece in line.pieces]
        self.kind = kind_of(self.text, self.pieces)
        self._marks = marks_in(self.text, self.pieces)
        self.levels: Levels | None = None
        self.is_ranked = False
        """Whether the engine saw its section too, which levels under EVERY_SENTENCE need."""
        self._split([end.end() for end in _ROUGH_SENTENCE_END.finditer(self.text)])

    def _split(self, later_starts: Sequence[int]) -> None:
        edges = [0, *(() if self.kind in (Kind.HEADING, Kind.SHORT) else later_starts), len(self.text)]
        self._starts = [at for start, end in pairwise(edges) for at in cut(self.text, start, end, _LONGEST_UTTERANCE)]

    def take_levels(self, levels: Levels, *, is_ranked: bool) -> None:
        self.levels, self.is_ranked = levels, is_ranked
        self._split(levels.sentence_starts[1:])

    def needs_levels(self, level: int) -> bool:
        if level < EVERY_SENTENCE:
            return self.kind in (Kind.PROSE, Kind.SHORT) and not self.is_ranked
        return level < FULL and self.kind is Kind.PROSE and self.levels is None

    def is_unchanged(self) -> bool:
        return all(line.is_unchanged() for line in self.lines)

    def block(self) -> Block:
        kind = "list_item" if is_list_item(self.text, self.pieces) else "paragraph"
        longest = max(self.pieces, key=lambda piece: piece.end - piece.start)
        language = longest.format.get("language") if longest.format else None
        language = language.replace("_", "-") if language else None
        return Block(self.text, "heading" if self.kind is Kind.HEADING else kind, language, self._marks)

    def in_line(self, offset: int) -> tuple[Line, int]:
        number = bisect_right(self._line_starts, offset) - 1
        return self.lines[number], offset - self._line_starts[number]

    def offset_of(self, line: Line, offset: int) -> int:
        """The start of the word there."""
        at = min(self._line_starts[self.lines.index(line)] + offset, len(self.text))
        start = self.sentence_at(at)[0]
        while start < at < len(self.text) and not self.text[at].isspace() and not self.text[at - 1].isspace():
            at -= 1
        return at

    def sentence_at(self, offset: int) -> Span:
        """Each reaches to the next, so that together they cover the paragraph."""
        after = bisect_right(self._starts, offset)
        return self._starts[after - 1], self._starts[after] if after < len(self._starts) else len(self.text)

    def heard(self, start: int, level: int) -> list[Span] | None:
        """From an offset to the end of its sentence. None if the sentence is skipped; all of it without levels."""
        first, end = self.sentence_at(start)
        if self.kind in (Kind.TABLE, Kind.CODE, Kind.CONTROLS):
            return None if level < EVERY_SENTENCE else [(start, end)]
        is_plain = self.kind is Kind.HEADING or (self.kind is Kind.SHORT and level >= EVERY_SENTENCE)
        if is_plain or self.levels is None or self.needs_levels(level):
            return [(start, end)]
        levels = self.levels.by_character
        if min((levels[at] for at in range(first, end) if self.text[at].isalnum()), default=EVERY_SENTENCE) > level:
            return None
        if self.kind is Kind.SHORT:
            return [(start, end)]
        # A control may have nothing for the engine to keep: a formula's text is one space.
        added = {at for a, b, kind in self._marks if kind == "link" and a < end and b > start for at in range(a, b)}
        return _spans(at for at in range(start, end) if levels[at] <= level or at in added)

    def utterance(self, start: int, spans: Sequence[Span], *, marks_words: bool) -> Utterance:
        end = self.sentence_at(start)[1]
        kept = [at for span in spans for at in range(*span)]
        text = "".join([self.text[at] for at in kept])
        words = [*_WORD.finditer(text)]
        marks = [
            kept[word.start()] for before, word in pairwise(words) if marks_words and _may_part(before[0], word[0])
        ]
        # An empty control between two sentences goes with the later.
        stop = end + (end == len(self.text))
        near = overlapping(self.pieces, start, end)
        pieces = [piece for piece in near if piece.start < piece.end or (piece.start < stop and stays_whole(piece))]
        first = kept[words[0].start()] if words else start
        bullet = (self.pieces[0].format or {}).get("line-prefix") if start == 0 else None
        items = with_bullet(put_together(self.text, pieces, spans, marks), bullet)
        return Utterance(self.in_line(first)[0], " ".join(text.split()), items, marks, first)


def _spans(offsets: Iterator[int]) -> list[Span]:
    runs = ([at for _, at in run] for _, run in groupby(enumerate(offsets), lambda pair: pair[1] - pair[0]))
    return [(run[0], run[-1] + 1) for run in runs]


def _may_part(before: str, word: str) -> bool:
    """NVDA looks for dictionary entries and symbols between two marks only, so "5 kg" and "St. Louis" get none."""
    is_name = before[0].isupper() and word[0].isupper()
    return not (is_name or any(map(str.isdigit, before + word))) and any(map(str.isalpha, word))
