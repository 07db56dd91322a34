"""What raises the alarm, and what each rung does to the place."""

from collections.abc import Iterator, Sequence

from footpad.sim.events import AlarmRose, Arrived, Discovered, Event, FightBegan, Sounded, Spotted
from footpad.sim.setup.ladder import Cause
from footpad.sim.state.actor import SentryActor
from footpad.sim.state.placing import nearest_free, shut_in
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import Alarm


def keep_time(stage: Stage) -> None:
    """Before the sentries act, while time can still raise the alarm."""
    state, (rung, left, counted) = stage.state, stage.state.world.alarm
    left -= 1
    state.world = state.world._replace(alarm=Alarm(rung, left or stage.level.ladder.every, counted))
    if not left:
        _rise(stage, "time")


def climb(stage: Stage, events: Sequence[Event]) -> None:
    """At the end of a tick, with its events."""
    if stage.state.ghost and not stage.rungs_owed:
        return
    state, top = stage.state, stage.level.ladder.top
    for cause, rungs in list(_causes(stage, events)) if state.world.alarm.rung < top else ():
        for _ in range(min(rungs, top - state.world.alarm.rung)):
            _rise(stage, cause)


def is_sighting(stage: Stage, events: Sequence[Event]) -> bool:
    """A whole chase is one sighting, however many sentries join it."""
    if stage.state.fight:
        return any(type(event) is FightBegan for event in events)
    return any(type(event) is Spotted and stage.body(event.who).is_member for event in events)


def _causes(stage: Stage, events: Sequence[Event]) -> Iterator[tuple[Cause, int]]:
    state, ladder = stage.state, stage.level.ladder
    if not state.ghost:
        if is_sighting(stage, events):
            yield "sighting", ladder.sighting
        for event in events:
            if type(event) is Sounded and event.sound == "bell":
                yield "bell", ladder.bell
            elif type(event) is Discovered:
                yield from _news(stage, state.sentries[event.who - 1])
    if stage.rungs_owed:
        yield "rules", stage.rungs_owed


def _news(stage: Stage, finder: SentryActor) -> Iterator[tuple[Cause, int]]:
    """Each body and each piece of loot counts once, whoever finds it."""
    state, ladder = stage.state, stage.level.ladder
    for clue in sorted(finder.known, key=lambda each: (each.kind, each.index)):
        cause: Cause = "loot" if clue.kind == "loot" else "body"
        alarm = state.world.alarm
        if clue.kind in ("loot", "corpse", "unconscious") and (cause, clue.index) not in alarm.counted:
            counted = alarm.counted | {(cause, clue.index)}
            state.world = state.world._replace(alarm=alarm._replace(counted=counted))
            yield cause, ladder.loot if cause == "loot" else ladder.body


def _rise(stage: Stage, cause: Cause) -> None:
    state, number = stage.state, stage.state.world.alarm.rung + 1
    set_rung(stage, number)
    stage.events.append(AlarmRose(state.tick, number, cause))
    wake = stage.level.ladder.rungs[number - 1].wake
    for sentry, posted in zip(state.sentries, stage.level.sentries, strict=True):
        if (wake and posted.asleep) or (posted.reroute and posted.reroute.rung == number):
            sentry.brain.take_new_route()
        if posted.rung == number:
            _arrive(stage, sentry)


def set_rung(stage: Stage, number: int) -> None:
    """All of a rise that shows. A replay with no brains calls this too."""
    state, world, ladder = stage.state, stage.state.world, stage.level.ladder
    rung = ladder.rungs[number - 1]
    alarm = world.alarm._replace(rung=number, ticks_left=world.alarm.ticks_left * (number < ladder.top))
    state.world = world._replace(alarm=alarm, doused=world.doused & ~rung.lamps)
    for sentry in state.sentries if rung.wake else ():
        sentry.asleep = False


def _arrive(stage: Stage, sentry: SentryActor) -> None:
    """Where its route starts, or as near as there is room. With none at all, it stays away."""
    state, (at, facing) = stage.state, stage.beat(sentry.id).start
    free = nearest_free(stage, at) if at in state.actors.standing or shut_in(stage, at) else at
    if free:
        sentry.at, sentry.facing, sentry.conditions, sentry.stashed = free, facing, {}, False
        state.actors.standing[free], sentry.moved_at = sentry.id, state.tick
        stage.events.append(Arrived(state.tick, sentry.id, free))
        sentry.brain.begin(stage.senses[sentry.id - 1])
