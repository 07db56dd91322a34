"""Whom or what an action is aimed at."""

from typing import get_args

from footpad.rules.core.resolver import Action
from footpad.rules.core.situation import Mood
from footpad.sim.actions import belongings
from footpad.sim.actions.effects import Parties
from footpad.sim.moves import Move
from footpad.sim.setup.cast import Item
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.stage import Impossible, Stage
from footpad.space.cells import OFFSETS, Cell, distance

_WARINESS = {mood: rank for rank, mood in enumerate(get_args(Mood))}


def targets(stage: Stage, actor: Actor, among: list[SentryActor] | None = None) -> list[SentryActor]:
    """Living sentries with a clear line to the actor: those on their feet first, nearest first."""
    at, doors = actor.at, stage.state.world.doors
    living = [
        sentry
        for sentry in (stage.state.actors.sentries if among is None else among)
        if not (sentry.stashed or (sentry.conditions and sentry.dead))
        and (sentry.at == at or stage.space.cover(at, sentry.at, doors) != "total")
    ]
    if len(living) < 2:
        return living
    return sorted(living, key=lambda sentry: (sentry.down, distance(at, sentry.at)))


def minder(stage: Stage, at: Cell) -> SentryActor | None:
    """The sentry likeliest to mind what is done at a cell."""
    sentries = stage.state.actors.sentries
    claims = [(claim, sentry.id) for sentry in sentries if (claim := minding(stage, sentry, at))]
    return sentries[min(claims)[1] - 1] if claims else None


def minding(stage: Stage, sentry: SentryActor, at: Cell) -> tuple[int, float] | None:
    """A sentry minds a cell in its range, with a clear line or in a search.

    The most wary and nearest is least.
    """
    away = distance(sentry.at, at)
    if away > stage.survey.eyes[sentry.id].furthest or not sentry.able:
        return None
    searching = sentry.mood in ("searching", "hunting")
    if searching or stage.space.cover(sentry.at, at, stage.state.world.doors) != "total":
        return -_WARINESS[sentry.mood], away
    return None


def throw_at(stage: Stage, actor: Actor, target: int | Cell | str | None) -> Cell:
    """Where a stone is aimed: a cell, or as far as it goes in a direction."""
    if actor.inventory.stones < 1:
        raise Impossible("you have no stones left")
    (x, y), reach = actor.at, stage.rules.world.throw_range
    view = stage.space.view(actor.at, reach, stage.state.world.doors)
    if isinstance(target, tuple):
        if target not in view:
            raise Impossible(f"a stone needs open floor in a clear line, within {reach} cells")
        return target
    if target is not None and target not in OFFSETS:
        raise Impossible("aim a stone at a cell or in a direction")
    dx, dy = next(offset for name, offset in OFFSETS.items() if name == (target or actor.facing))
    line = (cell for n in range(reach, 0, -1) if (cell := (x + n * dx, y + n * dy)) in view)
    if (furthest := next(line, None)) is None:
        raise Impossible("there is no room to throw that way")
    return furthest


def named_sentry(stage: Stage, number: int | Cell | str) -> SentryActor:
    sentries = stage.state.sentries
    if not isinstance(number, int) or not 1 <= number <= len(sentries):
        raise Impossible(f"there is no sentry {number}")
    sentry = sentries[number - 1]
    if sentry.dead or sentry.stashed:
        raise Impossible(f"{stage.name(number)} is {'dead' if sentry.dead else 'hidden away'}")
    return sentry


def unaimed(stage: Stage, actor: Actor, action: Action, move: Move) -> Parties:
    """For an action that is not aimed at a creature, the target is the sentry that minds it."""
    cell, item = means(stage, actor, action, move)
    named = action.aim == "self" and move.target is not None
    target = named_sentry(stage, move.target or 0) if named else minder(stage, actor.at)
    return Parties(actor, target, cell=cell, item=item)


def means(stage: Stage, actor: Actor, action: Action, move: Move) -> tuple[Cell | None, Item | None]:
    """The cell that such an action is thrown at, and the item that it uses. Raises Impossible without."""
    cell: Cell | None = None
    item: Item | None = None
    if action.aim == "entrance":
        raise Impossible("it is rolled as you walk through")
    if action.aim == "cell":
        cell = throw_at(stage, actor, move.target)
    elif action.aim == "loot" and belongings.loot_at(stage, actor.at) is None:
        raise Impossible("you are not standing on any loot")
    elif action.aim == "item":
        item = next((held for held in actor.inventory.items if move.target in (None, held)), None)
        if item is None:
            raise Impossible(f"you carry no {move.target or 'items'}")
    return cell, item
