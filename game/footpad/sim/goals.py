"""The three kinds of win, from the strictest down. Each is also one of the kinds after it."""

from typing import Literal, get_args

from footpad.errors import FootpadError, unknown
from footpad.sim.state.state import State

Goal = Literal["ghost", "quiet", "escape"]
GOALS: tuple[Goal, ...] = get_args(Goal)


def goal_named(name: object, *, takedowns: bool = False) -> Goal:
    """A ghost takes nobody down, so with `takedowns` that goal stands for `quiet`."""
    goal = next((goal for goal in GOALS if goal == str(name).strip().lower()), None)
    if goal is None:
        raise FootpadError(unknown("goal", str(name), GOALS))
    return "quiet" if takedowns and goal == "ghost" else goal


def still_open(goal: Goal, state: State) -> bool:
    """Whether nothing so far rules the goal out."""
    if goal == "ghost":
        return state.ghost
    return state.result in ("playing", "escaped") and (goal == "escape" or state.quiet)


def is_met(goal: Goal, state: State) -> bool:
    return state.result == "escaped" and still_open(goal, state)


def best_open(state: State, wanted: Goal = "ghost") -> Goal:
    """The goal that is wanted, or else the next one down that can still be had."""
    return next((goal for goal in GOALS[GOALS.index(wanted) :] if still_open(goal, state)), "escape")
