"""A level's cast and its `party` key, and the draft behind the creature form."""

from pathlib import Path

import pytest

from footpad.editing import cast_edits as cast
from footpad.editing.creature_draft import CreatureDraft, blank_creature, families
from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.errors import FootpadError
from footpad.formats.creature.creatures import change_creature, load_creature, shipped_creatures
from footpad.formats.level.levels import level_from_text, load_level
from footpad.formats.level.overriding import overridden
from footpad.formats.options.overrides import Overrides
from footpad.formats.replays import load_replay, save_replay
from footpad.formats.ruleset.rulesets import shipped_rulesets
from footpad.sim.replay.playback import Replay

MAP = "map = '''\n@.....\n.....>\n'''\n"
GUARDS = "[[sentry]]\nroute = [[3, 0]]\n\n[[sentry]]\nroute = [[4, 0]]\ncreature = 'Guard'\n"
HALF = "rules = {extends = 'silent-takedown', world = {party = 'half'}}\n"
HERE = Path()


def way(text, **options):
    return level_from_text(text, Overrides(**options)).rules.world.party


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MAP, "each"),
        (HALF + MAP, "half"),
        ("party = 'unseen'\n" + MAP, "unseen"),
        (MAP + "[[ally]]\nat = [0, 1]\n", "unseen"),
    ],
)
def test_only_a_first_ally_on_a_level_that_has_not_chosen_makes_the_party_seen(text, expected):
    assert way(cast.add_ally(Source.parse(text), (1, 1), "wizard", HERE).text) == expected


@pytest.mark.parametrize("rules", shipped_rulesets())
def test_the_party_key_holds_under_other_rules_until_a_setting_changes_it(rules):
    text = "party = 'each'\n" + MAP
    assert way(text, rules=rules) == way(text, rules=rules, stealth="stones") == "each"
    assert way(text, rules=rules, settings=("rules.world.party=unseen",)) == "unseen"
    loaded = overridden(level_from_text(text), Overrides(settings=("rules.world.round=5",)))
    assert overridden(loaded, Overrides(rules=rules)).rules.world.party == "each"


