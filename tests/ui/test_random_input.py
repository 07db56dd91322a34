"""Random keys, clicks, drags, resizes and changes of focus, in every scene.

FOOTPAD_EVENTS is how many for each way in, and FOOTPAD_SEED varies them. `pytest -s` prints the counts.
"""

import os
import shutil
import tomllib
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from threading import Event

import pygame
import pytest
from PIL import Image

from footpad.editing.document import Document
from footpad.editing.level_edits import paint
from footpad.editing.level_source import Source
from footpad.formats.level.levels import load_level
from footpad.sim.moves import parse_moves
from footpad.sim.replay.playback import play_back, record
from footpad.ui.editor.long_edit import long_edit
from footpad.ui.editor.scene import EditorScene, edit
from footpad.ui.history.session import Session
from footpad.ui.kit.keys import Keys
from footpad.ui.play.actions.decision_dialog import DecisionDialog
from footpad.ui.playback.replay_scene import ReplayScene
from footpad.ui.saved.folder import user_folder
from footpad.ui.shell.shell import Scene
from scenes import level

EVENTS = int(os.environ.get("FOOTPAD_EVENTS", "40"))
SEED = os.environ.get("FOOTPAD_SEED", "0")
WINS = tomllib.loads((Path(__file__).parents[1] / "recorded_wins.toml").read_text())
HALL = "map = '''\n#########\n#@.....>#\n#.......#\n#.......#\n#########\n'''\n[[sentry]]\nroute = [[5, 3]]\n"
# None of these is a path out of the test's folder.
WORDS = ["9 x 7", "30x20", "hall.toml", "hound", " ", "é\"'#", "20 1", "-3", "1d6", "true", "1e99"]
SIZES = [(1024, 640), (1280, 720), (1025, 900), (1500, 641)]
FOCUS = [pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE, pygame.WINDOWENTER]


@cache
def playback(diverged=False):
    win = WINS["07-sentry-removal"]
    replay = record(load_level("07-sentry-removal"), win["seed"], parse_moves(win["moves"]))
    return play_back(replace(replay, seed=3) if diverged else replay)


def gatehouse(window):
    window.start(load_level("gatehouse"))


def won(window):
    window.start(playback().replay.level).adopt(Session.of(playback()))
    window.app.frame(1)


def midway(window):
    scene = window.start(playback().replay.level)
    scene.adopt(Session.of(playback()))
    scene.rewinder.seek(4)


def asked(window):
    settings = ["rules.sentry-removal.let_it_ride=true", "target.osr.hp=60"]
    guard = {"facing": "e", "creature": "guard"}
    scene = window.start(level("@1..>", guard, rules="sentry-removal", settings=settings))
    for seed, number in ((seed, n) for seed in range(9) for n in range(len(scene.offers))):
        scene.restart(seed)
        scene.act(scene.offers[number])
        if isinstance(window.app.scene, DecisionDialog):
            return


def editor(window):
    Path("hall.toml").write_text(HALL)
    edit(window.app, Document(Path("hall.toml").absolute()))


def pictured(window):
    Image.new("RGBA", (300, 200), "grey").save("cellar.png")
    window.app.open_map(Path("cellar.png").absolute())
    window.until(lambda: "Cell size" in window.text)


def assessing(window):
    editor(window)
    window.until(lambda: window.app.scene.work.preview.current)


def waiting(window):
    editor(window)
    long_edit(window.app, window.app.scene.work.document, lambda source: Event().wait(60) or source)


def picking(window):
    editor(window)
    window.app.frame()
    window.click(next(s.label for s in window.app.ui.spots if "rule" in s.label.lower()))


def clicking(*labels):
    def arrive(window):
        editor(window)
        window.app.frame()
        for label in labels:
            window.click(label)

    return arrive


def recovering(window):
    """The editor is shut with unsaved work, as in a crash."""
    editor(window)
    scene = window.app.scene
    window.until(lambda: scene.work.preview.current)
    scene.work.document.apply(paint(scene.work.source, [(3, 2)], "c"))
    scene.files.back_up()
    window.app.scenes.clear()
    editor(window)
    window.app.frame(2)


def spoilt(window):
    Path("hall.toml").write_text(HALL)
    window.start(load_level(Path("hall.toml").absolute()))
    Path("hall.toml").write_text("map = ")
    os.utime("hall.toml", (1, 1))
    window.app.frame(2)


def replaying(window, diverged=False):
    window.app.push(ReplayScene(window.app, playback(diverged)))


