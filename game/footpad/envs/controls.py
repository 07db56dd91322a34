"""The intruder's numbered actions, and which of them are possible."""

import numpy as np
from numpy.typing import NDArray

from footpad.envs import party
from footpad.envs.masks import HANDS, STEPS, THROWS, Possible
from footpad.sim.game import Game
from footpad.sim.moves import STANCES, Move
from footpad.sim.setup.level import Level
from footpad.sim.verbs.table import action_word
from footpad.space.memo import Memo

Mask = NDArray[np.int8]

_WAIT = Move("wait")
_WAITING = len(STANCES) * len(STEPS)


class Controls:
    """Steps in each stance, waiting upright and crouched, throws, the hands, then the ruleset's actions.

    A party's orders come last.
    """

    def __init__(self, level: Level) -> None:
        actions = [action for action in level.rules.actions if action.aim != "entrance"]
        self._moves: list[tuple[Move | None, Move]] = [
            *((Move(stance), step) for stance in STANCES for step in STEPS),
            (Move("walk"), _WAIT),
            (Move("crouch"), _WAIT),
            *((None, move) for move in (*THROWS, *HANDS)),
            *((None, Move(action_word(action.name))) for action in actions),
        ]
        first_order = len(self._moves)
        self._moves += [(None, order) for order in party.ORDERS if level.survey.sneaks_as_party]
        self.orders = range(first_order, len(self._moves))
        """The actions that run a party. They take no time."""
        self.names = tuple(f"{stance} {move}" if stance else str(move) for stance, move in self._moves)
        self._possible = Possible(level, actions)
        self._masks: Memo[int, Mask] = Memo(megabytes=10)

    @classmethod
    def of(cls, level: Level) -> "Controls":
        return level.survey.once("controls", lambda: cls(level))

    def moves(self, game: Game, action: int) -> tuple[Move | None, Move]:
        """The stance to take, if any, and the move."""
        stance, move = self._moves[action]
        return stance, party.as_move(game, move)

    def begin(self, game: Game, action: int) -> Move:
        """Take the action's stance, and give its move."""
        stance, move = self.moves(game, action) if self.orders else self._moves[action]
        if stance and stance.verb != game.state.actors.player.stance:
            game.step(stance)
        return move

    def mask(self, game: Game, given: party.OrderCount | None = None) -> Mask:
        if game.state.result != "playing" or game.busy:
            mask = np.zeros(len(self._moves), np.int8)
            mask[_WAITING] = 1
            return mask
        bits = self._possible(game)
        known = self._masks.get(bits)
        mask = (self._masks.keep(bits, self._spread(bits)) if known is None else known).copy()
        if self.orders and not (given and given.spent(game)):
            for number in self.orders:
                mask[number] = game.refusal(self.moves(game, number)[1]) is None
        return mask

    def _spread(self, bits: int) -> Mask:
        """A step that is possible is so in every stance, and waiting always is."""
        flags = [bits >> place & 1 for place in range(len(self._moves))]
        steps, rest = flags[: len(STEPS)], flags[len(STEPS) :]
        return np.array([*steps * len(STANCES), 1, 1, *rest][: len(self._moves)], np.int8)
