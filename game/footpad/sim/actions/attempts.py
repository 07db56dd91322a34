"""The ruleset's actions on the map: choosing a target and weapon, rolling, and what follows."""

from dataclasses import dataclass, replace
from typing import get_args

from footpad.dice.record import Roll
from footpad.dice.seeded import Undecided
from footpad.errors import unknown
from footpad.rules.core.effects import Damage, Fight, Hold
from footpad.rules.core.odds import Odds, odds
from footpad.rules.core.resolver import Action, Result
from footpad.rules.core.situation import Mood, Situation
from footpad.sim.actions import effects, situations, tricks
from footpad.sim.actions.effects import Parties
from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Acted
from footpad.sim.moves import Move
from footpad.sim.senses.eyes import distance
from footpad.sim.setup.level import Item
from footpad.sim.state.placing import face
from footpad.sim.state.stage import Impossible, Stage
from footpad.sim.state.state import FOREVER, PLAYER, Actor, Due, SentryActor
from footpad.space.cells import OFFSETS, Cell, toward

_NEAREST_TRIED = 8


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


def draft(stage: Stage, move: Move) -> Attempt:
    """The player's attempt, possible or not. Without a target, the nearest that it is possible on."""
    action, player = stage.rules.action(move.verb), stage.state.player
    if action.aim != "creature":
        return _arm(stage, move, _unaimed(stage, action, move))
    if move.target is not None:
        return _arm(stage, move, Parties(player, _named_sentry(stage, move.target)))
    attempts = []
    for sentry in targets(stage)[:_NEAREST_TRIED]:
        attempts.append(_arm(stage, move, Parties(player, sentry)))
        if attempts[-1].refusal is None:
            return attempts[-1]
    if not attempts:
        raise Impossible("there is nobody in sight to try it on")
    return attempts[0]


def draft_for(stage: Stage, actor: Actor, name: str, target: Actor) -> Attempt:
    """A sentry's or an ally's attempt."""
    return _arm(stage, Move(name), Parties(actor, target))


def ordinary_blow(stage: Stage) -> str | None:
    """The action that open combat uses."""
    return next((action.name for action in stage.rules.actions if action.kind == "attack"), None)


def targets(stage: Stage) -> list[SentryActor]:
    """Living sentries with a clear line to the player: those on their feet first, nearest first."""
    state, at = stage.state, stage.state.player.at
    living = [
        sentry
        for sentry in state.sentries
        if not (sentry.dead or sentry.stashed)
        and (sentry.at == at or stage.space.cover(at, sentry.at, state.doors) != "total")
    ]
    return sorted(living, key=lambda sentry: (sentry.down, distance(at, sentry.at)))


def minder(stage: Stage, at: Cell) -> SentryActor | None:
    """The sentry likeliest to mind what is done at a cell: the most wary with a clear line in its range."""
    near = [
        sentry
        for sentry in stage.state.sentries
        if sentry.able
        and distance(sentry.at, at) <= stage.survey.eyes[sentry.id].range
        and (
            sentry.mood in ("searching", "hunting")
            or stage.space.cover(sentry.at, at, stage.state.doors) != "total"
        )
    ]
    return min(near, key=lambda s: (-get_args(Mood).index(s.mood), distance(s.at, at)), default=None)


def perform(stage: Stage, attempt: Attempt, answers: tuple[bool, ...] | None = None) -> None:
    state, action, (actor, target, *_) = stage.state, attempt.action, attempt.parties
    first_due = len(state.agenda)
    result = _resolve(stage, attempt, answers)
    if isinstance(target, SentryActor) and stage.rules.needs_check(action.name, attempt.situation):
        target.checked_at = state.tick
    aimed = target is not None and action.aim == "creature"
    if target and aimed and target.at != actor.at:
        face(stage, actor, toward(actor.at, target.at))
    if action.kind != "other":
        actor.ready_at = state.tick + stage.world.round
    if actor.id == PLAYER:
        state.ghost = state.ghost and not aimed and result.outcome in action.good
    _announce(stage, attempt, result, first_due)
    effects.apply(stage, result.effects, attempt.parties)
    if target and aimed:
        _aftermath(stage, attempt, result, target)


def throw_at(stage: Stage, target: int | Cell | str | None) -> Cell:
    """Where a stone is aimed: a cell, or as far as it goes in a direction."""
    state, reach = stage.state, stage.world.throw_range
    (x, y), view = state.player.at, stage.space.view(state.player.at, reach, state.doors)
    if state.stones < 1:
        raise Impossible("you have no stones left")
    if isinstance(target, tuple):
        if target not in view:
            raise Impossible(f"a stone needs open floor in a clear line, within {reach} cells")
        return target
    if target is not None and target not in OFFSETS:
        raise Impossible("aim a stone at a cell or in a direction")
    dx, dy = next(offset for name, offset in OFFSETS.items() if name == (target or state.player.facing))
    line = [cell for n in range(reach, 0, -1) if (cell := (x + n * dx, y + n * dy)) in view]
    if not line:
        raise Impossible("there is no room to throw that way")
    return line[0]


