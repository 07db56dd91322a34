"""One game: the tick, and the moves that drive it."""

from typing import Self

from footpad import limits
from footpad.errors import FootpadError
from footpad.sim.actions import belongings, effects, remembering
from footpad.sim.actions.attempts import Decision
from footpad.sim.alarm import climbing, pursuit
from footpad.sim.combat import conditions, fight
from footpad.sim.events import Checked, Event, Refused, Spotted
from footpad.sim.goals import is_met
from footpad.sim.moves import Move, parse_move
from footpad.sim.perception import clues, party_watching, watching
from footpad.sim.setup.level import Level
from footpad.sim.state import members, placing
from footpad.sim.state.actor import IDLE
from footpad.sim.state.opening import opening_state
from footpad.sim.state.stage import Impossible, Passage, Stage
from footpad.sim.state.state import State, Watch
from footpad.sim.turns import allies, party, sentries
from footpad.sim.turns.sentry_senses import SentrySenses
from footpad.sim.verbs import acting, table
from footpad.sim.verbs.plan import MovePlan

_REROLL_GAP = 1 << 20
_NO_PASSAGES: dict[int, Passage] = {}


class Game(Stage):
    """A level in play. The same level, seed and moves give the same events on every machine.

    With `intruder=False` there is no player, and waiting just runs the sentries.
    """

    def __init__(self, level: Level, seed: int = 0, *, intruder: bool = True) -> None:
        if intruder and level.start is None:
            raise FootpadError(f"{level.name}: the map has no start. Put an @ on it.")
        if intruder:
            level.survey.once("cast checked", level.check_cast)
        self._adopt(level, seed, opening_state(level, intruder))
        for sentry, senses in zip(self.state.sentries, self.senses, strict=True):
            if not sentry.away:
                sentry.brain.begin(senses)
        self.open_watches()

    def open_watches(self) -> None:
        """Whoever starts in the open has not been hidden from the sentries who could look that way."""
        state, around = self.state, self.surroundings()
        for sentry in state.sentries:
            for subject in state.actors.subjects:
                if not (sentry.away or watching.is_hidden(self, around, sentry, subject.at, False)):
                    state.set_watch(sentry, subject, Watch())

    def _adopt(self, level: Level, seed: int, state: State) -> None:
        Stage.__init__(self, level, seed, state)
        self.senses = [SentrySenses(self, sentry) for sentry in state.actors.sentries]

    @classmethod
    def of(cls, level: Level, seed: int, state: State) -> Self:
        """A game that goes on from a state, which it takes for its own."""
        game = object.__new__(cls)
        game._adopt(level, seed, state)
        return game

    def copy(self, level: Level | None = None) -> Self:
        """An independent game at the same moment; with `level`, under that level's rules and creatures."""
        twin = self.of(level or self.level, self.seed, self.state.copy())
        if level and level.survey.sneaks_as_party != self.survey.sneaks_as_party and self.state.present:
            members.recast(twin)
        return twin

    def without_intruder(self) -> Self:
        """A copy in which the sentries go on as if the party had vanished."""
        twin = self.copy()
        actors = twin.state.actors
        for subject in actors.subjects:
            actors.standing.pop(subject.at, None)
            subject.task, subject.conditions = IDLE, {}
        actors.subjects, twin.state.watches = [], {}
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
        return is_met("ghost", self.state)

    @property
    def quiet(self) -> bool:
        """Whether it is won, with nobody spotted, no bell rung and no fight begun."""
        return is_met("quiet", self.state)

    @property
    def busy(self) -> bool:
        """The player's last move, or a condition, takes up the next tick too."""
        player = self.state.actors.player
        task = player.task
        if (task is not IDLE and (task.until > self.state.tick or task.queued)) or (
            player.conditions and not player.able
        ):
            return self.state.result == "playing"
        return False

    def plan(self, move: Move | str) -> MovePlan:
        """What the player's move would do. Raises Impossible with the reason."""
        if self.state.result != "playing":
            raise Impossible("the game is over")
        return table.plan(self, self.state.actors.player, parse_move(move) if isinstance(move, str) else move)

    def refusal(self, move: Move | str) -> str | None:
        """Why a move cannot be made now, or None if it can."""
        try:
            self.plan(move)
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
            if (player := self.state.actors.player).task is not IDLE or player.conditions:
                self.events = events
                self._sit_out()
        except Decision:
            assert before is not None
            self._adopt(self.level, self.seed, before)
            raise
        return events

    def _sit_out(self) -> None:
        """Run ticks while the player is busy. House rules may stun without end, and that is a capture."""
        state = self.state
        since = max(state.tick, state.actors.player.task.until)
        while self.busy:
            self._tick(acting.resume(self, state.actors.player))
            if state.tick > since + limits.HELPLESS_TICKS and self.busy:
                conditions.capture(self, state.actors.player)
                since = state.tick

    def step(self, move: Move) -> list[Event]:
        """Run at most one tick. While the player is `busy`, the move is ignored."""
        state, player = self.state, self.state.actors.player
        events: list[Event] = []
        self.events = events
        if state.result != "playing":
            return events
        if (player.task is not IDLE or player.conditions) and self.busy:
            self._tick(acting.resume(self, player))
            return events
        try:
            plan = table.plan(self, player, move)
        except Impossible as reason:
            events.append(Refused(state.tick, str(move), str(reason)))
            return events
        if not plan.ticks:
            plan.carry_out()
            return events
        self.chance.forced, player.task = move.forced, IDLE
        if move.reroll:
            state.drawn += move.reroll * _REROLL_GAP
        self._tick(self._open_first_round(move, plan) if not state.tick and self._keeps_rounds else plan)
        return events

    @property
    def _keeps_rounds(self) -> bool:
        return self.rules.keeps_rounds and self.state.present

    def _open_first_round(self, move: Move, plan: MovePlan) -> MovePlan | None:
        """Later rounds open as the one before ends.

        The first waits for a move, so an action is planned again.
        """
        remembering.begin_round(self)
        if not plan.rolled:
            return plan
        player = self.state.player
        player.task = player.task._replace(queued=move)
        return acting.resume(self, player)

    def _tick(self, plan: MovePlan | None) -> None:
        state = self.state
        state.tick += 1
        extras, self.passages, self.checked = self.survey.has_extras, _NO_PASSAGES, ()
        first = len(self.events) if extras else 0
        if state.memory:
            state.memory = state.memory.aged()
        if plan:
            plan.carry_out()
            if self.leaving:
                self._leave()
            if state.result != "playing":
                return
        if extras and state.actors.allies and state.present:
            if self.survey.sneaks_as_party:
                party.take_turns(self, self.events[first:])
            else:
                allies.follow(self)
        self._sentries_act_and_look()
        if state.result != "playing":
            return
        if state.traces or state.fight or state.agenda or state.world.smoke or state.actors.player.spent:
            self._upkeep()
        if extras:
            self._finish_tick(first)

    def _finish_tick(self, first: int) -> None:
        """What a party, an alarm or rules that remember add. The tick's events begin at `first`."""
        state = self.state
        if self.rules.minds_exposure:
            remembering.note_exposure(self, self.events[first:])
        if self.survey.sneaks_as_party and state.present and state.result == "playing":
            party.let_out(self)
        if self.level.ladder.rungs and state.result == "playing":
            events = self.events[first:]
            climbing.climb(self, events)
            self.rungs_owed = 0
            if not state.ghost:
                pursuit.pursue(self, events)
        if self._keeps_rounds and state.tick % self.rules.world.round == 0:
            remembering.begin_round(self)

    def _sentries_act_and_look(self) -> None:
        state = self.state
        if state.world.alarm.ticks_left:
            climbing.keep_time(self)
        sentries.take_turns(self)
        if state.result == "playing":
            if state.world.swinging:
                placing.swing_doors_shut(self)
            if self.survey.sneaks_as_party and state.present:
                party_watching.perceive(self)
            else:
                for subject in state.actors.subjects:
                    watching.perceive(self, subject)
            if state.traces:
                clues.find_clues(self)

    def _leave(self) -> None:
        """The last step is watched like any other, though it can no longer be stopped.

        If the sentries would notice nothing, the game ends on the step itself, without their turn.
        """
        if self.last_step_counts:
            trial = self.copy()
            trial.passages, trial.leaving = self.passages, True
            trial._sentries_act_and_look()
            noticed = any(isinstance(event, Checked | Spotted) for event in trial.events)
            if noticed or trial.state.ghost != self.state.ghost:
                self._sentries_act_and_look()
        self.end("escaped")

    def _upkeep(self) -> None:
        """The end of a tick in which more is afoot than patrols walking."""
        state = self.state
        if state.agenda:
            effects.run_agenda(self)
        for actor in state.actors.everyone:
            if actor.conditions and not actor.dead:
                conditions.wear_off(self, actor)
            if actor.spent and state.tick % self.rules.world.round == 0:
                actor.spent = max(0, actor.spent - self.rules.takedown.recovery(self.creature(actor)))
        if state.world.smoke:
            belongings.clear_smoke(self, state.tick)
        if state.fight and state.fight.volley and state.result == "playing":
            allies.volley(self)
        if state.fight and state.result == "playing":
            state.traces = True  # A fight leaves conditions and spent energy to count down.
            for member in fight.keep_order(self, state.fight):
                conditions.capture(self, member)
        alone = state.actors.subjects and not self.survey.sneaks_as_party
        if alone and state.actors.player.at in self.exits and not self.loot_left:
            self.end("escaped")
