"""A pretrained transformer as the teachers use it: words in, one state for each word out."""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from training.parsing import HAS_SHORT_FLOATS, pad, short_floats

MOST_PIECES = 512


class WordEncoder(nn.Module):
    def __init__(self, name: str, layers: int) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModel.from_pretrained(
            name,
            num_hidden_layers=layers,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            add_pooling_layer=False,
        )
        self.model.embeddings.word_embeddings.requires_grad_(False)
        width = self.model.config.hidden_size
        # Some encoders are uncased, and capitals are what tells a name.
        self.case = nn.Embedding(3, width)
        self.norm = nn.LayerNorm(width)
        nn.init.zeros_(self.case.weight)
        self._pieces = functools.cache(self._split)

    def _split(self, word: str) -> list[int]:
        pieces = self.tokenizer(" " + word, add_special_tokens=False)["input_ids"]
        return pieces[:2] + pieces[2:][-1:] or [self.tokenizer.unk_token_id]

    def parameter_groups(self, pretrained_rate: float, new_rate: float) -> list[dict[str, Any]]:
        return [
            {"params": [p for p in self.model.parameters() if p.requires_grad], "lr": pretrained_rate},
            {"params": [*self.case.parameters(), *self.norm.parameters()], "lr": new_rate},
        ]

    def freeze(self) -> None:
        """For labelling, once training is over."""
        self.eval().requires_grad_(False)
        for layer in self.model.modules():
            if HAS_SHORT_FLOATS and isinstance(layer, nn.Linear):
                layer.bfloat16()

    def forward(self, texts: Sequence[list[str]]) -> Tensor:
        pieces, cases, firsts = [], [], []
        for words in texts:
            ids, case, first = [self.tokenizer.cls_token_id], [0], list[int]()
            for word in words:
                room = MOST_PIECES - len(ids) - (len(words) - len(first))
                parts = self._pieces(word)[: max(1, room)]
                first.append(len(ids))
                ids += parts
                case += [word[0].isupper() + word.isupper() * (len(word) > 1)] * len(parts)
            pieces.append([*ids, self.tokenizer.sep_token_id])
            cases.append([*case, 0])
            firsts.append(first)
        padded = pad(pieces, self.tokenizer.pad_token_id)
        vectors = self.model.embeddings.word_embeddings(padded) + self.case(pad(cases, 0))
        with short_floats():
            states = self.model(inputs_embeds=vectors, attention_mask=padded != self.tokenizer.pad_token_id)[0]
        return self.norm(states.float()[torch.arange(len(texts))[:, None], pad(firsts, 0)])
