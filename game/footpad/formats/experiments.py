"""Experiment files: which brains to compare, on which maps, with how many sentries."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from footpad import limits
from footpad.brains.registry import brain_spec
from footpad.formats.creature.creatures import load_creature
from footpad.formats.files.paths import path_at
from footpad.formats.files.shipped import find_file
from footpad.formats.files.toml_file import TomlFile, read_toml
from footpad.formats.level.checks import blaming
from footpad.formats.level.levels import load_level, shipped_levels
from footpad.formats.level.schema import Source, Text
from footpad.formats.options.overrides import Overrides
from footpad.rules.core.creature import Creature
from footpad.sim.minds.brain import BrainSpec
from footpad.sim.setup.level import Level
from footpad.text import printable

MEASURES = {
    "both": ("patrol", "recapture"),
    "all": ("patrol", "recapture", "sneak"),
    "patrol": ("patrol",),
    "recapture": ("recapture",),
    "sneak": ("sneak",),
}
_Ticks = Annotated[int, Field(ge=1, le=100_000, strict=True)]


class ExperimentTable(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    name: Text | None = None
    levels: list[str] = Field(min_length=1, max_length=1000)
    brains: list[Source] = Field(min_length=1, max_length=1000)
    sentries: list[Annotated[int, Field(ge=1, le=limits.SENTRIES, strict=True)]] = []
    creature: str = "guard"
    rules: str | None = None
    walls: list[str] = []
    measure: Literal["both", "all", "patrol", "recapture", "sneak"] = "both"
    seeds: int = Field(20, ge=1, le=100_000, strict=True)
    first_seed: int = Field(0, strict=True)
    ticks: _Ticks = 600
    chases: int = Field(5, ge=1, le=1000, strict=True)
    chase_ticks: _Ticks = 60


class Contender(NamedTuple):
    label: str
    brain: BrainSpec
    measures: tuple[str, ...]


@dataclass(frozen=True)
class Experiment:
    name: str
    levels: dict[str, Level]
    """By a label that no other has."""
    contenders: tuple[Contender, ...]
    counts: tuple[int | None, ...]
    """None stands for the level's own sentries."""
    creature: Creature
    seeds: range
    ticks: int
    chases: int
    chase_ticks: int


def load_experiment(name_or_path: str | Path) -> Experiment:
    """A shipped experiment or a file. The paths in it start from its folder."""
    path = find_file("experiment", name_or_path, None)
    file = read_toml(path)
    for key in ("levels", "brains", "sentries", "walls"):
        if key in file.table and not isinstance(file.table[key], list):
            file.table[key] = [file.table[key]]
    table = file.validate(ExperimentTable)
    with blaming(file, "creature"):
        creature = load_creature(table.creature, path.parent)
    contenders = [_contender(file, table, place) for place in range(len(table.brains))]
    for place, contender in enumerate(contenders):
        if any(contender.label == other.label for other in contenders[:place]):
            raise file.error(("brains", place), f"{contender.label!r} is there twice. Give one a label.")
    return Experiment(
        name=table.name or printable(path.stem),
        levels=_levels(file, table, path.parent, creature),
        contenders=tuple(contenders),
        counts=tuple(dict.fromkeys(table.sentries)) or (None,),
        creature=creature,
        seeds=range(table.first_seed, table.first_seed + table.seeds),
        ticks=table.ticks,
        chases=table.chases,
        chase_ticks=table.chase_ticks,
    )


def _contender(file: TomlFile, table: ExperimentTable, place: int) -> Contender:
    source = table.brains[place]
    settings: dict[str, Any] = {"name": source} if isinstance(source, str) else dict(source)
    name, label = settings.pop("name", None), settings.pop("label", None)
    measure = str(settings.pop("measure", table.measure)).lower()
    if name is None:
        raise file.error(("brains", place), 'needs a name, such as {name = "wander", roam = 8}.')
    if measure not in MEASURES:
        raise file.error(("brains", place, "measure"), f"should be one of {', '.join(MEASURES)}.")
    with blaming(file, "brains", place):
        brain = brain_spec(str(name), settings)
    label = label or " ".join([brain.name, *(f"{key}={value}" for key, value in settings.items())])
    return Contender(printable(str(label)), brain, MEASURES[measure])


def _levels(file: TomlFile, table: ExperimentTable, folder: Path, creature: Creature) -> dict[str, Level]:
    with blaming(file, "rules"):
        rules = table.rules and str(find_file("ruleset", table.rules, folder))
    levels: dict[str, Level] = {}
    for place, name in enumerate(dict.fromkeys(table.levels)):
        path = path_at(folder, name)
        named = name.strip().lower() in shipped_levels() or not path.suffix
        with blaming(file, "levels", place):
            overrides = Overrides(rules=rules, walls=tuple(table.walls))
            level = load_level(name if named else path, overrides, playable=False)
            level.rules.require(creature)
            level.check_cast()
        if not table.sentries and not level.sentries:
            raise file.error(("levels", place), f"{name} has no sentries. Add a count: sentries = [4].")
        levels[printable(name) if level.name in levels else level.name] = level
    return levels
