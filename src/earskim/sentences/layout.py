"""Where a document's sentences are, and which of them may be in a summary."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from earskim.document import Block, BlockKind, Document, Span
from earskim.language.passage import read_passage, sentence_spans
from earskim.language.prose import Prose
from earskim.levels import FULL, Run
from earskim.result import ScoredBlock
from earskim.sentences.frames import is_warning
from earskim.sentences.sheet import Sheet

if TYPE_CHECKING:
    from earskim.sentences.xsmobile.idf import IdfTable

_PROSE_KINDS = (BlockKind.PARAGRAPH, BlockKind.LIST_ITEM)


class _SplitBlock:
    """Offsets point into `prose.text`."""

    def __init__(self, document: Document, block: Block) -> None:
        self.block, self.prose = block, Prose(document, block)
        self._language = block.language or document.language or "en"
        self.sentences = sentence_spans(self.prose.text, self._language)

    def spans(self) -> list[Span]:
        return [self.prose.span(*sentence) for sentence in self.sentences]

    def scored(self, levels: Sequence[int]) -> ScoredBlock:
        runs = []
        position, earlier = 0, FULL
        for (start, end), level in zip(self.sentences, levels, strict=True):
            # A space is heard only between two heard sentences.
            runs += [Run(position, start, max(level, earlier)), Run(start, end, level)]
            position, earlier = end, min(earlier, level)
        runs.append(Run(position, len(self.prose.text), FULL))
        covering = self.prose.place_covering([run for run in runs if run.start < run.end])
        return ScoredBlock(self.block, covering, partial(self._words, levels), self.spans(), [None] * len(levels))

    def _words(self, levels: Sequence[int]) -> list[Run]:
        passage, starts = read_passage(self.prose.text, self._language), [start for start, _ in self.sentences]
        spans = map(passage.span, passage.words)
        return self.prose.place([Run(start, end, levels[bisect_right(starts, start) - 1]) for start, end in spans])


class Layout:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._blocks = blocks = [_SplitBlock(document, block) for block in document.blocks]
        is_ranked = [b.block.kind in _PROSE_KINDS and b.block.cell is None and bool(b.sentences) for b in blocks]
        if not any(is_ranked):
            if not any(block.sentences for block in blocks):
                for block in blocks:
                    block.sentences = [Span(0, len(block.prose.text))]
            is_ranked = [True] * len(blocks)
        self._ranked = [(number, block) for number, block in enumerate(blocks) if is_ranked[number]]
        sizes = (len(block.sentences) * ranked for block, ranked in zip(blocks, is_ranked, strict=True))
        self._firsts = [0, *accumulate(sizes)]

    def sheet(self, idf: "IdfTable | None" = None) -> Sheet:
        texts = [block.prose.text[start:end] for _, block in self._ranked for start, end in block.sentences]
        paragraphs = [number for number, block in self._ranked for _ in block.sentences]
        depths = [self.document.blocks[number].list_depth for number in paragraphs]
        return Sheet(texts, paragraphs, self.document.title, self.document.language, idf, list_depths=depths)

    def spans(self) -> list[Span]:
        """Where the sheet's sentences are in the document's text."""
        return [span for _, block in self._ranked for span in block.spans()]

    def score_block(self, number: int, levels: Sequence[int]) -> ScoredBlock:
        """A block, given the levels of the sheet's sentences. Only the full text has what is not on the sheet."""
        block = self._blocks[number]
        own = levels[self._firsts[number] : self._firsts[number + 1]]
        return block.scored(own or [self._unranked_level(number, levels)] * len(block.sentences))

    def _unranked_level(self, number: int, levels: Sequence[int]) -> int:
        """A heading such as "Things to avoid" is heard with the first of the items straight under it.

        An entry's name is heard with the first of its sentences.
        """
        blocks, stop = self.document.blocks, number + 1
        if (entry := blocks[number].entry) and (number == 0 or blocks[number - 1].entry != entry):
            while stop < len(blocks) and blocks[stop].entry == entry:
                stop += 1
        elif blocks[number].kind is BlockKind.HEADING and is_warning(self._blocks[number].prose.text):
            while stop < len(blocks) and blocks[stop].list_depth:
                stop += 1
        return min(levels[self._firsts[number] : self._firsts[stop]], default=FULL)
