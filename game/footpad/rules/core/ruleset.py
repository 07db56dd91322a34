"""A stealth resolver, a takedown resolver and the world's numbers, behind the one face the engine sees."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from footpad.dice.dice import Dice
from footpad.errors import FootpadError, unknown
from footpad.rules.core import registry
from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.effects import Effect, Notice
from footpad.rules.core.family import lacks
from footpad.rules.core.resolver import (
    UNNOTICED,
    Action,
    Choice,
    Resolver,
    Result,
    StealthResolver,
    TakedownResolver,
)
from footpad.rules.core.situation import Situation
from footpad.rules.core.validation import Key, dotted, validate
from footpad.rules.core.world import WorldRules


@dataclass(frozen=True)
class Ruleset:
    """The rules in force. `idle` keeps the parameters of resolvers that fill neither slot just now."""

    name: str
    stealth: StealthResolver
    takedown: TakedownResolver
    world: WorldRules
    idle: Mapping[str, Resolver] = field(default_factory=dict, hash=False)

    @cached_property
    def _offers(self) -> dict[str, tuple[Action, Resolver]]:
        offers: dict[str, tuple[Action, Resolver]] = {}
        for resolver, violent in ((self.takedown, True), (self.stealth, False)):
            # A resolver fit for both slots brings its blows to one and its tricks to the other.
            both = isinstance(resolver, StealthResolver) and isinstance(resolver, TakedownResolver)
            for action in resolver.actions:
                if not both or (action.kind != "other") == violent:
                    offers.setdefault(action.name, (action, resolver))
        return offers

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """The takedown slot's actions, then the stealth slot's."""
        return tuple(action for action, _ in self._offers.values())

    def _offer(self, name: str) -> tuple[Action, Resolver]:
        if name not in self._offers:
            raise FootpadError(f"{self.name}: {unknown('action', name, self._offers)}")
        return self._offers[name]

    def action(self, name: str) -> Action:
        """The action with this name."""
        return self._offer(name)[0]

    def reach(self, action: str, situation: Situation) -> float:
        """How far off the target may be."""
        return self._offer(action)[1].reach(action, situation)

    def arm(self, action: str, situation: Situation) -> Situation:
        """Take the attacker's first weapon that makes the action possible, or else the nearest to it."""
        refused = []
        for weapon in situation.attacker.weapons or (UNARMED,):
            others = tuple(replace(other, weapon=weapon) for other in situation.others)
            armed = replace(situation, weapon=weapon, others=others)
            if self.refusal(action, armed) is None:
                return armed
            refused.append(armed)

        def promise(armed: Situation) -> tuple[bool, float]:
            # "Too far for the dagger" is more use than "the cudgel has no blade".
            textbook = Situation(armed.attacker, armed.target, armed.weapon, armed.side)
            return self.refusal(action, textbook) is None, min(self.reach(action, armed), armed.distance)

        return max(refused, key=promise)

    def refusal(self, action: str, situation: Situation) -> str | None:
        """Why the action is not possible now, or None if it is."""
        offered, resolver = self._offer(action)
        if offered.aim == "creature" and situation.cover == "total":
            return "the target is in total cover"
        if (reason := resolver.refusal(action, situation)) or offered.aim != "creature":
            return reason
        reach = self.reach(action, situation)
        if situation.distance <= reach:
            return None
        if reach <= 1:
            return "the target is not adjacent"
        return f"the target is out of range: the {situation.weapon.name} reaches {reach:g} cells"

    def needs_check(self, action: str, situation: Situation) -> bool:
        """Whether a stealth check comes first."""
        return self._offer(action)[1].needs_check(action, situation)

    def choices(self, action: str, situation: Situation) -> tuple[Choice, ...]:
        """What the player may decide beforehand."""
        return self._offer(action)[1].choices(action, situation)

    def presets(self, action: str) -> tuple[Choice, ...]:
        """Choices that answer, beforehand, what the action would otherwise ask as it goes."""
        return self._offer(action)[1].presets.get(action, ())

    def sneak(self, situation: Situation, dice: Dice) -> Result:
        """Make a stealth check."""
        result = _checked(self.stealth.sneak(situation, dice), self.stealth)
        if result.outcome == UNNOTICED or result.effects:
            return result
        usual = Notice("investigate" if situation.trigger == "glimpse" else "alarm")
        return Result(result.outcome, (usual,), result.figures)

    def resolve(self, action: str, situation: Situation, dice: Dice) -> Result:
        """Carry out a possible action. If it needs a stealth check and that fails, the failure stands."""
        resolver = self._offer(action)[1]
        dice.begin()
        result = None
        if resolver.needs_check(action, situation):
            result = self.sneak(replace(situation, trigger="action"), dice)
        if result is None or result.outcome == UNNOTICED:
            result = _checked(resolver.resolve(action, situation, dice), resolver)
        dice.begin()
        return result

    def state(self, situation: Situation) -> str | None:
        """A word to draw over the target, if either resolver has one."""
        return self.stealth.state(situation) or self.takedown.state(situation)

    def require(self, creature: Creature) -> None:
        """Refuse a creature that lacks a section that either resolver reads."""
        for resolver in (self.stealth, self.takedown):
            if resolver.section and not getattr(creature, resolver.section, None):
                raise lacks(creature.name, resolver.section, resolver.name)

    def resolvers(self) -> dict[str, Resolver]:
        """Every resolver whose parameters are held, in a slot or not."""
        return {self.stealth.name: self.stealth, self.takedown.name: self.takedown, **self.idle}

    def changed(
        self,
        *,
        stealth: str | None = None,
        takedown: str | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> "Ruleset":
        """A copy with other resolvers, or with settings such as `ac-check.die` and `world.round`."""
        table = self.as_table()
        table["stealth"] = stealth or self.stealth.name
        table["takedown"] = takedown or self.takedown.name
        for key, value in (settings or {}).items():
            owner, _, parameter = key.lower().partition(".")
            if not parameter or not isinstance(table.setdefault(owner, {}), dict):
                raise FootpadError(f"{key}: name a resolver and its parameter, such as ac-check.die.")
            table[owner][parameter] = value
        return ruleset_from_table(table)

    def as_table(self) -> dict[str, Any]:
        """Everything in it, as a ruleset file would hold it."""
        slots = {"format": 1, "name": self.name, "stealth": self.stealth.name, "takedown": self.takedown.name}
        tables = {"world": self.world, **self.resolvers()}
        return slots | {
            name: each.model_dump(mode="json", exclude_none=True) for name, each in tables.items()
        }


def _checked(result: Result, resolver: Resolver) -> Result:
    """Catch a plug-in's malformed answer here, where it can still be named."""
    if resolver.name in registry.SHIPPED:
        return result
    returned = f"the plug-in {resolver.name!r} returned"
    if not isinstance(result, Result) or not isinstance(result.outcome, str):
        raise FootpadError(f"{returned} {result!r:.60}. It must return a Result, whose outcome is text.")
    if not isinstance(result.effects, tuple | list):
        raise FootpadError(f"{returned} effects that are not a tuple. For one, write (effect,).")
    for effect in result.effects:
        if not isinstance(effect, Effect):
            raise FootpadError(f"{returned} {effect!r:.60}, which is not an effect.")
    if not isinstance(result.figures, Mapping) or not all(
        isinstance(n, int) for n in result.figures.values()
    ):
        raise FootpadError(f"{returned} figures that are not a table of whole numbers.")
    return result


def ruleset_from_table(table: Mapping[str, Any], place: Callable[[Key], str] = dotted) -> Ruleset:
    """Build a ruleset from a table that extends nothing. `place` words where a key is."""

    def build(name: str, key: str) -> Resolver:
        try:
            kind = registry.resolver_class(name)
        except FootpadError as error:
            raise FootpadError(f"{place((key,))}: {error}") from None
        return validate(kind, table.get(name, {}), lambda inner: place((name, *inner)))

    plain = ("format", "name", "extends", "stealth", "takedown")
    for key, value in table.items():
        if key not in plain and not isinstance(value, Mapping):
            tabled = key == "world" or key in registry.SHIPPED
            complaint = f"should be a table, under [{key}]." if tabled else unknown("key", key, plain)
            raise FootpadError(f"{place((key,))}: {complaint}")
        if key in plain[1:] and not isinstance(value, str):
            raise FootpadError(f"{place((key,))}: should be a name in quotes.")
    held = {key: build(key, key) for key in table if key not in plain and key != "world"}

    def fill(slot: str) -> Resolver:
        if slot not in table:
            raise FootpadError(
                f"{place(())}: {slot!r} is missing. Name a resolver, or a ruleset in 'extends'."
            )
        name = table[slot].strip().lower()
        return held.get(name) or build(name, slot)

    def misfit(slot: str, resolver: Resolver, names: tuple[str, ...]) -> FootpadError:
        return FootpadError(
            f"{place((slot,))}: {resolver.name} is no {slot} resolver. Use {', '.join(names)}."
        )

    stealth, takedown = fill("stealth"), fill("takedown")
    if not isinstance(stealth, StealthResolver):
        raise misfit("stealth", stealth, registry.stealth_names())
    if not isinstance(takedown, TakedownResolver):
        raise misfit("takedown", takedown, registry.takedown_names())
    world = validate(WorldRules, table.get("world", {}), lambda inner: place(("world", *inner)))
    # An idle resolver at its defaults is not worth keeping, and a plug-in's would be needed to load the file.
    idle = {
        name: each
        for name, each in held.items()
        if name not in (stealth.name, takedown.name) and each.model_dump(exclude_defaults=True)
    }
    return Ruleset(table.get("name", "house rules"), stealth, takedown, world, idle)
