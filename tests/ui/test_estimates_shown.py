from footpad.formats.level.levels import level_from_text
from footpad.ui.dialogs.parameter_rows import creature_rows

YARD = """rules = "{rules}"
map = "@....>"
[[sentry]]
route = [[1, 0]]
facing = "e"
creature = {{name = "Orc", srd5 = {{hp = 15}}}}
"""


def test_the_side_panel_marks_the_estimates_that_the_rules_read(window):
    for rules, marked in (("sentry-removal", True), ("silent-takedown", False)):
        window.start(level_from_text(YARD.format(rules=rules)))
        assert ("Estimated from another system's numbers: [osr] of Orc." in window.text) == marked


def test_the_rules_panel_tags_an_estimate_until_it_is_set():
    def rows(level):
        return {f"{row.section}.{row.key}": row for row in creature_rows(level, [1])}

    before = rows(level_from_text(YARD.format(rules="sentry-removal")))
    after = rows(before["osr.hp"].apply(11))
    assert [before[key].origin for key in ("srd5.hp", "osr.hp", "osr.ac")] == ["", "estimate", "estimate"]
    assert [after[key].origin for key in ("srd5.hp", "osr.hp", "osr.ac")] == ["", "", "estimate"]
