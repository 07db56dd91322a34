"""The order in which to visit some places, between a start and an end.

`lengths[a][b]` is from place a to place b. The last row is from the start, and the last column to the end.
"""

from collections.abc import Sequence
from itertools import combinations
from math import inf

Lengths = Sequence[Sequence[int]]


def best_order(lengths: Lengths) -> Sequence[int]:
    """Held and Karp: the best way to have visited each set of places, for each last one. It suits a few."""
    ends = len(lengths) - 1
    best: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {(0, ends): (0, ())}
    for _ in range(ends):
        before, best = best, {}
        for (taken, last), (length, order) in before.items():
            for n in (n for n in range(ends) if not taken >> n & 1):
                key = taken | 1 << n, n
                best[key] = min(best.get(key, (inf, ())), (length + lengths[last][n], (*order, n)))
    return min((length + lengths[last][ends], order) for (_, last), (length, order) in best.items())[1]


def good_order(lengths: Lengths, slack: int = 0) -> Sequence[int]:
    """The nearest place first, and then stretches turned round for as long as that saves over `slack`."""
    ends = len(lengths) - 1
    stops, left = [ends], list(range(ends))
    while left:
        stops.append(min(left, key=lengths[stops[-1]].__getitem__))
        left.remove(stops[-1])
    stops.append(ends)
    shorter = True
    while shorter:
        shorter = False
        for i, j in combinations(range(1, ends + 1), 2):
            a, b, c, d = stops[i - 1], stops[i], stops[j], stops[j + 1]
            if lengths[a][c] + lengths[b][d] < lengths[a][b] + lengths[c][d] - slack:
                stops[i : j + 1], shorter = stops[j : i - 1 : -1], True
    return stops[1:-1]
