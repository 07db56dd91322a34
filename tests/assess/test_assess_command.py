"""`footpad assess`, its report and its API."""

import json
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pytest

import footpad
from footpad.cli.app import main
from footpad.studies.assessments import wording
from footpad.studies.assessments.aside import work_out
from footpad.studies.assessments.assessment import Assessment
from footpad.studies.assessments.blind.path import blind_path
from footpad.studies.assessments.figures import Figure
from footpad.studies.assessments.findings import Findings
from footpad.studies.background.lane import lane
from footpad.studies.batches.batch import Runner
from scenes import level

# The sentry looks down the slit for half of its lap, and no roll gets by it then.
SLIT = """
name = "<b>Slit\\u001b[31m"
player = {name = "Sneak", srd5 = {hp = 5, stealth = 2}, osr = {hp = 5}}
map = '''
###.###
###.###
###.###
###.###
###.###
#@...>#
'''
[[sentry]]
name = "<script>Eye"
route = [{at = [3, 0], wait = 4, face = "s"}, {at = [3, 0], wait = 4, face = "n"}]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    Path("slit.toml").write_text(SLIT)


def ask(capsys, options, code="0"):
    with pytest.raises(SystemExit, match=code):
        main(["assess", "slit.toml", "--runs", "10", "--jobs", "1", *options.split()])
    return capsys.readouterr()


def test_the_json_tells_exact_chances_from_estimates(capsys):
    told = json.loads(ask(capsys, "--json").out)
    assert (told["blind"]["ghost"], told["perfect"]) == ("1/2", {"ghost": "1", "quiet": "1", "escape": "1"})
    for estimate in (told["blind"]["quiet"], told["blind"]["escape"], *told["watchful"].values()):
        assert estimate["low"] <= estimate["rate"] <= estimate["high"]
    assert [(each["sentry"], each["risk"], each["at"]) for each in told["sentries"]] == [(1, 0.5, [3, 5])]
    assert [(each["change"], each["ghost"]) for each in told["changes"]] == [("sentry", "1")]


def test_a_slower_stance_and_a_longer_path_cross_the_slit_for_longer(capsys):
    # The sentry looks away for four ticks of eight. Creeping needs two of them, and crossing twice three.
    assert json.loads(ask(capsys, "--json --stance crouch").out)["blind"]["ghost"] == "3/8"
    assert json.loads(ask(capsys, "--json --via 4,5 --via 3,5").out)["blind"]["ghost"] == "1/4"


def test_several_rulesets_keep_the_first_at_the_top(capsys):
    told = json.loads(ask(capsys, "--json --rules sentry-removal --rules silent-takedown").out)
    assert [each["rules"] for each in told["rulesets"]] == ["sentry-removal", "silent-takedown"]
    assert told["rulesets"][0] == {key: value for key, value in told.items() if key != "rulesets"}


def test_names_stay_text_on_the_terminal_and_in_the_report(capsys):
    shown, page = ask(capsys, "--report page.html").out, Path("page.html").read_text("utf-8")
    assert "<script>Eye sees the sneak plainly at 3,5" in shown and "50% (exactly 1/2)" in shown
    assert "&lt;script&gt;Eye sees the sneak plainly" in page and "&lt;b&gt;Slit" in page
    assert "<script" not in page and "\x1b" not in shown + page


@pytest.mark.parametrize(
    ("options", "words"),
    [("--via 0,0", "0,0 is in a wall"), ("--via here", "is not a cell"), ("--stance crouh", "'crouch'?")],
)
def test_a_bad_option_gets_one_line(capsys, options, words):
    (message,) = ask(capsys, options, "2").err.splitlines()
    assert words in message


def test_the_api_gives_the_same_for_any_number_of_workers():
    alone = footpad.assess("slit.toml", runs=10)
    assert alone.blind["ghost"] == Fraction(1, 2) and alone.changes[0]["ghost"] == 1
    assert footpad.assess("slit.toml", runs=10, jobs=2) == alone
    assert "<script" not in alone._repr_html_()


def test_blind_plays_agree_with_the_exact_chance():
    # Whoever is seen here is spotted, so a quiet win is a ghost's.
    quiet = footpad.assess("slit.toml", runs=100).blind["quiet"]
    assert quiet["low"] <= 0.5 <= quiet["high"] < 0.7


@pytest.mark.parametrize("wrong", [{"via": [(1, 2, 3)]}, {"via": "3,5"}, {"stance": "fly"}, {"runs": 0}])
def test_the_api_names_a_wrong_argument(wrong):
    with pytest.raises(footpad.FootpadError, match=next(iter(wrong))):
        footpad.assess("slit.toml", **wrong)


def test_an_estimate_of_one_plan_leaves_room_for_a_better_plan():
    plan = SimpleNamespace(chance=Fraction(3, 5), interval=(0.5, 0.7), estimate=True, at_most=Fraction(1))
    assert Figure.solved(plan).detail == "50–100%"


def test_the_watchful_row_is_the_same_from_another_process():
    made = level("@.>")
    with Runner(resumes=False) as runner:
        here = Assessment(runner, made, blind_path(made), seed=3).finish(["watchful"])
    away = lane("assess watchful").start(work_out, made, blind_path(made), ["watchful"], 3)
    assert away.future.result(60).found.table == here.table


def test_a_plan_that_is_not_proved_best_is_never_called_exact():
    figure = Figure.between(Fraction(1, 2), Fraction(3, 4))
    assert (figure.words, figure.detail) == ("at least 50%", "or up to 75%")
    assert figure.as_json() == {"rate": 0.5, "low": 0.5, "high": 0.75, "at_least": "1/2", "at_most": "3/4"}


def test_rounding_never_makes_an_estimate_look_certain():
    # With none in 2,000, Wilson's interval reaches 3.84 / 2,003.84, which is 0.2%.
    assert (Figure.sampled(0, 2_000).detail, Figure.sampled(2_000, 2_000).detail) == ("0–1%", "99–100%")
    assert (wording.rough(0.997), wording.rough(0.003), wording.rough(1)) == (">99%", "<1%", "100%")


def test_a_cell_beyond_the_exit_is_not_said_to_be_on_the_way():
    made = level("@.>..")
    words = wording.route(Findings(made, blind_path(made, [(1, 0), (4, 0)])))
    assert words.endswith("2 steps, by way of 1,0. It leaves by the exit at 2,0 before it gets to 4,0.")
