"""What sentries get of a party whose members they can all see."""

from collections.abc import Hashable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from footpad.dice.record import Roll
from footpad.rules.core.odds import SNEAK, sneak_chance
from footpad.rules.core.party import ONE_CHECK, PartyResult, party_sneak
from footpad.rules.core.resolver import UNNOTICED, Result
from footpad.rules.core.situation import Entrance, Situation, Trigger
from footpad.sim.actions import effects, situations
from footpad.sim.actions.effects import Parties
from footpad.sim.actions.facts import blends_in
from footpad.sim.actions.gists import Gists
from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Checked, Rolled
from footpad.sim.minds.percepts import Seen
from footpad.sim.perception import watching
from footpad.sim.senses.exposure import ZONES, Zone, owed
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.chance import Occasion
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import Watch
from footpad.space.cells import Cell, adjacent
from footpad.space.memo import Memo


class _Look(NamedTuple):
    """One member's tick, as one sentry gets it. A run has two cells; anyone else has the same one twice."""

    member: Actor
    before: Watch
    cells: tuple[Cell, Cell]
    zones: tuple[Zone, Zone]
    hidden: bool


def perceive(stage: Stage) -> None:
    state = stage.state
    if stage.rules.world.party in ONE_CHECK:
        around = stage.surroundings()
        for sentry in (each for each in state.sentries if not each.down):
            _watch_party(stage, around, sentry)
        for member in state.actors.subjects:
            watching.watch_stalkers(stage, member)
    else:
        for member in state.actors.subjects:
            watching.perceive(stage, member)
    # A brain goes after the last that it was told of, which should be the nearest.
    for sentry in state.sentries if not state.ghost else ():
        if quarry := state.in_plain_sight(sentry):
            alerts.tell(stage, sentry, Seen(quarry.at, quarry.facing))


def _look(stage: Stage, around: Surroundings, sentry: SentryActor, member: Actor) -> _Look:
    passage, before = stage.passages.get(member.id), stage.state.watch(sentry, member)
    cells, hidden = passage.cells if passage else (member.at,), before.hidden
    zones = [watching.zone_of(stage, around, sentry, member, cell) for cell in cells]
    for cell in cells:
        hidden = watching.is_hidden(stage, around, sentry, cell, hidden)
    return _Look(member, before, (cells[0], cells[-1]), (zones[0], zones[-1]), hidden)


def _watch_party(stage: Stage, around: Surroundings, sentry: SentryActor) -> None:
    """The party stands in the most exposed zone of any member, and is owed what one sneak would be."""
    state, subjects = stage.state, stage.state.actors.subjects
    entering, role = _entrance(stage, sentry)
    minded = [each for each in subjects if watching.may_notice(stage, sentry, each)]
    if role is None and not minded:
        return
    looks = [_look(stage, around, sentry, member) for member in (subjects if role else minded)]
    foremost = [max(looks, key=lambda look: ZONES.index(look.zones[place])) for place in (0, 1)]
    before = max((look.before.zone for look in looks), key=ZONES.index)
    zones = [look.zones[place] for place, look in enumerate(foremost)]
    bystander = bool(role) and blends_in(stage, sentry, entering, entering.at)
    due = owed(before, zones, stage.round_starts, stage.rules.stealth.triggers, role, bystander)
    sneaked = any(look.before.sneaked for look in looks)
    for look in looks:
        if "plain" in look.zones:
            watching.spot(stage, sentry, look.member, look.cells[look.zones[1] == "plain"], look.before.zone)
    if due and due.what != "plain" and not any(watcher == sentry.id for watcher, _ in stage.checked):
        exposed = foremost[due.place]
        who, at = (
            (entering, entering.at) if due.what == "pass" else (exposed.member, exposed.cells[due.place])
        )
        sneaked = _check(stage, who, sentry, due.what, at, role if due.what == "pass" else None)
    for look in (each for each in looks if not each.member.down):
        state.set_watch(
            sentry, look.member, Watch(look.zones[1], look.hidden, sneaked and look.zones[1] == "near")
        )


def _entrance(stage: Stage, sentry: SentryActor) -> tuple[Actor, Entrance | None]:
    """Who goes through an entrance that the sentry minds. A follower on another's heels does not count."""
    subjects = stage.state.actors.subjects
    for ahead, member in zip((None, *subjects), subjects, strict=False) if stage.passages else ():
        passage = stage.passages.get(member.id)
        on_heels = ahead and member.controller == "follow" and adjacent(ahead.at, member.at)
        if passage and not on_heels and (role := watching.role_at_entrance(stage, sentry, passage.entrance)):
            return member, role
    return subjects[0], None


def party_occasion(
    stage: Stage, exposed: Actor, sentry: SentryActor, kind: Trigger, at: Cell, role: Entrance | None = None
) -> Occasion:
    """Each member on their feet rolls as if they stood where the most exposed one does."""
    rollers = sorted(stage.state.actors.subjects, key=lambda member: member.id)
    rolls = situations.in_place_of(
        stage, situations.for_check(stage, exposed, sentry, kind, at, role), rollers, sentry
    )
    party = tuple(zip([member.id for member in rollers], rolls, strict=True))
    return Occasion("party", exposed.id, sentry.id, dict(party)[exposed.id], party=party)


def _check(
    stage: Stage, exposed: Actor, sentry: SentryActor, kind: Trigger, at: Cell, role: Entrance | None
) -> bool:
    state, mode = stage.state, stage.rules.world.party
    occasion = party_occasion(stage, exposed, sentry, kind, at, role)
    numbers = [number for number, _ in occasion.party]
    result = stage.chance.settle_party(partial(_roll_for_party, stage, occasion), occasion, state)
    passed = result.outcome == UNNOTICED
    if mode in ("all", "half") and len(numbers) > 1:
        tally = Roll(f"{result.passes} of {len(numbers)} pass, and {mode} must", passed=passed)
        stage.events.append(Rolled(state.tick, exposed.id, sentry.id, tally))
    who = exposed.id if result.blamed is None else numbers[result.blamed]
    stage.events.append(Checked(state.tick, who, sentry.id, at, kind, result.outcome))
    if not passed:
        state.ghost = False
        conditions.stop_lying_low(stage, state.player)
    for place, change in result.remembered:
        effects.apply(stage, [change], Parties(stage.body(numbers[place]), sentry))
    effects.apply(stage, result.effects, Parties(exposed, sentry))
    return passed


def _roll_for_party(stage: Stage, occasion: Occasion) -> PartyResult:
    def roll(place: int, situation: Situation) -> Result:
        own = Occasion("check", occasion.party[place][0], occasion.target, situation)
        return stage.roll(partial(stage.rules.sneak, situation), own)

    rolls = [situation for _, situation in occasion.party]
    return party_sneak(stage.rules.world.party, rolls, roll, lambda place: _chance(stage, rolls[place]))


def _chance(stage: Stage, situation: Situation) -> Fraction:
    """Kept with the level: choosing who rolls takes every member's exact odds, at every check."""
    gists = stage.survey.once("sneak gists", Gists)
    known: Memo[Hashable, Fraction] = stage.survey.memo("sneak chances", megabytes=5)
    return gists.recall(known, lambda _, tapped: sneak_chance(stage.rules, tapped), SNEAK, situation)
