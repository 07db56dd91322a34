"""One game: the tick, and the moves that drive it."""

from typing import Self

from footpad.errors import FootpadError
from footpad.sim.actions import effects
from footpad.sim.actions.attempts import Decision
from footpad.sim.combat import conditions, fight
from footpad.sim.events import Event, Refused
from footpad.sim.minds.senses import Senses
from footpad.sim.moves import Move, parse_move
from footpad.sim.perception import clues, watching
from footpad.sim.setup.level import Level
from footpad.sim.state import placing
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.state.state import OFF_MAP, OUT_OF_MIND, PLAYER, Actor, AllyActor, SentryActor, State, Watch
from footpad.sim.turns import allies, sentries
from footpad.sim.verbs import table
from footpad.sim.verbs.handling import Plan

_REROLL_GAP = 1 << 20
_NO_ENTRANCE: frozenset[tuple[int, int]] = frozenset()


class Game(Stage):
    """A level in play. The same level, seed and moves give the same events on every machine.

    With `intruder=False` there is no player, and waiting just runs the sentries.
    """

    def __init__(self, level: Level, seed: int = 0, *, intruder: bool = True) -> None:
        if intruder and level.start is None:
            raise FootpadError(f"{level.name}: the map has no start. Put an @ on it.")
        if intruder:
            level.survey.once("cast checked", level.check_cast)
        self._adopt(level, seed, _opening_state(level, intruder))
        for sentry, senses in zip(self.state.sentries, self.senses, strict=True):
            sentry.brain.begin(senses)
            if intruder and not watching.is_hidden(
                self, self.surroundings(), sentry, self.state.player.at, False
            ):
                sentry.watch = Watch()

    def _adopt(self, level: Level, seed: int, state: State) -> None:
        Stage.__init__(self, level, seed, state)
        self.senses = [Senses(self, sentry) for sentry in state.sentries]

    def copy(self, level: Level | None = None) -> Self:
        """An independent game at the same moment; with `level`, under that level's rules and creatures."""
        twin = object.__new__(type(self))
        twin._adopt(level or self.level, self.seed, self.state.copy())
        return twin

    def without_intruder(self) -> Self:
        """A copy in which the sentries go on as if the player had vanished."""
        twin = self.copy()
        state = twin.state
        state.standing.pop(state.player.at, None)
        state.present, state.queued, state.busy_until, state.player.conditions = False, None, 0, {}
        for sentry in state.sentries:
            sentry.watch = OUT_OF_MIND
        return twin

    @property
    def result(self) -> str:
        """`playing`, `escaped`, `captured` or `dead`."""
        return self.state.result

    @property
    def ticks(self) -> int:
        return self.state.tick

    @property
    def ghost(self) -> bool:
        """Whether it is won, with no check failed and no sentry disturbed or touched."""
        return self.state.ghost and self.state.result == "escaped"

    @property
    def busy(self) -> bool:
        """The player's last move, or a condition, takes up the next tick too."""
        state = self.state
        if (
            state.busy_until > state.tick
            or state.queued
            or (state.player.conditions and not state.player.able)
        ):
            return state.result == "playing"
        return False

    def refusal(self, move: Move | str) -> str | None:
        """Why a move cannot be made now, or None if it can."""
        if self.state.result != "playing":
            return "the game is over"
        try:
            table.plan(self, parse_move(move) if isinstance(move, str) else move)
        except Impossible as reason:
            return str(reason)
        return None

    def play(self, move: Move | str) -> list[Event]:
        """Make a move, and run ticks until the player can act again. An impossible move takes no time."""
        if isinstance(move, str):
            move = parse_move(move)
        before = None if move.answers is None else self.state.copy()
        try:
            events = self.step(move)
            while self.busy:
                self.events = events
                self._tick(table.resume(self))
        except Decision:
            assert before is not None
            self._adopt(self.level, self.seed, before)
            raise
        return events

    def step(self, move: Move) -> list[Event]:
        """Run at most one tick. While the player is `busy`, the move is ignored."""
        state = self.state
        events: list[Event] = []
        self.events = events
        if state.result != "playing":
            return events
        if self.busy:
            self._tick(table.resume(self))
            return events
        try:
            carry_out = table.plan(self, move)
        except Impossible as reason:
            events.append(Refused(state.tick, str(move), str(reason)))
            return events
        if move.verb in table.FREE:
            carry_out()
        else:
            self.forced = move.forced
            state.drawn += move.reroll * _REROLL_GAP
            state.peek = state.lying_low = None
            self._tick(carry_out)
        return events

    def _tick(self, carry_out: Plan | None) -> None:
        state = self.state
        state.tick += 1
        self.ran_through, self.entered = None, _NO_ENTRANCE
        if carry_out:
            carry_out()
        if state.result == "playing":
            if state.allies and state.present:
                allies.follow(self)
            sentries.take_turns(self)
        if state.result == "playing":
            if state.swinging:
                placing.swing_doors_shut(self)
            if state.present:
                watching.perceive(self)
            if (
                state.traces
                or state.fight_began is not None
                or state.agenda
                or state.smoke
                or state.player.spent
            ):
                self._upkeep()

    def _upkeep(self) -> None:
        """The end of a tick in which more is afoot than patrols walking."""
        state = self.state
        if state.traces:
            clues.find_clues(self)
        effects.run_agenda(self)
        for body in (state.player, *state.sentries, *state.allies):
            if body.conditions and not body.dead:
                conditions.wear_off(self, body)
            if body.spent and state.tick % self.world.round == 0:
                body.spent = max(0, body.spent - self.rules.takedown.recovery(self.creature(body)))
        if state.smoke and state.smoke_until <= state.tick:
            state.smoke = frozenset()
        if state.fight_began is not None and state.result == "playing":
            state.traces = True  # A fight leaves conditions and spent energy to count down.
            if state.volley:
                allies.volley(self)
            fight.keep_order(self)
        if state.present and state.player.at in self.level.exits and not self.loot_left:
            self.end("escaped")


def _opening_state(level: Level, intruder: bool) -> State:
    body = Actor(PLAYER, level.start if intruder and level.start else OFF_MAP, level.facing)
    guards = [
        SentryActor(n, *beat.start, brain=s.brain.kind(s.brain.settings), asleep=s.asleep, pocket=s.pocket)
        for n, (s, beat) in enumerate(zip(level.sentries, level.survey.beats, strict=True), 1)
    ]
    allies = [
        AllyActor(n, ally.at, level.facing, order=ally.order)
        for n, ally in enumerate(level.allies if intruder else (), len(guards) + 1)
    ]
    return State(
        player=body,
        sentries=guards,
        allies=allies,
        standing={each.at: each.id for each in (body, *guards, *allies)},
        doors=level.space.doors_at_start,
        stones=level.stones,
        items=level.items,
        disguised=level.disguised,
        present=intruder,
        pockets_owed=sum(sentry.pocket == "loot" for sentry in level.sentries),
    )
