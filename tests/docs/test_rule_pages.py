"""The manual's rule files do what it says."""

import re
from fractions import Fraction

from docs.pages import PAGES, blocks
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.formats.ruleset.trial import try_scripts
from footpad.rules.scripts import functions
from scripts.scripted import GUARD, SNEAK, outcomes

REFERENCE = PAGES["docs/rule-files.md"]


def test_the_reference_names_every_function():
    assert [name for name in functions.NAMES if not re.search(rf"`{name}\b", REFERENCE)] == []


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
