"""The blind sneak's exact chance, held to the rules and to brute force."""

from fractions import Fraction
from itertools import pairwise, permutations
from math import lcm, prod
from random import Random

import pytest

from assess.blind_oracle import brute_force, random_case
from footpad.errors import FootpadError
from footpad.formats.level.overriding import overridden
from footpad.formats.options.overrides import Overrides
from footpad.studies.assessments.assessment import Assessment
from footpad.studies.assessments.blind.path import blind_path
from footpad.studies.assessments.blind.periods import mean_of_product
from footpad.studies.batches.batch import Runner
from scenes import level

SNEAK = {"name": "Sneak", "srd5": {"hp": 5, "stealth": 2}}
WATCHER = {"name": "Watcher", "srd5": {"hp": 5, "perception": 0}}


def blind(made, path=None, *, stages=1, runs=None):
    with Runner(resumes=False) as runner:
        steps = Assessment(runner, made, path or blind_path(made), runs=runs).blind_stages()
        return [next(steps) for _ in range(stages)][-1]


def ghost(made, path=None):
    figure = blind(made, path).table["blind", "ghost"]
    assert figure.is_exact
    return figure.chance


def gallery(laps, rules="silent-takedown", light="bright"):
    """A sentry at the end of each slit, who looks down it on just one tick of its lap."""
    width = 4 * len(laps) + 3
    slits = "".join("." if x % 4 == 3 else "#" for x in range(width - 1)) + "#"
    sentries = [
        {
            "creature": WATCHER,
            "cone": 10,
            "route": [
                {"at": [4 * n + 3, 0], "wait": 1, "face": "s"},
                {"at": [4 * n + 3, 0], "wait": lap - 1, "face": "n"},
            ],
        }
        for n, lap in enumerate(laps)
    ]
    drawing = "\n".join([slits] * 5 + ["@" + "." * (width - 2) + ">"])
    return overridden(level(drawing, *sentries, player=SNEAK, light=light), Overrides(rules))


