"""Levels for text that an add-on holds itself, so every offset points into the very strings that it sent."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from typing_extensions import TypedDict

from earskim.dial import Dial
from earskim.errors import LimitError
from earskim.levels import Run
from earskim.readers.passages import Passage, assemble
from earskim.render.utf16 import Utf16, well_formed
from earskim.result import ScoredBlock
from earskim.words import DEFAULT_METHOD

MOST_CHARACTERS = 200_000
_UNSEEN = "\xad\u200b\u2060\ufeff"
"""A soft hyphen in "cannot" would hide that word from the guards."""
_PIECE = re.compile(rf"[^\s{_UNSEEN}]+(?: [^\s{_UNSEEN}]+)*+")
_LINE_SEPARATOR = "\u2028"


class BlockLevels(TypedDict):
    runs: list[tuple[int, ...]]
    """Start, end and level; they cover the block."""
    sentences: list[tuple[int, ...]]


class Tidied:
    """A block as it is scored. A run of white space is one space, as in HTML, or a line break if it has U+2028."""

    def __init__(self, sent: str) -> None:
        sent = well_formed(sent)
        self._utf16, self._origins = Utf16(sent), list[int]()
        parts, end = list[str](), 0
        for piece in _PIECE.finditer(sent):
            if parts and (gap := sent[end : piece.start()].strip(_UNSEEN)):
                parts.append("\n" if _LINE_SEPARATOR in gap else " ")
                self._origins.append(end)
            parts.append(piece[0])
            self._origins += range(piece.start(), end := piece.end())
        self._origins.append(end)
        self.text, self.length = "".join(parts), self._utf16.length

    def offset(self, unit: int) -> int:
        """Where a place in the string that was sent is in `text`."""
        return min(bisect_left(self._origins, self._utf16.to_point(unit)), len(self.text))

    def levels(self, scored: ScoredBlock) -> BlockLevels:
        def unit(offset: int) -> int:
            return self._utf16.to_units(self._origins[offset - scored.block.start])

        edges = [0, *(unit(run.start) for run in scored.runs[1:]), self.length]
        return BlockLevels(
            runs=[(edges[number], edges[number + 1], run.level) for number, run in enumerate(scored.runs)],
            sentences=[(unit(start), unit(end)) for start, end in scored.sentences],
        )


def check_size(texts: Iterable[str]) -> None:
    if sum(map(len, texts)) > MOST_CHARACTERS:
        raise LimitError(f"At most {MOST_CHARACTERS:,} characters can be skimmed at once, so send fewer blocks.")


def block_levels(texts: Sequence[str], language: str | None) -> list[BlockLevels]:
    """The blocks are paragraphs of one page."""
    check_size(texts)
    blocks = [*map(Tidied, texts)]
    passages = [Passage(block.text) for block in blocks if block.text]
    dial = Dial(assemble(passages, "The text", language=language), DEFAULT_METHOD) if passages else None
    numbers = iter(range(len(passages)))
    return [block.levels(dial.score(next(numbers), 0)) if dial and block.text else _blank(block) for block in blocks]


def _blank(block: Tidied) -> BlockLevels:
    return BlockLevels(runs=[Run(0, block.length, 0)] if block.length else [], sentences=[])
