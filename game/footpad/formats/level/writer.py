"""Writes a level with its rules and creatures inside it, so that the text needs no other file."""

from dataclasses import asdict
from pathlib import Path

from footpad.formats.creature.creatures import creature_table
from footpad.formats.files.toml_text import Table, lamp_table, level_toml, wall_table
from footpad.sim.setup.cast import Sentry
from footpad.sim.setup.level import Level


def self_contained(level: Level, folder: Path | None = None) -> str:
    """Level TOML that loads to an equal level, bar the floor's picture. Tokens' paths start at `folder`."""
    space = level.space
    plain = ("name", "about", "facing", "stones", "items", "disguised", "bells")
    head = {
        **{key: getattr(level, key) for key in plain},
        "light": space.ambient,
        "crowd": sorted(level.crowd),
        "entrances": sorted(level.entrances),
        "par": asdict(level.par),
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
        "lamp": [lamp_table(lamp) for lamp in space.lamps],
        "wall": [wall_table(wall) for wall in space.walls],
        "prompt": [asdict(prompt) for prompt in level.prompts],
    }
    return level_toml(head, space.rows, lists)


def _sentry(sentry: Sentry, folder: Path | None) -> Table:
    plain = ("name", "mode", "facing", "cone", "range", "lantern", "asleep", "pocket")
    return {
        **{key: getattr(sentry, key) for key in plain},
        "route": [asdict(stop) for stop in sentry.route],
        "brain": {"name": sentry.brain.name, **sentry.brain.settings.model_dump(mode="json")},
        "creature": creature_table(sentry.creature, folder),
    }
