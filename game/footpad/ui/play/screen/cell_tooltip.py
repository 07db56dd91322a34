"""What the tooltip says of the cell under the pointer."""

from footpad.planning.solver import unable_to_plan
from footpad.sim.game import Game
from footpad.space.cells import Cell
from footpad.studies.background.beeline import Beeline
from footpad.ui.kit import theme
from footpad.ui.kit.keys import Keys
from footpad.ui.panels.locks import carried
from footpad.ui.panels.noticing import who_notices
from footpad.ui.panels.tooltip import Row, about_cell, about_route
from footpad.ui.play.party_orders import member_at
from footpad.ui.play.screen.view import PlayView
from footpad.ui.play.selection import sentry_at

_PACES = {"crouch": "creep", "run": "run"}


def tooltip_rows(shown: PlayView, cell: Cell, keys: Keys) -> list[Row]:
    game, jobs = shown.game, shown.way.jobs
    if shown.modes.aiming:
        move = shown.modes.aimed_at(shown.game, cell)
        if refusal := shown.queries.refusal(move):
            return [(theme.sentence(refusal), theme.BAD, False)]
        heard, sentries = shown.queries.noise(move), game.state.sentries
        hearers = [
            game.name(s.id) for s in sentries if s.able and s.at in heard and s.id not in shown.queries.unseen
        ]
        earshot: list[Row] = [(f"In earshot: {', '.join(hearers) or 'nobody'}", theme.SOUND, False)]
        return [(f"{theme.title(move.verb)} here", theme.TEXT, True), *(earshot if heard else ())]
    if number := sentry_at(shown.queries, cell):
        thing = carried(game, game.state.sentries[number - 1])
        return [
            (game.name(number) + f" carries {thing}" * bool(thing), theme.TEXT, True),
            *([_how_to_rob(shown, number)] if thing else []),
            ("Click to target it and read its mind.", theme.MUTED, False),
        ]
    if member := member_at(game, cell):
        return [(game.name(member.id), theme.TEXT, True), ("Click to take control.", theme.MUTED, False)]
    rows = about_cell(game, cell, shown.queries.watching(cell))
    for body in game.state.sentries:
        if body.at == cell and body.down and body.inventory.pocket and not body.away:
            rows += [(f"Step here to take {carried(game, body)}.", theme.GOLD, False)] * (
                body.id not in shown.queries.unseen
            )
    if jobs.danger and shown.way.danger_offset is not None:
        share = theme.percent(jobs.danger.share.get(cell, 0))
        rows.append((f"Watched on {share} of the coming ticks.", theme.TEXT, False))
    if line := jobs.beelines.get(cell):
        pace = _PACES.get(game.state.player.stance, "walk")
        rows.append((f"Click to {pace} straight there:", theme.TEXT, False))
        rows += _about_beeline(game, line, brief=jobs.safer(cell) is not None)
        if route := jobs.safer(cell):
            name = f"Or {keys.label('confirm')} for the planner's way{shown.cost_of_help}:"
            rows += [
                ("The planner's way:" if jobs.hint else name, theme.TEAL, False),
                *about_route(game, route),
            ]
        elif cell in jobs.routes and not (line.route.chance or jobs.routes[cell]):
            reason = unable_to_plan(game)
            why = f"No route is planned while {reason}." if reason else "No unnoticed route found."
            rows.append((why, theme.MUTED, False))
    return rows


def _how_to_rob(shown: PlayView, number: int) -> Row:
    picking = "pick their pocket, or " * shown.queries.could_pick_pocket(number)
    return f"To take it, {picking}fell them and step on the body.", theme.GOLD, False


def _about_beeline(game: Game, line: Beeline, brief: bool) -> list[Row]:
    if line.route.chance:
        return about_route(game, line.route)[: 1 if brief else None]
    if line.locked:
        return [("A locked door is in the way", theme.BAD, True)]
    who = who_notices(game, line.route.ahead.events)
    return [(f"{who} on the way" if who else "You would not get there unnoticed", theme.BAD, True)]
