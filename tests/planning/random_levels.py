"""Small random levels, and moments in the middle of a game on them."""

import random
from dataclasses import replace
from functools import cache

from footpad.errors import FootpadError
from footpad.planning.solver import solve
from footpad.sim.game import Game
from footpad.space.cells import DIRECTIONS
from scenes import game

WIDTH = 7


def random_game(seed, stealth, *, risky=False, small=False):
    """Three rows of seven, or two of six if `small`, with one sentry that walks and some that stand.

    Most such levels are trivial or impossible. With `risky` it is one whose best route needs two checks.
    """
    pick = random.Random(f"{seed} {stealth}")
    width, height, cycles = (6, 2, (4,)) if small else (WIDTH, 3, (4, 8) if risky else (4, 8, 12))

    def cell(number):
        return [number % width, number // width]

    while True:
        cells = pick.choices(".#c*~,+", weights=(22, 4, 1.5, 1, 1, 3, 0.7), k=height * width)
        places, gap = pick.sample(range(height * width), 8), pick.randrange(2, width - 1)
        cells[pick.randrange(height) * width], cells[pick.randrange(1, height + 1) * width - 1] = "@", ">"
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
            for stops in (places[1:3], places[3:4], places[6:7], places[7:8])[
                : 1 + pick.choice((1, 2) if risky else (0, 1))
            ]
        ]
        try:
            made = game(
                "\n".join("".join(cells[row * width :][:width]) for row in range(height)),
                *sentries,
                stealth=None if risky else stealth,
                light=pick.choice(("dark", "dark", "dim")),
                stones=0,  # Each would multiply the states. `trick_game` has them.
                lamp=[{"at": cell(places[5]), "radius": 1}],
                settings=["rules.world.run_noise=3", "rules.world.soft_run_noise=1", "rules.world.round=4"],
                wall=[{"line": [[gap, 0], [gap, 1]], "kind": "door", "open": pick.random() < 0.3}]
                * pick.randrange(2),
                crowd=[cell(places[4])] * pick.randrange(2),
                entrances=[[gap, 1]] * pick.randrange(2),
            )
        except FootpadError:
            continue
        if len(made.survey.beats[0].poses) not in cycles:
            continue  # A short round keeps the states few.
        if not risky:
            return made
        if (route := solve(made).route) and sum(check.chance < 1 for check in route.checks) >= 2:
            return Game(replace(made.level, rules=made.rules.changed(stealth=stealth)))


@cache
def _small_level(seed):
    return random_game(seed, "passive-perception", risky=True, small=True).level


def small_game(rules, mid_game):
    """A risky game that brute force is soon through, under any stealth resolver or ruleset."""
    level = _small_level(5 if mid_game else 3)
    rules = level.rules.changed(stealth=rules) if isinstance(rules, str) else rules
    g = Game(replace(level, rules=replace(rules, world=level.rules.world)))
    return wander(g, 5) if mid_game else g


def trick_game(seed):
    """A short crossing past a sentry or two, with lamps, and sometimes a door, a stone or an item."""
    pick = random.Random(f"tricks {seed}")
    while True:
        cells = pick.choices(".#c*+", weights=(20, 5, 1, 1, 1), k=3 * WIDTH)
        cells[2 * WIDTH], cells[3 * WIDTH - 1] = "@", ">"
        floor = [[n % WIDTH, n // WIDTH] for n, cell in enumerate(cells) if cell == "."]
        if len(floor) < 8:
            continue
        loot, *places = pick.sample(floor, 6)
        cells[loot[1] * WIDTH + loot[0]] = pick.choice("$..")
        sentries = [
            {
                "route": [
                    {"at": at, "wait": pick.choice((1, 3)), "face": pick.choice(DIRECTIONS)} for at in stops
                ],
                "range": pick.choice((3, 6)),
                "cone": pick.choice((45, 90, 120)),
            }
            for stops in ([places[0], pick.choice(places[:2])], [places[2]])[: pick.choice((1, 2))]
        ]
        items = pick.choice(([], [], [], ["smoke"], ["disguise"]))
        try:
            made = game(
                "\n".join("".join(cells[row * WIDTH :][:WIDTH]) for row in range(3)),
                *sentries,
                **{"rules": "stealth-as-combat"} if items else {},
                light="dark",
                items=items,
                stones=pick.choice((0, 0, 1)),
                lamp=[{"at": at, "radius": pick.choice((1, 2, 3))} for at in places[3 : pick.choice((4, 5))]],
                settings=["rules.world.run_noise=3", "rules.world.round=2"],
            )
        except FootpadError:
            continue
        if made.period <= 8 and made.space.connected(made.state.player.at, (WIDTH - 1, 2)):
            return made


def heist_game(seed):
    """A short crossing with two exits and a clock, and some of: a lock, optional loot, a lamp, a newcomer."""
    pick = random.Random(f"heist {seed}")
    while True:
        cells = pick.choices(".#*+", weights=(20, 5, 1, 1), k=3 * WIDTH)
        cells[2 * WIDTH], cells[WIDTH - 1], cells[3 * WIDTH - 1] = "@", ">", ">"
        floor, doors = ([[n % WIDTH, n // WIDTH] for n, c in enumerate(cells) if c == mark] for mark in ".+")
        if len(floor) < 9:
            continue
        loot, spare, lamp, *posts = pick.sample(floor, 7)
        cells[loot[1] * WIDTH + loot[0]] = "$"

        def route(*stops):
            return [{"at": at, "wait": pick.choice((1, 3)), "face": pick.choice(DIRECTIONS)} for at in stops]

        first = {"route": route(posts[0], posts[0]), "range": 4, "asleep": pick.random() < 0.3}
        first |= pick.choice(({}, {"reroute": {"rung": 1, "route": route(posts[1])}}))
        newcomer = [{"route": route(posts[2], posts[2]), "range": 3, "rung": 2}] * pick.randrange(2)
        try:
            made = game(
                "\n".join("".join(cells[row * WIDTH :][:WIDTH]) for row in range(3)),
                first,
                *newcomer,
                light=pick.choice(("dark", "dim")),
                stones=0,
                optional=[spare] * pick.randrange(2),
                lamp=[{"at": lamp, "radius": 1, "rung": pick.randrange(3)}],
                lock=[{"at": at, "ticks": 2, "noise": 2} for at in doors[: pick.randrange(2)]],
                alarm={"every": pick.choice((0, 2, 3, 5))},
                rung=[{"wake": True}, {"shut": [[WIDTH - 1, pick.choice((0, 2))]]}],
                settings=["rules.world.run_noise=3", "rules.world.round=2"],
            )
        except FootpadError:
            continue
        if made.space.connected(made.state.player.at, tuple(loot)):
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
