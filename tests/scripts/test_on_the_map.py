"""Rule files get what shipped rules get: play, the solver, replays, batches and environments."""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest

import footpad
from footpad.cli.app import main
from footpad.dice.seeded import SeededDice
from footpad.formats.replays import load_replay
from footpad.formats.ruleset.rulesets import load_ruleset, save_ruleset
from footpad.planning.solver import solve
from footpad.rules.core.memory import Minds
from footpad.rules.systems import RULE_FILES
from footpad.sim.events import Rolled
from footpad.sim.queries.remembered import player_gauges, sentry_gauges
from planning.comparisons import SCRIPTS, is_exactly_best
from planning.random_levels import small_game
from scenes import game, only, play, sentry, wait
from scripts.house_rules import HOUSE_RULES, WARY, ruleset_named
from scripts.scripted import outcomes, rules, table

BACKS = "###1###2###3###\n###.###.###.###\n@.............>"


@pytest.mark.parametrize(("name", "mid_game"), [(name, mid_game) for name, _, mid_game in SCRIPTS])
def test_the_solver_equals_brute_force(name, mid_game):
    assert is_exactly_best(small_game(ruleset_named(name), mid_game)) > 0


def test_brute_force_is_tried_under_every_rule_that_remembers():
    assert {name for name, _, _ in SCRIPTS} == {*RULE_FILES, *HOUSE_RULES} - {"percentile"}


@pytest.mark.parametrize(
    ("script", "links"),
    [
        ("for s in sentries:\n    n = s.wary\n    s.wary = max(0, n - level.clock)", False),
        ("for s in sentries:\n    level.clock += s.wary", True),
        ("n = 0\nfor s in sentries:\n    s.wary += n\n    n = s.wary", True),
        ("for s in sentries:\n    if s.wary:\n        return\n    s.wary = 1", True),
        ("for s in sentries:\n    s.wary = len(sentries)", True),
        ("for s in sentries:\n    pass\ns.wary = 1", True),
        ("sentry = sentries[0]\nsentry.wary = 1", True),
    ],
)
def test_whether_one_sentry_can_sway_another(script, links):
    ruleset = rules("return 'unnoticed'", each_round=script, memory=WARY | {"level": {"clock": 0}})
    assert ruleset.links_sentries == links


def test_a_slip_warns_every_sentry():
    # Each roll is 1/2 until a slip and 1/3 after it, and the slip may come at any of the three.
    g = game(BACKS, "n", "n", "n", rules=HOUSE_RULES["word spreads"])
    half, third = Fraction(1, 2), Fraction(1, 3)
    assert solve(g).chance == half * third**2 + half**2 * third + half**3 + half**3


def texts(gauges):
    return [gauge.text for gauge in gauges]


def test_a_clock_fills_and_suspicion_fades():
    g = game(BACKS, "n", "n", "n", rules="alert-clock")
    assert texts(player_gauges(g)) == ["clock 0/4"]
    play(g, "e e e/force=3,2 e e e e/force=1,5")
    assert texts(player_gauges(g)) == ["clock 3/4"] and g.state.ghost
    g = game(BACKS, "n", "n", "n", rules="opposed-pools")
    play(g, "e e e/force=" + ",".join("1" * 20) + " e")
    assert [texts(sentry_gauges(g, sentry(g, n))) for n in (1, 2)] == [["suspicion 1/2"], []]
    wait(g, 2)
    assert not sentry_gauges(g, sentry(g)) and not g.state.memory


@pytest.mark.parametrize(
    ("moves", "hidden"),
    [("e e e e", True), ("e e e n takedown/force=20,20", False), ("run e e", False), ("e e throw:e", True)],
)
def test_hiding_ends_with_an_attack_or_a_noise_of_your_own(moves, hidden):
    g = game(BACKS, "n", "n", "n", rules="hide-action", light="dark", stones=1)
    play(g, "hide/force=19")
    assert len(player_gauges(g)) == 1
    play(g, moves)
    assert bool(player_gauges(g)) == hidden


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A level beside a designer's own copy of the alert clock, whose size is 2."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    assert command("rules --new mine.toml --from alert-clock") == 0
    path = Path("mine.toml")
    path.write_text(path.read_text().replace("value = 4", "value = 2"))
    Path("yard.toml").write_text(
        'rules = "mine.toml"\nmap = "###.###\\n###.###\\n@.....>"\n[[sentry]]\nroute = [[3, 0]]\nfacing = "n"'
    )
    return path


