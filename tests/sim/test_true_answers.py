"""Places where an answer and the game could part ways."""

from fractions import Fraction

import pytest

import footpad
from footpad.planning.routes import Planner
from footpad.planning.solver import solve
from footpad.plugin import Action, Result, StealthResolver
from footpad.sim import events as ev
from footpad.sim.foresight.preview import preview
from footpad.sim.moves import Move, parse_moves
from footpad.sim.queries.explain import explain
from footpad.sim.queries.offers import chores, legal_moves, offer
from footpad.sim.verbs.table import action_word
from scenes import FIRST, game, only, play, sentry
from scripts.scripted import table

DOUSED = "e e ne wait wait wait wait se e e e e e e e e e e e run ne walk se douse"
GOBLIN = {"name": "Goblin", "traits": ["darkvision"], "srd5": {"hp": 7, "perception": -1}}


def test_the_last_step_is_watched_like_any_other():
    g = game("@...>\n####.\n####.\n####1", {"facing": "n", "cone": 20})
    assert preview(g, parse_moves("e e e e")).chance == solve(g).chance == 0
    assert only(play(g, "e e e e"), ev.Spotted) and (g.result, g.ghost) == ("escaped", False)


def test_the_last_step_is_owed_its_check_and_is_heard():
    drawing = "####1\n####.\n@...>"
    assert solve(game(drawing, "n")).chance == Fraction(14, 20)
    g = game("#1###\n#.###\n#.###\n#.@.>", "n")
    play(g, "run e")
    assert (g.result, g.ghost) == ("escaped", False)


def test_a_sentry_that_turns_to_the_exit_on_the_last_tick_sees_it():
    turning = {
        "route": [{"at": [2, 4], "wait": 1, "face": "s"}, {"at": [2, 4], "wait": 1, "face": "n"}],
        "cone": 10,
    }
    early, late = (game("@.>\n" + "##.\n" * 4, turning) for _ in range(2))
    play(early, "e e")
    play(late, "e wait e")
    assert (early.ghost, late.ghost) == (False, True)


def test_the_last_step_cannot_be_stopped_and_an_unseen_one_ends_the_game_at_once():
    hunted = game("@>1", "w")
    assert not only(hunted.play("e"), ev.Hurt) and hunted.result == "escaped"
    unseen = game("@>#...", {"route": [[3, 0], [5, 0]]})
    assert [type(event) for event in unseen.play("e")] == [ev.Moved, ev.Ended]


def test_a_lamp_that_will_be_found_out_spoils_the_rest_of_the_route_as_it_does_the_whole():
    start, g = footpad.Game(FIRST / "giants-larder.toml"), footpad.Game(FIRST / "giants-larder.toml")
    g.step(DOUSED)
    forgiving = g._game.copy()
    forgiving.state.ghost = False
    rest = solve(forgiving).route.words
    assert g.chance(rest) == start.chance(f"{DOUSED} {rest}") == 0
    solution = footpad.solve(g)
    assert (solution.chance, solution.exact) == (0, True) and "a lamp put out" in solution.notes[0]
    g.step(rest)
    assert not g.ghost


def test_a_door_left_open_can_still_be_shut_in_time():
    looks = [{"at": [12, 0], "wait": 6, "face": "e"}, {"at": [12, 0], "wait": 90, "face": "w"}]
    g = game("...@+........\n#####.#######\n" + "#####~#######\n" * 24 + "#####>#######", {"route": looks})
    play(g, "e e")
    route = solve(g).route
    play(g, route.words)
    assert "shut:1" in route.words and g.ghost


def test_the_window_still_shows_a_way_when_a_trace_is_bound_to_be_found():
    looks = [{"at": [5, 0], "wait": 2, "face": "e"}, {"at": [5, 0], "wait": 90, "face": "w"}]
    g = game(
        "@.....\n" + ".#####\n" * 6, {"route": looks}, light="dark", lamp=[{"at": [1, 0], "radius": 0.5}]
    )
    play(g, "douse")
    route = Planner(g).route_to((0, 6))
    assert route.chance == 1 and only(route.ahead.events, ev.Discovered)


class Lurking(StealthResolver):
    name = "lurking"
    actions = tuple(Action(name, "Lurk.", "other", "self", ("lurked",)) for name in ("hide", "wait", "Skulk"))

    def sneak(self, situation, dice):
        return Result("unnoticed")

    def resolve(self, action, situation, dice):
        return Result("lurked")


