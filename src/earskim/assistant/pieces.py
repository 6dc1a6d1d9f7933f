"""What the assistant's network sees of some words. Training uses the same code."""

import functools
import re
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from earskim.assistant.acts.scheme import SYSTEM_ACTS, Turn
from earskim.language.features import Vocabulary

MODELS = Path(__file__).parents[1] / "models"
MOST_PIECES = 110
MOST_MEANING_PIECES = 64
_MOST_CONTEXT_PIECES = 28
_MOST_WORD_PIECES = 12
MOST_CHARACTERS = 800
_FIRST, _LAST = 101, 102
"""BERT's [CLS] and [SEP]."""
WORD = re.compile(r"\w+(?:(?!['’]s\b)[^\w\s]+\w+)*|\S")
"""An address, a date or "don't" is one word, so that no value is cut in two."""
_ATOM = re.compile(r"[^\W_]+|\S")
_PLAIN_MARKS = str.maketrans("’‘“”", "''\"\"")
_OPENING_ACTS = (None, "Short-Response", "Keyboard-Response")
JOBS = 2 + 2 * (len(SYSTEM_ACTS) + 1)
_MEANING_JOB, _REQUEST_JOB, _FIRST_ACT_JOB = range(3)


class Kind(IntEnum):
    PLAIN = 0
    CONTEXT = 1
    SMALL = 2
    CAPITAL = 3
    INSIDE = 4


class Pieces(NamedTuple):
    job: int
    ids: list[int]
    kinds: list[int]
    starts: list[int]
    """The place of each word's first piece."""


@functools.cache
def vocabulary() -> Vocabulary:
    return Vocabulary((MODELS / "english" / "pieces.txt").read_text("utf-8").splitlines())


@functools.lru_cache(maxsize=50_000)
def _split(word: str) -> list[int]:
    atoms = _ATOM.findall(word.translate(_PLAIN_MARKS))
    return [piece for atom in atoms for piece in vocabulary().split(atom)][:_MOST_WORD_PIECES]


def _ids(text: str) -> list[int]:
    return [piece for word in WORD.findall(text) for piece in _split(word)]


def _in_context(job: int, context: list[int], text: str) -> Pieces:
    ids = [_FIRST, *context, _LAST]
    kinds, starts = [int(Kind.CONTEXT)] * len(ids), []
    for word in WORD.findall(text[:MOST_CHARACTERS]):
        if len(ids) + len(own := _split(word)) > MOST_PIECES:
            break
        starts.append(len(ids))
        ids += own
        kinds += [Kind.CAPITAL if word[0].isupper() else Kind.SMALL, *[Kind.INSIDE] * (len(own) - 1)]
    return Pieces(job, [*ids, _LAST], [*kinds, Kind.CONTEXT], starts)


def for_meaning(text: str) -> Pieces:
    ids = [_FIRST, *_ids(text[:MOST_CHARACTERS])[: MOST_MEANING_PIECES - 2], _LAST]
    return Pieces(_MEANING_JOB, ids, [Kind.PLAIN] * len(ids), [])


def for_request(text: str, question: str) -> Pieces:
    return _in_context(_REQUEST_JOB, _ids(question[:MOST_CHARACTERS])[:_MOST_CONTEXT_PIECES], text)


def for_act(turn: Turn) -> Pieces:
    """What the system said last is at the end of its turn."""
    if turn.first and turn.previous_act not in _OPENING_ACTS:
        # The corpus has next to no dialogue that opens so.
        turn = replace(turn, first=False) if turn.previous_act == "Prompt" else Turn(turn.text, first=True)
    job = _FIRST_ACT_JOB + 2 * (None, *SYSTEM_ACTS).index(turn.previous_act) + turn.first
    return _in_context(job, _ids(turn.previous_text[-MOST_CHARACTERS:])[-_MOST_CONTEXT_PIECES:], turn.text)
