"""Open combat's bookkeeping: who is in it, in what order, and when it is over."""

from typing import Literal

from footpad.sim.events import Afflicted, FightBegan, FightEnded
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import Actor, SentryActor
from footpad.space.cells import adjacent


def begin(stage: Stage, surprised: Literal["player", "sentries"] | None = None) -> None:
    """Start a fight, unless one is on. Initiative is rolled as the tick ends."""
    state = stage.state
    if state.fight_began is None:
        state.fight_began, state.struck, state.disguised = state.tick, False, False
        stage.events.append(FightBegan(state.tick))
    if surprised and state.fight_began == state.tick:
        state.surprised, state.volley = surprised, surprised == "sentries"


def is_opening(stage: Stage) -> bool:
    state = stage.state
    began = state.fight_began
    return began is not None and not state.struck and state.tick - began < stage.world.round


def keep_order(stage: Stage) -> None:
    """Roll initiative for whoever has just joined, and end the fight when nobody hunts."""
    state = stage.state
    hunters = [sentry for sentry in state.sentries if sentry.mood == "hunting"]
    if not hunters:
        _end(stage)
        return
    joined = [body for body in (state.player, *hunters) if body.initiative is None]
    for body in joined:
        _roll_initiative(stage, body)
    if joined:
        state.order = tuple(sentry.id for sentry in sorted(state.sentries, key=_turn_order))
        fighters = sorted((state.player, *hunters), key=_turn_order)
        for body in joined:
            # Within the first round, each attacks a tick after the one before.
            place = min(fighters.index(body), stage.world.round - 1)
            body.ready_at = max(body.ready_at, state.tick + 1 + place)
    _close_in(stage, hunters)


def _turn_order(body: Actor) -> tuple[bool, int, int]:
    return body.initiative is None, -(body.initiative or 0), body.id


def _roll_initiative(stage: Stage, body: Actor) -> None:
    state, takedown, creature = stage.state, stage.rules.takedown, stage.creature(body)
    body.initiative = stage.roll(lambda dice: takedown.initiative(creature, dice), body.id)
    first_round_ends = (state.fight_began or 0) + stage.world.round
    side = "sentries" if isinstance(body, SentryActor) else "player"
    caught_out = state.surprised == side and state.tick < first_round_ends
    if caught_out and not stage.roll(lambda dice: takedown.acts_when_surprised(creature, dice), body.id):
        body.conditions = {**body.conditions, "surprised": first_round_ends}
        body.ready_at = first_round_ends + 1
        stage.events.append(Afflicted(state.tick, body.id, "surprised", first_round_ends))


def _close_in(stage: Stage, hunters: list[SentryActor]) -> None:
    state, at = stage.state, stage.state.player.at
    beside = sum(
        adjacent(sentry.at, at) and not sentry.conditions and sentry.watch.zone == "plain"
        for sentry in hunters
    )
    surrounded = 0 < stage.world.seized_by <= beside and state.hostage is None
    state.cornered = state.cornered + 1 if surrounded else 0
    if state.cornered >= stage.world.round:
        stage.end("captured")


def _end(stage: Stage) -> None:
    state = stage.state
    state.fight_began = state.order = state.surprised = None
    state.cornered = 0
    for body in (state.player, *state.sentries):
        body.initiative = None
    stage.events.append(FightEnded(state.tick))
