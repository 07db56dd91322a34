"""Turns a Foundry scene into walls, lamps, sentries and a floor."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from footpad import limits
from footpad.errors import FootpadError
from footpad.formats.files.disk import read_bytes
from footpad.formats.files.framing import Grid
from footpad.formats.files.pictures import picture_of
from footpad.formats.importers.ascii_map import check_size
from footpad.formats.importers.draft import Draft, check_segments
from footpad.formats.importers.foundry import model
from footpad.formats.importers.foundry.drawings import DrawingReader
from footpad.formats.importers.foundry.model import Scene, SceneWall, Token
from footpad.formats.importers.kinds import FOUNDRY, PICTURE
from footpad.formats.importers.placing import Placer, check_sentries
from footpad.formats.importers.reading import checked, colour_of, light_of
from footpad.space.cells import Light, turn
from footpad.space.features import Point, Wall, WallKind


def read_foundry(table: object, path: Path) -> Draft:
    if isinstance(table, dict) and isinstance(walls := table.get("walls"), list):
        check_segments(len(walls))  # before validating them takes any time
    scene = checked(Scene, table, FOUNDRY.name)
    if scene.grid_type not in (model.GRIDLESS, model.SQUARE):
        raise FootpadError("this scene's grid is hexagonal, and Footpad's is square. Change it in Foundry.")
    return _Conversion(scene).draft(path)


class _Conversion:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        (width, height), self._box = Grid(scene.grid_size, scene.shift).over((scene.width, scene.height))
        check_size(width, height)
        self._draft = Draft(["." * width] * height, name=scene.name, picture_box=self._box)
        self._floor = min(scene.floors, key=lambda floor: floor.id != scene.first_floor, default=None)
        self._changes: Counter[tuple[str, str]] = Counter()

    def draft(self, path: Path) -> Draft:
        scene, draft = self._scene, self._draft
        self._note_scale()
        if self._floor and len(scene.floors) > 1:
            draft.left_out(len(scene.floors) - 1, "level", f"only {self._floor.name!r} was read")
        draft.add_walls(self._walls())
        placer = Placer(draft)
        self._add_lamps(placer)
        self._add_tokens(placer)
        draft.set_light(self._ambient())
        for (thing, change), count in self._changes.items():
            draft.changed(count, thing, change)
        draft.left_out(len(scene.tiles), "tile", "only the background is shown")
        DrawingReader(draft, placer, self._on_map).add(scene.drawings, self._is_here)
        try:
            file = _background(path, (self._floor and self._floor.picture) or scene.picture or "")
            draft.picture = picture_of(read_bytes(file), str(file))
        except FootpadError as error:
            draft.notes.append(f"Left out the picture: {error}")
        return draft

    def _on_map(self, x: float, y: float) -> Point:
        (left, top), size = self._scene.corner, self._scene.grid_size
        return self._box[0] + (x - left) / size, self._box[1] + (y - top) / size

    def _is_here(self, floors: list[str]) -> bool:
        return (
            len(self._scene.floors) < 2 or not any(floors) or bool(self._floor and self._floor.id in floors)
        )

    def _note_scale(self) -> None:
        scene, notes = self._scene, self._draft.notes
        if scene.grid_type == model.GRIDLESS:
            notes.append(f"The scene has no grid, so its {scene.grid_size:g} pixels were taken as a cell.")
        if scene.distance not in (None, 1, 1.5, 5):  # 5 feet, as squares, metres or feet
            square = f"{scene.distance:g} {scene.units or 'units'}"
            notes.append(f"Each square of {square} became one cell, which the rules take as 5 feet.")

    def _walls(self) -> Iterator[Wall]:
        """Foundry keeps each segment apart. Those that follow on from one another are joined."""
        points: list[Point] = []
        last: WallKind = "wall"
        passable = 0
        for wall in (wall for wall in self._scene.walls if self._is_here(wall.levels)):
            kind, ends = self._kind(wall), (self._on_map(*wall.c[:2]), self._on_map(*wall.c[2:]))
            if kind is None:
                passable += 1
            elif kind == "door":
                yield Wall(ends, kind, wall.ds == model.OPEN)
            elif points and (points[-1], last) == (ends[0], kind):
                points.append(ends[1])
            else:
                yield Wall(tuple(points), last)
                points, last = list(ends), kind
        yield Wall(tuple(points), last)
        self._draft.left_out(passable, "wall", "no bar to steps, like a curtain")

    def _kind(self, wall: SceneWall) -> WallKind | None:
        """What a wall is by what it stops, counting each way in which ours differs."""
        is_clear, changes = wall.sight in (*model.SEEN_THROUGH, *model.BY_DISTANCE), self._changes
        if not wall.move and (is_clear or not wall.door):
            return None
        changes["one-way wall", "two-way"] += bool(wall.dir)
        if wall.door:
            changes["secret door", "ordinary"] += wall.door == model.SECRET_DOOR
            changes["locked door", "shut but not locked"] += wall.ds == model.LOCKED
            changes["see-through door", "stop sight while shut"] += is_clear
            return "door"
        changes["terrain wall", "stop all sight"] += wall.sight in model.LIMITED
        changes["proximity wall", "see-through at any distance"] += wall.sight in model.BY_DISTANCE
        return "window" if is_clear else "wall"

    def _add_lamps(self, placer: Placer) -> None:
        scene, draft = self._scene, self._draft
        lights = [light for light in scene.lights if self._is_here(light.levels)]
        shining = [light for light in lights if light.shines(scene.darkness or 0)]
        for light in shining:
            if placer.is_on_map(point := self._on_map(light.x, light.y)):
                placer.hang_lamp(point, scene.in_cells(light.reach), colour_of(light.colour or ""))
                is_uneven = abs(scene.in_cells((light.bright or 0) - light.reach / 2)) > 0.5
                self._changes["light of another mix", "bright for half of its reach"] += is_uneven
                self._changes["beam of light", "shine all round"] += 0 < (light.angle or 0) < 360
        draft.left_out(len(shining) - len(draft.lamps), "light", "outside the map")
        draft.left_out(len(lights) - len(shining), "light", "off, or a source of darkness")

    def _ambient(self) -> Light:
        scene, darkness = self._scene, self._scene.darkness or 0
        look = light_of(1 - darkness)
        if scene.all_lit and (scene.all_lit_until is None or darkness <= scene.all_lit_until):
            return "dim" if look == "dark" else look
        # With global illumination off, tokens see only by lights, however bright the scene looks.
        return "dark" if scene.all_lit is not None and scene.needs_light and self._draft.lamps else look

    def _add_tokens(self, placer: Placer) -> None:
        draft, size = self._draft, self._scene.grid_size
        tokens = [token for token in self._scene.tokens if self._is_here([token.level])]
        sided = [token for token in tokens if token.disposition != model.NEUTRAL]
        check_sentries(len(sided))
        outside = 0
        # Friends go first, so that no sentry is stood on the start.
        for token in sorted(sided, key=lambda token: token.disposition != model.FRIENDLY):
            point = self._on_map(token.x + token.width * size / 2, token.y + token.height * size / 2)
            if not placer.is_on_map(point):
                outside += 1
            elif token.disposition == model.FRIENDLY and not draft.has("@"):
                placer.mark(point, "@")
            elif cell := placer.stand(point, alone=True):
                if token.disposition == model.FRIENDLY:
                    draft.allies.append({"at": cell})
                else:
                    draft.sentries.append({"route": [cell], **self._sentry(token, placer)})
        draft.changed(len(draft.sentries), "hostile token", "stand guard, with a guard's numbers")
        draft.changed(placer.moved, "crowded token", "stand on a free cell nearby")
        draft.left_out(len(tokens) - len(sided), "token", "neutral")
        draft.left_out(outside + placer.dropped, "token", "outside the map, or with no room to stand")

    def _sentry(self, token: Token, placer: Placer) -> dict[str, object]:
        scene = self._scene
        angle = token.angle if token.angle and 0 < token.angle < 360 else 360
        sight = min(scene.in_cells(max(token.sight or 0, token.bright_sight or 0)), limits.COORDINATE)
        lantern = scene.in_cells(max(token.bright or 0, token.dim or 0))
        return {
            "name": token.name or None,
            "facing": turn("s", round(token.rotation / 45)),
            # A token whose vision was never set up has Foundry's 360 degrees, which nobody chose.
            "cone": angle if token.sees or angle < 360 else None,
            "range": round(sight, 3) if sight > 0 else None,
            "lantern": placer.radius(lantern) if lantern > 0 else None,
        }


def _background(path: Path, address: str) -> Path:
    """The picture beside the file: under its name in Foundry, or else under the scene file's name."""
    name = PurePosixPath(unquote(address.partition("?")[0]).replace("\\", "/")).name
    try:
        beside = {file.name.casefold(): file for file in sorted(path.parent.iterdir())}
    except OSError as error:
        raise FootpadError(f"{path.parent} cannot be read: {error.strerror}.") from None
    stems = PurePosixPath(name).stem, path.stem  # An animated map often has a still one beside it.
    names = [stem + suffix for stem in stems if stem for suffix in PICTURE.suffixes]
    for wanted in sorted(names, key=lambda each: each.casefold() != name.casefold()):
        if file := beside.get(wanted.casefold()):
            return file
    is_still = PurePosixPath(name).suffix.lower() in PICTURE.suffixes
    raise FootpadError(f"put {name if is_still else path.stem + '.png'} beside the scene's file to have it.")
