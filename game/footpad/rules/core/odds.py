"""The exact odds of an action, from the very function that plays it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial
from math import lcm

from footpad.dice.dice import Dice
from footpad.dice.exact import counted_branches
from footpad.errors import FootpadError
from footpad.rules.core.effects import Fight, SetState
from footpad.rules.core.party import PartyResult, is_own, party_sneak
from footpad.rules.core.resolver import UNNOTICED, Action, Result
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import Situation

SNEAK = "sneak"


@dataclass(frozen=True, slots=True)
class Odds:
    """The chance of each outcome, likeliest first, and of each value of each figure. None is zero."""

    outcomes: dict[str, Fraction]
    figures: dict[str, dict[int, Fraction]]
    fights: dict[str, Fraction] = field(default_factory=dict, compare=False, repr=False)
    """The part of each outcome's chance in which a fight starts at once."""

    def chance(self, outcomes: Sequence[str]) -> Fraction:
        """The chance of any of these outcomes."""
        return sum((chance for name, chance in self.outcomes.items() if name in outcomes), Fraction(0))

    def success(self, action: Action) -> Fraction:
        """The chance of a good outcome. A takedown that starts a fight has failed, even if it kills."""
        return self.chance(action.good) - sum(self._spoilt(action, name) for name in action.good)

    def successes(self, action: Action) -> tuple[str, ...]:
        """The outcomes that add to `success`."""
        return tuple(name for name in action.good if self.outcomes.get(name, 0) > self._spoilt(action, name))

    def _spoilt(self, action: Action, outcome: str) -> Fraction:
        return self.fights.get(outcome, Fraction(0)) if action.kind == "takedown" else Fraction(0)


def odds(
    rules: Ruleset,
    action: str,
    situation: Situation,
    *,
    with_approach: bool = False,
    given: Sequence[object] = (),
) -> Odds:
    """The odds of an action, or of `sneak`. An impossible action is refused with the reason.

    `with_approach` puts the stealth check of the approach first. `given` is as for `branches`.
    """
    if with_approach:
        situation = replace(situation, sneaked=True)
    if action != SNEAK and (reason := rules.refusal(action, situation)):
        raise FootpadError(f"{action} is not possible: {reason}.")

    def rule(dice: Dice) -> Result:
        if action == SNEAK:
            return rules.sneak(situation, dice)
        if with_approach:
            approach = rules.sneak(replace(situation, trigger="approach"), dice)
            if approach.outcome != UNNOTICED:
                return approach
        return rules.resolve(action, situation, dice)

    return odds_of(rule, given)


def odds_of(rule: Callable[[Dice], Result], given: Sequence[object] = ()) -> Odds:
    """The odds of any function of the dice that gives a result."""
    return _tally(counted_branches(rule, given))


def sneak_chance(rules: Ruleset, situation: Situation) -> Fraction:
    return odds(rules, SNEAK, situation).chance([UNNOTICED])


def party_branches(rules: Ruleset, situations: Sequence[Situation]) -> list[tuple[PartyResult, int, int]]:
    """Each way that a party's one check can go, with its ways out of a total. Under `each`, all must pass."""
    mode, known = rules.world.party, dict[Hashable, tuple[list[tuple[Result, int]], int]]()

    chance = cache(lambda place: sneak_chance(rules, situations[place]))

    def results(place: int, situation: Situation) -> tuple[list[tuple[Result, int]], int]:
        key = place, None if situation is situations[place] else situation.memory
        if key not in known:
            known[key] = _merged_sneaks(rules, situation)
        return known[key]

    def rule(dice: Dice) -> PartyResult:
        def roll(place: int, situation: Situation) -> Result:
            return dice.as_one_roll(partial(rules.sneak, situation, dice), partial(results, place, situation))

        rollers = situations[:1] if mode == "unseen" else situations
        return party_sneak(mode, rollers, roll, chance)

    return counted_branches(rule)


def _merged_sneaks(rules: Ruleset, situation: Situation) -> tuple[list[tuple[Result, int]], int]:
    """One member's equal results as one, or a party's branches would multiply."""
    found = counted_branches(partial(rules.sneak, situation))
    whole, merged = lcm(*{total for _, _, total in found}), dict[Hashable, tuple[Result, int]]()
    for result, ways, total in found:
        own = [e for e in result.effects if isinstance(e, SetState) and is_own(e)]
        key = result.outcome, repr([effect for effect in result.effects if effect not in own])
        merged[key] = result, merged.get(key, (result, 0))[1] + ways * (whole // total)
    return list(merged.values()), whole


def party_odds(rules: Ruleset, situations: Sequence[Situation], then: Odds | None = None) -> Odds:
    """The odds of a party's sneak past one sentry. `then` is what follows if it goes unnoticed."""
    sneak = _tally([(Result(r.outcome), ways, total) for r, ways, total in party_branches(rules, situations)])
    if then is None or not (passes := sneak.chance([UNNOTICED])):
        return sneak
    outcomes = {name: chance for name, chance in sneak.outcomes.items() if name != UNNOTICED}
    for name, chance in then.outcomes.items():
        outcomes[name] = outcomes.get(name, 0) + passes * chance

    def diluted(values: dict[int, Fraction]) -> dict[int, Fraction]:
        chances = {v: passes * values.get(v, 0) + (1 - passes) * (v == 0) for v in sorted({0, *values})}
        return {value: chance for value, chance in chances.items() if chance}

    return Odds(
        dict(sorted(outcomes.items(), key=lambda each: (-each[1], each[0]))),
        {name: diluted(values) for name, values in then.figures.items()},
        {name: passes * chance for name, chance in then.fights.items()},
    )


def _tally(found: list[tuple[Result, int, int]]) -> Odds:
    whole = lcm(*{total for _, _, total in found})
    outcomes: dict[str, int] = {}
    fights: dict[str, int] = {}
    figures: dict[str, dict[int, int]] = {name: {} for result, _, _ in found for name in result.figures}
    for result, ways, total in found:
        share = ways * (whole // total)
        outcomes[result.outcome] = outcomes.get(result.outcome, 0) + share
        if Fight in map(type, result.effects):
            fights[result.outcome] = fights.get(result.outcome, 0) + share
        for name, values in figures.items():
            value = result.figures.get(name, 0)
            values[value] = values.get(value, 0) + share
    return Odds(
        {name: Fraction(outcomes[name], whole) for name in sorted(outcomes, key=lambda n: (-outcomes[n], n))},
        {
            name: {value: Fraction(share, whole) for value, share in sorted(values.items())}
            for name, values in figures.items()
        },
        {name: Fraction(share, whole) for name, share in fights.items()},
    )
