"""Packs a trial with all that it needs, for a worker that has Footpad but none of our files."""

import inspect
import json
import pickle
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import cloudpickle

from footpad.extensions.loader import loaded_plugin_files
from footpad.extensions.made_classes import MadeClass
from footpad.formats.creature.creatures import creature_table
from footpad.sim.setup.level import Level


class PackedTrial(NamedTuple):
    """A pickled trial, with the plug-ins that must be run before it can be unpickled."""

    plugins: tuple[tuple[str, str, bytes], ...]
    """Each plug-in's module name, file name and source."""
    pickled: bytes


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: object) -> Any:
        if isinstance(thing, MadeClass):
            return NotImplemented  # It has its own way, which sends the parts and not a copy of the class.
        if isinstance(thing, Level):
            return _level, (thing.__getstate__() | {"picture": None},)
        return super().reducer_override(thing)


def _level(fields: dict[str, Any]) -> Level:
    return Level(**fields)


def pack(trial: object) -> PackedTrial:
    files = {str(file) for file in loaded_plugin_files()}
    plugins = tuple(
        (name, file, _source(file))
        for name, module in list(sys.modules.items())
        if name.startswith("footpad_plugin_") and (file := str(module.__file__)) in files
    )
    _Packer(buffer := BytesIO()).dump(trial)
    return PackedTrial(plugins, buffer.getvalue())


@lru_cache(maxsize=2)
def unpack(packed: PackedTrial) -> Any:
    """Run the plug-ins and unpickle the trial, which is kept between chunks with its map's caches."""
    for name, file, source in packed.plugins:
        # A cluster's worker outlives a batch, and may hold an older version.
        if name not in sys.modules or getattr(sys.modules[name], "_sent", source) != source:
            module = sys.modules[name] = ModuleType(name)
            vars(module).update(__file__=file, _sent=source)
            exec(compile(source, file, "exec"), vars(module))
    return pickle.loads(packed.pickled)


def level_content(level: Level) -> str:
    """Everything that decides how a level plays, whichever files it came from."""
    creatures = {id(creature): creature for creature in level.survey.creatures}
    brains = [sentry.brain for sentry in level.sentries]
    kinds = [type(level.rules.stealth), type(level.rules.takedown), *(brain.kind for brain in brains)]
    return json.dumps(
        [
            level.source,
            level.rules.as_table(),
            [creature_table(creature) for creature in creatures.values()],
            [(brain.name, brain.settings.model_dump(mode="json")) for brain in brains],
            code_digest(kinds),
        ],
        sort_keys=True,
    )


def code_digest(kinds: Iterable[type]) -> str:
    """A digest of Footpad's own source, the plug-ins, and the files that define these classes."""
    digest = sha256(_own_code())
    for file in loaded_plugin_files():  # A wrapped policy lives in one, though its class does not.
        digest.update(_source(str(file)))
    for kind in dict.fromkeys(base for each in kinds for base in each.__mro__):
        if not kind.__module__.startswith("footpad."):
            with suppress(TypeError, OSError):  # Built in, or typed at a prompt.
                digest.update(_source(inspect.getfile(kind)))
    return digest.hexdigest()


@cache
def _source(file: str) -> bytes:
    """A module's source, read once so that it stays that of the code that is running."""
    return Path(file).read_bytes()


@cache
def _own_code() -> bytes:
    root = Path(__file__).parents[2]
    files = sorted(
        file for file in root.rglob("*.py") if file.relative_to(root).parts[0] not in ("cli", "ui")
    )
    return sha256(b"".join(file.read_bytes() for file in files)).digest()
