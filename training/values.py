"""Train the layers that give each token its value and its bond to its head, on top of the finished parser."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, poisson_nll_loss
from torch.nn.utils.rnn import pad_sequence

from earskim.language.features import CONTEXTS, contexts
from earskim.language.network import windows
from training.bindings import UNKNOWN, trap_bindings
from training.parsing import set_learning_rate, short_floats
from training.questions import NEEDS
from training.signals import SIGNALS, labelled_passages
from training.student import HIDDEN, PIECE_WIDTH, Student, load_student, run_lstm
from training.treebank import batches

OUTPUTS = (*SIGNALS, "bond")
WEIGHTS = (1.0, 0.5, 3.0, 6.0)
"""Of each output's loss."""
EPOCHS = 8
UNLABELLED_SHARE = 0.45
"""An epoch has all of our own skims and traps, and this share of the other text."""
WIDTH = 112
FOR_SIGNALS, FOR_BOND = 72, 40
BATCH_TOKENS = 2500


class Example(NamedTuple):
    features: Tensor
    states: Tensor
    heads: Tensor
    targets: Tensor
    is_our_own: bool


class ValueLayers(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Linear(2 * HIDDEN + PIECE_WIDTH + 32, WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.own, self.head = (nn.Linear(2 * WIDTH, FOR_SIGNALS + FOR_BOND) for _ in range(2))
        self.contexts = nn.Embedding(CONTEXTS, FOR_SIGNALS)
        self.signals, self.bond = nn.Linear(FOR_SIGNALS, len(SIGNALS)), nn.Linear(FOR_BOND, 1)
        nn.init.normal_(self.contexts.weight, std=0.1)

    def forward(self, read: Tensor, context: Tensor, heads: Tensor, lengths: Tensor | None = None) -> Tensor:
        """The logarithm of each rate, then the logits of the grade and the bond."""
        narrow = self.narrow(read).relu()
        tokens = torch.cat([narrow, run_lstm(self.lstm, narrow, lengths)], -1)
        is_head = (heads[:, :, None] == torch.arange(heads.shape[1])).float()
        for_signals, for_bond = (self.own(tokens) + is_head @ self.head(tokens)).split([FOR_SIGNALS, FOR_BOND], -1)
        # The bond must not see the paragraph: traps stand alone, so it would learn to bind in lone sentences only.
        return torch.cat([self.signals((for_signals + self.contexts(context)).relu()), self.bond(for_bond.relu())], -1)


def _sentences(student: Student, work: Path) -> Iterator[tuple[Tensor, Tensor, list[str] | None]]:
    """Each one's features, signals and trap marks."""
    for passage, signals, marks in labelled_passages(work):
        context = torch.tensor(contexts(passage.forms, passage.sentences))[:, None]
        for window in (window for sentence in passage.sentences for window in windows(passage.forms, sentence)):
            part = slice(window.start, window.stop)
            features = torch.cat([student.features(passage.forms[part]), context[part]], 1)
            yield features, torch.from_numpy(signals[part]), marks and marks[part]


def parsed_examples(student: Student, work: Path) -> Iterator[Example]:
    """The parser is frozen, so its states and trees are worked out once."""
    for batch in batches([*_sentences(student, work)], lambda sentence: len(sentence[0]), 4000, seed=0):
        vectors = student.embed(pad_sequence([features for features, _, _ in batch], batch_first=True))
        with short_floats():
            all_states = run_lstm(student.lstm, vectors, None).bfloat16()
        arcs = student.layers(all_states.float(), torch.tensor([len(features) for features, _, _ in batch])).arcs
        for (features, signals, marks), states, best in zip(batch, all_states, arcs.argmax(-1), strict=True):
            heads = best[: len(features)]
            bonds = trap_bindings(marks, heads.tolist()) if marks else [UNKNOWN] * len(heads)
            targets = torch.cat([signals, torch.tensor(bonds)[:, None]], 1)
            yield Example(features, states[: len(features)], heads, targets, bool(marks or signals[0, -1] != UNKNOWN))


def _losses(scores: Tensor, targets: Tensor) -> Tensor:
    """Each output's loss, summed over the tokens that have it."""
    (rates, logits), (wanted_rates, wanted) = (x.tensor_split([len(NEEDS)], -1) for x in (scores, targets.clamp(min=0)))
    losses = (
        poisson_nll_loss(rates, wanted_rates, reduction="none"),
        binary_cross_entropy_with_logits(logits, wanted, reduction="none"),
    )
    return (torch.cat(losses, -1) * (targets != UNKNOWN)).sum((0, 1))


def fit_values(student: Student, examples: list[Example], work: Path) -> None:
    layers, chance = ValueLayers(), random.Random(1)
    optimizer = torch.optim.AdamW(layers.parameters(), 3e-3, weight_decay=0.05, fused=True)
    for epoch in range(EPOCHS):
        chosen = [example for example in examples if example.is_our_own or chance.random() < UNLABELLED_SHARE]
        steps = list(batches(chosen, lambda example: len(example.features), BATCH_TOKENS, seed=epoch))
        totals, counts = torch.zeros(len(OUTPUTS)), torch.zeros(len(OUTPUTS))
        for step, batch in enumerate(steps):
            set_learning_rate(optimizer, (epoch + step / len(steps)) / EPOCHS)
            features, states, heads = (pad_sequence(column, True) for column in [*zip(*batch, strict=True)][:3])
            targets = pad_sequence([example.targets for example in batch], True, UNKNOWN)
            read = torch.cat([states.float(), student.embed(features)], -1)
            # Dropping the same inputs all along a sentence is cheap. Without it, the traps are learnt by heart.
            read = nn.functional.dropout1d(read.transpose(1, 2), 0.1).transpose(1, 2)
            with short_floats():
                scores = layers(read, features[..., 4], heads)
            losses = _losses(scores.float(), targets)
            optimizer.zero_grad()
            (losses @ torch.tensor(WEIGHTS) / BATCH_TOKENS).backward()
            nn.utils.clip_grad_norm_(layers.parameters(), 1.0)
            optimizer.step()
            totals += losses.detach()
            counts += (targets != UNKNOWN).sum((0, 1))
        torch.save(layers.state_dict(), work / "values.pt")
        report = ", ".join(f"{name} {loss:.4f}" for name, loss in zip(OUTPUTS, totals / counts, strict=True))
        print(f"Epoch {epoch + 1} of {EPOCHS}, loss: {report}", flush=True)


def train_values(data: Path, work: Path) -> None:
    student = load_student(data, work)
    fit_values(student, [*parsed_examples(student, work)], work)
