"""Opening a 100×100 battle map with 5,000 wall segments, and the memory of a long run on 512×512."""

import json
import os
import random
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from math import cos, sin
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter


def battle_map():
    """Winding cave walls, with 50 doors and 40 lights."""
    rng = random.Random(1)

    def wander(length):
        x, y, heading = rng.uniform(8, 92), rng.uniform(8, 92), rng.uniform(0, 7)
        for _ in range(length + 1):
            yield {"x": x, "y": y}
            heading += rng.uniform(-0.6, 0.6)
            x, y = x + 0.7 * cos(heading), y + 0.7 * sin(heading)

    return {
        "resolution": {"map_size": {"x": 100, "y": 100}},
        "line_of_sight": [list(wander(10)) for _ in range(500)],
        "portals": [{"bounds": list(wander(1))} for _ in range(50)],
        "lights": [{"position": next(wander(0)), "range": 6} for _ in range(40)],
        "environment": {"ambient_light": "ff101010"},
    }


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def open_map(path):
    began = perf_counter()
    from footpad.formats.level.levels import load_level

    space = load_level(path, playable=False).space
    space.light_field(0)
    opened = perf_counter() - began
    cells = [(x, y) for x in range(10, 90, 8) for y in range(10, 90, 8)]
    row = f"100×100, 5,000 segments: imported, loaded and lit in {opened:.2f} s, {peak_megabytes():.0f} MB"
    for name, look in (
        ("cone", lambda cell: space.cone(cell, "e", 90, 8, 0)),
        ("outline", lambda cell: space.outline((cell[0] + 0.5, cell[1] + 0.5), 8, 0)),
    ):
        began = perf_counter()
        for cell in cells:
            look(cell)
        row += f"; first {name} {(perf_counter() - began) / len(cells) * 1e3:.2f} ms"
    return row


def window_frames(path):
    """The window at 1280×720: play with 20 patrols while the thief walks, then the editor."""
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", FOOTPAD_HOME=str(path.parent))
    import pygame

    from footpad.editing import level_edits as edits
    from footpad.editing.document import Document
    from footpad.formats.level.levels import level_from_text, load_level
    from footpad.sim.moves import Move
    from footpad.space.cells import toward
    from footpad.ui.app import App
    from footpad.ui.editor.scene import edit
    from footpad.ui.shell.shell import settle_memory

    def timed(work):
        began = perf_counter()
        work()
        return (perf_counter() - began) * 1e3

    def row(name, times):
        return f"100×100, 5,000 segments, {name}: {median(times):.1f} ms median, {max(times):.0f} worst"

    document, space = Document(path), load_level(path, playable=False).space
    walk = next(found for x in range(30, 50) if (found := space.path((x, 50), (90, 50)))).cells
    source = edits.put(edits.put(document.source, "start", walk[0]), "exit", walk[-1])
    posts = [(x, y) for x in range(20, 80, 5) for y in (36, 42, 58, 64)]
    legs = [((x, y), (x + 3, y)) for x, y in posts if space.path((x, y), (x + 3, y))]
    for leg in legs[:20]:
        source = source.add("sentry", {"route": leg})
    document.apply(source)

    app, moves, frames = App(), [], []
    app.play_level(level_from_text(source.text))
    settle_memory()
    for _ in range(12):
        app.frame()
    for step in walk[1:40]:
        at = app.scene.game.state.player.at
        while app.scene.game.result == "playing" and at != step and len(moves) < 40:
            move = Move(toward(at, step))
            moves.append(timed(lambda move=move: (app.scene.play(move), app.frame())))
            frames += [timed(app.frame) for _ in range(12)]
            at = app.scene.game.state.player.at
    rows = [row("play frame", frames + moves), row("frame of a move", moves)]

    def frame_in_use():
        """An editor that is left alone draws less often, to leave time for the solver."""
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(500, 300), rel=(0, 0), buttons=(0, 0, 0)))
        app.frame()

    app.pop_to(None)
    edit(app, document)
    settle_memory()
    frames, waits = [], []
    for y in range(6):
        began = perf_counter()
        frames.append(timed(lambda y=y: document.apply(edits.paint(document.source, [(0, y)], "#"))))
        while not app.scene.work.preview.current:
            frames.append(timed(frame_in_use))
            pygame.time.wait(4)
        waits.append((perf_counter() - began) * 1e3)
        frames += [timed(frame_in_use) for _ in range(40)]
    rows += [row("editor frame", frames), row("from painting a cell to its light and cones", waits[1:])]
    return "\n".join(
        [*rows, f"100×100, 5,000 segments, in the window: {peak_megabytes():.0f} MB at the peak"]
    )


def long_run():
    """Ask enough different questions to fill and empty the largest caches."""
    from footpad.space.space import Space

    rng = random.Random(1)
    rows = ["".join(rng.choices(".#", (19, 1), k=512)) for _ in range(512)]
    space, visits = Space(rows, light="dark"), 65_000
    for number in range(visits):
        cell = number % 512, number // 512
        space.cone(cell, "e", 90, 8, 0), space.steps(cell), space.light(cell, 0)
        if number % 40 == 0:
            space.sound(cell, 6, 0), space.outline(cell, 8, 0)
        if number % 2000 == 0:
            space.distances(cell)
    return f"512×512, looking from {visits:,} different cells: {peak_megabytes():.0f} MB at the peak"


def main():
    with TemporaryDirectory() as folder:
        path = Path(folder) / "cave.dd2vtt"
        path.write_text(json.dumps(battle_map()))
        # A fresh process for each, so that neither imports nor memory are shared.
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            print(pool.submit(open_map, path).result())
            print(pool.submit(window_frames, path).result())
            print(pool.submit(long_run).result())


if __name__ == "__main__":
    main()
