"""What a rule file remembers, for showing."""

from footpad.rules.core.defined import Gauge
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Stage


def player_gauges(stage: Stage) -> list[Gauge]:
    """The player's own memory, then the level's."""
    rules, notes = stage.rules, stage.state.memory.notes
    return [*rules.gauges("attacker", notes((stage.state.player.id,))), *rules.gauges("level", notes(()))]


def sentry_gauges(stage: Stage, sentry: Actor) -> list[Gauge]:
    """A sentry's own memory, then what it has in common with the player."""
    rules, notes, player = stage.rules, stage.state.memory.notes, stage.state.player.id
    if sentry.down or not rules.defined:
        return []
    return [*rules.gauges("target", notes((sentry.id,))), *rules.gauges("pair", notes((player, sentry.id)))]
