"""The shipped parser: small, and trained on the treebank together with the teacher's trees."""

import functools
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence
from transformers import AutoModel, AutoTokenizer

from earskim.language.features import SHAPES, SUFFIX_BUCKETS, UNKNOWN_PIECE, Vocabulary, calm_capitals
from earskim.language.passage import plain_form
from training.parsing import Parser, fit
from training.treebank import Tree, label_sets, read_treebank

PIECES_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
PIECE_WIDTH = 128
HIDDEN = 128
LAYERS = 3
SILVER_FILE = "silver.jsonl"
SILVER_SENTENCES_PER_EPOCH = 38_000


class Cycle(NamedTuple):
    checkpoint: str
    epochs: int
    rate: float
    dropout: float
    dropout_between_layers: float


CYCLES = (Cycle("rough_student.pt", 14, 4e-3, 0.1, 0.0), Cycle("student.pt", 9, 3e-3, 0.2, 0.25))
"""It learns fastest with little dropout, and then generalises better with more."""


def run_lstm(lstm: nn.LSTM, inputs: Tensor, lengths: Tensor | None) -> Tensor:
    """Training batches are of like length and skip the packing, which is slow on a CPU."""
    if lengths is None:
        return lstm(inputs)[0]
    return pad_packed_sequence(lstm(pack_padded_sequence(inputs, lengths, batch_first=True))[0], batch_first=True)[0]


class Student(Parser):
    def __init__(self, tags: list[str], relations: list[str]) -> None:
        super().__init__(2 * HIDDEN, 80, tags, relations)
        ids = AutoTokenizer.from_pretrained(PIECES_MODEL).get_vocab()
        self.vocabulary = Vocabulary(sorted(ids, key=ids.get))
        self.unknown = ids[UNKNOWN_PIECE]
        vectors = AutoModel.from_pretrained(PIECES_MODEL).embeddings.word_embeddings.weight.detach()
        vectors = vectors - vectors.mean(0)
        vectors = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:PIECE_WIDTH].T
        self.pieces = nn.Embedding.from_pretrained(0.5 * vectors / vectors.std(), freeze=False)
        self.last_piece = nn.Linear(PIECE_WIDTH, 32, bias=False)
        self.suffixes = nn.Embedding(SUFFIX_BUCKETS, 32)
        self.shapes = nn.Embedding(SHAPES, 32)
        nn.init.normal_(self.suffixes.weight, std=0.1)
        nn.init.normal_(self.shapes.weight, std=0.4)
        self.lstm = nn.LSTM(PIECE_WIDTH + 32, HIDDEN, LAYERS, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.1)
        self._features = functools.cache(lambda words: self.features([*words]))

    def embed(self, features: Tensor) -> Tensor:
        first, last, suffix, shape = (features[..., column] for column in range(4))
        if self.training:
            first = first.masked_fill(torch.rand(first.shape) < 0.04, self.unknown)
        ending = self.last_piece(self.pieces(last)) + self.suffixes(suffix) + self.shapes(shape)
        return torch.cat([self.pieces(first), ending], -1)

    def features(self, words: list[str]) -> Tensor:
        return torch.tensor([self.vocabulary.features(form) for form in calm_capitals([*map(plain_form, words)])])

    def encode(self, sentences: Sequence[list[str]]) -> Tensor:
        features = pad_sequence([self._features((*words,)) for words in sentences], batch_first=True)
        return self.dropout(run_lstm(self.lstm, self.dropout(self.embed(features)), None))


def load_student(data: Path, work: Path) -> Student:
    student = Student(*label_sets(read_treebank(data, "train")))
    student.load_state_dict(torch.load(work / "student.pt")["weights"])
    return student.eval().requires_grad_(False)


def train_student(data: Path, work: Path) -> None:
    gold = read_treebank(data, "train")
    silver = [Tree(*json.loads(line)) for line in (work / SILVER_FILE).read_bytes().splitlines()]
    student = Student(*label_sets(gold))
    rest = [weights for name, weights in student.named_parameters() if name != "pieces.weight"]

    def epoch_trees(epoch: int) -> list[Tree]:
        return gold + random.Random(epoch).sample(silver, min(len(silver), SILVER_SENTENCES_PER_EPOCH))

    for cycle in CYCLES:
        student.dropout.p, student.lstm.dropout = cycle.dropout, cycle.dropout_between_layers
        pieces = {"params": [student.pieces.weight], "lr": cycle.rate / 2, "weight_decay": 0}
        optimizer = torch.optim.AdamW(
            [{"params": rest}, pieces], cycle.rate, (0.9, 0.98), weight_decay=0.02, fused=True
        )
        fit(student, optimizer, epoch_trees, cycle.epochs, 2000, read_treebank(data, "dev"), work / cycle.checkpoint)
