import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image

from footpad.cli.app import main
from footpad.errors import FootpadError
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.rules.core.registration import RESOLVERS
from footpad.rules.core.resolver import StealthResolver
from footpad.sim.events import Acted
from footpad.sim.game import Game
from footpad.sim.moves import parse_move
from footpad.ui.board.board import Layers
from footpad.ui.pictures.stills import thumbnail
from footpad.ui.play.actions.decision_dialog import DecisionDialog
from footpad.ui.play.result import ResultDialog
from footpad.ui.shell.display import USUAL, fitted
from planning.remembering import OneSlipEach
from scenes import level

YARD = """
    .......
    .@1....
    .......
    $.....>
"""
GUARD = {"facing": "e", "creature": "guard"}


def test_a_level_is_won_by_keys_and_restarted(window):
    scene = window.start(level("@.\n$>"))
    window.press("e sw e")
    window.until(lambda: isinstance(window.app.scene, ResultDialog))
    assert "Escaped like a ghost" in window.text
    window.click("Restart")
    assert (scene.game.ticks, scene.game.seed, window.app.scene) == (0, 0, scene)


def test_a_refused_move_says_why_and_takes_no_turn(window):
    scene = window.start(level("@#>"))
    window.press("e")
    assert "The way is blocked" in window.text
    assert len(scene.session.history) == 1


def test_pointing_explains_a_cell_and_clicking_walks_there(window):
    scene = window.start(level(YARD, GUARD))
    window.point(scene.view.camera.middle((5, 1)))
    assert "Guard 1 would see you: in the open" in window.text
    window.click(scene.view.camera.middle((0, 3)))
    window.until(lambda: scene.game.loot_left == 0)
    assert scene.game.state.player.at == (0, 3)


def test_a_walk_stops_at_a_failed_check(window):
    hall = level("@.....>\n.......\n...1...", "s", settings=["attacker.srd5.stealth=-7"])
    scene = window.start(replace(hall, space=level(".......\n###.###\n###.###").space))
    window.click(scene.view.camera.middle((6, 0)))
    window.until(lambda: "Stopped. Your approach check against Guard 1: noticed" in window.text)
    assert scene.way.walk is None and scene.game.result == "playing" and not scene.game.state.ghost


def test_the_hint_can_be_walked_to_the_exit(window):
    scene = window.start(level("$..@.>"))
    window.press("hint")
    window.until(lambda: "100% unnoticed" in window.text)
    window.press("confirm")
    window.until(lambda: scene.game.ghost)


def test_a_hint_says_why_two_sure_checks_make_three_in_four(window):
    window.start(level("######1####\n######.####\n>.@.......$", "n", stealth=OneSlipEach.name))
    window.press("hint")
    window.until(lambda: "75% (3/4) unnoticed" in window.text)
    assert "for the likeliest rolls before it" in window.text


def test_pointing_with_a_body_in_hand_does_not_call_a_safe_cell_unsafe(window):
    scene = window.start(level("...@1.>", GUARD, light="dark", player="thief"))
    for move in "wait/force=20", "takedown/force=20,20,4,4,6,6,6,6", "drag":
        scene.play(parse_move(move))
    assert scene.game.state.player.hands.dragging == 1
    window.point(scene.view.camera.middle((2, 0)))
    window.until(lambda: "straight there: 100% unnoticed" in window.text)


def settings_for_every_action(rules):
    kit = {"rules": rules, "items": ["potion"], "light": "dark"}
    guard = {**GUARD, "pocket": "smoke"}
    yield level("@1..>", guard, **kit), ""
    yield level("@.1..>", guard, **kit), "e"
    yield level("@..1.>", guard, **kit), "hide hide hide e e"
    yield level("@$.1.>", guard, **kit), "e"
    yield level("@..1.>", guard, **kit), "e e"
    yield level("@...1....>", guard, **kit), "run e"
    yield level("@.....1..>", guard, **kit), "run e wait wait"


@pytest.mark.parametrize("rules", shipped_rulesets())
def test_every_action_is_taken_by_its_key(window, rules):
    wanted = {action.name for action in load_ruleset(rules).actions if action.aim != "entrance"}
    for place, approach in settings_for_every_action(rules):
        scene = window.start(place)
        window.press(approach)
        for number, offer in enumerate(scene.offers, 1):
            if offer.action.name in wanted and not offer.refusal:
                window.press(f"restart {approach} action-{number}" + " e" * (offer.action.aim == "cell"))
                if scene.game.state.player.hands.gripping:
                    window.press("hold hold hold hold")
                events = (event for turn in scene.session.history for event in turn.events)
                wanted -= {event.action for event in events if isinstance(event, Acted) and event.who == 0}
                window.app.pop_to(scene)
    assert not wanted


def test_a_question_in_mid_action_shows_both_odds_and_waits(window):
    settings = ["rules.sentry-removal.let_it_ride=true", "target.osr.hp=60"]
    scene = window.start(level(YARD, GUARD, rules="sentry-removal", settings=settings))
    for seed, number in ((seed, n) for seed in range(9) for n in range(1, len(scene.offers) + 1)):
        scene.restart(seed)
        window.press(f"action-{number}")
        if isinstance(window.app.scene, DecisionDialog):
            break
    window.press("back")
    assert "IF YES" in window.text and "IF NO" in window.text and scene.game.ticks == 0
    window.press("no")
    assert scene.session.history[-1].move.answers == (False,)


