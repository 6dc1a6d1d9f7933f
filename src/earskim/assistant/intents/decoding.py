"""Turns the network's scores for each word into requests. A value is always a stretch of what was said."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from earskim.assistant.intents.scheme import INTENTS, ROLES
from earskim.assistant.network import Floats, Network, assistant_network
from earskim.assistant.pieces import WORD, for_request

_UNLIKELY_WEIGHT = 0.1
_SAID_IN_PARTS = frozenset("find compose reply pass_on log_in register apply check_out submit answer".split())


class Mark(NamedTuple):
    role: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Request(NamedTuple):
    intent: str
    sureness: float
    """From 0 to 1."""
    text: str
    marks: tuple[Mark, ...] = ()
    """Their starts are places in this request's text."""

    def all_of(self, role: str) -> list[str]:
        return [mark.text for mark in self.marks if mark.role == role]

    def of(self, role: str) -> str:
        return " ".join(self.all_of(role))

    def stretch(self, marks: Sequence[Mark]) -> str:
        """From the first of some marks to the last."""
        return self.text[marks[0].start : marks[-1].end]

    def gaps(self, marks: Sequence[Mark]) -> list[str]:
        return [self.text[one.end : other.start] for one, other in pairwise(marks)]

    @property
    def unmarked(self) -> str:
        """The text with a bar in place of each mark."""
        return "|".join(self.gaps([Mark("", "", 0), *self.marks, Mark("", "", len(self.text))]))


def _stretches(chances: Floats) -> Iterator[tuple[str, int, int]]:
    """Each marked run of words, with its role. A row has the chance of none, then of each role's start and inside."""
    starts, insides = chances[:, 1::2], chances[:, 2::2]
    is_marked = chances[:, 0] < 0.5
    goes_on = is_marked & (insides.sum(1) > starts.sum(1)) & np.r_[False, is_marked[:-1]]
    for start, end in pairwise([*np.flatnonzero(~goes_on), len(chances)]):
        if is_marked[start]:
            yield ROLES[(starts + insides)[start:end].sum(0).argmax()], start, end


def _request(words: Sequence[re.Match[str]], intents: Floats, roles: Floats) -> Request:
    text, offset, chances = words[0].string, words[0].start(), intents.mean(0)
    marks = (
        Mark(role, text[words[start].start() : words[end - 1].end()], words[start].start() - offset)
        for role, start, end in _stretches(roles)
    )
    return Request(INTENTS[chances.argmax()], float(chances.max()), text[offset : words[-1].end()], tuple(marks))


def _is_one_request(first: Request, second: Request) -> bool:
    """As "write back" and "tell her that I am late" are."""
    is_repeated = {mark.role for mark in first.marks} & {mark.role for mark in second.marks}
    return first.intent == second.intent and first.intent in _SAID_IN_PARTS and not is_repeated


def requests_in(
    text: str, question: str = "", network: Network | None = None, *, unlikely: Collection[str] = ()
) -> list[Request]:
    """`question` is what the assistant has just asked, and `unlikely` are intents that the page has no use for.

    A turn that is too long for the network has none.
    """
    words, pieces = list(WORD.finditer(text)), for_request(text, question)
    if not words or len(words) > len(pieces.starts):
        return []
    scores = (network or assistant_network()).run([pieces])
    intents, roles, openings = (
        np.exp(one[0, pieces.starts]) for one in (scores.intents, scores.roles, scores.openings)
    )
    intents[:, [INTENTS.index(intent) for intent in unlikely]] *= _UNLIKELY_WEIGHT
    intents /= intents.sum(1, keepdims=True)
    edges = [0, *np.flatnonzero(openings[1:, 1] > 0.5) + 1, len(words)]

    def between(start: int, end: int) -> Request:
        return _request(words[start:end], intents[start:end], roles[start:end])

    found = [between(start, end) for start, end in pairwise(edges)]
    kept = [edge for edge, pair in zip(edges[1:], pairwise(found), strict=False) if not _is_one_request(*pair)]
    return [between(start, end) for start, end in pairwise([0, *kept, len(words)])]
