"""Writes a level with its rules and creatures inside it, so that the text needs no other file."""

from dataclasses import asdict
from pathlib import Path

from footpad.formats.creature.creatures import creature_table
from footpad.formats.files.toml_text import Table, lamp_table, level_toml, wall_table
from footpad.formats.level.schema import AlarmTable
from footpad.sim.setup.cast import Sentry
from footpad.sim.setup.level import Level
from footpad.space.cells import bits


def self_contained(level: Level, folder: Path | None = None) -> str:
    """Level TOML that loads to an equal level, bar the floor's picture. Tokens' paths start at `folder`."""
    space, ladder = level.space, level.ladder
    lit_on = {index: n for n, rung in enumerate(ladder.rungs, 1) for index in bits(rung.lamps)}
    plain = ("name", "about", "facing", "stones", "items", "disguised", "bells")
    head = {
        **{key: getattr(level, key) for key in plain},
        "light": space.ambient,
        "crowd": sorted(level.crowd),
        "entrances": sorted(level.entrances),
        "optional": [cell for cell in level.loot if cell in level.optional] or None,
        "par": {goal: value for goal, value in asdict(level.par).items() if value},
        "alarm": {key: getattr(ladder, key) for key in AlarmTable.model_fields} if ladder.rungs else None,
        "rules": level.rules.as_table(),
        "player": creature_table(level.player, folder),
        "party": level.rules.level_party,
    }
    lists: dict[str, list[Table]] = {
        "sentry": [_sentry(sentry, folder) for sentry in level.sentries],
        "ally": [
            {"at": a.at, "order": a.order, "creature": creature_table(a.creature, folder)}
            for a in level.allies
        ],
        "lamp": [{**lamp_table(lamp), "rung": lit_on.get(n)} for n, lamp in enumerate(space.lamps)],
        "wall": [wall_table(wall) for wall in space.walls],
        "prompt": [asdict(prompt) for prompt in level.prompts],
        "lock": [asdict(lock) for lock in level.locks],
        "rung": [{"name": each.name, "wake": each.wake, "shut": sorted(each.shut)} for each in ladder.rungs],
    }
    return level_toml(head, space.rows, lists)


def _sentry(sentry: Sentry, folder: Path | None) -> Table:
    plain = ("name", "mode", "facing", "cone", "range", "lantern", "asleep", "pocket")
    return {
        **{key: getattr(sentry, key) for key in plain},
        "route": [asdict(stop) for stop in sentry.route],
        "key": sentry.key or None,
        "rung": sentry.rung or None,
        "reroute": sentry.reroute and asdict(sentry.reroute),
        "brain": {"name": sentry.brain.name, **sentry.brain.settings.model_dump(mode="json")},
        "creature": creature_table(sentry.creature, folder),
    }
