"""Makes a resolver class from a definition, so that the engine treats it like any other."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, TypeVar, cast

from pydantic import ConfigDict, Field, create_model

from footpad.dice.dice import Dice
from footpad.rules.core.creature import Creature
from footpad.rules.core.defined import Defined, Gauge, Stat
from footpad.rules.core.effects import Calm, Damage, Fight, Keeper, Kill, Notice, SetState, Value
from footpad.rules.core.memory import Minds, Notes
from footpad.rules.core.resolver import (
    UNNOTICED,
    Action,
    Result,
    StealthResolver,
    TakedownResolver,
    usual_notice,
)
from footpad.rules.core.situation import Situation
from footpad.rules.core.validation import Key
from footpad.rules.scripts.definition import ParameterTable, Text
from footpad.rules.scripts.functions import Figure, Silent
from footpad.rules.scripts.program import Locate, Place, Program
from footpad.rules.scripts.script import Ending, Script
from footpad.rules.scripts.values import Mistake
from footpad.rules.scripts.view import AttemptView, CreatureView, MindsView, View
from footpad.rules.scripts.vocabulary import SECTIONS

T = TypeVar("T")

_JUDGEMENTS = {"notice", "fight", "calm", "noise", "set_state", "figure", "silent"}


class Scripted(Defined):
    """Its fields go by aliases, since a parameter may be called `reach` or `state`."""

    model_config = ConfigDict(serialize_by_alias=True)
    program: ClassVar[Program]

    def __reduce__(self) -> tuple[Any, ...]:
        program = self.program
        return _unpickled, (
            program.name,
            json.dumps(program.table),
            tuple(program.places.items()),
            self._values,
        )

    def __eq__(self, other: object) -> bool:
        """Each reading of a file makes a new class."""
        if not isinstance(other, Scripted):
            return False
        return (self.name, self.table, self._values) == (other.name, other.table, other._values)

    def __hash__(self) -> int:
        return hash((self.name, *self._values.items()))

    @property
    def _values(self) -> dict[str, Any]:
        return dict(zip(self.program.words.parameters, vars(self).values(), strict=False))

    @property
    def table(self) -> dict[str, Any]:
        return self.program.table

    @property
    def keeps_rounds(self) -> bool:
        return self.program.each_round is not None

    @property
    def only_judges(self) -> bool:
        program = self.program
        unaimed = (program.actions[each.name].resolve for each in self.actions if each.aim != "creature")
        return all(script.effects <= _JUDGEMENTS for script in (program.sneak, *unaimed) if script)

    @property
    def remembers(self) -> bool:
        return self.program.remembers

    @property
    def minds_exposure(self) -> bool:
        return self.program.given_away is not None

    @property
    def links_sentries(self) -> bool:
        return self.program.links_sentries

    @property
    def reads_everyone(self) -> bool:
        return self.program.reads_everyone

    def uses(self, name: str) -> bool:
        return name in self.program.names

    def sections(self, creature: Creature) -> tuple[str, ...]:
        formulas = [each for key, each in self.program.formulas.items() if key not in creature.house]
        more = [name for name in SECTIONS if any(name in each.keys for each in formulas)]
        return tuple(dict.fromkeys([*self.program.sections, *more]))

    def stats(self, creature: Creature) -> dict[str, Stat]:
        program = self.program
        return {
            key: Stat(
                creature.house[key]
                if key in creature.house
                else program.words.stats[key](creature, self._values),
                each.about,
                key in program.formulas and key not in creature.house,
            )
            for key, each in program.definition.stats.items()
            if key in creature.house or program.can_work_out(key, creature)
        }

    def starts(self) -> Mapping[str, Mapping[str, Value]]:
        return self.program.words.memory

    def gauges(self, keeper: Keeper, notes: Notes) -> list[Gauge]:
        found = []
        for key, each in getattr(self.program.definition.memory, keeper).items():
            value = dict(notes).get(key, each.value)
            if each.show and (keeper == "level" or value != each.value):
                value = bool(value) if isinstance(each.value, bool) and value in (0, 1) else value
                label = key.replace("_", " ") if each.label is None else each.label
                found.append(Gauge(label, value, self._values.get(each.of, each.of)))
        return found

    def each_round(self, minds: Minds, dice: Dice) -> tuple[SetState, ...]:
        return self._upkeep(self.program.each_round, self._values, minds, dice)

    def given_away(self, minds: Minds, cause: str, dice: Dice) -> tuple[SetState, ...]:
        return self._upkeep(self.program.given_away, {"cause": cause} | self._values, minds, dice)

    def _upkeep(
        self, script: Script | None, names: Mapping[str, object], minds: Minds, dice: Dice
    ) -> tuple[SetState, ...]:
        if script is None:
            return ()
        if not script.uses_dice:
            return _certain_upkeep(self.program, script, tuple(names.items()), minds)
        return _run(script, MindsView(self.program.words, names, minds), dice, lambda ending: ending.changes)

    def _view(self, situation: Situation) -> View:
        return AttemptView(self.program.words, self._values, situation)

    def refusal(self, action: str, situation: Situation) -> str | None:
        script = self.program.actions[action].refuse
        return script.play(self._view(situation)).value if script else None

    def needs_check(self, action: str, situation: Situation) -> bool:
        script = self.program.actions[action].needs_check
        return bool(script and script.play(self._view(situation)).value)

    def reach(self, action: str, situation: Situation) -> float:
        script = self.program.actions[action].reach
        return script.play(self._view(situation)).value if script else super().reach(action, situation)

    def resolve(self, action: str, situation: Situation, dice: Dice) -> Result:
        script = self.program.actions[action].resolve
        return _run(script, self._view(situation), dice, lambda ending: self._result(ending, situation))

    def _result(self, ending: Ending, situation: Situation) -> Result:
        figures: dict[str, int] = {}
        for effect in ending.effects:
            if isinstance(effect, Figure | Damage):
                name = effect.name if isinstance(effect, Figure) else "damage"
                figures[name] = figures.get(name, 0) + effect.amount
        if Kill() in ending.effects and isinstance(self, TakedownResolver):
            figures["damage"] = self.hit_points(situation.target) - situation.wounds
        effects = [effect for effect in ending.effects if not isinstance(effect, Figure | Silent)]
        return Result(ending.value, (*ending.changes, *effects), figures, Silent() in ending.effects)


class _Stealth(Scripted, StealthResolver):
    def approach_radius(self) -> float:
        return self.program.definition.approach_radius

    def sneak(self, situation: Situation, dice: Dice) -> Result:
        def result(ending: Ending) -> Result:
            reacts = any(isinstance(effect, Notice | Fight | Calm) for effect in ending.effects)
            if ending.value != UNNOTICED and not reacts:
                ending = ending._replace(effects=(*ending.effects, usual_notice(situation)))
            return self._result(ending, situation)

        assert self.program.sneak
        return _run(self.program.sneak, self._view(situation), dice, result)


class _Takedown(Scripted, TakedownResolver):
    def hit_points(self, creature: Creature) -> int:
        script = self.program.hit_points
        assert script
        found: int = script.play(CreatureView(self.program.words, self._values, creature)).value
        if found < 1:
            raise script.source.error(Mistake(f"{creature.name} would have {found}. Use max(1, …)."))
        return found


def _run(script: Script, view: View, dice: Dice, finish: Callable[[Ending], T]) -> T:
    def every() -> tuple[list[tuple[T, int]], int]:
        endings, total = script.odds(view)
        return [(finish(ending), ways) for ending, ways in endings], total

    return dice.as_one_roll(lambda: finish(script.play(view, dice)), every)


@lru_cache(maxsize=1024)
def _certain_upkeep(
    program: Program, script: Script, names: tuple[tuple[str, object], ...], minds: Minds
) -> tuple[SetState, ...]:
    return script.play(MindsView(program.words, dict(names), minds)).changes


def resolver_class(name: str, table: Mapping[str, Any], locate: Locate = lambda _: Place()) -> type[Defined]:
    """The resolver that `[define.NAME]` holds. It is not registered: the ruleset keeps it."""
    program = Program(name, table, locate)
    found = program.definition
    slots = [(_Stealth, found.sneak), (_Takedown, found.hit_points)]
    fields: dict[str, Any] = {f"p{n}": _field(*each) for n, each in enumerate(found.parameters.items())}
    bases = tuple(base for base, script in slots if script is not None)
    made = cast(type[Scripted], create_model(name, __base__=bases, __doc__=found.about or " ", **fields))
    made.name, made.program = name, program
    made.actions = tuple(
        Action(key, each.about, each.kind, each.aim, each.good, each.armed)
        for key, each in found.actions.items()
    )
    if issubclass(made, StealthResolver):
        made.triggers = frozenset(found.triggers)
    return made


def _field(name: str, table: ParameterTable) -> tuple[Any, Any]:
    kind: Any = bool
    if isinstance(table.value, str):
        kind = Literal[table.options] if table.options else Text
    elif not isinstance(table.value, bool):
        kind = Annotated[int, Field(strict=True, ge=table.least, le=table.most)]
    value = table.value.lower() if table.options else table.value
    return kind, Field(value, alias=name, description=table.about, json_schema_extra={"origin": table.origin})


@lru_cache(maxsize=32)
def _remade(name: str, table: str, places: tuple[tuple[Key, Place], ...]) -> type[Defined]:
    return resolver_class(name, json.loads(table), lambda key: dict(places).get(key, Place()))


def _unpickled(name: str, table: str, places: Any, values: Mapping[str, object]) -> Defined:
    return _remade(name, table, places).model_validate(values)
