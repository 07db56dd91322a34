"""The alarm ladder, locks and optional loot, as the window shows them."""

import pygame
import pytest

from footpad.sim.moves import Move
from footpad.ui.board.figures import draw_marks
from footpad.ui.board.motion import bodies
from footpad.ui.board.pointers import pointers
from footpad.ui.kit import theme
from footpad.ui.kit.keys import Keys
from footpad.ui.panels.tooltip import draw_tooltip
from footpad.ui.play.result import ResultDialog
from scenes import level
from scripts.scripted import table

CLOCK = {"alarm": {"every": 3}, "rung": [{"name": "Uneasy"}, {"name": "Lockdown", "shut": [[0, 0]]}]}


def test_the_ladder_counts_down_and_a_rise_is_announced(window, monkeypatch):
    heard = []
    monkeypatch.setattr(window.app.speaker, "play", heard.extend)
    prompt = [{"when": "alarm", "text": "Hurry"}]
    window.start(level(">@.>#1", {"rung": 1, "facing": "e"}, prompt=prompt, **CLOCK))
    assert "No alarm" in window.text and "Next: a guard arrives" in window.text
    window.press("wait wait")
    assert "Rises in 1 tick " in str(window.text) and "Hurry" not in window.text and "rising" not in heard
    window.press("wait")
    assert "The alarm rises: Uneasy" in window.text and "Hurry" in window.text and "rising" in heard
    window.press("wait wait wait w")
    assert "It can rise no higher" in window.text and "The alarm has shut this exit" in window.text
    window.press("rewind rewind")
    assert "The alarm rises: " not in str(window.text) and "Next: an exit shuts" in window.text


def test_a_guard_who_has_not_arrived_is_nowhere(window):
    scene = window.start(level(">@.>#1", {"rung": 1, "facing": "e", "name": "Latecomer"}, **CLOCK))
    window.press("target")
    assert scene.selected is None and [body.id for body in bodies(scene.game)] == [0]
    window.press("wait wait wait target")
    assert scene.selected == 1
    window.press("rewind spectate")
    assert scene.selected is None and "Latecomer" not in window.text
    window.press("back restart w")
    window.until(lambda: isinstance(window.app.scene, ResultDialog))
    assert "0 Out cold" in window.text


def test_a_guard_can_arrive_and_a_dialog_shut_within_one_frame(window):
    scene = window.start(level(">@.>#1", {"rung": 1, "facing": "e"}, **CLOCK))
    window.press("wait wait wait help help wait")
    assert scene.game.ticks == 4 and set(scene.view.motion.places) == {0, 1}


def test_a_step_at_a_lock_only_says_how_to_open_it(window):
    warden = {"pocket": "key", "name": "Warden", "facing": "e"}
    scene = window.start(level("@+>#1", warden, lock=[{"at": [1, 0], "ticks": 2, "noise": 0}]))
    window.press("e")
    assert scene.game.ticks == 0
    assert "It is locked. Warden carries its key. Shift+F forces it: 2 ticks, in silence." in window.text
    window.press("force-lock")
    window.click("Force the lock")
    window.press("e e e")
    assert (scene.game.result, scene.game.ticks) == ("escaped", 5)


def test_optional_loot_is_counted_apart(window):
    window.start(level("@.$.>", optional=[[1, 0], [3, 0]]))
    assert "Loot 0/1" in window.text and "OPTIONAL 0/2" in window.text
    window.press("e")
    assert "Loot 0/1" in window.text and "OPTIONAL 1/2" in window.text
    assert "You take the optional loot." in window.text and "You take the loot." not in window.text
    window.press("e")
    assert "You take the loot." in window.text


def test_a_key_that_the_user_chose_outranks_a_usual_one(window):
    press = pygame.Event(pygame.KEYDOWN, key=pygame.K_f, mod=pygame.KMOD_SHIFT)
    assert Keys({"hint": ["shift+f"]}).action(press, {"force-lock", "hint"}) == "hint"


def test_loot_and_exits_out_of_view_are_pointed_to(window):
    scene = window.start(level(">" + "." * 60 + "@" + "." * 60 + "$"))
    camera = scene.view.camera
    found = {name: (at.x, tuple(way)) for name, at, way in pointers(camera, scene.game, 20)}
    assert found == {"exit": (camera.area.left + 20, (-1, 0)), "loot": (camera.area.right - 21, (1, 0))}
    scene = window.start(level(">.@.$"))
    assert not list(pointers(scene.view.camera, scene.game, 20))


