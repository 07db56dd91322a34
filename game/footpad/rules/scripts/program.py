"""One resolver's definition, with every script in it compiled."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from footpad.errors import FootpadError, unknown
from footpad.rules.core.creature import Creature
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.traits import CREATURE_TRAITS, WEAPON_TRAITS
from footpad.rules.core.validation import Key, dotted, validate
from footpad.rules.scripts.compiler import compile_script
from footpad.rules.scripts.definition import ActionTable, Definition
from footpad.rules.scripts.scope import Purpose
from footpad.rules.scripts.script import Script, Source
from footpad.rules.scripts.view import CreatureView
from footpad.rules.scripts.vocabulary import KEEPERS, SECTIONS, Vocabulary
from footpad.text import printable


class Place(NamedTuple):
    """Where a key stands in a file, and each line of its text."""

    file: str = ""
    line: int | None = None
    lines: tuple[int, ...] = ()


Locate = Callable[[Key], Place]


class ActionScripts(NamedTuple):
    resolve: Script
    refuse: Script | None
    needs_check: Script | None
    reach: Script | None


class Program:
    """`places` keeps what `locate` said, so that it can be compiled again in another process."""

    def __init__(self, name: str, table: Mapping[str, Any], locate: Locate) -> None:
        self.name, self._locate = name, locate
        self.places: dict[Key, Place] = {}
        self._scripts: list[Script] = []
        self.definition = found = validate(Definition, table, self._place)
        for traits, known in ((found.traits, CREATURE_TRAITS), (found.weapon_traits, WEAPON_TRAITS)):
            known |= {name: meaning for name, meaning in traits.items() if name not in known}
        parameters = {key: each.options for key, each in found.parameters.items()}
        self.formulas = {
            key: self._compile(each.value, Vocabulary(parameters), "creature", "stats", key)
            for key, each in found.stats.items()
            if isinstance(each.value, str)
        }
        self.words = words = Vocabulary(
            parameters,
            {key: partial(self._stat, key) for key in found.stats},
            {
                keeper: {k: each.value for k, each in getattr(found.memory, keeper).items()}
                for keeper in KEEPERS
            },
        )
        self._check_memory()
        self.sneak = self._optional(found.sneak, words, "outcome", "sneak")
        self.each_round = self._optional(found.each_round, words, "round", "each_round")
        self.given_away = self._optional(found.given_away, words, "given away", "given_away")
        self.hit_points = self._optional(found.hit_points, words, "creature", "hit_points")
        self.actions = {key: self._action(key, each) for key, each in found.actions.items()}
        self.table: dict[str, Any] = _storable(json.loads(json.dumps(table)))
        """As it was written, in a form that any of our files can hold."""
        direct = [each for each in self._scripts if each not in self.formulas.values()]
        self.names = frozenset[str]().union(*[each.names for each in direct])
        self.sections = tuple(name for name in SECTIONS if any(name in each.keys for each in direct))
        attempts = [each for each in direct if each not in (self.each_round, self.given_away)]
        self.reads_everyone = any(each.names & {"party", "sentries"} for each in attempts)
        self.remembers = any(words.memory.values()) or any("set_state" in each.effects for each in direct)
        self.links_sentries = bool(found.memory.target) and any(
            each.links_sentries for each in direct if each is not self.given_away
        )

    def _place(self, key: Key) -> str:
        file, line, _ = self._locate(("define", self.name, *key))
        return ", ".join(
            filter(None, [file, f"line {line}" if line else "", dotted(("define", self.name, *key))])
        )

    def _error(self, key: Key, complaint: str) -> FootpadError:
        return FootpadError(f"{self._place(key)}: {complaint}")

    def _compile(self, text: str, words: Vocabulary, purpose: Purpose, *key: str) -> Script:
        whole = ("define", self.name, *key)
        place = self.places[whole] = self._locate(whole)
        source = Source(text, dotted(whole), place.file, place.lines)
        self._scripts.append(compile_script(source, words, purpose))
        return self._scripts[-1]

    def _optional(self, text: str | None, words: Vocabulary, purpose: Purpose, *key: str) -> Script | None:
        return None if text is None else self._compile(text, words, purpose, *key)

    def can_work_out(self, stat: str, creature: Creature) -> bool:
        """Whether a creature has the sections that a stat's formula reads."""
        read = self.formulas[stat].keys if stat in self.formulas else ()
        return all(getattr(creature, name) for name in SECTIONS if name in read)

    def _stat(self, key: str, creature: Creature, parameters: Mapping[str, Any]) -> object:
        if key not in self.formulas:
            return self.definition.stats[key].value
        return self.formulas[key].play(CreatureView(Vocabulary(), parameters, creature)).value

    def _check_memory(self) -> None:
        found = self.definition
        numbers = [key for key, each in found.parameters.items() if type(each.value) is int]
        for keeper in KEEPERS:
            for key, each in getattr(found.memory, keeper).items():
                if keeper in ("attacker", "target") and key in found.stats:
                    raise self._error(("memory", keeper, key), "is a stat too. Give one another name.")
                if isinstance(each.of, str) and each.of not in numbers:
                    raise self._error(("memory", keeper, key, "of"), unknown("parameter", each.of, numbers))

    def _action(self, name: str, table: ActionTable) -> ActionScripts:
        key, words = ("actions", name), self.words
        if name == SNEAK:
            raise self._error(key, f"{SNEAK!r} is the stealth check's own name. Give the action another.")
        resolve = self._compile(table.resolve, words, "outcome", *key, "resolve")
        for outcome in table.good:
            if resolve.outcomes is not None and outcome not in resolve.outcomes:
                raise self._error((*key, "good"), unknown("outcome", outcome, resolve.outcomes))
        return ActionScripts(
            resolve,
            self._optional(table.refuse, words, "refusal", *key, "refuse"),
            self._optional(table.needs_check, words, "question", *key, "needs_check"),
            self._optional(table.reach, words, "question", *key, "reach"),
        )


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _storable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_storable(each) for each in value]
    return printable(value.expandtabs()) if isinstance(value, str) else value
