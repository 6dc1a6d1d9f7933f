"""What a token's value is learnt from: the asker's guesses on much text, and the grades of our own skims."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from earskim.language.network import windows
from earskim.language.passage import Passage, read_passage
from earskim.language.tokens import Kind
from training.asker import LONGEST_PARAGRAPH, train_asker
from training.bindings import UNKNOWN
from training.questions import NEEDS, Targets
from training.skims import graded_paragraphs
from training.texts import unlabelled_paragraphs
from training.trap_sets import training_traps
from training.treebank import batches

SIGNALS = (*NEEDS, "graded")
"""A need is a rate whose mean over a paragraph's tokens is 1. A grade runs from 0 to 1."""
GRADE_VALUES = {1: 1.0, 2: 0.7, 3: 0.25, 4: 0.0}
RATES_FILE = "rates.pt"


class Labelled(NamedTuple):
    passage: Passage
    signals: Targets
    """A row of SIGNALS for each token."""
    marks: list[str] | None
    """Each token's mark, if the passage is a trap."""


class Stretch(NamedTuple):
    text: str
    tokens: range
    forms: list[str]


def _stretches(text: str) -> Iterator[Stretch]:
    """A paragraph, in runs of sentences that are short enough for the asker."""
    passage, start = read_passage(text), 0
    for window in (window for sentence in passage.sentences for window in windows(passage.forms, sentence)):
        if window.stop - start > LONGEST_PARAGRAPH:
            yield Stretch(text, range(start, window.start), passage.forms[start : window.start])
            start = window.start
    if passage.sentences:
        yield Stretch(text, range(start, len(passage.forms)), passage.forms[start:])


@torch.no_grad()
def guess_rates(data: Path, work: Path) -> None:
    """Write each paragraph's rates. A second run only adds the paragraphs that are new."""
    with torch.enable_grad():
        asker = train_asker(data, work)
    asker.encoder.freeze()
    rates = torch.load(work / RATES_FILE) if (work / RATES_FILE).exists() else {}
    stretches = [part for text in unlabelled_paragraphs(data) if text not in rates for part in _stretches(text)]
    rates |= {part.text: torch.zeros(part.tokens.stop, len(NEEDS)) for part in stretches}
    for batch in batches(stretches, lambda part: len(part.forms), 3000, seed=0) if stretches else ():
        for part, shares in zip(batch, asker([part.forms for part in batch]).exp(), strict=True):
            rates[part.text][part.tokens.start : part.tokens.stop] = shares[: len(part.forms)] * len(part.forms)
    torch.save(rates, work / RATES_FILE)


def labelled_passages(work: Path) -> Iterator[Labelled]:
    grades = {paragraph.text: paragraph.grades for paragraph in graded_paragraphs()}
    for text, rates in torch.load(work / RATES_FILE).items():
        passage = read_passage(text)
        graded = [GRADE_VALUES[grades[text][start]] if text in grades else UNKNOWN for start in passage.starts]
        yield Labelled(passage, np.column_stack([rates.numpy(), graded]).astype(np.float32), None)
    for text, marks in training_traps():
        passage = read_passage(text)
        tokens = zip(passage.starts, passage.kinds, strict=True)
        unknown = np.full((len(passage.forms), len(SIGNALS)), UNKNOWN, np.float32)
        yield Labelled(passage, unknown, [marks[start] if kind is Kind.WORD else "" for start, kind in tokens])
