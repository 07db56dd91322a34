"""Pools in play: forced faces, the log, JSON and replays."""

import pytest

from footpad.dice.seeded import SeededDice
from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.formats.replays import load_replay, save_replay
from footpad.sim.events import Rolled
from footpad.sim.moves import parse_moves
from footpad.sim.replay.playback import play_back, record


@pytest.mark.parametrize(
    ("text", "faces", "total", "line"),
    [
        ("4d6dl1", [5, 2, 3, 6], 14, "14 [kept 5, 3, 6; dropped 2]"),
        ("2d6ro1+2", [1, 1, 4], 7, "5 [kept 1, 4; rerolled 1] + 2 = 7"),
        ("d20min10", [3], 10, "10 [3 raised to 10]"),
        ("d20min10", [13], 13, "13"),
        ("2d6!", [6, 6, 1, 2], 15, "15 [6!, 6!, 1, 2]"),
        ("d2!", [2] * 10, 20, "20 [2!, 2!, 2!, 2!, 2!, 2!, 2!, 2!, 2!, 2]"),
        ("3d6!kh2", [6, 3, 1, 4], 10, "10 [kept 6!, 4; dropped 3, 1]"),
        ("3d6!>=5", [6, 5, 2, 4], 2, "2 [counted 6!, 5; not counted 2, 4]"),
        ("4dF", [-1, 0, -1, 1], -1, "−1 [−1, 0, −1, +1]"),
        ("(1d4+1)*3", [2], 9, "2 × 3 + 3 = 9"),
        ("10-2d6kh1", [2, 5], 5, "−5 [kept 5; dropped 2] + 10 = 5"),
        ("d4-dF", [2, -1], 3, "2 − (−1) = 3"),
        ("d6dl1", [4], 0, "0 [dropped 4]"),
    ],
)
def test_the_log_shows_every_die(text, faces, total, line):
    dice = SeededDice(0, forced=faces)
    assert dice.roll("Roll", text) == total
    assert dice.rolls[0].text == f"Roll {line} (forced)"
    assert (dice.rolls[0].thrown, dice.drawn) == (faces, len(faces))


def test_a_check_with_advantage_shows_both_pools():
    dice = SeededDice(0, forced=[5, 6, 1, 5])
    assert dice.check("Prowl", "2d6>=5", [(1, "dark")], at_least=3, advantage=True)
    assert dice.rolls[0].text == (
        "Prowl 2 [counted 5, 6] + 1 dark = 3 reaches 3 "
        "(advantage: dropped 1 [counted 5; not counted 1], forced)"
    )
    assert dice.rolls[0].thrown == [5, 6, 1, 5]


def test_a_replay_keeps_every_die_and_plain_rolls_keep_their_json(tmp_path):
    (tmp_path / "den.toml").write_text(
        'light = "dark"\nmap = "@...>"\nsentry = [{route = [[1, 0]], facing = "e"}]'
    )
    level = load_level(tmp_path / "den.toml", Overrides(settings=("weapon.damage=2d6!kh2+1dF",)))
    replay = record(level, 0, parse_moves("strike:1/force=19,6,2,3,-1"))
    save_replay(replay, tmp_path / "run.replay")
    loaded = load_replay(tmp_path / "run.replay")
    assert loaded.turns[-1].events == replay.turns[-1].events
    assert play_back(loaded).divergence is None
    rolled = [event for event in loaded.turns[-1].events if isinstance(event, Rolled)]
    [damage] = [event for event in rolled if "pools" in event.as_json()["roll"]]
    assert damage.roll.text.startswith("Damage 9 [kept 6!, 3; dropped 2] + (−1)")
    assert len(rolled) > 1
