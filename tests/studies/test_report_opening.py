"""Who sneaked, and what differs between the rules."""

import re
from pathlib import Path

import pytest

from footpad.cli.app import main
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.studies.playtests.differences import compare

YARD = """map = "@.....>"
player = {name = "<i>Orc", srd5 = {hp = 15}, house = {"<u>" = 4}, weapon = [{name = "<s>", damage = "1d12"}]}
"""
CLOCK = {
    "about": "A clock.",
    "parameters": {"size": 4},
    "memory": {"level": {"clock": 0}},
    "sneak": "level.clock += 1\nreturn 'unnoticed'",
    "actions": {"stab": {"kind": "attack", "resolve": "return 'dead'"}},
}


def defining(**changes):
    return load_ruleset(
        {"extends": "silent-takedown", "stealth": "clock", "define": {"clock": CLOCK | changes}}
    )


def changed(*rulesets):
    found = compare({str(number): rules for number, rules in enumerate(rulesets)})
    return {(group.title, row.key): row.values for group in found.changed for row in group.rows}


@pytest.fixture
def opening(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    Path("yard.toml").write_text(YARD)

    def opening(options):
        with pytest.raises(SystemExit) as stopped:
            main(f"playtest yard.toml --bot rusher --runs 1 --jobs 1 --report r.html {options}".split())
        assert not stopped.value.code
        return Path("r.html").read_text(encoding="utf-8").split("<main>")[1].split('id="level-1"')[0]

    return opening


def words(page):
    return " ".join(re.sub("<[^>]*>", " ", page).split())


def test_only_what_differs_is_listed():
    base = load_ruleset("sentry-removal")
    house = base.changed(settings={"sentry-removal.double_dice": True, "world.round": 8})
    assert changed(base, base) == {}
    assert changed(base, house) == {
        ("[sentry-removal]", "double_dice"): ["false", "true"],
        ("[world]", "round"): ["6", "8"],
    }


def test_a_resolver_that_only_one_uses_has_its_parameters_listed_apart():
    base = load_ruleset("sentry-removal")
    mixed = base.changed(stealth="passive-perception")
    assert changed(base, mixed) == {("Resolvers", "stealth"): ["ac-check", "passive-perception"]}
    unshared = compare({"a": base, "b": mixed}).unshared
    assert [(each.title, each.rulesets) for each in unshared] == [
        ("[ac-check]", ["a"]),
        ("[passive-perception]", ["b"]),
    ]


def test_two_definitions_of_a_name_are_compared_by_key_with_no_script_shown():
    other = defining(
        sneak="return 'noticed'",
        memory={"level": {"clock": 1}},
        each_round="level.clock = 0",
        actions={"stab": {"kind": "attack", "resolve": "return 'hurt'"}},
    )
    respaced = defining(sneak=f"\n{CLOCK['sneak']}  \n\n")
    assert {key: values for (_, key), values in changed(defining(), other, respaced).items()} == {
        "define.memory.level.clock": ["0", "1", "0"],
        "define.sneak": ["version 1", "version 2", "version 1"],
        "define.each_round": [None, "version 1", None],
        "define.actions.stab.resolve": ["version 1", "version 2", "version 1"],
    }


def test_the_report_opens_with_the_sneak_and_the_differences_all_as_text(opening):
    Path("house.toml").write_text('name = "<q>"\nextends = "sentry-removal"\n[world]\nround = 8\n')
    page = opening("--rules sentry-removal --rules house.toml")
    assert not re.search("<[iusq]>", page)
    text = words(page)
    assert text.startswith("Who sneaked &lt;i&gt;Orc played by the bots")
    assert "sentry-removal &lt;q&gt; [world] round Ticks in a round. 6 8" in text
    assert 'title="An estimate">hp <b>10</b>' in page
    assert "estimated from [srd5]" in text
    assert "<span>&lt;s&gt; <b>1d12</b>" in page
    assert "[murpg]" not in text


def test_one_ruleset_is_named_and_a_sweep_says_which_value_is_shown(opening):
    page = opening("--rules silent-takedown --vary attacker.srd5.hp=20,30")
    assert "The numbers below are at 20" in words(page)
    assert "hp 20" in words(page)
    assert "Every run was under silent-takedown" in words(page)
    assert "estimate" not in page


def test_two_files_with_one_name_are_told_apart(opening):
    for file, ticks in (("a.toml", 5), ("b.toml", 7)):
        Path(file).write_text(f'name = "mine"\nextends = "silent-takedown"\n[world]\nround = {ticks}\n')
    assert "mine (a.toml) mine (b.toml) [world] round" in words(opening("--rules a.toml --rules b.toml"))
