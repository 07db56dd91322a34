"""The best ghost chance by brute force: every move from every state, down every branch of the engine's dice.

It shares nothing with the solver or with previews. A run counts only if the engine calls it a ghost run.
"""

from heapq import heappop, heappush
from itertools import count

import numpy as np

from footpad.dice.exact import branches
from footpad.sim.moves import parse_move
from footpad.sim.state.chance import Chance
from footpad.space.cells import DIRECTIONS

WON = "won"


class Lost(Exception):
    pass


class EveryResult(Chance):
    """Takes the results that `path` names, then the first of each roll. The others go to `waiting`."""

    def __init__(self, known, path, chance, waiting):
        super().__init__(0)
        self.known, self.path, self.chance, self.waiting, self.rolls = known, path, chance, waiting, 0

    def settle(self, rule, occasion, state):
        if not state.ghost:
            raise Lost
        if self.rolls == len(self.path):
            (first, chance), *others = self.results(rule, occasion)
            self.waiting += [((*self.path, other), self.chance * more) for other, more in others]
            self.path, self.chance = (*self.path, first), self.chance * chance
        self.rolls += 1
        return self.path[self.rolls - 1], ()

    def results(self, rule, occasion):
        """A rule sees nothing but its situation, so its results for that are kept."""
        if occasion.situation is None:
            return different_results(rule)
        if (found := self.known.get(occasion)) is None:
            found = self.known[occasion] = different_results(rule)
        return found


def different_results(rule):
    merged = {}
    for result, chance in branches(rule):
        merged.setdefault(repr(result), [result, 0])[1] += chance
    return list(merged.values())


def name_of(g):
    s = g.state
    sentries = [
        (b.at, b.facing, b.asleep, b.moved_at == s.tick, b.blocked, b.brain.phase(s.tick)) for b in s.sentries
    ]
    clock = s.tick % g.rules.world.round, s.tick == 0
    watches = frozenset([(pair, w.zone, w.sneaked) for pair, w in s.watches.items() if w.zone])
    world = s.world
    if world.smoke_until:
        world = world._replace(smoke_until=max(0, world.smoke_until - s.tick))
    return clock, s.player.at, s.player.inventory, g.busy, world, watches, s.memory, *sentries


def in_each_stance(verbs):
    return [
        (stance, verb) for verb in verbs for stance in ("walk", "crouch", "run")[: 2 + (verb in DIRECTIONS)]
    ]


def choices(g):
    if g.busy:
        return [("crouch", "wait")]
    doors = [f"{verb}:{n}" for verb in ("open", "shut", "force") for n in range(1, len(g.space.doors) + 1)]
    own = [
        f"rules.{a.name}"
        for a in g.rules.actions
        if a.aim == "loot" or (a.aim == "self" and a.name != "wait-out")  # That one ends by calming a sentry.
    ]
    tricks = ["douse", *(f"use-item:{item}" for item in g.state.player.inventory.items)]
    if g.state.player.inventory.stones and g.rules.offers("distract"):
        # A bare throw is heard, or else does no more than a wait.
        tricks += [f"distract:{x},{y}" for x, y in g.space.view(g.state.player.at, 7, g.state.world.doors)]
    every = (*DIRECTIONS, "wait", *doors, *tricks, *own)
    return in_each_stance([verb for verb in every if verb in own or g.refusal(verb) is None])


def outcomes(g, stance, verb, known, name=name_of):
    """By name, each ghost run that a tick can lead to, with its chance. `EveryResult` fills `known`."""
    waiting, found = [((), 1)], {}
    moves = [parse_move(word) for word in ([verb] if g.busy else [stance, verb])]
    while waiting:
        twin = g.copy()
        twin.chance = EveryResult(known, *waiting.pop(), waiting)
        try:
            for move in moves:
                twin.step(move)
        except Lost:
            continue
        if twin.state.ghost and twin.ticks > g.ticks:
            found.setdefault(WON if twin.ghost else name(twin), [twin, 0])[1] += twin.chance.chance
    return found


def best_ghost_chance(start):
    """The chance, and the fewest ticks within which it can be had."""
    known = {}
    return search(start, name_of(start), lambda g: [outcomes(g, *choice, known) for choice in choices(g)])


def search(start, name, options):
    """`options` gives the outcomes of each move. States are taken likeliest first, and then soonest first.

    While no move has had two ways to go on, the first win is thus the best. After that, all are taken.
    """
    numbers, order, moves, forked = {WON: 0, name: 1}, count(), {}, False
    waiting, reached = [(-1, 0, next(order), 1, start)], {}
    while waiting:
        unlikely, ticks, _, number, g = heappop(waiting)
        if number == 0 and not forked:
            return float(-unlikely), ticks
        if number == 0 or number in moves:
            continue
        moves[number] = set()
        for option in options(g):
            spread = [(numbers.setdefault(key, len(numbers)), *each) for key, each in option.items()]
            forked |= len(spread) > 1
            moves[number].add(tuple([(onward, float(chance)) for onward, _, chance in spread]))
            for onward, twin, chance in spread:
                if onward in moves or (forked and onward in reached):
                    continue
                rank = unlikely * chance, ticks + 1
                if onward not in reached or rank < reached[onward]:
                    reached[onward] = rank
                    heappush(waiting, (*rank, next(order), onward, twin))
    history = chances_by_tick(moves, len(numbers))
    return history[-1], next(ticks for ticks, value in enumerate(history) if value > history[-1] - 1e-12)


def chances_by_tick(moves, states):
    """The best chance of getting from state 1 to state 0 within 0, 1, 2... ticks, until nothing improves."""
    flat = [(number, move) for number, each in moves.items() for move in each]
    starts = np.array([number for number, _ in flat], int)
    arcs = np.array([(n, onward, p) for n, (_, move) in enumerate(flat) for onward, p in move])
    which, ends, chances = arcs.reshape(-1, 3).T
    which, ends, won = which.astype(int), ends.astype(int), np.eye(1, states)[0]
    values, history = won, [0.0]
    while True:
        better = won.copy()
        np.maximum.at(better, starts, np.bincount(which, values[ends] * chances, len(flat)))
        history.append(float(better[1]))
        if (better - values).max() < 1e-13:
            return history
        values = better
