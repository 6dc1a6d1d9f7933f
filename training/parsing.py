"""What the teacher and the shipped parser share: the layers that read a tree off word states, and their training."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from training.treebank import Tree, accuracy, batches

IGNORED = -100
FARTHEST = 16
HAS_SHORT_FLOATS = torch.cpu._is_avx512_bf16_supported()
"""Sixteen-bit arithmetic is over twice as fast on a processor that has it, and far slower on others."""


def short_floats() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=HAS_SHORT_FLOATS)


class Scores(NamedTuple):
    tags: Tensor
    arcs: Tensor
    """[sentence, dependent, head]; the diagonal scores being the root."""
    relations: Tensor


class TreeLayers(nn.Module):
    """Bilinear arcs with a learnt distance bias, and a small classifier for each arc's relation."""

    def __init__(self, width: int, inner: int, tags: int, relations: int) -> None:
        super().__init__()
        self.inner = inner
        self.project = nn.Linear(width, 4 * inner)
        self.bilinear = nn.Linear(inner, inner)
        self.root = nn.Linear(inner, 1)
        self.distance = nn.Parameter(torch.zeros(2 * FARTHEST + 1))
        self.tag = nn.Linear(width, tags)
        self.relation = nn.Linear(inner, relations)
        self.dropout = nn.Dropout(0.1)
        nn.init.zeros_(self.bilinear.weight)

    def forward(self, states: Tensor, lengths: Tensor, heads: Tensor | None = None) -> Scores:
        dependent, head, role, head_role = self.project(states).split(self.inner, -1)
        dependent, head = (self.dropout(nn.functional.leaky_relu(x, 0.1)) for x in (dependent, head))
        places = torch.arange(states.shape[1])
        offsets = places[None, :] - places[:, None]
        arcs = self.bilinear(dependent) @ head.transpose(1, 2)
        arcs = arcs + 4 * self.distance[offsets.clamp(-FARTHEST, FARTHEST) + FARTHEST]
        arcs = torch.where(offsets == 0, 4 * self.root(dependent), arcs)
        arcs = arcs - 1e4 * (places[None, :] >= lengths[:, None])[:, None, :]
        chosen = arcs.argmax(-1) if heads is None else heads.clamp(min=0)
        pairs = role + (chosen[:, :, None] == places).float() @ head_role
        return Scores(self.tag(states), arcs, self.relation(pairs.relu()))


class Parser(nn.Module):
    """A subclass supplies `encode`, which gives a state for each word."""

    def __init__(self, width: int, inner: int, tags: list[str], relations: list[str]) -> None:
        super().__init__()
        self.tags, self.relations = tags, relations
        self.layers = TreeLayers(width, inner, len(tags), len(relations))
        self._tag_ids = {tag: i for i, tag in enumerate(tags)}
        self._relation_ids = {relation: i for i, relation in enumerate(relations)}

    def encode(self, sentences: Sequence[list[str]]) -> Tensor:
        raise NotImplementedError

    def loss(self, trees: Sequence[Tree]) -> Tensor:
        tags = pad([[self._tag_ids[tag] for tag in tree.tags] for tree in trees])
        heads = pad([tree.heads for tree in trees])
        relations = pad([[self._relation_ids[name] for name in tree.relations] for tree in trees])
        with short_floats():
            scores = self.layers(self.encode([tree.words for tree in trees]), (heads != IGNORED).sum(1), heads)
        pairs = zip(scores, (tags, heads, relations), strict=True)
        return torch.stack([cross_entropy(s.flatten(0, 1).float(), gold.flatten()) for s, gold in pairs]).sum()

    @torch.no_grad()
    def parse(self, sentences: Sequence[list[str]]) -> list[Tree]:
        """Each word's best head, with no check that the heads form a tree."""
        self.eval()
        trees: dict[int, Tree] = {}
        for group in batches(range(len(sentences)), lambda i: len(sentences[i]), 1000, seed=0):
            batch = [sentences[i] for i in group]
            with short_floats():
                scores = self.layers(self.encode(batch), torch.tensor([len(words) for words in batch]))
            for i, words, tags, heads, relations in zip(
                group, batch, *(s.argmax(-1).tolist() for s in scores), strict=True
            ):
                n = len(words)
                trees[i] = Tree(
                    words, [self.tags[t] for t in tags[:n]], heads[:n], [self.relations[r] for r in relations[:n]]
                )
        return [trees[i] for i in range(len(sentences))]


def pad(rows: Sequence[Sequence[int]], filler: int = IGNORED) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)


def set_learning_rate(optimizer: torch.optim.Optimizer, progress: float) -> None:
    """A short warm-up, then a straight line to zero."""
    for group in optimizer.param_groups:
        group["lr"] = group.setdefault("peak_lr", group["lr"]) * min(progress / 0.04 + 0.01, 1.005 - progress)


def fit(
    parser: Parser,
    optimizer: torch.optim.Optimizer,
    epoch_trees: Callable[[int], Sequence[Tree]],
    epochs: int,
    batch_tokens: int,
    dev: Sequence[Tree],
    checkpoint: Path,
) -> None:
    """Train, saving after each epoch; a second run goes on from the checkpoint."""
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        parser.load_state_dict(saved["weights"])
        optimizer.load_state_dict(saved["optimizer"])
        first = saved["epochs"]
    for epoch in range(first, epochs):
        started = time.monotonic()
        parser.train()
        steps = list(batches(epoch_trees(epoch), lambda tree: len(tree.words), batch_tokens, seed=epoch))
        for step, trees in enumerate(steps):
            set_learning_rate(optimizer, (epoch + step / len(steps)) / epochs)
            optimizer.zero_grad()
            parser.loss(trees).backward()
            nn.utils.clip_grad_norm_(parser.parameters(), 2.0)
            optimizer.step()
        torch.save(
            {"weights": parser.state_dict(), "optimizer": optimizer.state_dict(), "epochs": epoch + 1}, checkpoint
        )
        figures = accuracy(dev, parser.parse([tree.words for tree in dev]))
        print(f"Epoch {epoch + 1} of {epochs}, {time.monotonic() - started:.0f} s, dev: {figures}", flush=True)
