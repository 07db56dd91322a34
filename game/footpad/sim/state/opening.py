"""How things stand before the first tick."""

from footpad.sim.setup.level import Level
from footpad.sim.state.actor import FOREVER, Actor, Inventory, SentryActor
from footpad.sim.state.roster import OFF_MAP, Roster
from footpad.sim.state.state import Alarm, State, World


def opening_state(level: Level, intruder: bool) -> State:
    at, kit = (
        level.start if intruder and level.start else OFF_MAP,
        Inventory(level.stones, level.items, level.disguised),
    )
    player = Actor(0, at, level.facing, "player", inventory=kit)
    sentries = [
        SentryActor(
            number,
            *beat.start,
            "brain",
            inventory=Inventory(pocket=each.pocket),
            brain=each.brain.kind(each.brain.settings),
            asleep=each.asleep,
        )
        for number, (each, beat) in enumerate(zip(level.sentries, level.survey.beats, strict=True), 1)
    ]
    for sentry, each in zip(sentries, level.sentries, strict=True):
        if each.rung:
            sentry.at, sentry.conditions, sentry.stashed = OFF_MAP, {"away": FOREVER}, True
    party = level.survey.sneaks_as_party
    guise = Inventory(disguised=party and level.disguised)
    allies = [
        Actor(number, ally.at, level.facing, ally.order, inventory=guise, unseen=not party)
        for number, ally in enumerate(level.allies if intruder else (), len(sentries) + 1)
    ]
    world = World(
        level.space.doors_at_start,
        sum(each.pocket == "loot" for each in level.sentries),
        doused=level.ladder.unlit(0),
        locked=sum(1 << index for index in level.survey.locks),
        alarm=Alarm(ticks_left=level.ladder.every * intruder),
    )
    return State(world, Roster.of(player, sentries, allies, present=intruder), {})
