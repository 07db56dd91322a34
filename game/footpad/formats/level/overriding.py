"""Applies options to a level that is loaded already, without going back to its files."""

from dataclasses import replace

from footpad.brains.registry import brain_spec
from footpad.formats.creature.creatures import change_creature, change_weapons
from footpad.formats.options.overrides import Overrides
from footpad.formats.options.settings import LEVEL_PREFIXES, parse_settings
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.sim.setup.level import Level


def overridden(level: Level, overrides: Overrides) -> Level:
    """The level that loading it with these options would have given."""
    if not overrides.rules:
        overrides = replace(overrides, ruleset=overrides.ruleset or level.rules)
    settings = parse_settings(overrides.settings, LEVEL_PREFIXES)
    brain = brain_spec(overrides.brain) if overrides.brain else None
    guards = dict.fromkeys(sentry.creature for sentry in level.sentries)
    changed = {creature: change_creature(creature, settings.target) for creature in guards}
    return replace(
        level,
        rules=load_ruleset(overrides=overrides).on_level(level.rules.level_party),
        player=change_weapons(change_creature(level.player, settings.attacker), settings.weapon),
        sentries=tuple(
            replace(sentry, creature=changed[sentry.creature], brain=brain or sentry.brain)
            for sentry in level.sentries
        ),
    )
