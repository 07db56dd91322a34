"""Frame times at 1280×720 with 20 sentries in view, the action panel's odds, rewinding and peak memory.

Then frames while the hint, previews and an assessment are being planned, and in an alarm with the hint on.
"""

import os
import resource
import sys
from functools import partial
from itertools import chain, count, islice, takewhile
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ["FOOTPAD_HOME"] = (HOME := TemporaryDirectory()).name  # The editor keeps recovery copies.

import pygame
import tomlkit
from manors import manor

from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.formats.level.levels import level_from_text, load_level
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import shipped_rulesets
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.space.cells import toward
from footpad.ui.app import App
from footpad.ui.assess.scene import AssessScene
from footpad.ui.editor.scene import EditorScene
from footpad.ui.panels.noticing import is_hunted
from footpad.ui.play.actions.action_setup import ActionSetup
from footpad.ui.play.query_cache import QueryCache
from footpad.ui.play.scene import PlayScene
from footpad.ui.shell.shell import settle_memory

MOST_SECONDS = 20
LONGEST_HINT_SECONDS = 60


def courtyard(width=40, height=26):
    """Patrols among pillars and lamps, with the player walled off so that the game goes on."""
    rows = [["#" if x % 8 == 4 and y % 6 == 3 else "." for x in range(width)] for y in range(height)]
    rows[0][:4], rows[1][:4] = "@.>#", "####"
    corners = [(x, y) for x in range(2, 40, 8) for y in range(2, 26, 6)]
    table = {
        "light": "dark",
        "map": "\n".join(map("".join, rows)),
        "sentry": [{"route": [[x, y], [x + 4, y], [x + 4, y + 3], [x, y + 3]]} for x, y in corners],
        "lamp": [{"at": [x + 1, y + 2], "radius": 2.5} for x, y in corners[::2]],
    }
    return level_from_text(tomlkit.dumps(table))


def milliseconds(work):
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def press(key):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))


def point_at(scene, cell):
    pixel = scene.view.camera.rect(cell).center
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0)))


def frames(app, level):
    app.push(PlayScene(app, level))
    settle_memory()
    app.frame()
    times = {"move": [], "glide": [], "still": []}
    for _ in range(30):
        press(pygame.K_s)
        times["move"].append(milliseconds(app.frame))
        for _ in range(12):
            times["still" if app.scene.view.motion.settled else "glide"].append(milliseconds(app.frame))
    app.pop()
    return times


