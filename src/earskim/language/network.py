"""Run the network: a part of speech, a head, a relation, a value and a bond for every token."""

import functools
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import onnxruntime

from earskim.language.features import Vocabulary, calm_capitals, contexts
from earskim.language.trees import mend_tree

MODEL_FOLDER = Path(__file__).parent.parent / "models" / "english"
LONGEST_WINDOW = 120
"""Arc scores are quadratic in length, so a longer sentence is parsed in pieces."""
WINDOWS_PER_RUN = 16
ROOT = -1


@dataclass(slots=True)
class Parse:
    """One entry a token. Each sentence is one tree."""

    tags: list[str]
    """Universal parts of speech."""
    fine_tags: list[str]
    """Penn Treebank tags."""
    heads: list[int]
    """A token's place in the passage, or ROOT."""
    relations: list[str]
    """Universal Dependencies relations, with subtypes."""
    values: list[float]
    """How much a listener needs the token; more than 0."""
    bonds: list[float]
    """The chance that the token's head would mislead, or say nothing, without it."""


def windows(forms: Sequence[str], sentence: range) -> Iterator[range]:
    """The sentence, or pieces of it that end at punctuation where there is any."""
    start = sentence.start
    while sentence.stop - start > LONGEST_WINDOW:
        choices = range(start + LONGEST_WINDOW // 3, start + LONGEST_WINDOW * 3 // 4)
        stop = max(choices, key=lambda i: (forms[i - 1] in (";", ":"), forms[i - 1] == ",", forms[i] == "and", i))
        yield range(start, stop)
        start = stop
    yield range(start, sentence.stop)


def open_session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more threads only burn CPU on a network this small
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


class Network:
    def __init__(self, folder: Path) -> None:
        labels = json.loads((folder / "labels.json").read_bytes())
        self._tags, self._fine_tags = zip(*(tag.split("/") for tag in labels["tags"]), strict=True)
        self._relations: list[str] = labels["relations"]
        self.vocabulary = Vocabulary((folder / "pieces.txt").read_text("utf-8").splitlines())
        self._session = open_session(folder / "network.onnx")

    def parse(self, forms: list[str], sentences: Sequence[range]) -> Parse:
        """Parse one paragraph, whose sentences cover `forms` in order."""
        parse = Parse([], [], [], [], [], [])
        pieces = [window for sentence in sentences for window in windows(forms, sentence)]
        token_contexts = contexts(forms, sentences)
        for first in range(0, len(pieces), WINDOWS_PER_RUN):
            self._run(forms, token_contexts, pieces[first : first + WINDOWS_PER_RUN], parse)
        for sentence in sentences:
            if len(sentence) > LONGEST_WINDOW:
                root, *others = (i for i in sentence if parse.heads[i] == ROOT)
                for other in others:
                    parse.heads[other], parse.relations[other] = root, "parataxis"
        return parse

    def _run(self, forms: list[str], token_contexts: list[int], batch: list[range], parse: Parse) -> None:
        lengths = np.array([len(window) for window in batch])
        real = np.arange(lengths.max()) < lengths[:, None]
        calm = chain.from_iterable(calm_capitals(forms[window.start : window.stop]) for window in batch)
        features = np.zeros((*real.shape, 5), np.int64)
        features[real, :4] = np.fromiter(chain.from_iterable(map(self.vocabulary.features, calm)), np.int64).reshape(
            -1, 4
        )
        features[real, 4] = token_contexts[batch[0].start : batch[-1].stop]
        tags, arcs, relations, values, bonds = self._session.run(None, {"features": features, "lengths": lengths})
        tag_numbers = tags[real].tolist()
        parse.tags += [self._tags[number] for number in tag_numbers]
        parse.fine_tags += [self._fine_tags[number] for number in tag_numbers]
        parse.relations += [self._relations[number] for number in relations[real].tolist()]
        parse.values += values[real].tolist()
        parse.bonds += bonds[real].tolist()
        for window, scores, best in zip(batch, arcs, arcs.argmax(-1).tolist(), strict=True):
            start = window.start
            heads = mend_tree(best[: len(window)], scores)
            parse.heads += [start + head for head in heads]
            for i in window:
                if parse.heads[i] == i:
                    parse.heads[i], parse.relations[i] = ROOT, "root"
                elif parse.relations[i] == "root":
                    parse.relations[i] = "parataxis"


@functools.cache
def english_network() -> Network:
    return Network(MODEL_FOLDER)
