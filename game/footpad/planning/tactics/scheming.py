"""The search over tricks. It tries first those that bear on what bars the way, so it proves nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import log

from footpad.planning.bounds.lamps import Lamps
from footpad.planning.bounds.patrols import Patrols
from footpad.planning.bounds.speed import Speed
from footpad.planning.candidates import Candidates
from footpad.planning.left_out import is_loud, tricks
from footpad.planning.lone_solver import search_box
from footpad.planning.movement.graph import Box
from footpad.planning.movement.risk import risk
from footpad.planning.movement.search import Search
from footpad.planning.movement.steps import FAR
from footpad.planning.party.alone import alone
from footpad.planning.plan import Route
from footpad.planning.scouting.scouting import travel
from footpad.planning.tactics import blows, items, locks, luck, lures, ways
from footpad.planning.tactics.agenda import Agenda
from footpad.planning.tactics.lookout import Lookout
from footpad.planning.tactics.progress import Progress, carriers
from footpad.planning.tactics.trick import Trick, tried
from footpad.sim.foresight.preview import sketch
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.moves import Move
from footpad.sim.state.actor import EMPTY_HANDS
from footpad.space.cells import distance

# Priorities are counted in steps still to go.
_STEPS_PER_NAT = 50
"""So a plan half as likely must be some 35 steps further on to come first."""
_TOLL = 5
"""For each trick, so that one that gains only a step or two comes after trying another."""
_WELL_AHEAD = 6
_LUCKY = Fraction(99, 100)
"""What a plan that needs luck counts for, beside one that is as likely and needs none."""
_CULPRITS = 3
_LAMPS = 2
_SMALL_MAP = 260
_REACH, _SNAP = 11, 4
_RUN_UP = 10
"""Ticks before a roll of a known plan, from which it looks for a trick instead."""
# Work is counted in cells swept, as in the solver.
_WORK = {"ghost": (3_000_000, 1_500_000), "quiet": (10_000_000, 4_000_000)}
"""In all, and since the last better plan."""
_WORK_PER_MOVE, _USUAL_SENTRIES = 150, 15
"""With more sentries than that, a move costs more."""
_WORK_PER_JUDGEMENT = 200
_WORK_PER_TRICK = 6_000


@dataclass(frozen=True, slots=True)
class _Node:
    """The end of a plan so far, down its likeliest line."""

    moves: tuple[Move, ...]
    game: Game
    chance: Fraction
    left: int
    """Steps still to go: the fewest that it, or the plan that it came from, is known to get to."""
    cost: float = 0
    """How far down their lists its tricks were."""
    travels: bool = True
    mark: int = FAR
    """What was left when it last got well ahead. Smaller gains are not believed."""
    tricks: int = 0
    """Those since it last got well ahead."""


@dataclass(frozen=True, slots=True)
class _Offer:
    """Tricks of one kind still to try from a node. Each one tried puts the rest back by `step`."""

    node: _Node
    tricks: Iterator[Trick]
    step: float


class Scheming:
    def __init__(
        self, game: Game, goal: Goal, effort: float, watch: Callable[[], None], found: Callable[[Route], None]
    ) -> None:
        self._game, self._goal, self._watch, self._found = game, goal, watch, found
        self._effort, view = effort, self._view(game)
        self._box = search_box(view, 1)
        graph = Search(view, self._box).graph
        self._progress, self._small = Progress(game, graph), graph.void <= _SMALL_MAP
        self._lamps = Lamps(Patrols(view), Speed(view, graph), for_ever=False) if goal == "ghost" else None
        self._agenda, self._tried = Agenda[_Node | _Offer](), set[tuple[tuple[Move, ...], bool]]()
        self._root = _Node((), game, Fraction(1), self._progress.of(game))
        self._work = self._improved_at = 0
        self._per_move = _WORK_PER_MOVE * max(len(game.state.sentries), _USUAL_SENTRIES) // _USUAL_SENTRIES
        self._candidates = Candidates(game, effort, goal)
        self.best: Route | None = None
        self._to_beat = Fraction(0)

    def run(self, known: Route | None, enough: Fraction) -> Route | None:
        """A plan that beats the known one."""
        in_all, to_improve = (self._effort * work for work in _WORK[self._goal])
        game, self._to_beat = self._game, known.chance if known else Fraction(0)
        holds = [Move("party-hold")] * (game.survey.sneaks_as_party and not game.refusal("party-hold"))
        self._follow(self._root, Trick(holds, travels=True))
        if known:
            self._branch_off(known)
        while self._agenda and self._work < in_all and self._to_beat < enough:
            # What is left to gain may be only that the plan needs no luck.
            patience = to_improve if self._to_beat < _LUCKY else to_improve / 4 * self._small
            if self._to_beat and self._work > self._improved_at + patience:
                break
            item = self._agenda.pop(desperate=not self._to_beat and self._work > in_all / 3)
            if (item if isinstance(item, _Node) else item.node).chance <= self._to_beat:
                continue
            if isinstance(item, _Node):
                self._expand(item)
            elif trick := next(item.tricks, None):
                self._push(replace(item, node=replace(item.node, cost=item.node.cost + item.step)))
                self._follow(item.node, trick)
            self._work += _WORK_PER_TRICK
            self._watch()
        return self.best

    def _branch_off(self, route: Route) -> None:
        """Go back to a little before each of a plan's rolls."""
        if self._small or self._game.survey.sneaks_as_party:
            return
        rolls = {check.tick - _RUN_UP for check in route.checks if check.chance < 1}
        game, done = self._game, 0
        for tick in sorted(rolls):
            while game.ticks < tick and done < len(route.moves):
                game, done = sketch(game, route.moves[done : done + 1], self._goal).game, done + 1
            exposed = self._goal != "ghost" and route is self.best
            self._follow(self._root, Trick(list(route.moves[:done]), exposed))

    def _push(self, item: _Node | _Offer) -> None:
        node = item if isinstance(item, _Node) else item.node
        ahead, nats = node.left + node.cost, -log(node.chance)
        cautious = node.left / 8 + node.cost + _STEPS_PER_NAT * nats
        greedy, reckless = (ahead + _STEPS_PER_NAT * nats / share for share in (2, 20))
        self._agenda.push(item, greedy=greedy, cautious=cautious, reckless=reckless)

    def _view(self, game: Game) -> Game:
        """A party goes one at a time, while the rest wait."""
        return alone(game, game.state.player, round_others=True) if game.survey.sneaks_as_party else game

    def _follow(self, node: _Node, trick: Trick) -> None:
        moves = (*node.moves, *trick.moves)
        if (moves, trick.travels) in self._tried:
            return
        self._tried.add((moves, trick.travels))
        self._work += self._per_move * len(trick.moves)
        ahead = tried(node.game, trick.moves, self._goal)
        if ahead is None or (chance := node.chance * ahead.chance) <= self._to_beat:
            return
        game = ahead.game
        if game.result == "escaped":
            self._finish(moves)
        elif game.result == "playing" and game.state.player.hands == EMPTY_HANDS:
            game.state.ghost &= not trick.exposed
            left = min(self._progress.of(game), node.left)
            self._push(_Node(moves, game, chance, left, node.cost, trick.travels, node.mark, node.tricks))

    def _finish(self, moves: tuple[Move, ...]) -> None:
        route = self._candidates.way_out(moves)
        self._work += 4 * self._per_move * len(moves)
        chance = route.chance
        if chance > self._to_beat and luck.needs_trials(self._game, route):
            chance = luck.Trials(self._game, route, self._goal, self._effort).rough_chance() * _LUCKY
            self._work += 12 * self._per_move * len(moves)
        if chance > self._to_beat:
            self.best, self._to_beat, self._improved_at = route, chance, self._work
            self._found(replace(route, chance=min(route.chance, chance / _LUCKY)))
            self._branch_off(route)

    def _expand(self, node: _Node) -> None:
        view = self._view(node.game)
        if node.travels and not self._small:
            went = travel(Search(view, self._box), carriers(view), self._watch, grabs=self._goal != "ghost")
            self._work += _WORK_PER_JUDGEMENT * went.work
            if went.moves:
                self._follow(node, Trick(went.moves, went.arrived and self._goal != "ghost", went.arrived))
                # If it stopped in a trap, there is still the slow way from here.
                self._push(replace(node, travels=False, cost=node.cost + 2 * _REACH))
                return
        lamps, box = self._lamps_near(view), self._box_round(view)
        lookout = Lookout(view, box, self._progress, lamps, risk(self._to_beat / node.chance))
        lookout.look(self._watch)
        self._work += lookout.work
        if lookout.win:
            self._follow(node, Trick(lookout.winning_moves(), travels=True))
        others = self._progress.of_others(node.game)
        here = min(self._progress.of(node.game), node.mark) - others
        left = lookout.front[0].left + others
        if left <= node.mark - _WELL_AHEAD:
            node = replace(node, mark=left, cost=node.cost / 2, tricks=0)
        node = replace(node, left=node.mark)
        for head_start, step, kind in self._kinds(lookout, node.game, here):
            toll = _TOLL * bool(head_start and node.tricks)
            paid = replace(node, cost=node.cost + head_start + toll, tricks=node.tricks + bool(head_start))
            self._push(_Offer(paid, kind, step))

    def _kinds(
        self, lookout: Lookout, game: Game, left: int
    ) -> Iterator[tuple[float, float, Iterator[Trick]]]:
        """Each kind of trick, with how far back its first goes and how much further each of the rest."""
        goal = self._goal
        yield 0, 2, ways.onward(lookout, left)
        for action in tricks(game) if game.state.sentries else ():
            for item in dict.fromkeys(game.state.player.inventory.items) if action.aim == "item" else [None]:
                if item != "potion" and not is_loud(game, action):
                    yield 1 if item else 4, 0.5 if item else 2, items.uses(lookout, game, goal, action, item)
        for place, door in enumerate(locks.nearest_locks(lookout)):
            yield 1 + 4 * place, 1, locks.forcings(lookout, game, door)
        if goal == "ghost":
            return
        if any(member.task.readied for member in game.state.allies):
            yield from ((0, 1, blows.blows(lookout, game, number)) for number in lookout.culprits[:_CULPRITS])
            return
        for number in locks.key_bearers(game):
            yield 2, 1.5, blows.blows(lookout, game, number)
        yield 1, 2, ways.exposures(lookout, ("loot", "door"))
        yield 4, 3, ways.exposures(lookout, ("lamp",))
        for place, number in enumerate(lookout.culprits[:_CULPRITS]):
            yield 2 + 3 * place, 1, lures.stones(lookout, number)
            yield 2.5 + 3 * place, 1.5, blows.blows(lookout, game, number)
            yield 6 + 3 * place, 2, lures.footfalls(lookout, number)

    def _box_round(self, game: Game) -> Box:
        space, at = game.space, game.state.player.at
        if self._small:
            return self._box or (0, 0, space.width, space.height)
        x, y = ((place + _SNAP // 2) // _SNAP * _SNAP for place in at)
        return (
            max(0, x - _REACH),
            max(0, y - _REACH),
            min(space.width, x + _REACH + 1),
            min(space.height, y + _REACH + 1),
        )

    def _lamps_near(self, game: Game) -> int:
        """Each lamp doubles the work of looking, so only the nearest few."""
        lamps, at = game.space.lamps if game.space.ambient != "bright" else (), game.state.player.at
        burning = (n for n in range(len(lamps)) if not game.state.world.doused >> n & 1)
        near = sorted((distance(lamps[n].at, at), n) for n in burning)
        mask = sum(1 << n for away, n in near if self._small or away <= _REACH)
        mask = self._lamps.affordable(mask) if self._lamps else mask
        return sum([1 << n for _, n in near if mask >> n & 1][: _LAMPS + self._small])
