"""SENTA against figures worked out by hand, and against its definition written out plainly."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earskim.sentences.sheet import Sheet
from earskim.sentences.xsmobile.multiword import fits_patterns, fits_stop_word_rule, sentence_terms
from earskim.sentences.xsmobile.senta import Ngrams


def ngrams(text):
    return Ngrams([stretch.split() for stretch in text.split(",")])


@pytest.mark.parametrize(
    ("mask", "expected"),
    [
        ((0, 1), 2 / 10 * 2 / ((3 + 2) / 2)),  # "hot dog" twice, "hot" three times, "dog" twice
        ((0, 1, 2), 1 / 10 * 1 / ((2 + 1 + 2) / 3)),  # "hot dog" 2, "dog stand" 1, "hot _ stand" 2
        ((0, 2), 2 / 10 * 2 / ((3 + 2) / 2)),  # "hot _ stand" twice, "stand" twice
    ],
)
def test_mutual_expectation(mask, expected):
    counted = ngrams("hot dog stand, hot tea stand, a hot dog barks")
    assert counted.mutual_expectation(mask, np.array([0])).tolist() == pytest.approx([expected])


def test_a_longer_unit_beats_its_parts():
    found = ngrams("a right of way b, c right of way d, e of f").local_maxima()
    assert found == pytest.approx({("right", "of", "way"): 2 / 13 * 2 / 2})


def test_an_ngram_with_a_gap_can_beat_a_unit():
    assert ("p", "q") in ngrams("p q a y, p q b z").local_maxima()
    assert ngrams("p q a z, p q b z").local_maxima() == {}


def by_definition(stretches):
    counts, starts = Counter(), set()
    shape = lambda cells: tuple((place - cells[0][0], word) for place, word in cells)  # noqa: E731
    parts = lambda gram: [shape(gram[:i] + gram[i + 1 :]) for i in range(len(gram))]  # noqa: E731
    for stretch in stretches:
        for size in range(1, 8):
            for cells in combinations(enumerate(stretch), size):
                counts[shape(cells)] += 1
                if any(all(abs(place - pivot) <= 3 for place, _ in cells) for pivot, _ in cells):
                    starts.add(shape(cells))
    total = sum(map(len, stretches))
    glue = {g: Fraction(counts[g] ** 2 * len(g), total * sum(counts[p] for p in parts(g))) for g in starts if g[1:]}
    beaten = {part for gram in glue for part in parts(gram) if glue[gram] >= glue.get(part, 0)}
    return {
        tuple(word for _, word in gram): float(score)
        for gram, score in glue.items()
        if counts[gram] > 1 and gram[-1][0] == len(gram) - 1 < 6 and gram not in beaten
        if len(gram) == 2 or all(score >= glue[part] for part in parts(gram) if part in glue)
    }


@settings(max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from("abcde"), max_size=8), max_size=5))
def test_local_maxima_match_the_definition(stretches):
    assert Ngrams(stretches).local_maxima() == pytest.approx(by_definition(stretches))


def test_patterns():
    for tags in ("NOUN NOUN", "PROPN PROPN NOUN", "ADJ NOUN", "ADJ NOUN NOUN", "NOUN ADP NOUN", "VERB ADV"):
        assert fits_patterns(tags.split())
    for tags in ("DET NOUN", "NOUN VERB", "ADJ ADJ NOUN", "NOUN ADP", "VERB NOUN", "NOUN ADP DET NOUN"):
        assert not fits_patterns(tags.split())


def test_stop_word_rule():
    fitting = [text for text in ("x y", "x de y", "de x", "x de", "x 12") if fits_stop_word_rule(text.split(), {"de"})]
    assert fitting == ["x y", "x de y"]


def test_units_become_terms_and_stop_words_go():
    texts = ["We sell solar panels in the town.", "They bought solar panels for a school.", "It is in the barn."]
    assert sentence_terms(Sheet(texts, [0, 0, 1])) == [
        ["sell", "solar panels", "town"],
        ["bought", "solar panels", "school"],
        ["barn"],
    ]


def test_a_noun_with_its_verb_is_no_unit():
    texts = ["The children went to a farm.", "Two children went home early."]
    assert sentence_terms(Sheet(texts, [0, 0]))[0] == ["children", "went", "farm"]


def test_other_languages_are_not_tagged(monkeypatch):
    monkeypatch.setattr("earskim.language.tagging.english_network", None)
    texts = ["O banco subiu as taxas de juro ontem.", "Muitas famílias temem taxas de juro mais altas."]
    assert all("taxas de juro" in terms for terms in sentence_terms(Sheet(texts, [0, 0])))
