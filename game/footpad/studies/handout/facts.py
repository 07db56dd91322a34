"""The handout's tables: each sentry's numbers, its place in each round, and the checks that it asks."""

from collections.abc import Iterator
from functools import partial
from inspect import getdoc
from itertools import groupby
from math import ceil, lcm

from footpad.formats.creature.summary import in_a_line
from footpad.rules.core.creature import UNARMED, Creature
from footpad.rules.core.memory import BLANK
from footpad.rules.core.odds import party_odds, sneak_chance
from footpad.rules.core.resolver import UNNOTICED
from footpad.rules.core.situation import Situation, Trigger
from footpad.sim.actions.situations import unminded
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.sim.moves import Move
from footpad.sim.setup.level import Level
from footpad.space.cells import FEET, Cell, bits
from footpad.studies.handout.recipes import recipe
from footpad.text import how_many, percent

MOST_ROUNDS = 20
CHECKS: dict[Trigger, str] = {"glimpse": "Glimpsed, in dim light or cover", "approach": "Creeping up unseen"}
_GLIMPSED_FROM = 4


def sentry_rows(level: Level) -> Iterator[list[str]]:
    survey = level.survey
    for number, (sentry, beat) in enumerate(zip(level.sentries, survey.beats, strict=True), 1):
        eyes, creature = survey.eyes[number], sentry.creature
        senses = {"darkvision": eyes.darkvision, "blindsight": eyes.blindsight}
        sight = [f"{eyes.cone:g}°, {_feet(eyes.range)}"]
        sight += [f"{name} {_feet(reach)}" for name, reach in senses.items() if reach]
        lap = lcm(len(beat.poses), level.rules.world.round) // level.rules.world.round
        notes = [
            *["asleep"] * sentry.asleep,
            *[f"arrives on rung {sentry.rung}"] * bool(sentry.rung),
            *[f"no fixed route ({sentry.brain.name})"] * (not sentry.brain.kind.follows_route),
            *[f"repeats every {how_many(lap, 'round')}"]
            * (sentry.brain.kind.follows_route and len(set(beat.poses)) > 1 and not sentry.asleep),
            *[f"lantern, {_feet(sentry.lantern)}"] * bool(sentry.lantern),
            *[f"carries {sentry.key} {sentry.pocket}"] * bool(sentry.pocket),
        ]
        numbers = in_a_line(creature, level.rules.sections(creature))
        yield [str(number), survey.names[number], numbers, ", ".join(sight), "; ".join(notes)]


def _feet(cells: float) -> str:
    return f"{cells * FEET:g}ft"


def rung_rows(level: Level) -> Iterator[list[str]]:
    for number, rung in enumerate(level.ladder.rungs, 1):
        changes = ["Sleepers wake."] * rung.wake
        changes += [f"The lamp at {_square(level.space.lamps[n].at)} is lit." for n in bits(rung.lamps)]
        changes += [f"The exit at {_square(cell)} shuts." for cell in sorted(rung.shut)]
        for n, sentry in enumerate(level.sentries, 1):
            if sentry.rung == number:
                changes.append(f"No. {n} arrives at {_square(sentry.route[0].at)}.")
            if sentry.reroute and sentry.reroute.rung == number:
                stops = " → ".join(_square(stop.at) for stop in sentry.reroute.route)
                changes.append(f"No. {n} now keeps to {stops}.")
        # A row each, since a cell's text is cut short.
        for n, change in enumerate(changes or ["Nothing."]):
            yield ["", "", change] if n else [str(number), level.ladder.name(number), change]


def lock_rows(level: Level) -> Iterator[list[str]]:
    for lock in level.locks:
        holders = [n for n, s in enumerate(level.sentries, 1) if s.pocket == "key" and s.key == lock.key]
        noise = f"heard {_feet(lock.noise)} away" if lock.noise else "in silence"
        time = how_many(lock.ticks, "tick")
        yield [_square(lock.at), f"No. {_in_runs(holders)}" if holders else "Nobody", f"{time}, {noise}"]


def _square(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def rounds(level: Level) -> list[list[Pose | None]]:
    """Where each sentry is as each round begins, left alone, until they all come round or a page is full.

    None is for one that has yet to arrive.
    """
    game, length, found = Game(level, intruder=False), level.rules.world.round, list[list[Pose | None]]()
    for _ in range(min(MOST_ROUNDS, ceil(game.period / length)) if level.is_on_routes else MOST_ROUNDS):
        found.append([None if each.away else Pose(each.at, each.facing) for each in game.state.sentries])
        for _ in range(length):
            game.step(Move("wait"))
    return found


def rule_summary(level: Level) -> list[str]:
    """The stealth rule in a line, and each action of its own with which a sneak gets ready."""
    rules, alone = level.rules, unminded(level.player, "walk", BLANK)
    lines = [f"The rule is {rules.stealth.name}. " + (getdoc(type(rules.stealth)) or "").partition("\n")[0]]
    for action in rules.actions:
        if action.aim == "self" and not (rules.ships(action.name) or rules.refusal(action.name, alone)):
            rolls = recipe(partial(rules.resolve, action.name, alone))
            lines.append(f"{action.name.capitalize()}: {action.summary} {level.player.name}: {rolls}.")
    return lines


def triggers(level: Level) -> list[Trigger]:
    return [trigger for trigger in CHECKS if trigger in level.rules.stealth.triggers]


def check_rows(level: Level) -> Iterator[list[str]]:
    """A row for each sneak against each kind of sentry, at a first check with the sentry calm."""
    rules, kinds = level.rules, dict[Creature, list[int]]()
    for number, sentry in enumerate(level.sentries, 1):
        kinds.setdefault(sentry.creature, []).append(number)
    party = [level.player, *(ally.creature for ally in level.allies if level.survey.sneaks_as_party)]
    for watcher, numbers in kinds.items():
        against = f"{watcher.name} ({_in_runs(numbers)})"
        table = [
            [_situation(level, party, n, watcher, t) for t in triggers(level)] for n in range(len(party))
        ]
        for sneak, row in zip(party, table, strict=True):
            cells = (
                f"{percent(sneak_chance(rules, each))}: {recipe(partial(rules.sneak, each))}" for each in row
            )
            yield [against, sneak.name, *cells]
        if len(party) > 1:
            chances = (party_odds(rules, each).chance([UNNOTICED]) for each in zip(*table, strict=True))
            yield [against, f"The party ({rules.world.party})", *map(percent, chances)]


def _in_runs(numbers: list[int]) -> str:
    """Such as "1–40, 42, 43", so that a garrison fits in a cell."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def _situation(
    level: Level, party: list[Creature], member: int, watcher: Creature, trigger: Trigger
) -> Situation:
    sneak, seen = party[member], trigger == "glimpse"
    return Situation(
        sneak,
        watcher,
        (*sneak.weapons, UNARMED)[0],
        trigger=trigger,
        distance=_GLIMPSED_FROM if seen else 1,
        in_cone=seen,
        hidden=not seen,
        sneaked=False,
        party=(*party[:member], *party[member + 1 :]),
        approach_radius=level.survey.approach_radius,
    )
