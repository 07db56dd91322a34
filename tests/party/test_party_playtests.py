"""Bots that lead a party, and what a playtest says of it."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt

import pytest

import footpad
from footpad.bots.bot import SHIPPED, bot_kind
from footpad.formats.level.levels import load_level
from footpad.sim.game import Game
from footpad.studies.batches.batch import Runner
from footpad.studies.playtests.bot_runs import BotRun
from footpad.studies.playtests.party_summary import sightings
from footpad.studies.playtests.playtest import playtest
from footpad.studies.playtests.report import render_report
from invariants import with_party
from party.party_files import corridor, fell

THIEVES = ("solver", "cautious", "assassin", "rusher")
TWO_OF_THREE = 0.95 * (1 - 0.55 * 0.4) + 0.05 * 0.45 * 0.6


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))


def play_on(game, name):
    bot = bot_kind(name)(0)
    bot.begin(game)
    while game.result == "playing" and game.ticks < 3000:
        game.play(bot.move(game))
    return game


@pytest.mark.parametrize("bot", SHIPPED)
def test_a_bot_calls_up_those_who_hold_and_gets_out_of_a_dead_end(tmp_path, bot):
    level = load_level(corridor(tmp_path, order="hold", map="######\n" * 3 + ">..@.$\n", sentry=[]))
    assert play_on(Game(level), bot).result == "escaped"


@pytest.mark.parametrize("bot", THIEVES)
def test_a_bot_fetches_the_loot_from_a_fallen_member(tmp_path, bot):
    game = Game(load_level(corridor(tmp_path, map="########\n" * 3 + ">..@...$\n", sentry=[])))
    for move in ("party-hold", "e", "e", "e", "e"):
        game.play(move)
    fell(game, 0)
    assert game.loot_left == 1 and play_on(game, bot).result == "escaped"


@pytest.mark.parametrize("level", ["checkpoint", "masquerade", "counting-house"])
@pytest.mark.parametrize("bot", THIEVES[1:])
def test_a_bot_finishes_a_shipped_level_with_a_party(level, bot):
    run = BotRun(with_party(load_level(level), 4, "best"), bot_kind(bot), (), 1000)
    assert run.run(0)["result"] != "playing"


def test_the_cautious_bot_creeps_until_its_followers_are_off_a_noisy_floor(tmp_path):
    listener = {"route": [[7, 0]], "facing": "n"}
    drawing = "............\n" * 2 + "######.#####\n" + "...@.~~....>\n"
    level = load_level(corridor(tmp_path, map=drawing, sentry=[listener]))
    assert play_on(Game(level), "cautious").ghost


@pytest.mark.parametrize(
    ("way", "chance"), [("each", 0.95 * 0.45 * 0.6), ("half", TWO_OF_THREE), ("best", 0.95), ("worst", 0.45)]
)
def test_the_solver_bot_is_a_ghost_as_often_as_the_rules_say(tmp_path, way, chance):
    (row,) = footpad.playtest(corridor(tmp_path, way), bots="solver", runs=300).rows
    assert row["chance"] == pytest.approx(chance) and row["at_most"] >= row["chance"]
    assert abs(row["ghost_rate"] - chance) < 3.5 * sqrt(chance * (1 - chance) / 300)


def batch(level, ways):
    with Runner(1) as runner:
        return playtest(runner, [str(level)], bots=["solver"], vary=[("rules.world.party", ways)], runs=30)


def test_a_playtest_says_which_member_was_noticed_by_whom_and_where(tmp_path):
    (result,) = batch(corridor(tmp_path), ["worst"])
    (seen,) = sightings([result])
    assert (seen.member, seen.sentry, seen.runs) == ("Bo", "Watcher 1", 30 - result.tally.counts["ghost"])
    assert seen.at in ((5, 3), (6, 3))
    assert result.as_json()["noticed"] == [{"who": 2, "sentry": 1, "at": seen.at, "runs": seen.runs}]
    assert result.tally.walked[3 * 14 + 2] == 30  # Only Cy steps on this cell.


def test_one_report_sets_the_ways_side_by_side(tmp_path):
    level = corridor(tmp_path, player={"name": "<b>Ann", "srd5": {"hp": 5, "stealth": 9}})
    page = render_report(batch(level, ["unseen", "half", "best"]), range(30))
    table = page[page.index("How the party rolls") :].split("</table>")[0]
    assert table.index(">unseen<") < table.index(">half<") < table.index(">best<") < table.index("95.0%")
    assert "&lt;b&gt;Ann" in table and "<b>Ann" not in page
    assert page.count("Sentries ignore the 2 allies") == 1 and "Who was noticed by whom" in page


def test_a_bound_is_shown_rounded_up_and_is_not_called_exact(tmp_path):
    (result,) = batch(corridor(tmp_path), ["each"])
    result = replace(result, chance=Fraction(1, 4), exact=False, at_most=Fraction(1, 3))
    page = render_report([result], range(30))
    assert result.odds == "25.0% (1/4), best found; at most 33.4%"
    assert "best found; at most 33.4%</small>" in page and "xact chance of the best" not in page
