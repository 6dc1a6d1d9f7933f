"""Train the assistant's network on three jobs at once: acts, requests, and keeping the encoder's sense of meaning."""

import argparse
import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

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
from training.requests_forms import Variations

REQUESTS, ACTS, MEANINGS = 128, 48, 192
"""Of each in a step."""
RATE = 2e-4
MEANING_WEIGHT = 12
SMOOTHING = 0.03
BALANCE = 0.3
"""A turn is drawn by its act's frequency to the minus this: 0 would favour accuracy, 1 the rare acts."""
IGNORED = -100
Inputs = tuple[Tensor, Tensor, Tensor]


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


def labelled(example: requests_corpus.Example) -> tuple[Pieces, list[list[int]]]:
    """For each piece its intent, its role, and whether it opens a request. Only a word's first piece has them."""
    owners = [
        (number, place, piece.role, clause.intent)
        for number, clause in enumerate(example.clauses)
        for place, piece in enumerate((*clause.pieces, requests_corpus.Piece(" ")))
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


def _inputs(texts: Sequence[Pieces]) -> Inputs:
    ids, kinds = (torch.from_numpy(padded(rows)) for rows in zip(*((one.ids, one.kinds) for one in texts), strict=True))
    return ids, kinds, torch.tensor([text.job for text in texts])


class Steps:
    """A step's batches depend only on its number, so a stopped run goes on as it would have."""

    def __init__(self, texts: list[str], *, is_tuning_run: bool) -> None:
        requests = [
            one for one in requests_corpus.training_examples() if not (is_tuning_run and requests_corpus.is_tuning(one))
        ]
        turns = acts_corpus.training_examples()
        turns = [one for one in turns if not (is_tuning_run and acts_corpus.is_tuning(one))]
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

    def __getitem__(self, step: int) -> tuple[Inputs, Tensor, Inputs, Tensor, Inputs]:
        random = Random(step)
        requests, labels = zip(*(labelled(self.requests.draw(random)) for _ in range(REQUESTS)), strict=True)
        tags = np.stack([padded([[label - IGNORED for label in one[kind]] for one in labels]) for kind in range(3)])
        turns = random.choices(range(len(self.forms)), cum_weights=self.shares, k=ACTS)
        return (
            _inputs(requests),
            torch.from_numpy(tags + IGNORED),
            _inputs([for_act(random.choice(self.forms[turn])) for turn in turns]),
            torch.from_numpy(self.acts[turns]),
            _inputs([for_meaning(self._plain_text(random)) for _ in range(MEANINGS)]),
        )


def _tag_loss(scores: Tensor, labels: Tensor) -> Tensor:
    """A short turn counts as much as a long one."""
    losses = cross_entropy(scores.transpose(1, 2), labels, reduction="none", label_smoothing=SMOOTHING)
    return (losses.sum(1) / (labels != IGNORED).sum(1).clamp(min=1)).mean()


def train(network: AssistantNetwork, encoder: str, steps: Steps, count: int, checkpoint: Path) -> None:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    teacher, table = pretrained(encoder).to(device).eval(), torch.from_numpy(unpacked(network.table)).to(device)
    optimizer, done = torch.optim.AdamW(network.to(device).parameters(), RATE, weight_decay=0.01), 0
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint, map_location=device)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)

    def run(inputs: Inputs, *, has_dropout: bool) -> tuple[Tensor, ...]:
        ids, kinds, jobs = (one.to(device) for one in inputs)
        return network.train(has_dropout)(table[ids], kinds, jobs, ids > 0)

    batches = DataLoader(steps, None, sampler=range(done, count), num_workers=min(4, (os.cpu_count() or 1) // 4))
    for step, (requests, tags, turns, acts, texts) in enumerate(batches, done + 1):
        with torch.autocast(device, torch.bfloat16):
            ids = texts[0].to(device)
            with torch.no_grad():
                wanted = mean_of(teacher(ids, ids > 0)[0].float(), ids > 0)
            losses = [
                *map(_tag_loss, run(requests, has_dropout=True)[2:], tags.to(device)),
                cross_entropy(run(turns, has_dropout=True)[1], acts.to(device), label_smoothing=SMOOTHING),
                1 - torch.cosine_similarity(run(texts, has_dropout=False)[0], wanted).mean(),
            ]
        optimizer.param_groups[0]["lr"] = RATE * min(step / 200, 1 - step / count)
        optimizer.zero_grad()
        (losses[0] + 2 * losses[1] + 2 * losses[2] + 0.5 * losses[3] + MEANING_WEIGHT * losses[4]).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        if step % 500 == 0 or step == count:
            print(step, *(f"{loss.item():.3f}" for loss in losses), flush=True)
            torch.save((network.state_dict(), optimizer.state_dict(), step), checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of public data")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where checkpoints go")
    parser.add_argument("--out", type=Path, default=FOLDER, help="where the network goes")
    parser.add_argument("--encoder", default=ENCODER, help="its name, or a folder that holds it")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--tuning", action="store_true", help="leave out the turns by which choices are made")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(1)
    network = AssistantNetwork(options.encoder)
    steps = Steps(plain_texts(options.data, options.work), is_tuning_run=options.tuning)
    train(network, options.encoder, steps, options.steps, options.work / "assistant.pt")
    export(network, options.work, options.out)


if __name__ == "__main__":
    main()
