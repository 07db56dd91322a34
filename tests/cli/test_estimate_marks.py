"""An estimate is marked where the rules read it, and nowhere else."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import footpad
from footpad.cli.app import main

NOTE = "Estimated from another system's numbers: [osr] of Orc."
COMMANDS = [
    "odds sneak --attacker orc.toml",
    "odds sneak --target orc.toml --vary target.osr.hp=3,4",
    "solve yard.toml",
    "check yard.toml",
    "playtest yard.toml --bot rusher --runs 1 --jobs 1",
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    Path("orc.toml").write_text('name = "Orc"\n[srd5]\nhp = 15\nac = 13\n')
    Path("gnoll.toml").write_text('name = "Gnoll"\n[osr]\nhp = 9\nstealth = 3\ndex_mod = 2\n')
    Path("yard.toml").write_text('player = "orc.toml"\nmap = "@...>"\n')

    def run(line):
        with pytest.raises(SystemExit) as stopped:
            main(line.split())
        printed = capsys.readouterr()
        assert not stopped.value.code, printed.err
        return printed

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_marks_the_estimates_that_its_rules_read(command, run):
    assert NOTE in " ".join(run(f"{command} --rules sentry-removal").out.split())
    assert '"estimated": {"osr": ["Orc"]}' in run(f"{command} --rules sentry-removal --json").out
    for flag in ("", "--json"):
        assert "stimated" not in run(f"{command} --rules silent-takedown {flag}").out


def test_csv_stays_clean_and_the_mark_goes_beside_it(run):
    printed = run("odds sneak --attacker orc.toml --rules sentry-removal --csv")
    assert (printed.err.strip(), len(printed.out.splitlines())) == (NOTE, 2)


def test_check_says_where_a_creatures_estimates_come_from(run):
    (report,) = json.loads(run("check gnoll.toml --json").out)["files"]
    assert report["notes"] == ["suits every ruleset, with [srd5] and [murpg] estimated from [osr]"]
    assert report["estimated"] == {"srd5": ["Gnoll"], "murpg": ["Gnoll"]}


def test_python_gets_the_marks_and_the_odds_of_the_estimated_numbers(run):
    estimated = footpad.odds("sneak", attacker="gnoll.toml")
    written = footpad.odds("sneak", settings={"attacker.srd5.stealth": 5})
    assert (estimated.estimated, written.estimated) == ({"srd5": ["Gnoll"]}, {})
    assert estimated.outcomes == written.outcomes
    # d20 + 5 beats a passive Perception of 10 on a 6 or more.
    assert estimated.outcomes["unnoticed"] == Fraction(15, 20)
    best = footpad.solve(footpad.load_level("yard.toml", rules="sneak-attack"))
    assert best.estimated == {"murpg": ["Orc"]}
