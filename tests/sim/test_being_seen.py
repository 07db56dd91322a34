from fractions import Fraction

import pytest

from footpad.sim import events as ev
from footpad.sim.foresight.preview import next_poses, preview
from footpad.sim.queries.explain import explain, sight_map
from scenes import game, only, play, sentry, wait

SURE = ["attacker.srd5.stealth=30"]


def triggers(events):
    return [(check.tick, check.trigger) for check in only(events, ev.Checked)]


@pytest.mark.parametrize(
    ("drawing", "light", "stance", "sight"),
    [
        ("1....@", "bright", "walk", "plain"),
        ("1....@", "dim", "walk", "glimpse"),
        ("1....@", "dark", "walk", "nothing"),
        ("1@", "dark", "crouch", "plain"),
        ("1...c@", "bright", "walk", "glimpse"),
        ("1...c@", "bright", "crouch", "nothing"),
        ("1..c.@", "bright", "crouch", "plain"),
        ("1..=.@", "bright", "walk", "plain"),
    ],
)
def test_what_a_sentry_gets(drawing, light, stance, sight):
    g = game(drawing, "e", light=light)
    g.play(stance)
    assert sight_map(g, sentry(g))[g.state.player.at] == sight
    assert explain(g, g.state.player.at)[0].sight == sight
    events = g.play("wait/force=20")
    assert bool(only(events, ev.Spotted)) == (sight == "plain")
    assert triggers(events) == ([(1, "glimpse")] if sight == "glimpse" else [])


def test_foliage_hides_you_unless_you_are_adjacent():
    g = game("1*.*@", "e")
    assert sight_map(g, sentry(g)) == {(1, 0): "plain", (2, 0): "plain", (3, 0): "nothing", (4, 0): "plain"}


@pytest.mark.parametrize(
    ("trait", "facing", "sight"), [("darkvision", "e", "glimpse"), ("blindsight", "w", "plain")]
)
def test_other_senses(trait, facing, sight):
    g = game("1...@", facing, light="dark", settings=[f'target.traits=["{trait}"]'])
    assert explain(g, (4, 0))[0].sight == sight


def test_a_lantern_lights_the_way_ahead_of_its_bearer():
    g = game("1......@", {"facing": "e", "lantern": 2}, light="dark")
    assert [sight_map(g, sentry(g))[x, 0] for x in (2, 3, 4, 5)] == ["plain", "glimpse", "glimpse", "nothing"]


def test_a_glimpse_is_asked_as_it_begins_and_at_each_round_start():
    g = game("#####@\n1.....", "e", light="dim", settings=SURE)
    assert triggers(play(g, "wait wait s") + wait(g, 10)) == [(3, "glimpse"), (7, "glimpse"), (13, "glimpse")]


def test_an_approach_is_asked_once_on_entering():
    g = game("@...1", "e", settings=SURE)
    assert triggers(play(g, "e e e wait w w e")) == [(2, "approach"), (7, "approach")]
    assert g.state.ghost


def test_a_wall_keeps_an_approach_from_being_asked():
    assert triggers(wait(game("@#1", "e"), 2)) == []


def test_a_runner_is_seen_in_the_cell_it_passes_through():
    g = game("#1#\n" + "#.#\n" * 6 + "@..", "s")
    assert only(play(g, "run e"), ev.Spotted)[0].at == (1, 7)


def test_a_failed_glimpse_brings_the_sentry_over_and_a_failed_approach_is_an_alarm():
    glimpsed, approached = game("1....@", "e", light="dim"), game("@.1", "e")
    for g in (glimpsed, approached):
        g.play("wait/force=1")
        assert not g.state.ghost
    assert (sentry(glimpsed).brain.mode, sentry(approached).brain.mode) == ("Investigate", "Chase")


def test_the_log_shows_the_arithmetic():
    (rolled,) = only(game("@.1", "e").play("wait/force=14"), ev.Rolled)
    assert rolled.roll.text == "Stealth 14 + 6 = 20 beats passive Perception 12 (forced)"


def test_a_patrol_that_walks_into_you_finds_you_in_the_dark():
    g = game("..@.", {"route": [[1, 0], [3, 0]], "facing": "w"}, light="dark")
    assert only(g.play("wait"), ev.Spotted)


def test_a_sleeper_sees_nothing_but_wakes_at_a_noise():
    g = game("1...~@", {"facing": "e", "asleep": True})
    wait(g, 3)
    assert sentry(g).asleep
    assert only(play(g, "w"), ev.Spotted)


def test_a_disguise_passes_in_plain_sight_until_you_act_oddly():
    g = game("1....@", "e", disguised=True)
    assert not only(play(g, "w w"), ev.Spotted)
    assert only(play(g, "crouch wait"), ev.Spotted)


def test_a_preview_multiplies_the_checks_and_changes_nothing():
    # Thief +6 against passive 12 needs a 7: 14 in 20, twice.
    g = game("#1###2#\n#.###.#\n@.....>", "n", "n")
    ahead = preview(g, ["e"] * 6)
    assert ahead.chance == Fraction(14, 20) ** 2
    assert (ahead.game.result, g.ticks) == ("escaped", 0)


def test_the_next_pose_is_where_the_sentry_then_stands():
    g = game("....#@", {"route": [[0, 0], [3, 0]]})
    for _ in range(8):
        forecast = next_poses(g)[1]
        g.play("wait")
        assert forecast == (sentry(g).at, sentry(g).facing)
