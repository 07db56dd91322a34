import csv
import html
import re
from pathlib import Path

import pytest

from footpad.bots.bot import Bot
from footpad.formats.options.overrides import Overrides
from footpad.intervals import mean, rate
from footpad.studies.batches.batch import Runner
from footpad.studies.playtests.bot_runs import BotRun
from footpad.studies.playtests.playtest import playtest
from scenes import level

NAME = "=<script>$\\frac{$"
YARD = f"""name = '{NAME}'
light = "dim"
map = '''
@....$.>
###.####
###.####
###.####
'''
[[sentry]]
name = "<img src=x>"
route = [[3, 3]]
facing = "n"
"""


@pytest.fixture(autouse=True)
def yard(footpad):
    Path("yard.toml").write_text(YARD)


def test_intervals_agree_with_scipy():
    from scipy import stats

    for hits in (0, 7, 20):
        assert rate(hits, 20)[1:] == pytest.approx(stats.binomtest(hits, 20).proportion_ci(method="wilson"))
    assert mean([9, 11, 13])[1:] == pytest.approx(stats.ttest_1samp([9, 11, 13], 0).confidence_interval())


def test_the_solver_bot_ghosts_as_often_as_the_exact_chance(footpad):
    # One glimpse in dim light: d20 + 0 must beat 10 + 2 - 5.
    line = "playtest yard.toml --bot solver --runs 600 --jobs 1 --set attacker.srd5.stealth=0 --json"
    (result,) = footpad(line)["results"]
    assert result["chance"] == "13/20"
    assert result["ghost_low"] < 13 / 20 < result["ghost_high"]


@pytest.mark.parametrize("rules", ["silent-takedown", "sentry-removal", "stealth-as-combat", "sneak-attack"])
def test_the_temperaments_differ(footpad, rules):
    bots = "--bot cautious --bot assassin --bot rusher"
    line = f"playtest gatehouse --rules {rules} --runs 4 --jobs 1 {bots} --json"
    cautious, assassin, rusher = footpad(line)["results"]
    assert cautious["ghost"] > 0 == assassin["ghost"] == rusher["ghost"]
    assert rusher["alarm"] == 4
    assert sum(action["taken"] for action in assassin["actions"].values()) >= 4


def test_any_number_of_workers_gives_the_same_results(footpad):
    line = "playtest yard.toml --runs 55 --ticks 20 --brain wander+team --json --jobs"
    assert footpad(f"{line} 1") == footpad(f"{line} 2")


@pytest.mark.parametrize(("settings", "kept"), [((), 100), (("target.srd5.hp=3",), 0)])
def test_a_stopped_batch_resumes_unless_it_has_changed(footpad, settings, kept):
    def stop(what, done, total):
        if done == 100:
            raise KeyboardInterrupt

    def batch(runner, settings=()):
        with runner:
            overrides = Overrides(settings=settings)
            return playtest(runner, ["yard.toml"], bots=["solver"], runs=130, overrides=overrides)[
                0
            ].as_json()

    with pytest.raises(KeyboardInterrupt):
        batch(Runner(progress=stop))
    for journal in Path("cache/batches").iterdir():
        journal.write_bytes(journal.read_bytes() + b"\neAGLN")
    resumed, fresh = Runner(), Runner()
    assert batch(resumed, settings) == batch(fresh, settings)
    assert (resumed.resumed, fresh.resumed) == (kept, 0)


def test_the_report_keeps_names_as_text_and_its_commands_replay_the_runs(footpad):
    Path("it's a yard.toml").write_text(YARD)
    footpad(
        'playtest "it\'s a yard.toml" --bot rusher --bot solver --rules sentry-removal --runs 9 --jobs 1 '
        "--vary target.osr.hp=3,30 --report r.html --csv r.csv"
    )
    page = Path("r.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;img src=x&gt;" in page
    assert next(csv.DictReader(Path("r.csv").read_text().splitlines()))["level"] == f"'{NAME}"
    runs = re.findall(r'"quiet">([^:<]+):[^<]* (\d+) ticks</div>\s*<pre>footpad (.*?)</pre>', page)
    assert len(runs) > 1
    for title, ticks, command in runs:
        replay = footpad(f"{html.unescape(command)} --json")
        ending = {"death": "dead", "capture": "captured"}.get(title.split()[1], "escaped")
        assert (replay["ticks"], replay["result"], replay["ghost"]) == (int(ticks), ending, "ghost" in title)


def test_a_post_is_measured_as_worked_out_by_hand(footpad):
    # It sees its own cell and the two ahead. The two behind are idle for 1, 2 … 40 ticks.
    Path("hall.toml").write_text("map = '.....'\n[[sentry]]\nroute = [[2, 0]]\nfacing = 'e'")
    Path("e.toml").write_text("levels = 'hall.toml'\nbrains = ['route']\nticks = 40\nseeds = 2\nchases = 1")
    (row,) = footpad("experiment e.toml --jobs 1 --json")["results"]
    assert row["mean_idleness"] == pytest.approx(2 / 5 * 20.5)
    assert (row["worst_idleness"], row["coverage"], row["predictability"]) == (40, 0.6, 1)
    assert (row["chases"], row["recapture_rate"]) == (0, None)
    assert len(Path("e-results/runs.csv").read_text().splitlines()) == 3


def test_a_map_and_a_count_are_enough_to_stage_chases(footpad):
    Path("e.toml").write_text(
        "levels = ['warren']\nbrains = ['route', 'occupancy']\nsentries = 1\nseeds = 1\nchases = 16\n"
        "measure = 'recapture'"
    )
    last_known, occupancy = footpad("experiment e.toml --jobs 1 --json")["results"]
    assert last_known["chases"] == occupancy["chases"] > 8
    assert 0 < occupancy["recapture_rate"] < 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("levels = ['warren']\nbrains = ['wander']", "has no sentries"),
        ("levels = ['warren']\nsentries = [2]\nbrains = ['wandr']", "line 3"),
        ("levels = ['warren']\nsentries = [2]\nbrains = ['team', 'team']", "twice"),
        ("levels = ['warren']\nsentries = [2]\nbrains = ['team']\nseed = 3", "seeds"),
    ],
)
def test_check_names_the_fault_in_an_experiment(footpad, text, message):
    Path("e.toml").write_text(text)
    code, _, error = footpad("check e.toml")
    assert (code, message in error) == (2, True)


@pytest.mark.parametrize(("word", "blows"), [("strike", 1), ("rules.strike", 1), ("wait", 0)])
def test_a_blow_is_weighed_against_the_others_however_it_is_spelt(word, blows):
    class Once(Bot):
        def move(self, game):
            return None if game.ticks else word

    record = BotRun(level("@1.>", "e", light="dark"), Once, (), 5).run(0)
    assert ["strike" in chances for chances in record["weighed"]] == [True] * blows
