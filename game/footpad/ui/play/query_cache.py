"""What the panels ask about one moment of a game, worked out once and only when wanted."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from footpad.errors import FootpadError
from footpad.sim.actions.aiming import targets
from footpad.sim.foresight.preview import next_poses
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.sim.moves import Move
from footpad.sim.queries.explain import Watching, explain
from footpad.sim.queries.noise import earshot, step_earshot
from footpad.sim.queries.offers import Offer, chores, offer, readied_offers
from footpad.space.cells import Cell
from footpad.ui.play.pickpocketing import could_pick_pocket

T = TypeVar("T")


class QueryCache:
    """A rule that raises gives an empty answer and sets `trouble`, so that drawing never fails."""

    def __init__(self, game: Game, unseen: frozenset[int] = frozenset()) -> None:
        self.game, self.unseen = game, unseen
        self.trouble: str | None = None
        self._offers: dict[Move, Offer] = {}
        self._watching: dict[Cell, list[Watching]] = {}
        self._noises: dict[Move, frozenset[Cell]] = {}
        self._heat: dict[int, dict[Cell, float]] = {}
        self._pockets: dict[int, bool] = {}

    def _safely(self, ask: Callable[[], T], otherwise: T) -> T:
        try:
            return ask()
        except FootpadError as error:
            self.trouble = str(error)
            return otherwise

    @cached_property
    def next_poses(self) -> dict[int, Pose]:
        return self._safely(lambda: next_poses(self.game), {})

    @cached_property
    def chores(self) -> list[Move]:
        return chores(self.game)

    @cached_property
    def readied(self) -> dict[int, Offer]:
        return self._safely(lambda: readied_offers(self.game), {})

    @cached_property
    def targets(self) -> list[int]:
        """The sentries that the player could aim at, nearest first."""
        return [
            sentry.id for sentry in targets(self.game, self.game.state.player) if sentry.id not in self.unseen
        ]

    def may_select(self, number: int) -> bool:
        sentry = self.game.body(number)
        return not (sentry.dead or sentry.away or number in self.unseen)

    def offer(self, move: Move) -> Offer:
        if move not in self._offers:
            try:
                self._offers[move] = offer(self.game, move)
            except FootpadError as error:
                self._offers[move] = Offer(move, self.game.rules.action(move.verb), refusal=str(error))
        return self._offers[move]

    def refusal(self, move: Move) -> str | None:
        return self._safely(lambda: self.game.refusal(move) or "", "the rules raised an error") or None

    def could_pick_pocket(self, number: int) -> bool:
        if number not in self._pockets:
            self._pockets[number] = could_pick_pocket(self.game, number)
        return self._pockets[number]

    def watching(self, cell: Cell) -> list[Watching]:
        if cell not in self._watching:
            lines: list[Watching] = self._safely(lambda: explain(self.game, cell), [])
            self._watching[cell] = [line for line in lines if line.sentry not in self.unseen]
        return self._watching[cell]

    def mind(self, number: int) -> tuple[tuple[Cell, ...], dict[Cell, float]]:
        """A sentry's planned path, and its belief or staleness map."""
        brain = self.game.state.sentries[number - 1].brain
        if number not in self._heat:
            self._heat[number] = self._safely(lambda: dict(brain.heat(self.game.ticks)), {})
        return self._safely(lambda: tuple(brain.plan()), ()), self._heat[number]

    def noise(self, move: Move) -> frozenset[Cell]:
        """The cells that would hear the player make this move, if it goes well."""
        if move not in self._noises:
            self._noises[move] = self._safely(lambda: earshot(self.game, move), frozenset())
        return self._noises[move]

    @cached_property
    def step_noise(self) -> frozenset[Cell]:
        """How far the next step could carry, whichever way it goes."""
        return self._safely(lambda: step_earshot(self.game), frozenset())

    @cached_property
    def within_throw(self) -> frozenset[Cell]:
        game = self.game
        near = game.space.view(game.state.player.at, game.rules.world.throw_range, game.state.world.doors)
        return frozenset(cell for cell in near if not self.refusal(Move("throw", cell)))
