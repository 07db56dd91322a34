"""Events as the player's side takes them, for whatever cares that it was one of the party but not which."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from footpad.sim import events as ev
from footpad.sim.events import PLAYER
from footpad.sim.state.stage import Stage


def as_one_side(events: Iterable[ev.Event], stage: Stage) -> Sequence[ev.Event]:
    """Each member's are given to `PLAYER`, bar the followers' steps. A roll's label says whose it was."""
    if not stage.survey.sneaks_as_party:
        return tuple(events)
    return [_as_ours(event, stage) for event in events]


def _as_ours(event: ev.Event, stage: Stage) -> ev.Event:
    if getattr(event, "who", None) not in stage.survey.members:
        return event
    match event:
        case ev.Rolled(who=who, roll=roll):
            return replace(event, who=PLAYER, roll=replace(roll, label=f"{stage.name(who)}: {roll.label}"))
        case ev.Moved(who=who) if who == stage.state.player.id:
            return replace(event, who=PLAYER)
        case ev.Acted() | ev.Checked() | ev.Spotted() | ev.Hurt() | ev.WorkedDoor() | ev.WorkedLamp():
            return replace(event, who=PLAYER)
    return event
