"""The order in which sentences enter a growing summary."""

import heapq
import math
from collections.abc import Iterable

import numpy as np

from earskim.language.discourse import is_negated
from earskim.sentences import DEFAULT_METHOD, score_sentences
from earskim.sentences.sheet import Sheet

REPEAT_FROM = 0.5
"""A sentence starts to lose rank when its cosine with a chosen one passes this; at 1 it goes behind all others."""
_COMPARED_PER_TERM = 8
_COMPARED_TERMS = 12


def entry_order(sheet: Sheet, method: str = DEFAULT_METHOD) -> list[list[int]]:
    """Every sentence's number once, in groups that enter together; ties go to the earlier sentence.

    The papers' methods go by score alone. The default puts off repeats, and lets no sentence in before what it
    needs, so a group of several is sentences that need each other.
    """
    scores = score_sentences(sheet, method)
    if method != DEFAULT_METHOD or not scores:
        return [[i] for i in sorted(range(len(scores)), key=lambda i: -scores[i])]
    return _guarded_order(sheet, scores)


class _Said:
    """The chosen sentences, indexed so that finding a repeat takes the same time in a text of any length."""

    def __init__(self, sheet: Sheet) -> None:
        self._terms = [
            frozenset(terms or words or [text])
            for terms, words, text in zip(sheet.terms, sheet.words, sheet.texts, strict=True)
        ]
        self._sheet = sheet
        self._holders: dict[str, list[int]] = {}

    def add(self, sentence: int) -> None:
        for term in self._terms[sentence]:
            self._holders.setdefault(term, []).append(sentence)

    def repetition(self, sentence: int) -> float:
        """From 0 for something new to 1 for the same words again."""
        terms = self._terms[sentence]
        # A repeat shares the rare terms too.
        rarest = sorted(filter(None, map(self._holders.get, terms)), key=lambda holders: (len(holders), holders[-1]))
        others = {other for holders in rarest[:_COMPARED_TERMS] for other in holders[-_COMPARED_PER_TERM:]}
        closest = REPEAT_FROM
        for other in others:
            cosine = len(terms & self._terms[other]) / math.sqrt(len(terms) * len(self._terms[other]))
            # Stop words hide the "not" that makes a sentence the opposite of another.
            if cosine > closest and self._is_negated(other) == self._is_negated(sentence):
                closest = cosine
        return (closest - REPEAT_FROM) / (1 - REPEAT_FROM)

    def _is_negated(self, sentence: int) -> bool:
        return is_negated(self._sheet.texts[sentence], self._sheet.code)


def _with_needs(sentence: int, needed: list[list[int]]) -> frozenset[int]:
    found, waiting = {sentence}, [sentence]
    while waiting:
        new = set(needed[waiting.pop()]) - found
        found |= new
        waiting += new
    return frozenset(found)


def _groups(sentences: Iterable[int], closures: list[frozenset[int]]) -> list[list[int]]:
    """Sentences that need each other have the same closure, and what is needed has a smaller one."""
    groups: dict[frozenset[int], list[int]] = {}
    for i in sorted(sentences, key=lambda i: (len(closures[i]), i)):
        groups.setdefault(closures[i], []).append(i)
    return list(groups.values())


def _guarded_order(sheet: Sheet, scores: list[float]) -> list[list[int]]:
    """Keep taking the sentence that, with what it still needs, is worth most per sentence."""
    low, spread = min(scores), float(np.ptp(scores)) or 1.0
    worth = [0.1 + (score - low) / spread for score in scores]
    needed = sheet.needs
    closures = [_with_needs(i, needed) for i in range(len(scores))]
    needed_by: list[list[int]] = [[] for _ in scores]
    for i, closure in enumerate(closures):
        for other in closure:
            needed_by[other].append(i)
    said, chosen, order = _Said(sheet), set[int](), list[list[int]]()

    def entry(sentence: int) -> tuple[float, int]:
        missing = sorted(closures[sentence] - chosen)
        return -sum(worth[i] * (1 - said.repetition(i)) for i in missing) / len(missing), sentence

    queue = sorted(map(entry, range(len(scores))))
    while queue:
        queued = heapq.heappop(queue)
        if queued[1] in chosen:
            continue
        if (current := entry(queued[1])) > queued:
            heapq.heappush(queue, current)
            continue
        entering = closures[queued[1]] - chosen
        order += _groups(entering, closures)
        chosen |= entering
        for i in sorted(entering):
            said.add(i)
        for waiting in {other for i in entering for other in needed_by[i]} - chosen:
            heapq.heappush(queue, entry(waiting))
    return order