def test_the_screen_says_what_raises_the_alarm_and_how_to_get_a_key(window):
    scene = window.start(level(">@..1.>", {"pocket": "key", "facing": "e"}, light="dark", **CLOCK))
    assert "The alarm rises for: a sighting" in window.text and "every 3 ticks" in window.text
    window.point(scene.view.camera.middle((4, 0)))
    assert "step on the body" in window.text
    scene.play(Move("e", forced=(20,)))
    scene.play(Move("takedown", forced=(19, 19)))
    window.point(scene.view.camera.middle((4, 0)))
    assert "Step here to take the key." in window.text


def with_trick(name, resolve, **keys):
    action = {"kind": "other", "good": ["ok"], "resolve": f"{resolve}\nreturn 'ok'", **keys}
    return table("return 'unnoticed'", actions={name: action})


@pytest.mark.parametrize(
    ("rules", "picks"),
    [
        ("silent-takedown", False),
        ("stealth-as-combat", True),
        (with_trick("filch", "if roll('Filch', 'd6') == 6:\n    deed('pick-pocket')"), True),
        (with_trick("filch", "deed('pick-pocket')", refuse="return 'you are no thief'"), False),
        (with_trick("pocket-sand", "inflict('stunned', 1)"), False),
    ],
)
def test_picking_a_pocket_is_suggested_only_under_rules_that_have_it(window, rules, picks):
    scene = window.start(level(">@...1", {"pocket": "key", "facing": "e"}, rules=rules))
    window.point(scene.view.camera.middle((5, 0)))
    assert "To take it" in window.text and ("pick their pocket" in window.text) == picks


@pytest.mark.parametrize(
    ("drawing", "round_by"),
    [("..>\n@##", "up, then right"), ("#.>\n@.#", "right, then up"), ("#.>\n@##", ""), (".#>\n@..", "")],
)
def test_a_step_across_a_corner_says_the_way_round(window, drawing, round_by):
    scene = window.start(level(drawing))
    window.press("ne")
    assert (f"corner. Step round it: {round_by}" if round_by else "The way is blocked") in window.text
    assert scene.game.ticks == 0


def test_the_tooltip_hides_some_of_the_way_sooner_than_a_sentry(window):
    ui, cell = window.app.ui, pygame.Rect(400, 100, 20, 20)
    strip = pygame.Rect(0, 80, 820, 60)  # so low that the tooltip can only go to the left or the right
    sentry, way = cell.move(40, 0), [cell.move(-20 * steps, 0) for steps in range(1, 6)]
    draw_tooltip(ui, [("A long line of words", theme.TEXT, False)] * 3, cell, strip, [sentry], way)
    assert ui.texts[-1][1].right < cell.left


def test_the_tooltip_steps_aside_from_a_sentry_that_every_corner_would_hide(window):
    ui, cell = window.app.ui, pygame.Rect(800, 100, 20, 20)
    strip, sentry = pygame.Rect(0, 80, 820, 60), cell.move(-60, 0)
    draw_tooltip(ui, [("A long line of words", theme.TEXT, False)] * 3, cell, strip, [sentry])
    assert ui.texts[-1][1].right < sentry.left


def test_a_toast_never_covers_the_tooltip(window):
    scene = window.start(level("\n".join(["@..........>"] + ["." * 12] * 9)))
    for y in range(10):
        window.app.toast("A long message, which is as wide as a good part of the board")
        window.point(scene.view.camera.middle((5, y)))
        lines = [rect for text, rect in window.app.ui.texts if text.startswith(("Floor", "No sentry"))]
        assert len(lines) == 2 and window.app.ui.covered.collidelist(lines) < 0


@pytest.mark.parametrize("spectate", [False, True])
def test_pointing_at_the_strip_shows_the_whole_ladder(window, spectate):
    window.start(level(">@.>#1", {"facing": "e"}, **CLOCK), spectate)
    assert "Lockdown" not in window.text
    window.point(next(rect.center for text, rect in window.app.ui.texts if text.startswith("Point here")))
    assert "2. Lockdown: an exit shuts" in window.text


def test_a_sleepers_badge_does_not_hide_the_player_above_it(window):
    scene = window.start(level("...\n.@>\n.1.\n...", {"facing": "s", "asleep": True}))
    camera, surface = scene.view.camera, pygame.Surface(window.app.ui.surface.size, pygame.SRCALPHA)
    draw_marks(surface, camera, scene.game, scene.game.body(1), scene.view.motion.places[1], {})
    badge = surface.get_bounding_rect()
    assert badge.colliderect(camera.rect((1, 2))) and not badge.colliderect(camera.rect((1, 1)))
