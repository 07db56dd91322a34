"""Carries out the effects that a resolver returns, at once or when their round comes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from footpad.dice.expression import Expression
from footpad.dice.record import Roll
from footpad.rules.core import effects as fx
from footpad.sim.actions import belongings, manoeuvres
from footpad.sim.combat import alerts, conditions, fight
from footpad.sim.events import Acted, Rolled, Spotted
from footpad.sim.minds.percepts import Alerted
from footpad.sim.setup.cast import Item
from footpad.sim.state.actor import FOREVER, Actor, SentryActor
from footpad.sim.state.agenda import Due
from footpad.sim.state.chance import Occasion
from footpad.sim.state.placing import face
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, toward

EXPOSED_ROUNDS = 2


class Parties(NamedTuple):
    """Who and what an attempt concerns."""

    actor: Actor
    target: Actor | None
    others: Sequence[Actor] = ()
    cell: Cell | None = None
    item: Item | None = None


def apply(stage: Stage, effects: Iterable[fx.Effect], parties: Parties) -> None:
    state, actor, waits = stage.state, parties.actor, False
    before = len(state.agenda)
    # The checks that are made during a wait could otherwise renew it for ever.
    waiting = actor.task.lying_low is not None and actor.task.until >= state.tick
    for effect in effects:
        if isinstance(effect, fx.Wait):
            if waiting:
                continue
            waits = True
        if state.result == "playing" and not _on_actor(stage, effect, parties) and parties.target:
            _on_target(stage, effect, actor, parties.target)
    if waits and actor.is_member:
        actor.task = actor.task._replace(lying_low=state.agenda[before:])


def run_agenda(stage: Stage) -> None:
    """Let happen whatever is due."""
    state = stage.state
    while due := next((due for due in state.agenda if due.tick <= state.tick), None):
        state.agenda = tuple(other for other in state.agenda if other is not due)
        actor, target = stage.body(due.actor), None if due.target is None else stage.body(due.target)
        match due.happening:
            case Roll() as roll:
                stage.events.append(Rolled(state.tick, due.actor, due.target, roll))
            case Acted() as acted:
                stage.events.append(replace(acted, tick=state.tick))
            case fx.Later(effects=effects):
                apply(stage, effects, Parties(actor, target))
            case fx.Bleed() as bleed if target:
                _bleed(stage, bleed, actor, target)


def expose(stage: Stage, stalker: SentryActor, watcher: Actor) -> None:
    """The watcher has noticed a sentry that was creeping up, and it knows."""
    state = stage.state
    if stalker.brain.sneaks and stalker.exposed_until < state.tick:
        stage.events.append(Spotted(state.tick, stalker.id, watcher.id, stalker.at))
    stalker.exposed_until = stage.rounds_on(EXPOSED_ROUNDS)


def intruder(stage: Stage, actor: Actor, target: Actor) -> Actor:
    """Whom sentries go after for an attempt.

    They ignore an unseen ally, so its attempt is laid at the player's door.
    """
    return stage.state.player if actor.unseen else target if isinstance(actor, SentryActor) else actor


def _on_actor(stage: Stage, effect: fx.Effect, parties: Parties) -> bool:
    """Carry out an effect that needs no target, and say whether it was one."""
    state, actor, target = stage.state, parties.actor, parties.target
    match effect:
        case fx.SetState():
            number = target.id if target and not target.dead else None
            state.memory = state.memory.after([effect], actor.id, number, stage.rules.world.round)
        case fx.RaiseAlarm(rungs):
            stage.rungs_owed += rungs
        case fx.Spend(amount):
            actor.spent += amount
        case fx.Noise(loudness, at):
            source = target if at == "target" and target else actor
            alerts.make_noise(stage, source.at, "struggle", loudness, maker=source.id)
        case fx.Wait(rounds) if actor.is_member:
            actor.task = actor.task._replace(until=stage.rounds_on(rounds))
        case fx.Later(rounds):
            _schedule(stage, rounds, actor, target, effect)
        case fx.OnOther(index, effects):
            apply(stage, effects, Parties(actor, parties.others[index]))
        case fx.Deed("steal") if actor.is_member:
            belongings.take_loot(stage, actor)
        case fx.Deed("throw") if parties.cell:
            belongings.throw(stage, actor, parties.cell, stage.rules.world.stone_noise)
        case fx.Deed("use-item") if parties.item:
            belongings.use(stage, actor, parties.item)
        case _:
            return False
    return True


def _on_target(stage: Stage, effect: fx.Effect, actor: Actor, target: Actor) -> None:
    if isinstance(effect, fx.Fight):
        _fight(stage, effect, actor, target)
    if target.dead:
        return
    match effect:
        case fx.Damage(amount):
            conditions.hurt(stage, target, amount, actor.at)
        case fx.Kill():
            conditions.inflict(stage, target, "dead", FOREVER, actor.at)
        case fx.Inflict(condition):
            conditions.inflict(stage, target, condition, _ends(stage, effect, actor, target), actor.at)
        case fx.Bleed():
            target.bleeding = True
            _schedule(stage, 1, actor, target, effect)
        case fx.Hold(rounds):
            if actor.is_member:
                actor.hands = actor.hands._replace(gripping=target.id)
            else:
                actor.conditions = {**actor.conditions, "gripping": stage.rounds_on(rounds)}
            conditions.inflict(stage, target, "held", stage.rounds_on(rounds), actor.at)
        case fx.Notice(level) if isinstance(actor, SentryActor):
            face(stage, target, toward(target.at, actor.at))
            if level == "alarm":
                expose(stage, actor, target)
                alerts.tell(stage, actor, Alerted(target.at, "alarm"))
        case _ if isinstance(target, SentryActor):
            _on_sentry(stage, effect, actor, target)


def _on_sentry(stage: Stage, effect: fx.Effect, actor: Actor, sentry: SentryActor) -> None:
    sneak = intruder(stage, actor, sentry)
    match effect:
        case fx.Notice("alarm"):
            alerts.raise_alarm(stage, sentry, sneak)
        case fx.Notice(level):
            alerts.tell(stage, sentry, Alerted(actor.at, level))
        case fx.Calm():
            alerts.tell(stage, sentry, Alerted(sentry.at, "calm"))
        case fx.Deed("pick-pocket"):
            belongings.empty_pocket(stage, sneak, sentry)
        case fx.Deed("take-hostage"):
            manoeuvres.take_hostage(stage, sneak, sentry)
        case fx.Deed("withdraw"):
            manoeuvres.withdraw(stage, sneak, sentry)


def _fight(stage: Stage, effect: fx.Fight, actor: Actor, target: Actor) -> None:
    sentry = actor if isinstance(actor, SentryActor) else target
    assert isinstance(sentry, SentryActor)
    fight.begin(stage)
    if effect.surprised:
        caught_out = actor if effect.surprised == "attacker" else target
        fight.begin(stage, "sentries" if caught_out is sentry else "party")
    if sentry is actor:
        expose(stage, sentry, target)
    alerts.raise_alarm(stage, sentry, intruder(stage, actor, target))


def _schedule(stage: Stage, rounds: int, actor: Actor, target: Actor | None, effect: fx.Effect) -> None:
    if not (target and target.dead):
        stage.state.agenda += (Due(stage.rounds_on(rounds), actor.id, target.id if target else None, effect),)


def _ends(stage: Stage, effect: fx.Inflict, actor: Actor, target: Actor) -> int:
    """The tick on which a condition wears off."""
    rounds = effect.rounds
    if isinstance(rounds, Expression):
        label = f"Rounds {effect.condition}" + (f" (×{effect.scale})" if effect.scale != 1 else "")
        expression = rounds
        rounds = stage.roll(
            lambda dice: dice.roll(label, expression), Occasion("duration", actor.id, target.id)
        )
    return FOREVER if rounds is None else stage.rounds_on(effect.scale * rounds)


def _bleed(stage: Stage, bleed: fx.Bleed, actor: Actor, target: Actor) -> None:
    damage = stage.roll(
        lambda dice: dice.roll("Bleeding", bleed.damage), Occasion("combat", actor.id, target.id)
    )
    conditions.hurt(stage, target, max(bleed.minimum, damage), None)
    _schedule(stage, 1, actor, target, bleed)
