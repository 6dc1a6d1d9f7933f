"""Levels for text that an add-on holds itself, so every offset points into the very strings that it sent."""

import re
from collections.abc import Sequence

from typing_extensions import TypedDict

from earskim.dial import Dial
from earskim.errors import LimitError
from earskim.levels import Run
from earskim.readers.passages import Passage, assemble
from earskim.render.utf16 import Utf16, well_formed
from earskim.result import ScoredBlock
from earskim.words import DEFAULT_METHOD

MOST_CHARACTERS = 200_000
_WORD = re.compile(r"\S+")


class BlockLevels(TypedDict):
    runs: list[tuple[int, ...]]
    """Start, end and level; they cover the block."""
    sentences: list[tuple[int, ...]]


def block_levels(texts: Sequence[str], language: str | None) -> list[BlockLevels]:
    """The blocks are paragraphs of one page. Any run of white space counts as one space, as it does in HTML."""
    if sum(map(len, texts)) > MOST_CHARACTERS:
        raise LimitError(f"At most {MOST_CHARACTERS:,} characters can be skimmed at once, so send fewer blocks.")
    texts = [*map(well_formed, texts)]
    passages = [Passage(" ".join(words)) for text in texts if (words := _WORD.findall(text))]
    dial = Dial(assemble(passages, "The text", language=language), DEFAULT_METHOD) if passages else None
    numbers = iter(range(len(passages)))
    return [
        _placed(text, dial.score(next(numbers), 0)) if dial and _WORD.search(text) else _blank(text) for text in texts
    ]


def _blank(text: str) -> BlockLevels:
    return BlockLevels(runs=[Run(0, len(text), 0)] if text else [], sentences=[])


def _placed(text: str, scored: ScoredBlock) -> BlockLevels:
    utf16 = Utf16(text)
    origins = [at for word in _WORD.finditer(text) for at in range(word.start(), word.end() + 1)]

    def unit(offset: int) -> int:
        return utf16.to_units(origins[offset - scored.block.start])

    edges = [0, *(unit(run.start) for run in scored.runs[1:]), utf16.length]
    return BlockLevels(
        runs=[(edges[number], edges[number + 1], run.level) for number, run in enumerate(scored.runs)],
        sentences=[(unit(start), unit(end)) for start, end in scored.sentences],
    )
