"""Real time: a tick passes whenever the player idles."""

from collections.abc import Callable

from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.ui.play.modes import PlayModes

_IDLE_SECONDS = 0.5


class IdleClock:
    def __init__(self, modes: PlayModes, play: Callable[[Move], object]) -> None:
        self._modes, self._play, self._idle = modes, play, 0.0

    def reset(self) -> None:
        self._idle = 0

    def update(self, seconds: float, game: Game) -> None:
        modes = self._modes
        self._idle += seconds * modes.real_time
        if self._idle >= _IDLE_SECONDS and game.result == "playing":
            # A rule that raises stops the clock.
            aiming, self._idle, modes.real_time = modes.aiming, 0, False
            self._play(Move("wait" if game.state.player.hands.gripping is None else "hold"))
            modes.aiming, modes.real_time = aiming, True
