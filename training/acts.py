"""Fit the default dialogue act classifier to training/dialogues, and write its weights."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from earskim.assistant.acts.inputs import Floats, Inputs, read_turn
from earskim.assistant.acts.model import WEIGHTS_FILE, ActModel
from earskim.assistant.acts.scheme import USER_ACTS
from training.acts_corpus import Example, training_examples
from training.acts_forms import dictated_commands, varied_forms
from training.acts_network import fit_network

NETWORKS = 4
LINEAR_SHARE = 0.7
"""The linear model's scores count this much beside the networks' mean."""
BALANCE = 0.5
"""A turn weighs its act's frequency to the minus this: 0 would favour accuracy, 1 the rare acts."""


def fit_linear(
    forms: Sequence[Sequence[Inputs]], acts: NDArray[np.intp], weights: Floats
) -> tuple[dict[str, Floats], Floats]:
    counts = np.array(list(map(len, forms)))
    turns_with = Counter(cue for own in forms for cue in {cue for inputs in own for cue in inputs.cues})
    names = sorted(cue for cue, count in turns_with.items() if count > 1)
    rows = CountVectorizer(analyzer=lambda inputs: inputs.cues, vocabulary=names).transform(
        [inputs for own in forms for inputs in own]
    )
    model = LogisticRegression(C=1.5, max_iter=300, tol=1e-3)
    model.fit(rows, acts.repeat(counts), (weights / counts).repeat(counts))
    cues = dict(zip(names, (LINEAR_SHARE * model.coef_.T).astype(np.float32), strict=True))
    return cues, (LINEAR_SHARE * model.intercept_).astype(np.float32)


def fit_model(examples: Sequence[Example], networks: int = NETWORKS) -> ActModel:
    examples = [*examples, *dictated_commands(examples)]
    forms = [list(map(read_turn, own)) for own in varied_forms(examples)]
    acts = np.array([USER_ACTS.index(example.act) for example in examples])
    weights = (np.bincount(acts) ** -BALANCE).astype(np.float32)[acts]
    weights /= weights.mean()
    return ActModel(
        *fit_linear(forms, acts, weights), [fit_network(forms, acts, weights, seed) for seed in range(networks)]
    )


if __name__ == "__main__":
    fit_model(training_examples()).save(WEIGHTS_FILE)
