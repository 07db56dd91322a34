"""`Footpad-v0` and `Footpad-v1`: the agent is the intruder."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, Self, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from footpad import limits
from footpad.api import arguments
from footpad.api.levels import LevelOptions
from footpad.envs import party
from footpad.envs.controls import Controls
from footpad.envs.flags import observer_kind
from footpad.envs.observations import Observation
from footpad.envs.rewards import Rewards
from footpad.envs.setup import FRAMES_A_SECOND, RENDER_MODES, EnvSetup, LevelSource
from footpad.sim.events import Event
from footpad.sim.game import Game


class FootpadEnv(gymnasium.Env[Observation, np.int64]):
    """A step is one move. An action that is not possible waits a tick instead."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": FRAMES_A_SECOND}  # noqa: RUF012

    def __init__(
        self,
        level: LevelSource | Sequence[LevelSource] = "gatehouse",
        *,
        radius: int = 7,
        own_eyes: bool = False,
        rewards: Rewards | Mapping[str, float] | None = None,
        max_ticks: int = 500,
        ghost_only: bool = False,
        render_mode: str | None = None,
        version: int = 0,
        **options: Unpack[LevelOptions],
    ) -> None:
        self._setting = EnvSetup(level, options, rewards, render_mode)
        self._radius = radius = arguments.whole("radius", radius, 1, limits.VIEW_RADIUS)
        self._max_ticks = arguments.number("max_ticks", max_ticks, 0)
        self._own_eyes = arguments.flag("own_eyes", own_eyes)
        self._ghost_only = arguments.flag("ghost_only", ghost_only)
        self._observer_kind = observer_kind(version)
        self._adopt(Game(self._setting.levels[0]))
        self._mask, self.render_mode = self._controls.mask(self._game), render_mode
        self.action_names = self._setting.action_names
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = self._observer_kind.space(radius)

    def __copy__(self) -> Self:
        return deepcopy(self)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else arguments.whole("seed", seed, 0))
        self._adopt(self._setting.new_game(self.np_random))
        return self._look()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game, setting, state = self._game, self._setting, self._game.state
        number, began = arguments.whole("the action", action, 0, len(self._mask) - 1), state.tick
        events: Sequence[Event]
        if self._controls.orders:
            events = self._play_for_party(number)
        else:
            events = game.play(self._controls.begin(game, number) if self._mask[number] else "wait")
        reward = setting.rewards.earned(events, state.tick - began)
        noticed = self._ghost_only and not state.ghost and state.result == "playing"
        over = noticed or state.result != "playing"
        observation, info = self._look()
        reward += setting.rewards.caught * noticed
        return observation, reward, over, not over and state.tick >= self._max_ticks, info

    def _play_for_party(self, number: int) -> Sequence[Event]:
        """Returns the events that earn rewards."""
        game, possible, unfound = self._game, self._mask[number], party.loot_unfound(self._game)
        if possible and number in self._controls.orders:
            self._given.add(game)
        return party.rewarded(
            game, game.play(self._controls.begin(game, number) if possible else "wait"), unfound
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """The same as `info["action_mask"]`, under the name that sb3-contrib asks for."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        return self._setting.render(self._game)

    def close(self) -> None:
        self._setting.close()

    def _adopt(self, game: Game) -> None:
        self._game, self._controls, self._observer = (
            game,
            Controls.of(game.level),
            self._observer_kind.of(game, self._radius),
        )
        self._given = party.OrderCount()

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        game, state = self._game, self._game.state
        self._mask = mask = self._controls.mask(game, self._given)
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": mask, "result": state.result, "ghost": game.ghost, "ticks": state.tick}
        return self._observer.intruder(game, own_eyes=self._own_eyes), info
