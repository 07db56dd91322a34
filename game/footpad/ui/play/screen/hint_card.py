"""What the side panel says of the hint."""

from footpad.planning.telling.names import heading
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.space.cells import distance
from footpad.studies.background.advice import Hint
from footpad.text import how_many, listed
from footpad.ui.kit import theme
from footpad.ui.panels.tooltip import Row

_WINS: dict[Goal, str] = {"ghost": "unnoticed", "quiet": "never spotted", "escape": "to get out"}
_NAMES: dict[Goal, str] = {"ghost": "Ghost plan", "quiet": "Quiet plan", "escape": "Escape plan"}
_LOST: dict[Goal, str] = {
    "quiet": "This is no longer a ghost run.",
    "escape": "This is no longer a quiet run.",
}
_HUNTED = "Break their line of sight first: a corner, a door, darkness or foliage."
_SOUGHT = "Out of sight, crouch: they follow footsteps. Keep still in the dark until they move on."
_EXITS_NAMED = 3


def hint_title(hint: Hint) -> str:
    return _NAMES[hint.solution.goal] if hint.route else "Hint"


def hint_summary(hint: Hint, game: Game, working: bool) -> list[Row]:
    """The chance, and why the goal is what it is."""
    solution, route = hint.solution, hint.route
    if route is None:
        reasons = (*(each.reason for each in solution.barriers[:1]), *solution.caveats)
        why: list[Row] = [(each, theme.GOLD, False) for each in reasons]
        return [("No way out was found.", theme.BAD, True), *why, *_rules_of_thumb(game)]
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


def while_looking(game: Game) -> list[Row]:
    """Until the first plan turns up, which among roused sentries may be long."""
    if advice := _rules_of_thumb(game):
        return [
            ("Still looking for a way out, which may take a while. Meanwhile:", theme.MUTED, False),
            *advice,
        ]
    return [("Looking for a way on…", theme.MUTED, False)]


def _rules_of_thumb(game: Game) -> list[Row]:
    """Advice that takes no planning. There is none unless a sentry hunts or searches."""
    moods = {sentry.mood for sentry in game.state.sentries if sentry.able}
    if moods.isdisjoint(("hunting", "searching")):
        return []
    return [(text, theme.TEXT, False) for text in (*[_HUNTED] * ("hunting" in moods), _SOUGHT, _exits(game))]


def _exits(game: Game) -> str:
    at = game.state.player.at
    nearest = sorted(game.exits, key=lambda cell: (distance(at, cell), cell))
    ways = list(dict.fromkeys(heading(at, cell) for cell in nearest if cell != at))[:_EXITS_NAMED]
    text = f"The way out is open to the {listed(ways)}" if ways else "No exit is open" if not nearest else ""
    text += ", once you have the loot" * bool(ways and game.loot_left)
    shut = len(game.level.exits) - len(game.exits)
    return (text + "." * bool(text) + f" The alarm has shut {how_many(shut, 'exit')}." * bool(shut)).strip()


def hint_notes(hint: Hint) -> list[Row]:
    """The small print, below the steps."""
    if hint.route is None:
        return []
    notes = ["The rules remember, so the way may change as the dice fall."] * bool(hint.route.plan)
    notes += ["Each check's chance is for the likeliest rolls before it."] * (not hint.route.checks_multiply)
    return [(note, theme.MUTED, False) for note in (*notes, *hint.solution.caveats)]
