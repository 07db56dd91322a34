from fractions import Fraction
from math import comb

import pytest

import footpad
from footpad.bots.solver import Solver, new_bot
from footpad.planning.routes import Planner
from footpad.planning.solver import solve
from footpad.plugin import Action, Deed, Noise, Notice, Result, SetState, Spend, StealthResolver, Wait, ruling
from footpad.sim.foresight import forecast
from footpad.sim.foresight.preview import preview
from footpad.sim.game import Game
from footpad.sim.moves import parse_moves
from planning.comparisons import PLUG_INS, is_exactly_best
from planning.oracle import best_ghost_chance
from planning.random_levels import random_game, small_game
from planning.remembering import NAMES
from scenes import game, play

THERE_AND_BACK = "######1####\n######.####\n>.@.......$"
# The short way passes two sentries. The long way passes one, who is far sharper.
FORK = """
    ###1#####2###3##
    ###.#####.###.##
    @..............>
    ######.#########
    ######.#########
    ######.........>
    ###########.####
    ###########4####
"""


def row_of_backs(count):
    return "###1" * count + "###\n" + "###." * count + "###\n@" + "." * (4 * count + 1) + ">"


def backs(count, stealth, **keys):
    posts = [{"route": [[3 + 4 * n, 0]], "facing": "n"} for n in range(count)]
    return game(row_of_backs(count), *posts, stealth=stealth, **keys)


def fork():
    def watcher(perception, facing):
        return {
            "creature": {"name": "Watcher", "srd5": {"hp": 5, "perception": perception}},
            "facing": facing,
        }

    return game(
        FORK, watcher(3, "n"), watcher(0, "n"), watcher(0, "n"), watcher(8, "s"), stealth="shared-slips"
    )


def chance(g, words):
    return preview(g, parse_moves(words)).chance


@pytest.mark.parametrize(("stealth", "mid_game"), [(name, mid_game) for name, _, mid_game in PLUG_INS])
def test_the_solver_equals_brute_force_through_the_engines_dice(stealth, mid_game):
    assert is_exactly_best(small_game(stealth, mid_game)) > 0


def test_brute_force_is_tried_under_every_kind_of_memory():
    assert {stealth for stealth, _, _ in PLUG_INS} == set(NAMES)


def test_a_sentry_that_is_passed_twice_remembers_the_first_slip():
    g = game(THERE_AND_BACK, "n", stealth="one-slip-each")
    solution = solve(g)
    assert (solution.chance, solution.exact) == (Fraction(3, 4), True)
    assert chance(g, solution.route.words) == Fraction(3, 4)


@pytest.mark.parametrize(("face", "left"), [(6, 1), (1, Fraction(1, 2))])
def test_from_mid_game_it_goes_by_how_the_first_roll_fell(face, left):
    g = game(THERE_AND_BACK, "n", stealth="one-slip-each")
    play(g, f"e e e e/force={face} e e")
    assert solve(g).chance == chance(g, "e e" + " w" * 10) == left
    assert Planner(g).route_to((3, 2)).chance == left


def test_it_waits_for_wariness_to_wear_off():
    g = game(THERE_AND_BACK, "n", stealth="one-slip-each", settings=["rules.one-slip-each.rounds=3"])
    assert chance(g, "e " * 8 + "w " * 10) == Fraction(3, 4)
    assert (solve(g).chance, solve(g).exact) == (1, True)


def test_the_best_plan_picks_its_corridor_after_the_first_roll():
    # The thief passes the four at 13/20, 4/5, 4/5 and 2/5, and one slip is forgiven. With none used, the long
    # way is safe; with one, the short way is the better.
    solution = solve(fork())
    assert (solution.chance, solution.exact) == (
        Fraction(13, 20) + Fraction(7, 20) * Fraction(4, 5) ** 2,
        True,
    )
    assert chance(fork(), solution.route.words) < solution.chance


def test_the_solver_bot_follows_the_plan():
    level, route, ghosts, exits = fork().level, solve(fork()).route, 0, set()
    for seed in range(600):
        g, bot = Game(level, seed), new_bot(Solver, seed, route.moves, route.plan)
        bot.begin(g)
        while g.result == "playing" and g.state.ghost:
            g.play(bot.move(g))
        ghosts += g.ghost
        exits |= {g.state.player.at} if g.ghost else set()
    # Three standard errors. The best fixed route would get 83%.
    assert ghosts / 600 == pytest.approx(0.874, abs=0.041) and exits == set(level.exits)


def test_a_previewed_route_minds_a_roll_that_stands():
    # One d4 serves for all three sentries.
    assert Planner(backs(3, "standing-roll")).route_to((13, 2)).chance == Fraction(3, 4)


def test_a_clock_that_all_share_forgives_so_many_slips():
    slip = Fraction(3, 10)
    expected = sum(comb(5, n) * slip**n * (1 - slip) ** (5 - n) for n in range(3))
    solution = solve(backs(5, "shared-slips", settings=["rules.shared-slips.size=3"]))
    assert (solution.chance, solution.exact) == (expected, True)


def test_it_hides_again_and_again_until_it_is_hidden():
    # Each try hides 3 times in 10 and botches once, and then the check is passed on 5 of 6.
    solution = solve(backs(1, "hiding"))
    assert (solution.chance, solution.exact) == (Fraction(3, 4) * Fraction(5, 6), True)


def test_thirty_sentries_that_each_remember_are_no_trouble_if_each_is_passed_once():
    g = backs(30, "one-slip-each")
    assert chance(g, "e " * 122) == 1 and (solve(g).chance, solve(g).exact) == (1, True)


