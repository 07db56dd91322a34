"""Carries percepts to brains, sounds among them."""

from footpad.sim.combat import fight
from footpad.sim.events import Reacted, Sounded, Spotted
from footpad.sim.minds.percepts import Alerted, Heard, Percept, Sound, Told
from footpad.sim.senses.sense import HEARING
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.placing import face
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, toward

_RECENT = 32


def tell(stage: Stage, sentry: SentryActor, percept: Percept) -> None:
    """Anything but a colleague's talk disturbs a sentry, and wakes it."""
    if sentry.conditions and not sentry.able:
        return
    if not isinstance(percept, Told):
        stage.state.ghost = sentry.asleep = False
    sentry.brain.notice(percept, stage.senses[sentry.id - 1])
    if sentry.brain.mood is not sentry.mood:
        follow_mood(stage, sentry)


def put_at_ease(stage: Stage, sentry: SentryActor) -> None:
    """A sentry that is felled or seized drops whatever it was about."""
    sentry.mood, sentry.asleep = "calm", False
    sentry.brain.notice(Alerted(sentry.at, "calm"), stage.senses[sentry.id - 1])


def follow_mood(stage: Stage, sentry: SentryActor) -> None:
    """Make a brain's change of mood known to the rules."""
    brain = sentry.brain
    if brain.mood != sentry.mood:
        sentry.mood = brain.mood
        stage.events.append(Reacted(stage.state.tick, sentry.id, brain.mood, brain.reason))
        if brain.mood == "hunting":
            fight.begin(stage)


def note_spotted(stage: Stage, sentry: SentryActor, quarry: Actor, at: Cell) -> None:
    stage.state.quiet = False
    stage.events.append(Spotted(stage.state.tick, quarry.id, sentry.id, at))


def raise_alarm(stage: Stage, sentry: SentryActor, quarry: Actor, at: Cell | None = None) -> None:
    """The sentry has spotted its quarry, or is sure that the quarry is `at` some cell."""
    if not sentry.able:
        return
    at = at or quarry.at
    if sentry.mood != "hunting":
        note_spotted(stage, sentry, quarry, at)
    if at != sentry.at:
        face(stage, sentry, toward(sentry.at, at))
    tell(stage, sentry, Alerted(at, "alarm"))


def within_earshot(stage: Stage, at: Cell, loudness: float, *, but: int | None = None) -> list[SentryActor]:
    """The sentries who would hear a sound."""
    space, doors = stage.space, stage.state.world.doors
    return [
        sentry
        for sentry in stage.state.actors.sentries
        if sentry.id != but and HEARING.hears(space, doors, sentry.at, at, loudness) and sentry.able
    ]


def make_noise(
    stage: Stage,
    at: Cell,
    sound: Sound,
    loudness: int,
    *,
    maker: int | None = None,
    about: Cell | None = None,
) -> None:
    """Everyone in earshot but the maker hears it, as coming from `about` if that is given."""
    if loudness <= 0:
        return
    hearers, tick = within_earshot(stage, at, loudness, but=maker), stage.state.tick
    listed = _not_yet_listed(stage, sound, hearers) if hearers else ()
    stage.events.append(Sounded(tick, at, sound, loudness, listed))
    for sentry in hearers:
        tell(stage, sentry, Heard(about or at, sound))


def _not_yet_listed(stage: Stage, sound: Sound, hearers: list[SentryActor]) -> tuple[int, ...]:
    """A run makes two footfalls in a tick, and a sentry is listed for the first that it hears."""
    tick, listed = stage.state.tick, list[int]()
    for event in stage.events[-_RECENT:]:
        if type(event) is Sounded and event.tick == tick and event.sound == sound:
            listed += event.heard_by
    return tuple([sentry.id for sentry in hearers if sentry.id not in listed])
