"""A forecast merges the lines that meet again. If it cannot follow every branch, it stops and says so."""

from fractions import Fraction

import pytest

from footpad.planning.candidates import Candidates
from footpad.planning.solution import TOO_MANY_WAYS
from footpad.planning.solver import solve
from footpad.plugin import Noise, Result, SetState, StealthResolver
from footpad.sim.foresight import branching, forecast
from footpad.sim.foresight.branching import Terms, futures
from footpad.sim.foresight.fingerprint import fingerprint
from footpad.sim.foresight.preview import preview
from footpad.sim.goals import GOALS
from footpad.sim.moves import parse_moves
from scenes import game, sentry
from scripts.scripted import table


class Creaking(StealthResolver):
    """One pass in three makes a noise, which is too faint to reach anyone."""

    name = "creaking"

    def sneak(self, situation, dice):
        face = dice.roll("Sneak", "d4")
        return Result("noticed") if face == 1 else Result("unnoticed", (Noise(1, "attacker"),) * (face == 2))


class Tallying(StealthResolver):
    """Each member's every roll is remembered, and none matters."""

    name = "tallying"

    def sneak(self, situation, dice):
        face, past = dice.roll("Sneak", "d4"), situation.recall("past", 0, on="attacker")
        note = SetState(4 * past + face, key="past", on="attacker")
        return Result("noticed") if face == 1 else Result("unnoticed", (note,))


def backs(count, stealth, **keys):
    """A corridor that passes behind so many sentries, with one check for each."""
    drawing = "####1" * count + "###\n" + "####." * count + "###\n" + ".@" + "." * 5 * count + ">"
    posts = [{"route": [[4 + 5 * n, 0]], "facing": "n"} for n in range(count)]
    return game(drawing, *posts, stealth=stealth, **keys), parse_moves("e " * (5 * count + 1))


def by_every_line(start, moves):
    if not moves:
        return 1
    ways = futures(start, moves[:1], Terms())
    return sum(way.chance * by_every_line(way.game, moves[1:]) for way in ways)


def test_one_move_with_too_many_branches_gives_a_lower_bound(monkeypatch):
    # A knockout stuns for 1d4 rounds and fells for 2d10, which is 76 ways for each amount of damage.
    start, moves = game("@.1...>", "e", rules="sentry-removal"), parse_moves("e knockout:1 wait")
    whole = preview(start, moves, goal="quiet")
    monkeypatch.setattr(forecast, "_MOST_FROM_ONE", 20)
    part = preview(start, moves, goal="quiet")
    assert whole.complete and not part.complete and 0 < part.chance < whole.chance


def test_noises_that_nobody_heard_do_not_keep_lines_apart():
    ahead = preview(*backs(12, "creaking"), effort=0.01)
    assert (ahead.chance, ahead.complete) == (Fraction(3, 4) ** 12, True)


def test_lines_that_a_stalker_parted_are_merged_and_keep_their_chance():
    start = game("@.....\n......\n.....1", {"brain": "stalker", "range": 1}, light="dim")
    moves = parse_moves("e w e wait w w w wait wait w")
    assert 0 < preview(start, moves).chance == by_every_line(start, moves) < 1


def test_states_that_differ_only_in_a_brain_or_a_timer_are_kept_apart():
    start = game("@...1", {"brain": "stalker"})
    same, looked, exposed, lapsed = (start.copy() for _ in range(4))
    sentry(looked).brain._looked[0, 2] = 5
    sentry(exposed).exposed_until, sentry(lapsed).exposed_until = start.ticks, start.ticks - 3
    alike = [fingerprint(each.state) == fingerprint(start.state) for each in (same, looked, exposed, lapsed)]
    assert alike == [True, False, False, True]


def test_a_brain_that_keeps_what_cannot_be_compared_has_no_fingerprint():
    start = game("@...1", "e")
    sentry(start).brain.notes = ([],)
    assert fingerprint(start.state) is None


def test_with_little_effort_it_follows_few_lines_and_still_reaches_the_end():
    start, moves = backs(4, "tallying")
    whole, part = (preview(start, moves, effort=effort) for effort in (1, 0.001))
    assert (whole.chance, whole.complete) == (Fraction(3, 4) ** 4, True)
    assert not part.complete and 0 < part.chance < whole.chance


def test_when_not_all_lines_can_be_followed_the_likeliest_are(monkeypatch):
    # A d7 passes on a 2 or more, and is remembered as low, middling or high: 1, 2 and 3 of its faces.
    script = "n = roll('Sneak', 'd7')\nlevel.past = 4 * level.past + 1 + (n > 2) + (n > 4)\n"
    script += "return 'noticed' if n == 1 else 'unnoticed'"
    start, moves = backs(2, None, rules=table(script, memory={"level": {"past": 0}}))
    monkeypatch.setattr(forecast, "MOST_AT_ONCE", 3)
    ahead = preview(start, moves)
    assert (ahead.chance, ahead.complete) == (Fraction(3 * 3 + 3 * 2 + 2 * 3, 7 * 7), False)


def test_the_routes_of_one_search_share_an_allowance():
    # The route takes some 500 branches. This effort allows 600 for one, and 1,200 in all.
    start, moves = backs(4, "tallying")
    candidates = Candidates(start, 0.01)
    first, *_, last = (candidates.way_out(moves) for _ in range(4))
    assert (first.chance, first.ahead.complete) == (Fraction(3, 4) ** 4, True)
    assert not last.ahead.complete and 0 < last.chance < first.chance


def test_after_a_costly_route_that_fails_only_those_that_can_win_are_followed_whole():
    start, moves = backs(4, "tallying")
    candidates = Candidates(start, 0.03)
    short, short_again, whole = (candidates.way_out(each) for each in (moves[:-1], moves[:-1], moves))
    assert (short.chance, short.ahead.complete, short_again.ahead.complete) == (0, True, False)
    assert (whole.chance, whole.ahead.complete) == (Fraction(3, 4) ** 4, True)


def test_a_party_check_with_too_many_ways_to_pass_gives_a_lower_bound(monkeypatch):
    monkeypatch.setattr(branching, "_MOST_FOR_A_PARTY", 5)
    start, moves = backs(1, "tallying", party="all", ally=[{"at": [0, 2]}])
    ahead = preview(start, moves[:3])
    assert (ahead.chance, ahead.complete) == (Fraction(5, 16), False)


@pytest.mark.parametrize("goal", GOALS[:2])
def test_a_plan_whose_lines_were_not_all_followed_says_at_least(goal):
    solution = solve(backs(5, "tallying")[0], goal=goal, effort=0.002)
    assert not solution.exact and TOO_MANY_WAYS in solution.caveats
    assert 0 < solution.chance < Fraction(3, 4) ** 5
