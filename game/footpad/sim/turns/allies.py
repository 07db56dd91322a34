"""Allies under `party = "unseen"`. They never roll to sneak, and sentries never mind them."""

from footpad.sim.actions import attempts
from footpad.sim.state.placing import move, shut_in
from footpad.sim.state.stage import Stage
from footpad.space.cells import toward

_HURRY_FROM = 4


def follow(stage: Stage) -> None:
    state = stage.state
    for ally in state.allies:
        if ally.controller == "follow" and ally.moved_at != state.tick:
            path = stage.space.path(ally.at, state.player.at)
            ahead = list(path.cells[1:-1]) if path else []
            # They slip through a shut door and close it behind them, so it never shows as open.
            ahead = [cell for cell in ahead[:4] if not shut_in(stage, cell)]
            for cell in ahead[: 2 if len(ahead) >= _HURRY_FROM else 1]:
                if cell in state.actors.standing:
                    break
                move(stage, ally, cell, toward(ally.at, cell))


def volley(stage: Stage) -> None:
    """In a surprise round, each ally has one shot at the nearest hunter within reach."""
    state = stage.state
    state.fight = state.fight and state.fight._replace(volley=False)
    for ally in state.allies:
        attempts.strike_nearest_hunter(stage, ally)
