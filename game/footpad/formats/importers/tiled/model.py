"""The parts of a Tiled map that we use, named as in its JSON format."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from footpad.formats.importers.reading import Imported, Number

# The top bits of a tile's number. The fourth is for hexagonal maps, but can linger in others.
FLIP_ACROSS, FLIP_DOWN, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
WITHOUT_FLIPS = (1 << 28) - 1

Gid = Annotated[int, Field(ge=0, lt=1 << 32)]
Pixels = Annotated[int, Field(ge=0, le=1 << 16)]
Index = Annotated[int, Field(ge=-(10**7), le=10**7)]


def _by_name(properties: Any) -> Any:
    if isinstance(properties, list) and all(isinstance(entry, dict) for entry in properties):
        properties = {str(entry.get("name")): entry.get("value") for entry in properties}
    return {str(k).lower(): v for k, v in properties.items()} if isinstance(properties, dict) else properties


Properties = Annotated[dict[str, Any], BeforeValidator(_by_name)]


class Offset(Imported):
    x: Number = 0
    y: Number = 0


class TiledObject(Imported):
    """An object. Its place is in pixels, and it turns clockwise about that place."""

    id: int = 0
    name: str = ""
    kind: str = Field("", validation_alias=AliasChoices("class", "type"))
    properties: Properties = Field(default_factory=dict)
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    visible: bool = True
    gid: Gid = 0
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    text: Any = None
    polygon: list[Offset] = Field(default_factory=list)
    polyline: list[Offset] = Field(default_factory=list)


class Chunk(Imported):
    x: Index = 0
    y: Index = 0
    width: Pixels = 0
    height: Pixels = 0
    data: str | list[Gid] = Field(default_factory=list)


class Layer(Chunk):
    type: str = ""
    name: str = ""
    kind: str = Field("", validation_alias="class")
    properties: Properties = Field(default_factory=dict)
    visible: bool = True
    opacity: float = Field(1, ge=0, le=1)
    offsetx: Number = 0
    offsety: Number = 0
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] = Field(default_factory=list)
    objects: list[TiledObject] = Field(default_factory=list)
    layers: list["Layer"] = Field(default_factory=list)
    image: str = ""
    tintcolor: str = ""
    mode: str = "normal"
    draworder: str = "topdown"
    repeatx: bool = False
    repeaty: bool = False


class Tile(Imported):
    id: int
    kind: str = Field("", validation_alias=AliasChoices("class", "type"))
    properties: Properties = Field(default_factory=dict)
    objectgroup: Layer | None = None
    image: str = ""
    imagewidth: Pixels = 0
    imageheight: Pixels = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0


class Tileset(Imported):
    firstgid: Gid
    folder: Path
    """Where its pictures are looked for."""
    name: str = ""
    tilewidth: Pixels = 0
    """A collection of images may give none, as each image has its own size."""
    tileheight: Pixels = 0
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    spacing: Pixels = 0
    margin: Pixels = 0
    columns: Pixels = 0
    image: str = ""
    transparentcolor: str = ""
    tileoffset: Offset = Field(default_factory=Offset)
    objectalignment: str = "unspecified"
    tiles: list[Tile] = Field(default_factory=list)

    def anchor(self) -> tuple[float, float]:
        """The point of a tile object that its x and y give, as shares of its width and height."""
        name = "bottomleft" if self.objectalignment == "unspecified" else self.objectalignment
        across = 0 if "left" in name else 1 if "right" in name else 0.5
        return across, 0 if "top" in name else 1 if "bottom" in name else 0.5


class Map(Imported):
    width: int = Field(0, ge=0)
    height: int = Field(0, ge=0)
    tilewidth: Pixels = Field(gt=0)
    tileheight: Pixels = Field(gt=0)
    infinite: bool = False
    renderorder: str = "right-down"
    backgroundcolor: str = ""
    properties: Properties = Field(default_factory=dict)
    tilesets: list[Tileset] = Field(default_factory=list)
    layers: list[Layer]
