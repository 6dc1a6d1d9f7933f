"""A transformer parser, too slow to ship, that parses extra text for the small one to learn from."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from earskim.language.passage import plain_form
from training.encoder import WordEncoder
from training.parsing import Parser, fit
from training.treebank import label_sets, read_treebank

ENCODER = "FacebookAI/roberta-base"
LAYERS = 8
"""Of twelve: the last ones know little of syntax."""
EPOCHS = 3


class Teacher(Parser):
    def __init__(self, tags: list[str], relations: list[str]) -> None:
        super().__init__(768, 256, tags, relations)
        self.encoder = WordEncoder(ENCODER, LAYERS)

    def encode(self, sentences: Sequence[list[str]]) -> Tensor:
        return self.encoder([[*map(plain_form, words)] for words in sentences])


def train_teacher(data: Path, work: Path) -> Teacher:
    train = read_treebank(data, "train")
    teacher = Teacher(*label_sets(train))
    groups = [*teacher.encoder.parameter_groups(1e-4, 1.5e-3), {"params": teacher.layers.parameters(), "lr": 1.5e-3}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    fit(teacher, optimizer, lambda _: train, EPOCHS, 500, read_treebank(data, "dev"), work / "teacher.pt")
    return teacher
