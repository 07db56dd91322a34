import json
import re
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
    "intelligence": 7,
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
    assert wight.traits == {"stun-immune", "elite", "no-breath", "clots"}
    assert wight.sense_range("darkvision") == 12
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


def wight(tmp_path, **changes):
    return load_creature(saved(tmp_path, WIGHT | changes))


def test_the_undead_think_from_intelligence_8(tmp_path):
    thinker = wight(tmp_path, intelligence=8)
    assert (thinker.mind, thinker.osr.con, "no-breath" in thinker.traits) == ("intelligent", 0, True)


@pytest.mark.parametrize(
    ("senses", "darkvision", "blindsight"),
    [
        ({}, 0, 0),
        ({"darkvision": "30 ft.", "truesight": "120 ft."}, 24, 0),
        ({"blindsight": "30 ft. or 10 ft. while deafened", "tremorsense": "15 ft."}, 0, 6),
        ({"darkvision": "yes"}, float("inf"), 0),
    ],
)
def test_senses_keep_their_range(senses, darkvision, blindsight, tmp_path):
    made = wight(tmp_path, senses=senses)
    assert (made.sense_range("darkvision"), made.sense_range("blindsight")) == (darkvision, blindsight)


@pytest.mark.parametrize(
    ("name", "desc", "keen"),
    [
        ("Keen Smell", "", {"keen-hearing"}),
        ("Keen Sight", "", {"keen-sight"}),
        ("Keen Senses", "It is sharp of sight and hearing.", {"keen-hearing", "keen-sight"}),
        ("Stench", "What a smell, and what a sight.", set()),
    ],
)
def test_keen_senses_are_told_apart(name, desc, keen, tmp_path):
    made = wight(tmp_path, special_abilities=[{"name": name, "desc": desc}])
    assert made.traits & {"keen-hearing", "keen-sight"} == keen


def worn(value, *pieces):
    return {"value": value, "armor": [{"index": piece} for piece in pieces]}


@pytest.mark.parametrize(
    ("listed", "ac", "clanks"),
    [
        ([worn(13), worn(15, "shield")], 15, False),
        ([worn(12), worn(15) | {"type": "spell"}], 12, False),
        ([worn(13, "chain-shirt")], 13, False),
        *(([worn(14, piece)], 14, True) for piece in ("padded-armor", "scale-mail", "half-plate-armor")),
        (16, 16, False),
    ],
)
def test_armour_counts_a_shield_and_may_clank(listed, ac, clanks, tmp_path):
    made = wight(tmp_path, armor_class=listed)
    assert (made.srd5.ac, "clanking" in made.traits) == (ac, clanks)


@pytest.mark.parametrize(
    ("rest", "dice"),
    [
        (" plus 3 (1d6) fire damage.", "1d8+1d6"),
        (", or 8 (1d10 + 3) with two hands, plus 3 (1d6) fire damage.", "1d8+1d6"),
        (", or 3 (1d6) when it is tired.", "1d8"),
        (", and the target must save or take 1 cold damage plus 3 (1d6) fire damage.", "1d8"),
        (". An hour later it rots, and 3 (1d6) more follows.", "1d8"),
    ],
)
def test_a_weapon_has_only_the_damage_of_every_hit(rest, dice, tmp_path):
    desc = f"Melee Weapon Attack: reach 5 ft. Hit: 7 (1d8 + 3) slashing damage{rest}"
    claw = {"name": "Claw", "desc": desc, "attack_bonus": 5, "damage": [SLASH, {"damage_dice": "1d6"}]}
    assert str(wight(tmp_path, actions=[claw]).weapons[0].damage) == dice


def test_a_thrown_weapon_has_its_range_and_sneak_attack_its_dice(tmp_path):
    desc = "Melee or Ranged Weapon Attack: reach 5 ft. or range 20/60 ft."
    made = wight(
        tmp_path,
        actions=[{"name": "Hatchet", "desc": desc, "attack_bonus": 5, "damage": [SLASH]}],
        special_abilities=[{"name": "Sneak Attack (1/Turn)", "desc": "It adds 10 (3d6)."}],
    )
    assert (made.weapons[0].range, made.weapons[0].traits) == (4, {"blade", "thrown"})
    assert str(made.srd5.sneak_attack) == "3d6"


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


@pytest.mark.skipif(not REAL.exists(), reason="the real monsters are not part of the project")
def test_every_real_weapon_has_the_average_and_range_that_its_stat_block_prints():
    for entry, monster in zip(json.loads(REAL.read_text("utf-8")), load_monsters(REAL), strict=True):
        texts = {action["name"].lower(): action["desc"] for action in entry.get("actions", [])}
        for weapon in monster.creature.weapons:
            text, dice = texts[weapon.name], weapon.damage.plus(monster.creature.srd5.damage_bonus)
            assert (dice.least + dice.most) // 2 == sum(map(int, re.findall(r"(?:Hit:|plus) (\d+)", text)))
            assert weapon.range == max(1, *(int(n) // 5 for n in re.findall(r"(?:reach|range) (\d+)", text)))
