"""Units become levels, in listening time. Nothing here depends on the language."""

import math
from collections.abc import Iterator
from itertools import chain, islice

from earskim.levels import EVERY_SENTENCE, FULL
from earskim.words.order import horn_groups, with_needs
from earskim.words.units import Units

USUAL_CORES = 460
"""The share of the time that cores take in ordinary prose."""
_MIDDLE_WORTH, _STEEPNESS = 0.65, 1.8
"""Fitted to the tuning articles, so that a level is on average the share of the time that it keeps."""
BY_WORTH = 0.6
"""How far a level follows a phrase's worth, and not the time that its block has used. With none, a block with long
cores would have no time for its best words."""
_FADING, _FADED = 650, 850
"""Between these shares worth stops counting: by then any block has had time for its best words."""
MOST_SHORTFALL = 15
"""A block of dull phrases still gets nearly the time that was asked for."""
ROOM = 50
"""At three times the speed, the best words get this much time on top of the cores, which alone say too little."""
MOST_OVERRUN = 490
"""But not past this share of the time."""
HALF = FULL // 2
ONE_CLAIM = FULL // 10
"""A lone sentence cannot be skipped, so under this level it thins to its topic: the longer its core, the sooner."""


def _steps(units: Units) -> Iterator[list[int]]:
    """What enters together: first all the cores, then one phrase at a time."""
    values = units.values[:]
    cores = [*chain.from_iterable(with_needs(units.cores, units.needs))]
    for unit in cores:
        values[unit] = math.inf
    groups = horn_groups(units.parents, values, units.costs)[len(cores) :]
    entering = with_needs(chain(cores, *groups), units.needs)
    for group in (cores, *groups):
        if step := [unit for brought in islice(entering, len(group)) for unit in brought]:
            yield step


def _usual_share(worth: float) -> float:
    """The time that ordinary prose has used on reaching a phrase with this many times its mean value per second."""
    return USUAL_CORES + (FULL - 1 - USUAL_CORES) / (1 + math.pow(worth / _MIDDLE_WORTH, _STEEPNESS))


def _pulled(share: float, usual: float) -> float:
    weight = BY_WORTH * min(1.0, max(0.0, (_FADED - share) / (_FADED - _FADING)))
    return share + min(weight * (usual - share), MOST_SHORTFALL)


def unit_levels(units: Units) -> list[int]:
    """A level is about the share of the time that is used on entering, squeezed where the cores overrun."""
    steps, total = _steps(units), sum(units.costs)
    spent = FULL * sum(units.costs[unit] for unit in next(steps)) / total
    levels = [int(ONE_CLAIM * spent / FULL)] * len(units.costs)
    at_a_third = max(EVERY_SENTENCE, min(_pulled(spent, USUAL_CORES) + ROOM, MOST_OVERRUN))
    mean, worth = sum(units.values) / FULL, math.inf
    for step in steps:
        cost = FULL * sum([units.costs[unit] for unit in step]) / total
        worth = min(worth, sum([units.values[unit] for unit in step]) / cost / mean)
        # A step is heard once half of it fits, so that a skim is as often under its time as over.
        share = _pulled(spent + cost / 2, _usual_share(worth))
        if share <= at_a_third:
            share *= EVERY_SENTENCE / at_a_third
        elif share < HALF:
            share = HALF - (HALF - share) * (HALF - EVERY_SENTENCE) / (HALF - at_a_third)
        spent += cost
        for unit in step:
            levels[unit] = max(ONE_CLAIM, int(share))
    return levels
