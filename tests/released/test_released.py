"""What the first release did, recorded with it, still holds."""

import json
import zlib
from pathlib import Path

import pytest

import footpad
from footpad.formats.replays import load_replay, save_replay
from footpad.sim.events import Ended
from footpad.sim.replay.playback import play_back
from footpad.space.space import Space
from released.surface import surface

HERE = Path(__file__).parent
GAMES = [json.loads(line) for line in (HERE / "games.jsonl").read_text().splitlines()]
MENDED = {
    15: "strike:1",  # A clanking captain stalked the player without disadvantage.
    134: "takedown:1",  # Cover added nothing against a takedown.
    167: "takedown:1",  # This shot from afar was refused for want of a sneak check.
    256: "takedown:2",  # As 134.
    311: "subdue:4",  # A stun-immune automaton was subdued.
}
"""By seed, the first move that a mended fault changes."""
REDRAWN = {file.stem: file for file in HERE.glob("levels/*.toml")}
"""The first release's files, for the levels that ship in another form now."""
REPLAYS = sorted(HERE.parent.glob("samples/*/*.replay"))
SPACES = {}


def mark(events):
    return f"{zlib.crc32(json.dumps(events).encode()) & 0xFFFF:04x}"


def shared_space(*drawn):
    """Games on one map work out its sight lines and echoes once."""
    if (key := repr(drawn)) not in SPACES:
        SPACES[key] = Space(*drawn)
    return SPACES[key]


def first_difference(record):
    """The first move that goes otherwise than it did, or None."""
    options = {key: record[key] for key in ("stealth", "takedown", "brain")}
    level = REDRAWN.get(record["level"], record["level"])
    game = footpad.Game(footpad.load_level(level, **options), record["seed"])
    for number, move in enumerate(record["moves"].split()):
        if mark(game.step(move)) != record["marks"][4 * number : 4 * number + 4]:
            return move
    return None


@pytest.mark.parametrize("brain", sorted({record["brain"] for record in GAMES}))
def test_recorded_games_over_all_pairings_give_the_same_events(brain, monkeypatch):
    monkeypatch.setattr("footpad.formats.level.reader.Space", shared_space)
    differences = {r["seed"]: first_difference(r) for r in GAMES if r["brain"] == brain}
    assert differences == {seed: MENDED.get(seed) for seed in differences}


def test_every_released_name_argument_flag_and_json_key_is_still_there():
    assert set((HERE / "surface.txt").read_text().splitlines()) - surface() == set()


def ending(replay):
    return next((event.result, event.ghost) for event in replay.turns[-1].events if isinstance(event, Ended))


@pytest.mark.parametrize("file", REPLAYS, ids=lambda file: file.stem)
def test_a_released_replay_does_not_diverge(file):
    playback = play_back(load_replay(file))
    assert playback.divergence is None
    assert (playback.games[-1].result, playback.games[-1].ghost) == ending(playback.replay)


def test_a_released_replay_keeps_its_rules_when_saved_again_and_a_new_one_has_todays(tmp_path):
    save_replay(
        load_replay(HERE.parent / "samples/format-1/takedown-into-cover.replay"), tmp_path / "old.replay"
    )
    footpad.Game(footpad.load_level("gatehouse")).save_replay(tmp_path / "new.replay")
    old, new = load_replay(tmp_path / "old.replay"), load_replay(tmp_path / "new.replay")
    assert play_back(old).divergence is None
    assert (old.level.rules.takedown.takedown_cover, new.level.rules.takedown.takedown_cover) == (False, True)
