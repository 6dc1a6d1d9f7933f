"""Give more of the same time to what the listener asked about, and less to the rest.

A word's priority comes from its level and its sentence's pull. Its new level is the share of the whole document's time
that has a lower priority. In a long document that share is estimated, so the start need not wait for the end's parse.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from earskim.dial.draft import Draft
from earskim.dial.pulls import Piece, item_pulls
from earskim.dial.ranking import EXACT_UP_TO, RankedSection
from earskim.dial.sections import LONGEST_SECTION
from earskim.levels import EVERY_SENTENCE, FULL

PULL = 5.0
"""The most relevant words come in e to this power times sooner than those with no relevance."""
DETAIL = 500
"""Added to every level before that: the higher, the sooner a relevant sentence is heard in full."""
MEASURED_CHARACTERS = 2 * LONGEST_SECTION
"""So much of the most relevant text is parsed before the first word. The rest is taken to be like it."""
_PARTS = 250
_WHOLE_LEVELS = np.linspace(EXACT_UP_TO, EVERY_SENTENCE, _PARTS)
"""What keeps all its words is among the first to leave."""

Pieces = dict[range, list[Piece]]


def _length(pieces: Iterable[Piece]) -> int:
    return sum(len(piece.text) for piece in pieces)


def sections_to_measure(pieces: Pieces) -> list[range]:
    """The most relevant: as many as fit, but at least one."""
    order = sorted(pieces, key=lambda section: -max(piece.pull for piece in pieces[section]))
    lengths = np.cumsum([_length(pieces[section]) for section in order])
    return order[: max(1, int(np.searchsorted(lengths, MEASURED_CHARACTERS)))]


def _typical_levels(times: NDArray[np.float64]) -> NDArray[np.intp]:
    """Levels that each stand for an equal part of the time, given the time at each level."""
    used = (times if times.any() else np.ones_like(times)).cumsum()
    levels: NDArray[np.intp] = np.searchsorted(used, (np.arange(_PARTS) + 0.5) / _PARTS * used[-1])
    return levels


class Focus:
    def __init__(self, pieces: Pieces, measured: Mapping[range, tuple[RankedSection, Sequence[Draft]]]) -> None:
        self._pieces = pieces
        priorities, times, prose_times = [], [], np.zeros(FULL + 1)
        for section, (ranked, drafts) in measured.items():
            for at, word, priority in self._words(section, ranked):
                priorities.append(priority)
                times.append(float(drafts[at].costs[word]))
                prose_times[ranked.levels[at][word]] += times[-1] * drafts[at].is_prose
        character_ms = sum(times) / sum(_length(pieces[section]) for section in measured) or 1
        prose_levels = _typical_levels(prose_times)
        rest = [section for section in pieces if section not in measured]
        for (pull, is_whole), length in self._lengths(rest).items():
            priorities += (((_WHOLE_LEVELS if is_whole else prose_levels) + DETAIL) * math.exp(-PULL * pull)).tolist()
            times += [length * character_ms / _PARTS] * _PARTS
        self._priorities, steps = np.unique(priorities or [0.0], return_inverse=True)
        step_times = np.bincount(steps, times or [1.0])
        self._levels = ((step_times.cumsum() - step_times / 2) * FULL / step_times.sum()).clip(1)
        self._levels[0] = 0

    def refocus(self, section: range, ranked: RankedSection) -> None:
        """Change a section's levels in place, keeping the order within each sentence."""
        words = [*self._words(section, ranked)]
        levels = np.interp([priority for _, _, priority in words], self._priorities, self._levels)
        for (at, word, _), level in zip(words, levels.astype(int).tolist(), strict=True):
            ranked.levels[at][word] = level

    def _words(self, section: range, ranked: RankedSection) -> Iterator[tuple[int, int, float]]:
        """Each word's draft, its number there, and its priority."""
        pulls = item_pulls(ranked.items, section, self._pieces.get(section, []))
        for item, pull in zip(ranked.items, pulls, strict=True):
            weight = math.exp(-PULL * pull)
            for at, words in item.parts:
                yield from ((at, word, (ranked.levels[at][word] + DETAIL) * weight) for word in words)

    def _lengths(self, sections: Iterable[range]) -> Counter[tuple[float, bool]]:
        """The characters of the pieces that are alike in pull and in being whole."""
        lengths = Counter[tuple[float, bool]]()
        for section in sections:
            for piece in self._pieces[section]:
                lengths[round(piece.pull, 2), piece.is_whole] += len(piece.text)
        return lengths
