"""What a script's names and effects come to in a game."""

import pytest

from footpad.planning.solver import solve
from footpad.sim import events as ev
from footpad.sim.combat.conditions import hurt
from footpad.sim.game import Game
from party.test_engine import party
from scenes import game, only, play, sentry, wait
from scripts.scripted import table


def trying(script, **keys):
    actions = {"try": {"good": ["done"], "resolve": f"{script}\nreturn 'done'", **keys}}
    return table("return 'unnoticed'", hit_points="30", actions=actions) | {"takedown": "mine"}


def test_bleeding_does_at_least_its_minimum_each_round():
    g = game("@1.>", "e", rules=trying("bleed('1d2', minimum=5)"), settings=["rules.world.round=2"])
    assert [e.damage for e in only(play(g, "try" + " wait" * 4), ev.Hurt) if e.who == 1] == [5, 5]


@pytest.mark.parametrize(("call", "source"), [("noise(3)", (1, 0)), ("noise(3, at='attacker')", (0, 0))])
def test_a_noise_comes_from_the_target_unless_it_is_moved(call, source):
    events = play(game("@1.>", "e", rules=trying(call)), "try")
    assert [event.at for event in only(events, ev.Sounded) if event.sound == "struggle"] == [source]


@pytest.mark.parametrize(("die", "target", "outcome"), [(20, 99, "hit"), (1, 0, "done"), (19, 99, "done")])
def test_with_naturals_the_best_roll_passes_and_the_worst_fails(die, target, outcome):
    script = f"if check('Blow', 'd20', at_least={target}, naturals=True):\n    return 'hit'"
    events = play(game("@1.>", "e", rules=trying(script)), f"try/force={die}")
    assert only(events, ev.Acted)[0].outcome == outcome


@pytest.mark.parametrize("aim", ["self", "cell", "item"])
@pytest.mark.parametrize("sentries", [[], ["e"]])
def test_a_second_attack_that_is_aimed_at_no_creature_waits_for_the_next_round(aim, sentries):
    drawing = "@...>.1" if sentries else "@...>"
    g = game(drawing, *sentries, items=["smoke"], rules=trying("silent()", kind="attack", aim=aim))
    assert [event.tick for event in only(play(g, "try try"), ev.Acted)] == [1, 7]


def test_an_old_replay_may_still_lose_a_second_attack_on_a_cell():
    g = game("@...>.1", "e", rules=trying("silent()", kind="attack", aim="cell"))
    g.first_release = True
    assert [event.tick for event in only(play(g, "try try"), ev.Acted)] == [1]


def test_a_sentry_does_not_wait_so_a_wound_drops_nothing_that_it_put_off():
    g = game("@1.>", "w", rules=trying("wait(1)\nlater(1, damage(7))", kind="attack"))
    while not only(wait(g, 1), ev.Acted):
        assert g.ticks < 9
    hurt(g, sentry(g), 1, None)
    assert [(event.who, event.damage) for event in only(wait(g, 6), ev.Hurt)] == [(0, 7)]


def test_the_party_is_the_attacker_and_then_each_of_the_others_once():
    script = "for member in party:\n    note(member.name)"
    g = party("@.1>", "e", at=[(1, 0)], rules=trying(script))
    assert [e.roll.text.upper() for e in only(play(g, "control:2 try"), ev.Rolled)] == ["B", "A"]


def test_the_attacker_of_given_away_is_the_member_who_was_seen():
    rules = table("return 'unnoticed'", given_away="attacker.seen = 1", memory={"attacker": {"seen": 0}})
    g = party("1....\n#####\n@...>", "e", at=[(3, 0)], light="bright", rules=rules)
    wait(g, 1)
    minds = g.minds(g.state.memory).party
    assert {mind.creature.name for mind in minds if dict(mind.notes).get("seen")} == {"B"}


GLIMPSED = "@.=.1\n>.###"
"""In dim light the sentry glimpses the start through the window, and can never get there."""


def test_a_check_made_while_waiting_does_not_lengthen_the_wait():
    g = game(GLIMPSED, "w", light="dim", rules=table("wait(1)\nreturn 'unnoticed'"))
    assert [event.tick for event in only(wait(g, 1), ev.Checked)] == [1, 7]
    assert (g.ticks, g.busy, g.state.ghost) == (7, False, True)


def test_a_sneak_whom_the_rules_never_let_move_again_is_captured(monkeypatch):
    monkeypatch.setattr("footpad.limits.HELPLESS_TICKS", 50)
    stun = {"kind": "attack", "good": ["hit"], "resolve": "inflict('stunned', 2)\nreturn 'hit'"}
    rules = table("return 'noticed'", hit_points="30", actions={"stun": stun}) | {"takedown": "mine"}
    g = game("@1.>", "w", rules=rules)
    wait(g, 6)
    assert g.result == "captured" and 50 < g.ticks < 60


def test_a_plan_gives_up_where_a_passed_check_leaves_the_sneak_in_a_grip(monkeypatch):
    """Half the time the one check is passed with free hands. In a grip, every step is refused."""
    script = (
        "attacker.heat = roll('Heat', 'd2')\nif roll('Grip', 'd2') == 1:\n    hold(1)\nreturn 'unnoticed'"
    )
    script = f"if attacker.heat > 1:\n    return 'noticed'\n{script}"
    rules = table(script, memory={"attacker": {"heat": 0}})
    refused, step = [], Game.step

    def counting(self, move):
        refused.extend(only(events := step(self, move), ev.Refused))
        assert len(refused) < 500
        return events

    monkeypatch.setattr(Game, "step", counting)
    assert solve(game("###1###\n###.###\n@.....>", "n", rules=rules), effort=0.1).chance >= 1 / 2
