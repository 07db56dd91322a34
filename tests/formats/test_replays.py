import base64
import zlib
from dataclasses import replace

import pytest
import tomlkit

import scenes
from footpad.errors import FootpadError
from footpad.formats.creature.creatures import change_creature
from footpad.formats.level.levels import level_from_text, load_level, shipped_levels
from footpad.formats.level.writer import self_contained
from footpad.formats.replays import load_replay, save_replay
from footpad.sim.game import Game
from footpad.sim.moves import parse_moves
from footpad.sim.replay.playback import PlayedMove, Replay, play_back, record, tick_by_tick
from scripts.scripted import table

BRAWL = parse_moves("ne e e crouch e walk e e e e e e " + "strike wait " * 12)


def looks(game):
    state = game.state
    bodies = [(b.at, b.facing, b.wounds, set(b.conditions)) for b in (state.player, *state.sentries)]
    return (
        bodies,
        [s.mood for s in state.sentries],
        state.world.doors,
        state.world.taken,
        state.result,
        state.tick,
    )


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "run.replay"
    save_replay(record(load_level("gatehouse"), 3, BRAWL), path)
    return path


def edit(path, key, change):
    document = tomlkit.parse(path.read_text())
    document[key] = change(document[key])
    path.write_text(tomlkit.dumps(document))


@pytest.mark.parametrize("name", shipped_levels())
def test_a_self_contained_level_loads_to_the_same_level(name):
    level = load_level(name, playable=False)
    again = level_from_text(self_contained(level), playable=False)
    for key in vars(level).keys() - {"space", "source", "survey", "picture", "file"}:
        assert getattr(again, key) == getattr(level, key), key
    assert again.space.__reduce__() == level.space.__reduce__()


def test_a_replay_opens_after_its_level_and_creature_files_are_gone(tmp_path):
    (tmp_path / "imp.toml").write_text('name = "Imp"\n[srd5]\nhp = 3\nac = 9\nperception = 1')
    (tmp_path / "den.toml").write_text(
        'map = "@....>"\n[[sentry]]\ncreature = "imp.toml"\nroute = [[3, 0]]\nfacing = "e"'
    )
    replay = record(load_level(tmp_path / "den.toml"), 1, parse_moves("e/force=20 e strike/force=20 e e e"))
    save_replay(replay, tmp_path / "run.replay")
    for name in ("imp.toml", "den.toml"):
        (tmp_path / name).unlink()
    playback = play_back(load_replay(tmp_path / "run.replay"))
    assert playback.replay.turns == replay.turns
    assert (playback.divergence, playback.games[-1].result) == (None, "escaped")


def test_a_changed_rule_is_a_divergence_and_the_recording_still_plays(saved):
    original = play_back(load_replay(saved))
    edit(saved, "level", lambda text: text.replace("ac = 14", "ac = 30"))
    playback = play_back(load_replay(saved))
    assert "AC 14" in playback.divergence.message and "AC 30" in playback.divergence.message
    assert list(map(looks, playback.games)) == list(map(looks, original.games))


def test_a_missing_plug_in_is_named_and_the_recording_still_plays(saved):
    ending = looks(play_back(load_replay(saved)).games[-1])
    edit(saved, "level", lambda text: text.replace('stealth = "passive-perception"', 'stealth = "moon-dice"'))
    playback = play_back(load_replay(saved))
    assert "moon-dice" in playback.divergence.message
    assert looks(playback.games[-1]) == ending


def test_a_trait_from_a_missing_plug_in_is_named_and_the_recording_still_plays(tmp_path):
    level = scenes.level("@.>#1", "e", settings=["target.traits=keen-sight"])
    save_replay(record(level, 0, parse_moves("e e")), path := tmp_path / "run.replay")
    edit(path, "level", lambda text: text.replace("keen-sight", "moon-touched"))
    playback = play_back(load_replay(path))
    assert "moon-touched" in playback.divergence.message and playback.games[-1].result == "escaped"


def test_a_change_of_creature_in_mid_run_is_kept(tmp_path):
    level = load_level("gatehouse")
    tougher, game, turns = (
        replace(level, player=change_creature(level.player, {"srd5.ac": 40})),
        Game(level, 3),
        [],
    )
    for number, move in enumerate(BRAWL):
        game = game.copy(tougher if number == 4 else None)
        turns.append(PlayedMove(move, tuple(game.play(move)), game.ticks, tougher if number == 4 else None))
    save_replay(Replay(level, 3, tuple(turns)), tmp_path / "run.replay")
    playback = play_back(load_replay(tmp_path / "run.replay"))
    assert (playback.divergence, looks(playback.games[-1])) == (None, looks(game))


def test_a_move_of_two_ticks_can_be_shown_one_tick_at_a_time(saved):
    playback = play_back(load_replay(saved))
    before, after = playback.games[4:6]
    ticks = [game for game, _ in tick_by_tick(before, playback.replay.turns[4].events, after.ticks)]
    assert [game.ticks for game in ticks] == [4, 5]
    assert looks(ticks[-1]) == looks(after)


