"""Answers "why?" about a cell: who sees it, in what light and cover, and what the player would roll there."""

from dataclasses import dataclass
from fractions import Fraction

from footpad.rules.core.odds import sneak_chance
from footpad.rules.core.party import ONE_CHECK
from footpad.sim.actions import situations
from footpad.sim.actions.facts import blends_in
from footpad.sim.foresight.hopes import Hopes
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.sim.perception import watching
from footpad.sim.perception.party_watching import party_occasion
from footpad.sim.senses.exposure import owed
from footpad.sim.senses.sense import EYESIGHT, Sight
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import Actor, SentryActor
from footpad.space.cells import Cell, Cover, distance, in_cone


@dataclass(frozen=True, slots=True)
class Watching:
    """What one sentry would get of the player on a cell, in their present stance."""

    sentry: int
    sight: Sight
    why: str
    cover: Cover
    check: str | None = None
    """The check that coming there from out of its notice would ask for."""
    chance: Fraction | None = None
    who: str = ""
    """Whose check that is, where there is a party."""


def explain(game: Game, cell: Cell) -> list[Watching]:
    """One line for each sentry within range of the cell, the most dangerous first."""
    near = [
        sentry
        for sentry in game.state.sentries
        if sentry.able
        and sentry.at != cell
        and distance(sentry.at, cell) <= game.survey.concern[sentry.id] - 1
    ]
    lines = [_watching(game, sentry, cell) for sentry in near]
    return sorted(lines, key=lambda line: (line.sight != "plain", line.chance is None, line.cover == "total"))


def sight_map(game: Game, sentry: SentryActor, pose: Pose | None = None) -> dict[Cell, Sight]:
    """What a sentry would get of the player, in their present stance, on each cell of its cone."""
    at, facing = pose or (sentry.at, sentry.facing)
    eyes, around, crouched = game.eyes(sentry), game.surroundings(), game.state.player.stance == "crouch"
    field = eyes.field(around, at, facing).items()
    return {cell: eyes.judge(around, at, cell, cover, crouched)[0] for cell, cover in field}


def own_view(game: Game) -> dict[Cell, Sight]:
    """What the character sees, and what it would make of a figure on each cell; a peek included."""
    state, around, eyes = game.state, game.surroundings(), game.survey.eyes[game.state.player.id]
    if not state.present:
        return {}
    outlooks = _outlooks(state.player, around)
    seen: dict[Cell, Sight] = {at: "plain" for at, _ in outlooks}
    for at, outlook in outlooks:
        for cell, cover in eyes.field(outlook, at, state.player.facing).items():
            if seen.get(cell, "nothing") == "nothing":
                seen[cell] = eyes.judge(outlook, at, cell, cover, False)[0]
    return seen


def makes_out(game: Game, around: Surroundings, member: Actor, cell: Cell) -> bool:
    """Whether a member would see a figure on one cell. For the player, it is that cell of `own_view`."""
    eyes = game.survey.eyes[member.id]
    for at, outlook in _outlooks(member, around):
        # Light is quicker to look up than a line of sight, and at night it settles most cells.
        if at == cell or (
            eyes.judge(outlook, at, cell, "none", False)[0] != "nothing"
            and cell in eyes.field(outlook, at, member.facing)
        ):
            return True
    return False


def _outlooks(member: Actor, around: Surroundings) -> list[tuple[Cell, Surroundings]]:
    """Where it stands, and where it peeks from, with the doors on the way taken as open."""
    outlooks = [(member.at, around)]
    if peek := member.task.peek:
        outlooks.append((peek[0], around._replace(doors=around.doors | peek[1])))
    return outlooks


def in_own_view(game: Game, sentry: SentryActor, view: dict[Cell, Sight]) -> bool:
    """Whether the character knows that a sentry is there. One that sneaks must first be noticed."""
    if sentry.brain.sneaks and sentry.able:
        return sentry.exposed_until >= game.state.tick
    return view.get(sentry.at, "nothing") != "nothing"


def _watching(game: Game, sentry: SentryActor, cell: Cell) -> Watching:
    state, around, eyes = game.state, game.surroundings(), game.eyes(sentry)
    crouched, cover = state.player.stance == "crouch", game.space.cover(sentry.at, cell, around.doors)
    sight: Sight = "nothing"
    if cover == "total":
        why = "no clear line"
    elif sentry.asleep:
        why = "it is asleep"
    elif blends_in(game, sentry, state.player, cell):
        why = "it takes you for a bystander"
    elif cell in eyes.field(around, sentry.at, sentry.facing):
        sight, why = eyes.judge(around, sentry.at, cell, cover, crouched)
        if sight != EYESIGHT.gets(around, sentry.at, cell, cover, crouched)[0]:
            why += f", to its {eyes.sense(sentry.at, cell).name}"
    else:
        why = "out of its range" if in_cone(sentry.at, sentry.facing, eyes.cone, cell) else "outside its cone"
    zone = watching.zone_of(game, around, sentry, state.player, cell)
    if zone == "plain":
        return Watching(sentry.id, "plain", why, cover)
    due = owed(None, [zone], False, game.rules.stealth.triggers)
    if due is None or due.what == "plain":
        return Watching(sentry.id, sight, why, cover)
    if game.survey.sneaks_as_party and game.rules.world.party in ONE_CHECK:
        rolls = [each for _, each in party_occasion(game, state.player, sentry, due.what, cell).party]
        chance = sum((way.chance for way in Hopes.of(game).party_branches(rolls)), Fraction(0))
        return Watching(sentry.id, sight, why, cover, due.what, chance, "the party")
    situation = situations.for_check(game, state.player, sentry, due.what, cell)
    who = game.name(state.player.id) if game.survey.sneaks_as_party else ""
    return Watching(sentry.id, sight, why, cover, due.what, sneak_chance(game.rules, situation), who)
