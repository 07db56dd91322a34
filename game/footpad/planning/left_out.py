"""What a ghost might do, or the rules might do, that the sweep does not follow."""

from footpad.planning.memory.policy import memory_actions
from footpad.rules.core.defined import Defined
from footpad.rules.core.effects import Fight, Wait
from footpad.rules.core.registry import SHIPPED
from footpad.rules.core.resolver import Action, Resolver
from footpad.sim.actions import situations
from footpad.sim.foresight.hopes import Hopes
from footpad.sim.game import Game

_LIFE_SAVERS = ("potion",)


def tricks(game: Game) -> list[Action]:
    """The ruleset's actions that touch no sentry, and that the sneak has the means for."""
    inventory, planned = game.state.player.inventory, memory_actions(game)
    means = {"self": True, "cell": inventory.stones > 0, "item": bool(inventory.items)}
    return [
        action
        for action in game.rules.actions
        if means.get(action.aim) and action.good and action.name not in planned
    ]


def left_out(game: Game) -> list[str]:
    """Their names. Footpad's own item action goes by those of the items that could hide someone."""
    names = list[str]()
    for action in tricks(game):
        if not game.rules.ships(action.name):
            names.append(action.name)
        elif action.aim == "item":
            names += [item for item in game.state.player.inventory.items if item not in _LIFE_SAVERS]
        elif not is_loud(game, action):
            names.append(action.name)
    return [*dict.fromkeys(names if game.state.sentries else ()), *["force"] * bool(game.state.world.locked)]


def is_loud(game: Game, action: Action) -> bool:
    """Whether it is one of Footpad's own that no ghost can gain by: it starts a fight, or waits one out."""
    situation = situations.for_action(game, game.state.player, None)
    effects = [e for way in Hopes.of(game).branches(action.name, situation) for e in way.value.effects]
    return game.rules.ships(action.name) and any(isinstance(effect, Fight | Wait) for effect in effects)


def only_judges(game: Game) -> bool:
    """Whether it is certain that no roll of a ghost's can harm, blind or move a sentry."""
    return all(
        each.only_judges if isinstance(each, Defined) else each.name in SHIPPED for each in _resolvers(game)
    )


def remembers(game: Game) -> bool:
    """Whether a ghost's chances may change along the way."""
    return bool(game.state.memory) or any(
        each.remembers if isinstance(each, Defined) else each.name not in SHIPPED for each in _resolvers(game)
    )


def _resolvers(game: Game) -> tuple[Resolver, Resolver]:
    return game.rules.stealth, game.rules.takedown
