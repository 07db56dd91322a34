import pytest

from footpad.errors import FootpadError
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import load_ruleset, save_ruleset, shipped_rulesets


def test_a_file_extends_another_key_by_key(tmp_path):
    (tmp_path / "base").mkdir()
    (tmp_path / "base/a.toml").write_text(
        'extends = "sentry-removal"\n[sentry-removal]\nlet_it_ride = true\nrides = 3'
    )
    (tmp_path / "b.toml").write_text(
        'Extends = "base/a.toml"\nStealth = "Surprise-Check"\n[Sentry-Removal]\nrides = 4'
    )
    rules = load_ruleset("b.toml", Overrides(settings=("rules.world.round=3",)), tmp_path)
    assert (rules.name, rules.stealth.name, rules.world.round) == ("b", "surprise-check", 3)
    assert (rules.takedown.let_it_ride, rules.takedown.rides) == (True, 4)


@pytest.mark.parametrize("name", shipped_rulesets())
def test_parameters_survive_switching_resolvers_and_saving(name, tmp_path):
    rules = (
        load_ruleset(name)
        .changed(stealth="ac-check", settings={"ac-check.die": 30})
        .changed(stealth="stones")
    )
    save_ruleset(rules, tmp_path / "mine.toml")
    loaded = load_ruleset(tmp_path / "mine.toml")
    assert loaded == rules
    assert loaded.changed(stealth="ac-check").stealth.die == 30


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "a.toml"', r"line 1, extends: this goes in a circle"),
        ('extends = "sentry-removel"', r"line 1, extends: .*Did you mean 'sentry-removal'"),
        ('extends = "gone.toml"', r"a.toml, line 1, extends: .*no such file"),
        ('stealth = "stones"', "'takedown' is missing"),
        ('extends = "sneak-attack"\nstealth = "ston"', r"line 2, stealth: .*Did you mean 'stones'"),
        ('extends = "sneak-attack"\ntakedown = "stones"', "stones is no takedown resolver"),
        ('extends = "sneak-attack"\nstealht = "stones"', r"line 2, .*Did you mean 'stealth'"),
        ('extends = "sneak-attack"\n[ac-check]\ndye = 3', r"line 3, ac-check.dye: .*Did you mean 'die'"),
        ('extends = "sneak-attack"\n[world]\nround = 0', r"line 3, world.round: should be greater"),
        ('extends = "sneak-attack"\n[world]\nround = true', r"line 2, world: round should be a number"),
        ('extends = "sneak-attack"\n[wrold]\nround = 3', r"line 2, wrold: .*Did you mean 'world'"),
    ],
)
def test_a_mistake_gets_its_place_and_cure(text, message, tmp_path):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(FootpadError, match=message):
        load_ruleset(tmp_path / "a.toml")


def test_a_mistake_is_placed_in_the_file_that_holds_it(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "b.toml"\n[stones]\nradius = 3')
    (tmp_path / "b.toml").write_text('extends = "sneak-attack"\n\n[stones]\nwell_hidden = "very"')
    with pytest.raises(FootpadError, match=r"b\.toml, line 4"):
        load_ruleset(tmp_path / "a.toml")
