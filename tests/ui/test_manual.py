"""What the manual says of the window is what the window does."""

import re

from docs.pages import PAGES, commands
from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.sim.moves import parse_moves
from footpad.ui.kit.keys import BINDINGS, Keys
from footpad.ui.play.scene import PlayScene

ONLY_IN_THE_EDITOR = ("tool-", "scroll-", "undo", "redo", "remove", "save-as")


def rows(page):
    cells = (line.split(" | ") for line in PAGES[page].splitlines() if line.startswith("| "))
    return [(first[2:].replace("`", "").split(", "), second) for first, second, *_ in cells]


def test_each_action_has_a_row_with_its_key(window):
    playing, editing = rows("docs/playing.md"), rows("docs/editor.md")
    for action in BINDINGS:
        label = Keys().label(action).replace("Del", "Delete")
        if action.startswith(ONLY_IN_THE_EDITOR):
            assert action.startswith("scroll-") or any(label in keys for keys, _ in editing), action
        elif not re.match("action-|pan-", action):
            assert any(label in keys and name == f"`{action}`" for keys, name in playing), action


def test_the_demos_moves_knock_out_the_clerk_and_escape(window):
    words = next(each for each in commands(PAGES["docs/showing.md"]) if "--moves" in each)
    options = dict(zip(words[2::2], words[3::2], strict=True))
    level = load_level(words[1], Overrides(rules=options["--rules"]))
    window.app.push(scene := PlayScene(window.app, level, int(options["--seed"])))
    assert all(scene.play(move) for move in parse_moves(options["--moves"]))
    assert scene.game.result == "escaped"
    assert "Toll clerk is unconscious." in [line.text for line in scene.log.lines]


def test_the_tutorial_on_showing_goes_as_it_says(window):
    window.app.push(PlayScene(window.app, load_level("barracks"), 1))
    window.press("e e")
    window.until(lambda: "Takedown dagger" in window.text and "87.8%" in window.text)
    window.press("action-1")
    assert "Guard 1 is dead" in window.text
    window.press("force")
    window.type("2 2")
    window.until(lambda: "A fight begins" in window.text)
    window.press("restart e e action-1 e e e e e")
    window.until(lambda: "elite" in window.text and "0% Takedown" in window.text)
    window.press("compare")
    window.click("sentry-removal")
    window.until(lambda: "They part at move 1: Guard 1 is calm" in window.text)
