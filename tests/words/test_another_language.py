"""Given a tree, values and a few guards, the rest of the word method skims German as it stands."""

from earskim.language.network import ROOT, Parse
from earskim.language.passage import read_passage
from earskim.language.ties import Ties
from earskim.words.punctuation import level_runs
from earskim.words.schedule import unit_levels
from earskim.words.units import gather_units

TEXT = "Der Zug hält heute wegen langer Bauarbeiten nicht in Bonn."
HEADS = [1, 2, ROOT, 2, 6, 6, 2, 2, 9, 2, 2]
RELATIONS = "det nsubj root advmod case amod obl advmod case obl punct".split()
VALUES = [0.01, 1, 1, 0.5, 0.1, 0.1, 2, 0.001, 0.1, 9, 0.01]


def skims(guarded_words):
    passage = read_passage(TEXT, "de")
    blank = [""] * len(HEADS)
    ties = Ties(passage, Parse(blank, blank, HEADS, RELATIONS, VALUES, [0.0] * len(HEADS)), {"der"})
    for i, (word, relation) in enumerate(zip(ties.words, RELATIONS, strict=True)):
        if word in guarded_words or relation in ("nsubj", "case"):
            ties.bind(i)
    units = gather_units(ties)
    of_unit = unit_levels(units)
    runs = level_runs(passage, [of_unit[units.of_token[word.start]] for word in passage.words])
    levels = sorted({run.level for run in runs})
    return ["".join(TEXT[run.start : run.end] for run in runs if run.level <= level) for level in levels]


def test_a_german_sentence_thins_in_order_and_keeps_its_negation():
    assert skims({"nicht"}) == [
        "Zug hält nicht.",
        "Zug hält nicht in Bonn.",
        "Zug hält wegen Bauarbeiten nicht in Bonn.",
        "Zug hält heute wegen Bauarbeiten nicht in Bonn.",
        "Zug hält heute wegen langer Bauarbeiten nicht in Bonn.",
        TEXT,
    ]


def test_the_guards_are_what_a_language_must_bring():
    assert "Zug hält in Bonn." in skims(set())
