"""Where a page has a word that was asked, or one like it."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from earskim.assistant.english.kindred import OTHER_ANSWERS, SYNONYMS, in_one_word
from earskim.assistant.english.meanings import hint_words, terms_of, words_of
from earskim.assistant.matching import word_likeness
from earskim.english.basics.common_words import STOP_WORDS

if TYPE_CHECKING:
    from earskim.dial.relevance import Floats

SAME_THING = 0.85
"""How well a synonym stands for a word. A word that is only like it gets less."""
LIKE = 0.5
OTHER_ANSWER, _MOST_KINDRED = 0.75, 0.7
_UNRELATED = 0.35
_MOST_COMPARED = 3000


@lru_cache(maxsize=20_000)
def terms_in(text: str) -> frozenset[str]:
    """Also of words that a page runs together, as a brand and a model often are."""
    parted = terms_of(hint_words(text)) if re.search("[a-z][A-Z]", text) else ()
    return frozenset([*terms_of(in_one_word(text)), *parted])


def _term(word: str) -> str:
    return next(iter(terms_of(word)), word)


class WordFinder:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._counts = Counter(term for text in texts for term in terms_in(text))
        self._forms: dict[str, dict[str, float]] = {}

    @cached_property
    def _vocabulary(self) -> tuple[list[str], "Floats"]:
        from earskim.dial.relevance import word_vectors

        seen = dict.fromkeys(word for text in self._texts for word in words_of(text))
        words = [word for word in seen if len(word) > 2 and word.isalpha() and word not in STOP_WORDS][:_MOST_COMPARED]
        return words, word_vectors([*words, "page"])[:-1]

    def _kindred(self, word: str) -> dict[str, float]:
        from earskim.dial.relevance import word_vectors

        words, vectors = self._vocabulary
        cosines = vectors @ word_vectors([word])[0]
        return {
            _term(words[place]): min(_MOST_KINDRED, float(cosines[place] - _UNRELATED) / 0.6)
            for place in cosines.argsort()[-40:]
            if cosines[place] > _UNRELATED
        }

    def _forms_of(self, word: str) -> dict[str, float]:
        """The terms that can stand for a word, and how well."""
        if word not in self._forms:
            own = _term(word)
            forms = self._kindred(word)
            forms |= dict.fromkeys(OTHER_ANSWERS.get(own, ()), OTHER_ANSWER)
            forms |= dict.fromkeys(SYNONYMS.get(own, ()), SAME_THING)
            if len(own) > 6 and not self._counts[own]:
                forms |= {term: _MOST_KINDRED for term in self._counts if word_likeness(own, term)}
            self._forms[word] = forms | {own: 1}
        return self._forms[word]

    def join(self, words: Sequence[str]) -> None:
        """What is said as "hip belt" may be written as one word."""
        for pair in pairwise(words):
            if self._counts[joined := _term("".join(pair))]:
                for word in pair:
                    self._forms_of(word)[joined] = 1

    def forget(self) -> None:
        """What one question joined must not hold for the next."""
        self._forms.clear()

    def match(self, word: str, text: str) -> float:
        """From 0, through words that are like it, to 1 for the word itself."""
        forms = self._forms_of(word)
        return max((forms[term] for term in terms_in(text) & forms.keys()), default=0)

    def is_same(self, word: str, text: str) -> bool:
        return self.match(word, text) >= SAME_THING

    def is_on_page(self, word: str) -> bool:
        return any(self._counts[term] and value >= OTHER_ANSWER for term, value in self._forms_of(word).items())

    def is_in_title(self, word: str, title: str) -> bool:
        """It may be misheard, but another word of the same meaning names another thing."""
        own = _term(word)
        return own in terms_in(title) or (
            not self._counts[own] and any(word_likeness(own, term) for term in terms_in(title))
        )

    @cached_property
    def _common(self) -> set[str]:
        return {word for text in self._texts for word in re.findall(r"\b[a-z]+", text)}

    def names_in(self, text: str) -> set[str]:
        """Words that the page never writes without a capital."""
        return {word.lower() for word in re.findall(r"\b[A-Z][A-Za-z]{2,}", text)} - self._common - STOP_WORDS

    def rarity(self, word: str) -> float:
        return 1 / math.log(2 + max(1, self._counts[_term(word)]))
