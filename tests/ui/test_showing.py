import tomllib
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageChops

from footpad.cli.app import main
from footpad.formats.level.levels import load_level
from footpad.formats.replays import load_replay, save_replay
from footpad.planning.solution import Solution
from footpad.planning.solver import solve
from footpad.sim.events import Rolled
from footpad.sim.game import Game
from footpad.sim.moves import Move, parse_moves
from footpad.sim.replay.playback import play_back, record
from footpad.sim.state.actor import FOREVER
from footpad.ui.history.rerun import rerun
from footpad.ui.history.session import Session
from footpad.ui.history.tick_index import TickIndex
from footpad.ui.pictures import route_picture
from footpad.ui.pictures.film import Film
from footpad.ui.play.result import ResultDialog
from footpad.ui.playback.compare import CompareScene
from footpad.ui.playback.replay_scene import ReplayScene
from scenes import level

WINS = tomllib.loads((Path(__file__).parents[1] / "recorded_wins.toml").read_text())
GUARD = {"facing": "e", "creature": "guard"}


def ambush(**keys):
    """One step east brings a stealth check, and leaves the player behind the guard."""
    return level("@..1....\n.......>", GUARD, light="dark", **keys)


@cache
def recorded(name):
    return record(load_level(name), WINS[name]["seed"], parse_moves(WINS[name]["moves"]))


def rolls(scene):
    return [e.roll for turn in scene.session.history for e in turn.events if isinstance(e, Rolled)]


def drop(window, path):
    window.post(pygame.DROPFILE, file=str(path))
    window.app.frame()
    return window.app.scene


def test_rewinding_then_replaying_gives_identical_events():
    replay = recorded("07-sentry-removal")
    session = Session.of(play_back(replay))
    for number in reversed(range(len(replay.turns))):
        session.seek(number)
        again = [session.play(turn.move).events for turn in replay.turns[number:]]
        assert again == [turn.events for turn in replay.turns[number:]]


def test_the_future_is_kept_until_another_move_replaces_it(window):
    scene = window.start(level("@....>\n......"))
    window.press("e e e rewind rewind rewind rewind e forward")
    assert scene.game.state.player.at == (2, 0) and "2 / 3" in window.text
    window.press("rewind s forward")
    assert scene.game.state.player.at == (1, 1) and "2 / 2" in window.text


def test_a_click_on_the_timeline_goes_to_that_tick(window):
    scene = window.start(level("@........>"))
    window.press("e " * 8)
    window.click("Timeline")
    assert scene.game.state.player.at == (4, 0)


def test_rewinding_stops_inside_a_slow_move_and_play_branches_from_its_start(window):
    scene = window.start(level("@....>\n......"))
    window.press("crouch e e")
    for action, ticks in (("rewind", (3, 2, 1, 0)), ("forward", (1, 2, 3, 4)), ("rewind", (3,))):
        for tick in ticks:
            window.press(action)
            assert f"{tick} / 4" in window.text and ("INSIDE A MOVE" in window.text) == tick % 2
    window.press("s")
    assert scene.game.state.player.at == (1, 1) and "4 / 4" in window.text
    window.press("e")
    window.click("Timeline")
    assert "3 / 6" in window.text


def test_a_reel_shows_the_ticks_inside_a_slow_move():
    index = TickIndex(Session.of(play_back(record(level("@...>"), 0, parse_moves("crouch e e")))).history)
    assert [index.at(tick).game.ticks for tick in range(5)] == [0, 1, 2, 3, 4]
    told = [event for tick in range(5) for event in index.at(tick).events]
    assert told == [event for turn in index.turns for event in turn.events]


def test_a_die_is_forced_marked_and_rerolled(window):
    scene = window.start(ambush())
    window.press("e force")
    window.type("none")
    assert "whole numbers" in window.text
    window.press("back force")
    window.type("99")
    assert (rolls(scene)[0].faces, scene.game.ticks) == ((20,), 1) and "(forced)" in window.text
    seen = set()
    for _ in range(6):
        window.press("reroll")
        seen.add(rolls(scene)[0].faces)
    assert len(seen) > 2 and scene.game.ticks == 1 and not rolls(scene)[0].forced


