"""A run for it that keeps clear of blows if it can. It is planned in the real game, chase and all."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import NamedTuple

from footpad.planning.lone_solver import is_large, search_box
from footpad.planning.movement.search import Search
from footpad.planning.party.alone import alone
from footpad.planning.plan import Route
from footpad.planning.tactics.bolt import beside
from footpad.planning.tactics.getaway import Getaway
from footpad.planning.tactics.progress import Progress
from footpad.planning.tactics.trick import in_stance
from footpad.sim.events import Acted, Checked, Event
from footpad.sim.foresight.preview import Preview
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.verbs.table import action_word

_PLAYS, _PLAYS_PER_STEP = 600, 4
_LONGEST_STAND = 12
_BOLTS = 8


class Manner(NamedTuple):
    """The ticks that it would spend to avoid each of these."""

    blow: float
    check: float


MANNERS = Manner(30, 6), Manner(8, 0), Manner(2, 0)


class _Line(NamedTuple):
    game: Game
    moves: tuple[Move, ...]
    events: tuple[Event, ...]
    cost: float
    stood: int
    """Moves made since it last changed cells."""


def dashes(game: Game, effort: float, watch: Callable[[], None]) -> Iterator[Route]:
    """Each gets out with one fall of the dice. Its chance is still to be found."""
    for number in range(_BOLTS):
        twin = Game.of(game.level, game.seed + number, game.state.copy())
        moves = Getaway(twin, (), None, Random(number)).play(twin)
        watch()
        if twin.result == "escaped":
            twin = Game.of(game.level, game.seed + number, game.state.copy())
            yield _as_route(game, _played(_Line(twin, (), (), 0, 0), moves, MANNERS[0]))
            break
    if is_large(game):
        return  # So long a dash meets dice early, and from there it would bolt anyway.
    view = alone(game, game.state.player) if game.survey.sneaks_as_party else game
    progress = Progress(game, Search(view, search_box(view, effort)).graph)
    plays = int(effort * _PLAYS) + _PLAYS_PER_STEP * min(
        progress.of(game), game.space.width * game.space.height
    )
    for manner in MANNERS:
        if line := _search(game, progress, manner, plays, watch):
            yield _as_route(game, line)


def _as_route(game: Game, line: _Line) -> Route:
    return Route.of(game, line.moves, Preview(line.game, line.events, (), Fraction(1)))


def _search(
    game: Game, progress: Progress, manner: Manner, plays: int, watch: Callable[[], None]
) -> _Line | None:
    follow = [Move("party-follow")] * (game.survey.sneaks_as_party and not game.refusal("party-follow"))
    queue, order, seen = [(0.0, 0, _Line(game, (), (), 0, 0), follow)], count(1), dict[object, float]()
    for _ in range(plays):
        if not queue:
            break
        line = _played(*heappop(queue)[2:], manner)
        watch()
        state = line.game.state
        if state.result == "escaped":
            return line
        key = state.player.id, state.player.at, state.world.taken, state.world.pocketed, line.stood
        if state.result == "playing" and line.stood <= _LONGEST_STAND and line.cost < seen.get(key, 1e9):
            seen[key] = line.cost
            for left, moves in _choices(line.game, progress):
                heappush(queue, (line.cost + left, next(order), line, moves))
    return None


def _played(line: _Line, moves: list[Move], manner: Manner) -> _Line:
    before, game = line.game, line.game.copy()
    events = [event for move in moves for event in game.play(move)]
    blows = sum(isinstance(event, Acted) and not game.body(event.who).is_member for event in events)
    checks = sum(isinstance(event, Checked) for event in events)
    cost = line.cost + game.ticks - before.ticks + manner.blow * blows + manner.check * checks
    stood = line.stood + 1 if game.state.player.at == before.state.player.at else 0
    return _Line(game, (*line.moves, *moves), (*line.events, *events), cost, stood)


def _choices(game: Game, progress: Progress) -> Iterator[tuple[float, list[Move]]]:
    """Each with a guess at the steps that would be left after it."""
    player, others = game.state.player, progress.of_others(game)
    left = progress.left(game, game.state.world.taken) + others
    here, walker = left.item(player.at[::-1]), game.copy()
    for stance in ("run", "walk"):
        walker.state.player.stance = stance
        for way in game.space.steps(player.at):
            if walker.refusal(way) is None:
                plan = walker.plan(way)
                if stance == "walk" or len(plan.cells) > 1:
                    end = plan.cells[-1] if plan.cells else game.space.steps(player.at)[way].to
                    yield left.item(end[::-1]) + (not plan.cells), [*in_stance(game, [], stance), Move(way)]
    near = [each.id for each in beside(game)]
    for action in game.rules.actions:
        targets = [*near * (action.aim == "creature"), *[None] * (action.aim == "loot")]
        for move in (Move(action_word(action.name), target) for target in targets):
            if game.refusal(move) is None:
                yield here - (action.aim == "loot"), [move]
    yield here + 1, [Move("hold" if player.hands.gripping else "wait")]
