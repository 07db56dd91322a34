"""Playing a level: what each key and click does. `screen/` draws it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from random import randrange
from time import perf_counter

import pygame

from footpad.sim.actions.attempts import Decision
from footpad.sim.events import Refused
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.offers import Offer
from footpad.sim.queries.sides import as_one_side
from footpad.sim.setup.level import Level
from footpad.sim.stars import stars_earned, stars_set
from footpad.space.cells import DIRECTIONS, Cell, Direction
from footpad.ui.dialogs.open_dialog import ask_to_open
from footpad.ui.history.session import Session, SessionTurn
from footpad.ui.kit import theme
from footpad.ui.kit.keys import ACTION_ROWS
from footpad.ui.kit.sounds import sound_of
from footpad.ui.kit.spare_time import LONG
from footpad.ui.kit.widgets import Command, Ui
from footpad.ui.panels.alarm import AlarmBanner
from footpad.ui.panels.log_panel import LogLine, lines_of
from footpad.ui.panels.prompt_banner import PromptBanner
from footpad.ui.panels.roll_card import RollCard
from footpad.ui.play import menus
from footpad.ui.play.actions.action_setup import ActionSetup, steppers
from footpad.ui.play.actions.decision_dialog import DecisionDialog
from footpad.ui.play.barred import why_locked, why_not_across, why_not_out
from footpad.ui.play.catch_up import CatchUp
from footpad.ui.play.clock import IdleClock
from footpad.ui.play.level_scene import LevelScene
from footpad.ui.play.modes import PlayModes
from footpad.ui.play.party_orders import PartyOrders, member_at
from footpad.ui.play.query_cache import QueryCache
from footpad.ui.play.reloader import Reloader
from footpad.ui.play.reroller import Reroller
from footpad.ui.play.result import Mission, why_no_par
from footpad.ui.play.rewinder import Rewinder
from footpad.ui.play.screen.layout import PlayScreen
from footpad.ui.play.screen.side_panel import SidePanel
from footpad.ui.play.screen.view import PlayView
from footpad.ui.play.selection import sentry_at
from footpad.ui.play.watch import WatchScene
from footpad.ui.play.wayfinding.wayfinder import Wayfinder
from footpad.ui.playback.compare import choose_rules
from footpad.ui.shell.shell import Shell, is_click

_RESULT_SECONDS = 0.7
_PLAIN_VERBS = ("wait", "open", "shut", "douse", "hide", "hold", "let-go", "surrender")


def fresh_seed() -> int:
    return randrange(1, 10_000)


class PlayScene(LevelScene):
    def __init__(self, app: Shell, level: Level, seed: int = 0) -> None:
        super().__init__(app, Game(level, seed))
        self.setup, self.rolls, self._alarm = ActionSetup(), RollCard(), AlarmBanner()
        self.modes = PlayModes(own_view=bool(level.survey.stalkers))
        self.way = Wayfinder(
            self.game,
            self.modes,
            step=self._step,
            assist=self._assist,
            may_plan=self._may_plan,
            toast=app.toast,
        )
        self._party = PartyOrders(self.modes, self.play, app.toast)
        side = SidePanel(self.log, self.key_button, play=self.play, act=self.act)
        self._screen = PlayScreen(self.view, self.rolls, self._alarm, side, self.key_button, self._pause)
        self.level = level
        """The level as it was opened, before any change in the rules panel."""
        self.mission: Mission | None = None
        self._reloader = Reloader(
            app, level, lambda rules: self.change_level(replace(self.game.level, rules=rules))
        )
        self._clock, self._shown_for = IdleClock(self.modes, self.play), 0.0
        self._catch_up: CatchUp
        self.adopt(Session(self.game))

    def adopt(self, session: Session) -> None:
        """Replace the run in play with this one, and go on from the end of its history."""
        self.session, self.way.walk = session, None
        self._told_cost = session.rewound
        self.banner = PromptBanner(session.turns)
        self.rewinder = Rewinder(
            session, on_step=self.refresh, on_jump=self._show_jump, on_inside=self._show_inside
        )
        self._reroller = Reroller(self.app, session, self.log, seek=self.rewinder.seek, play=self.play)
        self._show_afresh()

    def refresh(self, turn: SessionTurn | None = None) -> None:
        """Show `session.game`, with the turn that led to it. Call it after changing the history."""
        game, events = self.session.game, turn.events if turn else ()
        self.queries = QueryCache(game, self.view.board.unseen(game, self.modes.own_view))
        self.rewinder.inside = None
        self.way.refresh(game)
        self.view.show(game, events)
        panel, offers = self._catch_up.panel if turn else self.queries, self._each_offer(self.queries)
        self._catch_up = CatchUp(self.view, self.queries, panel, offers, self.modes.own_view)
        self._clock.reset()
        self.log.add(lines_of(events, game, self.queries.unseen))
        self.app.sound(map(sound_of, ours := as_one_side(events, game)))
        self._alarm.show(events, game)
        if self.app.settings.value.show_rolls:
            self.rolls.show(ours, self.queries.unseen)
        self.modes.aiming, self.modes.readying, self._shown_for = None, False, 0
        if self.selected and not self.queries.may_select(self.selected):
            self.selected = None

    def play(self, move: Move) -> SessionTurn | None:
        """Make a move and show it. Returns None if it was refused, or a rule first asks a question."""
        try:
            turn = self.session.play(move)
        except Decision as decision:
            self.way.stop()
            good = self.game.rules.action(move.verb).good if self.game.rules.offers(move.verb) else ()
            self.app.push(DecisionDialog(self.app, decision, good, partial(self._answer, move)))
            return None
        if turn is not self.session.history[-1]:
            self.app.toast(next(theme.sentence(e.reason) for e in turn.events if isinstance(e, Refused)))
            return None
        self.refresh(turn)
        self.rewinder.notice(turn)
        if not self.session.future and self.banner.notice(len(self.session.history) - 1, turn):
            self.app.sound(["prompt"])
        if move.verb in DIRECTIONS and (why := why_not_out(self.game, self.app.keys)):
            self.app.toast(why)
        self._record_win()
        return turn

    def restart(self, seed: int) -> None:
        self.app.pop_to(self)
        self.adopt(Session(Game(self.game.level, seed)))

    def change_level(self, level: Level) -> None:
        self.session.change(level)
        self.banner.notice(len(self.session.history) - 1, self.session.history[-1])
        self.rewinder.notice(self.session.history[-1])
        self.setup = ActionSetup()
        self.refresh()
        self.log.add([LogLine(self.game.ticks, "The rules change.", theme.MIND)])

    def target(self, queries: QueryCache) -> int | None:
        """The selected sentry, or else the nearest in a clear line."""
        return self.selected or next(iter(queries.targets), None)

    @property
    def offers(self) -> list[Offer]:
        return self.setup.offers(self.queries, self.target(self.queries))

    def commands(self) -> Mapping[str, Command]:
        state = self.game.state
        moves = {
            **{verb: verb for verb in _PLAIN_VERBS},
            **{stance: "walk" if state.player.stance == stance else stance for stance in ("crouch", "run")},
            "force-lock": "force",
            "drag": "drag" if state.player.hands.dragging is None else "drop",
        }
        return {
            **super().commands(),
            **{action: partial(self.play, Move(verb)) for action, verb in moves.items()},
            **{direction: partial(self._go, direction) for direction in DIRECTIONS},
            **{verb: partial(self._aim, Move(verb)) for verb in ("throw", "peek", "face")},
            **{f"action-{n}": partial(self._act_on_row, n) for n in range(1, ACTION_ROWS + 1)},
            **self._party.commands(self.game),
            **self.rewinder.commands(),
            **self._reroller.commands(),
            **self.way.commands(),
            "save": partial(self._save, menus.ask_to_save),
            "export": partial(self._save, menus.ask_to_save_page),
            "open-file": partial(ask_to_open, self.app),
            "compare": self._compare,
            "real-time": partial(setattr, self.modes, "real_time", not self.modes.real_time),
            "tools": partial(setattr, self.modes, "all_controls", not self.modes.all_controls),
            "weapon": partial(self.setup.next_weapon, self.queries),
            "less": partial(self._adjust, -1),
            "more": partial(self._adjust, 1),
            "choice": partial(setattr, self.setup, "focus", self.setup.focus + 1),
            "own-view": self._toggle_own_view,
            "spectate": self._spectate,
            "restart": partial(self.restart, self.game.seed),
            "reseed": lambda: self.restart(fresh_seed()),
            "edit": partial(self.app.edit_played, self.game.level),
            "back": self._back,
        }

    def intercept(self, event: pygame.Event) -> bool:
        self.way.notice(event)
        if is_click(event) or event.type == pygame.KEYDOWN:
            self.rolls.skip()
            self.app.toast("")  # What it said of the last move may not hold after the next.
            if self.way.walk:
                self.way.stop()
                return True
        return False

    def act(self, offer: Offer) -> None:
        if self.modes.readying:
            self._party.ready(offer)
            self.selected = None  # or the next member would strike at the same sentry
        elif offer.refusal:
            self.app.toast(f"{theme.title(offer.action.name)}: {offer.refusal}")
        elif offer.action.aim == "cell":
            self._aim(offer.move)
        else:
            self.play(offer.move)

    def click(self, cell: Cell) -> None:
        if self.rewinder.inside:
            self._leave_move()
        elif self.modes.aiming:
            self.play(self.modes.aimed_at(self.game, cell))
        elif sentry_at(self.queries, cell):
            super().click(cell)
        elif member := member_at(self.game, cell):
            self._party.control(self.game, member)
        elif cell == self.game.state.player.at:
            self.play(Move("wait"))
        elif self.game.space.can_stand(cell):
            self.way.head_for(cell)

    def update(self, seconds: float) -> None:
        if self._reloader.interrupts(seconds):
            return
        self.way.walk_on(seconds)
        if not self.way.walk:
            self._clock.update(seconds, self.game)
        super().update(seconds)
        self.banner.update(seconds)
        self.rolls.update(seconds)
        self._alarm.update(seconds)
        self._catch_up.update(seconds)
        before, self._shown_for = self._shown_for, self._shown_for + seconds
        if self.game.result != "playing" and before < _RESULT_SECONDS <= self._shown_for:
            menus.show_result(
                self.app,
                self.key_button,
                self.game,
                self.log.lines,
                self.mission,
                self._no_par,
                self.session.assisted,
                self.modes,
            )
        self.way.update(seconds, None if self.rewinder.inside else self.view.cell(self.app.pointer))

    def draw(self, ui: Ui) -> None:
        shown = PlayView(
            queries=self.queries,
            panel=self._catch_up.panel,
            inside=self.rewinder.inside,
            turn=len(self.session.history) - 1,
            selected=self.selected,
            aimed_at=self.target(self._catch_up.panel),
            assisted=self.session.assisted,
            modes=self.modes,
            setup=self.setup,
            way=self.way,
            foreseen=self._catch_up.foreseen,
            controls=self.mission.controls if self.mission else None,
        )
        self._screen.draw(ui, shown, self.banner, self.rewinder)

    def work_ahead(self, deadline: float) -> None:
        if not self.way.ask(has_time=perf_counter() + LONG < deadline):
            self._catch_up.work.run_until(deadline)

    def _each_offer(self, queries: QueryCache) -> Iterator[Offer]:
        """A generator, so that finding the target is put off too."""
        yield from self.setup.each_offer(queries, self.target(queries))

    def close(self) -> None:
        self.way.drop_advice()

    def _show_afresh(self) -> None:
        """Show the end of the history, with nothing left over from what was shown before."""
        self.view.effects.clear()
        self.rolls.skip()
        self._alarm.skip()
        self.refresh()
        self.log.retell(self.session.history, self.queries.unseen)

    def _show_jump(self) -> None:
        self.way.walk, self.modes.real_time = None, False
        self._show_afresh()
        if self.session.rewound and not self._told_cost and stars_set(self.game.level.par):
            self._told_cost = True
            self.app.toast(f"A rewound run earns no stars. {self.app.keys.label('restart')} starts again")

    def _show_inside(self, game: Game) -> None:
        self.modes.aiming, self.modes.real_time = None, False
        self.way.stop()
        self.way.drop_advice()
        self.view.show(game)

    def _leave_move(self) -> None:
        """Go back to the start of the move that is partly on show, if any."""
        if self.rewinder.inside:
            self._show_afresh()

    def _may_plan(self) -> bool:
        """Get ready to show the hint or the danger map, and say whether they may be shown."""
        if self.modes.own_view:
            key = self.app.keys.label("own-view")
            self.app.toast(f"That would show what you cannot see. {key} shows everything.")
        self._leave_move()
        return not self.modes.own_view and self.game.result == "playing"

    @property
    def _no_par(self) -> str:
        return why_no_par(self.session, self.level, self.app.overrides)

    def _record_win(self) -> None:
        if (mission := self.mission) and self.game.result == "escaped":
            earned = [] if self._no_par else stars_earned(self.game)
            assisted = self.session.assisted
            self.app.progress.change(lambda progress: progress.record(mission.name, earned, assisted))

    def _save(self, ask: Callable[[Shell, Session, Mission | None], None]) -> None:
        self._shown_for = 0  # as for `_compare`
        ask(self.app, self.session, self.mission)

    def _compare(self) -> None:
        self._shown_for = 0  # A finished run then shows its result again afterwards.
        choose_rules(self.app, list(self.session.history))

    def _answer(self, move: Move, yes: bool) -> None:
        self.play(replace(move, answers=(*(move.answers or ()), yes)))

    def _go(self, direction: Direction) -> None:
        if self.modes.aiming:
            self.play(replace(self.modes.aiming, target=direction))
        elif why := why_not_across(self.game, direction):
            self.app.toast(why)
        else:
            self._step(Move(direction))

    def _step(self, move: Move) -> SessionTurn | None:
        """The engine takes a step at a locked door as forcing it, which is too loud to do by accident."""
        if why := why_locked(self.game, move, self.app.keys):
            self.app.toast(why)
            return None
        return self.play(move)

    def _assist(self, move: Move) -> SessionTurn | None:
        self.session.assisted = True
        return self.play(move)

    def _aim(self, move: Move) -> None:
        self._leave_move()
        self.modes.aiming = None if self.modes.aiming == move else move

    def _act_on_row(self, number: int) -> None:
        for offer in self.offers[number - 1 : number]:
            self.act(offer)

    def _adjust(self, change: int) -> None:
        if shown := steppers(self.offers):
            self.setup.adjust(*shown[self.setup.focus % len(shown)], change)

    def _toggle_own_view(self) -> None:
        self.modes.own_view = not self.modes.own_view
        self.way.drop_advice()
        self.refresh()

    def _spectate(self) -> None:
        over = self.game.result != "playing"
        self.app.push(WatchScene(self.app, self.session.history[0].game if over else self.game))

    def _back(self) -> None:
        if self.modes.aiming or self.modes.readying or self.selected or self.way.advising:
            self.modes.aiming = self.selected = None
            self.modes.readying = False
            self.way.drop_advice()
        else:
            self._pause()

    def _pause(self) -> None:
        menus.show_pause_menu(self.app, self.key_button, self.game.level, self.mission, self.modes)
