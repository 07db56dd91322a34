"""What the map tells the rules, and what their effects do to it."""

import pytest

from footpad.sim import events as ev
from footpad.sim.queries.explain import sight_map
from footpad.sim.queries.offers import state_of
from scenes import game, only, play, sentry, wait

TOUGH = ["attacker.srd5.hp=500", "attacker.osr.hp=500", "attacker.murpg.health=500"]
TRICKS = {"rules": "stealth-as-combat", "light": "dark"}


@pytest.mark.parametrize(
    ("drawing", "hidden"),
    [("@....1.\n.......", False), ("@*...1.\n.......", True), ("..#..1.\n@......", True)],
)
def test_in_bright_light_a_takedown_needs_foliage_or_cover_on_the_way(drawing, hidden):
    g = game(drawing, "e")
    play(g, "e e e/force=20 e/force=20")
    assert (g.refusal("takedown") is None) == hidden


def test_a_diagonal_neighbour_is_in_reach_of_a_knife():
    g = game("@...\n...1", "e", light="dark")
    play(g, "e e/force=20")
    assert g.refusal("takedown/weapon=dagger") is None


def test_the_approach_roll_serves_only_the_first_close_action():
    g = game("@..1..", {"facing": "e", "pocket": "smoke"}, **TRICKS)
    play(g, "e/force=20 e")
    assert not only(g.play("pickpocket"), ev.Rolled)
    assert only(g.play("subdue"), ev.Rolled)[0].roll.label == "Stealth"


@pytest.mark.parametrize(
    ("drawing", "facing", "lamps", "state"),
    [
        ("@...1..", "e", [], "stealth"),
        ("@...1..", "e", [{"at": [4, 0], "radius": 0.5}], "caution"),
        ("@...1..", "n", [], "caution"),
        ("@..21..", "e", [], "caution"),
    ],
)
def test_light_a_wall_or_a_colleague_at_its_back_starts_a_sentry_in_caution(drawing, facing, lamps, state):
    g = game(drawing, *[facing] * (1 + ("2" in drawing)), lamp=lamps, **TRICKS)
    assert state_of(g, sentry(g)) == state


def test_an_archway_is_an_entrance_once_however_deep():
    route = [{"at": [9, 0], "wait": 50, "face": "w"}]
    g = game("@.........", {"route": route}, entrances=[[1, 0], [2, 0]], **TRICKS)
    assert [(check.tick, check.trigger) for check in only(play(g, "e e e"), ev.Checked)] == [(1, "pass")]


def test_a_tick_asks_a_sentry_for_one_check_at_most():
    # On tick 7 the glimpse would be asked again, but the theft has already made a check of that sentry.
    g = game("@$...1", "w", rules="stealth-as-combat", light="dim", settings=["target.traits=on-watch"])
    play(g, "e/force=20" + " wait" * 5)
    assert len(only(g.play("steal/force=20,20"), ev.Rolled)) == 1


def test_smoke_hides_the_cells_round_you_for_three_rounds():
    g = game("1.......@.", "w", items=["smoke"], rules="stealth-as-combat")
    g.play("use-item/force=20")
    hidden = {cell for cell, sight in sight_map(g, sentry(g), ((0, 0), "e")).items() if sight == "nothing"}
    assert (hidden, g.state.player.inventory.items) == ({(6, 0), (7, 0), (8, 0)}, ())
    wait(g, 18)
    assert not g.state.world.smoke


def test_disengaging_slips_three_cells_away():
    g = game("....@...1.", "e", **TRICKS)
    g.play("disengage")
    assert (g.state.player.at, g.ticks) == ((1, 0), 1)


def test_a_badly_hurt_sentry_whose_nerve_fails_runs():
    g = game("@1.......", "e", rules="sentry-removal", light="dark")
    events = g.play("strike/force=19,3,6,6") + wait(g, 4)
    assert [event.condition for event in only(events, ev.Afflicted)] == ["fleeing"]
    assert sentry(g).at[0] >= 4


def test_nobody_seizes_you_while_you_hold_a_hostage():
    g = game("3......\n..@.1.2\n.......", "e", "e", "n", settings=TOUGH, **TRICKS)
    play(g, "e/force=20 take-hostage/force=1 throw:3,0")
    wait(g, 30)
    assert [body.mood for body in g.state.sentries] == ["calm", "hunting", "hunting"]
    assert g.result == "playing"


def test_lightning_gives_a_sneak_attack_only_on_the_first_blow_of_a_fight():
    quick = ["attacker.murpg.sneak_options=lightning", "attacker.murpg.critical=0", "target.murpg.health=99"]
    g = game(
        "@1", "w", rules="sneak-attack", player="assassin", settings=[*TOUGH, *quick, "rules.world.round=3"]
    )
    g.play("wait")
    first, second = ("sneak attack" in only(g.play("attack"), ev.Rolled)[-2].roll.text for _ in range(2))
    assert (first, second) == (True, False)


def test_lightning_is_spent_by_the_blow_that_starts_a_fight():
    quick = ["attacker.murpg.sneak_options=lightning", "attacker.murpg.critical=0", "target.murpg.health=99"]
    g = game("@1", "e", rules="sneak-attack", player="assassin", light="dark", settings=[*TOUGH, *quick])
    g.play("attack")
    assert not any("sneak attack" in rolled.roll.text for rolled in only(g.play("attack"), ev.Rolled))


def test_a_split_attack_falls_on_both_targets():
    g = game("1@2", "w", "e", rules="sneak-attack", light="dark", player="assassin")
    assert [hurt.who for hurt in only(g.play("attack/split-1=3"), ev.Hurt)] == [1, 2]


@pytest.mark.parametrize(("defense", "health_lost"), [(4, 2), (3, 3)])
def test_part_of_three_damage_costs_a_whole_point_of_health(defense, health_lost):
    # 4 stones, 1 bonus, 1 for the dagger and 4 for the sneak attack, less the defense, is 6 or 7 damage.
    numbers = [
        f"target.murpg.defense={defense}",
        "target.murpg.health=9",
        "attacker.murpg.critical=0",
        "attacker.murpg.bonus=1",
    ]
    g = game("@1", "e", rules="sneak-attack", light="dark", settings=numbers)
    assert only(g.play("attack"), ev.Hurt)[0].damage == health_lost


def test_surrender_needs_a_fight():
    g = game("@..1", "w")
    assert g.refusal("surrender")
    play(g, "wait surrender")
    assert g.result == "captured"
