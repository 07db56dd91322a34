"""The best ghost chance by brute force: every move from every state, down every branch of the real engine's dice.

It shares nothing with the solver or with previews. A run counts only if the engine itself calls it a ghost run.
"""

import random
from collections import deque

from footpad.dice.exact import branches
from footpad.errors import FootpadError
from footpad.sim.moves import parse_move
from footpad.sim.state.chance import Chance
from footpad.space.cells import DIRECTIONS
from scenes import game

WON = "won"
WIDTH = 7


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
    return clock, s.player.at, g.busy, s.world, watches, s.memory, sentries


def choices(g):
    if g.busy:
        return [("crouch", "wait")]
    doors = [f"{verb}:{n}" for verb in ("open", "shut") for n in range(1, len(g.space.doors) + 1)]
    own = [
        f"rules.{a.name}"
        for a in g.rules.actions
        if a.aim == "loot" or (a.aim == "self" and not g.rules.ships(a.name))
    ]
    verbs = [verb for verb in (*DIRECTIONS, "wait", *doors, *own) if verb in own or g.refusal(verb) is None]
    return [(stance, verb) for verb in verbs for stance in ("walk", "crouch", "run")]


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
    values, history = [1.0] + [0.0] * (len(moves) - 1), [0.0]
    while True:
        better = [1.0] + [
            max((sum(values[n] * p for n, p in move) for move in each), default=0) for each in moves[1:]
        ]
        history.append(better[1])
        if max(new - old for new, old in zip(better, values, strict=True)) < 1e-13:
            return better[1], next(ticks for ticks, value in enumerate(history) if value > better[1] - 1e-12)
        values = better


def random_game(seed, stealth, *, posts=(0, 1), light=("dark", "dark", "dim")):
    """Three rows, with one sentry that walks and some that stand."""
    pick = random.Random(f"{seed} {stealth}")

    def cell(number):
        return [number % WIDTH, number // WIDTH]

    while True:
        cells = pick.choices(".#c*~,+", weights=(22, 4, 1.5, 1, 1, 3, 0.7), k=3 * WIDTH)
        places, gap = pick.sample(range(3 * WIDTH), 8), pick.randrange(2, WIDTH - 1)
        cells[pick.randrange(3) * WIDTH], cells[pick.randrange(1, 4) * WIDTH - 1] = "@", ">"
        cells[places[0]] = "$" if cells[places[0]] == "." else cells[places[0]]
        sentries = [
            {
                "route": [
                    {"at": cell(n), "wait": pick.randrange(4), "face": pick.choice(DIRECTIONS)} for n in stops
                ],
                "range": pick.choice((3, 6)),
                "lantern": pick.choice((0, 0, 1)),
                "asleep": pick.random() < 0.2,
            }
            for stops in (places[1:3], places[3:4], places[6:7], places[7:8])[: 1 + pick.choice(posts)]
        ]
        try:
            made = game(
                "\n".join("".join(cells[row * WIDTH :][:WIDTH]) for row in range(3)),
                *sentries,
                stealth=stealth,
                light=pick.choice(light),
                lamp=[{"at": cell(places[5]), "radius": 1}],
                settings=["rules.world.run_noise=3", "rules.world.soft_run_noise=1", "rules.world.round=4"],
                wall=[{"line": [[gap, 0], [gap, 1]], "kind": "door", "open": pick.random() < 0.3}]
                * pick.randrange(2),
                crowd=[cell(places[4])] * pick.randrange(2),
                entrances=[[gap, 1]] * pick.randrange(2),
            )
        except FootpadError:
            continue
        if len(made.survey.beats[0].poses) in (4, 8, 12):  # which keeps the states few
            return made


def wander(g, seed):
    """The game after a few random moves, lamps and doors among them, that leave a ghost run alive."""
    pick = random.Random(seed)
    for _ in range(40):
        twin = g.copy()
        twin.play(pick.choice(("walk", "crouch")))
        twin.play(
            pick.choice((*DIRECTIONS, "e", "e", "wait", "open", "douse")) + f"/reroll={pick.randrange(9)}"
        )
        if twin.state.ghost and twin.result == "playing" and twin.ticks <= 10:
            g = twin
    return g
