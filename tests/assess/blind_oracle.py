"""The blind ghost chance by brute force: the whole level, from every tick, down every branch of the dice.

It shares only the engine and the cells of the path with `assess`.
"""

import random
from fractions import Fraction
from math import lcm

from footpad.dice.exact import branches
from footpad.errors import FootpadError
from footpad.formats.level.overriding import overridden
from footpad.formats.options.overrides import Overrides
from footpad.sim.actions import remembering
from footpad.sim.actions.belongings import loot_at
from footpad.sim.game import Game
from footpad.sim.state.chance import Chance
from footpad.space.cells import DIRECTIONS, toward
from footpad.studies.assessments.blind.path import blind_path
from scenes import level

SETTLED = 200
"""By this tick, patrols that get in each other's way have fallen into a cycle."""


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


def moments(made, longest):
    """The empty level on each tick of one period, or None if that is longer than `longest`."""
    game, seen = Game(made, intruder=False), []
    for _ in range(SETTLED):
        game.play("wait")
    while len(seen) <= longest:
        state = game.state
        poses = [(s.at, s.facing, s.blocked, s.wants, s.brain.phase(state.tick)) for s in state.sentries]
        name = poses, state.world, state.tick % made.rules.world.round
        if seen and name == seen[0][0]:
            return [each for _, each in seen]
        seen.append((name, state.copy()))
        game.play("wait")
    return None


def arriving(made, empty):
    """The party on its marks, among the sentries of an empty level. None if one of them stands there."""
    game = Game(made)
    state, actors = game.state, game.state.actors
    party = [actors.player, *actors.allies]
    if {each.at for each in party} & {sentry.at for sentry in empty.sentries}:
        return None
    actors.sentries[:] = actors.everyone[1 : len(empty.sentries) + 1] = empty.sentries
    actors.standing = {each.at: each.id for each in actors.everyone}
    state.world, state.tick, state.watches = empty.world, empty.tick, {}
    game = Game.of(made, 0, state)
    game.open_watches()
    return game


def words(game, cells, place, stance):
    player = game.state.player
    if loot_at(game, player.at) is not None:
        return ["steal"]
    ahead = (
        cells[place + 1 : place + 3] if player.id == 0 else game.space.path(player.at, cells[-1]).cells[1:3]
    )
    if not ahead:
        return []
    way = toward(player.at, ahead[0])
    beyond = game.space.steps(ahead[0]).get(way)
    overshoots = beyond and (beyond.to not in ahead[1:] or loot_at(game, ahead[0]) is not None)
    if refusal := game.refusal(way):
        walks_into_a_sentry = any(sentry.at == ahead[0] for sentry in game.state.sentries)
        assert "in the way" in refusal
        return [] if walks_into_a_sentry else [stance, "wait"]
    return ["walk" if stance == "run" and overshoots else stance, way]


def outcomes(game, moves, opens_round):
    def play(dice):
        twin = game.copy()
        twin.chance = GivenDice(dice)
        try:
            if opens_round:
                remembering.begin_round(twin)
            events = [event for word in moves if not twin.refusal(word) for event in twin.play(word)]
        except Lost:
            return None
        steps = sum(type(event).__name__ == "Moved" and event.who == 0 for event in events)
        return (twin, steps) if twin.state.ghost else None

    return [(*result, chance) for result, chance in branches(play) if result]


def chance_from(game, cells, stance):
    won, lines = Fraction(0), [(game, 0, Fraction(1))]
    opens_round = game.rules.keeps_rounds and game.ticks % game.rules.world.round == 0
    while lines:
        merged = {}
        for now, place, chance in lines:
            moves = words(now, cells, place, stance)
            for after, steps, share in outcomes(now, moves, opens_round) if moves else ():
                state = after.state
                if after.result != "playing":
                    won += chance * share * after.ghost
                    continue
                facts = tuple(
                    (each.facts(state.tick), *each.conditions.values()) for each in state.actors.everyone
                )
                name = state.tick, state.world, state.memory, frozenset(state.watches.items()), facts
                merged[name] = after, place + steps, chance * share + merged.get(name, (0, 0, 0))[2]
        lines, opens_round = list(merged.values()), False
    return won


def brute_force(made, path, longest=10_000):
    period = moments(made, longest)
    games = [arriving(made, empty) for empty in period]
    return sum(chance_from(game, path.cells, path.stance) for game in games if game) / Fraction(len(games))


def random_case(seed, rules, *, party=None, longest=72):
    """Three rooms in a row, with doors, lamps, lanterns, loot and patrols of unrelated lengths."""
    pick, width, height = random.Random(f"{seed} {rules} {party}"), 21, 6
    while True:
        grid = [pick.choices(".#c*~", (40, 1.5, 2, 1.5, 0.4), k=width) for _ in range(height)]
        for x in (7, 14):
            for row in grid:
                row[x] = "#"
            for y in pick.sample(range(height), pick.choice((1, 2))):
                grid[y][x - 1 : x + 2] = ".", pick.choice("++."), "."
        grid[0][:3], grid[pick.randrange(height)][-1] = "..@", ">"
        grid[pick.randrange(1, height)][pick.randrange(3, 19)] = pick.choice("$$.")

        def near(x):
            return [min(width - 1, x + pick.randrange(4)), pick.randrange(height)]

        sentries = [
            {
                "route": [
                    {"at": near(x), "wait": pick.randrange(4), "face": pick.choice(DIRECTIONS)}
                    for _ in range(pick.choice((1, 2, 2)))
                ],
                "range": pick.choice((2, 3, 5)),
                "lantern": pick.choice((0, 0, 0, 1)),
            }
            for x in pick.sample(range(3, 19), 3)
        ]
        allies = {"party": party, "ally": [{"at": [1, 0], "creature": "commoner"}]} if party else {}
        try:
            made = level(
                "\n".join(map("".join, grid)),
                *sentries,
                light=pick.choice(("dark", "dark", "dark", "dim")),
                lamp=[{"at": near(pick.randrange(18)), "radius": 1}],
                **allies,
            )
            made = overridden(made, Overrides(rules, settings=("rules.world.round=3",)))
            path = blind_path(made, (), pick.choice(("walk", "crouch", "crouch", "run")))
        except FootpadError:
            continue
        if lcm(3, *(len(beat.poses) for beat in made.survey.beats)) <= longest and moments(made, longest):
            return made, path
