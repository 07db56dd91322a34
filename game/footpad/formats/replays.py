"""Replay files: a run's level, seed and moves in the clear, and what happened, packed."""

import base64
import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from operator import index
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import Base64Bytes, BaseModel, ConfigDict, TypeAdapter

from footpad import limits
from footpad.brains.registry import DEFAULT
from footpad.errors import FootpadError
from footpad.formats.files.disk import save_atomically
from footpad.formats.files.pictures import as_webp, picture_of, within
from footpad.formats.files.toml_file import FORMAT, TomlFile, read_toml
from footpad.formats.level.levels import level_from_text
from footpad.formats.level.writer import self_contained
from footpad.formats.options.overrides import Overrides
from footpad.formats.recorded_rules import as_recorded
from footpad.formats.ruleset.rulesets import DEFAULT_RULESET
from footpad.rules.core.traits import any_trait_allowed
from footpad.sim import events as ev
from footpad.sim.moves import parse_moves
from footpad.sim.replay.playback import PlayedMove, Replay
from footpad.sim.setup.level import Level

SUFFIX = ".replay"
_PICTURE_PIXELS = 4_000_000


class _Change(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    before_move: int
    level: str


class _ReplayTable(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)
    seed: int
    moves: str
    recording: str
    level: str
    change: list[_Change] = []
    picture: Base64Bytes | None = None


def is_replay(path: Path) -> bool:
    """Whether a file is a replay rather than a level."""
    suffix = path.suffix.lower()
    return suffix == SUFFIX or (suffix == ".toml" and path.is_file() and "recording" in read_toml(path).table)


def save_replay(replay: Replay, path: Path) -> None:
    happened = [(turn.ended, [ev.Event.as_json(event) for event in turn.events]) for turn in replay.turns]
    packed = zlib.compress(json.dumps(happened, separators=(",", ":")).encode(), 9)
    table = {
        "format": FORMAT,
        "seed": replay.seed,
        "moves": " ".join(str(turn.move) for turn in replay.turns),
        "recording": _block(base64.encodebytes(packed).decode()),
        "level": _block(self_contained(replay.level, path.parent)),
        **_picture_of(replay.level),
        "change": [
            {"before_move": number, "level": _block(self_contained(turn.level, path.parent))}
            for number, turn in enumerate(replay.turns, 1)
            if turn.level
        ],
    }
    save_atomically(path, tomlkit.dumps(table))


def load_replay(path: Path) -> Replay:
    file = read_toml(path)
    if "recording" not in file.table:
        raise FootpadError(f"{path}: this is not a replay, or it was cut short: it has no recording.")
    table = file.validate(_ReplayTable)
    level, trouble = _level(table.level, f"{path}, level", path.parent)
    changes = {
        change.before_move: _level(change.level, f"{path}, change", path.parent) for change in table.change
    }
    if table.picture:
        floor = picture_of(table.picture, f"{path}: the picture").load
        level = replace(level, picture=floor)
        changes = {number: (replace(each, picture=floor), why) for number, (each, why) in changes.items()}
    for changed, _ in changes.values():
        if _shape(changed) != _shape(level):
            raise file.error(("change",), "may change rules and creatures, but not the map, alarm or cast.")
    try:
        moves = parse_moves(table.moves)
    except FootpadError as error:
        raise file.error(("moves",), str(error)) from None
    happened = _unpack(file, table.recording, level)
    if len(happened) != len(moves):
        raise file.error(("moves",), f"has {len(moves)} moves, but the recording has {len(happened)}.")
    turns = tuple(
        PlayedMove(move, events, ended, changes[number][0] if number in changes else None)
        for number, (move, (ended, events)) in enumerate(zip(moves, happened, strict=True), 1)
    )
    return Replay(
        level, table.seed, turns, trouble or next(filter(None, (t for _, t in changes.values())), None)
    )


def _picture_of(level: Level) -> dict[str, object]:
    """A run is worth more than its floor, so one that can no longer be read is left out."""
    with suppress(FootpadError):
        if level.picture:
            small = as_webp(within(level.picture(), _PICTURE_PIXELS), 70)
            return {"picture": _block(base64.encodebytes(small).decode())}
    return {}


def _block(text: str) -> object:
    return tomlkit.string(f"\n{text}", multiline=True)


def _level(text: str, label: str, folder: Path) -> tuple[Level, str | None]:
    """The level and None; or, if its plug-in is missing, the level under the default rules and a warning."""
    try:
        return as_recorded(level_from_text(text, folder=folder, name=label), text), None
    except FootpadError as error:
        with any_trait_allowed():
            stock = level_from_text(
                text, Overrides(rules=DEFAULT_RULESET, brain=DEFAULT), folder=folder, name=label
            )
        return stock, f"It is shown as recorded, unchecked: {error}"


def _shape(level: Level) -> object:
    """What a game under way has built on, and so cannot change."""
    space, heist = level.space, (level.ladder, level.locks, level.optional)
    cast = [(sentry.rung, sentry.reroute) for sentry in level.sentries], len(level.allies)
    return space.rows, space.walls, space.lamps, heist, cast


@cache
def _readers() -> dict[str, TypeAdapter[Any]]:
    kinds = [kind for kind in vars(ev).values() if isinstance(kind, type) and issubclass(kind, ev.Event)]
    return {ev.kind_name(kind): TypeAdapter(kind) for kind in kinds}


def _unpack(file: TomlFile, recording: str, level: Level) -> list[tuple[int, tuple[ev.Event, ...]]]:
    """Each move's last tick, and its events."""
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.b64decode(recording), limits.RECORDING_BYTES)
        if unpacker.unconsumed_tail:
            raise file.error(
                ("recording",), f"unpacks past the limit of {limits.RECORDING_BYTES // 2**20} MB."
            )
        turns = [
            (index(ended), tuple(_readers()[e["type"]].validate_python(e) for e in events))
            for ended, events in json.loads(text)
        ]
    except (ValueError, KeyError, TypeError, RecursionError, zlib.error):
        turns = None
    if turns is None or not all(
        0 <= ended < limits.REPLAY_TICKS and _fits(events, level) for ended, events in turns
    ):
        raise file.error(("recording",), "is damaged. Get a fresh copy of the file.")
    return turns


def _fits(events: Sequence[ev.Event], level: Level) -> bool:
    """Whether every number in some events points at something that the level has."""
    space, cast = level.space, len(level.survey.creatures)
    counts = {
        "who": cast,
        "target": cast,
        "watcher": cast,
        "door": len(space.doors),
        "lamp": len(space.lamps),
    }
    counts |= {"tick": limits.REPLAY_TICKS, "loudness": 2 * limits.MAP_SIDE}
    for event in events:
        numbers = [(getattr(event, key, None), count) for key, count in counts.items()]
        numbers += [(who, cast) for who in getattr(event, "heard_by", ())]
        for cell in filter(None, (getattr(event, key, None) for key in ("at", "start", "end"))):
            numbers += zip(cell, (space.width, space.height), strict=True)
        if not all(number is None or 0 <= number < count for number, count in numbers):
            return False
    return True
