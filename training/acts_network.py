"""Fit one of the act classifier's networks. It is small enough for numpy alone."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from earskim.assistant.acts.inputs import Floats, Inputs
from earskim.assistant.acts.model import Batch, Layers, apply_layer
from earskim.assistant.acts.scheme import USER_ACTS

FILTERS = 128
HIDDEN = 64
EPOCHS = 30
BATCH = 64
RATE = 0.004
DECAY = 0.05
DROPOUT = 0.35
WORD_DROPOUT = 0.08
SMOOTHING = 0.05


def _layer_gradient(rows: Floats, slopes: Floats) -> Floats:
    return np.vstack([rows.T @ slopes, slopes.sum(0)])


def gradients(layers: Layers, batch: Batch, targets: Floats, keep: Floats) -> Layers:
    """Of the cross-entropy with `targets`, whose row sums weigh the turns. `keep` is the pooled numbers' dropout."""
    windows = batch.windows()
    found = apply_layer(layers["window"], windows).clip(0)
    pooled = batch.pool(found)
    kept = pooled * keep
    hidden = apply_layer(layers["hidden"], kept).clip(0)
    scores = apply_layer(layers["output"], hidden)
    odds = np.exp(scores - scores.max(1, keepdims=True))

    at_scores = odds * (targets.sum(1) / odds.sum(1))[:, None] - targets
    at_hidden = at_scores @ layers["output"][:-1].T * (hidden > 0)
    at_pooled = at_hidden @ layers["hidden"][:-1].T * keep
    filters, lengths = found.shape[1], batch.lengths
    is_most = found == pooled[:, :filters].repeat(lengths, 0)
    at_mean = at_pooled[:, filters : 2 * filters] / lengths[:, None].astype(np.float32)
    at_found = (at_pooled[:, :filters].repeat(lengths, 0) * is_most + at_mean.repeat(lengths, 0)) * (found > 0)
    return {
        "window": _layer_gradient(windows, at_found),
        "hidden": _layer_gradient(kept, at_hidden),
        "output": _layer_gradient(hidden, at_scores),
    }


def new_layers(sample: Batch, random: np.random.Generator) -> dict[str, Floats]:
    shapes = {
        "window": (sample.windows().shape[1], FILTERS),
        "hidden": (2 * FILTERS + sample.contexts.shape[1], HIDDEN),
        "output": (HIDDEN, len(USER_ACTS)),
    }
    return {
        name: random.standard_normal((rows + 1, columns), np.float32) / rows**0.5
        for name, (rows, columns) in shapes.items()
    }


def fit_network(forms: Sequence[Sequence[Inputs]], acts: NDArray[np.intp], weights: Floats, seed: int) -> Layers:
    """AdamW. Each epoch sees one of each turn's `forms`, chosen by chance."""
    random = np.random.default_rng(seed)

    def dropout(share: float, *shape: int) -> Floats:
        return np.divide(random.random(shape, np.float32) >= share, 1 - share, dtype=np.float32)

    layers = new_layers(Batch.of(forms[0]), random)
    means, squares = ({name: np.zeros_like(layer) for name, layer in layers.items()} for _ in range(2))
    targets = np.eye(len(USER_ACTS), dtype=np.float32)[acts] * (1 - SMOOTHING) + SMOOTHING / len(USER_ACTS)
    targets *= weights[:, None]
    batches = [
        chosen
        for _ in range(EPOCHS)
        for chosen in np.array_split(random.permutation(len(forms)), -(-len(forms) // BATCH))
    ]
    for step, chosen in enumerate(batches, 1):
        batch = Batch.of([forms[i][int(random.integers(len(forms[i])))] for i in chosen])
        words = batch.words * dropout(DROPOUT, *batch.words.shape) * dropout(WORD_DROPOUT, len(batch.words), 1)
        keep = dropout(DROPOUT, len(chosen), len(layers["hidden"]) - 1)
        rate = RATE * min(step / 50, 1 - step / len(batches))
        for name, gradient in gradients(layers, batch._replace(words=words), targets[chosen], keep).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient**2 - squares[name])
            layers[name] -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-6) + DECAY * layers[name])
    return layers
