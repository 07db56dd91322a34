"""The alarm ladder, locks and optional loot, as the window shows them."""

import pygame
import pytest

from footpad.sim.moves import Move
from footpad.ui.board.motion import bodies
from footpad.ui.board.pointers import pointers
from footpad.ui.kit.keys import Keys
from footpad.ui.play.result import ResultDialog
from scenes import level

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
