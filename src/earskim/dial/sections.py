"""Sentences are ranked within sections, so that the start of a book need not wait for its end."""

import math

from earskim.document import Block, BlockKind, Document

LONGEST_SECTION = 12_000
"""In characters: about 2,000 words."""
_LOOKAHEAD = 2 * LONGEST_SECTION
"""No cut depends on text further than this past the start of its section."""


def is_heading(block: Block) -> bool:
    return block.kind is BlockKind.HEADING and block.cell is None


def sections(document: Document) -> list[range]:
    """Ranges of blocks, each from its headings to the next heading. A long one is cut, its last two parts evenly."""
    blocks = document.blocks
    heads = [*map(is_heading, blocks)]
    starts = [i for i in range(len(blocks)) if i == 0 or (heads[i] and not heads[i - 1])]
    found = []
    for start, stop in zip(starts, [*starts[1:], len(blocks)], strict=True):
        for i in range(start + 1, stop):
            remaining = min(blocks[stop - 1].end - blocks[start].start, _LOOKAHEAD)
            part = remaining / math.ceil(remaining / LONGEST_SECTION)
            # A table or a list stays with what brings it in.
            may_cut = blocks[i].cell is None and not blocks[i].list_depth and not heads[i - 1]
            length = blocks[i].start - blocks[start].start
            if (may_cut and length >= part) or (blocks[i].cell is None and length >= 2 * LONGEST_SECTION):
                found.append(range(start, i))
                start = i
        found.append(range(start, stop))
    return found


def settled_sections(start_of_document: Document) -> list[range]:
    """The first sections of a document's start: those that are sure to be sections of the whole."""
    blocks = start_of_document.blocks
    openings = (i for i in range(len(blocks) - 1, 0, -1) if is_heading(blocks[i]) and not is_heading(blocks[i - 1]))
    last_opening = next(openings, 0)
    return [
        section
        for section in sections(start_of_document)[:-1]
        if section.stop <= last_opening or blocks[-1].end - blocks[section.start].start >= _LOOKAHEAD
    ]
