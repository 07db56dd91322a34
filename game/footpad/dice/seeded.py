"""Dice that play the game: the same on every machine, and with two integers for all their state."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypedDict

from footpad.dice.dice import Dice, Goal, Series, T, Verdict
from footpad.dice.expression import Expression, as_expression
from footpad.dice.record import Modifier, Roll, meets
from footpad.dice.thrown import ThrownPool, signed, sum_text, throw

_MASK = 2**64 - 1
_EDGES = {1: "advantage", -1: "disadvantage"}

_Throw = tuple[tuple[int, ...], tuple[ThrownPool, ...], str]
"""The `faces`, `pools` and `remark` of a `Roll`."""


class _Shown(TypedDict):
    """The fields of a `Roll` that the dice decide."""

    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    round: int
    forced: bool
    dice: str
    remark: str
    pools: tuple[ThrownPool, ...]


class Undecided(Exception):
    """A rule asked a question that has no answer yet. Run it again with one more answer.

    `rolls` are the attempt's so far, and `history` is what `branches` takes as `given`.
    """

    def __init__(self, question: str, rolls: tuple[Roll, ...], history: tuple[object, ...]) -> None:
        super().__init__(question, rolls, history)
        self.question = question
        self.rolls = rolls
        self.history = history


def _mix(value: int) -> int:
    """SplitMix64's finaliser."""
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31


class SeededDice(Dice):
    """Each die takes the next of the `forced` faces while they last, and then the seed's."""

    def __init__(
        self, seed: int, drawn: int = 0, *, forced: Sequence[int] = (), answers: Sequence[bool] | None = None
    ) -> None:
        self.seed = seed
        self.drawn = drawn
        self.forced = tuple(forced)
        self.rolls: list[Roll] = []
        self._answers = None if answers is None else list(answers)
        self._history: list[object] = []
        self._first = 0
        self._round = 0

    def below(self, n: int) -> int:
        """A number from 0 to n − 1, which is neither logged nor forced."""
        self.drawn += 1
        return _mix(_mix(self.seed & _MASK) + self.drawn * 0x9E3779B97F4A7C15 & _MASK) * n >> 64

    def roll(
        self,
        label: str,
        dice: Expression | str,
        modifiers: Sequence[Modifier] = (),
        *,
        minimum: int | None = None,
        advantage: bool = False,
        disadvantage: bool = False,
    ) -> int:
        total = self._log(label, as_expression(dice), modifiers, advantage - disadvantage, minimum)
        self._history.append(total)
        return total

    def reaches(
        self, label: str, dice: Expression | str, *, total: int, rounds: int, minimum: int | None = None
    ) -> Series:
        rolls: list[int] = []
        while len(rolls) < rounds and sum(rolls) < total:
            self.next_round()
            rolls.append(self._log(label, as_expression(dice), (), 0, minimum))
        series = Series(sum(rolls) >= total, tuple(rolls))
        self._history.append(series)
        return series

    def as_one_roll(self, play: Callable[[], T], every: Callable[[], tuple[list[tuple[T, int]], int]]) -> T:
        first, result = len(self._history), play()
        self._history[first:] = [result]
        return result

    def ask(self, question: str, default: bool) -> bool:
        if self._answers == []:
            raise Undecided(question, tuple(self.rolls[self._first :]), tuple(self._history))
        answer = default if self._answers is None else self._answers.pop(0)
        self._history.append(answer)
        return answer

    def note(self, text: str, passed: bool | None = None) -> None:
        self.rolls.append(Roll(text, passed=passed, round=self._round))

    def next_round(self) -> None:
        self._round += 1

    def begin(self) -> None:
        self._history, self._first, self._round = [], len(self.rolls), 0

    def _check(
        self,
        label: str,
        dice: Expression | str,
        modifiers: Sequence[Modifier],
        goal: Goal,
        against: str,
        edge: int,
    ) -> Verdict:
        expression = as_expression(dice)
        shown = self._throw(expression, modifiers, edge, None)
        total, rolled = shown["total"], sum(shown["faces"]) + expression.constant
        verdict = goal.verdict(rolled, total - rolled, expression.least, expression.most)
        if verdict is Verdict.CRITICAL or bool(verdict) != meets(total, goal.relation, goal.target):
            natural = f"a natural {rolled} always {'succeeds' if verdict else 'fails'}"
            shown["remark"] = ", ".join(filter(None, (shown["remark"], natural)))
        self.rolls.append(
            Roll(
                label,
                target=goal.target,
                relation=goal.relation,
                against=against,
                passed=bool(verdict),
                **shown,
            )
        )
        self._history.append(verdict)
        return verdict

    def _log(
        self, label: str, dice: Expression, modifiers: Sequence[Modifier], edge: int, minimum: int | None
    ) -> int:
        shown = self._throw(dice, modifiers, edge, minimum)
        self.rolls.append(Roll(label, **shown))
        return shown["total"]

    def _throw(
        self, dice: Expression, modifiers: Sequence[Modifier], edge: int, minimum: int | None
    ) -> _Shown:
        forced = bool(self.forced and dice.dice)
        faces, pools, remark = self._throw_pools(dice, edge) if dice.styles else self._throw_plain(dice, edge)
        terms = tuple([term for term in ((dice.constant, ""), *modifiers) if term[0]])
        total = sum(faces) + sum([amount for amount, _ in terms])
        if minimum is not None and total < minimum:
            terms, total = (*terms, (minimum - total, "to the minimum")), minimum
        return {
            "faces": faces,
            "modifiers": terms,
            "total": total,
            "round": self._round,
            "forced": forced,
            "dice": str(dice) if dice.dice else "",
            "remark": remark,
            "pools": pools,
        }

    def _throw_plain(self, dice: Expression, edge: int) -> _Throw:
        faces = self._faces(dice)
        if not edge:
            return faces, (), ""
        dropped, faces = sorted((faces, self._faces(dice)), key=lambda pair: edge * sum(pair))
        return faces, (), f"{_EDGES[edge]}: dropped {sum(dropped)}"

    def _throw_pools(self, dice: Expression, edge: int) -> _Throw:
        tries = [[throw(pool, self._face) for pool in dice.pools] for _ in range(2 if edge else 1)]
        # A roll with no faces is taken to have needed no dice, so one that keeps none still has a 0.
        faces = [tuple(pool.factor * n for pool in pools for n in pool.scores) or (0,) for pools in tries]
        if not edge:
            return faces[0], tuple(tries[0]), ""
        worse, better = sorted((0, 1), key=lambda which: edge * sum(faces[which]))
        remark = f"{_EDGES[edge]}: dropped {sum_text(tries[worse])}"
        if len(dice.dice) > 1 or tries[worse][0].factor != 1:
            remark += f" = {signed(sum(faces[worse]))}"
        tries[worse] = [replace(pool, discarded=True) for pool in tries[worse]]
        return faces[better], (*tries[0], *tries[1]), remark

    def _faces(self, dice: Expression) -> tuple[int, ...]:
        return tuple(
            self._face(range(1, sides + 1)) * (1 if count > 0 else -1)
            for count, sides in dice.dice
            for _ in range(abs(count))
        )

    def _face(self, faces: range) -> int:
        # A forced die still draws, so that forcing one roll leaves all the later ones as they were.
        face = faces.start + self.below(len(faces))
        if self.forced:
            face, self.forced = min(max(self.forced[0], faces[0]), faces[-1]), self.forced[1:]
        return face
