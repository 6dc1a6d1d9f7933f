"""Runs the assistant's network, which gives a turn its act, its intents and their values, and any text a meaning."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earskim.assistant.pieces import MODELS, Pieces
from earskim.language.network import open_session

Floats = NDArray[np.float32]
FOLDER = MODELS / "assistant"
LEVELS = 16
"""Of each number in a piece's vector. Two share a byte."""


class Scores(NamedTuple):
    """A row for each text. The last three have a row for each piece as well, and are logarithms of chances."""

    meanings: Floats
    acts: Floats
    intents: Floats
    roles: Floats
    openings: Floats


def padded(rows: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    table = np.zeros((len(rows), max(map(len, rows))), np.int64)
    for place, row in enumerate(rows):
        table[place, : len(row)] = row
    return table


def unpacked(table: NDArray[np.void]) -> Floats:
    levels = np.concatenate(np.divmod(table["levels"], LEVELS), -1)
    vectors: Floats = (levels - np.float32((LEVELS - 1) / 2)) * table["step"][..., None]
    return vectors


class Network:
    def __init__(self, folder: Path) -> None:
        self._table = np.load(folder / "pieces.npy", mmap_mode="r")
        self._session = open_session(folder / "network.onnx")

    def run(self, texts: Sequence[Pieces]) -> Scores:
        ids = padded([text.ids for text in texts])
        inputs = {
            "vectors": unpacked(self._table[ids]),
            "kinds": padded([text.kinds for text in texts]),
            "jobs": np.array([text.job for text in texts], np.int64),
            "is_real": ids > 0,
        }
        return Scores(*self._session.run(None, inputs))


@functools.cache
def assistant_network() -> Network:
    return Network(FOLDER)
