"""What one run of a script can see of the game: its names, its creatures and their memory."""

from collections.abc import Callable, Mapping
from typing import Any

from footpad.errors import unknown
from footpad.rules.core.creature import Creature
from footpad.rules.core.effects import Keeper, Value
from footpad.rules.core.family import lacks
from footpad.rules.core.memory import Mind, Minds, Notes
from footpad.rules.core.situation import Situation
from footpad.rules.scripts import vocabulary
from footpad.rules.scripts.values import Group, Mistake, Thing, described
from footpad.rules.scripts.vocabulary import CREATURES, Vocabulary, script_value

Slot = tuple[Keeper | int, str]
"""Whose memory, as `SetState` takes it, and which key."""


class Holder(Thing):
    """A thing with attributes. They are fetched only when read, so that the odds know what a rule reads."""

    __slots__ = ("notes", "on", "source")

    def __init__(
        self, kind: str, on: Keeper | int, source: Callable[[], Any], notes: Callable[[], Notes]
    ) -> None:
        self.kind, self.on, self.source, self.notes = kind, on, source, notes


class View:
    """The names that every script has. Subclasses add the rest, through `_find`."""

    def __init__(self, words: Vocabulary, names: Mapping[str, object]) -> None:
        self.words, self._parameters, self._names = words, names, dict(names)

    def name(self, name: str) -> object:
        if name not in self._names:
            self._names[name] = self._find(name)
        return self._names[name]

    def _find(self, name: str) -> object:
        raise NotImplementedError

    def slot(self, thing: object, key: str) -> Slot | None:
        """Where an attribute is remembered, if it is memory."""
        if not isinstance(thing, Holder):
            raise Mistake(f"{described(thing)} has no {key!r}.")
        return (thing.on, key) if key in self.words.memory.get(thing.kind, ()) else None

    def remembered(self, holder: Holder, key: str) -> Value:
        return dict(holder.notes()).get(key, self.words.memory[holder.kind][key])

    def attribute(self, holder: Holder, key: str) -> object:
        """One that is not memory."""
        if holder.kind == "weapon" and key in vocabulary.WEAPON_KEYS:
            return script_value(getattr(holder.source(), key))
        if holder.kind in CREATURES and key in self.words.stats:
            return self._house(holder.source(), key)
        if holder.kind in CREATURES and key in vocabulary.CREATURE_KEYS:
            return vocabulary.CREATURE_KEYS[key](holder.source())
        raise Mistake(self.words.lacks(holder.kind, key))

    def in_section(self, thing: object, section: str, key: str) -> object:
        if not (isinstance(thing, Holder) and thing.kind in CREATURES):
            raise Mistake(f"{described(thing)} has no {section!r}.")
        creature = thing.source()
        if section == "house":
            return self._house(creature, key)
        if section == "senses":
            return script_value(creature.sense_range(key))
        if (numbers := getattr(creature, section)) is None:
            raise Mistake(str(lacks(creature.name, section)))
        return script_value(getattr(numbers, key))

    def _house(self, creature: Creature, key: str) -> object:
        if key in creature.house:
            return creature.house[key]
        if key not in self.words.stats:
            complaint = unknown(f"key of {creature.name}'s [house]", key, creature.house)
            raise Mistake(f"{complaint} List it in 'stats', with a value for creatures that have none.")
        return self.words.stats[key](creature, self._parameters)


def _member(kind: str, mind: Mind) -> Holder:
    return Holder(kind, mind.number, lambda: mind.creature, lambda: mind.notes)


class CreatureView(View):
    """For a formula about one creature."""

    def __init__(self, words: Vocabulary, parameters: Mapping[str, object], creature: Creature) -> None:
        super().__init__(words, parameters)
        self._creature = creature

    def _find(self, name: str) -> object:
        return Holder("creature", "target", lambda: self._creature, tuple)


class MindsView(View):
    """For the scripts that only keep memory up to date. The attacker is the first of the party."""

    def __init__(self, words: Vocabulary, names: Mapping[str, object], minds: Minds) -> None:
        super().__init__(words, names)
        self._minds = minds
        self._party = tuple([_member("attacker", mind) for mind in minds.party])

    def _find(self, name: str) -> object:
        if name == "level":
            return Holder(name, "level", tuple, lambda: self._minds.level)
        if name == "sentries":
            return Group(name, tuple([_member("target", mind) for mind in self._minds.sentries]))
        return Group(name, self._party) if name == "party" else self._party[0]


class AttemptView(View):
    """For a check or an action."""

    def __init__(self, words: Vocabulary, parameters: Mapping[str, object], situation: Situation) -> None:
        super().__init__(words, parameters)
        self._situation = situation
        self._holders: dict[tuple[str, Keeper], Holder] = {}

    def _find(self, name: str) -> object:
        if name in vocabulary.FACTS:
            return script_value(getattr(self._situation, name))
        if name == "others":
            return len(self._situation.others)
        if name in ("party", "sentries"):
            return Group(name, self._party() if name == "party" else self._sentries())
        return self._holder(name, name)

    def _holder(self, kind: str, on: Any) -> Holder:
        situation = self._situation
        if (kind, on) not in self._holders:
            self._holders[kind, on] = Holder(
                kind, on, lambda: getattr(situation, on), lambda: getattr(situation.memory, on)
            )
        return self._holders[kind, on]

    def _party(self) -> tuple[Holder, ...]:
        """The attacker comes first. With no map, the others remember nothing."""
        situation = self._situation
        if (everyone := situation.memory.everyone) is None:
            others = [Mind(-n, creature, ()) for n, creature in enumerate(situation.party, 1)]
        elif any(mind.number == everyone.attacker for mind in everyone.minds.party):
            others = [mind for mind in everyone.minds.party if mind.number != everyone.attacker]
        else:
            others = []
        return self._holder("attacker", "attacker"), *[_member("attacker", mind) for mind in others]

    def _sentries(self) -> tuple[Holder, ...]:
        """With no map, the target is the only one."""
        if (everyone := self._situation.memory.everyone) is None:
            return (self._holder("target", "target"),)
        roles = {everyone.attacker: "attacker", everyone.target: "target"}
        return tuple(
            self._holder("target", roles[mind.number]) if mind.number in roles else _member("target", mind)
            for mind in everyone.minds.sentries
        )
