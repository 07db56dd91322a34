"""The intruder's numbered actions, and which of them are possible."""

from collections.abc import Hashable

import numpy as np
from numpy.typing import NDArray

from footpad.rules.core.creature import UNARMED
from footpad.rules.core.situation import Situation
from footpad.sim.combat.fight import is_opening
from footpad.sim.game import Game
from footpad.sim.moves import STANCES, Move
from footpad.sim.setup.level import Level
from footpad.space.cells import DIRECTIONS
from footpad.space.memo import Memo

Mask = NDArray[np.int8]

_HANDS = ("shut", "douse", "drag", "drop", "hide", "let-go")
_FEET = len(STANCES) * len(DIRECTIONS)
_WAIT = Move("wait")


class Controls:
    """Steps in each stance, waiting upright and crouched, throws, the hands, then the ruleset's actions."""

    def __init__(self, level: Level) -> None:
        actions = [action for action in level.rules.actions if action.aim != "entrance"]
        self._moves: list[tuple[Move | None, Move]] = [
            *((Move(stance), Move(way)) for stance in STANCES for way in DIRECTIONS),
            (Move("walk"), _WAIT),
            (Move("crouch"), _WAIT),
            *((None, Move("throw", way)) for way in DIRECTIONS),
            *((None, Move(verb)) for verb in (*_HANDS, *(action.name for action in actions))),
        ]
        self.names = tuple(f"{stance} {move}" if stance else str(move) for stance, move in self._moves)
        self._rule_actions = range(len(self._moves) - len(actions), len(self._moves))
        self._unaimed_actions = [
            n for n, a in zip(self._rule_actions, actions, strict=True) if a.aim != "creature"
        ]
        self._reach = _longest_reach(level)
        self._known: Memo[Hashable, Mask] = Memo(megabytes=60)

    @classmethod
    def of(cls, level: Level) -> "Controls":
        return level.survey.once("controls", lambda: cls(level))

    def moves(self, action: int) -> tuple[Move | None, Move]:
        """The stance to take, if any, and the move."""
        return self._moves[action]

    def begin(self, game: Game, action: int) -> Move:
        """Take the action's stance, and give its move."""
        stance, move = self._moves[action]
        if stance and stance.verb != game.state.stance:
            game.step(stance)
        return move

    def mask(self, game: Game) -> Mask:
        state, known = game.state, self._known
        if state.result != "playing" or game.busy:
            mask = np.zeros(len(self._moves), np.int8)
            mask[_FEET] = 1
            return mask
        at = x, y = state.player.at
        crowded = state.gripping is not None or state.dragging is not None
        reach, near = self._reach, False
        for sentry in state.sentries:
            dx, dy = sentry.at[0] - x, sentry.at[1] - y
            if (squared := dx * dx + dy * dy) <= reach * reach:
                crowded = crowded or squared <= 2
                near = near or (not sentry.dead and game.space.cover(at, sentry.at, state.doors) != "total")
        busy = crowded or near or self._unaimed_actions or (state.doors and game.space.doors_near(at))
        # With nobody about, what is possible depends on just a few things.
        key = _all_that_matters(game) if busy else (at, state.doors, state.doused, state.stones > 0)
        if key not in known:
            known.keep(key, self._ask_engine(game, near), 200 + 150 * len(state.sentries) * bool(busy))
        return known[key].copy()

    def _ask_engine(self, game: Game, near: bool) -> Mask:
        mask = np.zeros(len(self._moves), np.int8)
        steps = [game.refusal(move) is None for _, move in self._moves[: len(DIRECTIONS)]]
        mask[:_FEET] = steps * len(STANCES)
        actions = self._rule_actions if near else self._unaimed_actions
        for number in (*range(_FEET, self._rule_actions.start), *actions):
            mask[number] = game.refusal(self._moves[number][1]) is None
        return mask


def _all_that_matters(game: Game) -> Hashable:
    """Everything that a move's being possible can depend on, which is far quicker to list than to ask."""
    s, player = game.state, game.state.player
    poses = tuple((b.at, b.facing, b.moved_at == s.tick, b.stashed, b.asleep, b.mood) for b in s.sentries)
    minds = tuple(
        (b.watch, tuple(b.conditions), b.wounds, b.pocket, b.spell if s.tick < b.spell_until else b.state)
        for b in s.sentries
    )
    things = (s.doors, s.swinging, s.doused, s.taken, s.smoke, s.stones, s.items, s.disguised)
    hands = (s.dragging, s.hostage, s.gripping, s.fight_began is None, is_opening(game))
    aim = any(action.aim == "cell" for action in game.rules.actions) and player.facing
    allies = tuple((ally.at, ally.order) for ally in s.allies)
    return player.at, aim, player.spent, s.stance, things, hands, poses, minds, allies


def _longest_reach(level: Level) -> float:
    """The furthest that any action reaches with any of the player's weapons, and at least a diagonal."""
    player, rules = level.player, level.rules
    situations = [Situation(player, player, weapon) for weapon in player.weapons or (UNARMED,)]
    return max([1.5, *(rules.reach(action.name, each) for action in rules.actions for each in situations)])
