"""What every sentence method is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from earskim.language import terms

if TYPE_CHECKING:
    from earskim.language.tagging import Word
    from earskim.sentences.xsmobile.idf import IdfTable


@dataclass
class Sheet:
    """The sentences to rank, in reading order."""

    texts: Sequence[str]
    paragraphs: Sequence[int]
    """Each sentence's block number."""
    title: str | None = None
    language: str | None = None
    """A declared language; only a hint."""
    idf: "IdfTable | None" = None
    """For the XSMobile methods; without it they use general word frequencies."""
    list_depths: Sequence[int] | None = None
    """How many lists hold each sentence."""
    tagged: "Callable[[], Iterable[list[Word]]] | None" = None
    """Gives each sentence's tagged words, when the caller has parsed them already."""

    @cached_property
    def code(self) -> str:
        """The language in force, such as "en", or "und" when it is unknown."""
        return terms.main_language(self.texts, self.language)

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return terms.stop_words(self.code)

    @cached_property
    def words(self) -> list[list[str]]:
        """Each sentence's words, in lower case."""
        return [terms.split_words(text, self.code) for text in self.texts]

    @cached_property
    def terms(self) -> list[list[str]]:
        """Each sentence's words without stop words, stemmed."""
        return terms.content_terms(self.words, self.code)

    @cached_property
    def needs(self) -> list[list[int]]:
        """For each sentence, the ones that must be heard if it is. Two sentences may need each other."""
        from earskim.language.discourse import sentence_needs
        from earskim.sentences.frames import frame_needs

        needed = sentence_needs(self.texts, self.paragraphs, self.terms, self.code)
        for sentence, frame in frame_needs(self.texts, self.paragraphs, self.list_depths or [0] * len(needed)):
            needed[sentence].append(frame)
        return needed

    @cached_property
    def multiword_terms(self) -> list[list[str]]:
        """Each sentence's terms for the XSMobile methods, which share the tagging that these need."""
        from earskim.sentences.xsmobile.multiword import sentence_terms

        return sentence_terms(self)
