"""Wraps a trained policy as a bot or a brain. Call these in a plug-in file, and use the name anywhere."""

from collections.abc import Callable

from footpad.bots.bot import Bot
from footpad.envs.controls import Controls, Mask
from footpad.envs.observations import Observation, Observer
from footpad.envs.puppet import Puppet
from footpad.extensions.loader import guarded
from footpad.sim.game import Game
from footpad.sim.minds.brain import Brain
from footpad.sim.minds.intents import Intent
from footpad.sim.minds.senses import Senses
from footpad.sim.moves import Move

Policy = Callable[[Observation, Mask], int]


def policy_bot(name: str, policy: Policy, *, radius: int = 7, own_eyes: bool = False) -> type[Bot]:
    """`policy(observation, action_mask)` gives an action of `Footpad-v0`."""
    choose = guarded(lambda observation, mask: int(policy(observation, mask)), name)

    class PolicyBot(Bot):
        _pending: Move | None = None

        def begin(self, game: Game) -> None:
            self._controls = Controls.of(game.level)

        def move(self, game: Game) -> Move:
            move, self._pending = self._pending, None
            if move:
                return move
            mask = self._controls.mask(game)
            action = choose(Observer.of(game, radius).intruder(game, own_eyes=own_eyes), mask)
            stance, move = self._controls.moves(action) if mask[action] else (None, Move("wait"))
            if stance is None or stance.verb == game.state.stance:
                return move
            self._pending = move
            return stance

    return type("PolicyBot", (PolicyBot,), {"name": name})


def policy_brain(name: str, policy: Policy, *, radius: int = 7) -> type[Brain]:
    """`policy(observation, action_mask)` gives a sentry's action of `parallel_env`."""
    choose = guarded(lambda observation, mask: int(policy(observation, mask)), name)

    class PolicyBrain(Puppet):
        def act(self, senses: Senses) -> Intent:
            observation = Observer.of(senses._stage, radius).sentry(senses._stage, senses._body)
            self.action = choose(observation, self.mask(senses))
            return super().act(senses)

    return type("PolicyBrain", (PolicyBrain,), {"name": name})
