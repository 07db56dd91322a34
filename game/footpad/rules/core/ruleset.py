"""A stealth resolver, a takedown resolver and the world's numbers, behind the one face the engine sees."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from footpad.dice.dice import Dice
from footpad.errors import FootpadError, unknown
from footpad.rules.core import registry
from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.defined import Defined, Gauge, Stat
from footpad.rules.core.effects import Keeper, SetState
from footpad.rules.core.family import lacks
from footpad.rules.core.memory import Minds, Notes
from footpad.rules.core.plugin_results import checked
from footpad.rules.core.resolver import (
    UNNOTICED,
    Action,
    Choice,
    Resolver,
    Result,
    StealthResolver,
    TakedownResolver,
    usual_notice,
)
from footpad.rules.core.ruleset_table import read_table
from footpad.rules.core.situation import Situation, with_weapon
from footpad.rules.core.world import PartyMode, WorldRules

ACTION_PREFIX = "rules."
"""Put before an action's name, it tells the action from one of the engine's verbs with that name."""


@dataclass(frozen=True)
class Ruleset:
    """The rules in force. `idle` keeps the parameters of resolvers that fill neither slot just now."""

    name: str
    stealth: StealthResolver
    takedown: TakedownResolver
    world: WorldRules
    idle: Mapping[str, Resolver] = field(default_factory=dict, hash=False)
    files: tuple[Path, ...] = field(default=(), compare=False)
    """Those that it was read from."""
    sets_party: bool = field(default=False, compare=False)
    """Whether its file or a setting gave `world.party`, which then outranks a level's `party`."""
    level_party: PartyMode | None = field(default=None, compare=False)
    """The `party` of the level that it is in force on, kept for any rules that take its place."""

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

    @cached_property
    def _spellings(self) -> dict[str, tuple[Action, Resolver]]:
        """Moves are read in small letters."""
        return {
            prefix + spelling: offer
            for name, offer in self._offers.items()
            for spelling in (name.lower(), name)
            for prefix in ("", ACTION_PREFIX)
        }

    def _offer(self, name: str) -> tuple[Action, Resolver]:
        if name not in self._spellings:
            raise FootpadError(f"{self.name}: {unknown('action', name, self._offers)}")
        return self._spellings[name]

    def offers(self, word: str) -> bool:
        """Whether a word names one of the actions."""
        return word in self._spellings

    def ships(self, action: str) -> bool:
        """Whether an action is one of Footpad's own systems', and not a house rule's."""
        return self._offer(action)[1].name in registry.SHIPPED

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
            armed = with_weapon(situation, weapon)
            if armed.others:
                armed = replace(armed, others=tuple(with_weapon(other, weapon) for other in armed.others))
            if self.refusal(action, armed) is None:
                return armed
            refused.append(armed)

        def promise(armed: Situation) -> tuple[bool, float]:
            # "Too far for the dagger" is more use than "the cudgel has no blade".
            textbook = Situation(armed.attacker, armed.target, armed.weapon, armed.side)
            return self.refusal(action, textbook) is None, min(self.reach(action, armed), armed.distance)

        return max(refused, key=promise) if len(refused) > 1 else refused[0]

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
        result = checked(self.stealth.sneak(situation, dice), self.stealth)
        if result.outcome == UNNOTICED or result.effects:
            return result
        return Result(result.outcome, (usual_notice(situation),), result.figures)

    def resolve(self, action: str, situation: Situation, dice: Dice) -> Result:
        """Carry out a possible action. If it needs a stealth check and that fails, the failure stands."""
        resolver = self._offer(action)[1]
        dice.begin()
        if resolver.needs_check(action, situation):
            check = self.sneak(replace(situation, trigger="action"), dice)
            result = self._after_check(check, action, situation, dice)
        else:
            result = checked(resolver.resolve(action, situation, dice), resolver)
        dice.begin()
        return result

    def _after_check(self, check: Result, action: str, situation: Situation, dice: Dice) -> Result:
        """Go on from the stealth check that comes before an action. A passed check keeps its effects."""
        if check.outcome != UNNOTICED:
            return check
        resolver = self._offer(action)[1]
        if not check.effects:
            return checked(resolver.resolve(action, situation, dice), resolver)
        result = checked(resolver.resolve(action, situation.after(check.effects), dice), resolver)
        return replace(result, effects=(*check.effects, *result.effects))

    @cached_property
    def keeps_rounds(self) -> bool:
        return self.stealth.keeps_rounds or self.takedown.keeps_rounds

    @cached_property
    def links_sentries(self) -> bool:
        return self.stealth.links_sentries or self.takedown.links_sentries

    @cached_property
    def in_slots(self) -> tuple[Resolver, ...]:
        """A resolver that fills both is listed once."""
        return tuple({each.name: each for each in (self.stealth, self.takedown)}.values())

    @cached_property
    def defined(self) -> tuple[Defined, ...]:
        """Those in the slots that come from a rule file."""
        return tuple(each for each in self.in_slots if isinstance(each, Defined))

    @cached_property
    def reads_everyone(self) -> bool:
        return any(each.reads_everyone for each in self.defined)

    @cached_property
    def minds_exposure(self) -> bool:
        return any(each.minds_exposure for each in self.defined)

    def each_round(self, minds: Minds, dice: Dice) -> tuple[SetState, ...]:
        """What the start of a round does to memory."""
        changes: tuple[SetState, ...] = ()
        for each in self.in_slots:
            changes += tuple(each.each_round(minds.after(changes) if changes else minds, dice))
        return changes

    def given_away(self, minds: Minds, cause: str, dice: Dice) -> tuple[SetState, ...]:
        """What it does to memory that the first of the party has attacked, been heard or been seen."""
        changes: tuple[SetState, ...] = ()
        for each in self.defined:
            changes += each.given_away(minds.after(changes), cause, dice)
        return changes

    def sections(self, creature: Creature) -> tuple[str, ...]:
        """The sections of a creature that the two resolvers read."""
        each = (r.sections(creature) if isinstance(r, Defined) else [r.section] for r in self.in_slots)
        return tuple(dict.fromkeys(name for names in each for name in names if name))

    def stats(self, creature: Creature) -> dict[str, Stat]:
        """The numbers that rule files read from a creature's `[house]`."""
        return {key: stat for each in self.defined for key, stat in each.stats(creature).items()}

    def gauges(self, keeper: Keeper, notes: Notes) -> list[Gauge]:
        """What the window shows of one keeper's memory."""
        return list(dict.fromkeys(gauge for each in self.defined for gauge in each.gauges(keeper, notes)))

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
        table.pop("define", None)
        kinds = {name: type(each) for name, each in self.resolvers().items() if isinstance(each, Defined)}
        sets_party = self.sets_party or "world.party" in map(str.lower, settings or {})
        return Ruleset(*read_table(table, defined=kinds), self.files, sets_party, self.level_party)

    def on_level(self, party: PartyMode | None) -> "Ruleset":
        """These rules as they hold on a level with this `party` key."""
        if party is None or self.sets_party:
            return self if party == self.level_party else replace(self, level_party=party)
        return replace(self, world=self.world.model_copy(update={"party": party}), level_party=party)

    def as_table(self) -> dict[str, Any]:
        """Everything in it, as a ruleset file would hold it."""
        slots = {"format": 1, "name": self.name, "stealth": self.stealth.name, "takedown": self.takedown.name}
        tables = {"world": self.world, **self.resolvers()}
        values = {name: each.model_dump(mode="json", exclude_none=True) for name, each in tables.items()}
        define = {name: each.table for name, each in tables.items() if isinstance(each, Defined)}
        return slots | values | ({"define": deepcopy(define)} if define else {})
