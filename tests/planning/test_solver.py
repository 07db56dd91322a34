import random
from fractions import Fraction

import pytest

from footpad.errors import FootpadError
from footpad.planning.routes import Planner, danger
from footpad.planning.solver import solve
from footpad.planning.tactics.takedowns import solve_with_takedowns
from footpad.rules.core.registry import SHIPPED, stealth_names
from footpad.sim.queries.preview import preview
from footpad.space.cells import DIRECTIONS
from scenes import game, play

ALCOVES = "#1###2#\n#.###.#\n@.....>"
HORIZON = 12


def brute_force(start, horizon):
    """The best (chance, ticks) of all wins, by playing every move in the engine from every distinct state."""
    doors = [f"{verb}:{n}" for verb in ("open", "shut") for n in range(1, len(start.space.doors) + 1)]
    verbs = [*DIRECTIONS, "wait", *doors, *(a.name for a in start.rules.actions if a.aim == "loot")]
    frontier, best = {0: {None: (Fraction(1), start)}}, (Fraction(0), 0)
    for tick in range(horizon):
        for chance, g in frontier.get(tick, {}).values():
            for verb in (verb for verb in verbs if g.refusal(verb) is None):
                for stance in ("walk", "crouch", "run")[: 3 if verb in DIRECTIONS else 2]:
                    ahead = preview(g, [stance, verb])
                    s, total = ahead.game.state, chance * ahead.chance
                    if not (s.ghost and total) or total < best[0]:
                        continue
                    if s.result == "escaped":
                        best = max(best, (total, -s.tick))
                    elif total > best[0]:
                        key = (s.player.at, s.doors, s.ajar, s.taken, tuple(b.watch.zone for b in s.sentries))
                        if total > frontier.setdefault(s.tick, {}).get(key, (0,))[0]:
                            frontier[s.tick][key] = total, ahead.game
    return best[0], -best[1]


