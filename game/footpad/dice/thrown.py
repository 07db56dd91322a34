"""Every die of a pool as it fell, and what became of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from footpad.dice.pool import MOST_EXPLOSIONS, DicePool

Fate = Literal["kept", "counted", "not counted", "dropped", "rerolled"]
_FATES: tuple[Fate, ...] = get_args(Fate)
# More than this would push the result off the log.
_MOST_WRITTEN = 200


@dataclass(frozen=True, slots=True)
class ThrownDie:
    """One throw. A reroll is a second one, and so is a die that an explosion adds."""

    face: int
    value: int
    """The face, or the minimum that it was raised to."""
    fate: Fate = "kept"
    exploded: bool = False


@dataclass(frozen=True, slots=True)
class ThrownPool:
    """Some like dice, in the order that they were thrown."""

    dice: tuple[ThrownDie, ...]
    sides: int
    fudge: bool = False
    factor: int = 1
    """What their sum is multiplied by. It is negative if they are subtracted."""
    discarded: bool = False
    """Whether it belongs to the roll that advantage or disadvantage threw away."""

    @property
    def scores(self) -> list[int]:
        """What each die adds, before the factor, leaving out those that were dropped or rerolled."""
        return [
            die.value if die.fate == "kept" else int(die.fate == "counted")
            for die in self.dice
            if die.fate not in ("dropped", "rerolled")
        ]

    @property
    def text(self) -> str:
        """Such as "14 [kept 5, 3, 6; dropped 2]". It leaves out the factor's sign."""
        total, times = signed(sum(self.scores)), f" × {abs(self.factor)}" if abs(self.factor) != 1 else ""
        written, parts = self.dice[:_MOST_WRITTEN], []
        for fate in _FATES:
            if faces := ", ".join([self._written(die) for die in written if die.fate == fate]):
                parts.append(faces if all(die.fate == "kept" for die in written) else f"{fate} {faces}")
        if len(written) < len(self.dice):
            parts.append(f"and {len(self.dice) - len(written)} more")
        return total + ("" if parts == [total] else f" [{'; '.join(parts)}]") + times

    def _written(self, die: ThrownDie) -> str:
        face = f"+{die.face}" if self.fudge and die.face > 0 else signed(die.face)
        return (
            face + "!" * die.exploded + (f" raised to {signed(die.value)}" if die.value != die.face else "")
        )


def throw(pool: DicePool, draw: Callable[[range], int]) -> ThrownPool:
    """`draw` picks each face. A die's reroll and the dice that it adds come before the next die."""
    style, faces = pool.style, pool.faces
    thrown: list[tuple[int, bool]] = []
    standing: list[int] = []
    reroll = style.reroll
    for _ in range(abs(pool.number)):
        for added in range(MOST_EXPLOSIONS + 1):
            face = draw(faces)
            if reroll and reroll.met_by(face):
                thrown.append((face, False))
                face, reroll = draw(faces), None if style.one_reroll else reroll
            exploded = style.explode and face == faces[-1] and added < MOST_EXPLOSIONS
            standing.append(len(thrown))
            thrown.append((face, exploded))
            if not exploded:
                break
    fates: dict[int, Fate] = dict.fromkeys(standing, "dropped")
    if style.keep:
        standing.sort(key=lambda place: thrown[place][0], reverse=style.keep.highest)
        del standing[style.keep.out_of(len(standing)) :]
    for place in standing:
        fates[place] = (
            "kept" if not style.test else "counted" if style.score(thrown[place][0]) else "not counted"
        )
    dice = [
        ThrownDie(face, style.raised(face), fates[place], exploded)
        if place in fates
        else ThrownDie(face, face, "rerolled")
        for place, (face, exploded) in enumerate(thrown)
    ]
    return ThrownPool(tuple(dice), pool.sides, style.fudge, pool.factor)


def sum_text(pools: Sequence[ThrownPool]) -> str:
    """The pools with the signs between them."""
    parts = []
    for place, pool in enumerate(pools):
        text = pool.text
        if place or pool.factor < 0:
            sign = "−" if pool.factor < 0 else "+"
            text = sign + " " * bool(place) + (f"({text})" if text.startswith("−") else text)
        parts.append(text)
    return " ".join(parts)


def signed(number: int) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")
