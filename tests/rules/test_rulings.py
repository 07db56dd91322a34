"""Which values are our own, and the rules that a thrown weapon meets."""

import pytest

from footpad.rules.core.registry import resolver_class
from rules.rules_bench import Bench


@pytest.mark.parametrize(
    ("resolver", "keys", "origin"),
    [
        ("surprise-check", "radius", "ruling"),
        ("stealth-as-combat", "naturals least_damage turn stealthiest_rolls stun_immune_resists", "ruling"),
        ("sentry-removal", "knockout_needs_blunt", "ruling"),
        ("sentry-removal", "naturals least_damage turn", "published"),
    ],
)
def test_a_value_is_marked_as_its_source_has_it(resolver, keys, origin):
    fields = resolver_class(resolver).model_fields
    assert {fields[key].json_schema_extra["origin"] for key in keys.split()} == {origin}


def test_the_blunt_weapon_can_be_waived():
    waived = "weapon.traits=blade rules.sentry-removal.knockout_needs_blunt=false"
    assert Bench("sentry-removal", "knockout", waived).refusal is None


@pytest.mark.parametrize(
    ("rules", "action", "possible_at"),
    [
        ("silent-takedown", "takedown", [1, 4]),
        ("sentry-removal", "strike", [1, 4]),
        ("sentry-removal", "cut-throat", [1]),
        ("stealth-as-combat", "backstab", [1]),
        ("stealth-as-combat", "snipe", [4]),
        ("sneak-attack", "attack", [1, 4, 5]),
    ],
)
def test_a_thrown_dagger_is_a_melee_weapon_only_when_adjacent(rules, action, possible_at):
    dagger = "weapon.traits=blade,small,thrown weapon.range=4"
    assert [n for n in (1, 4, 5) if not Bench(rules, action, dagger, distance=n).refusal] == possible_at
