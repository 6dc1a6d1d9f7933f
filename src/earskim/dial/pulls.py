"""How hard a focus pulls each sentence of a document. This needs no parse, so a whole book takes little time."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from earskim.dial.draft import SHORT_ITEM_WORDS
from earskim.dial.items import Item
from earskim.dial.relevance import relevance
from earskim.dial.sections import is_heading
from earskim.document import BlockKind, Document
from earskim.language.passage import sentence_spans
from earskim.language.prose import Prose
from earskim.sentences.sheet import Sheet
from earskim.words.order import with_needs


@dataclass
class Piece:
    """A sentence, or a whole table."""

    block: int
    start: int
    """In the prose of that block."""
    text: str
    is_whole: bool
    """Whether it is likely to keep all its words, as a table or a short list item does."""
    pull: float = 0.0


def _pieces(document: Document, section: range) -> Iterator[Piece]:
    blocks = document.blocks
    for _, group in groupby(section, lambda number: cell.table if (cell := blocks[number].cell) else ~number):
        numbers = [*group]
        first, text = blocks[numbers[0]], " ".join(Prose(document, blocks[number]).text for number in numbers)
        if first.cell:
            yield Piece(numbers[0], 0, text, is_whole=True)
        elif not is_heading(first):
            is_long = first.kind in (BlockKind.LIST_ITEM, BlockKind.CAPTION) and text.count(" ") >= SHORT_ITEM_WORDS
            is_whole = not (is_long or first.kind is BlockKind.PARAGRAPH)
            for start, end in sentence_spans(text, first.language or document.language or "en"):
                yield Piece(numbers[0], start, text[start:end], is_whole)


def _heading(document: Document, section: range) -> str:
    opening = takewhile(is_heading, document.blocks[section.start : section.stop])
    return " ".join(Prose(document, block).text for block in opening)


def pulled_pieces(document: Document, sections: Sequence[range], focus: str) -> dict[range, list[Piece]]:
    """For each section that has any. Empty if nothing is about the focus."""
    pieces = {section: own for section in sections if (own := [*_pieces(document, section)])}
    every = [piece for own in pieces.values() for piece in own]
    headings = [heading for section, own in pieces.items() for heading in [_heading(document, section)] * len(own)]
    sheet = Sheet([piece.text for piece in every], [piece.block for piece in every])
    for piece, pull in zip(every, relevance(sheet, headings, focus) if every else [], strict=True):
        piece.pull = pull
    return pieces if any(piece.pull for piece in every) else {}


def item_pulls(items: Sequence[Item], section: range, pieces: Sequence[Piece]) -> list[float]:
    """Each item is pulled as hard as the most relevant piece in it."""
    places = [(piece.block, piece.start) for piece in pieces]

    def pull_of(item: Item) -> float:
        block = section[item.parts[0][0]]
        # A table's item starts at its first cell with words, and its piece at its first cell.
        first = bisect_left(places, (block, item.origin + 1)) - 1
        stop = bisect_left(places, (block, item.origin + len(item.text)))
        return max((piece.pull for piece in pieces[max(0, first) : stop]), default=0.0)

    pulls = [*map(pull_of, items)]
    # What an item needs is pulled at least as hard, so it is still heard first.
    order = sorted(range(len(pulls)), key=pulls.__getitem__, reverse=True)
    for seed, step in zip(order, with_needs(order, [item.needs for item in items]), strict=True):
        for number in step:
            pulls[number] = pulls[seed]
    return pulls
