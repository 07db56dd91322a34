"""A party through the API, `run`, `solve`, `check`, `render` and replays."""

import json
import random
from dataclasses import replace
from fractions import Fraction

import pytest
from PIL import Image

import footpad
from footpad.cli.app import main
from footpad.formats.level.levels import load_level
from footpad.formats.replays import load_replay, save_replay
from footpad.planning import solver
from footpad.sim.game import Game
from footpad.sim.queries.roll_call import roll_call
from footpad.sim.replay.playback import play_back, record
from invariants import pick_move, with_party
from party.party_files import corridor


@pytest.fixture
def cli(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, words)))
        out, err = capsys.readouterr()
        assert stop.value.code == 0, err
        return out

    return run


def test_members_say_who_is_controlled_who_holds_and_who_has_left(tmp_path):
    game = footpad.Game(
        corridor(
            tmp_path,
            map="....\n" * 2 + "..........\n..>@.....$\n",
            sentry=[],
            ally=[{"at": [4, 3], "creature": "paladin"}, {"at": [5, 3], "creature": "wizard"}],
        )
    )
    assert {"control:2", "party-hold:3", "party-forward:3"} <= set(game.legal_moves())
    game.step("party-hold w")
    assert "leave" in game.legal_moves()
    game.step("leave control:wizard party-hold:2")
    assert [(m["name"], m["at"], m["controlled"], m["order"], m["left"]) for m in game.members] == [
        ("Ann", None, False, None, True),
        ("Paladin", (4, 3), False, "hold", False),
        ("Wizard", (5, 3), True, None, False),
    ]
    assert (game.at, game.members[0]["hit_points"]) == ((5, 3), 5)


def test_a_lone_sneak_is_the_one_member():
    assert [(m["place"], m["controlled"]) for m in footpad.Game("gatehouse").members] == [(1, True)]


def test_chances_and_odds_take_party_moves(tmp_path):
    game = footpad.Game(corridor(tmp_path))
    assert game.chance("party-hold e e e") == Fraction(19, 20)
    assert game.chance("party-hold control:bo e e e e") == Fraction(9, 20)
    game.step("party-hold e e e")
    assert game.odds("ready.strike:1") == game.odds("strike:1")


def test_a_solution_has_a_bound(tmp_path):
    best = footpad.solve(corridor(tmp_path, "best"))
    assert (best.chance, best.at_most, best.exact) == (Fraction(19, 20), Fraction(19, 20), True)


def test_the_bound_on_ghost_plans_is_not_claimed_for_takedowns(tmp_path):
    level = load_level(corridor(tmp_path, player="thief"))
    found = solver.solve(Game(level), goal="quiet")
    assert (found.exact, found.at_most) == (False, 1)


def test_run_tells_how_each_member_stands(cli, tmp_path):
    words = "run", corridor(tmp_path), "--moves", "party-hold:3 control:bo"
    assert "Cy: at 1,3, holding, 5 hit points." in cli(*words)
    assert [m["controlled"] for m in json.loads(cli(*words, "--json"))["members"]] == [False, True, False]
    assert "members" not in json.loads(cli("run", "gatehouse", "--json"))


def test_solve_and_check_say_when_sentries_ignore_allies(cli, tmp_path):
    unseen, seen = corridor(tmp_path, "unseen"), corridor(tmp_path)
    for command in ("solve", "check"):
        assert "Sentries ignore the 2 allies" in cli(command, unseen)
        assert "Sentries ignore the 2 allies" in cli(command, unseen, "--json")
        assert "ignore" not in cli(command, seen) + cli(command, "gatehouse")
    assert "Sentries ignore" in footpad.solve(unseen).notes[-1]


def test_a_partys_route_and_replay_can_be_drawn(cli, tmp_path):
    level, replay = corridor(tmp_path, "best"), tmp_path / "a.replay"
    moves = json.loads(cli("solve", corridor(tmp_path), "--json", "--png", tmp_path / "route.png"))["moves"]
    assert "Escaped" in cli("run", level, "--moves", moves, "--save", replay)
    assert "still give" in cli("check", replay)
    cli("render", replay, "-o", tmp_path / "a.gif", "--width", 200, "--speed", 20)
    cli("render", replay, "-o", tmp_path / "a.png", "--set", "rules.world.party=unseen")
    cli("render", level, "-o", tmp_path / "level.png")
    assert Image.open(tmp_path / "a.gif").n_frames > 9


def looks(game):
    state = game.state
    loot = [game.body(number).inventory.loot for number in game.survey.members]
    watched = {each.id for each in state.actors.subjects}
    return roll_call(game), loot, game.loot_left, state.world.taken, watched, {a.id for a in state.allies}


@pytest.mark.parametrize("seed", range(12))
def test_a_diverged_replay_shows_the_party_as_it_was(seed, tmp_path):
    room = "........\n" * 3 + "...@$>$.\n"
    guards = [{"creature": "giant", "route": [[7, 0]], "facing": "n"}]
    if seed % 2:  # Several can capture a member.
        guards = [{"creature": "veteran", "route": [[x, 0]], "facing": "s"} for x in (1, 4, 7)]
    level = with_party(load_level(corridor(tmp_path, map=room, sentry=guards)), 4, "half")
    game, pick, moves = Game(level, seed), random.Random(seed), []
    while game.result == "playing" and len(moves) < 120:
        moves.append(pick_move(game, pick))
        game.play(moves[-1])
    replay = record(level, seed, moves)
    true, shown = play_back(replay), play_back(replace(replay, trouble="unchecked"))
    assert true.divergence is None
    for played, reenacted in zip(true.games, shown.games, strict=True):
        assert looks(reenacted) == looks(played)


def test_a_replay_keeps_a_way_of_rolling_that_was_set(tmp_path):
    game = footpad.Game(footpad.load_level(corridor(tmp_path), settings={"rules.world.party": "worst"}), 3)
    game.step("control:2 party-follow e e e e e")
    game.save_replay(tmp_path / "a.replay")
    save_replay(load_replay(tmp_path / "a.replay"), tmp_path / "b.replay")
    playback = play_back(load_replay(tmp_path / "b.replay"))
    assert (playback.divergence, playback.replay.level.rules.world.party) == (None, "worst")
