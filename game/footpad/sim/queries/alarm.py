"""The alarm ladder in words, for the log, the window and the printed page."""

from footpad.sim.setup.ladder import Cause, Ladder
from footpad.sim.setup.level import Level
from footpad.text import how_many

CAUSES: dict[Cause, str] = {
    "sighting": "An intruder is seen",
    "body": "A body is found",
    "loot": "Loot is missed",
    "bell": "The bell rings",
    "time": "Time passes",
    "rules": "Word gets round",
}


def what_happens(level: Level, number: int) -> str:
    """What a rung does, such as "sleepers wake, 2 guards arrive". It is empty if the rung does nothing."""
    rung = level.ladder.rungs[number - 1]
    rerouted = sum(bool(each.reroute and each.reroute.rung == number) for each in level.sentries)
    counts = (
        (rung.lamps.bit_count(), "a lamp is lit", "lamps are lit"),
        (rerouted, "a patrol changes", "patrols change"),
        (sum(each.rung == number for each in level.sentries), "a guard arrives", "guards arrive"),
        (len(rung.shut), "an exit shuts", "exits shut"),
    )
    changes = [one if count == 1 else f"{count} {many}" for count, one, many in counts if count]
    return ", ".join(["sleepers wake"] * rung.wake + changes)


def what_raises(ladder: Ladder) -> str:
    """Such as "a sighting (2 rungs), a body, every 60 ticks"."""
    causes = (
        ("a sighting", ladder.sighting),
        ("a body", ladder.body),
        ("missing loot", ladder.loot),
        ("the bell", ladder.bell),
        (f"every {how_many(ladder.every, 'tick')}", min(ladder.every, 1)),
    )
    return ", ".join(cause + f" ({rungs} rungs)" * (rungs > 1) for cause, rungs in causes if rungs)
