"""Puts the parts of the play screen in their places."""

from pygame import Rect

from footpad.sim.moves import Move
from footpad.ui.board.viewport import Viewport
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import KeyButton, Ui
from footpad.ui.panels.hud import HudLayout, player_chips
from footpad.ui.panels.prompt_banner import PromptBanner
from footpad.ui.panels.roll_card import RollCard
from footpad.ui.panels.tooltip import draw_tooltip
from footpad.ui.play.actions.action_panel import name_of
from footpad.ui.play.rewinder import Rewinder
from footpad.ui.play.screen.cell_tooltip import tooltip_rows
from footpad.ui.play.screen.floor import layers_of
from footpad.ui.play.screen.side_panel import SidePanel
from footpad.ui.play.screen.view import PlayView


class PlayScreen:
    def __init__(self, view: Viewport, rolls: RollCard, side: SidePanel, button: KeyButton) -> None:
        self._view, self._rolls, self._side, self._button = view, rolls, side, button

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
            button("Help", "help"),
            button("Menu", "back"),
        ]
        buttons += [button("All controls", "tools", shown.modes.all_controls)] * bool(shown.controls)
        buttons = [each for each in buttons if each.on or shown.shows(each.action)]
        buttons += [button("Editor", "edit")] * shown.modes.from_editor
        timeline = shown.shows("rewind")
        hud = HudLayout.of(ui, buttons, timeline=timeline)
        board = banner.draw(ui, hud.board, shown.turn)
        view.place(board)
        chips = [("Time", "Real", theme.MIND)] * shown.modes.real_time + player_chips(game)
        pointed = self._side.draw(ui, hud.draw(ui, game, chips, buttons, rules=shown.shows("rules")), shown)
        if timeline:
            rewinder.draw(ui, hud.timeline, button)
        view.draw(ui.surface, game, layers_of(ui, view, shown, pointed))
        self._rolls.draw(ui, board, view.camera.middle(game.state.player.at))
        if pointed and ui.pointer:
            rows = [(name_of(pointed), theme.TEXT, True), (pointed.action.summary, theme.MUTED, False)]
            draw_tooltip(ui, rows, Rect(hud.side.x, ui.pointer[1] - ui.px(20), 0, 0), board)
        elif shown.way.hovered and ui.pointer and game.space.terrain(shown.way.hovered) != "wall":
            rect, route = view.camera.rect, shown.way.route
            avoid = [rect(cell) for cell in (*game.state.actors.standing, *(route.cells if route else ()))]
            draw_tooltip(ui, tooltip_rows(shown, shown.way.hovered), rect(shown.way.hovered), board, avoid)
