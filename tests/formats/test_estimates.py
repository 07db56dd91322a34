"""Sections that a creature lacks. The expected numbers are worked by hand from docs/creatures.md."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import footpad
from footpad.errors import FootpadError
from footpad.formats.creature.creatures import (
    change_creature,
    change_weapons,
    creature_from_table,
    creature_table,
    load_creature,
    shipped_creatures,
)
from footpad.formats.options.settings import SetValues
from footpad.formats.replays import load_replay
from footpad.formats.ruleset.question import pose
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.rules.core.fields import MOST
from footpad.rules.core.odds import SNEAK, odds
from footpad.sim.replay.playback import play_back

SECTIONS = ("srd5", "osr", "murpg")
ORC = {
    "name": "Orc",
    "srd5": {"hp": 15, "ac": 13, "attack": 5, "damage_bonus": 3, "stealth": 5, "perception": 2},
    "weapon": [{"name": "axe", "damage": "1d12"}, {"name": "knife", "damage": "2d6", "stones": 0}],
}
GNOLL = {
    "name": "Gnoll",
    "traits": ["rarely-surprised"],
    "osr": {"hp": 9, "ac": 5, "thac0": 18, "stealth": 3, "dex_mod": 2, "armour_stealth": -1},
    "weapon": [{"name": "flail", "damage": "2d4"}],
}
AGENT = {
    "name": "Agent",
    "murpg": {"health": 4, "close": 3, "ranged": 5, "bonus": 1, "defense": 2, "stealth": 3, "agility": 3},
    "weapon": [{"name": "gun", "stones": 2, "multiplier": 2}, {"name": "club", "stones": 9, "damage": "1d4"}],
}


def has(section, **expected):
    assert {key: getattr(section, key) for key in expected} == expected


def weapons(creature):
    return [(str(each.damage), each.stones, each.estimated) for each in creature.weapons]


def test_from_fifth_edition():
    orc = creature_from_table(ORC)
    assert orc.estimated == {"osr", "murpg"}
    has(orc.srd5, **ORC["srd5"])
    has(orc.osr, hp=10, hd=2, con=10, ac=6, dex_ac=-2, thac0=15, save=15, morale=7, stealth=3, dex_mod=2)
    has(orc.murpg, health=3, energy=9, close=4, ranged=4, defense=1, stealth=3, notice=3, agility=3)
    assert weapons(orc) == [("1d12", 3, "stones"), ("2d6", 0, None)]


def test_from_old_school():
    gnoll = creature_from_table(GNOLL)
    assert gnoll.estimated == {"srd5", "murpg"}
    has(gnoll.osr, **GNOLL["osr"], con=0, hd=1)
    has(gnoll.srd5, hp=14, ac=14, attack=2, damage_bonus=0, stealth=4, perception=3)
    has(gnoll.murpg, health=3, close=3, defense=2, stealth=3, notice=3, agility=3)
    assert weapons(gnoll) == [("2d4", 3, "stones")]


def test_from_stones():
    agent = creature_from_table(AGENT)
    assert agent.estimated == {"srd5", "osr"}
    has(agent.srd5, hp=36, ac=14, attack=7, damage_bonus=1, stealth=4, perception=-2)
    has(agent.osr, hp=24, hd=5, ac=5, thac0=13, save=14, morale=8, stealth=2, dex_mod=2)
    assert weapons(agent) == [("2d6", 2, "damage"), ("1d4", 9, None)]


def test_of_two_sections_fifth_edition_is_the_source():
    both = creature_from_table(ORC | {"osr": {"hp": 100}})
    assert (both.estimated, both.osr.hp, both.osr.ac, both.murpg.health) == ({"murpg"}, 100, 9, 3)


@pytest.mark.parametrize(("dice", "stones"), [("1d6!", 2), ("4d6kh1", 3), ("2d20kl1", 4), ("900d6!", 10)])
def test_stones_go_by_the_mean_of_any_dice(dice, stones):
    orc = creature_from_table(ORC | {"weapon": [{"name": "axe", "damage": dice}]})
    assert orc.weapons[0].stones == stones


def test_setting_an_estimate_makes_that_number_your_own():
    orc = change_creature(creature_from_table(ORC), {"osr.ac": 2, "weapon.1.stones": 7})
    orc = change_creature(orc, {"srd5.ac": 18, "srd5.hp": 60, "weapon.1.damage": "1d4"})
    has(orc.osr, ac=2, hp=40)
    has(orc.murpg, defense=4, health=5)
    assert (orc.is_estimate("osr", "ac"), orc.is_estimate("osr", "hp")) == (False, True)
    assert weapons(orc)[0] == ("1d4", 7, None)


def test_a_weapons_estimate_follows_its_other_key():
    assert weapons(change_weapons(creature_from_table(ORC), {"damage": "3d8"})) == [
        ("3d8", 7, "stones"),
        ("3d8", 0, None),
    ]


def test_an_estimate_that_was_edited_in_a_file_never_moves():
    table = creature_table(creature_from_table(ORC))
    table["osr"]["hp"], table["weapon"][0]["stones"] = 33, 9
    orc = change_creature(creature_from_table(table), {"srd5.hp": 60, "weapon.1.damage": "1d4"})
    assert (orc.osr.hp, orc.weapons[0].stones) == (33, 9)


def test_a_monsters_estimates_are_marked_and_stay_put(tmp_path):
    ogre = {"name": "Ogre", "size": "Large", "type": "giant", "hit_points": 59, "hit_dice": "7d10"}
    ogre |= {"armor_class": 11, "dexterity": 8, "constitution": 16, "intelligence": 5, "wisdom": 7}
    (tmp_path / "ogre.json").write_text(json.dumps(ogre))
    before = load_creature(tmp_path / "ogre.json")
    after = change_creature(before, {"srd5.hp": 5, "srd5.ac": 20})
    assert (after.estimated, after.osr, after.murpg) == ({"osr", "murpg"}, before.osr, before.murpg)
    has(after.osr, hp=31, hd=7, con=16)


@pytest.mark.parametrize(("mark", "cure"), [("ors", "osr"), ("osr.hpp", "hp")])
def test_a_bad_mark_gets_its_place_and_cure(mark, cure, tmp_path):
    (tmp_path / "orc.toml").write_text(f'name = "Orc"\nestimated = ["{mark}"]\n[srd5]\nhp = 3\n')
    with pytest.raises(FootpadError, match=rf"orc\.toml.*2.*estimated.*'{cure}'"):
        load_creature(tmp_path / "orc.toml")


@settings(max_examples=60, deadline=None)
@given(st.sampled_from([ORC, GNOLL, AGENT]), st.data())
def test_any_numbers_give_a_creature_that_saves_and_loads_as_it_is(table, data):
    (section,) = set(SECTIONS) & set(table)
    ranges = dict.fromkeys(("hp", "health", "close", "ranged", "defense", "agility"), (1, MOST))
    ranges["armour_stealth"] = -MOST, 0
    numbers = {key: data.draw(st.integers(*ranges.get(key, (-MOST, MOST)))) for key in table[section]}
    written = creature_from_table(table | {section: numbers})
    has(getattr(written, section), **numbers)
    assert creature_from_table(creature_table(written)) == written
    changes = {f"{section}.{key}": value for key, value in numbers.items()}
    assert change_creature(creature_from_table(table), changes) == written


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("ruleset", shipped_rulesets())
def test_the_shipped_cast_has_odds_under_every_ruleset_from_any_one_section(ruleset, section):
    rules, others = load_ruleset(ruleset), set(SECTIONS) - {section}
    for name in shipped_creatures():
        whole = creature_table(load_creature(name))
        assert "estimated" not in whole
        creature = creature_from_table({key: value for key, value in whole.items() if key not in others})
        for action in (SNEAK, *(each.name for each in rules.actions)):
            situation = pose(rules, action, creature, creature, None, SetValues())
            if action == SNEAK or not rules.refusal(action, situation):
                assert sum(odds(rules, action, situation).outcomes.values()) == 1


def test_a_replay_keeps_the_estimates_and_their_marks(tmp_path):
    (tmp_path / "yard.toml").write_text(
        'rules = "sentry-removal"\nmap = "@...>"\nplayer = {srd5 = {hp = 15}, weapon = [{name = "axe"}]}\n'
    )
    game = footpad.Game(footpad.load_level(tmp_path / "yard.toml", settings={"attacker.osr.ac": 2}))
    game.step("e e")
    game.save_replay(tmp_path / "run.replay")
    replay = load_replay(tmp_path / "run.replay")
    player = replay.level.player
    assert play_back(replay).divergence is None
    assert (player.osr.hp, player.is_estimate("osr", "hp"), player.is_estimate("osr", "ac")) == (
        10,
        True,
        False,
    )
