"""What the API's questions return."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from footpad.api.notebook import table
from footpad.text import percent_range


@dataclass(frozen=True)
class Odds:
    """Exact chances, likeliest first. An outcome that cannot happen is left out."""

    action: str
    outcomes: dict[str, Fraction]
    figures: dict[str, dict[int, Fraction]]
    """The chance of each value of `damage`, and of any other number that the rules give."""
    estimated: dict[str, list[str]] = field(default_factory=dict)
    """For each section that the rules read, the creatures whose numbers in it are estimates."""
    party: str | None = field(default=None, repr=False)
    """With several attackers, the way that they rolled."""
    members: dict[str, Fraction] = field(default_factory=dict, repr=False)
    """With several attackers, each one's chance of going unnoticed alone."""

    def _repr_html_(self) -> str:
        title = f"{self.action}, with a party that rolls by {self.party}" if self.party else self.action
        alone = ((f"{name} alone", chance) for name, chance in self.members.items())
        return table(title, ("outcome", "chance"), [*self.outcomes.items(), *alone])


@dataclass(frozen=True)
class Solution:
    chance: Fraction
    """That of `moves` meeting the goal; 0 if there are none."""
    moves: tuple[str, ...] | None
    ticks: int | None
    exact: bool
    """No route does better. If that is not known, `notes` says why."""
    notes: tuple[str, ...]
    """Caveats and, with no route, what bars the way."""
    estimated: dict[str, list[str]] = field(default_factory=dict, hash=False)
    """As in `Odds`."""
    at_most: Fraction = Fraction(1)
    """No plan does better than this. It is `chance` when that is `exact`."""
    plan: tuple[str, ...] = ()
    """The moves in words, a sentence for each step."""
    interval: tuple[float, float] | None = None
    """Where `chance` is an estimate from plays, its 95% interval."""

    def _repr_html_(self) -> str:
        facts = [("chance", self.chance), ("ticks", self.ticks), ("moves", " ".join(self.moves or ()))]
        bound = [("at most", self.at_most)] if self.chance < self.at_most < 1 else []
        rows = [
            facts[0],
            *bound,
            *(facts[1:] if self.moves else ()),
            *((f"step {number}", step) for number, step in enumerate(self.plan, 1)),
            *(("note", note) for note in self.notes),
        ]
        return table("The best route" + " found" * (not self.exact), (), rows)


@dataclass(frozen=True)
class Playtest:
    rows: tuple[dict[str, object], ...]
    """One for each combination, with the columns of `footpad playtest --csv`. It suits pandas.DataFrame."""

    def _repr_html_(self) -> str:
        rates = ("escaped", "ghost", "quiet", "alarm", "dead")
        first = list(self.rows[0]) if self.rows else ["runs"]
        labels = first[: first.index("runs") + 1]
        rows = (
            [*(row[label] for label in labels), *(_rate(row, name) for name in rates)] for row in self.rows
        )
        return table("Playtest, with 95% intervals", (*labels, *rates), rows)


@dataclass(frozen=True)
class Assessment:
    """Each sneak has a chance for `ghost`, `quiet` and `escape`.

    One that is exact is a `Fraction`. Any other is a dict with `rate`, `low` and `high`.
    """

    blind: dict[str, Fraction | dict[str, Any]]
    watchful: dict[str, Fraction | dict[str, Any]]
    perfect: dict[str, Fraction | dict[str, Any]]
    why: tuple[str, ...]
    """Who notices a blind sneak, where, and what would help, in a few sentences."""
    sentries: list[dict[str, Any]] = field(repr=False)
    """This and the rest are as in the JSON of `footpad assess`."""
    members: list[dict[str, Any]] = field(repr=False)
    stretches: list[dict[str, Any]] = field(repr=False)
    changes: list[dict[str, Any]] = field(repr=False)
    path: dict[str, Any] = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)

    def _repr_html_(self) -> str:
        def shown(chance: Fraction | dict[str, Any]) -> object:
            return (
                _estimate(chance["rate"], chance["low"], chance["high"])
                if isinstance(chance, dict)
                else chance
            )

        sneaks = {"blind": self.blind, "watchful": self.watchful, "perfect": self.perfect}
        rows = ([sneak, *map(shown, row.values())] for sneak, row in sneaks.items())
        return table(" ".join(self.why), ("sneak", *self.blind), rows)


def _rate(row: dict[str, Any], name: str) -> str:
    rate, low, high = (row[f"{name}_{part}"] for part in ("rate", "low", "high"))
    return "–" if rate is None else _estimate(rate, low, high)


def _estimate(rate: float, low: float, high: float) -> str:
    return f"{rate:.1%} ({percent_range(low, high)})"
