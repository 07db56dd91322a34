"""A plan for getting out at all: keep to some moves, and bolt once dice have a say in an alarm."""

from collections import deque
from collections.abc import Iterable
from random import Random

from footpad.planning.plan import Plan
from footpad.planning.tactics.bolt import Bolt
from footpad.sim.game import Game
from footpad.sim.moves import Move

_TICKS_PER_CELL_ACROSS = 12


class Getaway:
    def __init__(self, game: Game, moves: Iterable[Move], plan: Plan | None, random: Random) -> None:
        """A `plan` is followed in place of the moves."""
        self._ahead, self._plan = deque(() if plan else moves), plan
        self._draws, self._bolt, self._bolting = game.state.all_drawn, Bolt(random), False

    def move(self, game: Game) -> Move | None:
        if not self._bolting:
            self._ahead += self._plan.moves(game) if self._plan and not self._ahead else ()
            upset = not game.state.quiet and game.state.all_drawn != self._draws
            if upset or not self._ahead or game.refusal(self._ahead[0]):
                self._ahead, self._bolting = deque(), True
        if not self._ahead:
            self._ahead += self._bolt.moves(game)
        return self._ahead.popleft() if self._ahead else None

    def play(self, game: Game) -> list[Move]:
        """Play the game to its end, or until it has gone on too long to hope for one."""
        played, last = list[Move](), None
        patience = _TICKS_PER_CELL_ACROSS * (game.space.width + game.space.height)
        while game.result == "playing" and (move := self.move(game)):
            last = last or (len(played) + patience if self._bolting else None)
            game.play(move)
            played.append(move)
            if last and len(played) > last:
                break
        return played
