"""The only output of the engine. `who` is 0 for the player, then the sentries from 1, then the allies."""

import re
from dataclasses import asdict, dataclass
from typing import Literal

from footpad.dice.record import Roll
from footpad.rules.core.situation import Mood, Stance, Trigger
from footpad.sim.minds.percepts import ClueKind, Sound
from footpad.sim.setup.ladder import Cause
from footpad.space.cells import Cell, Direction

PLAYER = 0
"""The number of the level's own character, whom the log calls "you" unless it has a party."""
Ending = Literal["escaped", "captured", "dead"]


# Not frozen, because a frozen dataclass takes five times as long to make, and the tick makes many.
@dataclass(slots=True)
class Event:
    """Something that happened during `tick`."""

    tick: int

    def as_json(self) -> dict[str, object]:
        """The event's fields, with its kind under `type`."""
        fields = asdict(self)
        if "roll" in fields and not fields["roll"]["pools"]:
            del fields["roll"]["pools"]  # Plain dice keep the JSON that they were released with.
        return {"type": kind_name(type(self)), **fields}


def kind_name(kind: type[Event]) -> str:
    """Such as `worked-door`. Replays store these names and the fields', so neither may change."""
    return re.sub("(?<=.)(?=[A-Z])", "-", kind.__name__).lower()


@dataclass(slots=True)
class Moved(Event):
    who: int
    start: Cell
    end: Cell


@dataclass(slots=True)
class Turned(Event):
    who: int
    facing: Direction


@dataclass(slots=True)
class ChangedStance(Event):
    stance: Stance


@dataclass(slots=True)
class Refused(Event):
    """The move was not possible, and took no time."""

    move: str
    reason: str


@dataclass(slots=True)
class WorkedDoor(Event):
    """`who` is None when a door swings shut behind a sentry."""

    who: int | None
    door: int
    open: bool


@dataclass(slots=True)
class Forced(Event):
    """A tick's work on a lock. It has given way when no more is `left`."""

    who: int
    door: int
    left: int


@dataclass(slots=True)
class WorkedLamp(Event):
    who: int
    lamp: int
    lit: bool


@dataclass(slots=True)
class Took(Event):
    """The player gained loot, a key or an item."""

    thing: str
    at: Cell


@dataclass(slots=True)
class Used(Event):
    item: str


@dataclass(slots=True)
class Threw(Event):
    start: Cell
    end: Cell


@dataclass(slots=True)
class Peeked(Event):
    at: Cell


@dataclass(slots=True)
class Handled(Event):
    """The player did something with a body, a hostage or a victim."""

    who: int
    how: Literal["drag", "drop", "hide", "hostage", "release"]


@dataclass(slots=True)
class Ordered(Event):
    order: Literal["follow", "hold"]


@dataclass(slots=True)
class Directed(Event):
    """One member was told to follow, to hold, or to move up the marching order."""

    who: int
    order: Literal["follow", "hold", "forward"]


@dataclass(slots=True)
class Led(Event):
    """The player now controls this member."""

    who: int


@dataclass(slots=True)
class Readied(Event):
    who: int
    target: int
    action: str


@dataclass(slots=True)
class Left(Event):
    """A member of a party went out by an exit."""

    who: int


@dataclass(slots=True)
class Sounded(Event):
    at: Cell
    sound: Sound
    loudness: int
    heard_by: tuple[int, ...]


@dataclass(slots=True)
class Rolled(Event):
    """`who` acted, on `target`, and the rule rolled this."""

    who: int
    target: int | None
    roll: Roll

    def as_json(self) -> dict[str, object]:
        return {**Event.as_json(self), "text": self.roll.text}


@dataclass(slots=True)
class Checked(Event):
    """A stealth check of `who`, standing `at`, against `watcher`."""

    who: int
    watcher: int
    at: Cell
    trigger: Trigger
    outcome: str


@dataclass(slots=True)
class Spotted(Event):
    who: int
    watcher: int
    at: Cell


@dataclass(slots=True)
class Discovered(Event):
    who: int
    clue: ClueKind
    at: Cell


@dataclass(slots=True)
class Reacted(Event):
    """A sentry's mood changed."""

    who: int
    mood: Mood
    reason: str


@dataclass(slots=True)
class Said(Event):
    who: int
    text: str


@dataclass(slots=True)
class Acted(Event):
    """An action of the ruleset came to its outcome, with the target (or else the actor) `at` this cell."""

    who: int
    target: int | None
    at: Cell
    action: str
    outcome: str
    good: bool


@dataclass(slots=True)
class Hurt(Event):
    who: int
    damage: int
    left: int


@dataclass(slots=True)
class Afflicted(Event):
    """A condition began. Death is the condition `dead`, and `until` is None when there is no end."""

    who: int
    condition: str
    until: int | None


@dataclass(slots=True)
class Recovered(Event):
    who: int
    condition: str


@dataclass(slots=True)
class FightBegan(Event):
    pass


@dataclass(slots=True)
class FightEnded(Event):
    pass


@dataclass(slots=True)
class AlarmRose(Event):
    rung: int
    cause: Cause


@dataclass(slots=True)
class Arrived(Event):
    """The alarm has brought a sentry."""

    who: int
    at: Cell


@dataclass(slots=True)
class Unlocked(Event):
    """A key was taken from `who`, and the party can now open these doors."""

    who: int
    doors: tuple[int, ...]


@dataclass(slots=True)
class Ended(Event):
    result: Ending
    ghost: bool