def test_a_choice_is_stepped_and_played(window):
    scene = window.start(level(YARD, GUARD, rules="sneak-attack"))
    number, offer = next((n, o) for n, o in enumerate(scene.offers, 1) if o.choices and not o.refusal)
    window.press(f"less action-{number}")
    assert scene.session.history[-1].move.choices == ((offer.choices[0].name, offer.choices[0].default - 1),)


def test_the_rules_panel_survives_a_bad_edit_and_saves_a_good_one(window, tmp_path):
    scene = window.start(level(YARD, GUARD))
    window.press("rules s s confirm")
    window.type("many")
    assert "base" in window.app.scene.trouble and scene.game.rules.stealth.base == 10
    window.press("back confirm")
    window.type("14")
    window.press("save")
    window.type(str(tmp_path / "mine"))
    assert load_ruleset(tmp_path / "mine.toml").stealth.base == scene.game.rules.stealth.base == 14


def test_a_creature_is_changed_in_mid_level(window):
    scene = window.start(level(YARD, GUARD))
    before = scene.game.hit_points(scene.game.body(1))[1]
    window.press("rules target target e back")
    assert scene.game.hit_points(scene.game.body(1))[1] == before + 1


def test_the_own_view_does_not_give_away_a_sentry_behind_you(window):
    window.start(level("1...@.>", GUARD | {"facing": "w"}))
    assert "Guard 1" in window.text
    window.press("own-view target")
    assert "Guard 1" not in window.text


def test_spectating_runs_pauses_and_steps(window):
    scene = window.start(level(YARD, GUARD), spectate=True)
    window.until(lambda: scene.game.ticks == 2)
    window.press("pause step")
    window.app.frame(5)
    assert scene.game.ticks == 3


def test_a_damaged_picture_is_reported_and_play_goes_on(window):
    def damaged():
        raise FootpadError("floor.png is damaged")

    window.start(replace(level("@.>"), picture=damaged))
    assert "is damaged" in window.text
    window.press("confirm e e")
    assert window.app.scene.game.ghost


def test_the_picture_is_the_floor():
    pictured = replace(level("@.....>"), picture=lambda: Image.new("RGB", (70, 10), (0, 0, 255)))
    red, green, blue, _ = thumbnail(Game(pictured), (280, 40), Layers()).get_at((140, 20))
    assert red == green == 0 < blue


@pytest.mark.parametrize(("size", "text"), [((1024, 640), 1), ((1024, 640), 1.3), ((1920, 1080), 1)])
def test_no_text_overlaps_or_leaves_the_window(window, size, text):
    window.app.window.size, window.app.text_scale = size, text
    window.start(level(YARD, GUARD, stealth="stealth-as-combat", takedown="sneak-attack"))
    for actions in ("target", "help", "back rules", "back spectate", "back back back", "levels"):
        window.press(actions)
        assert window.app.surface.size == size
        for (a, first), (b, second) in combinations(window.app.ui.texts, 2):
            assert not first.inflate(0, -6).colliderect(second.inflate(0, -6)), (a, b)
            assert first.left > 0 and first.right < size[0], a


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_play_names_what_works():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    bare = {key: value for key, value in os.environ.items() if key not in hidden}
    done = subprocess.run(
        [sys.executable, "-m", "footpad"], env=bare, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2 and "no display" in done.stderr and "odds" in done.stderr
    assert "XDG_RUNTIME_DIR" not in done.stderr


def test_opening_the_speaker_prints_nothing():
    script = "from footpad.ui.kit.sounds import Speaker; Speaker().open()"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_check_knows_the_settings_and_the_progress(window, home, capsys):
    window.menu.welcome()
    window.press("mute")
    (home / "loud.toml").write_text("text_scale = 9")
    for name, code in (("settings", 0), ("progress", 0), ("loud", 2)):
        with pytest.raises(SystemExit, match=str(code)):
            main(["check", str(home / f"{name}.toml")])
    said = capsys.readouterr()
    assert "ok, settings" in said.out and "ok, progress" in said.out and "text_scale" in said.err


def test_a_plug_in_that_raises_is_named_and_the_game_survives(window):
    class Faulty(StealthResolver):
        name = "faulty-in-the-window"

        def sneak(self, situation, dice):
            raise ZeroDivisionError

    try:
        scene = window.start(level("@..1.>", GUARD, stealth=Faulty.name))
        window.press("e")
        assert "faulty-in-the-window" in window.text and scene.game.ticks == 0
        window.press("confirm wait")
        assert scene.game.ticks == 1
    finally:
        del RESOLVERS.classes[Faulty.name]


def test_a_grip_is_let_go_and_the_party_told_to_hold(window):
    party = [{"creature": "archer", "at": [0, 0]}]
    scene = window.start(level(YARD, GUARD | {"asleep": True}, rules="sentry-removal", ally=party))
    for seed in range(20):
        scene.restart(seed)
        window.press("party action-2")
        if scene.game.state.player.hands.gripping:
            break
    assert scene.game.state.player.hands.gripping == 1 and scene.game.state.allies[0].controller == "hold"
    window.press("let-go")
    assert scene.game.state.player.hands.gripping is None


def test_an_error_keeps_the_case_of_the_file_that_it_names(window):
    window.app.show_error("crypt.toml, line 3: there is no exit")
    assert window.app.scene.text.startswith("crypt.toml")


@pytest.mark.parametrize(
    ("desktop", "size"), [((1920, 1080), (1280, 720)), ((1024, 768), (1024, 720)), ((800, 600), (1024, 640))]
)
def test_the_window_opens_no_larger_than_the_desktop(desktop, size):
    assert fitted(USUAL, desktop) == size
