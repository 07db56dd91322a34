"""The keys of a level file, and what each may hold."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator

from footpad import limits
from footpad.formats.files.framing import Box
from footpad.formats.ruleset.rulesets import DEFAULT_RULESET
from footpad.rules.core.world import LOUDEST, PartyMode
from footpad.sim.setup.cast import Item
from footpad.sim.setup.level import PromptCue
from footpad.space.cells import Cell, Direction, Light
from footpad.space.features import Point, WallKind
from footpad.text import printable

_SMALLEST_PICTURE = 1e-5  # cells


def _pair(value: Any, kinds: tuple[type, ...]) -> bool:
    is_two = isinstance(value, list | tuple) and len(value) == 2
    return is_two and all(type(number) in kinds and abs(number) <= limits.COORDINATE for number in value)


def _cell(value: Any) -> Cell:
    if not _pair(value, (int, float)) or any(number % 1 for number in value):
        raise ValueError(f"should be a cell as two whole numbers, such as [3, 1], not {value!r:.60}.")
    return int(value[0]), int(value[1])


def _point(value: Any) -> Point:
    if not _pair(value, (int, float)):
        limit = f"within {limits.COORDINATE:,} cells"
        raise ValueError(f"should be a point as two numbers {limit}, such as [2, 4.5], not {value!r:.60}.")
    return value[0], value[1]


def _box(value: Any) -> Box:
    if isinstance(value, list | tuple) and _pair(value[:2], (int, float)) and _pair(value[2:], (int, float)):
        left, top, right, bottom = value
        if min(right - left, bottom - top) >= _SMALLEST_PICTURE:
            return left, top, right, bottom
    example = "such as [-0.5, 0, 30, 20]"
    raise ValueError(f"should be the picture's left, top, right and bottom, {example}, not {value!r:.60}.")


def _colour(value: Any) -> tuple[int, int, int]:
    if not (isinstance(value, str) and re.fullmatch("#?[0-9a-fA-F]{6}", value)):
        raise ValueError(f'should be red, green and blue in hex, such as "#ffad58", not {value!r:.60}.')
    red, green, blue = bytes.fromhex(value.removeprefix("#"))
    return red, green, blue


def _name_or_table(value: Any) -> Any:
    if not isinstance(value, str | dict):
        raise ValueError(f"should be a name in quotes, or a table, not {value!r:.60}.")
    return value


def _route(value: Any) -> Any:
    if value == [] or _pair(value, (int, float)):
        raise ValueError(f"should be a list of cells, such as [{value or [3, 1]}].")
    return value


def _line(points: list[Point]) -> list[Point]:
    if len(points) < 2:
        raise ValueError("needs at least two points, such as [[2, 2], [2, 4]].")
    return points


CellValue = Annotated[Cell, PlainValidator(_cell)]
Source = Annotated[str | dict[str, Any], PlainValidator(_name_or_table)]
Text = Annotated[str, AfterValidator(printable)]
Distance = Annotated[float, Field(ge=0, le=limits.COORDINATE)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False)


class WaypointTable(_Table):
    at: CellValue
    wait: int = Field(0, ge=0, le=limits.WAIT_TICKS)
    face: Direction | None = None


def _waypoint(value: Any) -> Any:
    return value if isinstance(value, dict) else {"at": _cell(value)}


RouteValue = Annotated[list[Annotated[WaypointTable, BeforeValidator(_waypoint)]], BeforeValidator(_route)]
RungNumber = Annotated[int, Field(ge=0, le=limits.RUNGS)]
KeyName = Annotated[Text, AfterValidator(lambda name: name.strip().lower())]


class RerouteTable(_Table):
    rung: int = Field(ge=1, le=limits.RUNGS)
    route: RouteValue


class SentryTable(_Table):
    creature: Source = "guard"
    route: RouteValue
    brain: Source | None = None
    mode: Literal["loop", "back-and-forth"] = "loop"
    facing: Direction | None = None
    cone: float = Field(90, ge=0, le=360)
    range: Distance = 8
    name: Text | None = None
    lantern: Distance = 0
    asleep: bool = False
    pocket: Literal["loot", "key", Item] | None = None
    key: KeyName = ""
    rung: RungNumber = 0
    reroute: RerouteTable | None = None


class AllyTable(_Table):
    creature: Source = "thief"
    at: CellValue
    order: Literal["follow", "hold"] = "follow"


def _cast_id(text: str) -> str:
    if not re.fullmatch(r"[\w-]{1,80}", text):
        raise ValueError(f'should be letters, digits and hyphens, such as "cave-goblin", not {text!r:.60}.')
    return text.lower()


class CastTable(_Table):
    """A creature that the level keeps. Every key but `id` is a creature file's."""

    model_config = ConfigDict(extra="allow")
    id: Annotated[str, AfterValidator(_cast_id)]

    @property
    def creature(self) -> dict[str, Any]:
        return {"name": self.id, **(self.model_extra or {})}


class LampTable(_Table):
    at: CellValue
    radius: Distance = 2
    colour: Annotated[tuple[int, int, int], PlainValidator(_colour)] | None = None
    rung: RungNumber = 0


class LockTable(_Table):
    at: CellValue
    key: KeyName = ""
    ticks: int = Field(6, ge=1, le=limits.LOCK_TICKS)
    noise: int = Field(7, ge=0, le=LOUDEST)


class AlarmTable(_Table):
    sighting: RungNumber = 1
    body: RungNumber = 1
    loot: RungNumber = 1
    bell: RungNumber = 1
    every: int = Field(0, ge=0, le=limits.WAIT_TICKS)


class RungTable(_Table):
    name: Text | None = None
    wake: bool = False
    shut: list[CellValue] = []


class WallTable(_Table):
    line: Annotated[list[Annotated[Point, PlainValidator(_point)]], AfterValidator(_line)]
    kind: WallKind = "wall"
    open: bool = False


class PromptTable(_Table):
    text: Text
    when: PromptCue = "start"
    at: CellValue | None = None
    radius: Distance = 1.5


class ParTable(_Table):
    ghost: bool = False
    no_kills: bool = False
    ticks: int | None = Field(None, ge=1)
    quiet: bool = False
    all_loot: bool = False


LISTS: dict[str, Any] = {
    "sentry": SentryTable,
    "ally": AllyTable,
    "cast": CastTable,
    "lamp": LampTable,
    "wall": WallTable,
    "prompt": PromptTable,
    "lock": LockTable,
    "rung": RungTable,
}
"""The keys that a file gives as `[[name]]` tables, with the model of each."""


class LevelTable(_Table):
    name: Text | None = None
    about: Text = ""
    rules: Source = DEFAULT_RULESET
    light: Light = "bright"
    player: Source = "thief"
    party: PartyMode | None = None
    facing: Direction = "e"
    stones: int = Field(3, ge=0)
    items: list[Item] = []
    disguised: bool = False
    picture: str | None = None
    picture_box: Annotated[Box, PlainValidator(_box)] | None = None
    map: str
    bells: list[CellValue] = []
    crowd: list[CellValue] = []
    entrances: list[CellValue] = []
    optional: list[CellValue] = []
    par: ParTable = Field(default_factory=ParTable)
    sentry: list[SentryTable] = []
    ally: list[AllyTable] = []
    cast: list[CastTable] = Field([], max_length=limits.SENTRIES)
    lamp: list[LampTable] = []
    wall: list[WallTable] = []
    prompt: list[PromptTable] = []
    lock: list[LockTable] = Field([], max_length=limits.LOCKS)
    alarm: AlarmTable | None = None
    rung: list[RungTable] = Field([], max_length=limits.RUNGS)