@pytest.mark.parametrize("rules", [HALF, "rules = 'half.toml'\n", "rules = {extends = 'half.toml'}\n"])
def test_rules_that_set_the_party_outrank_the_key_but_not_the_editor(rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("half.toml").write_text("extends = 'silent-takedown'\n[world]\nparty = 'half'\n")
    text = f"party = 'each'\n{rules}{MAP}"
    assert way(text) == "half"
    assert way(cast.set_party(Source.parse(text), "best", tmp_path).text) == "best"


def test_a_replay_keeps_the_party_and_finds_a_token_from_its_own_folder(tmp_path):
    (old := tmp_path / "old").mkdir()
    (old / "a.toml").write_text(
        f"party = 'worst'\nplayer = 'vex'\n{MAP}[[cast]]\nid = 'Vex'\ntoken = 'art/v.png'"
    )
    save_replay(Replay(load_level(old / "a.toml"), 1, ()), old / "a.replay")
    level = load_replay(old.rename(tmp_path / "new") / "a.replay").level
    assert Path(level.player.token) == tmp_path.resolve() / "new" / "art" / "v.png"
    assert overridden(level, Overrides(rules="sneak-attack")).rules.world.party == "worst"


@pytest.mark.parametrize("name", shipped_creatures())
def test_a_creature_comes_out_of_the_cast_as_it_went_in(name):
    source, kept = cast.keep(Source.parse(MAP), load_creature(name), HERE, replacing="thief")
    assert kept != name and level_from_text(source.text).player == load_creature(name)


def test_changing_a_creature_changes_all_who_are_it():
    source, name = Source.parse(MAP + GUARDS), "guard"
    for hp in 20, 30:
        source, name = cast.keep(source, change_creature(load_creature("guard"), {"srd5.hp": hp}), HERE, name)
    assert [each.creature.srd5.hp for each in level_from_text(source.text).sentries] == [30, 30]
    assert len(source.table.cast) == 1


def test_a_cast_written_with_tables_of_its_own_can_be_edited():
    entry = "[[cast]]\nid = 'vex'\n[cast.srd5]\nhp = 4\n[[cast.weapon]]\nname = 'pin'\n"
    source = Source.parse(f"player = 'vex'\n{MAP}{entry}{GUARDS}")
    vex = change_creature(cast.creature_of(source, "vex", HERE), {"srd5.hp": 9})
    source, _ = cast.keep(cast.keep(source, blank_creature(), HERE)[0], vex, HERE, "vex")
    assert level_from_text(source.text).player == vex


@pytest.mark.parametrize(
    ("entries", "complaint"),
    [
        ("id = 'a'\n[[cast]]\nid = 'A'", r"line 8.*given twice"),
        ("id = 'a.toml'", r"line 6.*letters, digits and hyphens"),
        ("id = 'a'\nsrd5 = {hp = 0}", r"line 5.*srd5.hp"),
    ],
)
def test_a_bad_cast_is_refused_with_its_line(entries, complaint):
    with pytest.raises(FootpadError, match=complaint):
        level_from_text(f"{MAP}[[cast]]\n{entries}\n")


def test_saving_in_another_folder_keeps_tokens_and_ids(tmp_path):
    (tmp_path / "deep").mkdir()
    allies = "[[ally]]\nat = [0, 1]\ncreature = {token = 'b.png'}\n"
    (tmp_path / "a.toml").write_text(f"player = 'vex'\n{MAP}{allies}[[cast]]\nid = 'vex'\ntoken = 'v.png'\n")
    Document(tmp_path / "a.toml").save(tmp_path / "deep" / "b.toml")
    assert (
        load_level(tmp_path / "deep" / "b.toml").survey.creatures
        == load_level(tmp_path / "a.toml").survey.creatures
    )


def test_the_form_has_a_label_for_every_key():
    assert all(family.labels.keys() == family.numbers.model_fields.keys() for family in families())


def test_estimates_follow_until_typed_over_and_can_be_made_again():
    draft = CreatureDraft(blank_creature())
    draft.type("osr.ac", draft.text("osr.ac"))
    draft.type("osr.hp", "5")
    draft.type("srd5.hp", "30")
    draft.type("srd5.ac", "15")
    assert [(draft.text(key), draft.is_estimate(key)) for key in ("osr.hp", "osr.ac")] == [
        ("5", False),
        ("4", True),
    ]
    draft.estimate("osr")
    assert draft.text("osr.hp") == "20" and not draft.can_estimate("srd5")


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("name", " "),
        ("srd5.hp", "0"),
        ("srd5.ac", "1.5"),
        ("srd5.ac", "9" * 400),
        ("srd5.sneak_attack", "3d"),
        ("senses.darkvision", "-1"),
        ("weapon.1.damage", ""),
        ("murpg.sneak_options", "enhanced"),
        ("house.luck", "x"),
    ],
)
def test_a_bad_value_is_kept_beside_the_last_good_creature(key, text):
    draft = CreatureDraft(blank_creature())
    draft.type(key, text)
    assert draft.creature == blank_creature() and draft.text(key) == text.strip()
    assert draft.faults[key].complaint


def test_what_is_optional_can_be_emptied_and_a_fault_goes_with_its_weapon():
    draft = CreatureDraft(load_creature("rogue"))
    for key, text in ("srd5.sneak_attack", ""), ("house.luck", "−2"), ("weapon.3.range", "far"):
        draft.type(key, text)
    draft.remove_weapon(1)
    assert draft.creature.srd5.sneak_attack is None and draft.creature.house == {"luck": -2}
    draft.type("house.luck", "")
    assert not draft.creature.house and list(draft.faults) == ["weapon.2.range"]
