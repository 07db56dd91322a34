"""What the side panel says of the hint."""

from footpad.sim.goals import Goal
from footpad.studies.background.advice import Hint
from footpad.text import how_many
from footpad.ui.kit import theme
from footpad.ui.panels.tooltip import Row

_WINS: dict[Goal, str] = {"ghost": "unnoticed", "quiet": "never spotted", "escape": "to get out"}
_NAMES: dict[Goal, str] = {"ghost": "Ghost plan", "quiet": "Quiet plan", "escape": "Escape plan"}
_LOST: dict[Goal, str] = {
    "quiet": "This is no longer a ghost run.",
    "escape": "This is no longer a quiet run.",
}


def hint_title(hint: Hint) -> str:
    return _NAMES[hint.solution.goal] if hint.route else "Hint"


def hint_summary(hint: Hint, working: bool) -> list[Row]:
    """The chance, and why the goal is what it is."""
    solution, route = hint.solution, hint.route
    if route is None:
        reasons = (*(each.reason for each in solution.barriers[:1]), *solution.caveats)
        return [("No way out was found.", theme.BAD, True), *((each, theme.GOLD, False) for each in reasons)]
    # Until the search ends, a plan that disturbs anyone has had only a rough trial.
    if solution.estimate or route.bolts or (working and solution.goal != "ghost"):
        chance = f"About {theme.percent(route.chance)}"
    else:
        chance = "At least " * (not route.ahead.complete) + theme.exactly(route.chance)
    ticks = how_many(route.ticks, "tick")
    rows: list[Row] = [
        (f"{chance} {_WINS[solution.goal]}, in {ticks}", theme.chance_colour(route.chance), True)
    ]
    if solution.goal != hint.wanted:
        missed = "ghost or quiet" if (hint.wanted, solution.goal) == ("ghost", "escape") else hint.wanted
        rows.append((f"No {missed} plan {'yet' if working else 'was found'}.", theme.GOLD, False))
    elif hint.wanted != "ghost":
        rows.append((_LOST[hint.wanted], theme.GOLD, False))
    standing = "No plan does better." if solution.exact else "The best that was found."
    return [*rows, ("The best so far. Still looking…" if working else standing, theme.MUTED, False)]


def hint_notes(hint: Hint) -> list[Row]:
    """The small print, below the steps."""
    if hint.route is None:
        return []
    notes = ["The rules remember, so the way may change as the dice fall."] * bool(hint.route.plan)
    notes += ["Each check's chance is for the likeliest rolls before it."] * (not hint.route.checks_multiply)
    return [(note, theme.MUTED, False) for note in (*notes, *hint.solution.caveats)]
