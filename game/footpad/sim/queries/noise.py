"""How far a move would be heard."""

from footpad.sim.events import Sounded
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.minds.percepts import SENTRIES_SOUNDS
from footpad.sim.moves import Move
from footpad.sim.state.stage import Impossible
from footpad.sim.verbs.plan import PlannedSound
from footpad.space.cells import DIRECTIONS, Cell


def sounds(game: Game, move: Move) -> tuple[PlannedSound, ...]:
    """Those of the move's own plan; for an action, those that it makes if it goes well."""
    try:
        plan = game.plan(move)
    except Impossible:
        return ()
    if not plan.rolled:
        return plan.sounds
    ahead = sketch(game, [move])
    made = (e for e in ahead.events if isinstance(e, Sounded) and e.sound not in SENTRIES_SOUNDS)
    return tuple(PlannedSound(e.at, e.sound, e.loudness, ahead.game.state.world.doors) for e in made)


def earshot(game: Game, move: Move) -> frozenset[Cell]:
    return frozenset().union(*(game.space.sound(s.at, s.loudness, s.doors) for s in sounds(game, move)))


def step_earshot(game: Game) -> frozenset[Cell]:
    """How far the next footfall could carry, whichever way it goes."""
    made = (sound for way in DIRECTIONS for sound in sounds(game, Move(way)) if sound.sound == "steps")
    return frozenset().union(*(game.space.sound(s.at, s.loudness, s.doors) for s in made))
