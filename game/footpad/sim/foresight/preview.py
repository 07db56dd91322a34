"""What would come of some moves: their exact chance of going unnoticed, and their likeliest line."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile

from footpad.rules.core.situation import Trigger
from footpad.sim.events import Event, Refused
from footpad.sim.foresight.branching import Chosen, Fork, Future, Terms, future
from footpad.sim.foresight.forecast import Forecast, forecast
from footpad.sim.foresight.likeness import EXACT, Likeness, OnRoute, Unforeseen
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.minds.beat import Pose
from footpad.sim.moves import Move
from footpad.sim.state.actor import IDLE
from footpad.space.cells import DIRECTIONS, Cell

Arrival = Callable[[Game], bool]
"""Whether a game has got where some moves were meant to take it."""


@dataclass(frozen=True, slots=True)
class Check:
    """A roll along the way, and its chance of going well, given the rolls before it."""

    tick: int
    at: Cell
    sentry: int | None
    what: Trigger | str
    """A trigger, or the name of an action."""
    chance: Fraction
    who: int | None = 0
    """The member who rolls; None for a party's one check."""


@dataclass(frozen=True, slots=True)
class Preview:
    """`game`, `events` and `checks` are those of one line, and `chance` is that of all the lines."""

    game: Game
    events: tuple[Event, ...]
    checks: tuple[Check, ...]
    chance: Fraction
    complete: bool = True
    """Every way that the dice can fall was followed. Otherwise the true chance is at least `chance`."""
    played: int = 0
    """The branches that were played to find it."""


@dataclass(frozen=True, slots=True)
class _Script:
    script: Sequence[Move]
    arrival: Arrival
    heeds: frozenset[int] = frozenset()

    def clock(self, game: Game, step: int) -> Hashable:
        return step, game.ticks

    def has_won(self, game: Game, step: int) -> bool:
        return (step == len(self.script) or game.result != "playing") and self.arrival(game)

    def moves(self, game: Game, step: int) -> Sequence[Move]:
        return self.script[step : step + 1]


def preview(
    game: Game,
    moves: Iterable[Move],
    arrival: Arrival = lambda _: True,
    *,
    give_up: bool = False,
    goal: Goal = "ghost",
    effort: float = 1,
) -> Preview:
    """Play moves on copies, and count the lines that end unnoticed at the `arrival`.

    An action counts only where it goes well, and a blow where it fells quietly. With `give_up`, a line
    that is noticed ends there. A looser `goal` allows more notice, but still no failed roll. `effort`
    scales how many lines are followed.
    """
    script = tuple(moves)
    line = future(game, script, Terms.of(game, goal), give_up=give_up)
    if not any(map(_stands_for_several, line.forks)):
        return _preview(line._replace(unnoticed=line.unnoticed and arrival(line.game)))
    try:
        # An action refused here may be allowed with another memory, which cannot unblock a step.
        refused = any(isinstance(event, Refused) and event.move not in DIRECTIONS for event in line.events)
        lumps = game.survey.sneaks_as_party and not refused
        occasions = takewhile(lambda each: each.kind != "noticed", (fork.occasion for fork in line.forks))
        likeness = OnRoute(game, occasions) if lumps else EXACT
        found = forecast(game, _Script(script, arrival), likeness=likeness, goal=goal, effort=effort)
    except Unforeseen:
        likeness, found = EXACT, forecast(game, _Script(script, arrival), goal=goal, effort=effort)
    if found.chance:
        return preview_forecast(game, found, likeness, goal)
    return replace(_preview(line), chance=found.chance, complete=found.complete, played=found.played)


def _stands_for_several(fork: Fork) -> bool:
    """What a party's one check writes and does is only a sample, on a line that is played alone."""
    taken = fork.branch.value
    return len(fork.branches) > 1 or bool(fork.occasion.party and (taken.remembered or taken.effects))


def preview_forecast(
    game: Game, found: Forecast, likeness: Likeness = EXACT, goal: Goal = "ghost"
) -> Preview:
    line = _preview(future(game, found.moves, Terms.of(game, goal), found.path, likeness=likeness))
    return replace(line, chance=found.chance, complete=found.complete, played=found.played)


def sketch(game: Game, moves: Iterable[Move], goal: Goal = "ghost", *, give_up: bool = False) -> Preview:
    """A quick `preview`, down the likeliest line alone. Where the dice can fork, its chance is a guess."""
    return _preview(future(game, tuple(moves), Terms.of(game, goal), give_up=give_up))


def _preview(line: Future) -> Preview:
    checks, chance = [], Fraction(line.unnoticed)
    for tick, at, occasion, branches, *_ in line.forks:
        if occasion.situation and line.game.body(occasion.who).is_member:
            what, passes = (
                occasion.action or occasion.situation.trigger,
                sum((b.chance for b in branches), Fraction(0)),
            )
            chance *= passes
            if passes < 1 or what in ("glimpse", "approach"):
                checks.append(
                    Check(tick, at, occasion.target, what, passes, None if occasion.party else occasion.who)
                )
    return Preview(line.game, line.events, tuple(checks), chance)


def next_poses(game: Game) -> dict[int, Pose]:
    """Where each sentry that can act will stand and look after one more tick, if the player keeps still."""
    ahead = game.copy()
    ahead.chance, ahead.state.player.task = Chosen(ahead), IDLE
    ahead.step(Move("wait"))
    return {sentry.id: Pose(sentry.at, sentry.facing) for sentry in ahead.state.sentries if sentry.able}
