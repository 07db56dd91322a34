"""The parts of a Foundry scene that we use. Each field lists its newest name first, then the older ones."""

from math import ceil
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, Field, model_validator

from footpad.formats.importers.reading import Imported, Number
from footpad.space.features import Point

# What a wall does to sight. Before version 9, normal was 1 and limited was 2.
SEEN_THROUGH, LIMITED, BY_DISTANCE = (0,), (2, 10), (30, 40)
SECRET_DOOR = 2
OPEN, LOCKED = 1, 2
GRIDLESS, SQUARE = 0, 1
NEUTRAL, FRIENDLY = 0, 1

Length = Annotated[float, Field(ge=1e-6, le=1e9)]


def _moved(default: object, *names: str) -> Any:
    return Field(default, validation_alias=AliasChoices(*(AliasPath(*name.split(".")) for name in names)))


class _Placed(Imported):
    levels: list[str] = Field(default_factory=list)
    """From version 14, the floors that it is on. None means all."""


class SceneWall(_Placed):
    c: tuple[Number, Number, Number, Number]
    move: int = 20
    sight: int = _moved(20, "sight", "sense")
    dir: int = 0
    door: int = 0
    ds: int = 0


class SceneLight(_Placed):
    """Its radii are in the grid's units, such as feet."""

    x: Number = 0
    y: Number = 0
    hidden: bool = False
    bright: Number | None = _moved(0, "config.bright", "bright")
    dim: Number | None = _moved(0, "config.dim", "dim")
    angle: Number | None = _moved(360, "config.angle", "angle")
    colour: str | None = _moved(None, "config.color", "tintColor")
    negative: bool | None = _moved(False, "config.negative")
    luminosity: Number | None = _moved(0, "config.luminosity")
    lit_from: Number | None = _moved(0, "config.darkness.min", "darkness.min", "darknessThreshold")
    lit_until: Number | None = _moved(None, "config.darkness.max", "darkness.max")

    @property
    def reach(self) -> float:
        return max(self.bright or 0, self.dim or 0)

    def shines(self, darkness: float) -> bool:
        """Whether it gives light now. Some give darkness, and some burn only at night."""
        is_dark = self.negative or min(self.luminosity or 0, self.bright or 0, self.dim or 0) < 0
        is_due = (self.lit_from or 0) <= darkness <= (1 if self.lit_until is None else self.lit_until)
        return self.reach > 0 and is_due and not (self.hidden or is_dark)


class Token(Imported):
    """`x` and `y` are its top left corner in pixels, and its size is in cells. Unturned, it faces south."""

    name: str = ""
    level: str = ""
    x: Number = 0
    y: Number = 0
    width: Number = 1
    height: Number = 1
    rotation: Number = 0
    disposition: int = -1
    sees: bool | None = _moved(False, "sight.enabled", "vision")
    angle: Number | None = _moved(360, "sight.angle", "sightAngle")
    sight: Number | None = _moved(0, "sight.range", "dimSight")
    bright_sight: Number | None = _moved(0, "brightSight")
    bright: Number | None = _moved(0, "light.bright", "brightLight")
    dim: Number | None = _moved(0, "light.dim", "dimLight")


class Drawing(_Placed):
    """`x` and `y` are its top left corner in pixels. A line's `points` are x, y, x, y from there."""

    x: Number = 0
    y: Number = 0
    width: Number | None = _moved(0, "shape.width", "width")
    height: Number | None = _moved(0, "shape.height", "height")
    points: list[Number] = _moved([], "shape.points")
    rotation: Number = 0
    hidden: bool = False
    text: str = ""


class Floor(Imported):
    """What version 14 calls a level."""

    id: str = _moved("", "_id")
    name: str = ""
    picture: str | None = _moved(None, "background.src")


class Scene(Imported):
    name: str = ""
    width: Length
    height: Length
    padding: float = Field(0.25, ge=0, le=1)
    grid_type: int = _moved(SQUARE, "grid.type", "gridType")
    grid_size: Length = _moved(100, "grid.size", "gridSize")
    distance: Length | None = _moved(None, "grid.distance", "gridDistance")
    units: str | None = _moved(None, "grid.units", "gridUnits")
    shift_x: Number | None = _moved(0, "shiftX", "background.offsetX")
    shift_y: Number | None = _moved(0, "shiftY", "background.offsetY")
    picture: str | None = _moved(None, "background.src", "img")
    darkness: Number | None = _moved(0, "environment.darknessLevel", "darkness")
    all_lit: bool | None = _moved(None, "environment.globalLight.enabled", "globalLight")
    all_lit_until: Number | None = _moved(
        None, "environment.globalLight.darkness.max", "globalLightThreshold"
    )
    needs_light: bool = _moved(True, "tokenVision")
    floors: list[Floor] = _moved([], "levels")
    first_floor: str = _moved("", "initialLevel")
    walls: list[SceneWall] = Field(default_factory=list)
    lights: list[SceneLight] = Field(default_factory=list)
    tokens: list[Token] = Field(default_factory=list)
    tiles: list[Any] = Field(default_factory=list)
    drawings: list[Any] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _grid_as_table(cls, data: Any) -> Any:
        """Before version 10, `grid` was just the size of a cell."""
        is_old = isinstance(data, dict) and not isinstance(data.get("grid"), dict | None)
        return data | {"grid": {"size": data["grid"]}} if is_old else data

    @property
    def shift(self) -> Point:
        """How far into the picture the grid starts."""
        return self.shift_x or 0, self.shift_y or 0

    @property
    def corner(self) -> Point:
        """The picture's top left corner on the padded canvas, from which everything else is measured."""
        size = self.grid_size
        # Foundry multiplies by the reciprocal. Dividing rounds some scenes to another cell.
        x, y = (ceil(self.padding * side * (1 / size)) * size for side in (self.width, self.height))
        return x - self.shift[0], y - self.shift[1]

    def in_cells(self, distance: float) -> float:
        return distance / (self.distance or 5)
