"""The keys and clicks that run a party."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from footpad.sim.game import Game
from footpad.sim.moves import READY_PREFIX, Move
from footpad.sim.queries.offers import Offer
from footpad.sim.state.actor import Actor
from footpad.sim.state.members import followers
from footpad.space.cells import Cell
from footpad.ui.kit.widgets import Command
from footpad.ui.panels.party_panel import order_for
from footpad.ui.play.modes import PlayModes


def member_at(game: Game, cell: Cell) -> Actor | None:
    """A member on that cell whom the player could take control of."""
    return next((each for each in game.state.actors.subjects[1:] if each.at == cell), None)


def next_order(game: Game) -> Move:
    """What the party's key does."""
    return Move("party-hold" if followers(game) else "party-follow")


class PartyOrders:
    def __init__(
        self, modes: PlayModes, play: Callable[[Move], object], toast: Callable[[str], object]
    ) -> None:
        self._modes, self._play, self._toast = modes, play, toast

    def commands(self, game: Game) -> Mapping[str, Command]:
        return {
            "party": partial(self._play, next_order(game)),
            "next-member": partial(self._next_member, game),
            "ready": partial(self._toggle_readying, game),
            "leave": partial(self._play, Move("leave")),
        }

    def control(self, game: Game, member: Actor) -> None:
        self._play(order_for(game, "control", member))

    def ready(self, offer: Offer) -> None:
        """Keep this action back, whether or not it is possible yet."""
        self._modes.readying = False
        if self._play(replace(offer.move, verb=READY_PREFIX + offer.action.name)):
            self._toast("Readied. Now control another member: both blows fall when that one strikes.")

    def _next_member(self, game: Game) -> None:
        """In the level's order, which does not change as the column turns about."""
        player = game.state.player
        others = sorted(game.state.actors.subjects[1:], key=lambda each: (each.id < player.id, each.id))
        able = [each for each in others if each.able]
        self._play(order_for(game, "control", able[0]) if able else Move("control", 1))

    def _toggle_readying(self, game: Game) -> None:
        if len(game.state.actors.subjects) < 2:
            self._toast("Readying a blow needs another member to strike with")
        else:
            self._modes.readying = not self._modes.readying