def test_with_too_many_states_it_says_at_least():
    solution = solve(backs(4, "counting"), effort=0.01)
    assert not solution.exact and "at least" in solution.caveats[0]
    assert 0 < solution.chance <= chance(backs(4, "counting"), "e " * 18)


def test_a_chance_that_cannot_be_followed_whole_is_never_given_as_exact(tmp_path, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_AT_ONCE", 5)
    (tmp_path / "den.toml").write_text(backs(2, "counting").level.source)
    with pytest.raises(footpad.FootpadError, match="at least"):
        footpad.Game(footpad.load_level(tmp_path / "den.toml", stealth="counting")).chance("e " * 10)


class Clumsy(StealthResolver):
    """A pass may still make a noise, or turn a head."""

    name = "clumsy"

    def sneak(self, situation, dice):
        return Result(
            "unnoticed", {1: (Noise(3, "attacker"),), 2: (Notice("look"),)}.get(dice.roll("Sneak", "d4"), ())
        )


class Tiring(StealthResolver):
    name = "tiring"
    actions = (Action("rest", "Get your breath back.", "other", "self", ("rested",)),)

    def sneak(self, situation, dice):
        passed = dice.check("Sneak", "d6", at_least=2 + situation.spent)
        return Result("unnoticed", (Spend(1),)) if passed else Result("noticed")

    def resolve(self, action, situation, dice):
        return Result("rested", (Wait(1), Spend(-situation.spent)))


def test_a_passed_check_that_disturbs_a_sentry_is_no_success():
    g = backs(1, "clumsy")
    assert chance(g, "e " * 6) == solve(g).chance == Fraction(1, 2)


def test_effects_that_the_search_cannot_follow_are_counted_and_named():
    solution = solve(backs(2, "tiring"))
    assert (solution.chance, solution.exact) == (Fraction(5, 6) * Fraction(4, 6), False)
    assert "more than memory" in solution.caveats[0] and "rest" in solution.caveats[1]


class Noting(StealthResolver):
    name = "noting"

    def sneak(self, situation, dice):
        return Result("unnoticed", (SetState("seen"),))


def test_the_check_before_an_action_keeps_its_effects():
    g = game("@.....1", "e", light="dark", stealth="noting", settings=["attacker.srd5.attack=-30"])
    play(g, "wait takedown/weapon=hand-crossbow/force=2,2,1")
    assert g.state.memory.recollect(0, 1).target == (("state", "seen"),)


class Momentum(StealthResolver):
    """Running is no likelier to pass, but after one check passed at a run the rest are certain."""

    name = "momentum"

    def sneak(self, situation, dice):
        if not (situation.recall("ran", on="level") or dice.check("Sneak", "d6", at_least=4)):
            return Result("noticed")
        return Result("unnoticed", (SetState(True, key="ran", on="level"),) * (situation.stance == "run"))


def test_a_rule_that_remembers_running_gets_no_wrong_exact_answer():
    # Only a wait or a single step in the running stance is silent enough, and then one roll is all.
    g = random_game(4, "momentum", risky=True)
    solution = solve(g)
    assert solution.chance == Fraction(1, 2) or not solution.exact


class Fumbling(StealthResolver):
    """A theft is botched on a 1, takes the loot from `takes` up, and may otherwise be tried again."""

    name = "fumbling"
    takes: int = ruling(4, "What the die must reach.")
    actions = (Action("lift", "Take the loot.", "other", "loot", ("lifted", "fumbled")),)

    def sneak(self, situation, dice):
        return Result("unnoticed")

    def resolve(self, action, situation, dice):
        roll = dice.roll("Lift", "d6")
        if roll >= self.takes:
            return Result("lifted", (Deed("steal"),))
        return Result("fumbled" if roll > 1 else "botched")


@pytest.mark.parametrize(("takes", "best"), [(4, Fraction(3, 4)), (6, Fraction(1, 2))])
def test_a_theft_that_comes_up_empty_is_no_win_and_is_tried_again(takes, best):
    settings = [f"rules.fumbling.takes={takes}"]
    route = solve(game("###1###\n###.###\n@..$..>", "n", stealth="fumbling", settings=settings)).route
    assert route.chance == best and route.plan


class Lulling(StealthResolver):
    name = "lulling"
    actions = (Action("lull", "Hum a tune.", "other", "self", ("lulled",)),)

    def sneak(self, situation, dice):
        passed = situation.state == "lulled" or dice.check("Sneak", "d6", at_least=4)
        return Result("unnoticed" if passed else "noticed")

    def resolve(self, action, situation, dice):
        return Result("lulled", (SetState("lulled"),))


def test_an_action_that_may_name_its_sentry_gets_no_wrong_exact_answer():
    g = backs(1, "lulling")
    assert chance(g, "lull:1" + " e" * 6) == 1
    assert solve(g).chance == 1 or not solve(g).exact


class Freezing(StealthResolver):
    """Beside a sentry, keeping still takes a stealth check, which cannot fail."""

    name = "freezing"
    actions = (Action("freeze", "Keep still.", "other", "self", ("frozen",)),)

    def sneak(self, situation, dice):
        passed = situation.trigger == "action" or dice.check("Sneak", "d6", at_least=4)
        return Result("unnoticed" if passed else "noticed")

    def needs_check(self, action, situation):
        return situation.target.name != situation.attacker.name

    def resolve(self, action, situation, dice):
        return Result("frozen")


def test_an_action_whose_check_stands_in_for_the_ticks_gets_no_wrong_exact_answer():
    # The glimpse is rolled again as each round starts, unless `freeze` takes that tick.
    g = game("1.......\n##@....>", "e", light="dim", stealth="freezing", settings=["rules.world.round=2"])
    solution = solve(g)
    assert not solution.exact or float(solution.chance) == pytest.approx(best_ghost_chance(g)[0])
