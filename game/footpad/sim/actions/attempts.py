"""The ruleset's actions on the map: choosing a target and weapon, rolling, and what follows."""

from dataclasses import dataclass, replace

from footpad.dice.record import Roll
from footpad.dice.seeded import Undecided
from footpad.errors import unknown
from footpad.rules.core.effects import Damage, Fight, Hold
from footpad.rules.core.odds import Odds, odds
from footpad.rules.core.resolver import Action, Result
from footpad.rules.core.situation import Situation, weapon_named, with_weapon
from footpad.sim.actions import aiming, effects
from footpad.sim.actions.effects import Parties
from footpad.sim.actions.prospects import prospect
from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Acted, Refused
from footpad.sim.moves import Move
from footpad.sim.state.actor import EMPTY_HANDS, FOREVER, Actor, SentryActor
from footpad.sim.state.agenda import Due
from footpad.sim.state.chance import Occasion
from footpad.sim.state.placing import face
from footpad.sim.state.stage import Impossible, Stage
from footpad.space.cells import Cell, distance, toward

NEAREST_TRIED = 8


class Decision(Exception):
    """An action has a question for the player. Nothing has happened: play it again with one more answer."""

    def __init__(self, question: str, rolls: tuple[Roll, ...], if_no: Odds, if_yes: Odds) -> None:
        super().__init__(question, rolls, if_no, if_yes)
        self.question, self.rolls, self.if_no, self.if_yes = question, rolls, if_no, if_yes


@dataclass(frozen=True, slots=True)
class Attempt:
    """An action with everything settled but the dice."""

    action: Action
    situation: Situation
    parties: Parties
    refusal: str | None


def draft(stage: Stage, actor: Actor, move: Move) -> Attempt:
    """A move's attempt, possible or not. Without a target, on the nearest that it is possible on."""
    action = stage.rules.action(move.verb)
    if action.aim != "creature":
        return _arm(stage, action, move, aiming.unaimed(stage, actor, action, move))
    if move.target is not None:
        return _arm(stage, action, move, Parties(actor, aiming.named_sentry(stage, move.target)))
    attempts = []
    for sentry in aiming.targets(stage, actor)[:NEAREST_TRIED]:
        attempts.append(_arm(stage, action, move, Parties(actor, sentry)))
        if attempts[-1].refusal is None:
            return attempts[-1]
    if not attempts:
        raise Impossible("there is nobody in sight to try it on")
    return attempts[0]


def draft_on(stage: Stage, actor: Actor, name: str, target: Actor) -> Attempt:
    """A sentry's or an ally's attempt, with no choices made."""
    return _arm(stage, stage.rules.action(name), Move(name), Parties(actor, target))


def ordinary_blow(stage: Stage) -> str | None:
    """The action that open combat uses."""
    return next((action.name for action in stage.rules.actions if action.kind == "attack"), None)


def perform(stage: Stage, attempt: Attempt, answers: tuple[bool, ...] | None = None) -> None:
    state, action, (actor, target, *_) = stage.state, attempt.action, attempt.parties
    first_due = len(state.agenda)
    result = _resolve(stage, attempt, answers)
    if target and actor.is_member and stage.rules.needs_check(action.name, attempt.situation):
        stage.checked += ((target.id, actor.id),)
    aimed = target is not None and action.aim == "creature"
    if target and aimed and target.at != actor.at:
        face(stage, actor, toward(actor.at, target.at))
    if action.kind != "other":
        actor.ready_at = stage.rounds_on(1)
    if actor.is_member:
        state.ghost = state.ghost and not aimed and result.outcome in action.good
    _announce(stage, attempt, result, first_due)
    effects.apply(stage, result.effects, attempt.parties)
    if target and aimed:
        _aftermath(stage, attempt, result, target)


def strike_nearest_hunter(stage: Stage, ally: Actor) -> bool:
    """An ally's ordinary blow. Returns whether any hunter was within its reach."""
    if (blow := ordinary_blow(stage)) is None:
        return False
    hunters = [sentry for sentry in stage.state.sentries if sentry.mood == "hunting"]
    for sentry in sorted(hunters, key=lambda hunter: distance(hunter.at, ally.at)):
        if (attempt := draft_on(stage, ally, blow, sentry)).refusal is None:
            perform(stage, attempt)
            return True
    return False


def draft_readied(stage: Stage, member: Actor, move: Move, tick: int) -> Attempt:
    """A readied blow, if it could fall on this tick. Raises Impossible with the reason."""
    attempt = draft(stage, member, move)
    if not member.able or member.ready_at > tick or member.hands != EMPTY_HANDS:
        raise Impossible("they cannot strike just now")
    if attempt.refusal:
        raise Impossible(attempt.refusal)
    return attempt


def perform_together(stage: Stage, attempt: Attempt, answers: tuple[bool, ...] | None) -> None:
    """A blow, with those that other members have readied. All are settled before any of them falls."""
    state, readied = stage.state, list[Attempt]()
    for member in state.allies:
        if move := member.task.readied:
            try:
                readied.append(draft_readied(stage, member, move, state.tick))
            except Impossible as why:
                stage.events.append(
                    Refused(state.tick, f"{move.verb} with {stage.name(member.id)}", str(why))
                )
            member.task = member.task._replace(readied=None, until=state.tick)
    stage.felled = felled = list[tuple[SentryActor, Cell]]()
    try:
        perform(stage, attempt, answers)
        for other in readied:
            if state.result == "playing" and other.parties.target and not other.parties.target.dead:
                perform(stage, other)
    finally:
        stage.felled = None
    for victim, culprit in felled:
        conditions.rouse_witnesses(stage, victim, culprit)


