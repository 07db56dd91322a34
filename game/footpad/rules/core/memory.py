"""What rules remember: immutable values, kept for the level, for an actor or for a pair of actors."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from footpad.rules.core.creature import Creature
from footpad.rules.core.effects import Keeper, SetState, Value

Owner = tuple[int, ...]
"""Empty for the level; else an actor's number, or an attacker's and a target's."""
Notes = tuple[tuple[str, Value], ...]
"""One owner's keys and values, in order of key."""


class Entry(NamedTuple):
    owner: Owner
    key: str
    value: Value
    ticks: int = 0
    """How much longer it hides the lasting value of its key; 0 for the lasting value itself."""


class Recollection(NamedTuple):
    """The part of memory that one attempt can read."""

    level: Notes = ()
    attacker: Notes = ()
    target: Notes = ()
    pair: Notes = ()
    everyone: "Everyone | None" = None
    """Only on a map, and only for a rule that loops over the party or the sentries."""


BLANK = Recollection()


class Mind(NamedTuple):
    """One actor, with what is remembered for it."""

    number: int
    creature: Creature
    notes: Notes


class Minds(NamedTuple):
    """The part of memory that the start of a round can read."""

    level: Notes
    party: tuple[Mind, ...]
    sentries: tuple[Mind, ...]

    def after(self, changes: Sequence[SetState]) -> "Minds":
        """With those written that are for the level or for an actor by number."""
        groups = (
            tuple(mind._replace(notes=rewritten(mind.notes, mind.number, changes)) for mind in group)
            for group in (self.party, self.sentries)
        )
        return Minds(rewritten(self.level, "level", changes), *groups)


class Everyone(NamedTuple):
    """All minds, and the numbers of the two in an attempt."""

    minds: Minds
    attacker: int
    target: int | None


def rewritten(notes: Notes, on: Keeper | int, changes: Sequence[SetState]) -> Notes:
    """One keeper's notes, with its share of the changes."""
    values = dict(notes) | {change.key: change.state for change in changes if change.on == on}
    return tuple(sorted(item for item in values.items() if item[1] is not None))


class Memory(frozenset[Entry]):
    """Everything that the rules remember. It counts down the ticks left, so it holds no date."""

    __slots__ = ()

    def notes(self, owner: Owner) -> Notes:
        own = sorted(
            (entry for entry in self if entry.owner == owner), key=lambda entry: (entry.key, entry.ticks)
        )
        values = {entry.key: entry.value for entry in own}
        return tuple((key, value) for key, value in values.items() if value is not None)

    def recollect(self, attacker: int, target: int | None) -> Recollection:
        return _recollect(self, attacker, target) if self else BLANK

    def after(
        self, effects: Iterable[SetState], attacker: int, target: int | None, round_ticks: int
    ) -> "Memory":
        """With these written. One that is meant for a target is lost if there is none."""
        entries = set(self)
        for effect in effects:
            owner = _owner(effect, attacker, target)
            if owner is None:
                continue
            lasting = effect.rounds is None
            entries -= {
                e for e in entries if (e.owner, e.key) == (owner, effect.key) and (lasting or e.ticks)
            }
            if (effect.state is not None) if effect.rounds is None else effect.rounds > 0:
                entries.add(Entry(owner, effect.key, effect.state, (effect.rounds or 0) * round_ticks))
        return Memory(entries)

    def aged(self) -> "Memory":
        """One tick later."""
        if not any(entry.ticks for entry in self):
            return self
        return Memory(e._replace(ticks=e.ticks - 1) if e.ticks else e for e in self if e.ticks != 1)

    def without(self, actors: frozenset[int]) -> "Memory":
        """All but what is kept for these actors, alone or in a pair."""
        return Memory(entry for entry in self if actors.isdisjoint(entry.owner))

    def about(self, actor: int) -> "Memory":
        """Only what is kept for this actor, alone or in a pair."""
        return Memory(entry for entry in self if actor in entry.owner)


def _owner(effect: SetState, attacker: int, target: int | None) -> Owner | None:
    if isinstance(effect.on, int):
        return (effect.on,)
    if effect.on in ("level", "attacker"):
        return () if effect.on == "level" else (attacker,)
    return None if target is None else (target,) if effect.on == "target" else (attacker, target)


@lru_cache(maxsize=4096)
def _recollect(memory: Memory, attacker: int, target: int | None) -> Recollection:
    theirs = ((), ()) if target is None else (memory.notes((target,)), memory.notes((attacker, target)))
    return Recollection(memory.notes(()), memory.notes((attacker,)), *theirs)
