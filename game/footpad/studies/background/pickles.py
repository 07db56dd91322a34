"""Pickles that leave their level behind, since both ends have it already, caches and all."""

import copyreg
import pickle
from io import BytesIO
from typing import IO, Any

from footpad.sim.setup.level import Level


def _shared(level: Level) -> tuple[object, ...]:
    return level, level.space, level.rules


def _left_behind(place: int) -> object:
    """A pickle names this function, and `load` puts one that knows the level in its place."""
    raise pickle.UnpicklingError("this pickle needs its level")


def dumps(thing: object, level: Level) -> bytes:
    places = {id(each): place for place, each in enumerate(_shared(level))}

    def reduce(each: object) -> Any:
        if id(each) in places:
            return _left_behind, (places[id(each)],)
        return each.__reduce_ex__(pickle.DEFAULT_PROTOCOL)

    # By type, since `persistent_id` would call back into Python for every object.
    pickler = pickle.Pickler(buffer := BytesIO())
    pickler.dispatch_table = copyreg.dispatch_table | dict.fromkeys(map(type, _shared(level)), reduce)
    pickler.dump(thing)
    return buffer.getvalue()


def load(file: IO[bytes], level: Level) -> Any:
    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            found = super().find_class(module, name)
            return _shared(level).__getitem__ if found is _left_behind else found

    return Unpickler(file).load()
