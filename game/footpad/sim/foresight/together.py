"""The ways in which a party can pass its one check, worked out a member at a time.

Rolls that leave the same behind are merged before the next member's, so they do not multiply.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from heapq import nlargest
from math import lcm
from typing import NamedTuple

from footpad.rules.core.effects import Calm, Effect, Fight, Notice, SetState
from footpad.rules.core.party import PartyResult, is_own, party_sneak
from footpad.rules.core.resolver import UNNOTICED, Result
from footpad.rules.core.situation import Situation
from footpad.rules.core.world import PartyMode

Rolls = Callable[[Situation], Sequence[tuple[Result, Fraction]]]
"""Each way that one member's check can go, with its chance."""
Alike = Callable[[Sequence[SetState]], Hashable]
"""A key for what a roll writes on its member alone. Rolls with equal keys are one."""
_Written = frozenset[tuple[SetState, int | None]]

_PASSED, _FAILED = Result(UNNOTICED), Result("failed")


class Passes(NamedTuple):
    ways: list[tuple[PartyResult, Fraction]]
    """Likeliest first."""
    whole: bool
    """None was left out."""


class _Roll(NamedTuple):
    result: Result
    shared: tuple[SetState, ...]
    """What it writes that the next member can read."""
    own: Hashable
    """A key for what it writes on the member alone."""
    effects: tuple[Hashable, ...]


class _SoFar(NamedTuple):
    """All that matters of the rolls that have been made."""

    failures: int = 0
    shared: _Written = frozenset()
    own: tuple[Hashable, ...] = ()
    effects: tuple[Hashable, ...] = ()


class _Line(NamedTuple):
    """The likeliest rolls that come to something, which stand for all that do."""

    results: tuple[Result, ...] = ()
    ways: int = 1
    ways_of_all: int = 1


def is_quiet(effects: Iterable[Effect]) -> bool:
    return not any(type(effect) in (Notice, Fight, Calm) for effect in effects)


def passes(
    mode: PartyMode, situations: Sequence[Situation], rolls: Rolls, alike: Sequence[Alike], most: int
) -> Passes:
    """Past `most` ways, the least likely go.

    `alike` is by place. If it is empty, effects and members' own memory are only a sample.
    """
    places = _who_rolls(mode, situations, rolls)
    spare, lines, total, whole = _spare_failures(mode, situations, places), {_SoFar(): _Line()}, 1, True
    for place in places:
        written = {so_far.shared: line for so_far, line in lines.items()}
        options = {
            shared: _merged(rolls(_after(situations[place], line.results)), alike[place] if alike else None)
            for shared, line in written.items()
        }
        out_of = lcm(*(chance.denominator for each in options.values() for _, chance in each))
        onward = {
            shared: [(roll, _rewritten(shared, roll, place), int(chance * out_of)) for roll, chance in each]
            for shared, each in options.items()
        }
        before, lines, total = lines, {}, total * out_of
        for so_far, line in before.items():
            for roll, shared, ways in onward[so_far.shared]:
                if (failures := so_far.failures + (roll.result.outcome != UNNOTICED)) <= spare:
                    own, effects = (*so_far.own, roll.own), so_far.effects + roll.effects
                    if not alike:
                        own, effects = (any(own),), effects[:1]
                    # After the last roll, it no longer matters how many failed.
                    key = _SoFar(failures * (place != places[-1]), shared, own, effects)
                    longer = _Line((*line.results, roll.result), line.ways * ways, line.ways_of_all * ways)
                    lines[key] = _joined(lines[key], longer) if key in lines else longer
        whole &= len(lines) <= most
        lines = dict(nlargest(most, lines.items(), key=lambda each: each[1].ways_of_all))
    found = [
        (_result(mode, situations, places, line.results), Fraction(line.ways_of_all, total))
        for line in lines.values()
    ]
    return Passes(found, whole)


def _who_rolls(mode: PartyMode, situations: Sequence[Situation], rolls: Rolls) -> list[int]:
    places = list[int]()

    def roll(place: int, _: Situation) -> Result:
        places.append(place)
        return _PASSED

    def chance(place: int) -> Fraction:
        return sum((p for result, p in rolls(situations[place]) if result.outcome == UNNOTICED), Fraction(0))

    party_sneak(mode, situations[:1] if mode == "unseen" else situations, roll, chance)
    return places


def _spare_failures(mode: PartyMode, situations: Sequence[Situation], places: Sequence[int]) -> int:
    def survives(count: int) -> bool:
        results = [_FAILED] * count + [_PASSED] * (len(places) - count)
        return _result(mode, situations, places, results).outcome == UNNOTICED

    return max(filter(survives, range(len(places) + 1)))


def _result(
    mode: PartyMode, situations: Sequence[Situation], places: Sequence[int], results: Sequence[Result]
) -> PartyResult:
    """The party's own rule has the last word. It is not shown the writes, which it would pass on again."""
    bare = [Result(each.outcome, _worldly(each)) for each in results]
    found = party_sneak(mode, situations[: len(places)], lambda n, _: bare[n], lambda _: Fraction(0))
    writes = (
        (place, effect)
        for place, result in zip(places, results, strict=True)
        for effect in result.effects
        if isinstance(effect, SetState)
    )
    return found._replace(remembered=tuple(writes))


def _merged(rolls: Iterable[tuple[Result, Fraction]], alike: Alike | None) -> list[tuple[_Roll, Fraction]]:
    """One member's rolls, with those that come to the same as one, for which the last of them stands."""
    found: dict[Hashable, tuple[_Roll, Fraction]] = {}
    for result, chance in rolls:
        passed = result.outcome == UNNOTICED
        own = [effect for effect in result.effects if isinstance(effect, SetState) and is_own(effect)]
        if is_quiet(effects := _worldly(result) * passed):
            kinds = tuple(repr(effect) if alike else True for effect in effects)
            roll = _Roll(result, _shared(result), alike(own) if alike else bool(own), kinds)
            earlier = found.get(key := (passed, *roll[1:]))
            found[key] = roll, earlier[1] + chance if earlier else chance
    return list(found.values())


def _joined(one: _Line, other: _Line) -> _Line:
    likelier = other if other.ways > one.ways else one
    return _Line(likelier.results, likelier.ways, one.ways_of_all + other.ways_of_all)


def _rewritten(written: _Written, roll: _Roll, place: int) -> _Written:
    """A later write replaces an earlier one, so it does not matter who filled which segment of a clock."""
    for change in roll.shared:
        # What lies under a write that wears off comes back.
        kept = (
            (old, by)
            for old, by in written
            if (old.on, old.key) != (change.on, change.key)
            or (change.rounds is not None and old.rounds is None)
        )
        # A member who is named by number may write there too, earlier or later.
        written = frozenset([*kept, (change, place if isinstance(change.on, int) else None)])
    return written


def _after(situation: Situation, results: Sequence[Result]) -> Situation:
    shared = [change for result in results for change in _shared(result)]
    return situation.after(shared) if shared else situation


def _shared(result: Result) -> tuple[SetState, ...]:
    return tuple(each for each in result.effects if isinstance(each, SetState) and not is_own(each))


def _worldly(result: Result) -> tuple[Effect, ...]:
    return tuple(each for each in result.effects if not isinstance(each, SetState))
