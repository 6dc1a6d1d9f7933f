import numpy as np
import pytest

from earskim.assistant.acts.inputs import read_turn
from earskim.assistant.acts.model import ActModel, Batch, default_model, network_scores
from earskim.assistant.acts.scheme import SYSTEM_ACTS, USER_ACTS, Turn
from training.acts import fit_model
from training.acts_corpus import TRAINING_FOLDER, Example, read_examples, training_examples
from training.acts_forms import keeps_its_act
from training.acts_network import gradients, new_layers

TURNS = [Turn("next"), Turn("how much is the red one?", "Prompt", "Red or blue?"), Turn("I need a lamp", first=True)]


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


def test_the_shipped_weights_match_the_features_and_the_corpus():
    examples = training_examples()[::10]
    assert np.mean([default_model().classify(example.turn) == example.act for example in examples]) > 0.93


def test_a_command_is_not_moved_to_where_it_would_be_dictation():
    example = Example(Turn("buy the tickets"), "Command-Multiple", "email", "one")
    assert keeps_its_act(example, Turn("buy the tickets", "Prompt", "Last name?"))
    assert not keeps_its_act(example, Turn("buy the tickets", "Prompt", "Your message?"))


def test_turns_in_a_batch_do_not_affect_each_other():
    inputs, layers = list(map(read_turn, TURNS)), default_model().networks[0]
    alone = [network_scores(layers, Batch.of([own]))[0] for own in inputs]
    np.testing.assert_allclose(network_scores(layers, Batch.of(inputs)), alone, atol=1e-4)


def test_gradients_agree_with_the_loss():
    batch = Batch.of(list(map(read_turn, TURNS)))
    layers = new_layers(batch, np.random.default_rng(0))
    targets = np.eye(len(USER_ACTS), dtype=np.float32)[[3, 5, 0]] * np.float32([[1], [2], [0.5]])

    def loss(name, step):
        scores = network_scores(layers | {name: layers[name] + step}, batch)
        return -(targets * (scores - np.logaddexp.reduce(scores, 1, keepdims=True))).sum()

    for name, gradient in gradients(layers, batch, targets, np.float32(1)).items():
        size = np.linalg.norm(gradient)
        step = 0.001 * gradient / size
        assert (loss(name, step) - loss(name, -step)) / 0.002 == pytest.approx(size, rel=0.02)


def test_a_small_fit_learns_and_survives_saving(tmp_path):
    examples = read_examples(TRAINING_FOLDER)
    model = fit_model(examples[::6], networks=1)
    model.save(tmp_path / "weights.npz")
    loaded = ActModel.load(tmp_path / "weights.npz")
    assert np.mean([loaded.classify(example.turn) == example.act for example in examples[1::12]]) > 0.65
    np.testing.assert_allclose(loaded.scores(TURNS[1]), model.scores(TURNS[1]), atol=0.02)
