"""A party's best ghost chance by brute force: every move and every order, down every branch of the dice."""

import random
from dataclasses import replace

from footpad.errors import FootpadError
from footpad.planning.solver import solve
from footpad.sim.game import Game
from footpad.sim.moves import parse_move
from footpad.space.cells import DIRECTIONS
from planning.oracle import in_each_stance, name_of, outcomes, search
from scenes import game

WIDTH = 5


def random_party_game(seed, mode, *, doors=False):
    """Two unlike members on two rows, where a lone sneak's best route needs a check."""
    pick = random.Random(f"party {seed}")
    while True:
        cells = pick.choices(".#c*~+", weights=(20, 4, 1, 1, 1, 2 * doors), k=2 * WIDTH)
        row = pick.randrange(2) * WIDTH
        cells[row], cells[row + 1], cells[pick.randrange(1, 3) * WIDTH - 1] = ".", "@", ">"
        spot, *posts = ([x, y] for x, y in pick.sample([(x, y) for x in range(2, WIDTH) for y in (0, 1)], 3))
        if cells[place := spot[0] + WIDTH * spot[1]] == "." and pick.random() < 0.4:
            cells[place] = "$"
        route = [
            {"at": posts[0], "wait": 0, "face": pick.choice(DIRECTIONS)} for _ in range(pick.choice((1, 2)))
        ]
        try:
            made = game(
                "".join(cells[:WIDTH]) + "\n" + "".join(cells[WIDTH:]),
                {"route": route, "range": 3},
                light=pick.choice(("dark", "dim")),
                ally=[{"at": [0, row // WIDTH], "creature": "paladin"}],
                settings=[
                    "rules.world.run_noise=3",
                    "rules.world.floor_noise=2",
                    f"rules.world.round={len(route)}",
                ],
            )
        except FootpadError:
            continue
        if 0 < solve(made).chance < 1 and 2 % len(made.survey.beats[0].poses) == 0:
            return Game(replace(made.level, rules=made.rules.changed(settings={"world.party": mode})))


def trail_of(member):
    """A shorter one is worked out afresh anyway."""
    return member.trail if member.controller == "follow" and len(member.trail) > 2 else ()


def party_name(g):
    tick, actors = g.ticks, g.state.actors
    members = tuple(
        (
            m.at,
            m.controller,
            m.task.until > tick,
            m.task.queued,
            trail_of(m),
            m.task.until > tick and m.stance,
        )
        for m in map(g.body, g.survey.members)
    )
    crouched = tuple(m.stance == "crouch" for m in actors.allies if m.controller == "hold")
    return name_of(g), members, crouched, actors.way_out


def with_orders(g):
    """The game after each run of the moves that take no time."""
    found, waiting = {party_name(g): g}, [g]
    while waiting:
        before = waiting.pop()
        for word in ("control:1", "control:2", "party-hold", "party-follow", "leave", "walk", "crouch"):
            if not before.busy and before.refusal(word) is None:
                after = before.copy()
                after.step(parse_move(word))
                name = party_name(after), after.state.player.stance
                if name not in found:
                    found[name] = after
                    waiting.append(after)
    return {party_name(each): each for each in found.values()}


def choices(g):
    if g.busy:
        return [("walk", "wait")]
    verbs = (*DIRECTIONS, "wait", "open", "shut")
    return in_each_stance([verb for verb in verbs if g.refusal(verb) is None])


def best_party_chance(start):
    results, known = {}, {}

    def options(before):
        for name, g in with_orders(before).items():
            if name not in known:
                known[name] = [outcomes(g, *choice, results, party_name) for choice in choices(g)]
            yield from known[name]

    return search(start, party_name(start), options)[0]
