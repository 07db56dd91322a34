"""Cones are drawn as their owners perceive."""

import pygame

from footpad.ui.board.board import Board
from footpad.ui.board.camera import Camera
from footpad.ui.board.sense_edges import BLINDSIGHT, DARKVISION
from scenes import game

ROOM = "\n".join(["@" + "." * 14, *["." * 15] * 3, "....1..........", *["." * 15] * 4])


def drawn(drawing=ROOM, reach=9, **creature):
    post = {"facing": "e", "range": reach, "creature": {"name": "Bat", "srd5": {"hp": 5}, **creature}}
    scene, surface = game(drawing, post, light="dark"), pygame.Surface((600, 360))
    camera = Camera.fitting(scene.space, surface.get_rect())
    Board(scene.level).draw(surface, camera, scene)
    return surface, camera


def cells_with(colour, surface, camera):
    """The columns of the sentry's row in which a line of this colour shows."""
    mask = pygame.mask.from_threshold(surface, colour, (40, 40, 40))
    cell = pygame.Mask((camera.size, camera.size), fill=True)
    return [x for x in range(15) if mask.overlap_area(cell, camera.rect((x, 4)).topleft) > camera.size // 2]


def test_each_edge_is_drawn_at_its_range():
    picture = drawn(senses={"darkvision": 6, "blindsight": 2})
    assert (cells_with(DARKVISION, *picture), cells_with(BLINDSIGHT, *picture)) == ([10], [2, 6])


def test_a_sense_with_no_limit_ends_with_the_cone():
    assert cells_with(DARKVISION, *drawn(traits=["darkvision"], reach=5)) == [9]
    assert cells_with(BLINDSIGHT, *drawn(traits=["blindsight"], reach=3)) == [1, 7]


def test_ordinary_eyes_have_no_edge_and_a_wall_hides_one():
    assert cells_with(DARKVISION, *drawn()) == []
    walled = "\n".join(line[:8] + "#" + line[9:] for line in ROOM.splitlines())
    assert cells_with(DARKVISION, *drawn(walled, senses={"darkvision": 6})) == []


def test_the_ring_is_filled_behind_the_sentry_and_beyond_its_cone():
    surface, camera = drawn(senses={"blindsight": 3}, reach=1)
    x, y = camera.rect((2, 4)).topleft
    red, _, blue, _ = surface.get_at((x + 4, y + 4))
    assert red > blue + 40
