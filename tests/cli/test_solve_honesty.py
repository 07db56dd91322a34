"""The first line of `footpad solve`."""

import pytest

from footpad.cli.app import main


def headline(tmp_path, capsys, text):
    (path := tmp_path / "hall.toml").write_text(text)
    with pytest.raises(SystemExit, match="0"):
        main(["solve", str(path), "--effort", "0.1"])
    return capsys.readouterr().out.splitlines()[0]


def test_one_tick_is_singular(tmp_path, capsys):
    assert headline(tmp_path, capsys, 'map = "@>"').endswith("takes 1 tick.")


def test_a_chance_that_rests_on_a_seed_says_so(tmp_path, capsys):
    text = 'map = "@..>#...."\n[[sentry]]\nroute = [[6, 0]]\nbrain = "wander"'
    assert "for this seed only" in headline(tmp_path, capsys, text)
