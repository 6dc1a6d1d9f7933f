"""Fit the default dialogue act classifier to training/dialogues, and write its weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from earskim.assistant.acts.inputs import Floats, Inputs, asks_for_free_text, read_turn, split_turn
from earskim.assistant.acts.lexicon import KINDS
from earskim.assistant.acts.model import WEIGHTS_FILE, ActModel
from earskim.assistant.acts.scheme import USER_ACTS, Turn
from training.acts_corpus import TRAINING_FOLDER, Example, read_examples
from training.acts_network import fit_network

NETWORKS = 4
LINEAR_SHARE = 0.5
"""The linear model's scores count this much beside the networks' mean."""
BALANCE = 0.5
"""A turn weighs its act's frequency to the minus this: 0 would favour accuracy, 1 the rare acts."""
OTHER_CONTEXTS = 3
COMMAND_WORDS = KINDS["move"] | KINDS["halt"] | KINDS["resume"] | KINDS["operate"] | KINDS["voice"] | KINDS["ask"]


def _fits_elsewhere(example: Example, other: Turn) -> bool:
    """Whether the words would keep their act in the other turn's context."""
    words = split_turn(example.turn.text)
    prompt = other.previous_act == "Prompt"
    if example.act == "Information-Task":
        return False
    if prompt and asks_for_free_text(other) and example.turn.previous_act != "Prompt":
        return False  # anything at all can be dictated
    if example.act == "Command-Intention":
        return not prompt and (other.first or len(words) > 3)
    if other.first or prompt:
        # A bare noun there is a search or an answer.
        return example.act in ("Help-Task", "Self-Talk") or len(words) > 3 or not COMMAND_WORDS.isdisjoint(words)
    return True


def forms_of(example: Example, before: Example | None, others: Sequence[Turn]) -> list[Turn]:
    """The turn as written, and as it may also reach us."""
    turn = example.turn
    forms = [turn, turn]
    # A caller may keep the question that was open before some self-talk, or give no context at all.
    if before and before.dialogue == example.dialogue and before.act == "Self-Talk":
        forms.append(replace(before.turn, text=turn.text))
    if turn.previous_act != "Prompt" or example.act != "Information-Task" or len(split_turn(turn.text)) <= 3:
        forms.append(Turn(turn.text))
    # Without these, a prompt is such a good sign of an answer that even "help" is taken for one.
    forms += [replace(other, text=turn.text) for other in others if _fits_elsewhere(example, other)]
    # A typist marks a question, and a recogniser often does not.
    bare = turn.text.replace("?", "")
    asked = example.act == "Question-Task" or bare.lower().startswith(("what", "how", "can ", "could ", "is "))
    texts = (bare, bare + "?" if asked else turn.text)
    return [replace(form, text=text) for form in forms for text in texts]


def fit_linear(
    forms: Sequence[Sequence[Inputs]], acts: NDArray[np.intp], weights: Floats
) -> tuple[dict[str, Floats], Floats]:
    counts = np.array(list(map(len, forms)))
    turns_with = Counter(cue for own in forms for cue in {cue for inputs in own for cue in inputs.cues})
    names = sorted(cue for cue, count in turns_with.items() if count > 1)
    rows = CountVectorizer(analyzer=lambda inputs: inputs.cues, vocabulary=names).transform(
        [inputs for own in forms for inputs in own]
    )
    model = LogisticRegression(C=1, max_iter=300, tol=1e-3)
    model.fit(rows, acts.repeat(counts), (weights / counts).repeat(counts))
    cues = dict(zip(names, (LINEAR_SHARE * model.coef_.T).astype(np.float32), strict=True))
    return cues, (LINEAR_SHARE * model.intercept_).astype(np.float32)


def fit_model(examples: Sequence[Example], networks: int = NETWORKS) -> ActModel:
    random = Random(0)
    turns = [example.turn for example in examples]
    forms = [
        list(map(read_turn, forms_of(example, before, random.sample(turns, OTHER_CONTEXTS))))
        for example, before in zip(examples, [None, *examples[:-1]], strict=True)
    ]
    acts = np.array([USER_ACTS.index(example.act) for example in examples])
    weights = (np.bincount(acts) ** -BALANCE).astype(np.float32)[acts]
    weights /= weights.mean()
    return ActModel(
        *fit_linear(forms, acts, weights), [fit_network(forms, acts, weights, seed) for seed in range(networks)]
    )


if __name__ == "__main__":
    fit_model(read_examples(TRAINING_FOLDER)).save(WEIGHTS_FILE)
