"""Pickles that leave their level behind, since both ends have it already, caches and all."""

import pickle
from io import BytesIO
from typing import IO, Any

from footpad.sim.setup.level import Level


def _shared(level: Level) -> tuple[object, ...]:
    return level, level.space, level.rules


def dumps(thing: object, level: Level) -> bytes:
    places = {id(each): place for place, each in enumerate(_shared(level))}

    class Pickler(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            return places.get(id(obj))

    Pickler(buffer := BytesIO()).dump(thing)
    return buffer.getvalue()


def load(file: IO[bytes], level: Level) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: int) -> object:
            return _shared(level)[pid]

    return Unpickler(file).load()
