"""The chance of passing tests one after another, under rules that may remember.

A *prospect* is the chance of each memory that the rules may hold, with the sneak still unnoticed.
Equal prospects share a number, so that no step is worked out twice.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from footpad.rules.core.creature import Creature
from footpad.rules.core.effects import Effect, SetState
from footpad.rules.core.memory import Memory
from footpad.rules.core.odds import SNEAK, party_branches
from footpad.rules.core.resolver import UNNOTICED
from footpad.rules.core.situation import Situation
from footpad.sim.actions.situations import remembering
from footpad.sim.foresight.hopes import Hopes, merged_branches
from footpad.sim.foresight.likeness import EXACT, Likeness, OnRoute, Unforeseen
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.sim.state.actor import FOREVER
from footpad.sim.state.chance import Occasion
from footpad.studies.assessments.blind.traces import THEFT, NotSeparable, Test

LOST, BLANK = 0, 1
ROUND = -1
"""In place of a test: a round begins."""
_MOST_WORK = 400_000
_ONE = Fraction(1)


class Ledger:
    def __init__(
        self,
        level: Level,
        tests: Sequence[Test],
        used: Iterable[int],
        without: int | None = None,
        recast: Mapping[Creature, Creature] | None = None,
    ) -> None:
        """`used` numbers the tests that will be asked about. `recast` stands one member in for another."""
        self._game = game = Game(level)
        self._rules, self._hopes = level.rules, Hopes.of(game)
        self._tests = {number: _recast(tests[number], recast or {}) for number in sorted(used)}
        if without:
            game.body(without).conditions = {"dead": FOREVER}  # The rules then leave it out of their loops.
        if self._rules.reads_everyone and level.survey.sneaks_as_party:
            raise NotSeparable  # Who is still on the map matters.
        self._prospects: list[dict[Memory, Fraction]] = [{}, {Memory(): _ONE}]
        self._numbers = {frozenset(each.items()): n for n, each in enumerate(self._prospects)}
        self._likeness, self._stand_ins, self._work = self._find_likeness(), dict[Hashable, Memory](), 0
        self.is_shared = self._rules.keeps_rounds or self._rules.links_sentries or self._rules.reads_everyone
        """Whether, so far, one sentry's tests have been seen to bear on another's."""
        self.after, self.aged, self.forget = cache(self._after), cache(self._aged), cache(self._forget)
        self.chance, self.culprits = cache(self._chance), cache(self._culprits)
        self._onward = cache(self._work_out)

    def _find_likeness(self) -> Likeness:
        """Four Stealth totals that stand are too many states, but few of them differ on these tests."""
        if self._rules.keeps_rounds or not self._rules.defined:
            return EXACT
        occasions = (
            Occasion("check", member, test.sentry, situation, test.action)
            for test in self._tests.values()
            for member, situation in test.rollers
        )
        try:
            return OnRoute(self._game, occasions)
        except Unforeseen:
            return EXACT

    def _chance(self, prospect: int) -> Fraction:
        return sum(self._prospects[prospect].values(), Fraction(0))

    def _after(self, prospect: int, test: int | None) -> int:
        if test is None:
            return LOST
        return self._number(
            (onward, chance * share)
            for memory, chance in self._prospects[prospect].items()
            for onward, share in self._onward(memory, test)
        )

    def _aged(self, prospect: int, ticks: int) -> int:
        memories = self._prospects[prospect]
        if not ticks or not any(entry.ticks for memory in memories for entry in memory):
            return prospect
        return self.aged(self._number((each.aged(), chance) for each, chance in memories.items()), ticks - 1)

    def _forget(self, prospect: int, sentries: frozenset[int]) -> int:
        """With nothing kept of sentries that will not be met again."""
        if self._rules.links_sentries or self._rules.reads_everyone:
            return prospect
        return self._number((each.without(sentries), c) for each, c in self._prospects[prospect].items())

    def mean(self, counts: Mapping[int, int]) -> int:
        """The prospect that is each of these, as often as its count."""
        whole = sum(counts.values())
        return self._number(
            (memory, chance * Fraction(count, whole))
            for prospect, count in counts.items()
            for memory, chance in self._prospects[prospect].items()
        )

    def _number(self, chances: Iterable[tuple[Memory, Fraction]]) -> int:
        merged: dict[Memory, Fraction] = {}
        for memory, chance in chances:
            self._work += 1
            if chance:
                merged[memory] = merged[memory] + chance if memory in merged else chance
        if self._work > _MOST_WORK:
            raise NotSeparable
        number = self._numbers.setdefault(frozenset(merged.items()), len(self._prospects))
        if number == len(self._prospects):
            self._prospects.append(merged)
        return number

    def _situations(self, memory: Memory, test: Test) -> list[Situation]:
        recall = partial(self._game.recollect_from, memory)
        return [remembering(situation, recall(member, test.sentry)) for member, situation in test.rollers]

    def _work_out(self, memory: Memory, number: int) -> list[tuple[Memory, Fraction]]:
        ticks, merged = self._rules.world.round, dict[Memory, Fraction]()
        self._work += 20
        if number == ROUND:
            ways = merged_branches(partial(self._rules.each_round, self._game.minds(memory)))
            return [(memory.after(way.value, 0, None, ticks), way.chance) for way in ways]
        test = self._tests[number]
        for writes, chance in self._passes(test, self._situations(memory, test)):
            onward = memory
            for member, change in writes:
                self.is_shared |= change.on not in ("target", "pair")
                onward = onward.after([change], member, test.sentry, ticks)
            onward = self._stand_in(onward)
            merged[onward] = merged.get(onward, 0) + chance
        return list(merged.items())

    def _passes(
        self, test: Test, situations: list[Situation]
    ) -> Iterator[tuple[list[tuple[int, SetState]], Fraction]]:
        """Each way to pass, with what it writes and for whom. A pass that does more changes the walk."""
        members = [member for member, _ in test.rollers]
        if test.together:
            for result, chance, _ in self._hopes.party_branches(situations, members, self._likeness.key):
                writes = [(members[place], change) for place, change in result.remembered]
                yield writes + _writes(members[0], result.effects, []), chance
            return
        for single, chance, rounds in self._hopes.branches(test.action or SNEAK, situations[0]):
            if chance and rounds:
                raise NotSeparable
            if chance:
                yield _writes(members[0], single.effects, [THEFT] * bool(test.action)), chance

    def _stand_in(self, memory: Memory) -> Memory:
        """The first memory met that no test can tell from this one."""
        if not isinstance(self._likeness, OnRoute):
            return memory
        return self._stand_ins.setdefault(self._likeness.classes(memory), memory)

    def _culprits(self, prospect: int, number: int) -> dict[int, float]:
        """Each member's share of the blame, if a party's one check fails."""
        test, memories = self._tests[number], self._prospects[prospect]
        if not test.together:
            return {}
        blame = dict[int, float]()
        likeliest = max(memories, key=memories.__getitem__)
        for result, ways, total in party_branches(self._rules, self._situations(likeliest, test)):
            if result.outcome != UNNOTICED and result.blamed is not None:
                member = test.rollers[result.blamed][0]
                blame[member] = blame.get(member, 0) + ways / total
        return {member: share / sum(blame.values()) for member, share in blame.items()}


def _writes(member: int, effects: Sequence[Effect], expected: Sequence[Effect]) -> list[tuple[int, SetState]]:
    if [effect for effect in effects if not isinstance(effect, SetState)] != expected:
        raise NotSeparable
    return [(member, effect) for effect in effects if isinstance(effect, SetState)]


def _recast(test: Test, recast: Mapping[Creature, Creature]) -> Test:
    def changed(situation: Situation) -> Situation:
        party = tuple(recast.get(each, each) for each in situation.party)
        return replace(situation, attacker=recast.get(situation.attacker, situation.attacker), party=party)

    return test._replace(rollers=tuple((n, changed(each)) for n, each in test.rollers)) if recast else test
