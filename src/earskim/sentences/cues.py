"""Signs of a sentence's role that can be read off its surface."""

import re
from collections.abc import Sequence

import numpy as np

from earskim.sentences.counts import Floats

_MARKS = {
    "question": re.compile(r"[?？؟]\W{0,9}$"),
    "exclamation": re.compile(r"[!！]\W{0,9}$"),
    "unfinished": re.compile(r"[\w,:;，：]\s*$"),
    "quotation": re.compile(r"[\"“”„«»「」]"),
    "opens a quotation": re.compile(r"^\s*[\"“„«「'‘]"),
    "aside": re.compile(r"^\s*[(\[（]"),
    "brackets": re.compile(r"[(\[（]"),
    "address": re.compile(r"://|www\.|\w@\w"),
}
"""These mean much the same in every language."""


def marks(texts: Sequence[str]) -> dict[str, Floats]:
    return {name: np.array([bool(mark.search(text)) for text in texts], float) for name, mark in _MARKS.items()}
