"""What the planner hands out: a route, and with it any plan for when the dice fall otherwise."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import prod
from typing import NamedTuple

from footpad.planning.movement.rehearsal import Calendar
from footpad.sim.events import Event, Led, Moved
from footpad.sim.foresight.preview import Check, Preview, preview
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.moves import Move, parse_moves
from footpad.space.cells import Cell


def has_arrived(cell: Cell | None, game: Game) -> bool:
    """At the cell; or, with none, out of the level."""
    if cell is None:
        return game.result == "escaped"
    gone_out = game.survey.sneaks_as_party and cell in game.exits and not game.loot_left
    return game.state.player.at == cell or gone_out


def _leaders_steps(leader: int, events: Iterable[Event]) -> Iterator[Moved]:
    for event in events:
        if isinstance(event, Led):
            leader = event.who
        elif isinstance(event, Moved) and event.who == leader:
            yield event


class Plan(NamedTuple):
    """The moves to make in each position that the dice can lead to. It holds only what JSON can."""

    calendar: Calendar
    ignored: Sequence[int]
    """The sentries whose memory it does not go by."""
    table: Mapping[str, str]

    def position(self, game: Game) -> str:
        state, player = game.state, game.state.player
        memory = sorted(map(repr, state.memory.without(frozenset(self.ignored))))
        phase = Calendar(*self.calendar).phase(state.tick)
        world = state.world.doors, state.world.doused, state.world.taken
        return repr((phase, player.at, player.stance, *world, memory))

    def moves(self, game: Game) -> list[Move]:
        """Any change of stance, and then one move. None at all, if the plan did not foresee this."""
        return parse_moves(self.table.get(self.position(game), ""))


@dataclass(frozen=True, slots=True)
class Route:
    """Moves, with the chance that they go unnoticed and each check on the way."""

    moves: tuple[Move, ...]
    chance: Fraction
    ticks: int
    checks: tuple[Check, ...]
    cells: tuple[Cell, ...]
    ahead: Preview
    plan: Plan | None = None
    """With a plan, `chance` is the plan's, and the rest is its likeliest line."""
    leader: int = 0
    """The number of whoever the player controls at its start."""
    bolts: bool = False
    """It is played as a `Getaway`, and `chance` counts the escapes that follow a mishap."""

    @property
    def checks_multiply(self) -> bool:
        """Under rules that remember, the checks of one line need not multiply up to the whole chance."""
        return not (self.checks and self.chance) or prod(check.chance for check in self.checks) == self.chance

    @classmethod
    def to(
        cls, cell: Cell | None, game: Game, moves: Sequence[Move], goal: Goal = "ghost", effort: float = 1
    ) -> "Route":
        """Its chance leaves out the lines that go unnoticed but fall short of the cell, or of getting out."""
        arrival = partial(has_arrived, cell)
        return cls.of(game, moves, preview(game, moves, arrival, give_up=True, goal=goal, effort=effort))

    @classmethod
    def of(
        cls, game: Game, moves: Sequence[Move], ahead: Preview | None = None, plan: Plan | None = None
    ) -> "Route":
        """The engine itself walks the moves, so the odds never rest on the search being right."""
        ahead, player = ahead or preview(game, moves), game.state.player
        steps = [event.end for event in _leaders_steps(player.id, ahead.events)]
        ticks = ahead.game.ticks - game.ticks
        return cls(
            tuple(moves), ahead.chance, ticks, ahead.checks, (player.at, *steps), ahead, plan, player.id
        )

    @property
    def stretches(self) -> list[list[Cell]]:
        """`cells` as unbroken lines: another starts wherever another member takes the lead."""
        found = [[self.cells[0]]]
        for step in _leaders_steps(self.leader, self.ahead.events):
            found += [[step.start]] * (step.start != found[-1][-1])
            found[-1].append(step.end)
        return found

    def beats(self, other: "Route | None") -> bool:
        return other is None or (self.chance, -self.ticks) > (other.chance, -other.ticks)

    @property
    def words(self) -> str:
        """The moves as `footpad run --moves` takes them."""
        return " ".join(map(str, self.moves))
