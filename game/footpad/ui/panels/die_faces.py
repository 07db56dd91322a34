"""How one die looks on the roll card. Each thing that can become of a die has a shape of its own."""

import re
from math import sin
from typing import NamedTuple

import pygame
from pygame import Vector2

from footpad.dice.record import Roll
from footpad.dice.thrown import ThrownDie
from footpad.ui.kit import theme
from footpad.ui.kit.theme import Colour
from footpad.ui.kit.widgets import Ui

_IVORY = (240, 236, 224)
_DROPPED = re.compile(r"advantage: dropped (\d+)")


class DieFace(NamedTuple):
    die: ThrownDie
    corners: int = 4
    fudge: bool = False
    discarded: bool = False


def faces_of(roll: Roll) -> list[DieFace]:
    """Every die of the roll, in the order thrown."""
    if not roll.pools:
        corners = 6 if "d20" in roll.dice or "d12" in roll.dice else 4
        kept = [DieFace(ThrownDie(face, face), corners) for face in roll.faces]
        # Plain dice record the roll that advantage or disadvantage threw away only in words.
        if len(kept) == 1 and (other := _DROPPED.search(roll.remark)):
            kept.append(DieFace(ThrownDie(int(other[1]), int(other[1])), corners, discarded=True))
        return kept
    return [
        DieFace(die, 6 if pool.sides in (12, 20) else 4, pool.fudge, pool.discarded)
        for pool in roll.pools
        for die in pool.dice
    ]


def faces_to_force(roll: Roll) -> list[int]:
    """Faces that bring this result again. Advantage and disadvantage take two sets."""
    if roll.pools or not (other := _DROPPED.search(roll.remark)):
        return roll.thrown
    # Of several dropped dice only the sum is recorded, so the kept ones stand in for them.
    return roll.thrown + ([int(other[1])] if len(roll.faces) == 1 else roll.thrown)


def draw_die(ui: Ui, centre: Vector2, size: int, face: DieFace, *, forced: bool, tumble: float) -> None:
    """`size` is in a 1280×720 window's pixels, and `tumble` falls from 1 to 0 as the die lands."""
    die, unit, surface = face.die, ui.px(size), ui.surface
    centre = centre - (0, ui.px(8) * tumble * abs(sin(tumble * 7)))
    reach, tilt = (0.5, 30) if face.corners == 6 else (0.56, 45)
    turns = [tilt + 200 * tumble**2 + 360 * n / face.corners for n in range(face.corners)]
    outline = [centre + Vector2(unit * reach, 0).rotate(turn) for turn in turns]
    struck = face.discarded or die.fate in ("dropped", "rerolled")
    solid = bool(tumble) or not (struck or die.fate == "not counted")
    body = theme.MIND if forced else _IVORY
    pygame.draw.polygon(surface, body if solid else theme.CARD, outline)
    pygame.draw.aalines(surface, body if solid or forced else theme.FAINT, True, outline)
    if tumble:
        return
    if struck:
        _line(ui, theme.BAD, [centre + Vector2(-0.38, 0.38) * unit, centre + Vector2(0.38, -0.38) * unit], 1)
    words = "−0+"[die.value + 1] if face.fudge and abs(die.value) <= 1 else str(die.value)
    height = round(size * (0.62 if face.fudge and die.value else min(0.46, 1.2 / len(words))))
    _write(ui, words, centre, theme.NIGHT if solid else theme.MUTED, height)
    _draw_badges(ui, centre, size, face)


def _draw_badges(ui: Ui, centre: Vector2, size: int, face: DieFace) -> None:
    """Each has its own corner, since one die may be raised, explode and be counted."""
    die, surface = face.die, ui.surface
    corner, radius, height = ui.px(size) * 0.37, ui.px(size) * 0.2, round(size * 0.33)
    if die.exploded:
        at = centre + Vector2(corner, -corner)
        star = [at + Vector2(radius * (0.9 if n % 2 else 1.35), 0).rotate(22.5 * n) for n in range(16)]
        pygame.draw.polygon(surface, theme.GOLD, star)
        pygame.draw.aalines(surface, theme.NIGHT, True, star)
        _write(ui, "!", at, theme.NIGHT, height)
    if die.fate == "counted" and not face.discarded:
        at = centre + Vector2(corner, corner)
        pygame.draw.aacircle(surface, theme.PANEL, at, radius + 1)
        pygame.draw.aacircle(surface, theme.GOOD, at, radius)
        tick = [at + Vector2(point) * radius for point in ((-0.55, 0), (-0.15, 0.42), (0.55, -0.45))]
        _line(ui, theme.NIGHT, tick, 2)
    if die.fate == "rerolled":  # An arrow to the die that took its place.
        at = centre + Vector2(corner * 1.2, 0)
        arrow = [at + Vector2(radius * 0.9, 0).rotate(turn) for turn in (0, 120, 240)]
        pygame.draw.polygon(surface, theme.TEXT, arrow)
        pygame.draw.aalines(surface, theme.TEXT, True, arrow)
    if die.value != die.face:  # What it showed before it was raised.
        at = centre + Vector2(-corner, corner)
        pygame.draw.aacircle(surface, theme.PANEL, at, radius * 1.15 + 1)
        pygame.draw.aacircle(surface, theme.SOUND, at, radius * 1.15)
        _write(ui, str(die.face), at, theme.NIGHT, round(height * min(1, 1.7 / len(str(die.face)))))


def _line(ui: Ui, colour: Colour, points: list[Vector2], width: float) -> None:
    for lower in range(max(1, ui.px(width))):
        pygame.draw.aalines(ui.surface, colour, False, [point + Vector2(0, lower - 0.5) for point in points])


def _write(ui: Ui, words: str, at: Vector2, colour: Colour, height: int) -> None:
    ui.text(words, (round(at.x), round(at.y)), colour, max(height, 6), bold=True, anchor="center")
