"""Draws the editor. It changes nothing in the level."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby

from pygame import Rect

from footpad.editing.level_edits import on_map
from footpad.text import how_many
from footpad.ui.board.board import Layers
from footpad.ui.board.sprites import stamp
from footpad.ui.editor import overlays
from footpad.ui.editor.cursor import draw_cursor
from footpad.ui.editor.gestures import Gesture
from footpad.ui.editor.icons import icon
from footpad.ui.editor.inspector import Inspector
from footpad.ui.editor.preview import LivePreview
from footpad.ui.editor.tools import TOOLS
from footpad.ui.editor.workspace import Workspace
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Command, Scroll, Ui, clipped
from footpad.ui.shell.shell import Shell

Commands = Mapping[str, Command]
"""What each action's key does. A button does the same."""

_PROBLEMS_SHOWN = _ABOUT_LINES = 3
_LAYING = "Click the next stop on its patrol. {key} or a right click ends it."
_TRACING = "Click the next corner. {key} or a right click ends the wall."
_TRACED = "Click to trace another wall. When they are done, add doors and place the start."
_REDRAW_SECONDS = 0.02


class EditorScreen:
    """Lays the editor out: the bar on top, the tools on the left, the map, and the inspector on the right."""

    def __init__(self, app: Shell, work: Workspace, close: Command) -> None:
        self._app, self._work, self._close = app, work, close
        self.side = Rect(0, 0, 0, 0)
        """Where the right-hand panel was last drawn."""
        self._side_scroll, self._tool_scroll = Scroll(), Scroll()

    def draw(self, ui: Ui, commands: Commands, gesture: Gesture | None) -> None:
        work, window = self._work, ui.surface.get_rect()
        ui.surface.fill(theme.PANEL)
        top, pad = ui.px(46), ui.px(10)
        _draw_bar(work, commands, self._close, ui, Rect(pad, 0, window.width - 2 * pad, top))
        if not work.document.loaded:
            ui.surface.fill(theme.NIGHT, window.move(0, top))
            _draw_trouble(ui, window.move(0, window.height // 3).scale_by(0.7, 1), _broken(work))
            return
        tools = Rect(pad, top, ui.px(112), window.height - top - pad)
        self.side = Rect(0, top, ui.px(250), tools.height).move_to(right=window.right - pad)
        middle = Rect(tools.right + pad, top, self.side.left - tools.right - 2 * pad, window.height - top)
        hint, foot = middle.move_to(height=ui.px(30)), ui.px(42)
        board = Rect(middle.x, hint.bottom, middle.width, middle.height - hint.height - foot)
        work.place(board)
        _draw_board(work, gesture, ui, board)
        _draw_hint(work, ui, hint)
        _draw_tools(work, self._tool_scroll, ui, tools)
        _draw_time(work, commands, ui, Rect(middle.x, board.bottom, middle.width, foot))
        with ui.scrolling(self.side, self._side_scroll) as start:
            y = _draw_verdict(work, commands, ui, self.side.move_to(y=start))
            ui.surface.fill(theme.LINE, (self.side.x, y + ui.px(8), self.side.width, 1))
            y = Inspector(self._app, work, ui, self.side.move_to(y=y + ui.px(18))).draw()
            self._side_scroll.height = y - start


def _draw_bar(work: Workspace, commands: Commands, close: Command, ui: Ui, area: Rect) -> None:
    document = work.document
    labels = {"edit": "Play", "undo": "Undo", "redo": "Redo", "save": "Save", "save-as": "Save as"}
    buttons = [
        Button(
            label,
            commands[action],
            action * (action not in ("save-as", "export")),
            action == "edit" and work.preview.playable,
        )
        for action, label in {**labels, "export": "Export", "open-file": "Open"}.items()
        if action in commands
    ]
    buttons.append(Button("Close", close))
    width = ui.row_width(buttons)
    ui.buttons(Rect(area.right - width + ui.px(5), area.centery - ui.px(14), width, 0), buttons)
    room = area.width - width - ui.px(80)
    name = ui.text(document.name, area.midleft, theme.GOLD, 18, bold=True, anchor="midleft", width=room)
    if document.dirty:
        ui.text("not saved", (name.right + ui.px(10), area.centery + 2), theme.MUTED, SMALL, anchor="midleft")


def _draw_board(work: Workspace, gesture: Gesture | None, ui: Ui, area: Rect) -> None:
    preview, surface = work.preview, ui.surface
    # A map of another size would be drawn afresh, and in the wrong place, for the moment that it had left.
    if (showing := preview.showing) and showing.source.size == work.source.size:
        layers = Layers(routes=False, underlay=partial(overlays.draw_floor, work, surface, showing))
        showing.board.ground.hurry(_REDRAW_SECONDS)
        showing.board.draw(surface, work.camera, preview.game, layers)
        with clipped(surface, area):
            overlays.draw_over(work, surface, showing)
            draw_cursor(work, surface, gesture, ui.pointer)
    else:
        surface.fill(theme.NIGHT, area)
        if not preview.trouble:
            ui.text("Opening…", area.center, theme.MUTED, anchor="center")
    if trouble := _broken(work) or theme.sentence(preview.trouble):
        _draw_trouble(ui, area.inflate(-ui.px(24), -ui.px(24)), trouble)


def _broken(work: Workspace) -> str:
    trouble = work.document.trouble
    return trouble and f"{trouble}\nMend the file in your text editor. It reloads when you save it."


def _draw_trouble(ui: Ui, area: Rect, text: str) -> None:
    inner = area.inflate(-ui.px(28), -ui.px(20))
    height = len(ui.lines(text, inner.width)) * ui.line_height()
    ui.box(area.move_to(height=height + ui.px(20)), theme.PANEL, theme.BAD)
    ui.paragraph(text, inner.topleft, inner.width)


def _draw_hint(work: Workspace, ui: Ui, area: Rect) -> None:
    ui.surface.fill(theme.CARD, area)
    text = _hint(work).format(key=ui.keys.label("confirm"))
    inner = area.inflate(-ui.px(20), 0)
    if ui.pointer and work.camera.area.collidepoint(ui.pointer):
        x, y = work.camera.cell(ui.pointer)
        if on_map(work.source, (x, y)):
            ui.text(f"{x}, {y}", inner.midright, theme.MUTED, SMALL, anchor="midright")
    room = inner.width - ui.px(50)
    size = 13 if ui.width(text, 13) <= room else 11
    lines = ui.lines(text, room, size)
    for number, line in enumerate(lines):
        y = inner.centery + round((number - (len(lines) - 1) / 2) * ui.px(13))
        ui.text(line, (inner.x, y), theme.GOLD, size, anchor="midleft")


def _hint(work: Workspace) -> str:
    if work.trace.corners:
        return _TRACING
    if work.tool.name == "trace" and work.source.table.wall and "@" not in work.source.table.map:
        return _TRACED
    return _LAYING if work.laying else work.tool.hint


def _draw_tools(work: Workspace, scroll: Scroll, ui: Ui, area: Rect) -> None:
    headings = 3 * (ui.line_height(11) + ui.px(10))
    step = min(max((area.height - headings) // len(TOOLS), ui.px(22)), ui.px(32))
    with ui.scrolling(area, scroll) as top:
        y = top
        for group, tools in groupby(TOOLS.values(), key=lambda tool: tool.group):
            if group != "Tools":
                y = ui.heading(group, (area.x, y + ui.px(6)))
            for tool in tools:
                rect, on, action = (
                    Rect(area.x, y, area.width, step - 2),
                    tool is work.tool,
                    f"tool-{tool.name}",
                )
                ui.box(
                    rect, theme.HOVER if on or ui.hovering(rect) else theme.CARD, theme.TEAL if on else None
                )
                stamp(ui.surface, icon(tool, ui.px(20)), (rect.x + ui.px(15), rect.centery))
                ui.text(tool.label, (rect.x + ui.px(31), rect.centery), size=13, bold=on, anchor="midleft")
                ui.keycap(
                    action, (rect.right - ui.keycap_width(action) - ui.px(4), rect.centery), theme.MUTED
                )
                ui.spot(rect, tool.label, partial(work.choose, tool.name))
                y += step
        scroll.height = y - top - 2


def _draw_time(work: Workspace, commands: Commands, ui: Ui, area: Rect) -> None:
    preview = work.preview
    span, row = preview.showing.span if preview.showing else 1, area.inflate(0, ui.px(28) - area.height)
    run = row.move_to(width=ui.button_width("Run patrols", "pause"))
    ui.button(run, "Run patrols", commands["pause"], "pause", work.running)
    x = row.right
    for label, action in ("Fit", "centre"), ("+", "zoom-in"), ("–", "zoom-out"):
        rect = row.move_to(width=max(ui.px(28), ui.button_width(label))).move_to(right=x)
        ui.button(rect, label, commands[action])
        x = rect.x - ui.px(4)
    track = Rect(run.right + ui.px(16), row.y, x - run.right - ui.px(96), row.height)
    ui.slider(track, "Time", min(1, preview.tick / span), lambda share: work.slide(share * span))
    ui.text(
        f"Tick {preview.tick}", (track.right + ui.px(14), row.centery), theme.MUTED, SMALL, anchor="midleft"
    )


def _draw_verdict(work: Workspace, commands: Commands, ui: Ui, area: Rect) -> int:
    """Draw the best ghost chance if the level can be played, and its problems. Returns the y below."""
    preview, (x, y) = work.preview, area.topleft
    problems = preview.showing.problems if preview.showing else ()
    if preview.playable:
        y = _draw_chance(work, commands["hint"], ui, area)
        ui.button(
            rect := Rect(x, y, area.width, ui.px(28)), "Will they get in?", commands["assess"], "assess"
        )
        y = rect.bottom
    elif problems:
        y = ui.heading("Before you can play", (x, y))
    for problem in problems[:_PROBLEMS_SHOWN]:
        text, width = theme.sentence(problem.text), area.width - ui.px(16)
        rect = Rect(
            x, y + ui.px(2), area.width, len(ui.lines(text, width, 13)) * ui.line_height(13) + ui.px(10)
        )
        missing = problem.thing is not None and problem.thing.number < 0
        ui.box(rect, theme.HOVER if ui.hovering(rect) else theme.CARD, theme.GOLD if missing else theme.BAD)
        ui.paragraph(text, (x + ui.px(8), rect.y + ui.px(5)), width, theme.TEXT, 13)
        ui.spot(rect, text, partial(work.go_to, problem))
        y = rect.bottom + ui.px(2)
    if (more := len(problems) - _PROBLEMS_SHOWN) > 0:
        y = ui.text(f"and {more} more", (x, y), theme.MUTED, SMALL).bottom
    return y


def _draw_chance(work: Workspace, toggle_route: Command, ui: Ui, area: Rect) -> int:
    """Draw the best ghost chance. It keeps room for a short reason, so the buttons below seldom move."""
    y = ui.heading("Best ghost chance", area.topleft)
    words, colour, about = _chance_in_words(work.preview)
    width = ui.button_width("Route", "hint")
    rect = Rect(area.right - width, y + ui.px(1), width, ui.px(28))
    ui.button(rect, "Route", toggle_route, "hint", work.show_route)
    y = ui.text(words, (area.x, y), colour, 22, bold=True, width=area.width - width).bottom
    below = ui.paragraph(about, (area.x, y), area.width, theme.MUTED, SMALL) + ui.px(4)
    return max(below, y + _ABOUT_LINES * ui.line_height(SMALL) + ui.px(4))


def _chance_in_words(preview: LivePreview) -> tuple[str, theme.Colour, str]:
    solution = preview.solution
    if solution is None:
        return "…", theme.MUTED, preview.unsolved or "Looking for the safest way through."
    if solution.route is None:
        words = "None" if solution.exact else "None so far" if preview.searching else "None found"
        return words, theme.BAD, " ".join(barrier.reason for barrier in solution.barriers)
    words = "at least " * (not solution.exact and solution.chance < 1) + theme.percent(solution.chance)
    about = f"The chance that the safest way, of {how_many(solution.route.ticks, 'tick')}, goes unnoticed."
    return words, theme.chance_colour(solution.chance), about + " Looking for better…" * preview.searching