def _arm(stage: Stage, action: Action, move: Move, parties: Parties) -> Attempt:
    rules, name, actor = stage.rules, action.name, parties.actor
    known = prospect(stage, actor, parties.target)
    if move.choices or move.weapon is not None:
        situation = _as_chosen(stage, name, move, known.situation)
        refusal = _bad_choice(stage, name, situation) or rules.refusal(name, situation)
    else:
        situation, refusal = known.armed(name)
    if actor.controller == "player" and action.kind == "attack":
        situation, parties = _with_others(stage, name, situation, parties)
        if parties.others:
            refusal = _bad_choice(stage, name, situation) or rules.refusal(name, situation)
    return Attempt(action, situation, parties, refusal)


def _as_chosen(stage: Stage, name: str, move: Move, situation: Situation) -> Situation:
    if move.choices:
        situation = replace(situation, choices=dict(move.choices))
    if move.weapon is None:
        return stage.rules.arm(name, situation)
    weapons = situation.attacker.weapons
    if (weapon := weapon_named(weapons, move.weapon)) is None:
        raise Impossible(unknown("weapon", move.weapon, (each.name.lower() for each in weapons)))
    return with_weapon(situation, weapon)


def _with_others(
    stage: Stage, name: str, situation: Situation, parties: Parties
) -> tuple[Situation, Parties]:
    others: list[tuple[Actor, Situation]] = []
    for sentry in aiming.targets(stage, parties.actor)[:NEAREST_TRIED]:
        if sentry is not parties.target and not sentry.down:
            other = with_weapon(prospect(stage, parties.actor, sentry).situation, situation.weapon)
            if stage.rules.refusal(name, other) is None:
                others.append((sentry, other))
    if not others:
        return situation, parties
    return (
        replace(situation, others=tuple(other for _, other in others)),
        parties._replace(others=[body for body, _ in others]),
    )


def _bad_choice(stage: Stage, name: str, situation: Situation) -> str | None:
    if not situation.choices:
        return None
    known = {
        choice.name: choice for choice in (*stage.rules.choices(name, situation), *stage.rules.presets(name))
    }
    for key, value in situation.choices.items():
        if key not in known:
            return unknown("choice", key, known)
        if not known[key].least <= value <= known[key].most:
            return f"{key} must be from {known[key].least} to {known[key].most}"
    return None


def _resolve(stage: Stage, attempt: Attempt, answers: tuple[bool, ...] | None) -> Result:
    rules, name, situation, target = (
        stage.rules,
        attempt.action.name,
        attempt.situation,
        attempt.parties.target,
    )
    occasion = Occasion(
        "action", attempt.parties.actor.id, target.id if target else None, situation, name, answers
    )
    try:
        return stage.roll(lambda dice: rules.resolve(name, situation, dice), occasion)
    except Undecided as asked:
        if_no, if_yes = (odds(rules, name, situation, given=(*asked.history, yes)) for yes in (False, True))
        raise Decision(asked.question, asked.rolls, if_no, if_yes) from None


def _announce(stage: Stage, attempt: Attempt, result: Result, first_due: int) -> None:
    """The outcome is told after the last of its rolls."""
    state, action, (actor, target, *_) = stage.state, attempt.action, attempt.parties
    number, at = (target.id, target.at) if target and action.aim == "creature" else (None, actor.at)
    acted = Acted(
        state.tick, actor.id, number, at, action.name, result.outcome, result.outcome in action.good
    )
    if later := state.agenda[first_due:]:
        state.agenda += (Due(max(due.tick for due in later), actor.id, number, acted),)
    else:
        stage.events.append(acted)


def _aftermath(stage: Stage, attempt: Attempt, result: Result, target: Actor) -> None:
    state, actor = stage.state, attempt.parties.actor
    kinds, intruder = {type(effect) for effect in result.effects}, effects.intruder(stage, actor, target)
    if isinstance(actor, SentryActor):
        effects.expose(stage, actor, target)
    if (attempt.action.kind == "attack" and not result.silent) or Fight in kinds:
        alerts.make_noise(
            stage, target.at, "fight", stage.rules.world.fight_noise, maker=target.id, about=intruder.at
        )
    if actor.is_member and attempt.action.kind != "other":
        actor.drop_disguise()
        state.fight = state.fight and state.fight._replace(struck=True)
    for sentry in (target, *attempt.parties.others):
        if isinstance(sentry, SentryActor):
            if sentry is target and Damage in kinds and Hold not in kinds:
                alerts.raise_alarm(stage, sentry, intruder)
            _test_nerve(stage, sentry)
    if actor.is_member:
        state.set_watch(target, actor, state.watch(target, actor)._replace(sneaked=False))


def _test_nerve(stage: Stage, sentry: SentryActor) -> None:
    """Once it has lost half its hit points, a sentry may flee."""
    left, full = stage.hit_points(sentry)
    if sentry.able and not sentry.tested_nerve and 2 * left <= full:
        sentry.tested_nerve, creature = True, stage.creature(sentry)
        if stage.roll(
            lambda dice: stage.rules.takedown.breaks(creature, dice), Occasion("combat", sentry.id)
        ):
            conditions.inflict(stage, sentry, "fleeing", FOREVER)
