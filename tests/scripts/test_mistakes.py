"""A mistake in a rule file gets its line and a cure, and no script gets out or runs away."""

import random
import re
from pathlib import Path

import pytest

from footpad.cli.app import main
from footpad.dice.seeded import SeededDice
from footpad.errors import FootpadError
from footpad.formats.files.shipped import shipped_files
from footpad.formats.level.levels import load_level
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.formats.ruleset.trial import try_scripts
from footpad.rules.systems import RULE_FILES
from scripts.scripted import GUARD, SNEAK, TEXTBOOK, outcomes, rules

HEAD = """extends = "silent-takedown"
stealth = "mine"

[define.mine]
parameters = {size = 4}
stats = {prowl = 2}
memory = {level = {clock = 0}}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def loaded(text):
    Path("mine.toml").write_text(text, encoding="utf-8", newline="")
    return load_ruleset("mine.toml")


def with_line(line):
    """The line is the file's tenth."""
    return f"{HEAD}sneak = '''\nn = 1\n{line}\nreturn \"unnoticed\"\n'''\n"


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("n = sise", "Did you mean 'size'?"),
        ("n = roll('d20', 3)", "takes a label before its dice"),
        ("n = check(f'{size}d6', size, at_least=4)", "takes a label before its dice"),
        ("n = check('a', 'd6', 0, 4)", "as in at_least=10"),
        ("n = roll('a', '{size}d6')", "write f before the quotes"),
        ("n = light == 'dark' or 'dim'", "Write light in ['dark', 'dim']."),
        ("n = light == dark", 'goes in quotes: "dark"'),
        ("n = player.prowl", "Did you mean 'attacker'?"),
        ("n = size => 2", "Write >="),
        ("level.clock++", "Write += 1"),
        ("level.clock + 1", "write += or -="),
        ("// a remark", "starts with #"),
        ("n = clock", "Did you mean level.clock?"),
        ("clock = 3", "Write level.clock."),
        ("total += 1", "unknown name 'total'"),
        ("level.clok += 1", "Did you mean 'clock'?"),
        ("attacker.clock += 1", "Write level.clock."),
        ("attacker.prowl += 1", "must be listed in 'memory'"),
        ("n = attacker.stealth", "Write attacker.srd5.stealth"),
        ("n = target.srd5.percepton", "Did you mean 'perception'?"),
        ("n = target.srd5", "needs one of its keys"),
        ("n = light == 'dimm'", "Did you mean 'dim'?"),
        ("n = cover > 'none'", "words have no order"),
        ("n = 'helmut' in target.traits", "Did you mean 'helmet'?"),
        ("n = rol('a', 'd6')", "Did you mean 'roll'?"),
        ("n = roll('d6')", "lacks its dice"),
        ("n = roll('a', 2d6)", "Dice go in quotes"),
        ("n = roll('a', '2d', n)", "2d"),
        ("n = check('a', 'd6')", "exactly one of"),
        ("n = check('a', 'd6', atleast=3)", "Did you mean 'at_least'?"),
        ("inflict('unconcious', n)", "Did you mean 'unconscious'?"),
        ("n = kill()", "a line of its own"),
        ("n = n / 2", "Use //"),
        ("n = 0.5", "only whole numbers"),
        ("n = 1 // 0", "divides by zero"),
        ("n == 2", "write one ="),
        ("if n = 2: n = 3", "write =="),
        ("if n > 2", "colon"),
        ("If n > 2: n = 3", "small letters"),
        ("note(“hm”)", "straight quotes"),
        ("   n = 2", "indentation"),
        ("while True: n = 2", "no `while`"),
        ("return 'unoticed'", "Did you mean 'unnoticed'?"),
        ("return True", "an outcome in quotes"),
        ("import os", "no `import`"),
        ("n = __import__('os')", "unknown function"),
        ("n = open('mine.toml')", "unknown function"),
        ("n = attacker.__class__", "unknown key"),
        ("n = attacker.name.upper()", "only Footpad's own functions"),
        ("n = 'a'.join", "has no 'join'"),
        ("n = (n or attacker).source", "unknown key"),
        ("n = f'{attacker!r}'", "only plain {values}"),
        ("n = f'{n:999999999}'", "only plain {values}"),
        ("n = 'a' * 99", "a number is needed"),
        ("n = 9 ** 9 ** 9", "no `**`"),
        ("n = [x for x in party]", "Use a loop"),
        ("n = range(10000000)", "past the limit"),
        ("n = " + "-" * 200 + "1", "nested"),
        ("n = " + "(" * 500 + ")" * 500, "cannot be read"),
        ("n = " + "9" * 5000, "cannot be read"),
    ],
)
def test_a_mistake_is_found_as_the_file_loads(line, cure):
    with pytest.raises(FootpadError, match=r"^mine\.toml, line 10, define\.mine\.sneak: ") as error:
        loaded(with_line(line))
    assert cure in str(error.value)