PRIMES = (7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


def test_patrols_that_repeat_together_only_after_trillions_of_ticks():
    assert ghost(gallery(PRIMES)) == prod(1 - Fraction(1, lap) for lap in PRIMES)


def test_laps_with_a_common_factor_are_not_taken_as_independent():
    # The slits are four steps apart, so both sentries look on the same moment of four, or on two of eight.
    assert ghost(gallery((4, 4))) == Fraction(3, 4)
    assert ghost(gallery((8, 8))) == Fraction(3, 4)


def test_a_stealth_roll_that_stands_is_made_once_however_many_glimpse_it():
    unseen = prod(1 - Fraction(1, lap) for lap in PRIMES)
    passes = Fraction(17, 20)  # d20 + 2 must beat a passive Perception of 10, less 5 for the dim light.
    assert ghost(gallery(PRIMES, "hidden-until-found", "dim")) == unseen + (1 - unseen) * passes
    assert ghost(gallery(PRIMES, light="dim")) == prod(1 - (1 - passes) / lap for lap in PRIMES)


# The seeds give levels with a chance between 0 and 1. Among them are sentries who hold a door for the sneak,
# mind the loot, light the way for each other, and get in each other's way.
@pytest.mark.parametrize(
    ("rules", "party", "seed"),
    [
        *(("silent-takedown", None, seed) for seed in (10, 18, 74, 91, 121, 314)),
        *(("stealth-as-combat", None, seed) for seed in (3, 102, 169)),
        *(("alert-clock", None, seed) for seed in (62, 184)),
        ("hidden-until-found", None, 13),
        ("degrees-of-stealth", None, 18),
        ("silent-takedown", "unseen", 22),
        ("silent-takedown", "half", 14),
        ("sentry-removal", "each", 129),
        ("alert-clock", "best", 28),
        ("stealth-as-combat", "all", 194),
    ],
)
def test_it_agrees_with_brute_force_over_every_starting_tick(rules, party, seed):
    made, path = random_case(seed, rules, party=party)
    assert 0 < ghost(made, path) == brute_force(made, path)


def test_each_change_comes_to_what_the_changed_level_would():
    def hall(*, sentries=2, lamps=1, stealth=2):
        sneak = {"name": "Sneak", "srd5": {"hp": 5, "stealth": stealth}}
        beats = [
            {"route": [[2, 2], [6, 2]], "creature": WATCHER},
            {"route": [[12, 1], [12, 3]], "creature": WATCHER},
        ]
        lit = [{"at": [10, 0], "radius": 1}] * lamps
        return level(
            "@..............>" + "\n................" * 3,
            *beats[:sentries],
            player=sneak,
            light="dark",
            lamp=lit,
        )

    after = {each.change.words: each.ghost.chance for each in blind(hall(), stages=2).changes}
    for words, changed in {
        "Remove Watcher 2": hall(sentries=1),
        "Put out the lamp at 10,0": hall(lamps=0),
        "Give the sneak +2 Stealth": hall(stealth=4),
    }.items():
        assert after[words] == brute_force(changed, blind_path(changed))
    assert list(after.values()) == sorted(after.values(), reverse=True)


def test_a_pass_that_changes_the_world_is_still_exact(tmp_path):
    (tmp_path / "lull.toml").write_text(
        'extends = "silent-takedown"\nstealth = "lull"\n[define.lull]\nsneak = """\n'
        'total = roll("Sneak", "d6")\nif total > 4:\n    inflict("distracted", 2)\n'
        'return "unnoticed" if total > 1 else "noticed"\n"""'
    )
    made = level("@.........>\n" + "...........\n" * 4 + ".....1.....", {"facing": "n"}, light="dim")
    made = overridden(made, Overrides(str(tmp_path / "lull.toml")))
    path = blind_path(made, (), "crouch")
    assert 0 < ghost(made, path) == brute_force(made, path) < 1


def test_sentries_that_use_dice_give_an_estimate():
    made = overridden(level("@.......>\n.........\n....1....", "s", light="dark"), Overrides(brain="wander"))
    found = blind(made, stages=3, runs=8)
    assert set(found.table["blind", "ghost"].as_json()) == {"rate", "low", "high", "runs"}
    assert any("use dice" in note for note in found.notes)


def test_the_blame_falls_on_whoever_looks_first():
    blame = blind(gallery((5, 7))).blame
    assert {n: share.risk for n, share in blame.sentries.items()} == pytest.approx({1: 1 / 5, 2: 4 / 5 / 7})
    assert [(each.first, each.last, each.share.cause) for each in blame.stretches] == [
        (3, 3, "seen"),
        (7, 7, "seen"),
    ]


def test_loot_seen_to_be_gone_is_blamed_on_where_it_lay():
    turning = {
        "route": [{"at": [3, 0], "wait": 1, "face": "s"}, {"at": [3, 0], "wait": 19, "face": "n"}],
        "cone": 10,
    }
    found = blind(level("###.#######\n" * 5 + "@..$......>", turning))
    # It may look on the tick that the loot is taken, or on any of the seven steps after.
    assert found.table["blind", "ghost"].chance == Fraction(12, 20)
    (stretch,) = found.blame.stretches
    assert (stretch.share.cause, stretch.share.at) == ("loot", (3, 5))


def test_the_clumsy_member_takes_the_blame():
    clumsy = {"name": "Paladin", "srd5": {"hp": 5, "stealth": -3}}
    deft = {"name": "Rogue", "srd5": {"hp": 5, "stealth": 20}}
    made = level(
        ".@.......>\n.....1....", "s", player=deft, ally=[{"at": [0, 0], "creature": clumsy}], party="all"
    )
    found = blind(made)
    assert [made.survey.names[who] for who in found.blame.members] == ["Paladin"]


def test_loot_in_a_pocket_cannot_be_had_by_walking():
    found = blind(level("@..>#1", {"pocket": "loot"}))
    assert (found.table["blind", "ghost"].chance, found.blame.sentries[1].cause) == (0, "pocket")


def test_a_sentry_in_the_corridor_is_walked_into():
    found = blind(level("@.1.>", "e", light="dark", player={"name": "Cat", "srd5": {"hp": 5, "stealth": 30}}))
    assert (found.table["blind", "ghost"].chance, found.blame.sentries[1].cause) == (0, "bump")


def test_the_loot_is_taken_in_the_shortest_order():
    made = level("$..@.$....$.\n.##########.\n>..$.......$")
    cells = blind_path(made).cells

    def length(stops):
        return sum(made.space.path(a, b).length for a, b in pairwise(stops))

    assert length(cells) == pytest.approx(
        min(length([made.start, *o, (0, 2)]) for o in permutations(made.loot))
    )


def test_many_pieces_of_loot_are_all_fetched_without_doubling_back():
    assert len(blind_path(level("@" + "$." * 15 + ">")).cells) == 32


def test_chosen_cells_come_first_and_the_loot_that_they_miss_after():
    cells = blind_path(level(">.$.@..>"), [(6, 0)]).cells
    assert [x for x, _ in cells] == [4, 5, 6, 5, 4, 3, 2, 1, 0]


@pytest.mark.parametrize(
    ("cell", "words"), [((2, 0), "in a wall"), ((9, 0), "off the map"), ((3, 0), "walled off")]
)
def test_a_cell_that_cannot_be_walked_to_is_refused(cell, words):
    with pytest.raises(FootpadError, match=words):
        blind_path(level("@>#."), [cell])


def test_the_mean_over_a_common_period_is_the_plain_mean():
    pick = Random(0)
    tables = [[Fraction(pick.randrange(5), 4) for _ in range(length)] for length in (4, 6, 9, 10, 15, 7, 1)]
    period = lcm(*map(len, tables))
    plain = sum(prod(table[tick % len(table)] for table in tables) for tick in range(period)) / period
    assert mean_of_product(tables) == plain
