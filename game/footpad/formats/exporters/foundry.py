"""A level as a Foundry VTT scene, in the form of Foundry 12."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from footpad.formats.exporters.edges import Edge, edges_of
from footpad.formats.exporters.losses import cells_of, in_any_tabletop, lit_lamps
from footpad.formats.importers.foundry import model
from footpad.sim.minds.beat import Beat
from footpad.sim.setup.level import Level
from footpad.space.cells import DIRECTIONS, FEET, Cell, Direction, Light, bends
from footpad.space.features import FLAME, Lamp
from footpad.space.geometry import UNIT, segments_of
from footpad.text import how_many

Json = dict[str, object]

_DARKNESS: dict[Light, float] = {"bright": 0, "dim": 0.5, "dark": 0.9}
_NORMAL, _HOSTILE, _ON_HOVER = 20, -1, 20


def as_scene(level: Level, picture: str) -> Json:
    """`picture` is the name of the background's file."""
    return _Scene(level).table(picture)


def foundry_losses(level: Level) -> Iterator[str]:
    if crates := cells_of(level, "c"):
        yield f"Low cover stops steps but gives no cover in Foundry ({how_many(crates, 'cell')})."
    yield from in_any_tabletop(level)
    if level.locks:
        yield "Locked doors stay locked, without their keys or the time and noise of forcing them."
    if level.sentries:
        yield "Tokens have no actors, and so no numbers. Patrols are drawings, without their waits."


class _Scene:
    def __init__(self, level: Level) -> None:
        self._level, self._edges = level, edges_of(level.space)
        # Foundry rounds walls to whole pixels, so its grid must be as fine as our walls need.
        is_fine = (segments_of(edge.points for edge in self._edges)[0] % 2).any()
        self._size = UNIT if is_fine else UNIT // 2

    def table(self, picture: str) -> Json:
        level, space, size = self._level, self._level.space, self._size
        return {
            "name": level.name,
            "width": space.width * size,
            "height": space.height * size,
            "padding": 0,
            "background": {"src": quote(picture)},
            "grid": {"type": model.SQUARE, "size": size, "distance": FEET, "units": "ft"},
            "tokenVision": True,
            "environment": {
                "darknessLevel": _DARKNESS[space.ambient],
                "globalLight": {"enabled": space.ambient != "dark", "bright": space.ambient == "bright"},
            },
            "walls": [wall for edge in self._edges for wall in self._walls(edge)],
            "lights": list(map(self._light, lit_lamps(level))),
            "tokens": [*self._party(), *self._sentries()],
            "drawings": list(self._drawings()),
            "flags": {"world": {"software": "Footpad"}},
            "_stats": {"coreVersion": "12.331"},
        }

    def _walls(self, edge: Edge) -> Iterator[Json]:
        sight = _NORMAL * (edge.kind in ("wall", "door"))
        for a, b in edge.segments:
            yield {
                "c": [round(each * self._size) for each in (*a, *b)],
                "move": _NORMAL,
                "sight": sight,
                "light": sight,
                "sound": _NORMAL * (edge.kind != "low-cover"),
                "dir": 0,
                "door": int(edge.kind == "door"),
                "ds": model.LOCKED if edge.door in self._level.survey.locks else model.OPEN * edge.open,
            }

    def _middle(self, cell: Cell) -> tuple[int, int]:
        return round((cell[0] + 0.5) * self._size), round((cell[1] + 0.5) * self._size)

    def _light(self, lamp: Lamp) -> Json:
        x, y = self._middle(lamp.at)
        return {"x": x, "y": y, "walls": True, "config": _glow(lamp.radius, lamp.colour)}

    def _token(self, name: str, at: Cell, facing: Direction, disposition: int) -> Json:
        return {
            "name": name,
            "x": at[0] * self._size,
            "y": at[1] * self._size,
            "width": 1,
            "height": 1,
            "rotation": 45 * ((DIRECTIONS.index(facing) - DIRECTIONS.index("s")) % 8),
            "disposition": disposition,
            "displayName": _ON_HOVER,
        }

    def _party(self) -> Iterator[Json]:
        level = self._level
        leader = [(level.player, level.start)] if level.start else []
        for creature, at in (*leader, *((ally.creature, ally.at) for ally in level.allies)):
            dark = min(creature.sense_range("darkvision"), level.space.width + level.space.height)
            sight = {"enabled": True, "range": dark * FEET}
            yield self._token(creature.name, at, level.facing, model.FRIENDLY) | {"sight": sight}

    def _sentries(self) -> Iterator[Json]:
        survey = self._level.survey
        for number, (sentry, beat) in enumerate(zip(self._level.sentries, survey.beats, strict=True), 1):
            sight = {"enabled": sentry.range > 0, "range": sentry.range * FEET, "angle": sentry.cone}
            light = {"light": _glow(sentry.lantern, None)} if sentry.lantern else {}
            if not sentry.rung:
                yield self._token(survey.names[number], *beat.start, _HOSTILE) | {"sight": sight} | light

    def _drawings(self) -> Iterator[Json]:
        """They are hidden from the players."""
        level = self._level
        beats = zip(level.survey.beats, level.sentries, strict=True)
        yield from (self._patrol(beat) for beat, sentry in beats if not (beat.is_post or sentry.rung))
        marks: dict[str, Sequence[Cell]] = {
            "Loot": level.needed_loot,
            "Optional loot": sorted(level.optional),
            "Exit": sorted(level.exits),
            "Bell": level.bells,
        }
        for text, cells in marks.items():
            for x, y in cells:
                shape = {"type": "r", "width": self._size, "height": self._size}
                label = {"text": text, "fontSize": self._size // 4, "textColor": "#ffffff"}
                yield self._drawing(x * self._size, y * self._size, shape, "#f7c860") | label

    def _patrol(self, beat: Beat) -> Json:
        xs, ys = zip(*map(self._middle, bends([pose.at for pose in (beat.start, *beat.poses)])), strict=True)
        left, top = min(xs), min(ys)
        points = [each for x, y in zip(xs, ys, strict=True) for each in (x - left, y - top)]
        shape = {"type": "p", "width": max(xs) - left, "height": max(ys) - top, "points": points}
        return self._drawing(left, top, shape, "#ff7068")

    def _drawing(self, x: int, y: int, shape: Json, colour: str) -> Json:
        stroke = {"strokeWidth": self._size // 16, "strokeColor": colour, "strokeAlpha": 1}
        return {"x": x, "y": y, "shape": shape, "fillType": 0, "hidden": True, **stroke}


def _glow(radius: float, colour: tuple[int, int, int] | None) -> Json:
    return {
        "bright": radius * FEET,
        "dim": 2 * radius * FEET,
        "color": "#" + bytes(colour or FLAME).hex(),
        "alpha": 0.2,
    }
