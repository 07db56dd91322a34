from fractions import Fraction

import pytest

from footpad.errors import FootpadError
from footpad.sim import events as ev
from footpad.sim.actions.attempts import Decision
from footpad.sim.actions.effects import expose
from footpad.sim.actions.situations import for_action
from footpad.sim.combat.alerts import raise_alarm
from footpad.sim.combat.conditions import hurt
from footpad.sim.moves import Move
from footpad.sim.queries.offers import offer, offers, state_of
from scenes import game, only, play, sentry, wait

TOUGH = ["attacker.srd5.hp=500", "attacker.osr.hp=500"]


def behind(**keys):
    """The player, past the approach check and right behind a guard, in the dark."""
    guard = {"facing": "e", **keys.pop("guard", {})}
    g = game("@..1....", guard, light="dark", **keys)
    first = 1 if keys.get("rules") == "sentry-removal" else 20
    play(g, f"e/force={first} e")
    return g


def outcomes(events):
    return [acted.outcome for acted in only(events, ev.Acted) if acted.who == 0]


def test_a_takedown_from_hiding_kills_without_a_sound():
    g = behind()
    # +6 against AC 14 misses on 7 or less, twice over.
    assert offer(g, Move("takedown")).odds.outcomes["silent-kill"] == 1 - Fraction(7, 20) ** 2
    events = g.play("takedown/force=8,1")
    assert outcomes(events) == ["silent-kill"]
    assert sentry(g).dead and not only(events, ev.Sounded) and not g.state.ghost


def test_a_takedown_says_which_need_is_missing():
    g = game("....\n@..1\n....", "e")
    play(g, "e/force=20 e")
    assert "darkness, foliage or cover" in g.refusal("takedown")
    assert g.refusal("takedown:2") == "there is no sentry 2"


def test_being_hunted_ends_takedowns_until_the_hunt_does():
    g = game("@..1#2.", "e", "e", light="dark")
    play(g, "e/force=20 e")
    raise_alarm(g, sentry(g, 2), g.state.player, (6, 0))
    g.play("wait")
    assert "detected" in offers(g, 1)[0].refusal
    wait(g, 3)
    assert g.refusal("takedown:1") is None


def test_a_failed_takedown_starts_a_fight_in_initiative_order():
    g = behind(settings=TOUGH)
    events = g.play("takedown/force=1,1,1,2,19")
    assert outcomes(events) == ["hurt"] and only(events, ev.FightBegan)
    assert [(e.who, e.roll.total) for e in only(events, ev.Rolled) if e.roll.label == "Initiative"] == [
        (0, 2),
        (1, 19),
    ]
    assert [acted.tick for acted in only(wait(g, 13), ev.Acted)] == [4, 10, 16]


def test_a_second_attack_waits_for_the_next_round():
    g = behind(settings=[*TOUGH, "target.srd5.hp=500"])
    first, second = (only(g.play("strike"), ev.Acted) for _ in range(2))
    assert [acted.tick for acted in first + second if acted.who == 0] == [3, 9]


def test_a_fight_that_begins_with_the_intruder_gone_rolls_the_same_initiative():
    real = game("@#1..2..3", "w", "w", "w")
    twins = real, real.without_intruder()
    for g in twins:
        hurt(g, sentry(g), 99, (2, 0))
        g.play("wait")
    with_it, without = ([sentry(g, n).initiative for n in (2, 3)] for g in twins)
    assert None not in with_it and with_it == without


@pytest.mark.parametrize(
    ("brain", "noticed", "awareness"),
    [("route", False, "ready"), ("stalker", False, "unaware"), ("stalker", True, "ready")],
)
def test_the_player_is_unaware_only_of_a_stalker_that_has_not_been_noticed(brain, noticed, awareness):
    g = game("1@.>", {"brain": brain, "facing": "e"})
    if noticed:
        expose(g, sentry(g), g.state.player)
    assert for_action(g, sentry(g), g.state.player).awareness == awareness


