"""`footpad dice`."""

import json

import pytest

from footpad.cli.app import main


def run(capsys, *words, code=0):
    with pytest.raises(SystemExit, match=str(code)):
        main(["dice", *words])
    printed = capsys.readouterr()
    return printed.err if code else printed.out


def test_a_leading_minus_is_not_a_flag_and_gaps_are_left_out(capsys):
    answer = json.loads(run(capsys, "-d2*3", "+", "1", "--json"))
    assert (answer["distribution"], answer["mean"]) == ({"-5": "1/2", "-2": "1/2"}, "-7/2")


def test_the_chart_has_the_mean_and_the_chance_of_at_least_each_total(capsys):
    lines = run(capsys, "2d2kh1").splitlines()
    assert lines[1].startswith("mean 1.75")
    assert [line.split()[:4] for line in lines[-2:]] == [
        ["1", "25.0%", "100.0%", "1/4"],
        ["2", "75.0%", "75.0%", "3/4"],
    ]


@pytest.mark.parametrize("text", ["d10000", "100d100", "-3d10!", "d100min99*7", "d20*1000+d20", "99d6!kh1"])
def test_a_wide_range_fits_on_a_screen(capsys, text):
    lines = run(capsys, text).splitlines()
    assert len(lines) <= 46 and max(map(len, lines)) <= 100


@pytest.mark.parametrize(
    ("words", "complaint"),
    [("2d6 --jsno", "Did you mean '--json'"), ("2d", "is not dice"), ("1000d12 --json", "leave out --json")],
)
def test_bad_input_gets_one_message(capsys, words, complaint):
    assert complaint in run(capsys, *words.split(), code=2)
