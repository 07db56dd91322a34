"""The reference has a row for each key, and the manual's links and listings are true."""

import re

import pytest
from pydantic import BaseModel

from docs.pages import DOCS, PAGES, ROOT, blocks
from footpad.formats.experiments import ExperimentTable
from footpad.formats.level import schema
from footpad.rules.core.creature import Weapon
from footpad.rules.scripts.definition import ActionTable, Definition
from footpad.rules.scripts.vocabulary import FACTS, SECTIONS

LEVEL_TABLES = [
    each for each in vars(schema).values() if isinstance(each, type) and issubclass(each, BaseModel)
]
KEYS = {
    "levels": [field.alias or key for table in LEVEL_TABLES for key, field in table.model_fields.items()],
    "creatures": [*Weapon.model_fields, *(key for keys in SECTIONS.values() for key in keys)],
    "experiments": list(ExperimentTable.model_fields),
    "odds": [key for key in FACTS if key != "approach_radius"],  # which the rules set, not the question
    "rule-files": [*Definition.model_fields, *ActionTable.model_fields],
}


@pytest.mark.parametrize("page", KEYS)
def test_each_key_has_a_row(page):
    """A key starts a row or heads a section. Where rows are grouped by table, it is in the second cell."""
    rows = r"^(?:\| (?:`\[.*?` )?\| [^|]*|\| [^|]*|#+ .*)"
    heads = " ".join(re.findall(rows, PAGES[f"docs/{page}.md"], re.MULTILINE))
    assert [key for key in KEYS[page] if not re.search(rf"`\[*{key}\b", heads)] == []


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_links_lead_somewhere():
    broken = []
    for name, page in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page):
            target = (ROOT / name).parent / file if file else ROOT / name
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{name}: {file}#{anchor}")
    assert broken == []


@pytest.mark.parametrize(
    ("page", "language", "file"),
    [
        ("compare-brains", "python", "wary.py"),
        ("compare-brains", "toml", "wary.toml"),
        ("test-a-rule", "toml", "shrine.toml"),
    ],
)
def test_a_tutorial_shows_the_file_that_it_runs(page, language, file):
    (shown,) = blocks(PAGES[f"docs/tutorials/{page}.md"], language)
    assert shown in (DOCS / "examples" / file).read_text("utf-8")
