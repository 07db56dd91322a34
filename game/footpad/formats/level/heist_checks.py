"""Checks that a level's locks and alarm ladder make sense."""

from collections.abc import Iterator

from footpad.formats.importers.ascii_map import read_map
from footpad.formats.level.schema import LevelTable
from footpad.rules.core.validation import Key
from footpad.sim.setup.locks import doors_at
from footpad.space.space import Space
from footpad.text import how_many

Faults = Iterator[tuple[Key, str]]


def lock_faults(table: LevelTable, space: Space) -> Faults:
    locked = set[int]()
    for number, lock in enumerate(table.lock):
        key, (x, y), doors = ("lock", number, "at"), lock.at, doors_at(space, lock.at)
        if not doors:
            yield key, f"there is no door at {x},{y}. Give the cell of a '+', or one beside a thin door."
        elif len(doors) > 1:
            yield key, f"{x},{y} is beside {len(doors)} doors. Give a cell on the other side of yours."
        elif space.doors[doors[0]].starts_open:
            yield key, f"the door at {x},{y} starts open. Shut it, or remove the lock."
        elif doors[0] in locked:
            yield key, f"the door at {x},{y} has a lock already. Remove one."
        locked.update(doors)
    names = {lock.key for lock in table.lock}
    for number, sentry in enumerate(table.sentry):
        if sentry.key and sentry.pocket != "key":
            yield ("sentry", number, "key"), 'this names a key in its pocket. Add pocket = "key".'
        elif sentry.key and sentry.key not in names:
            yield ("sentry", number, "key"), f'no lock has key = "{sentry.key}". Give one that name.'


def ladder_faults(table: LevelTable) -> Faults:
    top = len(table.rung)
    if table.alarm and not top:
        yield ("alarm",), "the alarm has no rungs to climb. Add a [[rung]] for each."
    named: list[tuple[Key, int]] = [(("lamp", n, "rung"), lamp.rung) for n, lamp in enumerate(table.lamp)]
    for number, sentry in enumerate(table.sentry):
        named.append((("sentry", number, "rung"), sentry.rung))
        named.append((("sentry", number, "reroute", "rung"), sentry.reroute.rung if sentry.reroute else 0))
        if sentry.rung and sentry.pocket == "loot":
            yield ("sentry", number, "pocket"), "loot is needed to win, and this sentry may never arrive."
        if sentry.rung and sentry.asleep:
            yield ("sentry", number, "asleep"), "a sentry that the alarm brings cannot be asleep."
    for key, rung in named:
        if rung > top:
            yield key, f"the level has {how_many(top, 'rung')}, so there is no rung {rung}. Add a [[rung]]."
    yield from _exit_faults(table)


def _exit_faults(table: LevelTable) -> Faults:
    if not any(rung.shut for rung in table.rung):
        return
    exits = set(read_map(table.map).find(">"))
    still_open = set(exits)
    for number, rung in enumerate(table.rung):
        for place, (x, y) in enumerate(rung.shut):
            still_open.discard((x, y))
            if (x, y) not in exits:
                yield ("rung", number, "shut", place), f"there is no exit at {x},{y}. Give the cell of a '>'."
            elif not still_open:
                yield ("rung", number, "shut", place), "that shuts the last exit. Leave one way out."
