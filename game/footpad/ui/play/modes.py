"""The switches that change what the keys and clicks of play do."""

from dataclasses import dataclass, replace

from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.space.cells import Cell, toward


@dataclass
class PlayModes:
    own_view: bool = False
    """Only what the character can see is shown."""
    real_time: bool = False
    """A tick passes whenever the player idles."""
    aiming: Move | None = None
    """A move that waits for a direction or a cell."""
    readying: bool = False
    """The next action chosen is readied, and not taken."""
    all_controls: bool = False
    """The campaign shows even the controls that it has not taught."""
    from_editor: bool = False
    """The level is being tried from the editor, so leaving it goes back there."""

    def aimed_at(self, game: Game, cell: Cell) -> Move:
        """The move being aimed, as a click on this cell would make it."""
        assert self.aiming
        by_direction = self.aiming.verb in ("peek", "face")
        return replace(self.aiming, target=toward(game.state.player.at, cell) if by_direction else cell)
