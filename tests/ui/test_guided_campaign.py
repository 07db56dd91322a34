import re
import tomllib

import pytest

from footpad.formats.level.levels import load_level, shipped_levels
from footpad.sim.moves import Move
from footpad.studies.background.beeline import beeline
from footpad.ui.app import App
from footpad.ui.kit.keys import BINDINGS
from footpad.ui.kit.sounds import SOUNDS, Speaker, samples
from footpad.ui.play.result import ResultDialog
from footpad.ui.play.scene import PlayScene
from scenes import level

FIRST_LEVEL = "e e e wait wait wait e e e e e e e e wait wait wait wait wait wait e e e e e"


def win(window, actions=FIRST_LEVEL):
    window.menu.open("01-cones")
    window.press(actions)
    window.until(lambda: isinstance(window.app.scene, ResultDialog))


def saved(path):
    return tomllib.loads(path.read_text())


def test_only_the_first_launch_goes_straight_to_the_first_level(window):
    window.menu.welcome()
    assert window.app.scene.game.level.name == "Eyes Front"
    window.app.pop()
    window.menu.welcome()
    assert window.app.scene is window.menu


def test_the_menu_opens_with_the_campaign_in_order_and_has_no_benchmarks(window):
    names = [card.path.stem for card in window.menu.cards]
    assert [int(name[:2]) for name in names[:12]] == list(range(1, 13)) and "warren" not in names


def test_a_win_is_kept_with_its_par_and_leads_to_the_next_level(window, home):
    win(window)
    assert "STARS: 2 OF 2" in window.text
    assert saved(home / "progress.toml") == {"format": 1, "won": {"01-cones": ["ghost", "ticks"]}}
    window.press("confirm")
    assert window.app.scene.game.level.name == "Lamplight" and len(window.app.scenes) == 2


@pytest.mark.parametrize(
    ("actions", "why"), [("e rewind", "was rewound"), ("rules s s e back restart", "rules were changed")]
)
def test_a_helped_win_earns_no_par(window, home, actions, why):
    win(window, f"{actions} {FIRST_LEVEL}")
    assert why in window.text and saved(home / "progress.toml")["won"] == {"01-cones": []}


def test_a_worse_win_takes_no_par_away(window, home):
    win(window)
    win(window, "e rewind " + FIRST_LEVEL)
    assert saved(home / "progress.toml")["won"] == {"01-cones": ["ghost", "ticks"]}


def test_prompts_show_bound_keys_keep_other_braces_and_follow_a_rewind(window):
    prompts = [{"text": "Try {crouch} {odd} {0!r}"}, {"when": "loot", "text": "Got it"}]
    window.app.keys.rebind("crouch", "f12")
    window.start(level("@$.>", prompt=prompts))
    assert re.search(r"Try +F12 +\{odd\} +\{0!r\}", window.text)
    window.press("e e")
    assert "Got it" in window.text and "Try" not in window.text
    window.press("rewind rewind")
    assert "Got it" not in window.text and "Try" in window.text


@pytest.mark.parametrize(
    ("cue", "drawing", "facing", "moves"),
    [
        ({"when": "near", "at": [3, 0], "radius": 1}, "@....>#1", "e", [Move("e"), Move("e")]),
        ({"when": "door"}, "@.+>#1", "e", [Move("e"), Move("e")]),
        ({"when": "spotted"}, "@..>\n##.#\n##1#", "n", [Move("e"), Move("e")]),
        ({"when": "suspected"}, "@#>\n...\n..1", "s", [Move("s"), Move("throw", (1, 1))]),
        ({"when": "takedown"}, "*@.1.>", "e", [Move("e", forced=(20,)), Move("takedown", forced=(19, 19))]),
    ],
)
def test_each_cue_brings_its_prompt(window, cue, drawing, facing, moves):
    light = "dark" if cue["when"] == "takedown" else "bright"
    scene = window.start(level(drawing, facing, light=light, prompt=[{**cue, "text": "Cued"}]))
    for move in moves:
        assert "Cued" not in window.text
        scene.play(move)
        window.app.frame()
    assert "Cued" in window.text


def test_the_prompt_to_hide_a_body_gives_way_once_it_is_hidden(window):
    scene = window.start(load_level("05-bodies"))
    window.press("e e e")
    for move in (Move("e", forced=(20,)), Move("e"), Move("takedown", forced=(19, 19))):
        scene.play(move)
    window.press("drag w n")
    assert "to take hold" in window.text
    window.press("hide")
    assert "to take hold" not in window.text and "Nobody will find it there" in window.text


@pytest.mark.parametrize("par", [{"ticks": 9}, {}])
def test_the_first_rewind_says_that_it_costs_the_stars_if_there_are_any(window, par):
    window.start(level("@....>", par=par))
    window.press("e e rewind")
    assert ("A rewound run earns no stars" in window.text) == bool(par)
    window.press("rewind")
    assert "earns no stars" not in window.text


def test_every_key_in_a_shipped_prompt_is_bound():
    texts = " ".join(
        prompt.text for name in shipped_levels() for prompt in load_level(name, playable=False).prompts
    )
    assert {"crouch"} <= set(re.findall(r"\{(.*?)\}", texts)) <= set(BINDINGS)


def test_a_compound_is_generated_at_the_chosen_size(window):
    window.press("generate action-1 confirm")
    window.until(lambda: isinstance(window.app.scene, PlayScene))
    assert (window.app.scene.game.space.width, window.app.scene.game.space.height) == (24, 16)