def test_an_action_may_share_its_name_with_a_verb():
    g = game("*@1", {"facing": "e", "asleep": True}, stealth="lurking", takedown="stealth-as-combat")
    assert Move("hide") in legal_moves(g) and Move("hide") not in chores(g)
    acted = only(play(g, "hide wait rules.wait skulk"), ev.Acted)
    assert [event.action for event in acted] == ["hide", "wait", "Skulk"]
    play(g, "subdue drag")
    assert offer(g, Move("hide")).move == Move("rules.hide") and Move("hide") in chores(g)
    assert only(g.play("rules.hide"), ev.Acted) and not sentry(g).stashed
    assert not only(g.play("hide"), ev.Acted) and sentry(g).stashed


def test_an_action_may_share_its_name_with_a_verb_of_the_party():
    control = {"kind": "other", "good": ["swayed"], "resolve": 'return "swayed"'}
    house = table('return "unnoticed"', actions={"control": control})
    g = game("1...\n.@2.", "w", "e", rules=house, party="each", ally=[{"at": [0, 1]}])
    offered = offer(g, Move("control", 2)).move
    assert offered in legal_moves(g) and action_word("control") == offered.verb == "rules.control"
    assert [(event.action, event.target) for event in only(g.play(offered), ev.Acted)] == [("control", 2)]
    assert only(g.play("control:2"), ev.Led)


@pytest.mark.parametrize(("light", "row", "passes"), [("dark", "@...1", 18), ("dim", "@c..1", 13)])
def test_odds_with_no_map_mind_darkvision_as_the_map_does(tmp_path, light, row, passes):
    # Stealth +2 against passive 9, which is 4 in what the goblin makes out as dim light.
    g = game(row, {"creature": GOBLIN, "facing": "w"}, light=light, settings=["attacker.srd5.stealth=2"])
    settings = {"attacker.srd5.stealth": 2, "target.traits": ["darkvision"], "target.srd5.perception": -1}
    asked = footpad.odds(
        "sneak", settings=settings | {"situation.trigger": "glimpse", "situation.light": light}
    )
    assert asked.outcomes["unnoticed"] == explain(g, (0, 0))[0].chance == Fraction(passes, 20)


@pytest.mark.parametrize(
    ("senses", "facing", "sights"),
    [
        ({"darkvision": 3}, "w", "..gg"),
        ({"blindsight": 2}, "e", "...p"),
        ({"blindsight": 2, "darkvision": 4}, "w", ".ggp"),
    ],
)
def test_a_sense_stops_at_its_range(senses, facing, sights):
    g = game(
        "@....1", {"creature": GOBLIN | {"traits": [], "senses": senses}, "facing": facing}, light="dark"
    )
    seen = [explain(g, (x, 0))[0].sight for x in range(4)]
    assert "".join({"nothing": ".", "glimpse": "g", "plain": "p"}[sight] for sight in seen) == sights


@pytest.mark.parametrize(
    "weapon", ["", "/weapon=hand-crossbow", "/weapon=Hand_Crossbow", "/weapon=hand%20crossbow"]
)
def test_a_shot_from_afar_rolls_its_own_sneak_check(weapon):
    g = game("@.....1", "e", light="dark")
    g.play("wait")
    # The check at 14/20, and then a hit with advantage.
    shot = offer(g, parse_moves(f"takedown{weapon}")[0])
    assert (
        shot.odds.outcomes["silent-kill"] == Fraction(14, 20) * (1 - Fraction(7, 20) ** 2)
        and shot.rolls_stealth
    )
    g.play(f"takedown{weapon}/force=20,20")
    assert sentry(g).dead


def test_within_the_approach_radius_a_takedown_still_needs_the_check_passed():
    with pytest.raises(footpad.FootpadError, match="not passed a sneak check"):
        footpad.odds("takedown", attacker="thief", settings={"situation.sneaked": False})


def test_the_solver_does_not_run_through_a_crowd():
    g = game("@......>\n" + "###.####\n" * 2 + "###1####", "n", crowd=[[x, 0] for x in range(8)])
    solution = solve(g)
    play(g, solution.route.words)
    assert (solution.chance, g.ghost) == (1, True)