@pytest.mark.parametrize(
    ("lines", "number", "cure"),
    [
        ("n = 4 // (roll('a', 'd2') - 1)", 10, "divides by zero"),
        ("if not n:\n    m = 1\nn = m", 12, "has no value yet"),
        ("n = attacker.name + n", 10, 'f"{n}d6"'),
        ("n = roll('a', f'{n - 3}d')", 10, "-2d"),
        ("n = target.house.luck", 10, "List it in 'stats'"),
        ("n = f'{attacker}'", 10, "not the attacker"),
        ("for i in range(99):\n    n *= 9", 11, "limit of 1,000,000,000"),
        ("s = 'a'\nfor i in range(99):\n    s += s", 12, "limit of 300 characters"),
        ("s = [1]\nfor i in range(99):\n    s += s", 12, "limit of 100 items"),
        ("for i in range(99):\n    kill()", 11, "limit of 50 effects"),
        ("for i in range(999):\n    for j in range(999):\n        n = j", None, "limit of 1,500,000 steps"),
        ("n = roll('a', '1000d1000') > 5\nlevel.clock = n", 10, "steps"),
        ("level.clock = 1000 * roll('a', 'd300') + roll('b', 'd300')", 10, "past the limit"),
        ("for i in range(999):\n    n = check('a', '9d100', above=450)", 11, "limit of 1,000 digits"),
    ],
)
def test_a_mistake_that_only_running_shows(lines, number, cure):
    ruleset = loaded(with_line(lines))
    with pytest.raises(FootpadError, match=rf"^mine\.toml, line {number or '1[12]'}, ") as error:
        outcomes(ruleset)
    assert cure in str(error.value)


def test_a_script_that_can_run_off_its_end_is_found_by_trying_it():
    ruleset = loaded(f"{HEAD}sneak = '''\nif light != 'dark':\n    return 'noticed'\n'''")
    assert outcomes(ruleset) == {"noticed": 1}
    with pytest.raises(FootpadError, match=r"line 10, .*ran off its end"):
        try_scripts(ruleset, SNEAK, GUARD)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HEAD, "line 4, define.mine: add a 'sneak' script"),
        (HEAD + "snek = ''", "line 8, define.mine.snek: unknown key 'snek'. Did you mean 'sneak'?"),
        (HEAD + "sneak = 'n = 1'", "line 8, define.mine.sneak: the script never returns"),
        (
            HEAD + "hit_points = '9'",
            "line 2, stealth: mine is no stealth resolver. Give it a 'sneak' script.",
        ),
        (with_line("") + "each_round = 'n = target.prowl'", "line 13, define.mine.each_round: there is no"),
        (with_line("") + "each_round = 'kill()'", "belongs in `sneak` or `resolve`"),
        (with_line("") + 'hit_points = \'roll("hp", "d8")\'', "no dice can be rolled here"),
        (with_line("") + "actions.go = {resolve = 'return \"a\"', good = ['b']}", "unknown outcome 'b'"),
        (
            with_line("") + "actions.go = {resolve = 'return \"a\"', refuse = 'level.clock = 1'}",
            "cannot be changed",
        ),
        (with_line("") + "[mine]\nsize = 'big'", "line 14, mine.size: should be a whole number"),
        (with_line("").replace("size = 4", "max-size = 4"), "line 5"),
        (with_line("").replace("size = 4", "size = 0.5"), "should be a whole number, true, false"),
        (with_line("").replace("level = ", "levle = "), "Did you mean 'level'?"),
        (
            with_line("").replace('"mine"', '"mien"'),
            "line 2, stealth: unknown resolver 'mien'. Did you mean 'mine'?",
        ),
        (with_line("").replace("mine", "stones"), "the name 'stones' is taken"),
        (with_line("").replace("define.mine", "define"), "needs a name"),
        (with_line("# " + "a" * 10_000), "limit of 10,000 characters"),
    ],
)
def test_a_mistake_outside_a_script(text, said):
    with pytest.raises(FootpadError, match=r"^mine\.toml") as error:
        loaded(text)
    assert said in str(error.value)


