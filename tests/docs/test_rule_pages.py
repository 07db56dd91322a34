"""The manual's rule files and its tutorial do what it says."""

import re
import shlex
from fractions import Fraction
from pathlib import Path

import pytest

from footpad.cli.app import main
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.formats.ruleset.trial import try_scripts
from footpad.rules.scripts import functions
from footpad.rules.scripts.definition import ActionTable, Definition
from footpad.rules.scripts.vocabulary import FACTS
from scripts.scripted import GUARD, SNEAK, outcomes

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE, TUTORIAL = ((DOCS / name).read_text("utf-8") for name in ("rule-files.md", "first-rule.md"))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def test_the_reference_names_every_key_name_and_function():
    names = (*Definition.model_fields, *ActionTable.model_fields, *FACTS, *functions.NAMES)
    assert [name for name in names if not re.search(rf"`{name}\b", REFERENCE)] == []


def test_the_references_examples(tmp_path):
    found = []
    for text in blocks(REFERENCE, "toml"):
        (tmp_path / "mine.toml").write_text(text)
        found.append(load_ruleset(tmp_path / "mine.toml"))
        try_scripts(found[-1], SNEAK, GUARD)
    # With a helmet, 2d6 must reach 9, and 12 to be clean.
    assert outcomes(found[1], "cosh") == {
        "botched": Fraction(26, 36),
        "messy": Fraction(9, 36),
        "clean": Fraction(1, 36),
    }


def test_the_tutorials_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOOTPAD_CACHE", str(tmp_path / "cache"))
    Path("nerve.toml").write_text(blocks(TUTORIAL, "toml")[0])
    for line in "".join(blocks(TUTORIAL, "sh")).splitlines():
        words = shlex.split(line.replace("--runs 100", "--runs 2 --jobs 1"))
        if words[1] != "play":
            with pytest.raises(SystemExit, match="0"):
                main(words[1:])
    assert "What differs" in Path("nerve.html").read_text("utf-8") and Path("mine.toml").exists()
    printed = capsys.readouterr().out
    assert [chance for chance in re.findall(r"\d+\.\d%", TUTORIAL) if f"({chance})" not in printed] == []
