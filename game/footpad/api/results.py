"""What the API's questions return."""

from dataclasses import dataclass, field
from fractions import Fraction

from footpad.api.notebook import table


@dataclass(frozen=True)
class Odds:
    """Exact chances, likeliest first. An outcome that cannot happen is left out."""

    action: str
    outcomes: dict[str, Fraction]
    figures: dict[str, dict[int, Fraction]]
    """The chance of each value of `damage`, and of any other number that the rules give."""
    estimated: dict[str, list[str]] = field(default_factory=dict)
    """For each section that the rules read, the creatures whose numbers in it are estimates."""

    def _repr_html_(self) -> str:
        return table(self.action, ("outcome", "chance"), self.outcomes.items())


@dataclass(frozen=True)
class Solution:
    chance: Fraction
    """Exactly that of `moves` going unnoticed; 0 if there are none."""
    moves: tuple[str, ...] | None
    ticks: int | None
    exact: bool
    """No route does better. If that is not known, `notes` says why."""
    notes: tuple[str, ...]
    """Caveats and, with no route, what bars the way."""
    estimated: dict[str, list[str]] = field(default_factory=dict, hash=False)
    """As in `Odds`."""

    def _repr_html_(self) -> str:
        facts = [("chance", self.chance), ("ticks", self.ticks), ("moves", " ".join(self.moves or ()))]
        rows = [*(facts if self.moves else facts[:1]), *(("note", note) for note in self.notes)]
        return table("The best route" + " found" * (not self.exact), (), rows)


@dataclass(frozen=True)
class Playtest:
    rows: tuple[dict[str, object], ...]
    """One for each combination, with the columns of `footpad playtest --csv`. It suits pandas.DataFrame."""

    def _repr_html_(self) -> str:
        rates = ("escaped", "ghost", "alarm", "dead")
        first = list(self.rows[0]) if self.rows else ["runs"]
        labels = first[: first.index("runs") + 1]
        rows = (
            [*(row[label] for label in labels), *(_rate(row, name) for name in rates)] for row in self.rows
        )
        return table("Playtest, with 95% intervals", (*labels, *rates), rows)


def _rate(row: dict[str, object], name: str) -> str:
    rate, low, high = (row[f"{name}_{part}"] for part in ("rate", "low", "high"))
    return "–" if rate is None else f"{rate:.1%} ({low:.0%}–{high:.0%})"