def test_a_witness_raises_the_alarm_and_one_who_looks_away_does_not():
    for facing, mood in (("w", "hunting"), ("e", "calm")):
        g = game("@*.1....2", "e", {"facing": facing, "range": 5})
        play(g, "e/force=20 e takedown/force=20,20")
        assert sentry(g, 2).mood == mood


def test_two_hunters_beside_you_for_a_round_capture_you():
    g = game("1..@..2", "e", "w", settings=TOUGH)
    wait(g, 20)
    assert g.result == "captured"


def test_a_lone_hunter_fights_to_the_death():
    g = game("1..@", "e")
    wait(g, 400)
    assert g.result == "dead"


def test_a_hunter_runs_down_a_walker_but_not_a_runner():
    for stance, caught in (("walk", True), ("run", False)):
        g = game("1...@" + "." * 60, "e", settings=TOUGH)
        assert bool(only(play(g, f"wait {stance}" + " e" * 20), ev.Acted)) == caught


def test_a_runner_shakes_off_a_hunter_in_the_dark():
    g = game("1.@" + "." * 40, "e", light="dark", lamp=[{"at": [2, 0], "radius": 0.4}], settings=TOUGH)
    play(g, "wait run" + " e" * 7 + " walk" + " e" * 10)
    assert (sentry(g).mood, g.state.fight) == ("searching", None)


def test_a_knockout_wears_off_and_the_sentry_gets_up_searching():
    g = behind(rules="sentry-removal")
    # Hit, 3 + 1 damage, a failed save, 1 on the d100; then one round stunned and two out.
    assert outcomes(g.play("knockout/force=20,3,1,1,1,1,1")) == ["unconscious"]
    play(g, "w w")
    wait(g, 9)
    assert sentry(g).down
    g.play("wait")
    assert (sentry(g).down, sentry(g).mood) == (False, "searching")


def test_a_choke_takes_three_rounds_and_shows_each_save_in_its_round():
    g = behind(rules="sentry-removal")
    events = play(g, "choke/force=20,1,1,1,1,20 hold hold hold")
    assert [e.tick for e in only(events, ev.Rolled) if "save" in e.roll.label.lower()][:3] == [9, 15, 21]
    assert outcomes(events) == ["unconscious"] and sentry(g).down and g.state.player.hands.gripping is None


def test_letting_go_of_a_choke_frees_an_angry_sentry():
    g = behind(rules="sentry-removal", settings=TOUGH)
    g.play("choke/force=20,1,1,1,1,20")
    assert g.refusal("w") == "you must let go first"
    events = play(g, "let-go") + wait(g, 20)
    assert outcomes(events) == [] and sentry(g).mood == "hunting"


def test_a_cut_throat_bleeds_round_by_round_and_the_thrashing_is_heard():
    g = behind(rules="sentry-removal", settings=["target.osr.hp=9"])
    events = play(g, "cut-throat/force=20,1,1,3,1,1") + wait(g, 13)
    assert [(hurt.tick, hurt.left) for hurt in only(events, ev.Hurt)] == [(3, 3), (9, 1), (15, 0)]
    assert outcomes(events) == ["bleeds-out"]
    assert any(sound.sound == "struggle" for sound in only(events, ev.Sounded))


def test_let_it_ride_asks_with_the_odds_of_both_answers_and_changes_nothing_meanwhile():
    g = behind(rules="sentry-removal", settings=["rules.sentry-removal.let_it_ride=true", "target.osr.hp=50"])
    with pytest.raises(Decision) as asked:
        g.play(Move("strike", answers=(), forced=(19,)))
    assert g.ticks == 2
    assert asked.value.if_no.outcomes == {"hurt": 1}
    assert asked.value.if_yes.outcomes["miss"] > 0
    assert outcomes(g.play(Move("strike", answers=(True,), forced=(19, 1)))) == ["miss"]


