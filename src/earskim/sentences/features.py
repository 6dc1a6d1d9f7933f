"""What the default method sees of each sentence. Training uses the same code.

Amounts are standard scores within the document, which carry over between genres and languages.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from earskim.english.basics.cues import english_cues
from earskim.english.basics.registers import registers
from earskim.language.passage import plain_form
from earskim.language.terms import content_terms, split_words
from earskim.language.tokens import Kind, tokenize
from earskim.sentences.counts import Counts, Floats
from earskim.sentences.cues import marks
from earskim.sentences.sheet import Sheet
from earskim.sentences.textrank import textrank

Features = dict[str, Floats]
_MEMORY_SENTENCES = 150
"""A word that has not come up for this long is new again, or a book's first chapter would take every place."""
_HEADLINE_TERMS = 4
_BY_REGISTER = (
    *("opening", "early", "length", "value", "early value"),
    *("centrality", "textrank", "main topic words", "topics brought in"),
)
_INNER_WORD = re.compile(r"(?<=[\w,] )[^\W\d_a-z]\w+")


def standard(amounts: Floats, farthest: float = 4.0) -> Floats:
    """Standard scores, all 0 when the amounts are equal."""
    spread = amounts.std()
    return ((amounts - amounts.mean()) / spread).clip(-farthest, farthest) if spread > 1e-7 else 0 * amounts


def _position(sheet: Sheet) -> Features:
    place = np.arange(len(sheet.texts), dtype=float)
    breaks = np.diff(sheet.paragraphs) != 0
    return {
        "opening": 1 / (1 + place),
        "early": np.exp(-place / 6),
        "opens a paragraph": 1.0 * np.r_[breaks.any(), breaks],
    }


def _length(sheet: Sheet) -> Features:
    words = np.array([len(words) for words in sheet.words], float)
    return {"length": standard(np.log1p(words)), "short": np.exp(-words / 5)}


def _topics(sheet: Sheet) -> Features:
    counts = Counts(sheet.terms)
    total = len(sheet.texts)
    spread = counts.over_document(counts.ones)
    size = counts.by_sentence(counts.ones)
    topicality, rarity = np.log(spread), np.log((total + 1) / spread)
    # With these as the sentences' unit vectors, centrality is a sum of cosines.
    unit = rarity / np.sqrt(counts.by_sentence(rarity**2))[counts.sentence]
    earlier = counts.over_window(counts.ones, -_MEMORY_SENTENCES, -1)
    is_new = (earlier == 0).astype(float)
    pairs = Counts([list(pairwise(terms)) for terms in sheet.terms])
    title = content_terms([split_words(sheet.title or "", sheet.code)], sheet.code)[0]
    in_title = np.isin(counts.word, [counts.numbers[term] for term in title if term in counts.numbers])
    return {
        "centrality": standard(counts.by_sentence(unit * (counts.over_document(unit) - unit))),
        "main topic words": standard(counts.by_sentence(spread - 1)),
        "topics brought in": standard(counts.by_sentence(topicality * is_new)),
        "topics still fresh": standard(counts.by_sentence(topicality / (1 + earlier))),
        "novelty": standard(counts.by_sentence(is_new) / (size + 1)),
        "shared pairs": standard(np.sqrt(pairs.by_sentence(np.log(pairs.over_document(pairs.ones))))),
        # A title of one or two words, often a name, says less than a headline.
        "title words": standard(counts.by_sentence(np.where(in_title, rarity, 0)))
        * min(1, len(title) / _HEADLINE_TERMS),
    }


def _names(sheet: Sheet) -> Features:
    names = Counts([[word for word in _INNER_WORD.findall(text) if word.istitle()] for text in sheet.texts])
    return {"recurring names": standard(names.by_sentence(np.log(names.over_document(names.ones))))}


def word_values(sheet: Sheet) -> Sequence[Sequence[float]]:
    """The English network's values of each sentence's word tokens, each paragraph being read on its own."""
    from earskim.language.network import english_network

    values = []
    for _, members in groupby(zip(sheet.paragraphs, sheet.texts, strict=True), lambda pair: pair[0]):
        forms: list[str] = []
        sentences, word_places = [], []
        for _, text in members:
            tokens = tokenize(text, 0, len(text))
            word_places.append([i for i, (_, _, kind) in enumerate(tokens, len(forms)) if kind is Kind.WORD])
            sentences.append(range(len(forms), len(forms) + len(tokens)))
            forms += [plain_form(text[start:end]) for start, end, _ in tokens]
        found = english_network().parse(forms, [sentence for sentence in sentences if sentence]).values
        values += [[found[i] for i in places] for places in word_places]
    return values


def general_features(sheet: Sheet) -> Features:
    """Those that any language has."""
    return _position(sheet) | _length(sheet) | _topics(sheet) | _names(sheet) | marks(sheet.texts)


def english_features(sheet: Sheet, general: Features) -> Features:
    """The general ones, cue words and the network's values. Some come once for each kind of text."""
    values = word_values(sheet) if sheet.values is None else sheet.values
    totals, sizes = (np.array([*map(measure, values)], float) for measure in (sum, len))
    features = general | english_cues(sheet.words)
    features |= {"value": standard(np.sqrt(totals)), "value per word": standard(totals / (sizes + 2))}
    features["early value"] = features["early"] * features["value"]
    features["textrank"] = standard(textrank(sheet))
    shares = registers(sheet.texts, sheet.words)
    for name in _BY_REGISTER:
        amounts = features.pop(name)
        features |= {f"{name} ({register})": share * amounts for register, share in shares.items()}
    return features
