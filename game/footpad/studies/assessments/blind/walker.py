"""Walks a game along the blind path, and tells from the events what gave the sneak away."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from footpad.planning.tactics.bolt import call_up
from footpad.planning.tactics.trick import in_stance
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim.actions.belongings import loot_at
from footpad.sim.combat import alerts
from footpad.sim.events import Acted, Checked, Discovered, Event, Forced, Moved, Reacted, Sounded, Spotted
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.offers import as_action
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.placing import in_the_way
from footpad.space.cells import Cell, adjacent, toward
from footpad.studies.assessments.blind.path import BlindPath

Cause = Literal["seen", "glimpse", "approach", "pass", "action", "heard", "door", "loot", "bump", "pocket"]

_PATIENCE = 12
"""Moves without getting on, after which the path counts as barred."""


class Slip(NamedTuple):
    """What ends a ghost run."""

    sentry: int | None
    who: int | None
    """The member at fault. It is None for what the party leaves behind."""
    cause: Cause
    at: Cell
    step: int
    """How far along its path the leader was."""


@dataclass(slots=True)
class Walker:
    path: BlindPath
    step: int = 0
    stalled: int = 0
    bumped: bool = False

    def moves(self, game: Game) -> list[Move]:
        """Some moves that take no time, then one that does. None at all if the path is of no more use."""
        player = game.state.player
        if self.stalled > _PATIENCE:
            return []
        if loot_at(game, player.at) is not None:
            thefts = (as_action(game, Move(each.name)) for each in game.rules.actions if each.aim == "loot")
            if theft := next((move for move in thefts if game.refusal(move) is None), None):
                return [theft]
        if not (ahead := self._ahead(game)):
            return []
        way, stance = toward(player.at, ahead[0]), self.path.stance
        beyond = game.space.steps(ahead[0]).get(way)
        if stance == "run" and beyond and (ahead[1:] != (beyond.to,) or loot_at(game, ahead[0]) is not None):
            stance = "walk"  # A run is two cells in a line, and would overshoot.
        first = in_stance(game, [call] if (call := call_up(game)) else [], stance)
        return [*first, Move(way if game.refusal(Move(way)) is None else "wait")]

    def in_the_way(self, game: Game) -> SentryActor | None:
        """The sentry that the next step would walk into."""
        player, ahead = game.state.player, self._ahead(game)
        other = in_the_way(game, ahead[0]) if ahead and loot_at(game, player.at) is None else None
        if isinstance(other, SentryActor) and game.refusal(Move(toward(player.at, other.at))):
            return other
        return None

    def play(self, game: Game) -> list[Event] | None:
        """Go on by one move. To walk into a sentry is as bad as its walking into you."""
        if sentry := self.in_the_way(game):
            game.events, self.bumped, self.stalled = [], True, _PATIENCE + 1
            alerts.raise_alarm(game, sentry, game.state.player)
            return game.events
        if not (moves := self.moves(game)):
            return None
        events = [event for move in moves for event in game.play(move)]
        self.follow(events)
        return events

    def follow(self, events: Iterable[Event]) -> None:
        """Keep up with the leader's steps."""
        self.stalled += 1
        for event in events:
            if type(event) is Forced:
                self.stalled = 0
            elif (
                type(event) is Moved
                and event.who == 0
                and self.path.cells[self.step + 1 : self.step + 2] == (event.end,)
            ):
                self.step, self.stalled = self.step + 1, 0

    def _ahead(self, game: Game) -> tuple[Cell, ...]:
        """The next two cells. Once the leader is out, the rest make for the same exit."""
        player, cells = game.state.player, self.path.cells
        if player.id == 0 and player.at == cells[self.step]:
            return cells[self.step + 1 : self.step + 3]
        goal = cells[-1] if player.id else cells[min(self.step + 1, len(cells) - 1)]
        way = game.space.path(player.at, goal)
        return way.cells[1:3] if way else ()

    def slip(self, game: Game, events: Sequence[Event]) -> Slip:
        """The first of these events that ended the ghost run."""
        player = game.state.player
        for event in events:
            match event:
                case Spotted(who=who, watcher=sentry, at=at) if game.body(who).is_member:
                    return Slip(sentry, who, "bump" if self.bumped else "seen", at, self.step)
                case Checked(who=who, watcher=sentry, at=at) if game.body(who).is_member:
                    if event.outcome != UNNOTICED:
                        return Slip(sentry, who, event.trigger, at, self.step)
                case Sounded(at=at, heard_by=(sentry, *_)):
                    return Slip(sentry, _maker(game, at), "heard", at, self.step)
                case Discovered(who=sentry, clue=clue, at=at):
                    return Slip(sentry, None, "door" if clue == "door" else "loot", at, self.step)
                case Acted(who=who, at=at, good=False):
                    roused = next((each.who for each in events if isinstance(each, Reacted)), None)
                    return Slip(roused, who, "action", at, self.step)
        return Slip(None, player.id, "action", self.path.cells[self.step], self.step)


def _maker(game: Game, sound: Cell) -> int:
    """The member on the cell, or else one who ran over it."""
    members = game.state.actors.subjects
    return min(members, key=lambda each: (each.at != sound, not adjacent(each.at, sound))).id
