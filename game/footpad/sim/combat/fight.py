"""Open combat's bookkeeping: who is in it, in what order, and when it is over."""

from footpad.sim.events import Afflicted, FightBegan, FightEnded
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.chance import Occasion
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import Combat, Team
from footpad.space.cells import adjacent


def begin(stage: Stage, surprised: Team | None = None) -> None:
    """Start a fight, unless one is on. Initiative is rolled as the tick ends."""
    state = stage.state
    if state.fight is None:
        state.fight, state.quiet = Combat(state.tick), False
        for subject in state.actors.subjects:
            subject.drop_disguise()
        stage.events.append(FightBegan(state.tick))
    if surprised and state.fight.began == state.tick:
        volley = surprised == "sentries" and not stage.survey.sneaks_as_party
        state.fight = state.fight._replace(surprised=surprised, volley=volley)


def is_opening(stage: Stage) -> bool:
    """A fight is in its first round, and the player has not struck yet."""
    fight = stage.state.fight
    return fight is not None and not fight.struck and stage.state.tick - fight.began < stage.rules.world.round


def keep_order(stage: Stage, fight: Combat) -> list[Actor]:
    """Roll initiative for newcomers, and end the fight when nobody hunts. Returns whoever is captured."""
    state, ticks = stage.state, stage.rules.world.round
    hunters = [sentry for sentry in state.actors.sentries if sentry.mood == "hunting"]
    if not hunters:
        _end(stage)
        return []
    party = state.actors.subjects or [state.player]
    joined = [actor for actor in (*party, *hunters) if actor.initiative is None]
    for actor in joined:
        _roll_initiative(stage, fight, actor)
    if joined:
        fight = fight._replace(order=tuple(sentry.id for sentry in sorted(state.sentries, key=_turn_order)))
        fighters = sorted((*party, *hunters), key=_turn_order)
        for actor in joined:
            # Within the first round, each attacks a tick after the one before.
            actor.ready_at = max(actor.ready_at, state.tick + 1 + min(fighters.index(actor), ticks - 1))
    state.fight = fight
    for member in party:
        member.cornered = member.cornered + 1 if _surrounded(stage, member, hunters) else 0
    return [member for member in party if member.cornered >= ticks]


def _turn_order(actor: Actor) -> tuple[bool, int, int]:
    return actor.initiative is None, -(actor.initiative or 0), actor.id


def _roll_initiative(stage: Stage, fight: Combat, actor: Actor) -> None:
    state, takedown, creature = stage.state, stage.rules.takedown, stage.creature(actor)
    occasion = Occasion("combat", actor.id)
    actor.initiative = stage.roll(lambda dice: takedown.initiative(creature, dice), occasion)
    first_round_ends = fight.began + stage.rules.world.round
    team = "sentries" if isinstance(actor, SentryActor) else "party"
    caught_out = fight.surprised == team and state.tick < first_round_ends
    if caught_out and not stage.roll(lambda dice: takedown.acts_when_surprised(creature, dice), occasion):
        actor.conditions = {**actor.conditions, "surprised": first_round_ends}
        actor.ready_at = first_round_ends + 1
        stage.events.append(Afflicted(state.tick, actor.id, "surprised", first_round_ends))


def _surrounded(stage: Stage, quarry: Actor, hunters: list[SentryActor]) -> bool:
    if not 0 < stage.rules.world.seized_by <= len(hunters):
        return False
    beside = sum(
        adjacent(sentry.at, quarry.at)
        and not sentry.conditions
        and stage.state.watch(sentry, quarry).zone == "plain"
        for sentry in hunters
    )
    return stage.rules.world.seized_by <= beside and quarry.hands.hostage is None


def _end(stage: Stage) -> None:
    stage.state.fight = None
    for actor in stage.state.actors.everyone:
        actor.initiative, actor.cornered = None, 0
    stage.events.append(FightEnded(stage.state.tick))
