"""What a party adds to the environments: its orders, and which events are its own to be rewarded for."""

from collections.abc import Sequence

from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.state.roster import OFF_MAP

NEXT_MEMBER = Move("control-next")
ORDERS = (NEXT_MEMBER, Move("party-hold"), Move("party-follow"), Move("leave"))


def as_move(game: Game, order: Move) -> Move:
    """Control goes round in the level's order, past those who have left or cannot act."""
    if order is not NEXT_MEMBER:
        return order
    numbers = game.survey.members
    here = numbers.index(game.state.player.id)
    for place in (*range(here + 1, len(numbers)), *range(here)):
        if (member := game.body(numbers[place])).able and member.at != OFF_MAP:
            return Move("control", place + 1)
    return Move("control", here + 1)  # Which is refused.


class OrderCount:
    """Orders take no time, so without a limit on each tick's, an episode need never end."""

    _tick = _given = 0

    def add(self, game: Game) -> None:
        self._given = self._given + 1 if self._tick == game.ticks else 1
        self._tick = game.ticks

    def spent(self, game: Game) -> bool:
        return self._tick == game.ticks and self._given >= 2 * len(game.survey.members)


def loot_unfound(game: Game) -> int:
    """The pieces that no member has had yet."""
    dropped = sum(
        [each.inventory.loot for each in game.state.actors.everyone if each.conditions and each.down]
    )
    return game.loot_left + game.optional_left - dropped


def rewarded(game: Game, events: Sequence[ev.Event], unfound: int) -> Sequence[ev.Event]:
    """The events, less a member's fall and the taking back of its loot. `unfound` is from before them."""
    if not game.survey.sneaks_as_party:
        return events
    taken = [event for event in events if isinstance(event, ev.Took) and event.thing == "loot"]
    again = {id(event) for event in taken[unfound - loot_unfound(game) :]} if taken else ()
    return [
        event
        for event in events
        if id(event) not in again
        and not (isinstance(event, ev.Afflicted) and event.who in game.survey.members)
    ]
