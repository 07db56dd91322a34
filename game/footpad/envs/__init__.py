"""Gymnasium and PettingZoo environments over the game's own engine. Importing this registers them."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise ImportError(
        f"Footpad's environments need {error.name}, which comes with the learn extra. "
        'In Footpad\'s folder, run: pip install ".[learn]"'
    ) from None

from footpad.envs.intruder import FootpadEnv
from footpad.envs.parallel import parallel_env
from footpad.envs.policies import policy_bot, policy_brain
from footpad.envs.rewards import Rewards

gymnasium.register("Footpad-v0", entry_point="footpad.envs:FootpadEnv")
# Under the same name, v1 would make Gymnasium warn of v0, and replace it where no version is named.
gymnasium.register("footpad/Footpad-v1", entry_point="footpad.envs:FootpadEnv", kwargs={"version": 1})
gymnasium.registry["Footpad-v1"] = gymnasium.spec("footpad/Footpad-v1")

__all__ = ["FootpadEnv", "Rewards", "parallel_env", "policy_bot", "policy_brain"]
