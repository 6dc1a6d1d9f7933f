"""Fit the default dialogue act classifier to training/dialogues, and write its weights."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from earskim.assistant.acts.inputs import Floats, Inputs, read_turn, split_turn
from earskim.assistant.acts.model import WEIGHTS_FILE, ActModel
from earskim.assistant.acts.scheme import USER_ACTS, Turn
from training.acts_corpus import TRAINING_FOLDER, Example, read_examples
from training.acts_network import fit_network

NETWORKS = 4
LINEAR_SHARE = 0.5
"""The linear model's scores count this much beside the networks' mean."""
BALANCE = 0.5
"""A turn weighs its act's frequency to the minus this: 0 would favour accuracy, 1 the rare acts."""


def forms_of(example: Example, before: Example | None) -> list[Turn]:
    """The turn as written, and as it may also reach us."""
    turn = example.turn
    unmarked = replace(turn, text=turn.text.replace("?", ""))
    # A typist marks a question and a recogniser often does not. Doubtful answers get a mark too: "Tuesday?"
    asked = example.act == "Question-Task" or unmarked.text.lower().startswith(("what", "how", "can ", "could ", "is "))
    forms = [turn, unmarked, replace(turn, text=unmarked.text + "?") if asked else turn]
    # A caller may keep the question that was open before some self-talk, or give no context at all.
    if before and before.dialogue == example.dialogue and before.act == "Self-Talk":
        forms.append(replace(before.turn, text=turn.text))
    if turn.previous_act != "Prompt" or example.act != "Information-Task" or len(split_turn(turn.text)) <= 3:
        forms.append(Turn(turn.text))
    return forms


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
    forms = [list(map(read_turn, forms_of(*pair))) for pair in zip(examples, [None, *examples[:-1]], strict=True)]
    acts = np.array([USER_ACTS.index(example.act) for example in examples])
    weights = (np.bincount(acts) ** -BALANCE).astype(np.float32)[acts]
    weights /= weights.mean()
    return ActModel(
        *fit_linear(forms, acts, weights), [fit_network(forms, acts, weights, seed) for seed in range(networks)]
    )


if __name__ == "__main__":
    fit_model(read_examples(TRAINING_FOLDER)).save(WEIGHTS_FILE)
