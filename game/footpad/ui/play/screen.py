"""Draws the play scene. It changes nothing."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from footpad.sim.moves import Move
from footpad.sim.queries.offers import Offer
from footpad.space.cells import Cell, adjacent, toward
from footpad.ui.board import overlays
from footpad.ui.board.board import Layers
from footpad.ui.board.motion import Placement
from footpad.ui.board.shapes import brackets, fence
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Ui
from footpad.ui.panels.hud import HudLayout, draw_sentry_card, player_chips
from footpad.ui.panels.tooltip import Row, about_cell, about_route, draw_tooltip
from footpad.ui.play.actions.action_panel import draw_actions, name_of
from footpad.ui.play.wayfinding.route_jobs import DANGER_TICKS
from footpad.ui.saved.file import goals

if TYPE_CHECKING:
    from footpad.ui.play.scene import PlayScene

_CHORE_KEYS = {"drop": "drag", "party-follow": "party", "party-hold": "party"}


def draw(scene: "PlayScene", ui: Ui) -> None:
    game, stance, jobs = (
        scene.rewinder.inside or scene.game,
        scene.game.state.stance,
        scene.way.jobs,
    )
    buttons = [
        scene.key_button("Wait", "wait"),
        scene.key_button("Crouch", "crouch", stance == "crouch"),
        scene.key_button("Run", "run", stance == "run"),
        scene.key_button(f"Stone ×{game.state.stones}", "throw", scene.aiming == Move("throw")),
        scene.key_button("Peek", "peek", scene.aiming == Move("peek")),
        scene.key_button("Turn", "face", scene.aiming == Move("face")),
        scene.key_button("Hint", "hint", jobs.hinting or jobs.hint is not None),
        scene.key_button("Danger", "danger", scene.way.danger_offset is not None),
        scene.key_button("Help", "help"),
        scene.key_button("Menu", "back"),
    ]
    frame = HudLayout.of(ui, buttons, timeline=True)
    board = scene.banner.draw(ui, frame.board, len(scene.session.history) - 1)
    scene.view.place(board)
    chips = [("Time", "Real", theme.MIND)] * scene.real_time + player_chips(game)
    pointed = _draw_side(scene, ui, frame.draw(ui, game, chips, buttons))
    scene.rewinder.draw(ui, frame.timeline)
    scene.view.draw(ui.surface, game, _layers(scene, ui, pointed))
    scene.rolls.draw(ui, board, scene.view.camera.middle(game.state.player.at))
    if pointed and ui.pointer:
        rows = [(name_of(pointed), theme.TEXT, True), (pointed.action.summary, theme.MUTED, False)]
        draw_tooltip(ui, rows, Rect(frame.side.x, ui.pointer[1] - ui.px(20), 0, 0), board)
    elif scene.way.hovered and ui.pointer and game.space.terrain(scene.way.hovered) != "wall":
        rect, route = scene.view.camera.rect, scene.way.route
        avoid = [rect(cell) for cell in (*game.state.standing, *(route.cells if route else ()))]
        draw_tooltip(ui, _about(scene, scene.way.hovered), rect(scene.way.hovered), board, avoid)


def _layers(scene: "PlayScene", ui: Ui, pointed: Offer | None) -> Layers:
    if scene.rewinder.inside:
        return Layers(own_view=scene.own_view)
    danger, places = scene.way.jobs.danger if scene.way.danger_offset is not None else None, None
    if danger and scene.way.danger_offset:
        later = {
            number: Placement.of(*pose) for number, pose in danger.at(scene.way.danger_offset)[1].items()
        }
        places = {**scene.view.motion.places, **later}
    # Looking ahead waits for the glide to end, which also keeps its cost off the frame of the move.
    ahead = scene.queries.next_poses if scene.view.motion.settled and not danger else {}
    underlay = partial(_underlay, scene, ui, pointed)
    return Layers(
        cones=not danger, own_view=scene.own_view, places=places, next_poses=ahead, underlay=underlay
    )


def _underlay(scene: "PlayScene", ui: Ui, pointed: Offer | None) -> None:
    surface, camera, game, cell = ui.surface, scene.view.camera, scene.game, scene.way.hovered
    if scene.way.danger_offset is not None and scene.way.jobs.danger:
        overlays.draw_danger(surface, camera, scene.way.jobs.danger, scene.way.danger_offset)
    if not scene.own_view:
        scene.draw_mind(ui)
    if scene.view.motion.settled and not scene.way.walk and game.result == "playing":
        fence(surface, camera, _noise(scene, pointed), theme.SOUND)
    if route := scene.way.walk.route if scene.way.walk else scene.way.route:
        overlays.draw_route(surface, camera, route)
    if cell and game.space.can_stand(cell):
        if not scene.aiming:
            overlays.draw_sight_lines(surface, camera, game, cell, scene.queries.watching(cell))
        brackets(surface, camera.rect(cell), theme.SOUND if scene.aiming else theme.TEXT)
    target = scene.target(scene.panel)
    if target and target not in scene.queries.unseen and not scene.way.danger_offset:
        scene.mark(ui, target)


def _noise(scene: "PlayScene", pointed: Offer | None) -> frozenset[Cell]:
    queries, cell, at = scene.queries, scene.way.hovered, scene.game.state.player.at
    if scene.aiming:
        return queries.noise(scene.aimed_at(cell)) if cell else frozenset()
    if pointed and not pointed.refusal and pointed.action.aim != "cell":
        return queries.noise(pointed.move)
    return queries.noise(Move(toward(at, cell))) if cell and adjacent(at, cell) else queries.step_noise


def _about(scene: "PlayScene", cell: Cell) -> list[Row]:
    game, jobs = scene.game, scene.way.jobs
    if scene.aiming:
        move = scene.aimed_at(cell)
        if refusal := scene.queries.refusal(move):
            return [(theme.sentence(refusal), theme.BAD, False)]
        heard, sentries = scene.queries.noise(move), game.state.sentries
        hearers = [
            game.name(s.id) for s in sentries if s.able and s.at in heard and s.id not in scene.queries.unseen
        ]
        earshot: list[Row] = [(f"In earshot: {', '.join(hearers) or 'nobody'}", theme.SOUND, False)]
        return [(f"{theme.title(move.verb)} here", theme.TEXT, True), *(earshot if heard else ())]
    if number := scene.sentry_at(cell):
        return [
            (game.name(number), theme.TEXT, True),
            ("Click to target it and read its mind.", theme.MUTED, False),
        ]
    rows = about_cell(game, cell, scene.queries.watching(cell))
    if jobs.danger and scene.way.danger_offset is not None:
        share = theme.percent(jobs.danger.share.get(cell, 0))
        rows.append((f"Watched on {share} of the coming ticks.", theme.TEXT, False))
    if route := jobs.routes.get(cell):
        rows += about_route(game, route)
    elif cell in jobs.routes and cell != game.state.player.at:
        rows.append(("No unnoticed route found. A click takes one step toward it.", theme.BAD, False))
    return rows


def _draw_side(scene: "PlayScene", ui: Ui, side: Rect) -> Offer | None:
    game, target, scroll = scene.panel.game, scene.target(scene.panel), scene.side_scroll
    height = min(max(scroll.height, side.height * 55 // 100), side.height * 83 // 100)
    area = side.move_to(height=height)
    with ui.scrolling(area, scroll) as top:
        y = _draw_plan(scene, ui, area.move_to(y=top))
        if target:
            mind = scene.selected is not None and not scene.own_view
            y = draw_sentry_card(ui, area.move_to(y=y), game, game.state.sentries[target - 1], mind)
        chores = [
            Button(theme.title(move.verb), partial(scene.play, move), _CHORE_KEYS.get(move.verb, move.verb))
            for move in scene.panel.chores
        ]
        kit = [
            scene.key_button("Target", "target"),
            scene.key_button(theme.sentence(scene.setup.weapon or "any weapon"), "weapon"),
            scene.key_button("Rules", "rules"),
        ]
        y = ui.buttons(area.move_to(y=y), [*kit, *chores]) + ui.px(8)
        offers = scene.setup.offers(scene.panel, target)
        y, pointed = draw_actions(ui, area.move_to(y=y), offers, scene.setup, scene.act)
        scroll.height = y - top
    keys = "".join(ui.keys.label(way) for way in ("nw", "n", "ne", "w", "e", "sw", "s", "se"))
    welcome = f"{game.level.about}\nMove with {keys[:3]} {keys[3:5]} {keys[5:]} or the arrows. "
    welcome += "Point at a cell for the odds of getting there, and click to go."
    if par := ", ".join(goals(game.level.par).values()):
        welcome += f"\nPar: {par.lower()}."
    log = Rect(side.x, area.bottom + ui.px(6), side.width, side.height - height - ui.px(6))
    scene.log.draw(ui, log, "\n".join([welcome.strip(), *game.level.notes]))
    return pointed


def _draw_plan(scene: "PlayScene", ui: Ui, area: Rect) -> int:
    """The card of whichever is in use: rewinding, aiming, the hint or the danger map."""
    jobs, hint, offset, y = (
        scene.way.jobs,
        scene.way.jobs.hint,
        scene.way.danger_offset,
        area.y,
    )
    rows: list[Row] = []
    if scene.rewinder.inside:
        name = "Inside a move"
        rows = [(f"Playing on starts from tick {scene.game.ticks}, where it began.", theme.MUTED, False)]
    elif scene.aiming:
        name = theme.title(scene.aiming.verb)
        rows = [(f"Press a direction, or click a cell. {ui.keys.label('back')} cancels.", theme.SOUND, False)]
    elif hint:
        name = "Best way on" if hint.exact else "Best way found"
        rows = about_route(scene.game, hint.route) if hint.route else [("No ghost route.", theme.BAD, True)]
        rows += [(caveat, theme.GOLD, False) for caveat in hint.caveats]
    elif jobs.hinting:
        name, rows = "Hint", [("Looking for the best way on…", theme.MUTED, False)]
    elif offset is not None:
        text = (
            f"Cells watched {offset} ticks from now."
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
        y = ui.buttons(area.move_to(y=y + ui.px(5)), [scene.key_button("Walk it", "confirm")])
    elif name == "Danger":
        row = Rect(area.x, y + ui.px(2), area.width, ui.px(22))
        ui.keycap("earlier", row.midleft)
        ui.keycap("later", (row.right - ui.keycap_width("later"), row.centery))
        share = (offset or 0) / DANGER_TICKS
        ui.slider(
            row.inflate(-ui.px(64), 0), "Time", share, lambda to: scene.way.slide_danger(to * DANGER_TICKS)
        )
        y = row.bottom
    ui.surface.fill(theme.LINE, (area.x, y + ui.px(8), area.width, 1))
    return y + ui.px(18)
