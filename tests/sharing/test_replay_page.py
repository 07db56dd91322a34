"""Replays as web pages, and with their pictures."""

import html
import json
import re

import pytest
from PIL import Image

from footpad.cli.app import main
from footpad.formats.replays import load_replay
from footpad.sim.moves import Move
from footpad.ui.history.session import Session
from footpad.ui.sharing.replay_page import replay_page
from scenes import game, level

HOSTILE = "</script><img src=x onerror=alert(1)>"
LEVEL = f"""name = "{HOSTILE}"
light = "dark"
map = '''
@.......$>
..........
'''
[[sentry]]
name = "{HOSTILE}"
route = [[4, 1]]
facing = "s"
"""


def run(*words):
    with pytest.raises(SystemExit) as ending:
        main([str(word) for word in words])
    return ending.value.code


@pytest.fixture
def replay(tmp_path):
    Image.new("RGB", (200, 40), (20, 160, 60)).save(tmp_path / "floor.png")
    (tmp_path / "a.toml").write_text(f'picture = "floor.png"\n{LEVEL}')
    run("run", tmp_path / "a.toml", "--moves", "e e e/force=19 e e e e e e", "--save", tmp_path / "a.replay")
    (tmp_path / "floor.png").unlink()
    return tmp_path / "a.replay"


def page_of(replay, *options):
    assert run("render", replay, "-o", replay.with_suffix(".html"), *options) == 0
    page = replay.with_suffix(".html").read_text("utf-8")
    return page, json.loads(re.search('id="run">(.*?)</script>', page)[1])


def test_there_is_a_frame_for_each_tick_with_everyone_in_their_place(replay):
    _, recorded = page_of(replay)
    lists = recorded["lists"]
    places = [{lists[n][0]: lists[n][1:3] for n in lists[frame[3]]} for frame in recorded["frames"]]
    assert places == [{0: [x, 0], 1: [4, 1]} for x in range(10)]
    assert len(page_of(replay, "--from", 2, "--to", 5)[1]["frames"]) == 4


def test_a_roll_is_told_with_its_odds(replay):
    # d20 + 6 must beat 12.
    page, _ = page_of(replay)
    assert "Stealth 19 + 6 = 25 beats" in page and "unnoticed 70% (7/10), noticed 30% (3/10)" in page


def test_names_stay_text_and_nothing_is_fetched(replay):
    page, _ = page_of(replay)
    assert HOSTILE not in page and HOSTILE in html.unescape(page)
    assert "default-src 'none'" in page and not re.search(r"https?:|(src|href)=\"(?!data:)", page)


def test_a_replay_carries_its_picture(replay):
    picture = load_replay(replay).level.picture()
    assert picture.size == (200, 40) and picture.getpixel((9, 9)) == pytest.approx((20, 160, 60), abs=6)


def test_a_damaged_picture_is_named(replay, capsys):
    replay.write_text(re.sub('picture = """\n+.{8}', 'picture = """\nAAAAAAAA', replay.read_text()))
    assert run("render", replay, "-o", replay.with_suffix(".html")) == 2
    assert "the picture is not a whole" in capsys.readouterr().err


def test_too_long_a_run_is_refused(replay, monkeypatch, capsys):
    monkeypatch.setattr("footpad.limits.PAGE_TICKS", 5)
    assert run("render", replay, "-o", replay.with_suffix(".html")) == 2
    assert "--from and --to" in capsys.readouterr().err


def test_a_change_of_rules_is_marked_in_the_log():
    session = Session(game("@...>"))
    session.play(Move("e"))
    assert "are changed here" not in replay_page(session.history, 0, 1, 5)
    session.change(level("@...>", rules="percentile"))
    session.play(Move("e"))
    assert replay_page(session.history, 0, 2, 5).count("The rules are now percentile.") == 1