WAYS_IN = {
    "menu": (lambda window: None, ""),
    "generate": (lambda window: None, "generate"),
    "play": (gatehouse, ""),
    "watch": (gatehouse, "spectate"),
    "rules": (gatehouse, "rules"),
    "help": (midway, "help"),
    "pause": (midway, "back"),
    "settings": (midway, "settings"),
    "rewound": (midway, ""),
    "real-time": (midway, "real-time"),
    "force": (won, "rewind force"),
    "save": (midway, "save"),
    "compare": (midway, "compare action-1 confirm"),
    "question": (asked, ""),
    "result": (won, ""),
    "replay": (replaying, ""),
    "diverged": (lambda window: replaying(window, diverged=True), ""),
    "editor": (editor, ""),
    "browser": (editor, "open-file"),
    "grid": (pictured, ""),
    "tracing": (pictured, "confirm"),
    "waiting": (waiting, ""),
    "assess": (assessing, "assess"),
    "picker": (picking, ""),
    "creatures": (clicking("Player"), ""),
    "form": (clicking("Player", "New…"), ""),
    "weapons": (clicking("Player", "Copy Rogue", "Weapons"), ""),
    "token": (clicking("Player", "New…", "Token picture…"), ""),
    "recovering": (recovering, ""),
    "spoilt": (spoilt, ""),
}


def enter(window, way_in):
    window.app.pop_to(None)
    window.app.push(window.menu)
    window.app.settings.change(lambda settings: settings.keys.clear())
    window.app.keys = Keys({})
    shutil.rmtree(user_folder() / "recovery", ignore_errors=True)
    arrive, actions = WAYS_IN[way_in]
    arrive(window)
    window.press(actions)
    return window.app.scene


def post_something(window, chance):
    app, roll = window.app, chance.random()

    def pixel():
        spots = [spot.rect for spot in app.ui.spots if spot.rect]
        area = chance.choice(spots) if spots and chance.random() < 0.4 else app.surface.get_rect()
        return chance.randrange(area.left, area.right), chance.randrange(area.top, area.bottom)

    if roll < 0.5:
        bindings = app.keys.bindings
        actions = [name for name in (app.scene.commands() if roll < 0.4 else bindings) if name in bindings]
        window.key(chance.choice([key for name in actions for key in bindings[name].keys] or ["escape"]))
    elif roll < 0.55:
        window.post(pygame.TEXTINPUT, text=chance.choice(WORDS))
    elif roll < 0.85:
        button, at = chance.choice([1] * 8 + [2, 3]), pixel()
        window.post(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
        for at in [pixel() for _ in range(chance.choice([0, 0, 1, 3]))]:
            window.post(pygame.MOUSEMOTION, pos=at, rel=(9, -7), buttons=[button == n for n in (1, 2, 3)])
        if roll < 0.83:
            window.post(pygame.MOUSEBUTTONUP, pos=at, button=button)
    elif roll < 0.91:
        window.post(pygame.MOUSEMOTION, pos=pixel(), rel=(1, 1), buttons=(0, 0, 0))
    elif roll < 0.96:
        window.post(pygame.MOUSEWHEEL, x=0, y=chance.randint(-2, 2))
    elif roll < 0.995:
        window.post(chance.choice(FOCUS))
    else:
        app.window.size = width, height = chance.choice(SIZES)
        app.surface = app.window.get_surface()
        window.post(pygame.WINDOWRESIZED, x=width, y=height)


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_random_input_never_crashes_a_scene(window, way_in, tmp_path, monkeypatch):
    # The file browser can save at home, or a few folders up.
    (deep := tmp_path.joinpath(*"abcdefghijklmnopqrstuvwxyz")).mkdir(parents=True)
    monkeypatch.chdir(deep)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(deep))
    app, chance, counts = window.app, Random(way_in + SEED), Counter()
    dispatch = app._dispatch
    monkeypatch.setattr(app, "_dispatch", lambda e: (counts.update([type(app.scene).__name__]), dispatch(e)))
    home, strayed = enter(window, way_in), 0
    while counts.total() < EVENTS:
        for _ in range(chance.randint(1, 24)):
            post_something(window, chance)
        app.frame(chance.choice([0.016, 0.1, 0.8]))
        assert app.ui.texts
        if app.scenes and isinstance(app.scene, EditorScene):
            assert Source.parse(app.scene.work.source.text).table == app.scene.work.source.table
        strayed = 0 if app.scenes and app.scene is home else strayed + 1
        if not app.scenes or strayed > (4 if home in app.scenes else 1):
            home, strayed = enter(window, way_in), 0
    print("events", dict(counts))


def test_the_ways_in_reach_every_kind_of_scene(window, tmp_path, monkeypatch):
    def kinds(base):
        return {kind for child in base.__subclasses__() for kind in (child, *kinds(child))}

    monkeypatch.chdir(tmp_path)
    reached = {kind for way_in in WAYS_IN for kind in type(enter(window, way_in)).__mro__}
    assert not [kind.__name__ for kind in kinds(Scene) - reached]
