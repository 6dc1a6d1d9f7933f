"""The assistant's network in torch, and its files as they ship."""

from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from transformers import AutoModel

from earskim.assistant.acts.scheme import USER_ACTS
from earskim.assistant.intents.scheme import INTENTS, ROLES
from earskim.assistant.network import LEVELS, Scores
from earskim.assistant.pieces import JOBS, Kind

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_STEP_PER_DEVIATION = 0.335
"""The best even spacing of 16 levels over a bell curve."""


def pretrained(name: str) -> nn.Module:
    # Dropout is slow on a processor, and the turns are varied afresh at each step.
    settings = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0, "attn_implementation": "eager"}
    return AutoModel.from_pretrained(name, add_pooling_layer=False, dtype=torch.float32, **settings)


def packed(vectors: NDArray[np.float32]) -> NDArray[np.void]:
    steps = vectors.std(1) * _STEP_PER_DEVIATION
    high, low = np.hsplit((vectors / steps[:, None] + LEVELS / 2).clip(0, LEVELS - 1).astype(np.uint8), 2)
    table = np.zeros(len(vectors), [("levels", np.uint8, high.shape[1]), ("step", np.float32)])
    table["levels"], table["step"] = high * LEVELS + low, steps
    return table


def mean_of(states: Tensor, is_real: Tensor) -> Tensor:
    return (states * is_real[..., None]).sum(1) / is_real.sum(1, keepdim=True)


class AssistantNetwork(nn.Module):
    """Its pieces' vectors are not trained, and are kept in a table of their own."""

    def __init__(self, name: str) -> None:
        super().__init__()
        model = pretrained(name)
        width = model.config.hidden_size
        self.table = packed(model.embeddings.word_embeddings.weight.detach().numpy())
        model.embeddings.word_embeddings = nn.Identity()
        self.embeddings, self.layers = model.embeddings, model.encoder
        self.kinds, self.jobs = nn.Embedding(len(Kind), width), nn.Embedding(JOBS, width)
        self.meaning, self.act = nn.Linear(width, width), nn.Linear(width, len(USER_ACTS))
        self.sizes = [len(INTENTS), 1 + 2 * len(ROLES), 2]
        self.tags = nn.Linear(width, sum(self.sizes))
        for weights in (self.kinds.weight, self.jobs.weight, self.meaning.bias):
            nn.init.zeros_(weights)
        nn.init.eye_(self.meaning.weight)

    def forward(self, vectors: Tensor, kinds: Tensor, jobs: Tensor, is_real: Tensor) -> tuple[Tensor, ...]:
        states = self.embeddings(inputs_embeds=vectors + self.kinds(kinds) + self.jobs(jobs)[:, None])
        states = self.layers(states, attention_mask=(is_real[:, None, None].float() - 1) * 1e4)[0].float()
        mean = mean_of(states, is_real.float())
        # The encoder's states are small, and would otherwise need very large weights.
        scores = (self.act(4 * mean), *self.tags(4 * states).split(self.sizes, -1))
        return nn.functional.normalize(self.meaning(mean).float()), *(one.float().log_softmax(-1) for one in scores)


def export(network: AssistantNetwork, work: Path, folder: Path) -> None:
    whole, counts = torch.ones(2, 7, dtype=torch.int64), {0: "text", 1: "piece"}
    torch.onnx.export(
        network.cpu().eval(),
        (torch.ones(2, 7, network.meaning.in_features), whole, whole[:, 0], whole > 0),
        work / "assistant.onnx",
        input_names=["vectors", "kinds", "jobs", "is_real"],
        output_names=[*Scores._fields],
        dynamic_axes=dict.fromkeys(("jobs", *Scores._fields[:2]), {0: "text"})  # noqa: RUF024
        | dict.fromkeys(("vectors", "kinds", "is_real", *Scores._fields[2:]), counts),
        dynamo=False,
    )
    folder.mkdir(parents=True, exist_ok=True)
    # Seven-bit weights cannot overflow on processors without VNNI.
    quantize_dynamic(
        onnx.load(work / "assistant.onnx"), folder / "network.onnx", ["MatMul"], per_channel=True, reduce_range=True
    )
    np.save(folder / "pieces.npy", network.table)
