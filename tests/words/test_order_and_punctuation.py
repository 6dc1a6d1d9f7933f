import itertools
import random

import pytest

from earskim.language.network import ROOT, english_network
from earskim.language.passage import read_passage
from earskim.words.order import horn_groups, with_needs
from earskim.words.pauses import pauses
from earskim.words.punctuation import level_runs


@pytest.mark.parametrize("seed", range(25))
def test_no_order_gives_value_sooner_than_horns(seed):
    chance = random.Random(seed)
    parents = [chance.randrange(ROOT, node) for node in range(6)]
    values, costs = [chance.random() for _ in parents], [chance.randint(1, 9) for _ in parents]

    def is_allowed(order):
        return all(parents[node] == ROOT or parents[node] in order[:place] for place, node in enumerate(order))

    def waiting(order):
        times = itertools.accumulate(costs[node] for node in order)
        return sum(values[node] * time for node, time in zip(order, times, strict=True))

    groups = horn_groups(parents, values, costs)
    ratios = [sum(values[node] for node in group) / sum(costs[node] for node in group) for group in groups]
    assert ratios == sorted(ratios, reverse=True)
    order = [node for group in groups for node in group]
    assert is_allowed(order) and sorted(order) == list(range(6))
    assert waiting(order) == pytest.approx(min(map(waiting, filter(is_allowed, itertools.permutations(range(6))))))


def test_a_node_brings_all_that_it_needs_once():
    assert [sorted(step) for step in with_needs([0, 1, 2, 3], [[2], [0], [3, 0], []])] == [[0, 2, 3], [1], [], []]


@pytest.mark.parametrize(
    ("text", "kept", "skim"),
    [
        ("However, cats sleep.", "cats sleep", "cats sleep."),
        ("Cats, dogs, and mice.", "Cats mice", "Cats, mice."),
        ("Cats sleep, mostly.", "Cats sleep", "Cats sleep."),
        ("Big cats—small dogs.", "cats dogs", "cats—dogs."),
        ("Big cats—small dogs.", "Big cats", "Big cats."),
        ("One, two; three four.", "One four", "One; four."),
        ("Cats (big ones) sleep.", "Cats sleep", "Cats sleep."),
        ("Cats (big ones) sleep.", "ones sleep", "(ones) sleep."),
        ("He said “go home.” She went.", "He said She went", "He said. She went."),
        ("“Go home,” he said.", "Go home", "“Go home”."),
        ("“Go home,” he said.", "Go said", "“Go,” said."),
        ("“We left. They stayed here.”", "We stayed", "“We. stayed.”"),
        ("“We left. They stayed here.”", "stayed", "“stayed.”"),
        ("“We left early and walked.", "left walked", "left walked."),
        ("Roses are red\nViolets are blue", "Roses blue", "Roses\nblue"),
        ("Cats (dogs bark. Mice hide) sleep.", "Cats", "Cats."),
        ("Is it far? Not very!", "far Not", "far? Not!"),
    ],
)
def test_punctuation_follows_the_words(text, kept, skim):
    passage = read_passage(text)
    levels = [0 if text[slice(*passage.span(word))] in kept.split() else 500 for word in passage.words]
    assert "".join(text[run.start : run.end] for run in level_runs(passage, levels) if run.level == 0) == skim


def test_a_dropped_aside_takes_its_commas_with_it():
    text = "The bridge, a wreck, fell."
    passage = read_passage(text)
    parse = english_network().parse(passage.forms, passage.sentences)
    runs = level_runs(passage, [0, 0, 900, 500, 0], pauses(passage, parse))
    skims = ["".join(text[run.start : run.end] for run in runs if run.level <= level) for level in (0, 500)]
    assert skims == ["The bridge fell.", "The bridge, wreck, fell."]


@pytest.mark.parametrize(
    ("text", "skim"),
    [
        ("We met Shaw, Ph.D., and then we left.", "We met Shaw, and we left."),
        ("Add 5 lbs. of flour to the mix.", "Add flour to mix."),
        ("You were faced with calm, polite, respectful criticism.", "You were faced with criticism."),
        ("You were faced with calm, polite, respectful criticism.", "You were faced with polite criticism."),
        ("Experts believe that if it rains, the match is off.", "Experts believe match is off."),
        ("We sold the lamp, a copy, to museums.", "We sold lamp to museums."),
        ("We sold lamps, vases, chairs and rugs.", "We sold lamps, chairs and rugs."),
    ],
)
def test_no_pause_is_left_where_its_words_were(text, skim):
    passage = read_passage(text)
    kept = skim.replace(",", "").rstrip(".").split()
    levels = [0 if text[slice(*passage.span(word))] in kept else 500 for word in passage.words]
    runs = level_runs(passage, levels, pauses(passage, english_network().parse(passage.forms, passage.sentences)))
    assert "".join(text[run.start : run.end] for run in runs if run.level == 0) == skim
