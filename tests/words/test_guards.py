"""Each trap is skimmed with values that tempt the method to keep the claim and drop what bounds it."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from earskim.language.network import ROOT, english_network
from earskim.language.passage import read_passage
from earskim.words.default import word_levels
from earskim.words.schedule import ONE_CLAIM
from training.trap_sets import unmark


def read_traps():
    for line in Path(__file__).with_name("traps.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            for spelling in sorted({line, line.replace("'", "’")}):
                yield pytest.param(spelling.removeprefix("* "), id=f"{kind}: {spelling}"), line.startswith("*")


TRAPS = list(read_traps())


def check(trap, spoil=lambda passage, parse: parse):
    text, marks = unmark(trap)
    passage = read_passage(text)
    parse = spoil(passage, english_network().parse(passage.forms, passage.sentences))
    values = [{"^": 100.0, "+": 1e-6}.get(marks[start], 0.01) for start in passage.starts]
    levels = word_levels(passage, replace(parse, values=values))

    def last_to_enter(mark):
        return max(
            level for word, level in zip(passage.words, levels, strict=True) if marks[passage.starts[word[0]]] == mark
        )

    # Under this level a lone sentence is only its topic, which makes no claim.
    claim = max(last_to_enter("^"), ONE_CLAIM)
    heard = [
        passage.text[slice(*passage.span(w))] for w, level in zip(passage.words, levels, strict=True) if level <= claim
    ]
    assert last_to_enter("+") <= claim, " ".join(heard)


@pytest.mark.parametrize("trap", [trap for trap, _ in TRAPS])
def test_a_claim_is_never_heard_without_its_guard(trap):
    check(trap)


@pytest.mark.parametrize("trap", [trap for trap, whatever_the_tree in TRAPS if whatever_the_tree])
def test_guards_hold_when_the_tree_is_wrong(trap):
    chance = random.Random(re.sub(r"\W", "", trap))

    def random_tree(passage, parse):
        heads, relations = [ROOT] * len(parse.heads), chance.sample(parse.relations, len(parse.relations))
        for sentence in passage.sentences:
            order = chance.sample(sentence, len(sentence))
            for place in range(1, len(order)):
                heads[order[place]] = chance.choice(order[:place])
        return replace(parse, heads=heads, relations=relations)

    for _ in range(20):
        check(trap, random_tree)


def test_a_word_that_no_guard_holds_fails_the_check():
    with pytest.raises(AssertionError):
        check("The mayor ^opened the +new bridge yesterday.")