def command(words, *more):
    with pytest.raises(SystemExit) as stopped:
        main([*words.split(), *more])
    return stopped.value.code


def test_a_new_file_never_replaces_one_and_may_start_from_any_ruleset(mine):
    before = mine.read_text()
    assert command("rules --new mine.toml") == 2 and mine.read_text() == before
    Path("deep").mkdir()
    Path("child.toml").write_text('extends = "mine.toml"\n[define.alert-clock.stats]\nprowl = 1')
    for name in ("sentry-removal", "child.toml"):
        assert command(f"rules --new deep/{name[:5]}.toml --from {name}") == 0
        assert load_ruleset(f"deep/{name[:5]}.toml").in_slots == load_ruleset(name).in_slots


def test_a_new_file_in_a_linked_folder_finds_the_one_that_it_extends(mine):
    Path("far/away").mkdir(parents=True)
    Path("link").symlink_to("far/away")
    Path("base.toml").write_text('extends = "sentry-removal"\n[world]\nround = 4')
    assert command("rules --new link/new.toml --from base.toml") == 0
    assert load_ruleset("link/new.toml").world.round == 4


def test_a_replay_and_a_saved_ruleset_carry_the_scripts(mine, capsys):
    assert command("run yard.toml --save run.replay --moves", "e e e/force=3,2 e") == 0
    ruleset = load_ruleset(mine)
    save_ruleset(ruleset, Path("saved.toml"))
    mine.unlink()
    assert load_ruleset("saved.toml") == ruleset and "\nif best < 6:\n" in Path("saved.toml").read_text()
    assert command("check run.replay") == 0
    assert "the rules still give what was recorded" in capsys.readouterr().out
    assert load_replay(Path("run.replay")).level.rules == ruleset


def test_workers_play_by_the_file_as_it_is_now(mine):
    def ghosts():
        return footpad.playtest("yard.toml", bots=["solver"], runs=20, jobs=2).rows[0]["ghost"]

    assert footpad.solve("yard.toml").chance == Fraction(3, 4) and 0 < ghosts() < 20
    mine.write_text(mine.read_text().replace('"noticed" if level.clock >= size else ', ""))
    assert ghosts() == 20


def test_a_pickled_ruleset_keeps_its_values_and_its_lines(mine):
    mine.write_text(mine.read_text().replace("min(size, ", "min(9 // (size - 3), "))
    ruleset = load_ruleset(mine).changed(settings={"alert-clock.size": 3})
    twin, messages = pickle.loads(pickle.dumps(ruleset)), set()
    for each in (ruleset, twin):
        with pytest.raises(footpad.FootpadError, match=r"mine\.toml, line \d+") as error:
            outcomes(each)
        messages.add(str(error.value))
    assert twin == ruleset and len(messages) == 1


def test_a_game_survives_a_script_that_fails(mine):
    mine.write_text(mine.read_text().replace("if best < 6", "if 1 // level.clock"))
    g = footpad.Game(footpad.load_level("yard.toml"))
    g.step("e e")
    with pytest.raises(footpad.FootpadError, match="divides by zero"):
        g.step("e")
    assert g.ticks == 2


@pytest.mark.parametrize("line", ["note('Dong')", "n = roll('Dong', 'd2')\nlevel.clock += n - n"])
def test_a_round_that_rolls_or_notes_is_logged_every_time(line):
    ruleset = table("return 'unnoticed'", each_round=line, memory={"level": {"clock": 0}})
    events = wait(game("@.>", rules=ruleset, settings=["rules.world.round=2"]), 5)
    assert [event.roll.label for event in only(events, Rolled)] == ["Dong"] * 3


def test_a_round_with_no_dice_goes_by_its_parameters_and_by_memory():
    keys = {"parameters": {"pace": 1}, "memory": {"level": {"clock": 0}}}
    ruleset = rules("return 'unnoticed'", each_round="level.clock += pace", **keys)
    for pace, clock in ((1, 0), (1, 4), (2, 4)):
        minds = Minds((("clock", clock),), (), ())
        (change,) = ruleset.changed(settings={"mine.pace": pace}).each_round(minds, SeededDice(0))
        assert change.state == clock + pace
