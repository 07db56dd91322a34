"""The single changes worth trying: a sentry removed, a lamp out, or a stealthier party."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal

from footpad.rules.core.creature import Creature
from footpad.rules.core.family import shipped_families
from footpad.sim.setup.level import Level
from footpad.space.cells import Cell
from footpad.studies.assessments.blame import Blame, Slips

BONUS = 2
_MOST_SENTRIES, _MOST_LAMPS = 6, 4


@dataclass(frozen=True)
class Change:
    kind: Literal["sentry", "lamp", "stealth"]
    words: str
    """Such as `Remove Veteran 2`."""
    sentry: int | None = None
    at: Cell | None = None
    doused: int = 0
    recast: dict[Creature, Creature] = field(default_factory=dict)

    def party_of(self, level: Level) -> Level:
        """The level with its party as this change leaves it."""
        if not self.recast:
            return level
        allies = tuple(
            replace(ally, creature=self.recast.get(ally.creature, ally.creature)) for ally in level.allies
        )
        return replace(level, player=self.recast.get(level.player, level.player), allies=allies)


def worth_trying(level: Level, slips: Slips, blamed: Blame) -> list[Change]:
    """Those that bear on the most risk, the likeliest first."""
    # To remove one who carries loot would make it another heist.
    sentries = [number for number in blamed.sentries if level.sentries[number - 1].pocket != "loot"]
    removals = [
        Change(
            "sentry", f"Remove {level.survey.names[number]}", number, level.sentries[number - 1].route[0].at
        )
        for number in sentries[:_MOST_SENTRIES]
    ]
    paired = zip_longest(removals, _lamps_out(level, slips)[:_MOST_LAMPS])
    return [*(_stealthier(level) if slips else ()), *(each for pair in paired for each in pair if each)]


def _lamps_out(level: Level, slips: Slips) -> list[Change]:
    space, risks = level.space, dict[int, float]()
    every_door, every_lamp = space.every_door, (1 << len(space.lamps)) - 1
    for slip, risk in slips.items() if space.ambient != "bright" else ():
        for n in range(len(space.lamps)) if slip.cause not in ("heard", "bump", "pocket") else ():
            if space.light(slip.at, every_door, every_lamp & ~(1 << n)) != space.ambient:
                risks[n] = risks.get(n, 0) + risk
    lamps = [(n, space.lamps[n].at) for n in sorted(risks, key=lambda n: -risks[n])]
    return [Change("lamp", f"Put out the lamp at {x},{y}", at=(x, y), doused=1 << n) for n, (x, y) in lamps]


def _stealthier(level: Level) -> Iterator[Change]:
    """One for each number that the rules may read as stealth. Those that they do not will change nothing."""
    party = [
        level.survey.creatures[n] for n in level.survey.members[: None if level.survey.sneaks_as_party else 1]
    ]
    whom = "everyone" if party[1:] else "the sneak"
    for family in shipped_families():
        members = [each for each in party if family.section in level.rules.sections(each)]
        for key, name in family.stealth.items():
            recast = {
                each: _raised(each, family.section, key) for each in members if getattr(each, family.section)
            }
            if recast:
                yield Change("stealth", f"Give {whom} +{BONUS} {name}", recast=recast)
    for key in dict.fromkeys(
        key for each in party for key in each.house if "stealth" in key or "sneak" in key
    ):
        recast = {
            each: each.model_copy(update={"house": each.house | {key: each.house[key] + BONUS}})
            for each in party
            if key in each.house
        }
        yield Change("stealth", f"Give {whom} +{BONUS} {key.replace('_', ' ')}", recast=recast)


def _raised(creature: Creature, section: str, key: str) -> Creature:
    numbers = getattr(creature, section)
    return creature.model_copy(
        update={section: numbers.model_copy(update={key: getattr(numbers, key) + BONUS})}
    )