def rewinds(app, level, ticks=10_000):
    """Each jump along the timeline, with the frame that shows it."""
    app.push(scene := PlayScene(app, level))
    while scene.session.game.ticks < ticks:
        scene.session.play(Move("wait"))
    scene.adopt(scene.session)
    app.frame()
    times = [
        milliseconds(lambda tick=tick: (scene.rewinder.seek_tick(tick), app.frame()))
        for tick in (0, ticks, ticks // 2, ticks - 1, 1) * 4
    ]
    app.pop()
    return times


def paced(app):
    """A frame at 60 a second: the milliseconds that passed, and those that this process spent working."""
    began = process_time()
    passed = milliseconds(app.frame)
    sleep(max(0, 1 / 60 - passed / 1000))
    return passed, (process_time() - began) * 1000


def while_busy(app, is_busy, act=lambda frame: None):
    """Frames for as long as there is planning to do."""
    times = []
    while is_busy(len(times)) and len(times) < 60 * MOST_SECONDS:
        act(len(times))
        times.append(paced(app))
    return times


def opened(app, scene):
    """The first frames draw the map itself, which is not planning."""
    app.push(scene)
    for _ in range(30):
        app.frame()
    settle_memory()
    return scene


def hinting(app, level):
    """With the hint on, and the pointer going from cell to cell for a preview of each."""
    scene, cells = (
        opened(app, PlayScene(app, level)),
        list(islice(level.space.outwards(level.start), 20, 400, 9)),
    )

    def point(frame):
        if frame % 20 == 0:
            point_at(scene, cells[frame // 20 % len(cells)])

    yield "play, at rest", [paced(app) for _ in range(180)]
    press(pygame.K_h)
    yield "play, hint and previews", while_busy(app, lambda n: n < 300 or scene.way.jobs.hinting, point)
    assert scene.way.jobs.beelines, "nothing was planned"
    app.pop()


def hunted(game):
    return game.result == "playing" and is_hunted(game)


def step_toward(scene, cell):
    path = scene.game.space.path(scene.game.state.player.at, cell)
    step = path and len(path.cells) > 1 and scene.play(Move(toward(*path.cells[:2])))
    return step or scene.play(Move("wait"))


def blunder(app, scene, number):
    """Walk straight at a sentry until anyone hunts the player."""
    while scene.game.result == "playing" and scene.game.ticks < 200 and not hunted(scene.game):
        sentries = scene.game.state.sentries
        if not step_toward(scene, sentries[number % len(sentries)].at):
            return
        for _ in range(3):
            app.frame(0.07)


def fleeing(app, scene):
    """Four steps a second back toward the start, asking for the hint and pointing ahead after each."""
    for _ in range(20):
        app.soon(partial(step_toward, scene, scene.level.start))  # inside the frame, as a key's move is
        for frame in range(15):
            if frame == 3:
                press(pygame.K_h)
            elif frame == 5:
                point_at(scene, list(islice(scene.game.space.outwards(scene.game.state.player.at), 9))[-1])
            yield paced(app)


def following(app, scene):
    """Ask for the hint, read its plan for half a second, and walk it until it stops.

    The still frames while it is sought would flatter the figures, so they are None.
    """
    press(pygame.K_h)
    for _ in range(60 * LONGEST_HINT_SECONDS):
        times = paced(app)
        yield times if scene.way.hint else None
        if scene.way.hint:
            break
    yield from (paced(app) for _ in range(30))
    press(pygame.K_RETURN)
    yield paced(app)
    while scene.way.walk:
        yield paced(app)


def alarm(app, level):
    """Each run has its own seed and blunders into another sentry. Only frames during the hunt count."""
    for name, player, wanted in (
        ("alarm, hint sought", fleeing, 900),
        ("alarm, hint walked", following, 300),
    ):
        times, moves = [], 0
        for seed in takewhile(lambda seed, times=times, n=wanted: len(times) < n and seed < 12, count()):
            blunder(app, scene := opened(app, PlayScene(app, level, seed)), seed)
            before = len(scene.session.history)
            times += filter(None, takewhile(lambda _, scene=scene: hunted(scene.game), player(app, scene)))
            moves += len(scene.session.history) - before
            app.pop_to(None)
        yield f"{name}, {moves} moves", times


def editing(app, level):
    document = Document(None, Overrides())
    document.apply(Source.parse(level.source))
    app.push(scene := EditorScene(app, document))
    while not scene.work.preview.showing:
        paced(app)
    app.frame()  # It draws the map for the first time.
    settle_memory()
    yield "editor, solving", while_busy(app, lambda n: n < 2 or scene.work.preview.searching)
    app.pop()


def assessing(app, level):
    scene = opened(app, AssessScene(app, level))
    yield "assessing", while_busy(app, lambda _: scene.work.doing)
    assert scene.work.found.table, "nothing was assessed"
    app.pop()


def report_planning(app, name, level):
    """On a busy machine a frame may be late for want of a core, so the work in each is given as well."""
    print(f"{name}: milliseconds as median, 99th percentile and worst")
    for kind, frames in chain(*(case(app, level) for case in (hinting, alarm, editing, assessing))):
        passed, worked = map(spread, zip(*frames, strict=True))
        print(f"  {kind:<32}{len(frames):5} frames; passed {passed}; worked {worked}", flush=True)


def spread(times):
    slow, late = quantiles(times, n=100, method="inclusive")[-1], sum(time > 1000 / 60 for time in times)
    return f"{median(times):.1f}, {slow:.1f}, {max(times):.1f} ({late} over 16.7)"


def main():
    """With levels named, it measures only planning, on those."""
    app = App()
    for name in sys.argv[1:]:
        report_planning(app, name, load_level(name))
    if sys.argv[1:]:
        return
    for kind, times in frames(app, courtyard()).items():
        print(f"{kind + ' frame':<34}{median(times):6.1f} ms median, {max(times):.1f} worst")
    for rules in shipped_rulesets():
        game = Game(
            level_from_text(f'rules = "{rules}"\nmap = "@..>"\n[[sentry]]\nroute = [[1, 0]]\nfacing = "e"')
        )
        times = [milliseconds(lambda game=game: ActionSetup().offers(QueryCache(game), 1)) for _ in range(20)]
        print(f"{'action panel, ' + rules:<34}{median(times):6.1f} ms median, {times[0]:.1f} first")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{'peak memory':<34}{peak:6.0f} MB")
    for kind, times in frames(app, load_level("11-the-citadel")).items():
        print(f"{kind + ' frame, the citadel':<34}{median(times):6.1f} ms median, {max(times):.1f} worst")
    times = rewinds(app, courtyard())
    print(f"{'rewind in 10,000 ticks':<34}{median(times):6.1f} ms median, {max(times):.1f} worst")
    for kind, times in frames(app, courtyard(1024, 1024)).items():
        print(f"{kind + ' frame, 1024×1024':<34}{median(times):6.1f} ms median, {max(times):.1f} worst")
    report_planning(app, "120×80 manor", level_from_text(manor(10, 120, 80, doors=60, loot=5, sentries=40)))
    report_planning(app, "The Citadel", load_level("11-the-citadel"))


if __name__ == "__main__":
    main()
