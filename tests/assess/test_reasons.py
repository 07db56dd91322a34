"""How an assessment labels its figures, and which reasons it gives."""

from fractions import Fraction

from footpad.planning.solution import Solution
from footpad.studies.assessments.blame import blame
from footpad.studies.assessments.blind.path import blind_path
from footpad.studies.assessments.blind.walker import Slip
from footpad.studies.assessments.changes import worth_trying
from footpad.studies.assessments.figures import Figure
from scenes import level


def test_a_search_that_proved_nothing_is_not_shown_as_exact():
    figure = Figure.solved(Solution(None, exact=False, bound=Fraction(1, 2)))
    assert (figure.is_exact, figure.headline, figure.chance, figure.at_most) == (False, "none found", 0, 0.5)


def test_risky_cells_up_to_two_steps_apart_are_one_stretch():
    slips = {Slip(1, 0, "heard", (x, 0), x): risk for x, risk in [(1, 0.125), (3, 0.125), (6, 0.5)]}
    stretches = blame(slips, blind_path(level("@.......>"))).stretches
    assert [(first, last, share.risk) for first, last, share in stretches] == [(6, 6, 0.5), (1, 3, 0.25)]


def test_removing_a_sentry_who_carries_loot_is_not_tried():
    drawn = level("@....>\n.1..2.", {"facing": "n", "pocket": "loot"}, "n")
    slips = {Slip(1, 0, "heard", (1, 0), 1): 0.5, Slip(2, 0, "heard", (4, 0), 4): 0.25}
    changes = worth_trying(drawn, slips, blame(slips, blind_path(drawn)))
    assert [change.sentry for change in changes if change.kind == "sentry"] == [2]
