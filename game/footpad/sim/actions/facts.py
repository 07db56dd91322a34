"""How each fact of a Situation is read off the map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from footpad.rules.core.creature import Creature
from footpad.rules.core.situation import Awareness, Floor, Mood
from footpad.sim.combat import fight
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import EMPTY_HANDS, Actor, SentryActor
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import Watch
from footpad.space.cells import OFFSETS, Cell, Cover, adjacent, distance, turn

_FLOORS: dict[str, Floor] = {"noisy": "noisy", "soft": "soft"}
_REAR = {way: [OFFSETS[turn(way, eighths)] for eighths in (-1, 0, 1)] for way in OFFSETS}
_NEVER_ROLLS, _IN_THE_OPEN = Watch(hidden=True, sneaked=True), Watch()


@dataclass(slots=True)
class Meeting:
    """An attacker and a target, with the attacker on a cell that need not be its own."""

    stage: Stage
    around: Surroundings
    attacker: Actor
    target: Actor
    at: Cell

    @classmethod
    def as_it_stands(cls, stage: Stage, attacker: Actor, target: Actor) -> "Meeting":
        return cls(stage, stage.surroundings(), attacker, target, attacker.at)


def blends_in(stage: Stage, watcher: Actor, subject: Actor, at: Cell) -> bool:
    """Whether a disguise or a crowd makes the subject a bystander to this sentry."""
    return (
        (subject.inventory.disguised or at in stage.level.crowd)
        and subject.is_member
        and subject.stance == "walk"
        and subject.hands == EMPTY_HANDS
        and isinstance(watcher, SentryActor)
        and watcher.mood in ("calm", "suspicious")
    )


def watch(m: Meeting) -> Watch:
    if m.attacker.unseen:
        return _NEVER_ROLLS
    if isinstance(m.attacker, SentryActor) and not m.attacker.brain.sneaks:
        return _IN_THE_OPEN
    return m.stage.state.watch(m.target, m.attacker)


def target_cover(m: Meeting) -> Cover:
    return "none" if m.at == m.target.at else m.stage.space.cover(m.at, m.target.at, m.around.doors)


def in_cone(m: Meeting) -> bool:
    return m.at in m.stage.eyes(m.target).field(m.around, m.target.at, m.target.facing)


def _awareness(m: Meeting) -> Awareness:
    attacker, target, state = m.attacker, m.target, m.stage.state
    if target.conditions and not target.able:
        return "unaware" if target.down else "hampered"
    if isinstance(attacker, SentryActor):
        if attacker.brain.sneaks and attacker.exposed_until < state.tick:
            return "unaware"
        foes = [s for s in state.actors.sentries if s.mood == "hunting" and adjacent(s.at, target.at)]
        return "hampered" if len(foes) >= 2 else "ready"
    assert isinstance(target, SentryActor)
    if not attacker.unseen and (target.mood == "hunting" or "fleeing" in target.conditions):
        return "hampered" if _has_ally_beside(m) else "ready"
    return "unaware"


def _mood(m: Meeting) -> Mood:
    if isinstance(m.target, SentryActor):
        return m.target.mood
    return "hunting" if m.stage.state.fight else "calm"


def _party(m: Meeting) -> tuple[Creature, ...]:
    actors, attacker = m.stage.state.actors, m.attacker
    if not (actors.allies and attacker.is_member) or attacker.controller == "hold":
        return ()
    others = [each for each in (actors.player, *actors.allies) if each is not attacker]
    return tuple([m.stage.creature(each) for each in others if each.controller != "hold" and not each.down])


def _has_ally_beside(m: Meeting) -> bool:
    actors, attacker, at = m.stage.state.actors, m.attacker, m.target.at
    side: Sequence[Actor]
    if isinstance(attacker, SentryActor):
        side = [sentry for sentry in actors.sentries if not sentry.asleep]
    elif actors.allies:
        side = (actors.player, *actors.allies)
    else:
        return False
    return any(each.able for each in side if each.id != attacker.id and adjacent(each.at, at))


def _is_backed(m: Meeting) -> bool:
    """Whether the target has a wall, a shut door or a colleague at its back."""
    target, state = m.target, m.stage.state
    behind = turn(target.facing, 4)
    step = m.stage.space.steps(target.at).get(behind)
    if step is None or step.doors & ~state.world.doors:
        return True
    if isinstance(target, SentryActor):
        (x, y), actors = target.at, state.actors
        for dx, dy in _REAR[behind]:
            number = actors.standing.get((x + dx, y + dy))
            if number and isinstance(other := actors.everyone[number], SentryActor) and other.able:
                return True
    return False


Fact = Callable[[Meeting], Any]

FACTS: dict[str, Fact] = {
    "attacker": lambda m: m.stage.survey.creatures[m.attacker.id],
    "target": lambda m: m.stage.survey.creatures[m.target.id],
    "side": lambda m: "sentry" if isinstance(m.attacker, SentryActor) else "player",
    "awareness": _awareness,
    "mood": _mood,
    "target_moving": lambda m: m.target.moved_at >= m.stage.state.tick,
    "target_helpless": lambda m: not m.target.able or (isinstance(m.target, SentryActor) and m.target.asleep),
    "target_lit": lambda m: m.around.light(m.target.at) == "bright",
    "target_backed": _is_backed,
    "target_has_pocket": lambda m: bool(m.target.inventory.pocket),
    "detected": lambda m: m.stage.state.fight is not None,
    "opening": lambda m: fight.is_opening(m.stage),
    "wounds": lambda m: m.target.wounds and min(m.target.wounds, m.stage.hit_points(m.target)[1] - 1),
    "spent": lambda m: m.attacker.spent,
    "party": _party,
    "approach_radius": lambda m: inf if m.stage.first_release else m.stage.survey.approach_radius,
    "ally_beside_target": _has_ally_beside,
    "alarm": lambda m: m.stage.state.world.alarm.rung,
    "distance": lambda m: distance(m.at, m.target.at) or 1,
    "light": lambda m: m.stage.survey.eyes[m.target.id].light(m.around, m.target.at, m.at),
    "floor": lambda m: _FLOORS.get(m.stage.space.terrain(m.at), "plain"),
    "stance": lambda m: m.attacker.stance,
    "bystander": lambda m: blends_in(m.stage, m.target, m.attacker, m.at),
}
"""Those that are the same in a check and in an action, by the names that `situations` gives them."""
