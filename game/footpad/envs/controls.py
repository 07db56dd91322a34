"""The intruder's numbered actions, and which of them are possible."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from footpad.envs import party
from footpad.rules.core.creature import UNARMED
from footpad.rules.core.situation import Situation
from footpad.sim.combat.fight import is_opening
from footpad.sim.game import Game
from footpad.sim.moves import STANCES, Move
from footpad.sim.queries.offers import is_verb
from footpad.sim.setup.level import Level
from footpad.sim.verbs.table import action_word
from footpad.space.cells import DIRECTIONS
from footpad.space.memo import Memo

Mask = NDArray[np.int8]

_HANDS = ("shut", "douse", "drag", "drop", "hide", "let-go")
_FEET = len(STANCES) * len(DIRECTIONS)
_WAIT = Move("wait")


class Controls:
    """Steps in each stance, waiting upright and crouched, throws, the hands, then the ruleset's actions.

    A party's orders come last.
    """

    def __init__(self, level: Level) -> None:
        actions = [action for action in level.rules.actions if action.aim != "entrance"]
        self._moves: list[tuple[Move | None, Move]] = [
            *((Move(stance), Move(way)) for stance in STANCES for way in DIRECTIONS),
            (Move("walk"), _WAIT),
            (Move("crouch"), _WAIT),
            *((None, Move("throw", way)) for way in DIRECTIONS),
            *((None, Move(verb)) for verb in (*_HANDS, *(action_word(action.name) for action in actions))),
        ]
        self._rule_actions = range(len(self._moves) - len(actions), len(self._moves))
        self._moves += [(None, order) for order in party.ORDERS if level.survey.sneaks_as_party]
        self.orders = range(self._rule_actions.stop, len(self._moves))
        """The actions that run a party. They take no time."""
        self.names = tuple(f"{stance} {move}" if stance else str(move) for stance, move in self._moves)
        self._unaimed_actions = [
            n for n, a in zip(self._rule_actions, actions, strict=True) if a.aim != "creature"
        ]
        self._aims = any(action.aim == "cell" for action in actions)
        """An action is thrown the way that the player faces."""
        self._reach = _longest_reach(level)
        self._known: Memo[Hashable, Mask] = Memo(megabytes=60)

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
        state, known = game.state, self._known
        if state.result != "playing" or game.busy:
            mask = np.zeros(len(self._moves), np.int8)
            mask[_FEET] = 1
            return mask
        player, doors = state.actors.player, state.world.doors
        at = x, y = player.at
        crowded, furthest, near = any(player.hands), self._reach**2, False
        for sentry in state.actors.sentries:
            dx, dy = sentry.at[0] - x, sentry.at[1] - y
            if (squared := dx * dx + dy * dy) <= furthest:
                crowded = crowded or squared <= 2
                near = near or (not sentry.dead and game.space.cover(at, sentry.at, doors) != "total")
        busy = crowded or near or self._unaimed_actions or (doors and game.space.doors_near(at))
        if self.orders:
            return self._party_mask(game, near, bool(busy), given)
        # With nobody about, only the map and the player's pockets can matter.
        key = (
            _all_that_matters(game, self._aims)
            if busy
            else (at, doors, state.world.doused, player.inventory.stones > 0)
        )
        found = known.get(key)
        if found is None:
            size = 200 + 250 * len(state.actors.everyone) * bool(busy)
            found = known.keep(key, self._ask_engine(game, near), size)
        return found.copy()

    def _party_mask(self, game: Game, near: bool, busy: bool, given: party.OrderCount | None) -> Mask:
        """Steps and orders turn on what the other members are in the middle of, so they are never kept."""
        player, world = game.state.player, game.state.world
        if busy:
            mask = self._ask_engine(game, near)
        else:
            key = player.id, player.at, world.doors, world.doused, player.inventory.stones > 0
            found = self._known.get(key)
            mask = (
                self._known.keep(key, self._ask_engine(game, near), 200) if found is None else found
            ).copy()
            mask[:_FEET] = self._steps(game)
        for number in () if given and given.spent(game) else self.orders:
            mask[number] = game.refusal(self.moves(game, number)[1]) is None
        return mask

    def _steps(self, game: Game) -> list[bool]:
        return [game.refusal(move) is None for _, move in self._moves[: len(DIRECTIONS)]] * len(STANCES)

    def _ask_engine(self, game: Game, near: bool) -> Mask:
        mask = np.zeros(len(self._moves), np.int8)
        mask[:_FEET] = self._steps(game)
        mask[_FEET : self._rule_actions.start] = [
            is_verb(game, move) for _, move in self._moves[_FEET : self._rule_actions.start]
        ]
        for number in self._rule_actions if near else self._unaimed_actions:
            mask[number] = game.refusal(self._moves[number][1]) is None
        return mask


def _all_that_matters(game: Game, aims: bool) -> Hashable:
    """The state, less what only counts ticks.

    It is far quicker to gather than it is to ask about each move.
    """
    state, tick = game.state, game.state.tick
    player, others = (
        state.actors.player,
        [actor.facts(tick) for actor in state.actors.everyone if actor is not state.actors.player],
    )
    own, fight = player.facts(tick) if aims else player.own_facts(), state.fight and is_opening(game)
    return state.world, state.memory, fight, own, *state.watches.items(), *others


def _longest_reach(level: Level) -> float:
    """The furthest that any action reaches with any member's weapons, and at least a diagonal."""
    rules, allies = level.rules, level.allies if level.survey.sneaks_as_party else ()
    members = (level.player, *(ally.creature for ally in allies))
    situations = [Situation(each, each, weapon) for each in members for weapon in each.weapons or (UNARMED,)]
    return max([1.5, *(rules.reach(action.name, each) for action in rules.actions for each in situations)])
