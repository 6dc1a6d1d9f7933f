"""The default classifier: a linear model of cues and a few small convolutional networks, whose scores are added."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from earskim.assistant.acts.inputs import MODELS, Floats, Inputs, read_turn, split_turn
from earskim.assistant.acts.scheme import USER_ACTS, Turn

WEIGHTS_FILE = MODELS / "acts" / "weights.npz"
Layers = Mapping[str, Floats]
LAYERS = ("window", "hidden", "output")
"""Each has one more row than its input has numbers: the last is the bias."""
FIXED_ACTS = {
    "": "Self-Talk",
    "stop": "Command-Navigation",
    "wait": "Command-Navigation",
    "skip": "Command-Navigation",
    "go back": "Command-Navigation",
    "repeat": "Command-Task",
    "help": "Help-Task",
    "yes": "Information-Task",
    "no": "Information-Task",
}
"""Silence is ignored, a yes or a no never is, and the ways out of a prompt must not be typed into its field."""


class Batch(NamedTuple):
    """The words of several turns, end to end."""

    words: Floats
    contexts: Floats
    lengths: NDArray[np.intp]

    @classmethod
    def of(cls, inputs: Sequence[Inputs]) -> Self:
        words = [own.words for own in inputs]
        return cls(np.concatenate(words), np.stack([own.context for own in inputs]), np.array(list(map(len, words))))

    @property
    def starts(self) -> NDArray[np.intp]:
        return np.cumsum(self.lengths) - self.lengths

    def windows(self) -> Floats:
        """Each word between its two neighbours, with its turn's context."""
        before, after = np.roll(self.words, 1, 0), np.roll(self.words, -1, 0)
        before[self.starts] = after[self.starts - 1] = 0
        return np.hstack([before, self.words, after, self.contexts.repeat(self.lengths, 0)])

    def pool(self, found: Floats) -> Floats:
        """For each turn: the most and the mean of what was found at its words, and its context."""
        means = np.add.reduceat(found, self.starts) / self.lengths[:, None]
        return np.hstack([np.maximum.reduceat(found, self.starts), means, self.contexts], dtype=np.float32)


def apply_layer(layer: Floats, rows: Floats) -> Floats:
    result: Floats = rows @ layer[:-1] + layer[-1]
    return result


def network_scores(layers: Layers, batch: Batch) -> Floats:
    found = apply_layer(layers["window"], batch.windows()).clip(0)
    return apply_layer(layers["output"], apply_layer(layers["hidden"], batch.pool(found)).clip(0))


@dataclass(frozen=True, slots=True)
class ActModel:
    cues: Mapping[str, Floats]
    """What each cue adds to the score of each act."""
    bias: Floats
    networks: Sequence[Layers]

    def scores(self, turn: Turn) -> Floats:
        inputs = read_turn(turn)
        batch = Batch.of([inputs])
        linear = sum((self.cues[cue] for cue in inputs.cues if cue in self.cues), self.bias)
        scores: Floats = linear + np.mean([network_scores(layers, batch)[0] for layers in self.networks], 0)
        return scores

    def classify(self, turn: Turn) -> str:
        words = " ".join(word for word in split_turn(turn.text) if word != "?")
        return FIXED_ACTS.get(words) or USER_ACTS[self.scores(turn).argmax()]

    def save(self, path: Path) -> None:
        arrays = {name: [layers[name] for layers in self.networks] for name in LAYERS}
        arrays |= {"cues": list(self.cues.values()), "bias": list(self.bias)}
        halves = {name: np.array(rows, np.float16) for name, rows in arrays.items()}
        names = np.frombuffer("\n".join(self.cues).encode(), np.uint8)
        np.savez_compressed(path, allow_pickle=False, names=names, **halves)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            names = file["names"].tobytes().decode().split("\n")
            cues, bias, *stacks = (file[name].astype(np.float32) for name in ("cues", "bias", *LAYERS))
        networks = [dict(zip(LAYERS, layers, strict=True)) for layers in zip(*stacks, strict=True)]
        return cls(dict(zip(names, cues, strict=True)), bias, networks)


@functools.cache
def default_model() -> ActModel:
    return ActModel.load(WEIGHTS_FILE)
