"""A rule file in the window: its memory on show, a save that reloads it, and a mistake that play survives."""

import pytest

from footpad.formats.files.shipped import shipped_files
from footpad.formats.level.levels import load_level

CLOCK = shipped_files("ruleset")["alert-clock"].read_text()
YARD = 'rules = "mine.toml"\nmap = "###.###\\n###.###\\n@.....>"\n[[sentry]]\nroute = [[3, 0]]\nfacing = "n"'


@pytest.fixture
def mine(tmp_path, window):
    (tmp_path / "yard.toml").write_text(YARD)
    (tmp_path / "mine.toml").write_text(CLOCK)
    window.start(load_level(tmp_path / "yard.toml"))
    window.press("e e")
    return tmp_path / "mine.toml"


def test_saving_the_file_changes_the_rules_in_mid_game_and_a_broken_one_does_not(window, mine):
    scene = window.app.scene
    assert "CLOCK" in window.text and "0/4" in window.text
    mine.write_text(CLOCK.replace("best < 6", "bets < 6"))
    window.until(lambda: "Did you mean 'best'?" in window.text)
    mine.write_text(CLOCK.replace("value = 4", "value = 12"))
    window.until(lambda: "0/12" in window.text)
    assert window.app.scene is scene and scene.game.ticks == 2


def test_a_script_that_fails_in_play_costs_only_that_move(window, mine):
    scene = window.app.scene
    mine.write_text(CLOCK.replace("best < 6", "best // level.clock").replace("value = 4", "value = 12"))
    window.until(lambda: "0/12" in window.text)
    window.press("e")
    assert "divides by zero" in window.text and scene.game.ticks == 2
    window.press("back w")
    assert scene.game.ticks == 3
