"""What the two environments share: their levels, rewards, limit and screen."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from footpad.api import arguments
from footpad.api import levels as api
from footpad.envs.controls import Controls
from footpad.envs.rewards import Rewards
from footpad.errors import FootpadError, unknown
from footpad.sim.game import Game
from footpad.sim.setup.level import Level

if TYPE_CHECKING:
    from footpad.ui.pictures.viewer import Viewer

LevelSource = str | Path | api.Level
RENDER_MODES = ["human", "rgb_array"]
FRAMES_A_SECOND = 8


class EnvSetup:
    def __init__(
        self,
        level: LevelSource | Sequence[LevelSource],
        options: api.LevelOptions,
        rewards: Rewards | Mapping[str, float] | None,
        render_mode: str | None,
    ) -> None:
        if render_mode is not None and arguments.text("render_mode", render_mode) not in RENDER_MODES:
            raise FootpadError(unknown("render mode", render_mode, RENDER_MODES))
        self.levels: list[Level] = [each._level for each in api.load_levels("level", level, **options)]
        if len({each.survey.sneaks_as_party for each in self.levels}) > 1:
            raise FootpadError("a party has more actions than a lone sneak. Give levels of only one kind.")
        if len({Controls.of(each).names for each in self.levels}) != 1:
            raise FootpadError("give at least one level, and for several, one set of rules with rules=.")
        self.action_names = Controls.of(self.levels[0]).names
        self.rewards = rewards if isinstance(rewards, Rewards) else _rewards(rewards)
        self.render_mode = render_mode
        self._viewer: Viewer | None = None

    def __getstate__(self) -> dict[str, object]:
        """A copy opens its own window."""
        return vars(self) | {"_viewer": None}

    def new_game(self, random: np.random.Generator) -> Game:
        return Game(self.levels[random.integers(len(self.levels))], int(random.integers(2**62)))

    def render(self, game: Game) -> np.ndarray | None:
        if self.render_mode == "rgb_array":
            from footpad.ui.pictures.stills import as_array

            return as_array(game)
        if self.render_mode == "human":
            from footpad.ui.pictures.viewer import Viewer

            self._viewer = self._viewer or Viewer(FRAMES_A_SECOND)
            self._viewer.show(game)
        return None

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
        self._viewer = None


def _rewards(table: object) -> Rewards:
    values, known = (
        arguments.entries("rewards", table, '{"loot": 1}'),
        [each.name for each in fields(Rewards)],
    )
    for key in values.keys() - known:
        raise FootpadError(unknown("reward", key, known))
    return Rewards(**values)
