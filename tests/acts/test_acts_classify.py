import subprocess
import sys
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earskim import EarskimError
from earskim.assistant import classify
from earskim.assistant.acts import SYSTEM_ACTS, USER_ACTS
from evaluation.acts import HARD_CASES

CONTEXTS = [
    {},
    {"first": True},
    {"previous_act": "Prompt", "previous_text": "Last name, edit, blank"},
    {"previous_act": "Prompt", "previous_text": "What is your message?"},
    {"previous_act": "Prompt", "previous_text": "Place the order for $12?"},
    {"previous_act": "Long-Response", "previous_text": "12 results. Oak desk, $140. Pine desk, $90."},
    {"previous_act": "Article-Response", "previous_text": "The harbour froze for the first time in years."},
]


@pytest.mark.parametrize(("turn", "act"), HARD_CASES.items())
def test_the_papers_failures(turn, act):
    assert classify(**asdict(turn)) == act


@pytest.mark.parametrize("text", ["Layover?", "Price?", "Best available price?", "Ok, return time?", "layover"])
def test_a_bare_question_needs_no_context(text):
    assert classify(text) == "Question-Task"


@pytest.mark.parametrize("context", CONTEXTS)
@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("stop", "Command-Navigation"),
        ("Go back.", "Command-Navigation"),
        ("next", "Command-Navigation"),
        ("skip", "Command-Navigation"),
        ("help", "Help-Task"),
        ("No.", "Information-Task"),
        ("What does that mean?", "Help-Task"),
        ("repeat that", "Command-Task"),
        ("click the search button", "Command-Task"),
        ("hmm, let me think", "Self-Talk"),
    ],
)
def test_the_ways_out_work_everywhere(text, act, context):
    assert classify(text, **context) == act


@pytest.mark.parametrize(
    ("text", "prompt", "otherwise"),
    [
        ("I want to fly to Geneva", "Destination?", "Command-Intention"),
        ("buy the tickets before they sell out", "What is your message?", "Command-Multiple"),
        ("when does the shop open on Sunday", "Message body, edit", "Question-Task"),
    ],
)
def test_a_prompt_turns_the_same_words_into_an_answer(text, prompt, otherwise):
    assert classify(text, "Prompt", prompt) == "Information-Task"
    assert classify(text, "Short-Response", "Page loaded.") == otherwise


def test_a_prompt_is_known_by_its_text_alone():
    assert classify("I want to fly to Geneva", previous_text="Destination?") == "Information-Task"


def test_a_bare_noun_is_a_wish_at_first_and_an_answer_after_a_prompt():
    assert classify("garden chairs", first=True) == "Command-Intention"
    assert classify("garden chairs", "Prompt", "Which item?") == "Information-Task"


@pytest.mark.parametrize("text", ["", "  \n", "...", "♪", "?"])
def test_no_words_are_ignored(text):
    assert classify(text, "Prompt", "Place the order?") == "Self-Talk"


def test_a_very_long_dictation_is_an_answer():
    assert classify("Dear Ann, thank you for the parcel. " * 100_000, "Prompt", "Message?") == "Information-Task"


def test_an_unknown_system_act_names_the_choices():
    with pytest.raises(EarskimError, match="no system act called 'prompt'; choose Prompt, "):
        classify("yes", previous_act="prompt")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(), st.sampled_from([None, *SYSTEM_ACTS]), st.none() | st.text(), st.booleans())
def test_any_text_gets_an_act(text, previous_act, previous_text, first):
    assert classify(text, previous_act, previous_text, first) in USER_ACTS


def test_it_needs_only_the_core_install_and_loads_it_late():
    program = """
import sys, earskim
assert "numpy" not in sys.modules
sys.modules.update(dict.fromkeys(["sklearn", "scipy", "tokenizers", "playwright", "torch"]))
print(earskim.assistant.classify("next one", previous_act="Long-Response", previous_text="...", first=False))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "Command-Navigation\n"
