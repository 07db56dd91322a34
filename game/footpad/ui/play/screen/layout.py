"""Puts the parts of the play screen in their places."""

from itertools import chain

from pygame import Rect

from footpad.sim.moves import Move
from footpad.ui.board.pointers import draw_pointers
from footpad.ui.board.viewport import Viewport
from footpad.ui.kit import theme
from footpad.ui.kit.kept import Kept
from footpad.ui.kit.widgets import Button, Command, KeyButton, Ui
from footpad.ui.panels.alarm import AlarmBanner
from footpad.ui.panels.hud import HudLayout, par_chips, player_chips
from footpad.ui.panels.prompt_banner import PromptBanner
from footpad.ui.panels.roll_card import RollCard
from footpad.ui.panels.tooltip import draw_tooltip
from footpad.ui.play.actions.action_panel import name_of
from footpad.ui.play.rewinder import Rewinder
from footpad.ui.play.screen.cell_tooltip import tooltip_rows
from footpad.ui.play.screen.floor import layers_of
from footpad.ui.play.screen.side_panel import SidePanel
from footpad.ui.play.screen.view import PlayView

_SHOWING = {"rewind": "Rewind", "forward": "Forward", "reroll": "Reroll", "force": "Force dice"}


class PlayScreen:
    def __init__(
        self,
        view: Viewport,
        rolls: RollCard,
        alarm: AlarmBanner,
        side: SidePanel,
        button: KeyButton,
        menu: Command,
    ) -> None:
        self._view, self._rolls, self._side, self._button = view, rolls, side, button
        self._alarm, self._menu = alarm, menu
        self._status, self._foot = Kept[None](), Kept[None]()

    def draw(self, ui: Ui, shown: PlayView, banner: PromptBanner, rewinder: Rewinder) -> None:
        view, button, jobs = self._view, self._button, shown.way.jobs
        game, stance = shown.inside or shown.game, shown.game.state.player.stance
        buttons = [
            button("Wait", "wait"),
            button("Crouch", "crouch", stance == "crouch"),
            button("Run", "run", stance == "run"),
            button(
                f"Stone ×{game.state.player.inventory.stones}", "throw", shown.modes.aiming == Move("throw")
            ),
            button("Peek", "peek", shown.modes.aiming == Move("peek")),
            button("Turn", "face", shown.modes.aiming == Move("face")),
            button("Hint", "hint", jobs.hinting or jobs.hint is not None),
            button("Danger", "danger", shown.way.danger_offset is not None),
            # A small window's row has no room for both, and the menu has the help too.
            button("Edit", "edit") if shown.modes.from_editor else button("Help", "help"),
            Button("Menu", self._menu, "back"),  # The key first cancels whatever is under way.
        ]
        buttons = [each for each in buttons if each.on or shown.shows(each.action)]
        tools = button("All controls", "tools", shown.modes.all_controls)
        # The menu has it too, so it is not worth a row of its own.
        if shown.controls and HudLayout.fits_in_a_row(ui, [*buttons, tools]):
            buttons.append(tools)
        timeline = shown.shows("rewind")
        hud = HudLayout.of(ui, game, buttons, timeline=timeline)
        board = banner.draw(ui, hud.board, shown.turn)
        view.place(board)
        chips = [("Time", "Real", theme.MIND)] * shown.modes.real_time
        chips += [] if shown.assisted else par_chips(game)
        marks = [("Run", "Assisted", theme.MIND)] * shown.assisted
        rules = shown.shows("rules")
        self._status.draw(
            ui,
            [hud.top.union(hud.ladder)],
            (game, chips, marks, rules),
            lambda ui: hud.draw_status(ui, game, chips + player_chips(game) + marks, rules=rules),
        )
        self._draw_foot(ui, hud, buttons, rewinder if timeline else None)
        pointed = self._side.draw(ui, hud, shown)
        view.draw(ui.surface, game, layers_of(ui, view, shown, pointed))
        draw_pointers(ui.surface, view.camera, game, ui.px(13))
        player = view.camera.middle(game.state.player.at)
        clear = self._alarm.draw(ui, board, player)
        self._rolls.draw(ui, clear, player)
        hud.explain_ladder(ui, game)
        if pointed and ui.pointer:
            rows = [(name_of(pointed), theme.TEXT, True), (pointed.action.summary, theme.MUTED, False)]
            draw_tooltip(ui, rows, Rect(hud.side.x, ui.pointer[1] - ui.px(20), 0, 0), clear)
        elif shown.way.hovered and ui.pointer and game.space.terrain(shown.way.hovered) != "wall":
            rect, ways = view.camera.rect, [way.cells for way in (shown.way.route, shown.way.beeline) if way]
            # Making way for a sentry that the player cannot see would give it away.
            hidden = {game.body(number).at for number in shown.queries.unseen}
            figures = [rect(cell) for cell in game.state.actors.standing if cell not in hidden]
            rows, way = tooltip_rows(shown, shown.way.hovered, ui.keys), [*map(rect, chain(*ways))]
            draw_tooltip(ui, rows, rect(shown.way.hovered), clear, figures, way)

    def _draw_foot(self, ui: Ui, hud: HudLayout, buttons: list[Button], rewinder: Rewinder | None) -> None:
        showing = [self._button(label, action) for action, label in _SHOWING.items()] if rewinder else []
        row = hud.timeline.move_to(width=ui.row_width(showing))

        def paint(ui: Ui) -> None:
            hud.draw_buttons(ui, buttons)
            ui.buttons(row, showing)

        self._foot.draw(ui, [hud.foot], [(each.label, each.on) for each in (*buttons, *showing)], paint)
        if rewinder:
            rewinder.draw(ui, Rect(row.topright, (hud.timeline.right - row.right, row.height)))
