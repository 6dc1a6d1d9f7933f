"""The dial: words leave first, then sentences, until headings and key phrases are left."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from earskim.dial.draft import Draft, draft_block
from earskim.dial.sections import sections
from earskim.document import Document, InlineKind
from earskim.levels import EVERY_SENTENCE
from earskim.result import ScoredBlock
from earskim.words import DEFAULT_METHOD, load_method

if TYPE_CHECKING:
    from earskim.dial.focus import Focus
    from earskim.dial.ranking import RankedSection


class Dial:
    """A document's levels, each worked out when first needed.

    Words in inlines of the `staying` kinds, and all that they need, are heard whenever their sentence is.
    """

    def __init__(self, document: Document, method: str, staying: Container[InlineKind] = ()) -> None:
        self.document, self._staying = document, staying
        self._method = load_method(method)
        self._english_leaves = method == DEFAULT_METHOD
        self._drafts: dict[int, Draft] = {}
        self._by_words: dict[int, ScoredBlock] = {}
        self._ranked: dict[int, ScoredBlock] = {}
        self._focus: Focus | None = None

    @cached_property
    def sections(self) -> list[range]:
        return sections(self.document)

    def draft(self, number: int) -> Draft:
        if number not in self._drafts:
            self._drafts[number] = draft_block(self.document, self.document.blocks[number], self._method, self._staying)
        return self._drafts[number]

    def score(self, number: int, lowest: int) -> ScoredBlock:
        """A block's levels. Its section is ranked only if levels as low as `lowest` depend on that."""
        if number not in self._ranked:
            draft = self.draft(number)
            needs_ranking = self._focus or any(draft.languages) or (lowest < EVERY_SENTENCE and self._english_leaves)
            if not needs_ranking:
                if number not in self._by_words:
                    self._by_words[number] = draft.finish(draft.levels)
                return self._by_words[number]
            section = self.sections[bisect_right(self.sections, number, key=lambda blocks: blocks.start) - 1]
            self._ranked.update(self._finish(section, self._rank(section)))
        return self._ranked[number]

    def forget(self) -> None:
        """Free the memory of all that has been scored."""
        self._drafts, self._by_words, self._ranked = {}, {}, {}

    def focus_on(self, focus: str, within: Sequence[range] | None = None) -> bool:
        """Score the document, or some sections, around a question or some words. False if nothing is about them."""
        from earskim.dial.focus import Focus, sections_to_measure
        from earskim.dial.pulls import pulled_pieces

        if not (pieces := pulled_pieces(self.document, within or self.sections, focus)):
            return False
        measured = {each: (self._rank(each), [*map(self.draft, each)]) for each in sections_to_measure(pieces)}
        self._focus, self._ranked = Focus(pieces, measured), {}
        for section, (ranked, _) in measured.items():
            self._ranked.update(self._finish(section, ranked))
        return True

    def _rank(self, section: range) -> "RankedSection":
        from earskim.dial.ranking import rank_section

        drafts = [*map(self.draft, section)]
        return rank_section(self.document, drafts, english_leaves=self._english_leaves, is_first=section.start == 0)

    def _finish(self, section: range, ranked: "RankedSection") -> Iterator[tuple[int, ScoredBlock]]:
        if self._focus:
            self._focus.refocus(section, ranked)
        for place, number in enumerate(section):
            yield number, self.draft(number).finish(ranked.levels[place], ranked.key_phrase(place))