def random_game(seed, stealth):
    pick = random.Random(f"{seed} {stealth}")
    while True:
        cells = pick.choices(".#c*~,+", weights=(22, 4, 1.5, 1, 1, 3, 0.7), k=21)
        places, gap = pick.sample(range(21), 6), pick.randrange(2, 6)
        cells[pick.choice((0, 7, 14))], cells[pick.choice((6, 13, 20))] = "@", ">"
        cells[places[0]] = "$" if cells[places[0]] == "." else cells[places[0]]
        sentries = [
            {
                "route": [
                    {"at": [n % 7, n // 7], "wait": pick.randrange(4), "face": pick.choice(DIRECTIONS)}
                    for n in stops
                ],
                "range": pick.choice((3, 6)),
                "lantern": pick.choice((0, 0, 1)),
                "asleep": pick.random() < 0.2,
            }
            for stops in (places[1:3], places[3:4])[: pick.choice((1, 2))]
        ]
        try:
            return game(
                "\n".join("".join(cells[row : row + 7]) for row in (0, 7, 14)),
                *sentries,
                stealth=stealth,
                light=pick.choice(("dark", "dark", "dim")),
                lamp=[{"at": [places[5] % 7, places[5] // 7], "radius": 1}],
                settings=["rules.world.run_noise=3", "rules.world.soft_run_noise=1"],
                wall=[{"line": [[gap, 0], [gap, 1]], "kind": "door", "open": pick.random() < 0.3}]
                * pick.randrange(2),
                crowd=[[places[4] % 7, places[4] // 7]] * pick.randrange(2),
                entrances=[[gap, 1]] * pick.randrange(2),
            )
        except FootpadError:
            continue


def agrees_with_brute_force(g):
    solution = solve(g)
    route = solution.route
    assert solution.exact or any(door.starts_open for door in g.space.doors)
    chance, ticks = brute_force(g, max(HORIZON, route.ticks if route else 0))
    assert (solution.chance, route.ticks if route else 0) == (chance, ticks)
    return solution.chance


@pytest.mark.parametrize("stealth", [name for name in stealth_names() if name in SHIPPED])
def test_the_solver_equals_brute_force_through_the_engine(stealth):
    assert any([agrees_with_brute_force(random_game(seed, stealth)) for seed in range(6)])  # noqa: C419


def test_the_chance_is_the_product_of_the_checks():
    # Thief +6 against passive 12 needs a 7, once for each sentry.
    solution = solve(game(ALCOVES, "n", "n"))
    assert (solution.chance, solution.exact, solution.route.words) == (
        Fraction(14, 20) ** 2,
        True,
        "e e e e e e",
    )


def test_it_waits_for_a_sentry_to_look_away():
    turning = [{"at": [2, 0], "wait": 4, "face": "s"}, {"at": [2, 0], "wait": 4, "face": "n"}]
    g = game("##.##\n" * 7 + "@...>", {"route": turning})
    route = solve(g).route
    play(g, route.words)
    assert (route.chance, g.ghost, g.ticks) == (1, True, 6)


def test_it_creeps_behind_low_cover():
    route = solve(game("###1###\n###.###\n###.###\n###c###\n@.....>", "s")).route
    assert route.chance == 1 and "crouch" in route.words


def test_it_shuts_a_door_that_would_be_seen_open():
    looks = [{"at": [12, 0], "wait": 6, "face": "e"}, {"at": [12, 0], "wait": 90, "face": "w"}]
    drawing = "...@+........\n#####.#######\n" + "#####~#######\n" * 24 + "#####>#######"
    route = solve(game(drawing, {"route": looks})).route
    assert route.chance == 1 and "shut:1" in route.words


def test_it_follows_a_sentry_through_a_door_as_brute_force_does():
    g = game("@..+...\n####>##", {"route": [[1, 0], {"at": [6, 0], "wait": 20}]}, light="dark")
    assert agrees_with_brute_force(g) > 0


def test_with_no_route_it_names_the_cell_and_the_sentry():
    solution = solve(game("##1##\n" + "##.##\n" * 3 + "@...>", "s"))
    assert (solution.route, solution.exact) == (None, True)
    assert [(barrier.cells, barrier.sentries) for barrier in solution.barriers] == [(((2, 4),), (1,))]


def test_sentries_that_use_dice_make_it_an_estimate():
    solution = solve(game("@....>\n######\n..1...", {"brain": "wander"}))
    assert not solution.exact and "estimate" in solution.caveats[0]


def test_a_search_cut_short_says_so():
    walkers = [{"route": [{"at": [n, 4], "wait": wait}, [n, 5]]} for n, wait in ((0, 95), (2, 99), (4, 101))]
    solution = solve(game(ALCOVES + "\n#######\n.......\n.......", "n", "n", *walkers), effort=0.02)
    assert solution.chance > 0 and not solution.exact and "cut short" in solution.caveats[0]


def test_on_a_very_large_map_it_keeps_near_the_direct_way_and_says_so():
    rows = [row.ljust(210, "#") for row in ALCOVES.splitlines()] + ["#" * 210] + ["." * 210] * 200
    solution = solve(game("\n".join(rows), "n", "n"))
    assert (solution.chance, solution.exact) == (Fraction(14, 20) ** 2, False)


def test_a_takedown_opens_a_corridor_that_no_ghost_can_pass():
    g = game("@...1...>", "e", light="dark")
    assert solve(g).route is None
    solution = solve_with_takedowns(g)
    # The approach at 14/20, then a hit with advantage, or else a miss whose damage cannot kill.
    assert (solution.chance, solution.exact) == (Fraction(14, 20) * (1 - Fraction(7, 20) ** 2), False)


def test_a_previewed_route_gives_each_check_on_the_way():
    planner = Planner(game("#####1#\n#####.#\n@......", "n"))
    assert planner.route_to((2, 2)).chance == 1
    route = planner.route_to((6, 2))
    assert [(check.at, check.what, check.chance) for check in route.checks] == [
        ((5, 2), "approach", Fraction(7, 10))
    ]
    assert planner.route_to((0, 0)) is None


def test_danger_counts_the_ticks_that_a_cell_is_watched():
    turning = [{"at": [2, 0], "wait": 1, "face": "e"}, {"at": [2, 0], "wait": 3, "face": "w"}]
    forecast = danger(game(".....#@", {"route": turning, "facing": "w"}), 7)
    assert (forecast.share[4, 0], forecast.share[0, 0]) == (2 / 8, 6 / 8)
    assert forecast.at(1) == ({(3, 0): "plain", (4, 0): "plain"}, {1: ((2, 0), "e")})
