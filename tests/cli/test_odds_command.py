"""`footpad odds`, `rules` and `check`."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from footpad.cli.app import main

CASES = Path(__file__).parents[3] / "shared/cases"


@pytest.fixture
def footpad(capsys):
    def run(words, *more, code=0):
        with pytest.raises(SystemExit) as stop:
            main([*words.split(), *map(str, more)])
        out, err = capsys.readouterr()
        assert stop.value.code == code, err
        return err if code else out

    return run


@pytest.mark.skipif(not CASES.exists(), reason="the worked cases are not part of the project")
@pytest.mark.parametrize("file", ["odds-5e.json", "odds-other.json"])
def test_independently_worked_cases(file, footpad):
    for case in json.loads((CASES / file).read_text()):
        answer = json.loads(footpad("", *case["args"], "--json"))
        assert {key: answer[key] for key in case["expect"]} == case["expect"], case["name"]


def test_the_table_shows_percentages_fractions_and_bars(footpad):
    rows = [line.split() for line in footpad("odds sneak --attacker thief --target guard").splitlines()]
    assert ["unnoticed", "70.0%", "7/10", "█" * 21] in rows


def test_the_approach_can_be_included(footpad):
    # Half of the approaches pass, and with advantage 1 − (7/20)² of the attacks hit.
    outcomes = json.loads(footpad("odds takedown --with-approach --json"))["outcomes"]
    assert (outcomes["noticed"], outcomes["silent-kill"]) == ("1/2", "351/800")


def test_a_sweep_is_csv_in_which_text_is_no_formula(footpad):
    rows = list(
        csv.DictReader(
            footpad(
                "odds sneak --csv --vary target.srd5.perception=-1..0 --vary target.name==1+1"
            ).splitlines()
        )
    )
    assert [(row["target.srd5.perception"], row["unnoticed"]) for row in rows] == [
        ("-1", "0.55"),
        ("0", "0.5"),
    ]
    assert rows[0]["target.name"] == "'=1+1"


def test_an_impossible_row_does_not_stop_a_sweep_or_its_chart(footpad, tmp_path):
    shown = footpad(
        "odds strike --weapon Sling --vary situation.distance=6..7 --set target.name=$^$ --chart",
        tmp_path / "c.png",
    )
    assert "out of range" in shown.splitlines()[-1]
    with Image.open(tmp_path / "c.png") as chart:
        assert len(chart.getcolors(2**24)) > 10


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("odds choke", "has no action 'choke'"),
        ("odds choke --rules sentry-removal --target ooze", "does not breathe"),
        ("odds strike --weapon slong", "Did you mean 'sling'"),
        ("odds strike --target gaurd", "Did you mean 'guard'"),
        ("odds strike --set situation.lihgt=dark", "Did you mean 'light'"),
        ("odds strike --rules sentry-removal --set choice.rid=1", "Did you mean 'ride'"),
        ("odds snipe --rules stealth-as-combat --set situation.state=calm", "no state 'calm'"),
        ("odds strike --vary target.srd5.hp=1..999999", "limit"),
        ("odds strike --plugin nowhere.py", "no such plug-in"),
        ("rules stone", "Did you mean 'stones'"),
    ],
)
def test_bad_input_exits_2_and_says_why(words, message, footpad):
    assert message in footpad(words, code=2)


def test_names_reach_the_terminal_as_text(footpad):
    assert "[red]\ufffd[2J" in footpad("odds sneak --set", 'target.name="[red]\\u001b[2J"')


def test_odds_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "footpad", "odds", "strike"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "pydantic" in loaded
    assert not loaded & {"numpy", "pygame", "scipy", "matplotlib", "rich"}


def test_rules_marks_published_values_rulings_and_changes(footpad):
    listed = json.loads(footpad("rules --json --set rules.ac-check.die=20"))["resolvers"]
    assert listed["sentry-removal"]["parameters"]["helmet_save"]["origin"] == "published"
    die = listed["ac-check"]["parameters"]["die"]
    assert (die["value"], die["origin"], die["changed"]) == (20, "ruling", True)
    assert "cut-throat" in footpad("rules --rules sentry-removal")


def test_check_tells_files_apart_and_prints_costs(footpad, tmp_path):
    texts = {
        "level": 'map = "@.>"',
        "ruleset": 'extends = "sneak-attack"',
        "creature": "[murpg]\nhealth = 3\ncritical = 6",
    }
    files = [tmp_path / f"{number}.toml" for number in range(3)]
    for file, text in zip(files, texts.values(), strict=True):
        file.write_text(text)
    assert [report["kind"] for report in json.loads(footpad("check --json", *files))["files"]] == list(texts)
    assert "Critical Hit costs level 8" in footpad("check", files[2])


def test_check_reports_every_bad_file(footpad, tmp_path):
    (tmp_path / "empty.toml").write_text("")
    complaint = footpad("check guard", tmp_path / "empty.toml", tmp_path / "gone.toml", code=2)
    assert "cannot tell what this is" in complaint
    assert "gone.toml: there is no such file" in complaint


def test_a_chart_of_two_sweeps_has_a_panel_for_each_value_of_the_second(footpad, tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda figure, *_, **__: drawn.append(figure))
    footpad(
        "odds sneak --vary target.srd5.perception=0,5 --vary attacker.srd5.stealth=0,2 --chart",
        tmp_path / "c.png",
    )
    curves = {
        axes.get_title(): line.get_xydata().tolist()
        for axes in drawn[0].axes
        for line in axes.lines
        if line.get_label() == "unnoticed"
    }
    # A d20 must beat 10 + Perception - Stealth.
    assert curves == {
        "attacker.srd5.stealth = 0": [[0, 10 / 20], [5, 5 / 20]],
        "attacker.srd5.stealth = 2": [[0, 12 / 20], [5, 7 / 20]],
    }


def test_the_alarm_and_the_pocket_can_be_set(footpad, tmp_path):
    (rules := tmp_path / "tense.toml").write_text(
        'extends = "silent-takedown"\nstealth = "tense"\n'
        '[define.tense]\nsneak = """\nif roll("Nerve", "d6") > alarm + (2 if target_has_pocket else 0):\n'
        '    return "unnoticed"\nreturn "noticed"\n"""\n'
    )
    asked = "odds sneak --json --set situation.alarm=1 --set situation.target_has_pocket={} --rules"
    chances = [json.loads(footpad(asked.format(has), rules))["outcomes"] for has in ("true", "false")]
    assert [each["unnoticed"] for each in chances] == ["1/2", "5/6"]
