import json
import os
import shutil
import subprocess
import sys

import pytest

from footpad.errors import FootpadError
from footpad.extensions.loader import load_plugin, loaded_plugin_files
from footpad.rules.core import registry
from footpad.rules.core.registration import RESOLVERS
from rules.rules_bench import EXAMPLE, Bench

FAULTY = """\
from footpad.plugin import Result, StealthResolver

class Faulty(StealthResolver):
    name = "{name}"
    def {method}(self, situation, dice):
        return {body}
"""


@pytest.fixture(autouse=True)
def forget_plugins(monkeypatch):
    for name in registry.SHIPPED:
        registry.resolver_class(name)
    load_plugin(EXAMPLE)
    monkeypatch.setattr(RESOLVERS, "classes", dict(RESOLVERS.classes))
    monkeypatch.setattr("footpad.extensions.loader._loaded", list(loaded_plugin_files()))


@pytest.mark.parametrize("way", ["file", "entry point"])
def test_the_example_works_from_outside_the_package(way, tmp_path):
    shutil.copy(EXAMPLE, tmp_path)
    flags = ["--plugin", "two_dice.py"] if way == "file" else []
    if not flags:
        info = tmp_path / "two_dice-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: two-dice\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("[footpad.plugins]\ntwo-dice = two_dice\n")
    command = [sys.executable, "-m", "footpad", "odds", "sneak", "--stealth", "two-dice", "--json", *flags]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, check=True
    )
    assert json.loads(done.stdout)["outcomes"] == {"unnoticed": "1/6", "heard": "5/12", "noticed": "5/12"}


def test_a_file_is_run_once():
    load_plugin(EXAMPLE.parent / ".." / "examples" / EXAMPLE.name)
    assert loaded_plugin_files().count(EXAMPLE.resolve()) == 1


@pytest.mark.parametrize(
    ("name", "method", "body", "message"),
    [
        ("faulty", "sneak", "1 / 0", r"bad\.py, line 6: the plug-in 'faulty' failed\. ZeroDivisionError"),
        ("faulty", "sneak", "dice.check('', 'd6')", r"bad\.py, line 6: .*exactly one of"),
        ("faulty", "sneak", "dice.roll('', 'd')", r"bad\.py, line 6: .*is not dice"),
        ("faulty", "sneak", "'unnoticed'", "must return a Result"),
        ("faulty", "sneak", "Result('noticed', ('alarm',))", "not an effect"),
        ("faulty", "sneak", ")", r"bad\.py, line 6: .*SyntaxError"),
        ("faulty", "snaek", "None", r"lacks sneak\(\)"),
        ("stones", "sneak", "None", r"bad\.py, line 3: .*'stones' is taken"),
    ],
)
def test_a_faulty_plugin_is_named_with_its_place(name, method, body, message, tmp_path):
    file = tmp_path / "bad.py"
    file.write_text(FAULTY.format(name=name, method=method, body=body))
    with pytest.raises(FootpadError, match=message):
        load_plugin(file)
        Bench("silent-takedown", "sneak", stealth=name).chance()
