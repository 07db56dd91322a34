import pytest

from footpad.errors import FootpadError
from footpad.formats.creature.creatures import (
    change_creature,
    creature_from_table,
    creature_table,
    load_creature,
    shipped_creatures,
)
from footpad.formats.files.disk import save_atomically
from footpad.formats.ruleset.rulesets import load_ruleset

ORC = """\
name = "Orc"
size = "large"
traits = ["helmet"]

[srd5]
hp = 15

[[weapon]]
name = "axe"
damage = "1d12"

[[weapon]]
name = "knife"
damage = "1d4"
"""


def load(tmp_path, text):
    (tmp_path / "orc.toml").write_bytes(text.encode())
    return load_creature("orc.toml", tmp_path)


@pytest.mark.parametrize("name", shipped_creatures())
def test_the_cast_has_all_three_sections_and_survives_a_round_trip(name):
    creature = load_creature(name.upper())
    assert creature.osr and creature.srd5 and creature.murpg and creature.weapons
    assert creature_from_table(creature_table(creature)) == creature


def test_letter_case_line_ends_and_a_bom_make_no_difference(tmp_path):
    shouted = ORC.upper().replace("ORC", "Orc").replace("AXE", "axe").replace("KNIFE", "knife")
    assert load(tmp_path, "\ufeff" + shouted.replace("\n", "\r\n  ")) == load(tmp_path, ORC)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hp =", "hpp =", r"orc.toml, line 6, srd5.hpp: unknown key 'hpp'. Did you mean 'hp'"),
        ("hp = 15", "", r"line 5, srd5: 'hp' is missing"),
        ("15", "true", r"srd5: hp should be a number"),
        ("15", "0", r"line 6, srd5.hp: should be greater"),
        ("15", "15\nHP = 3", "given twice"),
        ("helmet", "Helmit", r"line 3, traits\[1\]: unknown trait 'helmit'. Did you mean 'helmet'"),
        ('"1d4"', '"1d"', r"line 14, weapon\[2\].damage: '1d' is not dice"),
        ('damage = "1d4"', "rnage = 3", r"line 14, .*Did you mean 'range'"),
        ("[[weapon]]", "[[weapons]]", r"line 8, weapons: .*Did you mean 'weapon'"),
        ("hp = 15", "hp =\xa015", "line 6.*no-break space"),
        (ORC, "", "the file is empty"),
        ('"large"', "large", r"not valid TOML.*line 2.*quotes"),
        ('name = "Orc"', "format = 2", r"line 1, format: format 2 is newer"),
        (
            "[srd5]\nhp = 15",
            '[murpg]\nhealth = 3\nsneak_options = ["enhanced"]',
            "'enhanced' needs 'improved'",
        ),
    ],
)
def test_a_mistake_gets_its_place_and_cure(old, new, message, tmp_path):
    with pytest.raises(FootpadError, match=message):
        load(tmp_path, ORC.replace(old, new))


def test_a_creature_with_no_section_to_estimate_from_is_refused_by_name(tmp_path):
    with pytest.raises(FootpadError, match=r"Orc has no \[osr\] section"):
        load_ruleset("sentry-removal").require(load(tmp_path, ORC.replace("[srd5]\nhp = 15", "")))


def test_a_change_leaves_the_original_alone():
    guard = load_creature("guard")
    changed = change_creature(guard, {"osr.hp": 28, "house.luck": 2, "weapon.1.damage": "2d6"})
    assert (changed.osr.hp, changed.house, str(changed.weapons[0].damage)) == (28, {"luck": 2}, "2d6")
    assert load_creature("guard").osr.hp == guard.osr.hp != 28


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "big.toml").open("wb") as file:
        file.truncate(201 * 2**20)
    with pytest.raises(FootpadError, match="200 MB"):
        load_creature(tmp_path / "big.toml")


def test_a_failed_save_keeps_the_old_file_and_leaves_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    save_atomically(tmp_path / "orc.toml", "old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(FootpadError, match="No space"):
        save_atomically(tmp_path / "orc.toml", "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
