"""A pool of like dice, such as `4d6ro1kh3`, and what its notation does to each die."""

from functools import lru_cache
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

MOST_EXPLOSIONS = 9
"""How many dice one die may add."""
COMPARISONS = {"<=": le, ">=": ge, "<": lt, ">": gt, "=": eq}


class FaceTest(NamedTuple):
    """Such as `>=5`."""

    sign: str
    number: int

    def met_by(self, face: int) -> bool:
        return bool(COMPARISONS[self.sign](face, self.number))


class Keep(NamedTuple):
    """Keep or drop some of the highest or lowest dice: `kh`, `kl`, `dh` or `dl`."""

    word: str
    number: int

    @property
    def highest(self) -> bool:
        """Whether the dice that stay are the highest."""
        return self.word in ("kh", "dl")

    def out_of(self, dice: int) -> int:
        """How many of so many dice stay."""
        return min(self.number, dice) if self.word[0] == "k" else max(dice - self.number, 0)

    def split(self, others: int, tops: int) -> tuple[int, int]:
        """How many of each stay, where `tops` dice show the highest face and `others` do not."""
        kept = self.out_of(others + tops)
        kept_tops = min(kept, tops) if self.highest else max(kept - others, 0)
        return kept - kept_tops, kept_tops


class DiceStyle(NamedTuple):
    """All that may follow `4d6`. The steps happen in the order of the fields, however they were written."""

    fudge: bool = False
    reroll: FaceTest | None = None
    minimum: int | None = None
    explode: bool = False
    keep: Keep | None = None
    test: FaceTest | None = None
    times: int = 1
    one_reroll: bool = False
    """Only the first die to meet `reroll` is rerolled. It is for rules, and has no notation."""

    def __str__(self) -> str:
        reroll, keep, test = self.reroll, self.keep, self.test
        parts = [
            reroll and f"ro{'' if reroll.sign == '=' else reroll.sign}{reroll.number}",
            self.one_reroll and "(one die)",
            self.minimum is not None and f"min{self.minimum}",
            self.explode and "!",
            keep and f"{keep.word}{keep.number}",
            test and f"{'cs=' if test.sign == '=' else test.sign}{test.number}",
            self.times != 1 and f"*{self.times}",
        ]
        return "".join(part for part in parts if part)

    def raised(self, face: int) -> int:
        """The face, or the minimum if that is more."""
        return face if self.minimum is None else max(face, self.minimum)

    def score(self, face: int) -> int:
        """What a kept die adds, before any multiplier."""
        return int(self.test.met_by(self.raised(face))) if self.test else self.raised(face)


PLAIN = DiceStyle()


class DicePool(NamedTuple):
    """Some like dice. A negative `number` of them subtracts."""

    number: int
    sides: int
    style: DiceStyle = PLAIN

    def __str__(self) -> str:
        return f"{self.number:+}d{'F' if self.style.fudge else self.sides}{self.style}"

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.style.fudge else range(1, self.sides + 1)

    @property
    def factor(self) -> int:
        """What the sum of the scores is multiplied by."""
        return self.style.times if self.number > 0 else -self.style.times

    def repeated(self, times: int) -> "tuple[DicePool, ...]":
        """The pool rolled several times over. Twice `2d20kh1` is not `4d20kh1`, nor `4d20kh2`."""
        return (self,) * times if self.style.keep else (self._replace(number=times * self.number),)


@lru_cache(maxsize=1024)
def extremes(pool: DicePool) -> tuple[int, int]:
    """The lowest and highest totals, found without counting the ways."""
    style, dice, faces = pool.style, abs(pool.number), pool.faces
    keep = style.keep or Keep("dl", 0)
    if not style.explode:
        sums = [keep.out_of(dice) * score for score in _extreme_scores(style, faces)]
    else:
        top, scores, sums = style.score(faces[-1]), _extreme_scores(style, faces[:-1]) or {0}, []
        # Each die ends on some other face, unless it runs out of explosions. A d1 always does.
        for others in range(dice + 1 if len(faces) > 1 else 1):
            fewest = (dice - others) * (MOST_EXPLOSIONS + 1)
            most = fewest + others * MOST_EXPLOSIONS
            # More tops move the sum one way, except that it may turn where they use up a `dh`.
            for tops in (fewest, most, min(max(keep.number, fewest), most)):
                kept, kept_tops = keep.split(others, tops)
                sums += [kept * score + kept_tops * top for score in scores]
    ends = min(sums) * pool.factor, max(sums) * pool.factor
    return min(ends), max(ends)


def _extreme_scores(style: DiceStyle, faces: range) -> set[int]:
    """Scores that include the lowest and the highest. Only a test for one face peaks between the ends."""
    tested = [style.test.number] if style.test and style.test.number in faces else []
    return {style.score(face) for face in (*faces[:1], *faces[-1:], *tested)}
