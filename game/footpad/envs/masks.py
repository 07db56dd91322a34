"""Which of the intruder's actions are possible.

The engine gives every answer. This only knows what each can depend on, so as to ask seldom.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from footpad.rules.core.creature import UNARMED
from footpad.rules.core.resolver import Action
from footpad.rules.core.situation import Situation
from footpad.sim.actions import aiming
from footpad.sim.actions.attempts import NEAREST_TRIED
from footpad.sim.actions.permits import permitted
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.setup.level import Level
from footpad.sim.state.actor import EMPTY_HANDS, Actor, Inventory
from footpad.sim.state.roster import Roster
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.state.state import State
from footpad.sim.verbs.table import VERBS, action_word
from footpad.space.cells import DIRECTIONS, OFFSETS
from footpad.space.memo import Memo

STEPS = tuple(map(Move, DIRECTIONS))
THROWS = tuple(Move("throw", way) for way in DIRECTIONS)
HANDS = tuple(map(Move, ("shut", "douse", "drag", "drop", "hide", "let-go")))

_VERBS = (*STEPS, *THROWS, *HANDS)
_BITS = {str(move): 1 << place for place, move in enumerate(_VERBS)}
_TOWARDS = {OFFSETS[way]: _BITS[way] for way in DIRECTIONS}
_STEPS, _THROWS, _HANDS = (sum(_BITS[str(move)] for move in group) for group in (STEPS, THROWS, HANDS))
_SHUT, _DOUSE, _DRAG = _BITS["shut"], _BITS["douse"], _BITS["drag"]
_BESIDE = 2
"""The squared distance of a diagonal neighbour."""


class Possible:
    """Answers with a bit for each of `STEPS`, `THROWS` and `HANDS`, and then for each of the actions."""

    def __init__(self, level: Level, actions: Sequence[Action]) -> None:
        self._moves = {action.name: Move(action_word(action.name)) for action in actions}
        self._bits = {action.name: 1 << place for place, action in enumerate(actions, len(_VERBS))}
        self._alone: Memo[Hashable, int] = Memo(megabytes=30)
        self._stage = Stage(level, 0, Game(level).state)
        reaches = {action.name: _reach(level, action) ** 2 for action in level.rules.actions}
        self._furthest = max([_BESIDE, *reaches.values()])
        # A house rule may refuse a blow for who else is in reach, or make its reach depend on anything.
        self._house = [
            action
            for action in actions
            if not level.rules.ships(action.name) and (action.aim == "creature" or action.kind == "attack")
        ]
        plain = [action for action in actions if action not in self._house]
        self._unaimed = [action for action in plain if action.aim != "creature"]
        self._with_means: Memo[Hashable, tuple[str, ...]] = Memo(megabytes=10)
        self._in_reach = [
            tuple(a.name for a in plain if a.aim == "creature" and squared <= max(_BESIDE, reaches[a.name]))
            for squared in range(int(min(self._furthest, level.space.width**2 + level.space.height**2)) + 1)
        ]
        """The actions that might reach a creature, by its squared distance."""

    def __call__(self, game: Game) -> int:
        state = game.state
        player, world = state.actors.player, state.world
        if player.hands.gripping is not None:
            return self._ask_in_a_grip(game)
        x, y = at = player.at
        key = at, world.doors, world.doused, player.inventory.stones > 0
        if (found := self._alone.get(key)) is None:
            found = self._alone.keep(key, self._ask_alone(game))
        # Anyone may stand in a doorway or on the next cell, and what the hands hold is not on the map.
        doubtful = found & _SHUT | _HANDS * (player.hands != EMPTY_HANDS)
        near, furthest = [], self._furthest
        for other in state.actors.everyone:
            dx, dy = other.at[0] - x, other.at[1] - y
            if (squared := dx * dx + dy * dy) <= furthest and other is not player and not other.unseen:
                if other.controller == "brain":
                    near.append(other)
                if squared <= _BESIDE:
                    doubtful |= found & _TOWARDS.get((dx, dy), 0) | _DRAG * bool(other.conditions)
        if doubtful:
            found = found & ~doubtful | _ask(game, player, doubtful)
        if near or self._house:
            found |= self._on_creatures(game, player, near)
        return found | self._on_nobody(game, player) if self._unaimed else found

    def _ask_alone(self, game: Game) -> int:
        """What the player could do here with nobody about, empty-handed, and with no door swinging."""
        stage, player = self._stage, game.state.player
        stones = player.inventory.stones
        twin = Actor(0, player.at, player.facing, "player", "crouch", inventory=Inventory(stones))
        world = game.state.world._replace(swinging=0)
        stage.state = State(world, Roster.of(twin, [], [], present=True), {})
        return _ask(stage, twin, _STEPS | _THROWS * (stones > 0) | _SHUT | _DOUSE)

    def _ask_in_a_grip(self, game: Game) -> int:
        found = _ask(game, game.state.player, _STEPS | _THROWS | _HANDS)
        return sum(bit for word, bit in _BITS.items() if found & bit and game.refusal(word) is None)

    def _on_creatures(self, game: Game, player: Actor, near: list[Any]) -> int:
        found, (x, y), targets = 0, player.at, aiming.targets(game, player, near)
        if len(game.state.actors.sentries) > NEAREST_TRIED and targets and targets[-1].down:
            targets = aiming.targets(game, player)  # Those on their feet come first, however far off.
        for sentry in targets[:NEAREST_TRIED]:
            squared = (sentry.at[0] - x) ** 2 + (sentry.at[1] - y) ** 2
            if squared <= self._furthest and (names := self._in_reach[squared]):
                for name in permitted(game, player, sentry, names):
                    found |= self._bits[name]
        for action in self._house:
            if (targets or action.aim != "creature") and game.refusal(self._moves[action.name]) is None:
                found |= self._bits[action.name]
        return found

    def _on_nobody(self, game: Game, player: Actor) -> int:
        world = game.state.world
        key = player.at, player.facing, player.inventory, world.doors, world.taken
        if (names := self._with_means.get(key)) is None:
            names = tuple([each.name for each in self._unaimed if self._has_means(game, player, each)])
            self._with_means.keep(key, names)
        allowed = permitted(game, player, aiming.minder(game, player.at), names) if names else ()
        return sum([self._bits[name] for name in allowed])

    def _has_means(self, game: Game, player: Actor, action: Action) -> bool:
        try:
            aiming.means(game, player, action, self._moves[action.name])
        except Impossible:
            return False
        return True


def _ask(stage: Stage, player: Actor, wanted: int) -> int:
    """Which of the wanted verbs can be planned."""
    found = 0
    while bit := wanted & -wanted:
        wanted, move = wanted ^ bit, _VERBS[bit.bit_length() - 1]
        try:
            VERBS[move.verb](stage, player, move)
        except Impossible:
            continue
        found |= bit
    return found


def _reach(level: Level, action: Action) -> float:
    """The furthest that it reaches with any member's weapons."""
    allies = level.allies if level.survey.sneaks_as_party else ()
    members = (level.player, *(ally.creature for ally in allies))
    situations = [Situation(each, each, weapon) for each in members for weapon in each.weapons or (UNARMED,)]
    return max(level.rules.reach(action.name, each) for each in situations)
