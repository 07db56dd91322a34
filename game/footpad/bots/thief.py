"""What the shipped bots share: going for the nearest loot, and then the nearest exit."""

from footpad.bots.bot import Bot
from footpad.planning.tactics.bolt import Bolt, first_things, help_yourself, next_prize
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.space.cells import Cell


class Thief(Bot):
    needs_route = False
    dodges = True
    """It runs round a sentry in its way, if it can."""
    _then: Move | None = None

    def __init__(self, seed: int, route: tuple[Move, ...] = ()) -> None:
        super().__init__(seed, route)
        self._bolt = Bolt(self.random, dodges=self.dodges)

    def move(self, game: Game) -> Move | None:
        if self._then:
            move, self._then = self._then, None
            return move
        return self.think(game)

    def think(self, game: Game) -> Move | None:
        """The next move, when none is left over from the last."""
        if first := first_things(game):
            return first
        goal = next_prize(game)
        return goal and (help_yourself(game) or self.make_for(game, goal))

    def make_for(self, game: Game, goal: Cell) -> Move:
        """The bot's own way of getting there."""
        raise NotImplementedError

    def in_stance(self, game: Game, stance: str, move: Move) -> Move:
        """A change of stance takes no time, so the move can follow unchanged."""
        if game.state.player.stance == stance:
            return move
        self._then = move
        return Move(stance)

    def dash(self, game: Game, goal: Cell) -> Move:
        """Run by the shortest way, and fight whoever bars it."""
        first, *rest = self._bolt.toward(game, goal)
        self._then = rest[0] if rest else None
        return first
