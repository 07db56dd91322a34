"""A move's preview is its own plan, so it must say just what playing the move does."""

import random

import pytest

from footpad.formats.level.levels import load_level
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import shipped_rulesets
from footpad.planning.movement.graph import CREEP, KINDS, SETTLE, SQUAT, STAND, Graph, words
from footpad.rules.systems import RULE_FILES
from footpad.sim import events as ev
from footpad.sim.foresight.branching import Terms, future, futures
from footpad.sim.game import Game
from footpad.sim.moves import STANCES, Move
from footpad.sim.queries.noise import earshot, sounds, step_earshot
from footpad.sim.queries.offers import is_verb, legal_moves
from footpad.sim.verbs.table import VERBS
from invariants import pick_move
from scenes import game, level, only, play

YARD = """
    @.~~,,+..*1.
    .c~~,,#..*..
    $.2...+..~~>
"""


def yard(rules):
    keys = {
        "light": "dark",
        "lamp": [{"at": [1, 0], "radius": 1}],
        "ally": [{"at": [0, 1]}],
        "entrances": [[8, 1]],
    }
    return level(YARD, "e", {"facing": "s", "pocket": "loot", "asleep": True}, rules=rules, **keys)


def moments(rules):
    """Random play, and then some moments that it seldom comes to."""
    for seed, each in enumerate([yard(rules), yard(rules), load_level("gatehouse", Overrides(rules=rules))]):
        g, pick = Game(each, seed), random.Random(seed)
        while g.result == "playing" and g.ticks < 25:
            yield g
            g.play(pick_move(g, pick))
    scripts = {
        "sentry-removal": "choke/force=20,1,1,1,1,20 hold hold hold drag w w w",
        "stealth-as-combat": "take-hostage w w",
    }
    g = game("*~~~@1#>", {"facing": "e", "asleep": True}, rules=rules)
    for word in [f"wait/force={1 if rules == 'sentry-removal' else 20}", *scripts.get(rules, "").split()]:
        g.play(word)
        yield g
    yield game("@1", {"facing": "e", "asleep": True}, rules=rules, settings=["rules.world.fight_noise=0"])
    yield game("@+$>", rules=rules, lock=[{"at": [1, 0]}])
    for drawing in ("@~>\n...\n..1", "@.~>", "@$>."):
        yield game(drawing, *["s"] * ("1" in drawing), rules=rules)


def footprint(before, after, events):
    player = before.state.player.id
    cells = tuple(e.end for e in only(events, ev.Moved) if e.who == player)
    made = [
        (e.at, e.sound, e.loudness)
        for e in only(events, ev.Sounded)
        if e.sound in ("steps", "door", "stone", "lock")
    ]
    return cells, after.ticks - before.ticks, made


@pytest.mark.parametrize("rules", shipped_rulesets())
def test_every_verbs_plan_is_what_playing_it_does(rules):
    tried = set()
    for moment in moments(rules):
        for stance in STANCES:
            g = moment.copy()
            g.play(stance)
            for move in (move for move in legal_moves(g) if is_verb(g, move)):
                plan, after = g.plan(move), g.copy()
                cells, ticks, made = footprint(g, after, events := after.play(move))
                # Nothing that is planned can foresee being struck down, or being held or surprised.
                upset = (
                    any(e.who == 0 for e in (*only(events, ev.Hurt), *only(events, ev.Afflicted)))
                    or after.result == "captured"
                )
                assert (cells, made) == (plan.cells, [sound[:3] for sound in sounds(g, move)]), move
                assert ticks == plan.ticks or upset, move
                tried.add(move.verb)
    rare = {"sentry-removal": set(), "stealth-as-combat": {"hold", "drag", "drop", "hide"}}
    assert set(VERBS) - tried <= {
        "party-follow",
        *rare.get(rules, {"hold", "let-go", "drag", "drop", "hide"}),
        *["surrender"] * (rules in RULE_FILES),
    }


@pytest.mark.parametrize("rules", shipped_rulesets())
def test_an_action_that_goes_well_does_what_one_of_its_previewed_branches_does(rules):
    compared = 0
    for g in (g for g in moments(rules) if g.state.fight is None):
        for move in (move for move in legal_moves(g) if move.verb not in VERBS and move.verb != "wait-out"):
            after, plan = g.copy(), g.plan(move)
            events = after.play(move)
            assert after.ticks - g.ticks >= plan.ticks or after.result != "playing"
            acted = [e for e in only(events, ev.Acted) if e.who == 0]
            foreseen = [f for f in futures(g, [move], Terms.of(g)) if acted and acted[0] in f.events]
            if foreseen and after.state.fight is None and not only(events, ev.Reacted):
                assert footprint(g, after, events) in [footprint(g, f.game, f.events) for f in foreseen], move
                compared += 1
    assert compared


def test_a_previewed_choke_is_held_a_round_at_a_time_as_a_played_one_is():
    g, script = (
        game("@1", {"facing": "e", "asleep": True}, rules="sentry-removal"),
        ["choke/force=20,1,1,1,1,20", "hold"],
    )
    ahead = future(g, script, Terms.of(g))
    play(g, " ".join(script))
    assert ahead.game.ticks == g.ticks == 7


def test_the_solvers_moves_are_the_verbs_own():
    bare = level(YARD.replace("1", ".").replace("2", ".").replace(">", "."), entrances=[[8, 1]])
    g = Game(bare)
    graph = Graph(g, (0, 0, g.space.width, g.space.height), 2)
    g.state.world = g.state.world._replace(doors=0b11)
    kinds = [kind for kind in range(KINDS) if kind not in (STAND, SQUAT, SETTLE)]
    for edge in (e for e in graph.edges(graph.touching(graph.numbers(graph.cells))) if e.kind in kinds):
        (stance, verb), player = words(edge.kind), g.state.player
        player.at, player.stance, g.state.actors.standing = graph.cells[edge.start], stance, {}
        numbers, plan = [n for n in (edge.through, edge.end) if n is not None], g.plan(verb)
        noise = {"walk": graph.walk_noise, "run": graph.run_noise}.get(stance, 0 * graph.run_noise)
        assert (plan.cells, plan.ticks) == (tuple(graph.cells[n] for n in numbers), 1 + (edge.kind >= CREEP))
        assert [sound.loudness for sound in plan.sounds] == [noise[n] for n in numbers if noise[n]]


def test_dragging_a_body_in_the_running_stance_shows_no_ring():
    g = game("...@1", {"facing": "e", "asleep": True}, rules="stealth-as-combat")
    play(g, "run")
    assert step_earshot(g)
    play(g, "subdue drag")
    assert not step_earshot(g) and not earshot(g, Move("w")) and not only(g.play("w"), ev.Sounded)