def test_forcing_the_faces_on_offer_changes_nothing_even_with_advantage(window):
    scene = window.start(ambush())
    scene.play(Move("e", forced=(20,)))
    scene.play(Move("takedown", forced=(2, 5, 3)))
    before = [roll.faces for roll in rolls(scene)]
    assert before[1:3] == [(5,), (3,)]
    window.press("force confirm")
    assert [roll.faces for roll in rolls(scene)] == before and all(roll.forced for roll in rolls(scene))


def test_the_key_that_opens_a_text_field_is_not_typed_into_it(window):
    scene = window.start(ambush())
    window.press("e")
    window.key("shift+n")
    window.post(pygame.TEXTINPUT, text="N")
    window.app.frame()
    window.type("7")
    assert rolls(scene)[0].faces == (7,)


def test_a_big_roll_is_shown_and_the_next_key_both_skips_it_and_moves(window):
    scene = window.start(ambush())
    scene.play(Move("e", forced=(17,)))
    window.app.frame(0.5)
    assert {"17", "Unnoticed"} <= {text for text, _ in window.app.ui.texts}
    window.press("w")
    assert "Unnoticed" not in window.text and scene.game.state.player.at == (0, 0)


def test_a_saved_run_keeps_a_change_of_rules_and_opens_when_dropped(window, tmp_path):
    scene = window.start(ambush())
    window.press("wait")
    scene.change_level(replace(scene.level, rules=scene.level.rules.changed(stealth="ac-check")))
    window.press("e save")
    window.type(str(tmp_path / "mine"))
    playback = play_back(load_replay(tmp_path / "mine.replay"))
    assert playback.divergence is None
    assert [g.rules.stealth.name for g in playback.games[1:]] == ["passive-perception", "ac-check"]
    watched = drop(window, tmp_path / "mine.replay")
    window.until(lambda: not watched.playing)
    assert watched.game.state.player.at == (1, 0)
    window.press("rewind confirm s")
    assert window.app.scene.game.state.player.at == (0, 1)


def test_a_replay_that_the_rules_no_longer_give_says_so_and_still_plays(window, tmp_path):
    save_replay(replace(recorded("07-sentry-removal"), seed=3), tmp_path / "old.replay")
    scene = drop(window, tmp_path / "old.replay")
    scene.go(scene.last)
    window.press("confirm")
    assert "the recording has" in window.text and scene.game.result == "escaped" and window.app.scene is scene


def test_a_damaged_replay_is_named_and_left_alone(window, tmp_path):
    (path := tmp_path / "cut.replay").write_text("seed = 1")
    drop(window, path)
    assert "cut short" in window.text and path.read_text() == "seed = 1"


def test_two_rulesets_part_where_one_kills_and_the_other_knocks_out(window):
    turns = Session.of(play_back(recorded("07-sentry-removal"))).history
    mine = turns[0].game.level
    assert CompareScene(window.app, turns, mine).parting is None
    window.app.push(scene := CompareScene(window.app, turns, replace(mine, rules=ambush().rules)))
    window.until(lambda: not scene.playing)
    assert turns[scene.at].move.verb == "knockout" and scene.sides[1].turns[scene.at].move.verb == "takedown"
    assert "unconscious at 5,3 on the left, and dead at 5,3 on the right" in window.text


def test_in_real_time_ticks_pass_while_the_player_idles(window):
    scene = window.start(level("@.>"))
    window.app.frame(5)
    window.press("real-time")
    for _ in range(3):
        window.app.frame(0.5)
    assert scene.game.ticks == 3


def render(*words):
    with pytest.raises(SystemExit) as stop:
        main(["render", *map(str, words)])
    return stop.value.code


def test_a_replay_is_filmed_with_frames_between_the_ticks(tmp_path):
    save_replay(record(level("@...>"), 0, parse_moves("e e")), tmp_path / "run.replay")
    assert render(tmp_path / "run.replay", "-o", tmp_path / "run.GIF", "--width", 300, "--height", 200) == 0
    with Image.open(tmp_path / "run.GIF") as film:
        assert film.size == (300, 200) and film.n_frames > 2 * 3


