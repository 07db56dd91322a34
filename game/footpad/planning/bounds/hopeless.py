"""Proofs that there is no ghost route, which need no search."""

from footpad.planning.barriers import Barrier, loot_missed, not_reached
from footpad.planning.bounds.lamps import Lamps
from footpad.planning.bounds.patrols import Patrols
from footpad.planning.bounds.speed import Speed
from footpad.sim.game import Game
from footpad.sim.minds.percepts import Found
from footpad.space.cells import Cell, bits


def walled_off(game: Game) -> Barrier | None:
    """Loot or a way out to which no steps lead. That stops every goal, unless the rules can take it afar."""
    space, at, level = game.space, game.state.player.at, game.level
    for index in bits(game.loot_to_take):
        if not space.connected(at, level.loot[index]):
            return not_reached("loot", [level.loot[index]], walled=True)
    if not any(space.connected(at, cell) for cell in level.exits):
        return not_reached("exit", sorted(level.exits), walled=True)
    return None


def sure_to_be_missed(patrols: Patrols, speed: Speed, *, for_ever: bool) -> tuple[Barrier, ...]:
    """Loot that sentries look at so often that not even a runner can be out before they do.

    Whichever piece is taken first, the rest and the exit must be reached before the next look at it.
    Without `for_ever`, that need hold only as far as the patrols are known.
    """
    game, loot = patrols.game, patrols.game.level.loot
    if not (patrols.regular and speed.whole_map):
        return ()
    lamps = Lamps(patrols, speed, for_ever=for_ever)
    watched = {
        loot[n]: unseen
        for n in bits(game.loot_to_take)
        if (unseen := patrols.longest_unseen(Found(loot[n], "loot", n), lamps.may_be_out(loot[n])))
        and (unseen.for_ever or not for_ever)
    }
    ends = {cell: speed.on_taking(cell) for cell in watched}

    def too_slow(first: Cell, other: Cell) -> bool:
        # There is a look on the tick that it is taken, and on the last.
        return watched[first].ticks <= 1 + speed.between(ends[first], ends[other]) + speed.to_exit(
            ends[other]
        )

    # What is left in the end is a set of pieces of which none can be taken first.
    stuck = set(watched)
    while free := {cell for cell in stuck if not any(too_slow(cell, other) for other in stuck)}:
        stuck -= free
    alone = [cell for cell in sorted(stuck) if too_slow(cell, cell)]
    return tuple(loot_missed(game, watched[cell].sentry, cell) for cell in alone[:1] or sorted(stuck))