def test_a_rebound_key_swaps_with_its_owner_and_is_kept(window):
    scene = window.start(level("@.>"))
    window.press("settings")
    window.click("Crouch: slow and silent")
    window.key("r")
    window.press("larger-text mute back")
    window.key("r")
    window.app.frame()
    assert scene.game.state.player.stance == "crouch"
    later = App()
    later.window.destroy()
    assert (later.keys.label("crouch"), later.keys.label("run")) == ("R", "V")
    assert later.text_scale == 1.1 and later.settings.value.mute


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("progress.toml", "[won", "not valid TOML"),
        ("progress.toml", "format = 2", "newer"),
        ("settings.toml", "text_scale = 40", "text_scale"),
        ("settings.toml", "[keys]\ncrouch = ['no such']", "no key"),
        ("settings.toml", "[keys]\ncruch = ['k']", "crouch"),
    ],
)
def test_a_damaged_file_is_named_and_never_overwritten(request, home, name, content, cause):
    (home / name).write_text(content)
    window = request.getfixturevalue("window")
    window.app.frame()
    assert cause in window.app.scene.text and name in window.app.scene.text
    window.press("confirm mute")
    win(window)
    assert (home / name).read_text() == content


def test_sounds_are_quiet_and_no_audio_device_means_silence(monkeypatch):
    assert all(100 < abs(samples(name)).max() < 32_767 / 3 for name in SOUNDS)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    (speaker := Speaker()).open()
    speaker.play(SOUNDS)
    assert not speaker.sounds


def test_mute_keeps_sounds_from_the_speaker(window, monkeypatch):
    heard = []
    monkeypatch.setattr(window.app.speaker, "play", heard.extend)
    window.start(level("@$$>"))
    window.press("e mute e")
    assert heard.count("loot") == 1


def test_a_lesson_shows_a_control_once_it_is_taught_and_the_rest_on_one_key(window):
    def labels(name):
        window.app.pop_to(window.menu)
        window.menu.open(name)
        window.app.frame(0.05)
        return {spot.label for spot in window.app.ui.spots}

    tools = {"Crouch", "Rewind", "Rules", "Target"}
    assert not labels("01-cones") & tools and "seed" not in window.text
    window.press("tools")
    assert {spot.label for spot in window.app.ui.spots} >= tools and "seed" in window.text
    assert labels("04-noise") & tools == {"Crouch"}
    assert labels("10-the-mint") & tools == {"Crouch", "Target"} and labels("gatehouse") >= tools


def test_a_lessons_dialogs_keep_the_designers_tools_to_their_keys(window):
    win(window)
    assert "Save replay" not in window.text and "seed" not in window.text
    window.press("save")
    assert "Save a replay" in window.text
    window.press("back back restart back")
    assert "Ghost: fail no check" in window.text and "Within 34 ticks." in window.text
    assert "Compare rules" not in window.text
    window.press("tools back")
    assert "Compare rules" in window.text


def test_advice_on_sneaking_does_not_replace_advice_for_the_hunted(window):
    prompts = [
        {"when": "spotted", "text": "Flee"},
        {"when": "near", "at": [4, 0], "radius": 1, "text": "Creep"},
    ]
    window.start(level("@.....>\n##.####\n##.####\n##1####", "n", prompt=prompts))
    window.press("e e e")
    assert "Flee" in window.text and "Creep" not in window.text


def test_a_prompt_for_loot_taken_in_a_hunt_waits_for_its_end(window):
    prompts = [{"when": "spotted", "text": "Flee"}, {"when": "loot", "text": "Stroll"}]
    # The guard sees through windows, and cannot come after the thief.
    window.start(level("@.$...>\n#==####\n#..####\n#1.####", "n", prompt=prompts))
    window.press("e e")
    assert "Flee" in window.text and "Stroll" not in window.text
    window.press("e e e wait")
    assert "Stroll" in window.text


def test_a_lesson_marks_no_target_until_a_fight_and_offers_run_to_the_hunted(window, monkeypatch):
    marked = []
    monkeypatch.setattr("footpad.ui.play.screen.floor.draw_target", lambda *given: marked.append(given[2]))
    window.menu.open("02-light")
    window.press("wait")
    assert not marked and "Run" not in window.text
    window.press("e e wait")
    window.until(lambda: marked)
    assert "Run" in {spot.label for spot in window.app.ui.spots}


def test_the_stone_that_the_noise_lesson_asks_for_clears_the_way(window):
    window.menu.open("04-noise")
    scene = window.app.scene
    window.press("crouch" + " e" * 9 + " crouch e e e e")
    assert "by the top wall, straight above the sentry" in window.text
    scene.play(Move("throw", (scene.game.state.sentries[1].at[0], 1)))
    window.press("wait " * 6)
    assert beeline(scene.game, scene.level.loot[0]).route.chance == 1


def test_the_stars_stay_in_the_log_after_its_first_line(window):
    window.start(level("@$.>", par={"ticks": 9}))
    window.press("e")
    assert "Within 9 ticks." in window.text and "You take the loot." in window.text


@pytest.mark.parametrize("name", ["01-cones", "02-light", "03-cover", "04-noise", "05-bodies"])
def test_an_early_lesson_says_what_to_do_when_spotted(name):
    assert "spotted" in {prompt.when for prompt in load_level(name).prompts}


def test_the_menu_leads_each_kind_of_user_to_their_job(window):
    win(window)
    window.press("levels")
    window.click("Lesson 2")
    assert window.app.scene.game.level.name == "Lamplight"
    window.app.pop_to(window.menu)
    window.press("w")
    window.click("Pick a brain")
    window.click("Staleness")
    window.until(lambda: "Watch them patrol" in window.text)
    window.click("Watch them patrol")
    window.until(lambda: "(staleness brain)" in window.text)
    window.app.pop_to(window.menu)
    window.app.frame()
    window.click("Go to the showcase")
    assert "SHOWCASE" in window.text and window.menu.cards[window.menu.chosen].group == "showcase"
