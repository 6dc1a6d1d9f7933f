"""Train the shipped weights. With no step named, run all in order; a stopped run goes on from its checkpoints."""

import argparse
from collections.abc import Callable
from pathlib import Path

import torch

from training.export import export
from training.sentences import train_sentences
from training.signals import guess_rates
from training.silver import parse_silver
from training.student import train_student
from training.thesis import train_svm
from training.values import train_values
from training.vectors import write_vectors

STEPS: dict[str, Callable[[Path, Path], None]] = {
    "teacher": parse_silver,
    "parser": train_student,
    "asker": guess_rates,
    "values": train_values,
    "export": export,
    "vectors": lambda _data, _work: write_vectors(),
    "thesis": lambda _data, _work: train_svm(),
    "sentences": lambda data, _work: train_sentences(data),
}

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("steps", nargs="*", metavar="STEP", help=", ".join(STEPS))
parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
parser.add_argument("--work", type=Path, default=Path("build/training"), help="where checkpoints go")
options = parser.parse_args()
if unknown := set(options.steps) - set(STEPS):
    parser.error(f"there is no step called {unknown.pop()}")
options.work.mkdir(parents=True, exist_ok=True)
for step in options.steps or STEPS:
    torch.manual_seed(1)
    STEPS[step](options.data, options.work)
