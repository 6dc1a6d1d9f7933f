"""Join the parser and the value layers into the one ONNX network that ships."""

import json
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from earskim.language.network import MODEL_FOLDER
from training.student import Student, load_student, run_lstm
from training.values import ValueLayers

CUE, GRADE, BOND = 0.3, 1.0, 1.0
"""What each adds to a token's rate of being an answer. Chosen on the tuning articles."""
POWER = 2
"""The sum is raised to this, or else many cheap, dull words outbid one long word that matters."""


def blend(scores: Tensor) -> tuple[Tensor, Tensor]:
    """Each token's value, and the chance that it must be heard with its head."""
    (answer, cue), (grade, bond) = scores[..., :2].clamp(max=4).exp().unbind(-1), scores[..., 2:].sigmoid().unbind(-1)
    return (answer + CUE * cue + GRADE * grade + BOND * bond) ** POWER + 1e-9, bond


class Shipped(nn.Module):
    def __init__(self, student: Student, values: ValueLayers) -> None:
        super().__init__()
        self.student, self.values = student, values

    def forward(self, features: Tensor, lengths: Tensor) -> tuple[Tensor, ...]:
        vectors = self.student.embed(features)
        states = run_lstm(self.student.lstm, vectors, lengths)
        tags, arcs, relations = self.student.layers(states, lengths)
        scores = self.values(torch.cat([states, vectors], -1), features[..., 4], arcs.argmax(-1), lengths)
        return tags.argmax(-1), arcs, relations.argmax(-1), *blend(scores)


def export(data: Path, work: Path, folder: Path = MODEL_FOLDER) -> None:
    student, values = load_student(data, work), ValueLayers()
    values.load_state_dict(torch.load(work / "values.pt"))
    outputs = ["tags", "arcs", "relations", "values", "bonds"]
    axes = {name: {0: "sentence", 1: "token"} for name in ("features", *outputs)}
    torch.onnx.export(
        Shipped(student, values).eval(),
        (torch.ones(3, 7, 5, dtype=torch.int64), torch.tensor([7, 5, 2])),
        work / "network.onnx",
        input_names=["features", "lengths"],
        output_names=outputs,
        dynamic_axes=axes | {"lengths": {0: "sentence"}, "arcs": {0: "sentence", 1: "token", 2: "head"}},
        dynamo=False,
    )
    folder.mkdir(parents=True, exist_ok=True)
    # Seven-bit weights cannot overflow on processors without VNNI.
    quantize_dynamic(onnx.load(work / "network.onnx"), folder / "network.onnx", per_channel=True, reduce_range=True)
    (folder / "pieces.txt").write_text("\n".join(student.vocabulary.pieces) + "\n", "utf-8")
    (folder / "labels.json").write_text(json.dumps({"tags": student.tags, "relations": student.relations}) + "\n")
