"""Exact answers about a Markov chain that starts in state 0. It may have loops."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from math import log

WON = -1
Row = Mapping[int, Fraction]
"""The chance of going on to each state, or to `WON`. What is left over is lost."""


def chance_of_winning(chain: Sequence[Row]) -> Fraction:
    """Takes the states out one by one, last first, and joins what led to each with what it led to."""
    rows, sources = [dict(row) for row in chain], defaultdict[int, set[int]](set)
    for state, row in enumerate(rows):
        for onward in row:
            sources[onward].add(state)
    for state in reversed(range(len(rows))):
        if again := rows[state].pop(state, 0):
            rows[state] = {onward: chance / (1 - again) for onward, chance in rows[state].items()}
        for source in [source for source in sources[state] if source < state]:
            share = rows[source].pop(state)
            for onward, chance in rows[state].items():
                rows[source][onward] = rows[source].get(onward, 0) + share * chance
                sources[onward].add(source)
    return rows[0].get(WON, Fraction(0))


def likeliest_win(chain: Sequence[Row]) -> list[int] | None:
    """The states on the likeliest way to `WON`, which is the last of them."""
    order, came_from = count(1), dict[int, int]()
    queue = [(0.0, 0, 0, 0)]
    while queue and WON not in came_from:
        risk, _, state, source = heappop(queue)
        if state not in came_from:
            came_from[state] = source
            for onward, chance in chain[state].items() if state != WON else ():
                heappush(
                    queue,
                    (risk + log(chance.denominator) - log(chance.numerator), next(order), onward, state),
                )
    if WON not in came_from:
        return None
    way = [WON]
    while way[-1]:
        way.append(came_from[way[-1]])
    return way[::-1]
