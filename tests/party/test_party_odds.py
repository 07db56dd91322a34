"""`footpad odds` and `footpad.odds` with several attackers."""

import csv
import json
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from PIL import Image

import footpad
from footpad.cli.app import main

BONUSES = {"Ann": 9, "Bo": -1, "Cy": 2}
# Stealth must beat the commoner's passive Perception of 10.
ALONE = {name: Fraction(10 + bonus, 20) for name, bonus in BONUSES.items()}


def at_least(count):
    ways = (way for way in product((0, 1), repeat=len(ALONE)) if sum(way) >= count)
    return sum(prod(p if ok else 1 - p for p, ok in zip(ALONE.values(), way, strict=True)) for way in ways)


EXPECTED = {
    "unseen": ALONE["Ann"],
    "each": at_least(3),
    "all": at_least(3),
    "half": at_least(2),
    "best": ALONE["Ann"],
    "worst": ALONE["Bo"],
}


@pytest.fixture
def party(tmp_path):
    for name, bonus in BONUSES.items():
        (tmp_path / f"{name}.toml").write_text(f'name = "{name}"\n[srd5]\nhp = 5\nstealth = {bonus}\n')
    return [tmp_path / f"{name}.toml" for name in BONUSES]


@pytest.fixture
def odds(capsys, party):
    def run(*words, code=0):
        with pytest.raises(SystemExit) as stop:
            main(["odds", *map(str, words), *(f"--attacker={file}" for file in party)])
        out, err = capsys.readouterr()
        assert stop.value.code == code, err
        return err if code else out

    return run


@pytest.mark.parametrize("way", EXPECTED)
def test_each_way_of_rolling(party, way):
    found = footpad.odds("sneak", attacker=party, settings={"rules.world.party": way})
    assert (found.outcomes["unnoticed"], found.party, found.members) == (EXPECTED[way], way, ALONE)


def test_with_no_way_chosen_it_uses_each_and_says_so(odds):
    assert "this uses `each`" in odds("sneak") and "Bo" in odds("sneak")
    assert "this uses" not in odds("sneak", "--set", "rules.world.party=each")
    found = json.loads(odds("sneak", "--json"))
    assert (found["party"], found["outcomes"]["unnoticed"]) == ("each", str(EXPECTED["each"]))
    assert found["members"] == {name: str(chance) for name, chance in ALONE.items()}


def test_a_ruleset_file_may_choose_the_way(party, tmp_path):
    (rules := tmp_path / "house.toml").write_text('extends = "silent-takedown"\n[world]\nparty = "half"\n')
    assert footpad.odds("sneak", attacker=party, rules=rules).outcomes["unnoticed"] == EXPECTED["half"]


def test_the_ways_can_be_swept_into_csv_json_and_a_chart(odds, tmp_path):
    sweep, ways = ("sneak", "--vary", "rules.world.party=each,half,best"), ["each", "half", "best"]
    rows = list(csv.DictReader(odds(*sweep, "--csv", "--chart", tmp_path / "a.png").splitlines()))
    assert [float(row["unnoticed"]) for row in rows] == [float(EXPECTED[way]) for way in ways]
    assert {float(row["Bo alone"]) for row in rows} == {0.45}
    assert [row["party"] for row in json.loads(odds(*sweep, "--json"))["rows"]] == ways
    assert "Cy alone" in odds(*sweep) and Image.open(tmp_path / "a.png").width
    odds("sneak", "--chart", tmp_path / "b.png")


def test_attacker_settings_change_every_member_and_namesakes_are_numbered(party):
    found = footpad.odds("sneak", attacker=[*party[:2], party[1]], settings={"attacker.srd5.stealth": 0})
    assert found.members == dict.fromkeys(["Ann", "Bo 2", "Bo 3"], Fraction(1, 2))
    assert found.outcomes["unnoticed"] == Fraction(1, 8)


def test_with_the_approach_all_sneak_up_and_the_first_acts(party):
    blow = footpad.odds("takedown", attacker="thief")
    passes = footpad.odds("sneak", attacker="thief").outcomes["unnoticed"] * ALONE["Bo"]
    found = footpad.odds("takedown", attacker=["thief", party[1]], with_approach=True)
    assert found.outcomes == {"noticed": 1 - passes} | {k: passes * v for k, v in blow.outcomes.items()}
    assert sum(found.figures["damage"].values()) == 1


def test_an_action_by_several_is_refused_with_a_cure(odds):
    assert "--with-approach" in odds("takedown", code=2)


def test_a_list_of_one_is_no_party_and_other_lists_are_checked():
    assert footpad.odds("sneak", attacker=["thief"]) == footpad.odds("sneak", attacker="thief")
    for wrong in ([], ["thief", 3], ["thief"] * 9):
        with pytest.raises(footpad.FootpadError):
            footpad.odds("sneak", attacker=wrong)
