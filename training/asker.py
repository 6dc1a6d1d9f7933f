"""The teacher of values: a transformer that reads a whole paragraph and says what people would ask of it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from earskim.language.passage import read_passage
from training.corpora import QUESTION_SETS, question_rows
from training.encoder import WordEncoder
from training.parsing import set_learning_rate
from training.questions import NEEDS, question_needs
from training.treebank import batches

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LONGEST_PARAGRAPH = 220
"""In tokens."""
LEAST_ANSWERS_PER_TOKEN = 1 / 45
"""Paragraphs with fewer teach too little for the time that they take."""
CHECKPOINT_STEPS = 200


class Example(NamedTuple):
    forms: list[str]
    needs: Tensor


class Asker(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = WordEncoder(ENCODER, 6)
        self.needs = nn.Linear(384, len(NEEDS))
        nn.init.zeros_(self.needs.weight)

    def forward(self, paragraphs: Sequence[list[str]]) -> Tensor:
        """The logarithm of each token's share of each need in its paragraph."""
        scores = self.needs(self.encoder(paragraphs))
        is_padding = torch.arange(scores.shape[1]) >= torch.tensor([*map(len, paragraphs)])[:, None]
        return scores.masked_fill(is_padding[..., None], -1e4).log_softmax(1)


def _examples(data: Path) -> Iterator[Example]:
    for name in QUESTION_SETS:
        for row in question_rows(data, name):
            passage = read_passage(row["context"])
            answers = len(
                row.get("answer_spans") or [q for q in row["qas"] if any(a["start"] >= 0 for a in q["answers"])]
            )
            if (
                0
                < len(passage.words)
                <= len(passage.forms)
                <= min(LONGEST_PARAGRAPH, answers / LEAST_ANSWERS_PER_TOKEN)
            ):
                yield Example(passage.forms, torch.from_numpy(question_needs(row, passage)))


def train_asker(data: Path, work: Path) -> Asker:
    """One pass; a second run goes on from the checkpoint."""
    asker, checkpoint, first = Asker(), work / "asker.pt", 0
    groups = [*asker.encoder.parameter_groups(1.5e-4, 1e-3), {"params": asker.needs.parameters(), "lr": 1e-3}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        asker.load_state_dict(saved["weights"])
        optimizer.load_state_dict(saved["optimizer"])
        first = saved["steps"]
        if saved["is_done"]:
            return asker.eval()
    steps = list(batches([*_examples(data)], lambda example: len(example.forms), 1500, seed=0))
    gains = []
    for step, batch in enumerate(steps[first:], first + 1):
        set_learning_rate(optimizer, step / len(steps))
        needs = pad_sequence([example.needs for example in batch], batch_first=True)
        lengths = torch.tensor([len(example.forms) for example in batch])
        # Measured from an even guess, so that the figure does not depend on the paragraph's length.
        gain = (needs * (asker([example.forms for example in batch]) + lengths.log()[:, None, None])).sum((0, 1))
        optimizer.zero_grad()
        (-gain[0] - 0.3 * gain[1]).backward()
        nn.utils.clip_grad_norm_(asker.parameters(), 1.0)
        optimizer.step()
        gains.append(gain.detach() / needs.sum((0, 1)).clamp(min=1))
        if step % CHECKPOINT_STEPS == 0 or step == len(steps):
            state = {"weights": asker.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"steps": step, "is_done": step == len(steps)}, checkpoint)
            print(f"Step {step} of {len(steps)}, nats gained: {torch.stack(gains[-200:]).mean(0).tolist()}", flush=True)
    return asker.eval()