def test_a_mistake_is_laid_at_the_file_that_holds_it():
    Path("base.toml").write_text(with_line("n = 1 // (size - 6)"))
    with pytest.raises(FootpadError, match=r"^base\.toml, line 10, "):
        outcomes(loaded('extends = "base.toml"\n[define.mine.parameters]\nsize = 6'))
    inline = with_line("n = sise").replace("[define", "[rules.define")
    Path("yard.toml").write_text(f'map = "@>"\n[rules]\n{inline}')
    with pytest.raises(FootpadError, match=r"^yard\.toml, line 12, define\.mine\.sneak: unknown name"):
        load_level("yard.toml")


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: re.sub(r"(?m)^", "\t", text).replace("    ", "\t"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: text.replace("prowl", "Prowl").replace("define.alert-clock", "Define.Alert-Clock"),
    ],
)
def test_a_file_as_people_type_it(retype):
    text = shipped_files("ruleset")["alert-clock"].read_text().replace("value = 4", "value = 2")
    ruleset = loaded(retype(text))
    assert outcomes(ruleset) == outcomes(load_ruleset(ruleset.as_table())) == outcomes(loaded(text))
    assert outcomes(ruleset)["noticed"] == 0.5**3


SCRIPTS = [load_ruleset(name).as_table()["define"][name] for name in RULE_FILES]
TOKENS = re.compile(r"\w+|\s+|.")
STRAYS = [
    *"()[]{}:,.=*-'\"\\#@\0\n\t",
    "None",
    "party",
    "lambda",
    "999999999",
    "...",
    "yield",
    "b''",
    "**",
    ":=",
]


def mutated(pick):
    definition = pick.choice(SCRIPTS)
    tokens = TOKENS.findall(re.sub("#.*", "", definition["sneak"]))
    for _ in range(pick.choice((1, 1, 2, 5))):
        place = pick.randrange(len(tokens))
        alike = [each for each in tokens if each.isalnum() == tokens[place].isalnum()]
        tokens[place] = pick.choice((pick.choice(alike), pick.choice(alike), pick.choice(STRAYS), ""))
    return definition | {"sneak": "".join(tokens)}


def fuzz(seeds):
    """How many of the damaged scripts still ran. Anything but a FootpadError gets out."""
    ran = 0
    for seed in seeds:
        try:
            ruleset = rules(**mutated(random.Random(seed)))
            played = ruleset.sneak(TEXTBOOK, SeededDice(seed)).outcome
            found = outcomes(ruleset)
        except FootpadError as error:
            assert "define.mine" in str(error)
        else:
            assert sum(found.values()) == 1 and played in found
            ran += 1
    return ran


def test_damaged_scripts_run_or_are_refused():
    assert 20 < fuzz(range(400)) < 380


@pytest.mark.parametrize(
    ("old", "new", "cure"),
    [
        ("\"\n'''", '"', "is missing: one opens each script"),
        ("size = 4", "size = 4,\nmore = 1", "must be on one line"),
        ("size = 4", "size: 4", "in place of the colon"),
    ],
)
def test_a_slip_in_the_toml_gets_a_cure(old, new, cure):
    with pytest.raises(FootpadError, match=cure):
        loaded(with_line("").replace(old, new))


def test_two_resolvers_that_remember_one_key_must_start_it_alike():
    def with_start(start):
        blows = f"[define.blows]\nhit_points = '5'\nmemory.level.clock = {start}\n"
        strike = "[define.blows.actions.strike]\nkind = 'attack'\nresolve = 'return \"hit\"'"
        return loaded(f'takedown = "blows"\n{with_line("")}{blows}{strike}')

    assert with_start(0).takedown.name == "blows"
    with pytest.raises(FootpadError, match="mine remembers this too, and starts it at 0"):
        with_start(1)


def test_the_commands_point_out_a_rule_that_is_not_in_use(capsys):
    loaded(with_line("").replace('stealth = "mine"', ""))
    for command, said in (("check", 'put stealth = "mine"'), ("rules", "passive-perception (stealth slot)")):
        with pytest.raises(SystemExit, match="0"):
            main([command, "mine.toml"])
        assert said in capsys.readouterr().out
