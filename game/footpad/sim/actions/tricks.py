"""The effects that only the map can carry out: taking, throwing, slipping away and using items."""

from footpad.sim.combat import alerts, conditions
from footpad.sim.events import Handled, Threw, Took, Used
from footpad.sim.minds.percepts import Alerted
from footpad.sim.senses.eyes import distance
from footpad.sim.setup.level import Item
from footpad.sim.state.placing import move
from footpad.sim.state.stage import Stage
from footpad.sim.state.state import FOREVER, SentryActor
from footpad.space.cells import Cell

SMOKE_RADIUS = 2
SMOKE_ROUNDS = 3
WITHDRAWAL_STEPS = 3


def take_loot(stage: Stage) -> None:
    """Take whatever loot lies underfoot."""
    state, at = stage.state, stage.state.player.at
    if (index := loot_underfoot(stage)) is not None:
        state.taken |= 1 << index
        state.traces = True
        stage.events.append(Took(state.tick, "loot", at))


def loot_underfoot(stage: Stage) -> int | None:
    index = stage.survey.loot_at.get(stage.state.player.at)
    return None if index is None or stage.state.taken >> index & 1 else index


def empty_pocket(stage: Stage, sentry: SentryActor) -> None:
    state, thing, sentry.pocket = stage.state, sentry.pocket, None
    if thing == "loot":
        state.pockets_owed -= 1
    elif thing:
        state.items += (thing,)
    if thing:
        stage.events.append(Took(state.tick, thing, sentry.at))


def take_hostage(stage: Stage, sentry: SentryActor) -> None:
    state = stage.state
    if not sentry.down:
        state.hostage, state.dragging, sentry.mood, sentry.asleep = sentry.id, None, "calm", False
        sentry.brain.notice(Alerted(sentry.at, "calm"), stage.senses[sentry.id - 1])
        stage.events.append(Handled(state.tick, sentry.id, "hostage"))
        conditions.inflict(stage, sentry, "held", FOREVER, state.player.at)


def throw(stage: Stage, to: Cell) -> None:
    state = stage.state
    state.stones -= 1
    stage.events.append(Threw(state.tick, state.player.at, to))
    alerts.make_noise(stage, to, "stone", stage.world.stone_noise)


def withdraw(stage: Stage, sentry: SentryActor) -> None:
    """Slip a few silent steps away, out of its sight if there is such a place."""
    state, scene, eyes = stage.state, stage.surroundings(), stage.eyes(sentry)
    ways: dict[Cell, tuple[Cell, ...]] = {state.player.at: ()}
    for _ in range(WITHDRAWAL_STEPS):
        for cell, way in list(ways.items()):
            for step in stage.space.steps(cell).values():
                if not step.doors & ~state.doors and step.to not in state.standing:
                    ways.setdefault(step.to, (*way, step.to))

    def safety(cell: Cell) -> tuple[bool, float]:
        return eyes.sight(scene, sentry.at, sentry.facing, cell) == "nothing", distance(cell, sentry.at)

    state.dragging = None
    for cell in ways[max(ways, key=safety)]:
        move(stage, state.player, cell)


def use(stage: Stage, item: Item) -> None:
    state, player = stage.state, stage.state.player
    place = state.items.index(item)
    state.items = state.items[:place] + state.items[place + 1 :]
    stage.events.append(Used(state.tick, item))
    if item == "potion":
        player.wounds = 0
    elif item == "disguise":
        state.disguised = True
    else:
        state.smoke |= {player.at, *stage.space.view(player.at, SMOKE_RADIUS, state.doors)}
        state.smoke_until = state.tick + SMOKE_ROUNDS * stage.world.round
