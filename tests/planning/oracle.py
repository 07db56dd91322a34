"""The best ghost chance by brute force: every move from every state, down every branch of the engine's dice.

It shares nothing with the solver or with previews. A run counts only if the engine calls it a ghost run.
"""

from collections import deque

from footpad.dice.exact import branches
from footpad.sim.moves import parse_move
from footpad.sim.state.chance import Chance
from footpad.space.cells import DIRECTIONS

WON = "won"


class Lost(Exception):
    pass


class GivenDice(Chance):
    def __init__(self, dice):
        super().__init__(0)
        self.dice = dice

    def settle(self, rule, occasion, state):
        if not state.ghost:
            raise Lost
        return rule(self.dice), ()


def name_of(g):
    s = g.state
    sentries = tuple(
        (b.at, b.facing, b.asleep, b.moved_at == s.tick, b.blocked, b.brain.phase(s.tick)) for b in s.sentries
    )
    clock = s.tick % g.rules.world.round, s.tick == 0
    watches = frozenset((pair, w.zone, w.sneaked) for pair, w in s.watches.items() if w.zone)
    world = s.world._replace(smoke_until=max(0, s.world.smoke_until - s.tick))
    return clock, s.player.at, s.player.inventory, g.busy, world, watches, s.memory, sentries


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
    verbs = [verb for verb in every if verb in own or g.refusal(verb) is None]
    return [
        (stance, verb) for verb in verbs for stance in ("walk", "crouch", "run")[: 2 + (verb in DIRECTIONS)]
    ]


def outcomes(g, stance, verb):
    def one_tick(dice):
        twin = g.copy()
        twin.chance = GivenDice(dice)
        try:
            for word in [verb] if twin.busy else [stance, verb]:
                twin.step(parse_move(word))
        except Lost:
            return None
        return twin if twin.state.ghost and twin.ticks > g.ticks else None

    return [(twin, chance) for twin, chance in branches(one_tick) if twin]


def best_ghost_chance(start):
    """The chance, and the fewest ticks within which it can be had."""
    numbers, waiting, moves = {WON: 0, name_of(start): 1}, deque([start]), [[]]
    while waiting:
        g, options = waiting.popleft(), set()
        for stance, verb in choices(g):
            spread = {}
            for twin, chance in outcomes(g, stance, verb):
                name = WON if twin.ghost else name_of(twin)
                if name not in numbers:
                    numbers[name] = len(numbers)
                    waiting.append(twin)
                spread[numbers[name]] = spread.get(numbers[name], 0) + chance
            options.add(tuple((number, float(chance)) for number, chance in spread.items()))
        moves.append(options)
    history = chances_by_tick(moves)
    return history[-1], next(ticks for ticks, value in enumerate(history) if value > history[-1] - 1e-12)


def chances_by_tick(moves):
    """The best chance of getting from state 1 to state 0 within 0, 1, 2... ticks, until nothing improves."""
    values, history = [1.0] + [0.0] * (len(moves) - 1), [0.0]
    while True:
        better = [1.0] + [
            max((sum(values[n] * p for n, p in move) for move in each), default=0) for each in moves[1:]
        ]
        history.append(better[1])
        if max(new - old for new, old in zip(better, values, strict=True)) < 1e-13:
            return history
        values = better
