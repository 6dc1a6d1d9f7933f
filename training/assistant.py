"""Train the assistant's network on three jobs at once: acts, requests, and keeping the encoder's sense of meaning."""

import argparse
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader

from earskim.assistant.acts.scheme import USER_ACTS
from earskim.assistant.intents.scheme import INTENTS, ROLES
from earskim.assistant.network import FOLDER, padded, unpacked
from earskim.assistant.pieces import WORD, Pieces, for_act, for_meaning, for_request, vocabulary
from training import acts_corpus, requests_corpus
from training.acts_forms import dictated_commands, varied_forms
from training.assistant_network import ENCODER, AssistantNetwork, export, mean_of, pretrained
from training.parsing import HAS_SHORT_FLOATS
from training.requests_corpus import Clause, Example, Piece
from training.requests_forms import Variations

REQUESTS, ACTS, MEANINGS = 72, 20, 28
"""Of each in a step."""
RATE = 2.5e-4
ACT_WEIGHT, MEANING_WEIGHT = 0.5, 10
SMOOTHING = 0.03
BALANCE = 0.3
"""A turn is drawn by its act's frequency to the minus this: 0 would favour accuracy, 1 the rare acts."""
OTHER_QUESTIONS = 500
_INTENTS_OF_ACTS = {"Question-Task": "ask", "Self-Talk": "muse"}
IGNORED = -100
STEPS_PER_REPORT = 100
Labelled = tuple[Pieces, list[list[int]]]


class Batch(NamedTuple):
    job: str
    ids: Tensor
    kinds: Tensor
    jobs: Tensor
    labels: Tensor


def plain_texts(data: Path | None, work: Path) -> list[str]:
    """Sentences and questions of many kinds. They are kept, so that another machine needs no data folder."""
    if data and not (work / "plain-texts.json").exists():
        from training.corpora import QUESTION_SETS, question_rows
        from training.texts import unlabelled_paragraphs

        texts = [one for text in unlabelled_paragraphs(data) for one in re.split(r"(?<=[.?!]) ", text)]
        asked = (row["qas"][:3] for name in QUESTION_SETS for row in question_rows(data, name)[:4000])
        texts += [question["question"] for questions in asked for question in questions]
        (work / "plain-texts.json").write_text(json.dumps(texts))
    return json.loads((work / "plain-texts.json").read_bytes())


def labelled(example: Example) -> Labelled:
    """For each piece its intent, its role, and whether it opens a request. Only a word's first piece has them."""
    owners = [
        (number, place, piece.role, clause.intent)
        for number, clause in enumerate(example.clauses)
        for place, piece in enumerate((*clause.pieces, Piece(" ")))
        for _ in piece.text
    ]
    pieces = for_request(example.text, example.question)
    labels, before = [[IGNORED] * len(pieces.ids) for _ in range(3)], None
    for start, word in zip(pieces.starts, WORD.finditer(example.text), strict=False):
        number, place, role, intent = owners[word.start()]
        labels[0][start] = INTENTS.index(intent)
        labels[1][start] = 1 + 2 * ROLES.index(role) + (before == (number, place)) if role else 0
        labels[2][start] = int(before is not None and before[0] != number)
        before = number, place
    return pieces, labels


def _batches(job: str, examples: Sequence[Labelled]) -> Iterator[Batch]:
    """Of like lengths, since padding costs as much as words do."""
    ordered = sorted(examples, key=lambda example: len(example[0].ids))
    for start, end in pairwise(int(share * len(ordered)) for share in (0, 0.5, 0.85, 1)):
        texts, labels = zip(*ordered[start:end], strict=True)
        ids, kinds = padded([text.ids for text in texts]), padded([text.kinds for text in texts])
        rows = [padded([[label - IGNORED for label in row] for row in kind]) for kind in zip(*labels, strict=True)]
        arrays = ids, kinds, np.array([text.job for text in texts]), np.stack(rows) + IGNORED
        yield Batch(job, *map(torch.from_numpy, arrays))


def _without_marks(turns: Sequence[acts_corpus.Example], texts: Sequence[str]) -> list[Example]:
    """Questions and self-talk have no values to mark, so other sets can add to them."""
    asked = [text for text in texts if text.endswith("?") and text.startswith(("Wh", "How")) and len(text) < 60]
    said = [("ask", text) for text in Random(1).sample(asked, OTHER_QUESTIONS)]
    said += [(_INTENTS_OF_ACTS[turn.act], turn.turn.text) for turn in turns if turn.act in _INTENTS_OF_ACTS]
    return [Example("", (Clause(intent, (Piece(text),)),)) for intent, text in said]


