"""Cuts a page into textual units: a paragraph, or a few short ones, with the lists and exhibits that belong to it."""

from collections.abc import Iterator
from itertools import pairwise

from earskim.document import Block, BlockKind, Document

ENOUGH_CHARACTERS = 600
"""A paragraph of one or two sentences has no summary, so it is joined to the next until the unit is this long."""
_MOST_CHARACTERS = 2000
_LEAST_CHARACTERS = 250


def is_title(block: Block) -> bool:
    """Titles stand between the units, and are always shown."""
    return block.kind in (BlockKind.HEADING, BlockKind.TERM) and block.cell is None


def _runs(document: Document) -> Iterator[range]:
    """No unit reaches past a title, a post or a part that is set aside."""
    blocks, groups = document.blocks, {group.offset for group in document.groups}
    starts = (
        number
        for number, (before, block) in enumerate(pairwise(blocks), 1)
        if is_title(before) or is_title(block) or before.entry != block.entry or block.start in groups
    )
    return (range(start, stop) for start, stop in pairwise([0, *starts, len(blocks)]))


def _may_open_a_unit(document: Document, number: int, length: int) -> bool:
    before, block = document.blocks[number - 1 : number + 1]
    if block.cell or document.text[before.end - 1] in ":：":
        return False
    if block.kind is BlockKind.PARAGRAPH and not (block.list_depth or block.quote_depth):
        return length >= ENOUGH_CHARACTERS
    return length >= _MOST_CHARACTERS and block.list_depth <= 1 and block.kind is not BlockKind.CAPTION


def textual_units(document: Document) -> Iterator[range]:
    """Block numbers that cover the document. Each title comes alone."""
    blocks = document.blocks
    for run in _runs(document):
        first = run.start
        for number in run[1:]:
            length, rest = blocks[number].start - blocks[first].start, blocks[run[-1]].end - blocks[number].start
            if rest >= _LEAST_CHARACTERS and _may_open_a_unit(document, number, length):
                yield range(first, number)
                first = number
        yield range(first, run.stop)
