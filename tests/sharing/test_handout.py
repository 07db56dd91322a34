"""The PDF, as a reader of its text sees it."""

from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from footpad.formats.files.shipped import shipped_files
from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.studies.handout import facts
from footpad.studies.handout.pages import handout
from scenes import level

YARD = "@.......$>\n1.........\n.........."
WALKER = {"route": [[0, 1], [9, 1]], "mode": "back-and-forth", "name": "Old Tom"}


def pages(made):
    content, _ = handout(made, None)
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(content)).pages]


def test_the_players_map_has_no_secrets():
    masters, _, players = pages(level(YARD, WALKER, about="The key is under the mat.", bells=[[3, 2]]))
    for secret in ("under the mat", "sentry", "loot", "$", "alarm bell", "patrol", "in view"):
        assert secret in masters and secret not in players
    assert "start" in players and "exit" in players


def test_each_round_has_where_a_sentry_stands_and_looks():
    # It walks a cell a tick: out 9 and back 9 is three rounds of 6.
    table = pages(level(YARD, WALKER))[1]
    assert "No. 1 0,1 → 6,1 → 6,1 ←" in table and "repeats every 3 rounds" in table


def test_it_says_what_a_sneak_must_roll():
    # A thief's +6 against passive Perception 12, which dim light lowers by 5. A tie fails.
    table = pages(level(YARD, WALKER))[1]
    assert "70%: Stealth 1d20 + 6, needs over 12" in table and "95%: Stealth 1d20 + 6, needs over 7" in table


def test_a_party_has_a_row_each_and_one_for_all():
    made = level(YARD, WALKER, party="each", ally=[{"at": [1, 0], "creature": "paladin"}])
    thief, paladin, party = (row[3] for row in facts.check_rows(made))
    assert thief.startswith("70%") and paladin.startswith("16%") and "(disadvantage)" in paladin
    assert party == "11.2%"


def test_a_scripts_hidden_number_is_found_by_trying_each_face(tmp_path):
    script = 'return "unnoticed" if roll("Sneak", "d12") >= 9 else "noticed"'
    rules = tmp_path / "mine.toml"
    rules.write_text(f"extends = 'silent-takedown'\nstealth = 'mine'\n[define.mine]\nsneak = '{script}'")
    (row,) = facts.check_rows(level(YARD, WALKER, rules=str(rules)))
    assert row[-1] == "33.3%: Sneak 1d12, needs at least 9"


@pytest.mark.parametrize("rules", shipped_files("rulesets"))
def test_every_ruleset_has_words_for_its_check(rules):
    made = load_level("12-single-file", Overrides(rules=rules))
    rows = list(facts.check_rows(made))
    assert len(rows) == 5 and all("%: " in row[-1] and "no roll" not in row[-1] for row in rows[:4])
    assert ("Hide: " in " ".join(facts.rule_summary(made))) == (rules == "hide-action")


def test_names_stay_text():
    name = "**Ж** <b>{nb}</b> $x$ (\\) 門"
    made = level(YARD, WALKER | {"name": name}, name=name)
    assert all(name.replace("門", "?") in page for page in pages(made))
    assert handout(made, None)[1] == ["The font lacks 門, so each is printed as ?."]


def test_many_sentries_run_on_to_more_pages():
    text = pages(level("@" + "." * 59 + ">\n" + "." * 61, *({"route": [[n, 1]]} for n in range(60))))
    assert len(text) > 3 and "No. 60 59,1 ↓" in " ".join(text) and "players' map" in text[-1]


def test_a_garrison_is_numbered_in_runs():
    posts = [{"route": [[x, 1]], "creature": "veteran" if x == 3 else "guard"} for x in range(6)]
    assert [row[0] for row in facts.check_rows(level("@....>\n......", *posts))] == [
        "Guard (1–3, 5, 6)",
        "Veteran (4)",
    ]


def test_a_clear_picture_is_left_as_paper():
    content, _ = handout(level("@..>"), Image.new("RGBA", (40, 10), (0, 0, 0, 0)))
    assert PdfReader(BytesIO(content)).pages[0].images[0].image.convert("L").getextrema() == (255, 255)


def test_a_heist_has_a_page_for_its_ladder_and_locks():
    keys = {"rung": [{"name": "Lockdown", "shut": [[0, 0]]}], "lock": [{"at": [2, 0]}], "optional": [[3, 0]]}
    masters, sentries, heist, players = pages(level(">@+.>\n12...", {"pocket": "key"}, {"rung": 1}, **keys))
    assert "No. 2 away" in sentries and "optional loot" in masters and "lock" not in players
    assert "1 Lockdown The exit at 0,0 shuts. No. 2 arrives at 1,1." in heist
    assert "2,0 No. 1 6 ticks, heard 35ft away" in heist
