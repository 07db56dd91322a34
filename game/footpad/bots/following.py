"""Following a plan for as long as the game keeps to its line, and planning again when it does not."""

import pickle
from collections import deque
from collections.abc import Hashable, Iterable
from hashlib import sha256
from random import Random
from typing import NamedTuple, cast

from footpad.planning.plan import Plan
from footpad.planning.tactics.getaway import Getaway
from footpad.sim.foresight.preview import preview
from footpad.sim.game import Game
from footpad.sim.goals import Goal, still_open
from footpad.sim.moves import Move
from footpad.sim.queries.line import Line

EFFORT = 0.1
"""For planning again. A batch may do so thousands of times."""


class Course(NamedTuple):
    goal: Goal
    moves: tuple[Move, ...]
    plan: Plan | None
    """What to follow in place of the moves, under rules that remember."""
    line: Line


def follower(game: Game, course: Course, random: Random) -> "Follower | Getaway":
    """A plan for an escape says itself what to do when things go wrong."""
    return Getaway(game, course.moves, course.plan, random) if course.goal == "escape" else Follower(course)


class Follower:
    def __init__(self, course: Course) -> None:
        self._course, self._ahead = course, deque(() if course.plan else course.moves)
        self._started = False

    def move(self, game: Game) -> Move | None:
        """The next move, or None once the plan no longer holds."""
        goal, _, plan, line = self._course
        if not still_open(goal, game.state) or (self._started and not plan and not line.foresaw(game.events)):
            return None
        self._started = True
        self._ahead += plan.moves(game) if plan and not self._ahead else ()
        return self._ahead.popleft() if self._ahead and not game.refusal(self._ahead[0]) else None


def first_course(game: Game, goal: Goal, moves: tuple[Move, ...], plan: Plan | None) -> Course:
    """Of a route that was planned from here."""
    if plan or not moves or goal == "escape":
        return Course(goal, moves, plan, Line(()))
    known, (twin, situation) = game.survey.memo("lines", 30), _diceless(game)
    if situation is None or (goal, moves, situation) not in known:
        events = preview(twin, moves, goal=goal).events
        known.keep((goal, moves, situation), Line(events), 200 * len(events))
    return Course(goal, moves, None, known[goal, moves, situation])


def new_course(game: Game, goals: Iterable[Goal]) -> Course | None:
    """A plan from here, for the first of the goals that has one."""
    from footpad.planning.solver import solve

    known, (twin, situation) = game.survey.memo("courses", 60), _diceless(game)
    for goal in goals:
        if goal == "escape":
            return Course(goal, (), None, Line(()))  # It bolts: no search in a chase pays for its time.
        if situation is None or (goal, situation) not in known:
            route = solve(twin, goal=goal, effort=EFFORT).route
            events = route.ahead.events if route else ()
            course = Course(goal, route.moves, route.plan, Line(events)) if route and route.chance else None
            known.keep((goal, situation), course, 200 * len(events))
        if known[goal, situation]:
            return cast(Course, known[goal, situation])
    return None


def _diceless(game: Game) -> tuple[Game, Hashable | None]:
    """A copy that tells nothing of the dice, and a key for all of it. Many runs come to the same one."""
    twin = Game.of(game.level, -1, game.state.copy())
    twin.state.drawn = 0
    rolled = sorted({each.initiative for each in twin.state.actors.everyone if each.initiative is not None})
    for actor in twin.state.actors.everyone:
        actor.initiative = None if actor.initiative is None else rolled.index(actor.initiative)
    try:
        return twin, sha256(pickle.dumps(twin.state)).digest()
    except (pickle.PicklingError, AttributeError, TypeError):  # A plug-in's brain may hold anything.
        return twin, None
