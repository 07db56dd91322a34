"""Frame times at 1280×720 with 20 sentries in view, the action panel's odds, rewinding and peak memory."""

import os
import resource
import sys
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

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
from footpad.ui.app import App
from footpad.ui.editor.scene import EditorScene
from footpad.ui.play.actions.action_setup import ActionSetup
from footpad.ui.play.query_cache import QueryCache
from footpad.ui.play.scene import PlayScene
from footpad.ui.shell.shell import settle_memory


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


def frames(app, level):
    app.push(PlayScene(app, level))
    settle_memory()
    app.frame()
    times = {"move": [], "glide": [], "still": []}
    for _ in range(30):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_s, mod=0))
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


def planning(app, level, scene=None, seconds=15):
    """Frames at 60 a second, first at rest, then with the hint on and the pointer going from cell to cell.

    With an editor's `scene`, they are those during its solve.
    """
    app.push(scene or PlayScene(app, level))
    for _ in range(30):
        app.frame()
    settle_memory()
    times, camera = {"at rest": [], "planning": []}, app.scene.view.camera if scene is None else None
    if scene is None:
        times["at rest"] = [paced(app) for _ in range(120)]
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_h, mod=0))
    cells = list(islice(level.space.outwards(level.start), 20, 400, 9))
    for frame in range(60 * seconds):
        if camera and frame % 20 == 0:
            pixel = camera.rect(cells[frame // 20 % len(cells)]).center
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0)))
        if scene is None or scene.work.preview.searching:
            times["planning"].append(paced(app))
    if scene is None:
        assert app.scene.way.hint and app.scene.way.jobs.routes, "nothing was planned"
    else:
        times["at rest"] = [paced(app) for _ in range(120)]
    app.pop()
    return {kind: found for kind, found in times.items() if found}


def paced(app):
    spent = milliseconds(app.frame)
    sleep(max(0, 1 / 60 - spent / 1000))
    return spent


def report_planning(app, text):
    level = level_from_text(text)
    document = Document(None, Overrides())
    document.apply(Source.parse(text))
    for name, scene in (("play", None), ("editor", lambda: EditorScene(app, document))):
        for kind, times in planning(app, level, scene and scene()).items():
            late, label = sum(time > 1000 / 60 for time in times), f"manor, {name}, {kind}"
            slow = quantiles(times, n=100, method="inclusive")[-1]
            spread = f"{slow:.1f} at the 99th percentile, {max(times):.1f} worst"
            print(f"{label:<34}{median(times):6.1f} ms median, {spread}; {late} of {len(times)} late")


def main():
    """With a level's file, it measures only planning, on that level."""
    app = App()
    if len(sys.argv) > 1:
        return report_planning(app, Path(sys.argv[1]).read_text())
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
    return report_planning(app, manor(10, 120, 80, doors=60, loot=5, sentries=40))


if __name__ == "__main__":
    main()
