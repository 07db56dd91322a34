"""Wraps a trained policy as a bot or a brain. Call these in a plug-in file, and use the name anywhere."""

from collections.abc import Callable
from functools import partial
from typing import Any

from footpad import limits
from footpad.api import arguments
from footpad.bots.bot import BOTS, Bot
from footpad.envs.controls import Controls, Mask
from footpad.envs.flags import observer_kind
from footpad.envs.observations import Observation, Observer
from footpad.envs.party import OrderCount
from footpad.envs.puppet import Puppet
from footpad.extensions.loader import guarded
from footpad.extensions.made_classes import made_class
from footpad.sim.game import Game
from footpad.sim.minds.brain import BRAINS, Brain
from footpad.sim.minds.intents import Intent
from footpad.sim.minds.senses import Senses
from footpad.sim.moves import Move
from footpad.sim.turns.sentry_senses import SentrySenses

Policy = Callable[[Observation, Mask], int]


def policy_bot(
    name: str, policy: Policy, *, radius: int = 7, own_eyes: bool = False, version: int = 0
) -> type[Bot]:
    """`policy(observation, action_mask)` gives an action of `Footpad-v0`, or of `Footpad-v1` by `version`."""
    own_eyes, kind = arguments.flag("own_eyes", own_eyes), observer_kind(version)
    return BOTS.add(name, _bot(name, *_checked(policy, radius), own_eyes, kind))


def _checked(policy: Policy, radius: int) -> tuple[Policy, int]:
    if not callable(policy):
        raise arguments.wrong("policy", "a function of an observation and a mask", policy)
    return policy, arguments.whole("radius", radius, 1, limits.VIEW_RADIUS)


def _bot(name: str, policy: Policy, radius: int, own_eyes: bool, kind: type[Observer] = Observer) -> Any:
    choose = guarded(lambda observation, mask: int(policy(observation, mask)), name)

    class PolicyBot(Bot):
        _pending: Move | None = None

        def begin(self, game: Game) -> None:
            self._controls, self._given = Controls.of(game.level), OrderCount()

        def move(self, game: Game) -> Move:
            move, self._pending = self._pending, None
            if move:
                return move
            mask = self._controls.mask(game, self._given)
            action = choose(kind.of(game, radius).intruder(game, own_eyes=own_eyes), mask)
            if action in self._controls.orders and mask[action]:
                self._given.add(game)
            stance, move = self._controls.moves(game, action) if mask[action] else (None, Move("wait"))
            if stance is None or stance.verb == game.state.player.stance:
                return move
            self._pending = move
            return stance

    return made_class(
        partial(_bot, name, policy, radius, own_eyes, kind), "PolicyBot", (PolicyBot,), name=name
    )


def policy_brain(name: str, policy: Policy, *, radius: int = 7) -> type[Brain]:
    """`policy(observation, action_mask)` gives a sentry's action of `parallel_env`."""
    return BRAINS.add(name, _brain(name, *_checked(policy, radius)))


def _brain(name: str, policy: Policy, radius: int) -> Any:
    choose = guarded(lambda observation, mask: int(policy(observation, mask)), name)

    class PolicyBrain(Puppet):
        def act(self, senses: Senses) -> Intent:
            assert isinstance(senses, SentrySenses)
            observation = Observer.of(senses._stage, radius).sentry(senses._stage, senses._body)
            self.action = choose(observation, self.mask(senses))
            return super().act(senses)

    return made_class(partial(_brain, name, policy, radius), "PolicyBrain", (PolicyBrain,), name=name)
