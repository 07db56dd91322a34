"""Reading dice, and saying where they are wrong."""

import pickle
import re
from random import Random

import pytest

from dice.random_dice import random_text
from footpad.dice.seeded import SeededDice
from footpad.errors import FootpadError
from footpad.plugin import Expression, parse


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("4 D f", "4dF"),
        ("2d20KH + 5", "2d20kh1+5"),
        ("2d20kh-1", "2d20kh1-1"),
        ("4d6k3", "4d6kh3"),
        ("4d6 dl", "4d6dl1"),
        ("4d6kh3ro=1", "4d6ro1kh3"),
        ("6d10 cs ≥ 8", "6d10>=8"),
        ("6d6=6", "6d6cs=6"),
        ("4dFro-1", "4dFro-1"),
        ("0d6kh1", "0"),
        ("10-2d6kh1", "-2d6kh1+10"),
        ("1d6+-2", "1d6-2"),
        ("2*(1d4+1)", "1d4*2+2"),
        ("-(d4-(d6×2+1))*3", "-1d4*3+1d6*6+3"),
        ("5 (1d6 + 2)", "1d6+2"),
        ("1d6+1d4 fire", "1d6+1d4"),
        ("5 (1d6 + 2) Piercing damage plus 7 (2d6) poison damage", "1d6+2d6+2"),
        ("1 bludgeoning damage", "1"),
    ],
)
def test_dice_are_read_as_games_print_them(text, tidy):
    assert str(parse(text)) == tidy


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("2d6ro", "at the end, a face is missing"),
        ("2d6r1", "at character 4, .* only once, as in 2d6ro1"),
        ("1d6 fier", "at character 5, .*Did you mean 'fire'"),
        ("d20 advantage", "at character 5, found 'advantage'"),
        ("1d6 2", "at character 5, found '2'"),
        ("1d6*1d4", "at character 4, .*only by a whole number"),
        ("2*(1d6+1", "at character 3, this bracket is never closed"),
        ("(1d6+1d8)kh1", "at character 10, .*not on a sum"),
        ("d20+5>=15", "at character 6, .*not on a sum"),
        ("4d6kh3dl1", "at character 7, .*once"),
        ("2d6!!", "at character 5, .*once"),
        ("6d6!=6", "at character 4, .*6d6!cs=6"),
        ("d6*1000*1000", "at character 8, .*6 digits"),
        ("(" * 5000, "at character 21, .*limit of 20"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_gets_its_place_and_a_cure(text, complaint):
    with pytest.raises(FootpadError, match=complaint):
        parse(text)


def test_any_text_is_refused_at_a_place_or_rolls_and_round_trips():
    random, read = Random(0), 0
    for _ in range(4000):
        text = random_text(random)
        try:
            dice = parse(text)
        except FootpadError as error:
            place = re.search(r"is not dice: at (?:the end|character (\d+)), ", str(error))
            assert place and int(place[1] or 0) <= len(text), text
            continue
        read += 1
        assert parse(str(dice)) == dice, text
        assert dice.least <= SeededDice(read).roll("", dice) <= dice.most, text
    assert read > 300


def test_an_expression_keeps_its_released_shape():
    assert parse("(2d6+1)*1") == Expression(dice=((2, 6),), constant=1) == Expression(((2, 6),), 1)
    best = parse("2d20kh1-1d4+5")
    assert (best.dice, best.constant) == (((2, 20), (-1, 4)), 5)
    assert best != Expression(best.dice, best.constant)
    assert str(best.doubled()) == "2d20kh1+2d20kh1-2d4+5"
    assert pickle.loads(pickle.dumps(best)) == best
