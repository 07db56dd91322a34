"""The shipped bots that need no planner and know where every sentry is."""

from itertools import pairwise
from math import inf

from footpad.bots import lookahead
from footpad.bots.bot import Bot
from footpad.bots.doors import door_to_shut
from footpad.bots.floor import distances
from footpad.bots.preparing import best_preparation
from footpad.bots.thief import Thief
from footpad.planning.party.gathering import control
from footpad.planning.tactics.bolt import beside, best_blow, call_up, fight
from footpad.sim.actions.aiming import targets
from footpad.sim.game import Game
from footpad.sim.moves import STANCES, Move
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.members import followers
from footpad.space.cells import DIRECTIONS, Cell, adjacent

_THINK_EVERY = lookahead.HORIZON // 2
_PREPARE_WITHIN = 6
_LEAST_WARINESS = 1 / 64

_Aim = tuple[Cell | int, int]
"""A cell or a sentry's number, and how much loot is left."""


class Rusher(Thief):
    """Runs straight for the loot and the exit, and fights when blocked."""

    name = "rusher"
    dodges = False

    def make_for(self, game: Game, goal: Cell) -> Move:
        return self.dash(game, goal)


class Cautious(Thief):
    """Looks ahead, and waits or goes round rather than risk a check. It runs only when hunted."""

    name = "cautious"
    wariness = 2.0
    patience = 30
    """Ticks without getting any nearer, after which it is half as wary."""

    def begin(self, game: Game) -> None:
        self._legs: dict[int, lookahead.Leg] = {}
        self._aim: _Aim | None = None
        self._planned_at = self._gained_at = self._boldness = 0
        # Kept for each aim, or wavering between two prizes would count as getting on.
        self._nearest, self._turned_at = dict[_Aim, float](), -_THINK_EVERY

    def make_for(self, game: Game, goal: Cell) -> Move:
        return self.sneak(game, goal) if game.state.fight is None else self.dash(game, goal)

    def stalled(self, game: Game) -> int:
        """How many times over its patience has run out."""
        return (game.ticks - self._gained_at) // self.patience

    def sneak(self, game: Game, goal: Cell, quarry: int | None = None) -> Move:
        state, at = game.state, game.state.player.at
        quarry = quarry or next(
            (s.id for s in state.sentries if s.at == goal and s.inventory.pocket and s.able), None
        )
        if quarry is None and (turn := self._turn_about(game, goal)):
            return turn
        if self._aim != (aim := (quarry or goal, game.loot_left)):
            self._aim, self._legs = aim, {}
            self._boldness *= aim in self._nearest
        if (left := distances(game, goal).item(at[::-1])) < self._nearest.get(aim, inf):
            self._nearest[aim], self._gained_at = left, game.ticks
        age = game.ticks - self._planned_at
        leg = self._legs.get(age) if age < _THINK_EVERY else None
        if leg is None or leg.at != at or leg.poses != lookahead.poses(game):
            wariness = self._wariness(game)
            self._legs, self._planned_at = lookahead.plan(game, goal, wariness, quarry), game.ticks
            leg = self._legs[0]
        if prepare := self._prepare(game):
            return prepare
        shut = door_to_shut(game, leg.move)
        return self.in_stance(game, "crouch", shut) if shut else self._take(game, leg)

    def _wariness(self, game: Game) -> float:
        if not (behind := lookahead.column(game)):
            return max(_LEAST_WARINESS, self.wariness * 0.5 ** self.stalled(game))
        # Often no way is safe for a whole column, and one that lost its nerve at each gain would never pass.
        self._boldness = max(self._boldness, self.stalled(game))
        return max(_LEAST_WARINESS / (1 + len(behind)) ** 2, self.wariness * 0.25**self._boldness)

    def _turn_about(self, game: Game, goal: Cell) -> Move | None:
        """If the goal lies back along the column, its last member leads, and nobody has to squeeze by."""
        cells = (game.state.player.at, *lookahead.column(game))
        if len(cells) == 1 or game.ticks - self._turned_at < _THINK_EVERY:
            return None
        away = game.space.distances(goal)
        if not all(adjacent(a, b) and away[b[::-1]] < away[a[::-1]] for a, b in pairwise(cells)):
            return None
        (turn,) = control(game, followers(game)[-1].id)
        if game.refusal(turn):
            return None
        self._turned_at, self._legs = game.ticks, {}
        return turn

    def _prepare(self, game: Game) -> Move | None:
        """Hide, or whatever else the rules offer, when a check is near."""
        age = game.ticks - self._planned_at
        ahead = (self._legs.get(tick) for tick in range(age, age + _PREPARE_WITHIN))
        if self.stalled(game) > 3 or not any(leg and leg.risky for leg in ahead):
            return None
        return best_preparation(game, [sentry for sentry in game.state.sentries if sentry.able])

    def _take(self, game: Game, leg: lookahead.Leg) -> Move:
        if game.refusal(leg.move):
            return (fight(game) if self.stalled(game) > 3 else None) or Move("wait")
        # Each follower steps to where the one ahead is now, in the leader's stance.
        trodden = (game.state.player.at, *lookahead.column(game))[:-1]
        creaks = leg.move.verb != "wait" and any(game.space.terrain(cell) == "noisy" for cell in trodden)
        return self.in_stance(game, "crouch" if creaks else leg.stance, leg.move)


class Assassin(Cautious):
    """Creeps up on each sentry in turn and uses the takedown with the best odds. Found out, it fights."""

    name = "assassin"
    wariness = 0.5
    patience = 20

    def begin(self, game: Game) -> None:
        super().begin(game)
        self._quarry: SentryActor | None = None
        self._tried: set[int] = set()
        # Some rules have no takedowns, only attacks that surprise makes deadlier.
        self._kind = "takedown" if any(a.kind == "takedown" for a in game.rules.actions) else "attack"

    def make_for(self, game: Game, goal: Cell) -> Move:
        if game.state.fight is not None:
            return fight(game) or self.dash(game, goal)
        # One that it cannot get behind, it will shoot.
        in_reach = (
            [s for s in targets(game, game.state.player) if s is self._quarry] if self.stalled(game) else []
        )
        if blow := best_blow(game, [s for s in (*beside(game), *in_reach) if not s.down], self._kind):
            return blow
        if self._quarry is None or self._quarry.down or self.stalled(game) > 1:
            self._quarry = self._next_quarry(game)
        if self._quarry is None:
            return self.sneak(game, goal)
        return self.sneak(game, self._quarry.at, self._quarry.id)

    def _next_quarry(self, game: Game) -> SentryActor | None:
        left = [s for s in game.state.sentries if not s.down and s.id not in self._tried]
        away = game.space.distances(game.state.player.at) if left else None
        lengths = {s.id: length for s in left if away is not None and (length := away[s.at[::-1]]) < inf}
        if not lengths:
            return None
        number = min(lengths, key=lengths.__getitem__)
        self._tried.add(number)
        return game.state.sentries[number - 1]


class Aimless(Bot):
    """Makes any possible move but surrender, mostly steps: the baseline that the others should beat."""

    name = "random"
    needs_route = False

    def begin(self, game: Game) -> None:
        words = [*DIRECTIONS * 6, *STANCES, "wait", "open", "shut", "douse", "throw", "hold", "let-go"]
        self._moves = [Move(word) for word in (*words, *(action.name for action in game.rules.actions))]

    def move(self, game: Game) -> Move:
        if call := call_up(game):
            return call
        while game.refusal(move := self.random.choice(self._moves)):
            pass
        return move
