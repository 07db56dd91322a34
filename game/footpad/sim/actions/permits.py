"""Which actions the rules allow on a target, working out only the facts that the rules ask for.

A refusal reads a few of a situation's thirty facts. So each answer is kept as a way through a tree that forks
on the facts that were read for it, and it then serves every situation that agrees on those. `gists` does
the like for situations that are already made; here, the making is the cost.
"""

from collections.abc import Hashable
from typing import Any

from footpad.rules.core.creature import UNARMED
from footpad.rules.core.situation import Situation
from footpad.sim.actions.facts import Meeting
from footpad.sim.actions.prospects import prospect
from footpad.sim.actions.situations import ACTION_FACTS
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Stage


class _Fork:
    __slots__ = ("fact", "name")

    def __init__(self, name: str) -> None:
        self.name, self.fact = name, ACTION_FACTS[name]


class _Unfolding(Situation):
    """A situation whose fields are worked out, and noted, as they are read."""

    __slots__ = ("_meeting", "_read")

    @classmethod
    def of(cls, meeting: Meeting, read: dict[str, Hashable], **fields: object) -> Situation:
        made = object.__new__(cls)
        fields |= {"trigger": "action", "entrance": None, "others": (), "choices": {}}
        for name, value in (fields | {"_meeting": meeting, "_read": read}).items():
            object.__setattr__(made, name, value)
        return made

    @property  # type: ignore[misc]
    def __class__(self) -> type[Any]:
        """So that it equals a plain one, and a copy of it is one."""
        return Situation

    def __getattr__(self, name: str) -> Any:
        if name not in ACTION_FACTS:
            raise AttributeError(f"a situation has no {name}")
        if name not in self._read:
            self._read[name] = ACTION_FACTS[name](self._meeting)
        return self._read[name]


def permitted(stage: Stage, attacker: Actor, target: Actor | None, actions: tuple[str, ...]) -> list[str]:
    """Those of the actions that some weapon makes possible."""
    if target is None:
        alone = prospect(stage, attacker, None)
        return [name for name in actions if alone.armed(name)[1] is None]
    known, meeting = stage.survey.permits, Meeting.as_it_stands(stage, attacker, target)
    way: Hashable = attacker.id, actions
    read: dict[str, Hashable] = {}
    while type(found := known.get(way)) is _Fork:
        read[found.name] = value = found.fact(meeting)
        way = found, value
    if found is None:
        forks, found = len(read), _ask(meeting, actions, read)
        for name, value in list(read.items())[forks:]:
            way = known.keep(way, _Fork(name)), value
        known.keep(way, found)
    return found


def _ask(meeting: Meeting, actions: tuple[str, ...], read: dict[str, Hashable]) -> list[str]:
    rules, creature = meeting.stage.rules, meeting.stage.creature(meeting.attacker)
    weapons = creature.weapons or (UNARMED,)
    armed = [_Unfolding.of(meeting, read, attacker=creature, weapon=weapon) for weapon in weapons]
    return [name for name in actions if any(rules.refusal(name, each) is None for each in armed)]
