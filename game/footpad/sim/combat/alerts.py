"""Carries percepts to brains, sounds among them."""

from footpad.sim.combat import fight
from footpad.sim.events import Reacted, Sounded, Spotted
from footpad.sim.minds.percepts import Alerted, Heard, Percept, Sound, Told
from footpad.sim.state.placing import face
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import PLAYER, SentryActor
from footpad.space.cells import Cell, toward

_RECENT = 32


def tell(stage: Stage, sentry: SentryActor, percept: Percept) -> None:
    """Anything but a colleague's talk disturbs a sentry, and wakes it."""
    if not sentry.able:
        return
    if not isinstance(percept, Told):
        stage.state.ghost = sentry.asleep = False
    sentry.brain.notice(percept, stage.senses[sentry.id - 1])
    follow_mood(stage, sentry)


def follow_mood(stage: Stage, sentry: SentryActor) -> None:
    """Make a brain's change of mood known to the rules."""
    brain = sentry.brain
    if brain.mood != sentry.mood:
        sentry.mood = brain.mood
        stage.events.append(Reacted(stage.state.tick, sentry.id, brain.mood, brain.reason))
        if brain.mood == "hunting":
            fight.begin(stage)


def raise_alarm(stage: Stage, sentry: SentryActor, at: Cell) -> None:
    """The sentry has spotted the player, or knows just where they are."""
    if not sentry.able:
        return
    if sentry.mood != "hunting":
        stage.events.append(Spotted(stage.state.tick, PLAYER, sentry.id, at))
    if at != sentry.at:
        face(stage, sentry, toward(sentry.at, at))
    tell(stage, sentry, Alerted(at, "alarm"))


def within_earshot(stage: Stage, at: Cell, loudness: float, *, but: int | None = None) -> list[SentryActor]:
    """The sentries who would hear a sound."""
    x, y = at
    others = (sentry for sentry in stage.state.sentries if sentry.id != but)
    near = [s for s in others if abs(s.at[0] - x) <= loudness and abs(s.at[1] - y) <= loudness]
    reach = stage.space.sound(at, loudness, stage.state.doors) if near else {}
    return [sentry for sentry in near if sentry.at in reach and sentry.able]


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
    hearers = within_earshot(stage, at, loudness, but=maker)
    tick = stage.state.tick
    # A run makes two footfalls in a tick, and a sentry is listed for the first that it hears.
    earlier = [
        e for e in stage.events[-_RECENT:] if isinstance(e, Sounded) and (e.tick, e.sound) == (tick, sound)
    ]
    listed = tuple(s.id for s in hearers if not any(s.id in event.heard_by for event in earlier))
    stage.events.append(Sounded(tick, at, sound, loudness, listed))
    for sentry in hearers:
        tell(stage, sentry, Heard(about or at, sound))
