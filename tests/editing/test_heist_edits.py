"""A level with an alarm ladder, locks and optional loot stays whole through edits."""

from pathlib import Path

import pytest

from footpad.editing import ladder_edits
from footpad.editing import level_edits as edits
from footpad.editing.level_edits import Thing
from footpad.editing.level_source import Source
from footpad.editing.reframing import crop
from footpad.editing.sketch import sketch
from footpad.formats.level.levels import level_from_text
from footpad.formats.options.overrides import Overrides

HEIST = Source.parse("""\
optional = [[1, 1]]
map = '''
#########
#$..#..$#
#@..+...#
#>..#..>#
#########
'''

[alarm]
every = 60

[[rung]]
wake = true

[[lock]]
at = [4, 2]

[[sentry]]
route = [[2, 1]]
pocket = "key"
reroute = {rung = 2, route = [[5, 1], {at = [6, 3], wait = 2}]}

[[rung]]
shut = [[7, 3]]  # The back way.

[[sentry]]
route = [[3, 3]]
rung = 2
""")


def loaded(source):
    return level_from_text(source.text, Overrides())


def test_every_cell_shifts_with_the_map():
    moved = crop(HEIST, range(-2, 9), range(-1, 5))
    level = loaded(moved)
    assert (level.optional, level.locks[0].at, level.ladder.shut(2)) == ({(3, 2)}, (6, 3), {(9, 4)})
    assert [stop.at for stop in level.sentries[0].reroute.route] == [(7, 2), (8, 4)]
    assert crop(moved, range(2, 11), range(1, 6)).text == HEIST.text


def test_what_is_cropped_away_is_named_nowhere():
    level = loaded(crop(HEIST, range(4), range(5)))
    assert not (level.locks or level.ladder.shut(2) or level.sentries[0].reroute) and level.ladder.top == 2


def test_a_shut_exit_and_optional_loot_stay_so_when_moved():
    moved = edits.move(edits.move(HEIST, Thing("exit", 7, 3), (5, 3)), Thing("optional", 0), (3, 1))
    assert loaded(moved).ladder.shut(2) == {(5, 3)} and loaded(moved).needed_loot == ((7, 1),)
    assert not loaded(edits.remove(HEIST, Thing("exit", 7, 3))).ladder.shut(2)


def test_taking_the_ladder_down_leaves_a_sound_level():
    lower = ladder_edits.remove_top_rung(HEIST)
    assert (loaded(lower).sentries[0].reroute.rung, loaded(lower).sentries[1].rung) == (1, 1)
    assert not loaded(ladder_edits.remove_top_rung(lower)).ladder.rungs


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("at = [4, 2]", "at = [40, 2]", "lock 1: there is no door"),
        ("[[1, 1]]", "[[0, 0]]", "optional loot 1: 0,0 is in a wall"),
        ("[[7, 3]]", "[[6, 3]]", "rung 2: there is no exit"),
        ("[[5, 1],", "[[4, 1],", "sentry 1, on its later patrol: 4,1 is in a wall"),
        ("\nrung = 2", "\nrung = 3", "sentry 2: the level has 2 rungs"),
        ('"key"', '"key"\nkey = "red"', "sentry 1: no lock has key"),
    ],
)
def test_a_half_made_heist_is_shown_with_its_problem(old, new, problem):
    made = sketch(Source.parse(HEIST.text.replace(old, new)), Path(), Overrides())
    assert [each.text[: len(problem)] for each in made.problems] == [problem]
