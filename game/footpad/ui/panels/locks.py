"""Locks and keys in words."""

from footpad.sim.game import Game
from footpad.sim.state.actor import SentryActor
from footpad.sim.verbs.forcing import ticks_to_force
from footpad.space.cells import Cell
from footpad.text import how_many


def carried(game: Game, sentry: SentryActor) -> str:
    """What is in its pocket, such as "the vault key"."""
    pocket, name = sentry.inventory.pocket, game.level.sentries[sentry.id - 1].key
    return " ".join(filter(None, ("the", name, "key"))) if pocket == "key" else pocket or ""


def locked_at(game: Game, cell: Cell) -> int | None:
    """The number of the door that a whole lock on this cell holds."""
    locks, locked = game.survey.locks.items(), game.state.world.locked
    return next((door for door, lock in locks if lock.at == cell and locked >> door & 1), None)


def ways_through(game: Game, door: int) -> tuple[str, str]:
    """Who has the door's key, and what forcing it would cost."""
    lock = game.survey.locks[door]
    holders = [
        game.name(sentry.id)
        for sentry, posted in zip(game.state.sentries, game.level.sentries, strict=True)
        if sentry.inventory.pocket == "key" and posted.key == lock.key and not sentry.away
    ]
    noise = f"heard {how_many(lock.noise, 'cell')} away" if lock.noise else "in silence"
    return (
        f"{holders[0]} carries its key." if holders else "Nobody here has its key.",
        f"{how_many(ticks_to_force(game, door), 'tick')}, {noise}",
    )
