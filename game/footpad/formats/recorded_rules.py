"""Keeps a replay under the rules that it was recorded with, where those have been corrected since."""

from dataclasses import replace

from footpad.formats.files.toml_file import parse_toml
from footpad.sim.setup.level import Level

_BEFORE_CORRECTION: dict[str, dict[str, object]] = {
    "world": {"blindsight_in_smoke": False},
    "passive-perception": {"clanking_disadvantage": False},
    "silent-takedown": {"takedown_cover": False, "helpless_advantage": False, "unconscious_critical": False},
    "stealth-as-combat": {"stun_immune_resists": False},
}
"""Each parameter that came with a correction, and the value that plays as Footpad did without it."""


def as_recorded(level: Level, text: str) -> Level:
    """The level that a replay holds as `text`.

    A replay lists every parameter of its rules, so one that it leaves out did not exist yet.
    """
    listed = parse_toml(text, level.name).table.get("rules")
    if not isinstance(listed, dict):
        return level
    settings = {
        f"{owner}.{key}": value
        for owner, parameters in _BEFORE_CORRECTION.items()
        for key, value in parameters.items()
        if isinstance(listed.get(owner), dict) and key not in listed[owner]
    }
    return replace(level, rules=level.rules.changed(settings=settings)) if settings else level