def test_a_hidden_body_that_wakes_is_shown_again():
    settings = ["rules.stealth-as-combat.turn=1", "rules.stealth-as-combat.subdue_turns=1"]
    drawn = scenes.level(
        "*@1", {"facing": "e", "asleep": True}, takedown="stealth-as-combat", settings=settings
    )
    replay = record(drawn, 0, parse_moves("subdue drag hide wait wait wait wait"))
    shown = play_back(replace(replay, trouble="its plug-in is missing")).games
    # It is hidden on the third tick, and out for the six that follow the first.
    assert [scenes.sentry(game).stashed for game in shown] == [False] * 3 + [True] * 4 + [False]


def test_a_sentry_that_arrives_on_a_later_route_is_shown_facing_along_it():
    later = {"rung": 1, "route": [{"at": [4, 0], "face": "e"}]}
    drawn = scenes.level("@#1..", {"facing": "w", "rung": 1, "reroute": later}, alarm={"every": 1}, rung=[{}])
    replay = record(drawn, 0, parse_moves("wait"))
    arrived = scenes.sentry(play_back(replace(replay, trouble="its plug-in is missing")).games[-1])
    assert (arrived.at, arrived.facing) == ((4, 0), "e")


def packed(data):
    return lambda _: base64.b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("key", "change", "message"),
    [
        ("recording", lambda text: text[:40], "is damaged"),
        (
            "recording",
            packed(b'[[1, [{"type": "moved", "tick": 1, "who": 99, "start": [1, 1], "end": [1, 2]}]]]'),
            "damaged",
        ),
        ("recording", packed(b" " * 60_000_000), "past the limit"),
        ("moves", lambda text: text + " e", "but the recording has"),
        ("format", lambda _: 2, "newer"),
    ],
)
def test_a_damaged_replay_is_refused_and_left_as_it_is(saved, key, change, message):
    edit(saved, key, change)
    before = saved.read_bytes()
    with pytest.raises(FootpadError, match=message):
        load_replay(saved)
    assert saved.read_bytes() == before


def from_events_alone(words, drawing, *sentries, **keys):
    """The games after each move. Using an item takes no roll here, and a round is two ticks."""
    actions = {
        "use": {"aim": "item", "kind": "other", "good": ["ok"], "resolve": "deed('use-item')\nreturn 'ok'"},
        "jab": {"kind": "attack", "good": ["ok"], "resolve": "damage(4)\nreturn 'ok'"},
        "feint": {"kind": "attack", "aim": "self", "good": ["ok"], "resolve": "return 'ok'"},
    }
    rules = table("return 'unnoticed'", hit_points="30", actions=actions) | {"takedown": "mine"}
    level = scenes.level(drawing, *sentries, rules=rules, settings=["rules.world.round=2"], **keys)
    replay = record(level, 0, parse_moves(words))
    return play_back(replace(replay, trouble="its plug-in is missing")).games[1:]


def test_smoke_is_shown_from_events_alone_for_three_rounds():
    shown = from_events_alone("use:smoke" + " wait" * 7, "@....>", items=["smoke"])
    assert [game.ticks for game in shown] == list(range(1, 9))
    assert [game.state.world.smoke for game in shown] == [{(0, 0), (1, 0), (2, 0)}] * 6 + [set()] * 2


def test_a_potion_is_shown_from_events_alone_to_heal():
    shown = from_events_alone("wait " * 5 + "use:potion", "1@...>", "e", items=["potion"], light="bright")
    # The sentry jabs for 4 on the third tick and on the fifth.
    assert [game.state.player.wounds for game in shown[-2:]] == [8, 0]


@pytest.mark.parametrize("giveaway", ["jab", "crouch wait wait"])
def test_a_disguise_is_shown_from_events_alone_until_a_blow_or_a_fight(giveaway):
    sentry = {"facing": "w", "asleep": True} if giveaway == "jab" else "w"
    drawing, words = ("@1.>", "") if giveaway == "jab" else ("@+..1>", "e e ")
    shown = from_events_alone(
        f"use:disguise {words}{giveaway}", drawing, sentry, items=["disguise"], light="bright"
    )
    assert shown[0].state.player.inventory.disguised and not shown[-1].state.player.inventory.disguised


def test_a_disguise_is_shown_from_events_alone_to_outlast_a_blow_at_nobody():
    shown = from_events_alone("use:disguise feint", "@..>", items=["disguise"])
    assert shown[-1].state.player.inventory.disguised


ALARM, LOCK = {"alarm": {"every": 2}, "rung": [{}, {}]}, {"lock": [{"at": [1, 0]}]}


@pytest.mark.parametrize(
    ("sentry", "other"),
    [
        ({}, LOCK),
        ({}, ALARM),
        ({}, ALARM | LOCK | {"optional": [[4, 0]]}),
        ({"rung": 1}, ALARM | LOCK),
        ({"reroute": {"rung": 1, "route": [[4, 0]]}}, ALARM | LOCK),
    ],
)
def test_a_change_in_mid_run_may_not_alter_the_heist(tmp_path, sentry, other):
    level = scenes.level("@+>#.1", {"facing": "e"}, **ALARM, **LOCK)
    changed = scenes.level("@+>#.1", {"facing": "e"} | sentry, **other)
    first, second, *rest = record(level, 0, parse_moves("wait wait force wait")).turns
    save_replay(Replay(level, 0, (first, replace(second, level=changed), *rest)), tmp_path / "run.replay")
    with pytest.raises(FootpadError, match="may change rules and creatures, but not"):
        play_back(load_replay(tmp_path / "run.replay"))
