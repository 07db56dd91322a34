"""Bolting: running for the nearest prize with no plan, and fighting whoever bars the way."""

from math import inf
from random import Random

from footpad.planning.tactics.attacks import blows
from footpad.planning.tactics.progress import prizes
from footpad.planning.tactics.trick import in_stance
from footpad.sim.actions.belongings import loot_at
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.offers import as_action
from footpad.sim.state.actor import SentryActor
from footpad.space.cells import Cell, Direction, adjacent, toward

_WORTHWHILE_DETOUR = 8


class Bolt:
    def __init__(self, random: Random, *, dodges: bool = True) -> None:
        """One that `dodges` runs round a sentry in its way, if it can."""
        self._random, self._dodges = random, dodges
        self._detour: tuple[Cell, ...] = ()

    def moves(self, game: Game) -> list[Move]:
        """Any change of stance, and then one move. None at all, if nothing is left within reach."""
        if move := first_things(game):
            return [move]
        if (goal := next_prize(game)) is None:
            return []
        return [move] if (move := help_yourself(game)) else self.toward(game, goal)

    def toward(self, game: Game, goal: Cell) -> list[Move]:
        at = game.state.player.at
        if at in self._detour[:-1] and self._detour[-1] == goal:
            step = Move(toward(at, self._detour[self._detour.index(at) + 1]))
            self._detour = self._detour[: None if beside(game) else 0]
            if game.refusal(step) is None:
                return [*in_stance(game, [], "walk"), step]
        if strides := self._strides(game, goal):
            _, _, stance, direction = min(strides)
            return [*in_stance(game, [], stance), Move(direction)]
        if self._dodges and at != goal:
            path = game.space.path(at, goal, avoid=game.state.actors.standing)
            if path and path.length <= game.space.distances(goal)[at[::-1]] + _WORTHWHILE_DETOUR:
                step, self._detour = Move(toward(at, path.cells[1])), path.cells
                if game.refusal(step) is None:
                    return [*in_stance(game, [], "walk"), step]
        return [fight(game) or Move("wait")]

    def _strides(self, game: Game, goal: Cell) -> list[tuple[float, float, str, Direction]]:
        """The steps and runs that bring it nearer, each with the way left. A seeded draw breaks ties."""
        state, space, away = game.state, game.space, game.space.distances(goal)
        x, y = at = state.player.at
        hunters = [s.at for s in state.sentries if self._dodges and s.able and s.mood == "hunting"]
        found = []
        for direction, step in space.steps(at).items():
            end, stance, left = step.to, "walk", away.item(step.to[::-1])
            if left >= away.item(y, x) or game.refusal(Move(direction)):
                continue
            second = space.steps(end).get(direction)
            if step.doors & ~state.world.doors:
                left += 1
            elif second and away.item(second.to[::-1]) < left and second.to not in state.actors.standing:
                end, stance, left = second.to, "run", away.item(second.to[::-1])
            left += 2 * sum(adjacent(end, hunter) for hunter in hunters if end != goal)
            found.append((round(left, 6), self._random.random(), stance, direction))
        return found


def first_things(game: Game) -> Move | None:
    """What must be done before going anywhere."""
    return Move("hold") if game.state.player.hands.gripping is not None else call_up(game)


def help_yourself(game: Game) -> Move | None:
    """Take loot that needs more than a step on to it: from under a sentry's nose, or out of a pocket."""
    wanted = []
    if loot_at(game, game.state.player.at) is not None:
        wanted += [Move(action.name) for action in game.rules.actions if action.aim == "loot"]
    carriers = [s for s in beside(game) if s.inventory.pocket == "loot"] if game.state.world.pocketed else []
    for sentry in carriers:
        tricks = (a for a in game.rules.actions if a.kind == "other" and a.aim == "creature")
        wanted += [Move(action.name, sentry.id) for action in tricks]
    possible = next((move for move in wanted if game.refusal(move) is None), None)
    return possible or (best_blow(game, carriers) if carriers else None)


def call_up(game: Game) -> Move | None:
    """A party wins only when all are out, so nobody is left holding."""
    holding = any(each.controller == "hold" for each in game.state.actors.subjects)
    return Move("party-follow") if holding else None


def next_prize(game: Game) -> Cell | None:
    """The nearest loot, or with none left the nearest exit. None if it cannot be reached."""
    here, wanted = game.state.player.at[::-1], prizes(game, game.state.world.taken) or game.exits
    length, cell = min((game.space.distances(cell).item(here), cell) for cell in wanted)
    return cell if length < inf else None


def beside(game: Game) -> list[SentryActor]:
    """The sentries on their feet in the next cells."""
    at = game.state.player.at
    return [sentry for sentry in game.state.sentries if adjacent(at, sentry.at) and not sentry.down]


def fight(game: Game) -> Move | None:
    return best_blow(game, beside(game))


def best_blow(game: Game, sentries: list[SentryActor], kind: str | None = None) -> Move | None:
    """The blow likeliest to fell one of these, or at least to wound it. `kind` limits the choice."""
    kinds = {action.name: action.kind for action in game.rules.actions}
    options = [
        (blow, sentry.id)
        for sentry in sentries
        for blow in blows(game, sentry)
        if kind in (None, kinds[blow.action])
        and (blow.fells or (blow.succeeds and kinds[blow.action] == "attack"))
    ]
    if not options:
        return None
    blow, number = max(options)
    return as_action(game, Move(blow.action, number))
