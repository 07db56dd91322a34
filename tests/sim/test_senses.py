"""Darkvision and blindsight on the map, and what the map tells fifth-edition rules."""

import pytest

from footpad.sim.actions import situations
from footpad.sim.events import Checked, Rolled
from footpad.sim.queries.explain import explain, sight_map
from scenes import game, only, play, sentry

HALL = "@...1......>"


def watcher(facing, reach=8, **senses):
    creature = {"name": "Bat", "senses": senses, "srd5": {"hp": 5}}
    return {"facing": facing, "range": reach, "creature": creature}


def row(scene):
    """P for plain sight and g for a glimpse, along the map's first row."""
    seen = sight_map(scene, sentry(scene))
    return "".join({"plain": "P", "glimpse": "g"}.get(seen.get((x, 0)), ".") for x in range(len(HALL)))


@pytest.mark.parametrize(
    ("light", "senses", "seen"),
    [
        ("dark", {}, ".....P......"),
        ("dark", {"darkvision": 4}, ".....Pggg..."),
        ("dim", {"darkvision": 4}, ".....PPPPggg"),
        ("dark", {"blindsight": 2}, "..PP.PP....."),
        ("dark", {"blindsight": 2, "darkvision": 4}, "..PP.PPgg..."),
        ("dark", {"blindsight": 3, "reach": 1}, ".PPP.PPP...."),
    ],
)
def test_a_sense_ends_at_its_range(light, senses, seen):
    assert row(game(HALL, watcher("e", **senses), light=light)) == seen


def test_smoke_stops_darkvision_but_not_blindsight():
    scene = game(HALL, watcher("e", blindsight=3, darkvision=7), light="dark")
    scene.state.world = scene.state.world._replace(smoke=frozenset((x, 0) for x in range(10)))
    assert row(scene) == ".PPP.PPP..gg"


def test_walls_and_foliage_stop_blindsight():
    assert row(game("@.#.1.*....>", watcher("e", blindsight=3), light="dark")) == "...P.P.P...."


def test_the_tooltip_names_the_sense_that_made_the_difference():
    scene = game(HALL, watcher("e", blindsight=2, darkvision=4), light="dark")
    assert [explain(scene, (x, 0))[0].why for x in (6, 8, 10)] == [
        "in the open, to its blindsight",
        "dim light, to its darkvision",
        "darkness",
    ]


@pytest.mark.parametrize(("ally_at", "beside"), [([2, 1], True), ([0, 1], False)])
def test_an_ally_next_to_the_target_gives_sneak_attack(ally_at, beside):
    allies = [{"at": ally_at, "creature": "paladin", "order": "hold"}]
    scene = game(".@1.\n....", "e", player="rogue", ally=allies, light="dark")
    assert situations.for_action(scene, scene.state.player, sentry(scene)).ally_beside_target == beside
    damage = only(play(scene, "strike/force=15"), Rolled)[1].roll
    assert damage.dice == ("1d6+3d6" if beside else "1d6")


def test_sentries_are_each_others_allies():
    scene = game("1@2.3", "e", "w", "w")
    beside = [
        situations.for_action(scene, s, scene.state.player).ally_beside_target for s in scene.state.sentries
    ]
    assert beside == [True, True, True]
    alone = game("1@..2", "e", "w")
    assert not situations.for_action(alone, sentry(alone), alone.state.player).ally_beside_target


@pytest.mark.parametrize(("condition", "label"), [("unconscious", "Critical damage"), ("stunned", "Damage")])
def test_a_hit_is_critical_on_the_unconscious_but_not_on_the_stunned(condition, label):
    scene = game("@1..", "e", player="thief", light="dark")
    sentry(scene).conditions = {condition: 99}
    rolls = [event.roll for event in only(play(scene, "strike/force=2,15"), Rolled) if event.roll.faces]
    assert (rolls[0].faces, rolls[1].label) == ((15,), label)


def test_a_clanking_leader_gets_no_help_from_a_trailing_thief():
    post, allies = {"facing": "e", "pocket": "potion"}, [{"at": [0, 0], "creature": "thief"}]
    scene = game(".@..1..", post, player="paladin", ally=allies, rules="stealth-as-combat", light="dark")
    assert [event.outcome for event in only(play(scene, "e/force=20"), Checked)] == ["noticed"]