class Steps:
    """A step's batches depend only on its number, so a stopped run goes on as it would have."""

    def __init__(self, texts: list[str], scale: int, *, is_tuning_run: bool) -> None:
        self.scale = scale
        requests = [
            one for one in requests_corpus.training_examples() if not (is_tuning_run and requests_corpus.is_tuning(one))
        ]
        turns = acts_corpus.training_examples()
        turns = [one for one in turns if not (is_tuning_run and acts_corpus.is_tuning(one))]
        requests += _without_marks(turns, texts)
        turns += dictated_commands(turns)
        self.words = [piece for piece in vocabulary().pieces if piece.isascii() and piece.isalpha() and len(piece) > 2]
        self.requests, self.texts = Variations(requests, self.words), texts
        self.forms, self.acts = list(varied_forms(turns)), np.array([USER_ACTS.index(turn.act) for turn in turns])
        self.shares = np.cumsum((np.bincount(self.acts) ** -BALANCE)[self.acts]).tolist()

    def _plain_text(self, random: Random) -> str:
        chance = random.random()
        if chance < 0.12:
            return random.choice(self.words)
        text = random.choice(self.requests.examples).text if chance < 0.3 else random.choice(self.texts)
        words = text.split()
        start = random.randrange(len(words) or 1)
        return text if random.random() < 0.55 else " ".join(words[start : start + random.randint(1, 5)])

    def __getitem__(self, step: int) -> list[Batch]:
        random = Random(step)
        requests = [labelled(self.requests.draw(random)) for _ in range(REQUESTS * self.scale)]
        turns = random.choices(range(len(self.forms)), cum_weights=self.shares, k=ACTS * self.scale)
        acts = [(for_act(random.choice(self.forms[turn])), [[int(self.acts[turn])]]) for turn in turns]
        texts: list[Labelled] = [(for_meaning(self._plain_text(random)), [[0]]) for _ in range(MEANINGS * self.scale)]
        return [*_batches("requests", requests), *_batches("acts", acts), *_batches("meanings", texts)]


def _summed_loss(scores: Tensor, labels: Tensor) -> Tensor:
    """A short turn counts as much as a long one."""
    losses = cross_entropy(scores.transpose(1, 2), labels, reduction="none", label_smoothing=SMOOTHING)
    return (losses.sum(1) / (labels != IGNORED).sum(1).clamp(min=1)).sum()


def train(network: AssistantNetwork, encoder: str, steps: Steps, count: int, checkpoint: Path) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    teacher, table = pretrained(encoder).to(device).eval(), torch.from_numpy(unpacked(network.table)).to(device)
    optimizer, done = torch.optim.AdamW(network.to(device).train().parameters(), RATE, fused=True), 0
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint, map_location=device)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)

    def loss_of(job: str, *tensors: Tensor) -> Tensor:
        ids, kinds, jobs, labels = (one.to(device) for one in tensors)
        meanings, acts, *tags = network(table[ids], kinds, jobs, ids > 0)
        if job == "requests":
            intents, roles, openings = map(_summed_loss, tags, labels)
            return (intents + 2 * roles + 2 * openings) / REQUESTS
        if job == "acts":
            return ACT_WEIGHT * _summed_loss(acts[:, None], labels[0]) / ACTS
        with torch.no_grad():
            wanted = mean_of(teacher(ids, ids > 0)[0].float(), ids > 0)
        return MEANING_WEIGHT * (1 - torch.cosine_similarity(meanings, wanted)).sum() / MEANINGS

    totals = Counter[str]()
    loader = DataLoader(steps, None, sampler=range(done, count), num_workers=min(4, (os.cpu_count() or 1) // 4))
    for step, batches in enumerate(loader, done + 1):
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda" or HAS_SHORT_FLOATS):
            losses = [loss_of(*batch) / steps.scale for batch in batches]
        optimizer.param_groups[0]["lr"] = RATE * min(step / 100, 1 - step / count)
        optimizer.zero_grad()
        torch.stack(losses).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        for batch, loss in zip(batches, losses, strict=True):
            totals.update({batch.job: loss.item() / STEPS_PER_REPORT})
        if step % STEPS_PER_REPORT == 0:
            print(step, *(f"{job} {totals.pop(job):.3f}" for job in list(totals)), flush=True)
            torch.save((network.state_dict(), optimizer.state_dict(), step), checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of public data")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where checkpoints go")
    parser.add_argument("--out", type=Path, default=FOLDER, help="where the network goes")
    parser.add_argument("--encoder", default=ENCODER, help="its name, or a folder that holds it")
    parser.add_argument("--steps", type=int, default=4500)
    parser.add_argument("--scale", type=int, default=1, help="times as many turns in a step, for a graphics card")
    parser.add_argument("--tuning", action="store_true", help="leave out the turns by which choices are made")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(1)
    network = AssistantNetwork(options.encoder)
    steps = Steps(plain_texts(options.data, options.work), options.scale, is_tuning_run=options.tuning)
    train(network, options.encoder, steps, options.steps, options.work / "assistant.pt")
    export(network, options.work, options.out)


if __name__ == "__main__":
    main()