def test_a_levels_picture_follows_its_patrols(tmp_path):
    for name, tick in (("b", 3), ("c", 5)):
        assert render("gatehouse", "-o", tmp_path / f"{name}.png", "--width", 260, "--to", tick) == 0
    with Image.open(tmp_path / "b.png") as early, Image.open(tmp_path / "c.png") as late:
        assert ImageChops.difference(early, late).crop((70, 10, 180, 90)).getbbox()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["-o", "x.jpg"], ".png, .gif or .html"),
        (["-o", "x.gif", "--from", 9, "--to", 3], "--from 9"),
        (["-o", "x.gif", "--to", 500, "--width", 4000], "past the limit"),
    ],
)
def test_a_film_that_cannot_be_made_says_why(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    assert render("01-cones", *words) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())


def enter(window, way_in):
    replay = recorded("07-sentry-removal")
    playback = play_back(replace(replay, seed=3) if way_in == "diverged" else replay)
    scene = window.start(replay.level)
    scene.adopt(Session.of(play_back(replay)))
    if way_in == "result":
        window.until(lambda: isinstance(window.app.scene, ResultDialog))
    elif way_in in ("replay", "diverged"):
        window.app.push(ReplayScene(window.app, playback))
        window.press("e e e e")
    else:
        scene.rewinder.seek(3)
        window.press(f"forward {way_in}")
    window.app.frame(0.4)


WAYS_IN = ["", "force", "settings", "compare action-1 confirm", "replay", "diverged", "result"]
WAYS_IN += ["real-time", "back levels generate"]


def test_no_text_overlaps_in_the_smallest_window_with_the_largest_text(window):
    size = window.app.window.size = 1024, 640
    window.app.text_scale = 1.3
    for way_in in [*WAYS_IN, "back levels"]:
        enter(window, way_in)
        for (a, first), (b, second) in combinations(window.app.ui.texts, 2):
            assert not first.inflate(0, -6).colliderect(second.inflate(0, -6)), (way_in, a, b)
            assert first.left > 0 and first.right < size[0], (way_in, a)


def test_saving_over_a_file_asks_first_and_offers_another_name(window, tmp_path):
    (taken := tmp_path / "run.replay").write_text("mine")
    window.start(level("@..>"))
    window.press("e save")
    window.type(str(tmp_path / "run"))
    assert "Replace run.replay?" in window.text
    window.click("Another name")
    window.type("other")
    assert taken.read_text() == "mine" and "Saved" in window.text
    window.press("save")
    window.type(str(taken))
    window.click("Replace it")
    assert taken.read_bytes() == (tmp_path / "other.replay").read_bytes()


def moves_under(rules, session):
    other = replace(session.game.level, rules=level("@>", rules=rules).rules)
    return [str(turn.move) for turn in rerun(session.history, other)[1:]]


@pytest.mark.parametrize("word", ["hide", "rules.hide"])
def test_an_action_with_a_verbs_name_is_compared_and_filmed_as_the_action(word):
    session = Session(Game(ambush(rules="hide-action")))
    session.play(Move(word))
    assert moves_under("silent-takedown", session) == ["wait"]
    assert "Hide: the exact chance is" in Film(session.history)._odds(1)


def test_a_verb_with_an_actions_name_is_compared_and_filmed_as_the_verb():
    session = Session(Game(level("*@1.>", GUARD, light="dark", rules="hide-action")))
    session.game.state.sentries[0].conditions = {"dead": FOREVER}
    session.play(Move("drag"))
    session.play(Move("w"))
    began = session.game.ticks
    session.play(Move("hide"))
    assert session.game.state.sentries[0].stashed
    assert moves_under("silent-takedown", session) == ["drag", "w", "hide"]
    assert Film(session.history)._odds(began + 1) is None


@pytest.mark.parametrize(
    ("exact", "words"), [(True, "no ghost route"), (False, "no ghost route found; at most 50%")]
)
def test_a_routes_picture_says_that_there_is_none_only_if_that_is_proved(exact, words):
    assert route_picture._verdict(Solution(None, exact, bound=Fraction(1, 2))) == words


@pytest.mark.parametrize(
    ("doubts", "words"),
    [
        ({"interval": (0.9, 1.0)}, "about 100% (90% to 100%) in 1 tick"),
        ({"estimate": True}, "100% in 1 tick, for this seed only"),
        ({}, "100% in 1 tick (the best found)"),
    ],
)
def test_a_routes_picture_marks_an_estimate(doubts, words):
    route = solve(Game(level("@>"))).route
    assert route_picture._verdict(Solution(route, False, **doubts)) == words
