import re

import pytest

from footpad.planning.plan import Route
from footpad.planning.telling.sentences import MOST_SENTENCES, tell, tricks
from footpad.sim.foresight.preview import preview
from footpad.sim.moves import parse_moves
from scenes import game, play


def route(start, words):
    moves = parse_moves(words)
    return Route.of(start, moves, preview(start, moves, goal="quiet"))


def told(start, words):
    return tell(start, route(start, words))


def test_a_wait_says_where_and_for_what():
    turning = [{"at": [4, 0], "wait": 4, "face": "s"}, {"at": [4, 0], "wait": 9, "face": "n"}]
    start = game("####.####\n####.####\nc###.####\n@.......>", {"route": turning, "creature": "veteran"})
    first, second = told(start, "e e e wait e e e e e")
    assert first.startswith("Go three squares east")
    assert "until the veteran turns north (one tick), then go east to the exit" in second
    assert told(start, "wait wait e e e e e e e e")[0].startswith("Wait behind the crates until the veteran")


def test_tricks_are_told_and_marked_where_they_happen():
    start = game("@.......>\n*........", lamp=[{"at": [2, 0], "radius": 1}], light="dark")
    plan = route(start, "e douse throw:6,1 e e e e e e e")
    assert "put out the lamp and throw a stone five squares east" in tell(start, plan)[0]
    assert tricks(start, plan) == [((1, 0), "lamp"), ((6, 1), "stone")]


def test_each_roll_has_its_chance_and_a_body_is_followed_to_its_hiding_place():
    start = game("@..1...>\n..*.....", "e", light="dark", player="thief")
    plan = route(start, "e e takedown drag hide e e e e e")
    text = " ".join(tell(start, plan))
    approach, blow = (round(100 * check.chance) for check in plan.checks)
    assert f"take the guard down ({blow}%)" in text and f"slipping past the guard is {approach}%" in text
    assert "drag the body" in text and "Hide the body by the bushes" in text


def test_a_choke_is_one_deed_and_not_a_wait():
    start = game("@..1...>", "e", rules="sentry-removal")
    text = " ".join(told(start, "e e choke hold hold hold e e e e e"))
    assert text.count("with a choke") == 1 and "ait" not in text


def test_doors_are_counted_in_the_singular_and_the_plural():
    start = game("@+.+.>")
    assert "through two doors" in told(start, "e e e e e e e")[0]
    assert "through the door" in told(start, "e e e shut:1")[0]


def test_a_party_is_ordered_by_name():
    start = game(".@...>", ally=[{"at": [0, 0], "creature": "ranger"}], party="each", player="rogue")
    assert told(start, "e e e e") == ["Go east to the exit and file out."]
    text = " ".join(told(start, "party-hold e e e e e e e e e"))
    assert text.startswith("Tell the others to wait") and "lead with ranger" in text.lower()


def test_a_long_route_keeps_its_longest_waits_and_counts_the_rest():
    start = game("@" + "." * 119 + ">")
    sentences = told(start, " ".join("wait " * (9 if n == 20 else 1 + n % 3) + "e e e" for n in range(40)))
    text = " ".join(sentences)
    assert len(sentences) <= MOST_SENTENCES and "for nine ticks" in text and "pausing" in text
    assert not re.search(r"\d,\s?\d|one \w+s\b", text)


def test_a_run_that_is_heard_says_so():
    start = game("@......>\n........\n...1....", {"facing": "s", "creature": "veteran"})
    assert "making enough noise for the veteran to hear" in told(start, "run e e")[0]
    assert "noise" not in told(start, "e")[0]


def test_a_square_beside_the_exit_is_not_called_the_exit():
    assert told(game("@..$>"), "e e e e") == [
        "Go east to the loot and take it.",
        "Go east to the exit and slip out.",
    ]
    assert told(game("@...>"), "e e e wait e")[0] == "Go three squares east."


@pytest.mark.parametrize("words", ["se e", "e e e se e e e se", "se ne", "e s e s e s e e e ne e e n e"])
def test_counted_squares_end_where_the_moves_do(words):
    start = game("@" + "." * 19 + ("\n" + "." * 20) * 4 + ">")
    numbers = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    legs = re.findall(r"(\w+) squares? ([\w-]+)", " ".join(told(start, words)))
    across = sum((numbers.index(far) + 1) * (("east" in way) - ("west" in way)) for far, way in legs)
    down = sum((numbers.index(far) + 1) * (("south" in way) - ("north" in way)) for far, way in legs)
    play(start, words)
    assert (across, down) == start.state.player.at


def test_a_feint_is_told_out_and_back():
    assert told(game("@.......>"), "e e e w w e e e e e e e") == [
        "Go three squares east.",
        "Go two squares west.",
        "Go east to the exit and slip out.",
    ]


def test_a_change_of_stance_does_not_split_a_wait():
    (sentence,) = told(game("@..>"), "crouch wait walk wait e e e")
    assert sentence.startswith("Wait for two ticks")


def test_an_attack_that_must_kill_says_so():
    start = game("@1..>", "w", settings=["target.srd5.hp=1"])
    assert told(start, "strike:1 e e e e")[0].startswith("Fell the guard with one attack (")


def test_the_steps_of_a_withdrawal_are_not_told_as_a_walk_too():
    start = game(">.....@1", "e", rules="stealth-as-combat", light="dark")
    first, second = told(start, "disengage w w w w w w")
    assert first.startswith("Disengage to the west") and second == "Go west to the exit and slip out."
    assert "square" not in " ".join(told(start, "disengage wait"))