@pytest.mark.parametrize(
    ("faces", "outcome", "mode"),
    [
        ("1,6", "unnoticed", "Patrol"),
        ("1,1", "stumble", "TurnToLook"),
        ("6,1", "spotted", "Chase"),
        ("6,6", "standoff", "Chase"),
    ],
)
def test_each_surprise_outcome_plays_out(faces, outcome, mode):
    g = game("@......1.", "e", rules="sentry-removal", stealth="surprise-check")
    assert [check.outcome for check in only(g.play(f"e/force={faces}"), ev.Checked)] == [outcome]
    assert sentry(g).brain.mode == mode
    assert ("surprised" in g.state.player.conditions) == (outcome == "spotted")


def test_a_pocket_can_be_picked_or_searched():
    picked = behind(rules="stealth-as-combat", guard={"pocket": "smoke"})
    picked.play("pickpocket")
    searched = behind(guard={"pocket": "loot"})
    assert searched.loot_left == 1
    play(searched, "takedown/force=20,20 e")
    assert (picked.state.player.inventory.items, searched.loot_left) == (("smoke",), 0)


def test_a_failed_roll_moves_a_sentry_one_row_down():
    g = game("@...1...", "e", light="dark", rules="stealth-as-combat")
    assert state_of(g, sentry(g)).lower() == "stealth"
    play(g, "e e/force=1")
    assert state_of(g, sentry(g)).lower() == "caution"
    assert g.refusal("backstab")


def test_a_hostage_walks_with_you_and_stops_attacks():
    g = game(
        "..@..1....2", "e", "w", light="dark", rules="stealth-as-combat", lamp=[{"at": [8, 0], "radius": 1}]
    )
    play(g, "e/force=20 e take-hostage/force=1 w")
    assert (g.state.player.hands.hostage, sentry(g).at) == (1, (4, 0))
    events = play(g, "e e e") + wait(g, 20)
    assert sentry(g, 2).mood == "hunting" and not only(events, ev.Hurt)


def test_a_guarded_door_asks_for_a_pass():
    g = game("@.+.\n##.1", {"facing": "e"}, light="dark", rules="stealth-as-combat")
    events = play(g, "crouch e e e/force=20")
    assert [check.trigger for check in only(events, ev.Checked)] == ["pass"]


def test_watched_loot_must_be_stolen():
    g = game("@$....1.", "e", light="dark", rules="stealth-as-combat")
    g.play("e")
    assert g.loot_left == 1
    g.play("steal")
    assert g.loot_left == 0 and g.state.ghost


def test_waiting_out_a_search_fast_forwards_a_turn():
    g = game("@#....1", "e", light="dark", rules="stealth-as-combat")
    sentry(g).brain.consider(g.senses[0], "Search", (3, 0), "a test", None)
    play(g, "wait wait-out/force=20")
    assert g.ticks == 2 + 60 * 6
    assert state_of(g, sentry(g)).lower() == "caution"


def test_allies_follow_and_shoot_in_the_surprise_round():
    ally = [{"creature": "archer", "at": [0, 0]}]
    g = game(
        ".@...1..", "e", light="dark", rules="stealth-as-combat", ally=ally, settings=["target.osr.hp=99"]
    )
    events = play(g, "e e/force=20 e")
    assert g.state.allies[0].at == (3, 0) and len(only(events, ev.Checked)) == 1
    assert [acted.who for acted in only(g.play("backstab"), ev.Acted)] == [0, 2]


def test_stones_are_paid_from_energy_that_comes_back():
    g = behind(rules="sneak-attack")
    g.play("attack/stones=3")
    assert g.state.player.spent == 3
    wait(g, 12)
    assert g.state.player.spent == 0


def test_a_sneak_attack_that_downs_its_target_is_silent_and_one_that_does_not_is_loud():
    for health, sounds in ((1, []), (50, ["fight"])):
        g = behind(rules="sneak-attack", settings=[f"target.murpg.health={health}"])
        assert [sound.sound for sound in only(g.play("attack"), ev.Sounded)][:1] == sounds


def test_a_creature_with_no_section_is_refused_before_play():
    with pytest.raises(FootpadError, match=r"Imp.*\[osr\]"):
        game("@.1", {"creature": {"name": "Imp"}}, rules="sentry-removal")


def test_a_choice_out_of_range_is_refused():
    assert "stones must be from" in behind(rules="sneak-attack").refusal("attack/stones=99")
