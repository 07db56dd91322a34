import tomllib
from pathlib import Path

import pytest

from footpad.cli.app import main
from footpad.formats.level.levels import load_level, shipped_levels
from footpad.formats.ruleset.rulesets import shipped_rulesets
from footpad.sim import events as ev
from footpad.sim.game import Game
from scenes import only, play

TESTS = Path(__file__).parents[1]
WINS = tomllib.loads((TESTS / "recorded_wins.toml").read_text())


@pytest.mark.parametrize(
    "name", [name for name, file in shipped_levels().items() if file.parent.name != "bench"]
)
def test_each_level_is_won_at_par_by_its_recorded_moves(name):
    level = load_level(name)
    game = Game(level, WINS[name]["seed"])
    assert not only(play(game, WINS[name]["moves"]), ev.Refused)
    assert game.result == "escaped"
    assert game.ghost or not level.par.ghost
    assert not (level.par.no_kills and any(sentry.dead for sentry in game.state.sentries))
    assert game.ticks <= (level.par.ticks or game.ticks)


@pytest.mark.parametrize("rules", shipped_rulesets())
def test_each_ruleset_plays_as_its_playthrough_reads(rules, capsys):
    """A playthrough starts with its level, seed and moves. The rest is the log, for a person to check."""
    level, seed, moves, _, *story = (TESTS / "playthroughs" / f"{rules}.txt").read_text("utf-8").splitlines()
    with pytest.raises(SystemExit, match="0"):
        main(["run", level, "--rules", rules, "--seed", seed, "--moves", moves])
    assert capsys.readouterr().out.splitlines() == story
