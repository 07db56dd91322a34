import json
from pathlib import Path

import pytest

from footpad.errors import FootpadError
from footpad.formats.creature.conversion import import_monsters
from footpad.formats.creature.creatures import load_creature
from footpad.formats.creature.monsters import load_monsters
from footpad.formats.options.settings import SetValues
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.rules.core.odds import odds

REAL = Path(__file__).parents[3] / "shared/maps/srd-monsters.json"
SLASH = {"damage_type": {"index": "slashing"}, "damage_dice": "1d8+3"}
WIGHT = {
    "index": "bog-wight",
    "name": "Bog Wight",
    "size": "Large",
    "type": "undead",
    "hit_points": 45,
    "hit_dice": "6d10",
    "armor_class": [{"type": "natural", "value": 14}],
    "dexterity": 14,
    "constitution": 15,
    "intelligence": 8,
    "wisdom": 12,
    "senses": {"darkvision": "60 ft.", "passive_perception": 13},
    "proficiencies": [{"value": 4, "proficiency": {"index": "skill-stealth"}}],
    "condition_immunities": [{"index": "stunned"}],
    "legendary_actions": [{"name": "Sink"}],
    "actions": [
        {"name": "Wail", "desc": "It wails."},
        {
            "name": "Scythe",
            "desc": "Melee Weapon Attack: reach 10 ft.",
            "attack_bonus": 5,
            "damage": [{"from": {"options": [SLASH]}}, {"damage_dice": "1d4"}],
        },
        {
            "name": "Mud",
            "desc": "Ranged Weapon Attack: range 30/90 ft.",
            "attack_bonus": 4,
            "damage": [{"damage_dice": "1d6+2"}],
        },
    ],
}


def saved(tmp_path, data):
    (tmp_path / "m.json").write_text(json.dumps(data))
    return tmp_path / "m.json"


def test_a_monster_keeps_its_numbers_senses_immunities_and_weapons(tmp_path):
    wight = load_creature(saved(tmp_path, WIGHT))
    assert (wight.size, wight.mind) == ("large", "undead")
    assert wight.traits == {"darkvision", "stun-immune", "elite", "no-breath", "clots"}
    assert wight.srd5.model_dump() == {
        "hp": 45,
        "ac": 14,
        "attack": 5,
        "damage_bonus": 3,
        "stealth": 4,
        "perception": 3,
    }
    assert (wight.osr.hd, wight.osr.hp, wight.osr.ac, wight.osr.thac0, wight.osr.con) == (6, 27, 5, 15, 0)
    weapons = [(str(weapon.damage), weapon.range, weapon.traits) for weapon in wight.weapons]
    assert weapons == [("1d8+1d4", 2, {"blade"}), ("1d6-1", 6, {"ranged"})]


def test_one_of_a_list_is_picked_by_name_or_index(tmp_path):
    saved(tmp_path, [WIGHT | {"index": "imp", "name": "Imp"}, WIGHT])
    assert {load_creature(f"m.json{pick}", tmp_path).name for pick in (":bog wight", "#bog-wight")} == {
        "Bog Wight"
    }
    for pick, message in (("", "holds 2 monsters"), ("#bog-white", "Did you mean 'bog-wight'")):
        with pytest.raises(FootpadError, match=message):
            load_creature(f"m.json{pick}", tmp_path)


def test_importing_writes_creature_files_says_what_is_lost_and_overwrites_none(tmp_path):
    source = saved(tmp_path, [WIGHT, WIGHT | {"name": "../Imp"}])
    assert "Left out: Wail, legendary actions" in import_monsters(source, tmp_path / "cast")[0]
    assert load_creature(tmp_path / "cast/bog-wight.toml") == load_creature(f"{source}:Bog Wight")
    assert (tmp_path / "cast/imp.toml").is_file()
    with pytest.raises(FootpadError, match="there already"):
        import_monsters(source, tmp_path / "cast")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "not a 5e-database"),
        ([WIGHT, 3], "not a 5e-database"),
        (WIGHT | {"hit_points": "lots"}, "Bog Wight, hit_points"),
        (WIGHT | {"size": "Vast"}, "unknown size"),
    ],
)
def test_other_json_is_refused(data, message, tmp_path):
    with pytest.raises(FootpadError, match=message):
        load_monsters(saved(tmp_path, data))


@pytest.mark.skipif(not REAL.exists(), reason="the real monsters are not part of the project")
@pytest.mark.parametrize("name", shipped_rulesets())
def test_every_real_monster_can_sneak_and_fight(name):
    rules = load_ruleset(name)
    attack = next(action.name for action in rules.actions if action.kind == "attack")
    for monster in load_monsters(REAL):
        for action in ("sneak", attack):
            situation = pose(rules, action, monster.creature, monster.creature, None, SetValues())
            assert sum(odds(rules, action, situation).outcomes.values()) == 1
