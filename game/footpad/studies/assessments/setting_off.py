"""Puts the party on the map at a moment of the patrols. Nobody has seen it before that."""

from collections.abc import Mapping
from typing import TypeVar

from footpad.sim.actions import remembering
from footpad.sim.combat import alerts
from footpad.sim.game import Game
from footpad.sim.perception import clues
from footpad.sim.state.actor import IDLE, Actor, SentryActor
from footpad.sim.state.opening import opening_state
from footpad.sim.state.placing import nearest_free
from footpad.sim.state.roster import OFF_MAP, Roster
from footpad.sim.state.state import State
from footpad.studies.assessments.squads import Squad, Squads

A = TypeVar("A", bound=Actor)


def set_off(
    patrols: Squads,
    moments: Mapping[Squad, int],
    clock: int,
    *,
    seed: int = 0,
    doused: int = 0,
    so_far: State | None = None,
    unseeing: frozenset[int] = frozenset(),
) -> Game:
    """A game with just these squads, each at its moment, and the round as it is on tick `clock`.

    The lamps of the mask `doused` were never lit. With `so_far`, the party goes on from another game.
    Whoever would share a cell with a sentry has walked into it, and the game's events say so.
    """
    numbers = tuple(sorted(number for squad in moments for number in squad.numbers))
    level, states = (
        patrols.only(numbers, unseeing),
        {squad: squad.at(at, seed) for squad, at in moments.items()},
    )
    tick = next((states[each].tick for each in moments if not each.on_route), clock)
    party, sentries = so_far or opening_state(level, True), {}
    world = party.world._replace(doused=doused | level.ladder.unlit(0))
    for squad, state in states.items():
        for number, sentry in zip(squad.numbers, state.sentries, strict=True):
            sentries[number] = _moved(sentry, numbers.index(number) + 1, tick - state.tick)
        swinging = state.world.swinging & ~world.doors
        world = world._replace(doors=world.doors | swinging, swinging=world.swinging | swinging)
    actors = _roster(party, [sentries[number] for number in numbers], tick)
    game = Game.of(level, seed, State(world, actors, {}, tick=tick, traces=party.traces))
    if doused:
        unlit = frozenset(clue for clue in clues.lying_about(game) if clue.kind == "lamp")
        for sentry in actors.sentries:
            sentry.known |= unlit
    _stand(game)
    if so_far is None:
        game.open_watches()
        if tick and tick % level.rules.world.round == 0 and level.rules.keeps_rounds:
            remembering.begin_round(game)  # On tick 0, the first move opens it.
    return game


def _moved(actor: A, number: int, ticks: int) -> A:
    """A copy with another number, for a game whose clock is so many ticks on."""
    twin = actor.copy()
    twin.id, twin.moved_at = number, actor.moved_at + ticks
    if actor.task is not IDLE:
        twin.task = actor.task._replace(until=actor.task.until + ticks)
    if isinstance(twin, SentryActor):
        twin.yields_until += ticks
    return twin


def _roster(party: State, sentries: list[SentryActor], tick: int) -> Roster:
    old, more = party.actors, len(sentries) - len(party.sentries)
    members = {
        each.id: _moved(each, each.id and each.id + more, tick - party.tick)
        for each in old.everyone
        if not isinstance(each, SentryActor)
    }
    first, *rest = members.values()
    allies, subjects = ([members[each.id] for each in some] for some in (old.allies, old.subjects))
    standing = {sentry.at: sentry.id for sentry in sentries if not sentry.away}
    everyone = [first, *sentries, *rest]
    return Roster(everyone, members[old.player.id], sentries, allies, subjects, standing, old.way_out)


def _stand(game: Game) -> None:
    actors = game.state.actors
    members = [each for each in (actors.player, *actors.allies) if each.at != OFF_MAP]
    ousted = [each for each in members if actors.standing.setdefault(each.at, each.id) != each.id]
    for member in ousted:
        sentry = actors.sentries[actors.standing[member.at] - 1]
        member.at = nearest_free(game, member.at) or member.at
        actors.standing[member.at] = member.id
        if not member.unseen:
            alerts.raise_alarm(game, sentry, member)
