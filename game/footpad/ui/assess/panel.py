"""Draws an assessment's table and its reasons, as far as they are known."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from footpad.sim.goals import GOALS
from footpad.space.cells import Cell
from footpad.studies.assessments import wording
from footpad.studies.assessments.findings import SNEAKS, Findings
from footpad.ui.assess.marks import LISTED, RISK
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import HEADING, SMALL, Scroll, Ui


class _Row(NamedTuple):
    figure: str
    text: str
    at: Cell | None = None
    colour: theme.Colour = RISK


def draw_panel(ui: Ui, area: Rect, found: Findings, doing: str | None, scroll: Scroll) -> Cell | None:
    """Returns the cell that the line under the pointer is about."""
    y = ui.text("Will they get in?", area.topleft, theme.GOLD, 22, bold=True).bottom
    about, colour = (f"{doing}…", theme.TEAL) if doing else (f"Under {found.level.rules.name}", theme.MUTED)
    y = ui.text(about, (area.x, y), colour, SMALL, width=area.width).bottom + ui.px(8)
    pointed, body = None, Rect(area.x, y, area.width, area.bottom - y)
    with ui.scrolling(body, scroll) as top:
        y = _draw_table(ui, body.move_to(y=top), found) + ui.px(10)
        for line in wording.advice(found) if found.blame and found.blame.stretches else wording.why(found):
            y = ui.paragraph(line, (area.x, y), area.width, theme.TEXT, 13) + ui.px(4)
        for title, rows in _lists(found):
            y = ui.heading(title, (area.x, y + ui.px(8)), area.width) if rows else y
            for row in rows[:LISTED]:
                rect = _draw_row(ui, area.move_to(y=y), row)
                y, pointed = rect.bottom, row.at if ui.hovering(rect) else pointed
        y += ui.px(8)
        for note in wording.small_print(found):
            y = ui.paragraph(note, (area.x, y), area.width, theme.FAINT, SMALL) + ui.px(3)
        scroll.height = y - top
    return pointed


def _draw_table(ui: Ui, area: Rect, found: Findings) -> int:
    gap, first = ui.px(4), area.width * 28 // 100
    width = (area.width - first) // len(GOALS)
    middles = [area.x + first + width * n + (width + gap) // 2 for n in range(len(GOALS))]
    y = area.y
    for goal, x in zip(GOALS, middles, strict=True):
        name = ui.text(goal.title(), (x, area.y), size=13, bold=True, anchor="midtop")
        meaning = wording.GOAL_MEANINGS[goal]
        y = ui.text(meaning, name.midbottom, theme.MUTED, HEADING, anchor="midtop", width=width).bottom
    for sneak in SNEAKS:
        row = Rect(area.x, y + gap, first, ui.line_height(13) + 2 * ui.line_height(HEADING) + gap)
        name = ui.text(sneak.title(), row.topleft, size=13, bold=True)
        ui.paragraph(wording.SNEAK_MEANINGS[sneak], name.bottomleft, first, theme.MUTED, HEADING)
        for goal, x in zip(GOALS, middles, strict=True):
            box = row.move_to(width=width - gap).move_to(centerx=x)
            ui.box(box)
            if (figure := found.table.get((sneak, goal))) is None:
                ui.text("…", box.center, theme.FAINT, 18, anchor="center")
                continue
            colour, size = theme.chance_colour(figure.rate), 19 if "%" in figure.headline else 14
            above, below = (x, box.centery + ui.px(5)), (x, box.centery + ui.px(4))
            ui.text(figure.headline, above, colour, size, bold=True, anchor="midbottom", width=box.width)
            ui.text(figure.detail, below, theme.MUTED, HEADING, anchor="midtop", width=box.width)
        y = row.bottom
    return y


def _lists(found: Findings) -> list[tuple[str, Sequence[_Row]]]:
    if (blame := found.blame) is None:
        return []
    survey, rough = found.level.survey, wording.rough
    sentries = [
        _Row(rough(each.risk), wording.deed(found, each), each.at) for each in blame.sentries.values()
    ]
    stretches = [
        _Row(rough(each.share.risk), f"{letter}: {wording.stretch(found, each)}", each.share.at)
        for letter, each in zip(wording.LETTERS, blame.stretches, strict=False)
    ]
    members = [_Row(rough(each.risk), survey.names[who], each.at) for who, each in blame.members.items()]
    changes = [
        _Row(each.ghost.headline, each.change.words, each.change.at, theme.TEAL)
        for each in found.changes or ()
        if each.ghost.rate
    ]
    return [
        ("Who notices a blind sneak first", sentries),
        ("Where on the path", stretches),
        ("Who gives the party away", members if survey.sneaks_as_party else []),
        ("The blind ghost chance, after one change", changes),
    ]


def _draw_row(ui: Ui, area: Rect, row: _Row) -> Rect:
    indent = ui.px(56)
    lines = ui.lines(row.text, area.width - indent, 13)
    rect = area.move_to(height=len(lines) * ui.line_height(13) + ui.px(2))
    if row.at and ui.hovering(rect):
        ui.box(rect, theme.CARD, radius=4)
    ui.text(row.figure, (rect.x + indent - ui.px(8), rect.y), row.colour, 13, bold=True, anchor="topright")
    ui.paragraph(row.text, (rect.x + indent, rect.y), area.width - indent, theme.TEXT, 13)
    return rect