def _named_sentry(stage: Stage, number: int | Cell | str) -> SentryActor:
    sentries = stage.state.sentries
    if not isinstance(number, int) or not 1 <= number <= len(sentries):
        raise Impossible(f"there is no sentry {number}")
    sentry = sentries[number - 1]
    if sentry.dead or sentry.stashed:
        raise Impossible(f"{stage.name(number)} is {'dead' if sentry.dead else 'hidden away'}")
    return sentry


def _unaimed(stage: Stage, action: Action, move: Move) -> Parties:
    state, player = stage.state, stage.state.player
    cell: Cell | None = None
    item: Item | None = None
    if action.aim == "entrance":
        raise Impossible("it is rolled as you walk through")
    if action.aim == "cell":
        cell = throw_at(stage, move.target)
    elif action.aim == "loot" and tricks.loot_underfoot(stage) is None:
        raise Impossible("you are not standing on any loot")
    elif action.aim == "item":
        item = next((held for held in state.items if move.target in (None, held)), None)
        if item is None:
            raise Impossible(f"you carry no {move.target or 'items'}")
    named = action.aim == "self" and move.target is not None
    target = _named_sentry(stage, move.target or 0) if named else minder(stage, player.at)
    return Parties(player, target, cell=cell, item=item)


def _arm(stage: Stage, move: Move, parties: Parties) -> Attempt:
    rules, name, actor = stage.rules, move.verb, parties.actor
    situation = replace(situations.for_action(stage, actor, parties.target), choices=dict(move.choices))
    if move.weapon is None:
        situation = rules.arm(name, situation)
    else:
        weapons = {weapon.name.lower(): weapon for weapon in situation.attacker.weapons}
        if move.weapon.lower() not in weapons:
            raise Impossible(unknown("weapon", move.weapon, weapons))
        situation = replace(situation, weapon=weapons[move.weapon.lower()])
    if actor.id == PLAYER and rules.action(name).kind == "attack":
        situation, parties = _with_others(stage, name, situation, parties)
    refusal = _bad_choice(stage, name, situation) or rules.refusal(name, situation)
    return Attempt(rules.action(name), situation, parties, refusal)


def _with_others(
    stage: Stage, name: str, situation: Situation, parties: Parties
) -> tuple[Situation, Parties]:
    others: list[tuple[Actor, Situation]] = []
    for sentry in targets(stage)[:_NEAREST_TRIED]:
        if sentry is not parties.target and not sentry.down:
            other = replace(situations.for_action(stage, parties.actor, sentry), weapon=situation.weapon)
            if stage.rules.refusal(name, other) is None:
                others.append((sentry, other))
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
    rules, name, situation, (actor, target, *_) = (
        stage.rules,
        attempt.action.name,
        attempt.situation,
        attempt.parties,
    )
    number = target.id if target else None
    if stage.referee and actor.id == PLAYER:
        return stage.referee(name, situation, number)
    try:
        return stage.roll(lambda dice: rules.resolve(name, situation, dice), actor.id, number, answers)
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
    kinds = {type(effect) for effect in result.effects}
    if isinstance(actor, SentryActor):
        effects.expose(stage, actor)
    if (attempt.action.kind == "attack" and not result.silent) or Fight in kinds:
        alerts.make_noise(
            stage, target.at, "fight", stage.world.fight_noise, maker=target.id, about=state.player.at
        )
    if actor.id == PLAYER and attempt.action.kind != "other":
        state.struck, state.disguised = True, False
    for sentry in (target, *attempt.parties.others):
        if isinstance(sentry, SentryActor):
            _take_it(stage, sentry, wounded=sentry is target and Damage in kinds and Hold not in kinds)
    if isinstance(target, SentryActor) and actor.id == PLAYER:
        target.watch = target.watch._replace(sneaked=False)


def _take_it(stage: Stage, sentry: SentryActor, *, wounded: bool) -> None:
    """A sentry that is hurt and still able fights back, unless its nerve goes."""
    if wounded:
        alerts.raise_alarm(stage, sentry, stage.state.player.at)
    left, full = stage.hit_points(sentry)
    if sentry.able and not sentry.tested_nerve and 2 * left <= full:
        sentry.tested_nerve, creature = True, stage.creature(sentry)
        if stage.roll(lambda dice: stage.rules.takedown.breaks(creature, dice), sentry.id):
            conditions.inflict(stage, sentry, "fleeing", FOREVER)
