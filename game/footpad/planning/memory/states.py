"""The states that memory can be in, and each roll as a matrix between them.

What is kept for each sentry multiplies the states, so only that of the `tracked` sentries is part of a state.
Any other sentry is taken to remember whatever suits the player best. The chances that come of that are
too high if anything, so a plan whose true chance meets them is proved best.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from footpad.planning.movement.checks import Checks, Concern
from footpad.rules.core.memory import BLANK, Memory
from footpad.rules.core.odds import SNEAK
from footpad.sim.foresight.hopes import merged_branches
from footpad.sim.game import Game

Chances = NDArray[np.float64]

_MOST_FOR_A_SENTRY = 128
_OWN: tuple[Memory] = (Memory(),)
_SHYNESS = 1 - 2.0**-40
"""Of equal plans, prefer one that meets fewer untracked sentries, since it is likelier to be proved."""
_AGEING, _NEW_ROUND = -1, -2


@dataclass(frozen=True, eq=False)
class Operator:
    """Takes the chances of winning after a roll to those before it. Both are [any, state]."""

    matrices: tuple[Chances, ...]
    """[state after, state before]: one for each thing that an untracked sentry might remember."""

    @cached_property
    def idle(self) -> bool:
        return all(np.array_equal(matrix, np.eye(len(matrix))) for matrix in self.matrices)

    def __call__(self, chances: Chances) -> Chances:
        if self.idle:
            return chances
        best = chances @ self.matrices[0]
        for matrix in self.matrices[1:]:
            np.maximum(best, chances @ matrix, out=best)
        return best


class States:
    """Past `most` states, the rest are one.

    With `hopeful` every roll passes there, and otherwise none does.
    """

    def __init__(
        self,
        game: Game,
        checks: Checks,
        numbers: Iterable[int],
        tracked: frozenset[int],
        most: int,
        *,
        hopeful: bool,
    ) -> None:
        self._game, self._checks, self._most = game, checks, most
        self.untracked = frozenset(sentry.id for sentry in game.state.sentries) - tracked
        rolls, rules, reads = list(numbers), [SNEAK, *(action.name for action in game.rules.actions)], None
        # Exploring can show that a rule reads more than was known, and then the rolls must be sorted again.
        while reads != (reads := [checks.hopes.reads(rule) for rule in rules]):
            self._kind_of = self._sort(rolls)
            self._explore()
        self._compile(hopeful)

    def of(self, memory: Memory) -> int | None:
        """None for one that was not foreseen."""
        number = self._numbers.get(memory.without(self.untracked), -1 if self.overflowed else None)
        return None if number is None else int(self._lumps[number])

    def varies(self, sentry: int) -> bool:
        """Whether an untracked sentry can remember more than one thing."""
        return len(self._own.get(sentry, ())) > 1

    def _sort(self, numbers: list[int]) -> dict[int, int]:
        """Rolls that differ in nothing that the rules read are of one kind, named by the first of them."""
        checks, firsts, kinds = self._checks, dict[Hashable, int](), {}
        for number in numbers:
            ask = checks.ask(number)
            gist = checks.hopes.gist(ask.action, checks.situation(number, BLANK))
            kinds[number] = firsts.setdefault((ask.sentry, ask.maybe_hidden, gist), number)
        return kinds

    def _explore(self) -> None:
        memory, rolls = self._game.state.memory, defaultdict[int | None, list[int]](list)
        for kind in sorted(set(self._kind_of.values())):
            sentry = self._checks.ask(kind).sentry
            rolls[sentry if sentry in self.untracked else None].append(kind)
        self._numbers = {memory.without(self.untracked): 0}
        self._own = {sentry: {memory.about(sentry): None} for sentry in rolls if sentry is not None}
        self._ways: dict[tuple[int, Memory], dict[tuple[int, int], Fraction]] = defaultdict(dict)
        self._unbounded, self.overflowed, self.concern = set[int](), False, Concern(0)
        done = set[Hashable]()
        while todo := [
            (state, sentry, own)
            for state in self._numbers
            for sentry in (None, *self._own)
            for own in (_OWN if sentry is None else self._own[sentry])
            if (state, sentry, own) not in done
        ]:
            done.update(todo)
            for state, sentry, own in todo:
                for kind in (*rolls[sentry], _AGEING, _NEW_ROUND):
                    self._follow(kind, state, sentry, own)

    def _follow(self, kind: int, state: Memory, sentry: int | None, own: Memory) -> None:
        ways = self._ways[kind, own] if kind >= 0 or sentry is None else {}
        for after, chance in self._outcomes(kind, Memory(state | own), sentry):
            if sentry is not None and (kept := after.about(sentry)) not in self._own[sentry]:
                if len(self._own[sentry]) < _MOST_FOR_A_SENTRY:
                    self._own[sentry][kept] = None
                else:
                    self._unbounded.add(sentry)
            onward = after.without(self.untracked)
            if onward not in self._numbers and len(self._numbers) < self._most:
                self._numbers[onward] = len(self._numbers)
            self.overflowed |= onward not in self._numbers
            pair = self._numbers.get(onward, -1), self._numbers[state]
            ways[pair] = ways.get(pair, 0) + chance

    def _outcomes(
        self, kind: int, memory: Memory, untracked: int | None
    ) -> Iterator[tuple[Memory, Fraction]]:
        game, rules, player = self._game, self._game.rules, self._game.state.player.id
        if kind == _AGEING or (kind == _NEW_ROUND and not rules.keeps_rounds):
            yield memory.aged() if kind == _AGEING else memory, Fraction(1)
        elif kind == _NEW_ROUND:
            known = game.minds(memory)
            present = (
                mind
                for mind in known.sentries
                if mind.number == untracked or mind.number not in self.untracked
            )
            for changes, chance, _ in merged_branches(
                partial(rules.each_round, known._replace(sentries=tuple(present)))
            ):
                yield memory.after(changes, player, None, rules.world.round), chance
        else:
            ask = self._checks.ask(kind)
            passing = self._checks.passing(kind, game.recollect_from(memory, player, ask.sentry))
            self.concern |= passing.concern
            # An action is planned before its tick begins, and so sees memory a tick younger than a check
            # does.
            written_on = memory if ask.action == SNEAK else memory.aged()
            for changes, chance in passing.ways:
                yield written_on.after(changes, player, ask.sentry, rules.world.round), chance

    def _compile(self, hopeful: bool) -> None:
        count, matrices = len(self._numbers) + 1, defaultdict[int, dict[bytes, Chances]](dict)
        for (kind, _), ways in self._ways.items():
            sentry = self._checks.ask(kind).sentry if kind >= 0 else None
            matrix = np.zeros((count, count))
            for (after, before), chance in ways.items():
                matrix[after, before] = chance
            if hopeful and sentry in self._unbounded:
                matrix[:-1], matrix[-1] = 0, 1
            matrix[-1] = np.where(np.arange(count) == count - 1, 1, matrix[-1]) if hopeful else 0
            matrix *= _SHYNESS if sentry and self.varies(sentry) else 1
            matrices[kind][matrix.tobytes()] = matrix
        self.overflowed |= bool(self._unbounded)
        used = count if self.overflowed else count - 1
        every = {key: matrix[:used, :used] for each in matrices.values() for key, matrix in each.items()}
        lumps = _alike(list(every.values()))
        self._lumps, self.count = lumps, int(lumps.max()) + 1
        members, firsts = np.eye(self.count)[:, lumps], np.unique(lumps, return_index=True)[1]
        distinct = {keys: code for code, keys in enumerate(dict.fromkeys(map(tuple, matrices.values())), 1)}
        self.operators = [
            Operator(()),
            *(Operator(tuple(members @ every[k][:, firsts] for k in keys)) for keys in distinct),
        ]
        """An action's includes the ageing that follows it. The first stands for no roll."""
        self.codes = np.zeros(len(self._checks), dtype=np.intp)
        """For the number of each roll, its place in `operators`."""
        self.codes[list(self._kind_of)] = [distinct[tuple(matrices[kind])] for kind in self._kind_of.values()]
        self.ageing, self.new_round = (
            self.operators[distinct[tuple(matrices[kind])]] for kind in (_AGEING, _NEW_ROUND)
        )


def _alike(matrices: list[Chances]) -> NDArray[np.intp]:
    """A number for each state, shared by states that no roll can ever tell apart."""
    lumps = np.zeros(len(matrices[0]), dtype=np.intp)
    while True:
        members = np.eye(lumps.max() + 1)[:, lumps]
        fates = np.vstack([lumps, *(members @ matrix for matrix in matrices)])
        finer = np.unique(fates, axis=1, return_inverse=True)[1].reshape(-1)
        if finer.max() == lumps.max():
            return finer
        lumps = finer
