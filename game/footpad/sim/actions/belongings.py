"""Taking loot, emptying pockets, throwing stones and using items."""

from footpad.sim.combat import alerts
from footpad.sim.events import Threw, Took, Unlocked, Used
from footpad.sim.setup.cast import Item
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Stage
from footpad.space.cells import Cell, bits

SMOKE_RADIUS = 2
SMOKE_ROUNDS = 3


def loot_at(stage: Stage, cell: Cell) -> int | None:
    """The number of the loot that still lies on a cell."""
    index = stage.survey.loot_at.get(cell)
    return None if index is None or stage.state.world.taken >> index & 1 else index


def dropped_loot(stage: Stage) -> tuple[Cell, ...]:
    """Where loot lies with a fallen member."""
    return tuple([ally.at for ally in stage.state.actors.allies if ally.inventory.loot and ally.down])


def loot_on_floor(stage: Stage, taken: int) -> list[Cell]:
    """That which a win still needs, once the loot of this mask is taken."""
    return [stage.level.loot[index] for index in bits(stage.survey.needed_loot & ~taken)]


def take_loot(stage: Stage, actor: Actor) -> None:
    """Take whatever loot lies underfoot."""
    state = stage.state
    if (index := loot_at(stage, actor.at)) is not None:
        state.world, state.traces = state.world._replace(taken=state.world.taken | 1 << index), True
        carry(stage, actor, actor.at not in stage.level.optional)
        stage.events.append(Took(state.tick, "loot", actor.at))


def carry(stage: Stage, actor: Actor, pieces: int) -> None:
    if stage.survey.sneaks_as_party:
        actor.inventory = actor.inventory._replace(loot=actor.inventory.loot + pieces)


def relieve(stage: Stage, actor: Actor, fallen: Actor) -> None:
    """Take up the loot of a member who is down."""
    state, pieces = stage.state, fallen.inventory.loot
    state.world = state.world._replace(pocketed=state.world.pocketed - pieces)
    carry(stage, fallen, -pieces)
    carry(stage, actor, pieces)
    stage.events += [Took(state.tick, "loot", fallen.at)] * pieces


def empty_pocket(stage: Stage, actor: Actor, victim: Actor) -> None:
    state, thing = stage.state, victim.inventory.pocket
    if thing is None:
        return
    victim.inventory = victim.inventory._replace(pocket=None)
    if thing == "loot":
        state.world = state.world._replace(pocketed=state.world.pocketed - 1)
        carry(stage, actor, 1)
    elif thing != "key":
        gain(state.player, thing)  # The party's bag goes with the player.
    stage.events.append(Took(state.tick, thing, victim.at))
    if thing == "key":
        name = stage.level.sentries[victim.id - 1].key
        doors = tuple(index for index, lock in stage.survey.locks.items() if lock.key == name)
        unlock(stage, doors)
        stage.events.append(Unlocked(state.tick, victim.id, doors))


def unlock(stage: Stage, doors: tuple[int, ...]) -> None:
    world = stage.state.world
    stage.state.world = world._replace(locked=world.locked & ~sum(1 << index for index in doors))


def gain(actor: Actor, item: Item) -> None:
    actor.inventory = actor.inventory._replace(items=(*actor.inventory.items, item))


def lose(actor: Actor, item: Item) -> None:
    items = list(actor.inventory.items)
    items.remove(item)
    actor.inventory = actor.inventory._replace(items=tuple(items))


def spend_stone(actor: Actor) -> None:
    actor.inventory = actor.inventory._replace(stones=actor.inventory.stones - 1)


def throw(stage: Stage, actor: Actor, to: Cell, loudness: int) -> None:
    spend_stone(actor)
    stage.events.append(Threw(stage.state.tick, actor.at, to))
    alerts.make_noise(stage, to, "stone", loudness)


def use(stage: Stage, actor: Actor, item: Item) -> None:
    stage.events.append(Used(stage.state.tick, item))
    use_up(stage, actor, item)


def use_up(stage: Stage, actor: Actor, item: Item) -> None:
    """All that an item does. A replay with no rules calls this too."""
    state, world = stage.state, stage.state.world
    lose(actor, item)
    if item == "potion":
        actor.wounds = 0
    elif item == "disguise":
        actor.inventory = actor.inventory._replace(disguised=True)
    else:
        smoke = world.smoke | {actor.at, *stage.space.view(actor.at, SMOKE_RADIUS, world.doors)}
        state.world = world._replace(smoke=smoke, smoke_until=stage.rounds_on(SMOKE_ROUNDS))


def clear_smoke(stage: Stage, tick: int) -> None:
    """As this tick ends, if its time is up."""
    world = stage.state.world
    if world.smoke and world.smoke_until <= tick:
        stage.state.world = world._replace(smoke=frozenset(), smoke_until=0)
