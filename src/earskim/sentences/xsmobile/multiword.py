"""Multiword units: SENTA's n-grams that fit the paper's patterns."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from earskim.language.terms import split_words
from earskim.sentences.sheet import Sheet
from earskim.sentences.xsmobile.senta import LONGEST_UNIT, Ngram, Ngrams

_PUNCTUATION = re.compile(r"[,;:!?()\[\]{}\"“”„«»—–…|\n，。、；：！？（）「」،؛؟।]|[.\-/](?=\s)")
_LETTERS = {"NOUN": "N", "PROPN": "N", "ADJ": "A", "ADP": "P", "VERB": "V", "ADV": "R"}
_PATTERNS = re.compile("NN+|AN+|NPN|VR")
_TAGGED_USES = 3

Stretches = list[list[str]]


def split_stretches(sheet: Sheet) -> list[Stretches]:
    """Each sentence's lower-case words, cut at punctuation."""
    known: dict[str, str] = {}  # one copy of each word, which halves the memory for a book
    return [
        [[known.setdefault(word, word) for word in split_words(part, sheet.code)] for part in _PUNCTUATION.split(text)]
        for text in sheet.texts
    ]


def repeated_ngrams(sentences: Sequence[Stretches]) -> Collection[Ngram]:
    return Ngrams([*chain.from_iterable(sentences)]).local_maxima()


def fits_patterns(tags: Sequence[str]) -> bool:
    return bool(_PATTERNS.fullmatch("".join(_LETTERS.get(tag, "-") for tag in tags)))


def fits_stop_word_rule(ngram: Ngram, stop_words: Collection[str]) -> bool:
    """What stands in for the patterns without a tagger: no stop word, or one between two other words."""
    shape = "".join("P" if word in stop_words else "N" if word[0].isalpha() else "-" for word in ngram)
    return bool(_PATTERNS.fullmatch(shape))


def _occurrences(words: Sequence[str], ngrams: Collection[Ngram]) -> Iterator[tuple[int, Ngram]]:
    for start in range(len(words) - 1):
        for stop in range(start + 2, min(start + LONGEST_UNIT, len(words)) + 1):
            if (ngram := tuple(words[start:stop])) in ngrams:
                yield start, ngram


def _with_fitting_tags(texts: Sequence[str], sentences: Sequence[Stretches], ngrams: Collection[Ngram]) -> set[Ngram]:
    """An n-gram is judged by its first few sentences, so that it is one term throughout and less is tagged."""
    from earskim.language.tagging import tag_sentences

    uses = dict.fromkeys(ngrams, 0)
    judged: dict[int, set[Ngram]] = {}
    for number, stretches in enumerate(sentences):
        for ngram in {ngram for stretch in stretches for _, ngram in _occurrences(stretch, ngrams)}:
            if uses[ngram] < _TAGGED_USES:
                uses[ngram] += 1
                judged.setdefault(number, set()).add(ngram)
    fits = dict.fromkeys(ngrams, 0)
    for here, words in zip(judged.values(), tag_sentences([texts[number] for number in judged]), strict=True):
        parts = [(part, word.tag) for word in words for part in split_words(word.form)]
        found = _occurrences([part for part, _ in parts], here)
        for ngram in {ngram for at, ngram in found if fits_patterns([tag for _, tag in parts[at : at + len(ngram)]])}:
            fits[ngram] += 1
    return {ngram for ngram in ngrams if 2 * fits[ngram] >= uses[ngram]}


def multiword_units(sheet: Sheet, sentences: Sequence[Stretches]) -> set[Ngram]:
    ngrams, stop_words = repeated_ngrams(sentences), sheet.stop_words
    if sheet.code != "en":
        return {ngram for ngram in ngrams if fits_stop_word_rule(ngram, stop_words)}
    # Stop words would otherwise come back as "other people" or "said so".
    ngrams = {ngram for ngram in ngrams if ngram[0] not in stop_words}
    return _with_fitting_tags(sheet.texts, sentences, ngrams) if ngrams else set()


def _joined(words: Sequence[str], units: Collection[Ngram]) -> Iterator[str]:
    """The words, with the longest unit that starts at each place as one term."""
    longest = dict(_occurrences(words, units))
    place = 0
    while place < len(words):
        term = longest.get(place, (words[place],))
        yield " ".join(term)
        place += len(term)


def sentence_terms(sheet: Sheet) -> list[list[str]]:
    """Each sentence's multiword units and remaining words, without stop words."""
    sentences = split_stretches(sheet)
    units, stop_words = multiword_units(sheet, sentences), sheet.stop_words
    return [
        [term for stretch in stretches for term in _joined(stretch, units) if term not in stop_words]
        for stretches in sentences
    ]
