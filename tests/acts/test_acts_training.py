import numpy as np
import pytest

from earskim.assistant.acts.model import act_of
from earskim.assistant.acts.scheme import SYSTEM_ACTS, USER_ACTS, Turn
from training.acts_corpus import TRAINING_FOLDER, Example, read_examples, training_examples
from training.acts_forms import keeps_its_act


def test_a_turn_is_read_with_what_the_system_last_said(tmp_path):
    (tmp_path / "hotel.txt").write_text(
        "U\tCommand-Intention\ta room\nS\tPrompt\tWhen?\nU\tSelf-Talk\thm\nU\tInformation-Task\ttoday\n\n"
        "S\tNo-Response\nU\tHelp-Task\thelp\n"
    )
    assert [(example.turn, example.task, example.dialogue) for example in read_examples(tmp_path)] == [
        (Turn("a room", first=True), "hotel", "hotel.txt:1"),
        (Turn("hm", "Prompt", "When?"), "hotel", "hotel.txt:1"),
        (Turn("today", "Prompt", "When?"), "hotel", "hotel.txt:1"),
        (Turn("help", "No-Response", "", first=True), "hotel", "hotel.txt:2"),
    ]


def test_a_system_act_on_a_users_line_is_refused(tmp_path):
    (tmp_path / "job.txt").write_text("U\tPrompt\thello\n")
    with pytest.raises(ValueError, match=r"job\.txt:1"):
        read_examples(tmp_path)


def test_the_corpus_has_every_act():
    examples = read_examples(TRAINING_FOLDER)
    assert {example.act for example in examples} == set(USER_ACTS)
    assert {example.turn.previous_act for example in examples} == {None, *SYSTEM_ACTS}


def test_the_shipped_weights_match_the_corpus():
    examples = training_examples()[::20]
    assert np.mean([act_of(example.turn) == example.act for example in examples]) > 0.93


def test_a_command_is_not_moved_to_where_it_would_be_dictation():
    example = Example(Turn("buy the tickets"), "Command-Multiple", "email", "one")
    assert keeps_its_act(example, Turn("buy the tickets", "Prompt", "Last name?"))
    assert not keeps_its_act(example, Turn("buy the tickets", "Prompt", "Your message?"))
