"""The order in which words enter a skim: the most value per second, with each word after those that it needs."""

import heapq
from collections.abc import Iterable, Iterator

from earskim.language.network import ROOT


def horn_groups(parents: list[int], values: list[float], costs: list[int]) -> list[list[int]]:
    """Horn's algorithm for scheduling on a forest: merge the group with the best ratio into its parent's group.

    The groups come in order, each node after its parent. Only a whole group is worth its time, since its first nodes
    are there for the sake of its last. Of equal groups, the one with the lower number comes first.
    """
    count = len(parents)
    values, costs = values[:], costs[:]
    group = [*range(count), ROOT]  # the extra one, which ROOT indexes, is the schedule itself
    members = [[node] for node in range(count)]
    schedule = []
    heap = [(-values[node] / costs[node], node, costs[node]) for node in range(count)]
    heapq.heapify(heap)
    while heap:
        _, node, cost = heapq.heappop(heap)
        if cost != costs[node]:
            continue
        target = parents[node]
        while group[target] != target:
            group[target] = group[group[target]]
            target = group[target]
        group[node] = target
        if target == ROOT:
            schedule.append(members[node])
        else:
            members[target] += members[node]
            values[target] += values[node]
            costs[target] += cost
            heapq.heappush(heap, (-values[target] / costs[target], target, costs[target]))
    return schedule


def with_needs(seeds: Iterable[int], needs: list[list[int]]) -> Iterator[list[int]]:
    """For each seed in turn, what enters with it: all that it needs, however remotely, and that is not yet in."""
    entered = [False] * len(needs)
    for seed in seeds:
        step = []
        waiting = [seed]
        while waiting:
            node = waiting.pop()
            if not entered[node]:
                entered[node] = True
                step.append(node)
                waiting += needs[node]
        yield step
