import tomllib
from pathlib import Path

import pytest

from footpad.cli.app import main
from footpad.formats.level.levels import load_level, shipped_levels
from footpad.formats.ruleset.rulesets import shipped_rulesets
from footpad.planning.plan import Route
from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.moves import parse_move
from footpad.sim.stars import stars_earned, stars_set
from scenes import only, play

TESTS = Path(__file__).parents[1]
WINS = tomllib.loads((TESTS / "recorded_wins.toml").read_text())


def wins(name):
    return [WINS[name][key] for key in ("moves", "all_loot") if key in WINS[name]]


@pytest.mark.parametrize(
    "name", [name for name, file in shipped_levels().items() if file.parent.name != "bench"]
)
def test_each_level_is_won_at_par_by_its_recorded_moves(name):
    level, earned = load_level(name), set()
    for moves in wins(name):
        game = Game(level, WINS[name]["seed"])
        assert not only(play(game, moves), ev.Refused)
        assert game.result == "escaped"
        earned |= set(stars_earned(game))
    assert earned == set(stars_set(level.par))


@pytest.mark.parametrize("name", [name for name, win in WINS.items() if "all_loot" in win])
def test_each_of_a_heists_stars_can_be_had_nine_times_in_ten(name):
    for moves in wins(name):
        assert Route.of(Game(load_level(name)), [parse_move(word) for word in moves.split()]).chance >= 0.9


@pytest.mark.parametrize("rules", shipped_rulesets())
def test_each_ruleset_plays_as_its_playthrough_reads(rules, capsys):
    """A playthrough starts with its level, seed and moves. The rest is the log, for a person to check."""
    level, seed, moves, _, *story = (TESTS / "playthroughs" / f"{rules}.txt").read_text("utf-8").splitlines()
    with pytest.raises(SystemExit, match="0"):
        main(["run", level, "--rules", rules, "--seed", seed, "--moves", moves])
    assert capsys.readouterr().out.splitlines() == story
