"""The record of one roll, with enough in it to show the arithmetic."""

from dataclasses import dataclass
from typing import Literal

from footpad.dice.thrown import ThrownPool, signed, sum_text

Modifier = tuple[int, str]
"""An amount and its reason."""
Relation = Literal["above", "at least", "at most", "below"]

_VERBS: dict[Relation, tuple[str, str]] = {
    "above": ("does not beat", "beats"),
    "at least": ("falls short of", "reaches"),
    "at most": ("is too high for", "is within"),
    "below": ("is not under", "is under"),
}


@dataclass(frozen=True, slots=True)
class Roll:
    """A roll, a check, or (with no faces) a comparison that needed no dice."""

    label: str
    faces: tuple[int, ...] = ()
    """What each die that counts adds to the total. One that is subtracted is negative."""
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    """None for a verdict that took no arithmetic."""
    target: int | None = None
    passed: bool | None = None
    """None unless it was a check."""
    round: int = 0
    """How many rounds after the action began it happens."""
    forced: bool = False
    dice: str = ""
    relation: Relation = "at least"
    against: str = ""
    """What the target is called."""
    remark: str = ""
    pools: tuple[ThrownPool, ...] = ()
    """Every die that was thrown. It is empty for plain dice, where `faces` says it all."""

    @property
    def text(self) -> str:
        """Such as "Stealth 14 + 6 = 20 beats passive Perception 12"."""
        words = [self.label, self._arithmetic()]
        if self.target is not None and self.total is not None:
            verb = _VERBS[self.relation][meets(self.total, self.relation, self.target)]
            words += [verb, self.against, signed(self.target)]
        remarks = ", ".join(filter(None, [self.remark, "forced" if self.forced else ""]))
        return " ".join(filter(None, [*words, remarks and f"({remarks})"]))

    @property
    def thrown(self) -> list[int]:
        """The faces that would have to be forced to get these dice again."""
        return [die.face for pool in self.pools for die in pool.dice] or [abs(face) for face in self.faces]

    def _arithmetic(self) -> str:
        if self.total is None:
            return ""
        terms = [(n, "" if why.lower() == self.label.lower() else why) for n, why in self.modifiers]
        if pools := [pool for pool in self.pools if not pool.discarded]:
            start = sum_text(pools)
            if not terms and len(pools) == 1 and pools[0].factor == 1:
                return start
        else:
            faces = self.faces if len(self.faces) <= 8 else (sum(self.faces),)
            terms = [(face, "") for face in faces] + terms
            if not terms or (len(terms) == 1 and terms[0][0] == self.total):
                return signed(self.total)
            first, reason = terms.pop(0)
            start = f"{signed(first)} {reason}"
        parts = [start, *(f"{'−' if amount < 0 else '+'} {abs(amount)} {why}" for amount, why in terms)]
        return f"{' '.join(part.strip() for part in parts)} = {signed(self.total)}"


def meets(total: int, relation: Relation, target: int) -> bool:
    """Whether the total stands in that relation to the target."""
    if relation == "at least":
        return total >= target
    if relation == "above":
        return total > target
    return total <= target if relation == "at most" else total < target
