"""What the marks on the board mean."""

from functools import cache

import pygame
from pygame import Rect, Surface

from footpad.sim.setup.level import Level
from footpad.ui.board import sense_edges, tiles
from footpad.ui.board.cones import fill_for
from footpad.ui.board.shapes import pointer, swatch, tag
from footpad.ui.board.sprites import sprite, stamp
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui

_TERRAIN = {
    "*": "Foliage hides you",
    "c": "Low cover: crouch behind it",
    "~": "Noisy floor: crouch across",
    ",": "Soft floor quiets running",
}


def draw_legend(ui: Ui, area: Rect, columns: int, level: Level | None = None) -> int:
    """With a level, only what bears on that one. Returns the y below."""
    size, column, y = ui.px(26), area.width // columns, area.y
    for n, (meaning, image) in enumerate(_entries(ui, size, level).items()):
        rect = Rect(area.x + n % columns * column, area.y + n // columns * ui.px(34), size, size)
        stamp(ui.surface, image, rect.center)
        width = column - size - ui.px(12)
        top = rect.centery - len(ui.lines(meaning, width, SMALL)) * ui.line_height(SMALL) // 2
        ui.paragraph(meaning, (rect.right + ui.px(7), top), width, theme.MUTED, SMALL)
        y = rect.bottom
    return y


def _outlined(fill: Surface) -> Surface:
    """As a cone is on the board. The pale fill alone is lost on the panel."""
    pygame.draw.rect(image := fill.copy(), theme.MUTED, image.get_rect(), 1)
    return image


@cache
def _arrow(size: int) -> Surface:
    image = Surface((size, size), pygame.SRCALPHA)
    pointer(image, theme.TEXT, (size / 2, size / 2), -90, -size / 6, size / 6)
    return image


def _entries(ui: Ui, size: int, level: Level | None) -> dict[str, Surface]:
    ground = [each for each in _TERRAIN if not level or any(each in row for row in level.space.rows)]
    entries = {"Plain sight: you are spotted": fill_for("plain", size)}
    if not level or level.space.ambient != "bright" or ground:
        entries["A glimpse: you roll to stay unseen"] = fill_for("glimpse", size)
        entries["In a cone, but unseen"] = _outlined(fill_for("nothing", size))
    if not level:
        entries["Darkvision ends here"] = sense_edges.sample("darkvision", size)
        entries["Blindsight ends here"] = sense_edges.sample("blindsight", size)
    if not level or "~" in ground:
        entries["Where your noise would carry"] = swatch(size, theme.SOUND, 200, "dot")
    things = {
        ("Loot", "loot"): True,
        ("Optional loot", "optional"): not level or level.optional,
        ("Locked door", "lock"): not level or level.locks,
        ("Carries a key", "key"): not level or any(each.pocket == "key" for each in level.sentries),
        ("Exit", "exit"): True,
        ("Exit shut by the alarm", "exit-shut"): not level or level.ladder.shut(level.ladder.top),
    }
    return entries | {
        **{_TERRAIN[each]: tiles.tile(each, 0, size) for each in ground},
        **{meaning: sprite(name, size) for (meaning, name), shown in things.items() if shown},
        "A sentry's next step or turn. Dots edge its next cone": _arrow(size),
        "Suspicious, or searching (??)": tag("?", ui.px(14), theme.NIGHT, theme.GOLD),
        "Hunting you": tag("!", ui.px(14), theme.NIGHT, theme.BAD),
    }
