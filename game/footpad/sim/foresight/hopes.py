"""The results of a check or an action that a sneak hopes for, with their chances."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from footpad.dice.dice import Dice
from footpad.dice.exact import MOST_BRANCHES, timed_branches
from footpad.errors import FootpadError
from footpad.rules.core.effects import Damage, Effect, Fight, Inflict, Kill, Later, SetState
from footpad.rules.core.odds import SNEAK
from footpad.rules.core.party import PartyResult
from footpad.rules.core.resolver import UNNOTICED, Result
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import Situation
from footpad.sim.actions.gists import Gists
from footpad.sim.foresight.together import is_quiet, passes
from footpad.sim.state.stage import Stage
from footpad.space.memo import Memo

T = TypeVar("T")
LikenessKey = Callable[[int, Situation, Sequence[SetState]], Hashable]
"""A likeness's `key` method."""


class Branch(NamedTuple, Generic[T]):
    value: T
    chance: Fraction
    rounds: int = 0
    """How many later rounds its rolls go on for."""


def summed(keyed: Iterable[tuple[Hashable, Branch[T]]]) -> tuple[Branch[T], ...]:
    """Branches with equal keys as one, for which the last of them stands. The likeliest comes first."""
    found: dict[Hashable, Branch[T]] = {}
    for key, branch in keyed:
        earlier = found.get(key)
        found[key] = (
            Branch(branch.value, earlier.chance + branch.chance, branch.rounds) if earlier else branch
        )
    return tuple(sorted(found.values(), key=lambda branch: -branch.chance))


def merged_branches(rule: Callable[[Dice], T], same: Callable[[T], Hashable] = repr) -> tuple[Branch[T], ...]:
    """Each different thing that a rule can return, likeliest first."""
    ways = timed_branches(rule)
    return summed(((same(value), rounds), Branch(value, chance, rounds)) for value, chance, rounds in ways)


def apart_from_memory(branch: Branch[Result]) -> tuple[Hashable, list[SetState]]:
    """A key for all that a result does besides writing to memory, and what it writes."""
    result = branch.value
    rest = [effect for effect in result.effects if not isinstance(effect, SetState)]
    changes = [effect for effect in result.effects if isinstance(effect, SetState)]
    return (result.outcome, repr(rest), branch.rounds), changes


def fells(effects: Iterable[Effect], hit_points: int) -> bool:
    """Whether these leave the target dead or unconscious, with no fight."""
    flat = [inner for e in effects for inner in (e.effects if isinstance(e, Later) else (e,))]
    damage = sum(effect.amount for effect in flat if isinstance(effect, Damage))
    out = any(isinstance(e, Kill) or (isinstance(e, Inflict) and e.condition == "unconscious") for e in flat)
    return (out or damage >= hit_points) and not any(isinstance(effect, Fight) for effect in flat)


class Hopes(Gists):
    """Answers for one level's rules."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__()
        self._rules = rules
        self._known: Memo[Hashable, tuple[Branch[Result], ...]] = Memo(megabytes=30)
        self._ways: Memo[Hashable, tuple[Branch[Result], ...]] = Memo(megabytes=10)
        self._rolls: Memo[Hashable, tuple[Branch[Result], ...]] = Memo(megabytes=10)
        self._parties: Memo[Hashable, tuple[tuple[Branch[PartyResult], ...], bool]] = Memo(megabytes=30)

    @classmethod
    def of(cls, stage: Stage) -> "Hopes":
        return stage.survey.once("hopes", lambda: cls(stage.rules))

    def branches(self, action: str, situation: Situation) -> tuple[Branch[Result], ...]:
        """The results to plan on, likeliest first; none if the action is refused.

        If none of them can happen there is one of chance 0, so that a preview has a way to go on.
        """
        return self.recall(self._known, self._work_out, action, situation)

    def every_way(self, action: str, situation: Situation) -> tuple[Branch[Result], ...]:
        """As `branches`, with the results that go badly too."""
        return self.recall(self._ways, self._all_results, action, situation)

    def _all_results(self, action: str, situation: Situation) -> tuple[Branch[Result], ...]:
        rules = self._rules
        if action == SNEAK:
            return merged_branches(lambda dice: rules.sneak(situation, dice), _substance)
        if rules.refusal(action, situation):
            return ()
        return merged_branches(lambda dice: rules.resolve(action, situation, dice), _substance)

    def party_branches(
        self, situations: Sequence[Situation], members: Sequence[int] = (), alike: LikenessKey | None = None
    ) -> tuple[Branch[PartyResult], ...]:
        """As `branches`, for a party's one check. Without `alike`, they are exact only in their sum."""
        branches, whole = self.likeliest_party_branches(situations, members, alike, MOST_BRANCHES)
        if not whole:
            raise FootpadError(
                f"the party's check has too many branches for exact odds: the limit is {MOST_BRANCHES:,}."
            )
        return branches

    def likeliest_party_branches(
        self, situations: Sequence[Situation], members: Sequence[int], alike: LikenessKey | None, most: int
    ) -> tuple[tuple[Branch[PartyResult], ...], bool]:
        """At most so many of those, and whether that is all of them."""

        def key() -> Hashable:
            own = (alike, *members, *[each.memory.attacker for each in situations]) if alike else ()
            return most, *own, *[self.gist(SNEAK, each) for each in situations]

        def rolls(situation: Situation) -> list[tuple[Result, Fraction]]:
            return [way[:2] for way in self.recall(self._rolls, self._as_rolled, SNEAK, situation)]

        if (known := self._parties.get(key())) is None:
            same = [partial(alike, *each) for each in zip(members, situations, strict=True)] if alike else []
            ways, whole = passes(self._rules.world.party, situations, rolls, same, most)
            found = ways or [(PartyResult(UNNOTICED, None, 0, (), ()), Fraction(0))]
            known = self._parties.keep(key(), (tuple(Branch(*way) for way in found), whole), 600 * len(found))
        return known

    def _as_rolled(self, action: str, situation: Situation) -> tuple[Branch[Result], ...]:
        return tuple(Branch(*way) for way in timed_branches(partial(self._rules.sneak, situation)))

    def _work_out(self, action: str, situation: Situation) -> tuple[Branch[Result], ...]:
        rules, ways = self._rules, self._all_results(action, situation)
        if action == SNEAK:
            passed = (way for way in ways if way.value.outcome == UNNOTICED)
            quiet = [way for way in passed if is_quiet(way.value.effects)]
            return tuple(quiet) or (Branch(Result(UNNOTICED), Fraction(0)),)
        if not ways:
            return ()
        offered = rules.action(action)
        good = [way for way in ways if way.value.outcome in offered.good]
        if offered.aim == "creature":
            left = rules.takedown.hit_points(situation.target) - situation.wounds
            good = _without_overkill([way for way in good if fells(way.value.effects, left)], left) or good
        return tuple(good) or (ways[0]._replace(chance=Fraction(0)),)


def _without_overkill(ways: Iterable[Branch[Result]], hit_points: int) -> list[Branch[Result]]:
    """Blows that differ only in how far they are past deadly have the same future."""
    merged: dict[Hashable, Branch[Result]] = {}
    for way in ways:
        effects = [Kill() if type(e) is Damage and e.amount >= hit_points else e for e in way.value.effects]
        first = merged.get(key := (way.value.outcome, repr(effects), way.value.silent, way.rounds))
        merged[key] = first._replace(chance=first.chance + way.chance) if first else way
    return sorted(merged.values(), key=lambda branch: -branch.chance)


def _substance(result: Result) -> Hashable:
    return result.outcome, repr(result.effects), result.silent
