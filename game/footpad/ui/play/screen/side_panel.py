"""The panel beside the board: the plan in use, the target, the actions and the log."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from footpad.formats.creature.estimate_notes import estimate_notes
from footpad.sim.moves import Move
from footpad.sim.queries.alarm import what_raises
from footpad.sim.queries.offers import Offer
from footpad.sim.setup.level import Level
from footpad.text import how_many
from footpad.ui.kit import theme
from footpad.ui.kit.kept import Kept
from footpad.ui.kit.widgets import SMALL, Button, KeyButton, Scroll, Ui
from footpad.ui.panels.hud import HudLayout, draw_sentry_card
from footpad.ui.panels.legend import draw_legend
from footpad.ui.panels.log_panel import LogPanel
from footpad.ui.panels.party_panel import draw_party
from footpad.ui.panels.tooltip import Row
from footpad.ui.play.actions.action_panel import draw_actions
from footpad.ui.play.party_orders import next_order
from footpad.ui.play.screen.hint_card import hint_notes, hint_summary, hint_title, while_looking
from footpad.ui.play.screen.view import PlayView
from footpad.ui.play.wayfinding.route_jobs import DANGER_TICKS
from footpad.ui.saved.progress import about_stars

_CHORE_NAMES = {"party-follow": "All come", "party-hold": "All wait", "force": "Force the lock"}


class SidePanel:
    """`play` and `act` are called when a chore's button or an action's row is clicked."""

    def __init__(
        self,
        log: LogPanel,
        button: KeyButton,
        *,
        play: Callable[[Move], object],
        act: Callable[[Offer], None],
    ) -> None:
        self._log, self._button, self._play, self._act = log, button, play, act
        self._scroll, self._kept = Scroll(), Kept[tuple[Offer | None, Rect]]()
        self._facts: object = None
        self._welcome = ""

    def draw(self, ui: Ui, hud: HudLayout, shown: PlayView) -> Offer | None:
        """Returns the action under the pointer."""
        if shown.panel is shown.queries:  # The frames just after a move have enough to do.
            self._facts = shown.side_facts
        pointed, log = self._kept.draw(
            ui, [hud.side], self._facts, lambda ui: self._draw_cards(ui, hud.draw_side(ui), shown)
        )
        self._log.draw(ui, log, preface=self._welcome)
        return pointed

    def _draw_cards(self, ui: Ui, side: Rect, shown: PlayView) -> tuple[Offer | None, Rect]:
        """Returns the action under the pointer, and the room that is left for the log."""
        game, target, scroll = shown.panel.game, shown.target, self._scroll
        acts, pointed = shown.shows("actions"), None
        self._welcome = _welcome(ui, game.level)
        height = min(max(scroll.height, side.height * 55 // 100), side.height * 83 // 100)
        area = side.move_to(height=height)
        with ui.scrolling(area, scroll) as top:
            y = _draw_plan(ui, area.move_to(y=top), shown, self._button)
            if game.level.allies:
                y = draw_party(ui, area.move_to(y=y), game, self._play, shown.panel.readied)
            if target:
                mind = shown.selected is not None and not shown.modes.own_view
                y = draw_sentry_card(ui, area.move_to(y=y), game, game.state.sentries[target - 1], mind)
            keys_of = {"drop": "drag", "force": "force-lock", "party-hold": "", "party-follow": ""}
            keys_of[next_order(game).verb] = "party"
            chores = [
                Button(
                    _CHORE_NAMES.get(move.verb) or theme.title(move.verb),
                    partial(self._play, move),
                    keys_of.get(move.verb, move.verb),
                )
                for move in shown.panel.chores
            ]
            kit = [
                self._button("Target", "target"),
                self._button(theme.sentence(shown.setup.weapon or "any weapon"), "weapon"),
                self._button("Rules", "rules"),
            ]
            if len(game.state.actors.subjects) > 1:
                kit += [
                    self._button("Next", "next-member"),
                    self._button("Ready", "ready", shown.modes.readying),
                ]
                kit += [self._button("Leave", "leave")] * (game.refusal("leave") is None)
            kit = [each for each in kit if shown.shows("actions" if each.action == "weapon" else each.action)]
            y = ui.buttons(area.move_to(y=y), [*kit, *chores]) + ui.px(8) if kit or chores else y
            cast = game.level.survey.creatures
            for note in estimate_notes(
                game.level.rules, (game.creature(game.state.player), cast[target]) if target else cast
            ):
                y = ui.paragraph(note, (area.x, y), area.width, theme.GOLD, SMALL) + ui.px(6)
            if acts:
                offers = shown.setup.offers(shown.panel, target)
                y, pointed = draw_actions(ui, area.move_to(y=y), offers, shown.setup, self._act)
            else:
                y = ui.heading("On the map", (area.x, y), area.width) + ui.px(4)
                y = draw_legend(ui, area.move_to(y=y), 1, game.level) + ui.px(6)
            scroll.height = y - top
        return pointed, Rect(side.x, area.bottom + ui.px(6), side.width, side.height - height - ui.px(6))


def _welcome(ui: Ui, level: Level) -> str:
    """A level with prompts says for itself how to play."""
    keys = " ".join(ui.keys.label(way) for way in ("nw", "n", "ne", "w", "e", "sw", "s", "se"))
    moving = (
        f"Step with the arrows or {keys}. Point at a cell for the odds of getting there, and click to go."
    )
    causes = what_raises(level.ladder) if level.ladder.top else ""
    alarm = f"The alarm rises for: {causes}." * bool(causes)
    parts = level.about, moving * (not level.prompts), alarm, about_stars(level.par), *level.notes
    return "\n".join(filter(None, parts))


def _draw_plan(ui: Ui, area: Rect, shown: PlayView, button: KeyButton) -> int:
    """Draw the card for rewinding, aiming, the hint or the danger map, if in use. Returns the y below."""
    jobs, hint, offset, y = shown.way.jobs, shown.way.hint, shown.way.danger_offset, area.y
    rows: list[Row] = []
    if shown.inside:
        name = "Inside a move"
        rows = [(f"Playing on starts from tick {shown.game.ticks}, where it began.", theme.MUTED, False)]
    elif shown.modes.aiming:
        name = theme.title(shown.modes.aiming.verb)
        rows = [(f"Press a direction, or click a cell. {ui.keys.label('back')} cancels.", theme.SOUND, False)]
    elif shown.modes.readying:
        name = "Ready"
        rows = [
            (
                f"Choose an action, even one not yet possible. {ui.keys.label('back')} cancels.",
                theme.SOUND,
                False,
            )
        ]
    elif hint:
        name, rows = hint_title(hint), hint_summary(hint, shown.game, jobs.hinting)
    elif jobs.hinting:
        name, rows = "Hint", while_looking(shown.game)
    elif offset is not None:
        text = (
            f"Cells watched {how_many(offset, 'tick')} from now."
            if offset
            else f"How often each cell is watched in the next {DANGER_TICKS} ticks."
        )
        name, rows = "Danger", [(text, theme.MUTED, False)]
    else:
        return y
    y = ui.heading(name, (area.x, y), area.width)
    for text, colour, bold in rows:
        y = ui.paragraph(text, (area.x, y), area.width, colour, 14 if bold else SMALL, bold)
    if hint and hint.route:
        if not shown.way.walk:
            y = ui.buttons(area.move_to(y=y + ui.px(5)), [button(f"Walk it{shown.cost_of_help}", "confirm")])
        y, indent = y + ui.px(4), ui.px(20)
        for number, sentence in enumerate(hint.sentences, 1):
            ui.text(str(number), (area.x, y + ui.px(3)), theme.TEAL, SMALL, bold=True)
            y = ui.paragraph(
                sentence, (area.x + indent, y + ui.px(3)), area.width - indent, theme.TEXT, SMALL
            )
        for text, colour, _ in hint_notes(hint):
            y = ui.paragraph(text, (area.x, y + ui.px(4)), area.width, colour, SMALL)
    elif name == "Danger":
        row = Rect(area.x, y + ui.px(2), area.width, ui.px(22))
        ui.keycap("earlier", row.midleft)
        ui.keycap("later", (row.right - ui.keycap_width("later"), row.centery))
        share = (offset or 0) / DANGER_TICKS
        ui.slider(
            row.inflate(-ui.px(64), 0), "Time", share, lambda to: shown.way.slide_danger(to * DANGER_TICKS)
        )
        y = row.bottom
    ui.surface.fill(theme.LINE, (area.x, y + ui.px(8), area.width, 1))
    return y + ui.px(18)
