import re
import subprocess
import sys
from pathlib import Path

import pytest

import footpad
from footpad.formats.creature.creatures import creature_from_table, load_creature
from footpad.plugin import Creature, StealthResolver, osr
from footpad.rules.core.family import shipped_families

PLUGIN = """
from footpad.plugin import Result, StealthResolver

class Scent(StealthResolver):
    name = "scent"
    new_traits = {"bloodhound": "Smells a sneak half the time."}
    new_weapon_traits = {"reeking": "Can be smelt."}

    def sneak(self, situation, dice):
        smelt = "bloodhound" in situation.target.traits and dice.check("Scent", "d2", at_least=2)
        return Result("noticed" if smelt else "unnoticed")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "scent.py").write_text(PLUGIN)
    (tmp_path / "dog.toml").write_text(
        'traits = ["Bloodhound"]\nsrd5 = {hp = 5}\nweapon = [{name = "bite", traits = ["reeking"]}]'
    )
    (tmp_path / "yard.toml").write_text(
        'map = "@.>\\n..."\nsentry = [{route = [[1, 1]], creature = "dog.toml"}]'
    )

    def run(line):
        command = [sys.executable, "-m", "footpad", *line.split()]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.stdout + done.stderr

    return run


def test_a_plug_in_brings_traits_of_its_own(run):
    ask = "odds sneak --plugin scent.py --stealth scent --target dog.toml --json"
    assert '"unnoticed": "1/2"' in run(ask)
    assert "Did you mean 'bloodhound'" in run(f"{ask} --set target.traits=bloodhund")
    assert "dog.toml, line 3, weapon[1].traits[1]: unknown trait 'reeking'" in run("check dog.toml")


def test_a_replay_with_a_plug_ins_trait_opens_without_the_plug_in(run):
    run("run yard.toml --plugin scent.py --stealth scent --moves e --save run.replay")
    assert "shown as recorded" in run("check run.replay")


@pytest.mark.parametrize("traits", [("wary",), {"Very Wary": "."}, {"wary": 1}])
def test_badly_declared_traits_are_refused(traits):
    with pytest.raises(footpad.FootpadError, match="trait"):

        class Careless(StealthResolver):
            name = "careless"
            new_traits = traits


@pytest.mark.parametrize("family", shipped_families(), ids=lambda family: family.section)
def test_a_family_declares_just_the_traits_that_its_rules_read(family):
    folder = Path(sys.modules[family.numbers.__module__].__file__).parent
    source = "".join(file.read_text("utf-8") for file in folder.glob("*.py"))
    read = set(re.findall(r'"([a-z-]+)" (?:not )?in [\w.\[\]]*traits', source))
    assert read - {"ranged", "power", "thrown"} == {*family.traits, *family.weapon_traits}


def test_a_creature_is_built_with_its_sections_and_keyed_by_all_of_them():
    rat = Creature(name="Rat", osr={"hp": 2}, traits={"clots"})
    assert (osr(rat).hp, rat.srd5, rat.murpg, rat.house) == (2, None, None, {})
    keys = ["name", "look", "size", "mind", "traits", "osr", "srd5", "murpg", "house", "weapons"]
    assert list(rat.model_dump()) == keys
    table = {"name": "Rat", "osr": {"hp": 2}, "traits": ["clots"]}
    others = [table, table | {"osr": {"hp": 3}}, table | {"senses": {"darkvision": 3}}]
    assert [Creature(**each) in {rat} for each in others] == [True, False, False]


def test_a_weapons_trait_is_not_a_creatures():
    assert "blade" in load_creature("thief").weapons[0].traits
    with pytest.raises(footpad.FootpadError, match="unknown trait 'blade'"):
        creature_from_table({"name": "Rat", "traits": ["blade"]})
