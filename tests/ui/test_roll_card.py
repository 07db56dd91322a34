"""The roll card shows every die."""

import pygame
import pytest

from footpad.dice.seeded import SeededDice
from footpad.ui.kit.widgets import Ui
from footpad.ui.panels.die_faces import faces_of
from footpad.ui.panels.roll_card import RollCard

BOARD = pygame.Rect(0, 0, 900, 560)


def drawn(*rolls):
    card, ui = RollCard(), Ui(pygame.Surface((1280, 720)), 1, None)
    for text, faces in rolls:
        dice = SeededDice(0, forced=faces)
        dice.roll("Roll", text)
        card.rolls += dice.rolls
    card.update(1)
    card.draw(ui, BOARD, (0, 0))
    return ui.texts


@pytest.mark.parametrize(
    ("text", "faces", "written"),
    [
        ("12d6", [1, 2, 3] * 4, "123" * 4),
        ("30d6>=5", [2, 5] * 15, "25" * 15),
        ("2d6ro1!kh1", [1, 6, 3, 4], "16!34"),
        ("3dF", [-1, 0, 1], "−0+"),
        ("d6min3", [2], "32"),
    ],
)
def test_every_die_is_drawn(text, faces, written):
    assert "".join(words for words, _ in drawn((text, faces)) if len(words) == 1) == written


def test_huge_pools_stay_on_the_board():
    texts = drawn(*[("1000d6!", [])] * 4)
    assert texts and all(BOARD.contains(rect) for _, rect in texts)


@pytest.mark.parametrize(
    ("text", "faces", "written"),
    [("d20", [7, 4], "47"), ("d20ro1", [1, 7, 4], "174"), ("d20min9", [2, 3], "9293")],
)
def test_the_die_that_disadvantage_threw_away_is_drawn_too(text, faces, written):
    dice = SeededDice(0, forced=faces)
    dice.roll("Roll", text, disadvantage=True)
    shown = [
        (die.value, die.face) if die.value != die.face else (die.face,) for die, *_ in faces_of(dice.rolls[0])
    ]
    assert "".join(str(number) for die in shown for number in die) == written
