"""The network's reading of requests, and the corpus that it learns from."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earskim.assistant.intents import nearness, requests_in
from earskim.assistant.intents.scheme import INTENTS, ROLES
from earskim.assistant.network import assistant_network
from evaluation.requests import is_right
from training.requests_corpus import example_of, training_examples
from training.requests_forms import Variations


@pytest.mark.parametrize(
    "line",
    [
        "add: yeah that sounds fine, pop it in the basket for me",
        "check_out: right I think I'm ready to pay now",
        "find: my {toaster} packed in so I'm after a new one",
        "add: bung <three> of the [blue ones] in || check_out: and let's settle up",
        "hold: do not add it to the basket",
        "ask: can I pay by card",
        "select: I need {red} and {blue} ticked",
        "City? :: answer: oh that would be {Porto|city} I think",
        "Company? :: skip: I haven't got one of those",
    ],
)
def test_a_request_is_read_with_its_values(line):
    assert is_right(example_of(line), assistant_network()) == (True, True)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_a_value_is_always_a_stretch_of_what_was_said(text, question):
    for request in requests_in(text, question):
        assert request.text in text
        assert all(request.text[mark.start : mark.end] == mark.text for mark in request.marks)


def test_a_turn_that_is_too_long_is_not_read_in_part():
    assert requests_in("buy it " + "and then some more words " * 40) == []


def test_texts_are_near_by_meaning_and_not_by_spelling():
    refunds, redwood, same = nearness("returning things", ["Refunds", "Redwood", "returning things"])
    assert redwood + 0.2 < refunds < same == pytest.approx(1)


@pytest.mark.parametrize("line", ["shout: hello", "find: a {lamp", "fill: {Ada|nickname}", "buy:"])
def test_a_badly_marked_line_is_refused(line):
    with pytest.raises(ValueError, match="not"):
        example_of(line)


def test_the_corpus_has_every_intent_and_role_and_the_weights_match_it():
    examples = training_examples()
    clauses = [clause for example in examples for clause in example.clauses]
    assert {clause.intent for clause in clauses} == set(INTENTS)
    assert {piece.role for clause in clauses for piece in clause.pieces} == {"", *ROLES}
    sample = examples[::100]
    assert sum(is_right(example, assistant_network())[0] for example in sample) > 0.9 * len(sample)


def test_a_varied_request_keeps_its_intent_and_its_roles():
    lines = ["fill: I live in {Porto|city}.", "muse: oh dear", "submit: send it", "Name? :: answer: {Ada|name}"]
    variations, random = Variations([*map(example_of, lines)], ["lamp"]), Random(1)
    drawn = [variations.draw(random).clauses[0] for _ in range(200)]
    kinds = {(clause.intent, *(piece.role for piece in clause.pieces if piece.role)) for clause in drawn}
    assert kinds == {("fill", "city"), ("muse",), ("submit",), ("answer", "name")}
    assert len(set(drawn)) > 20
