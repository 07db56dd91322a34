"""Headless ticks and Footpad-v0 steps on 32×32 with 4 sentries, beside MiniGrid-FourRooms steps.

Every side takes seeded random steps, and resets when its episode ends.
"""

import random
import tempfile
from pathlib import Path

import gymnasium
import minigrid  # noqa: F401 - registers its environments
from arenas import best_seconds, rooms

from footpad.formats.level.levels import level_from_text
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.space.cells import DIRECTIONS

STEPS = 4000
EPISODE = 100
"""As long as a FourRooms episode."""


def stepper(name, actions, **options):
    env, pick = gymnasium.make(name, **options), random.Random(0)
    env.reset(seed=0)
    script = [pick.randrange(actions or env.action_space.n) for _ in range(STEPS)]

    def run():
        for action in script:
            _, _, over, timed_out, _ = env.step(action)
            if over or timed_out:
                env.reset()
        return STEPS

    return run


def ticker(level):
    """A step into a wall takes time here but no tick, so it counts against Footpad."""
    script = [Move(verb) for verb in random.Random(0).choices([*DIRECTIONS, "wait"], k=STEPS)]

    def run():
        game, ticks = Game(level), 0
        for move in script:
            game.play(move)
            if game.result != "playing" or game.ticks >= EPISODE:
                ticks += game.ticks
                game = Game(level, ticks)
        return ticks + game.ticks

    return run


def main():
    text = rooms(32, sentries=4)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "rooms.toml").write_text(text)
        peer, ticks, steps, anything = best_seconds(
            stepper("MiniGrid-FourRooms-v0", None),
            ticker(level_from_text(text)),
            stepper("footpad.envs:Footpad-v0", 8, level=file, max_ticks=EPISODE),
            stepper("footpad.envs:Footpad-v0", None, level=file, max_ticks=EPISODE),
        )
    print(f"MiniGrid-FourRooms step: {peer * 1e6:.0f} µs")
    for label, ours in (
        ("headless tick", ticks),
        ("Footpad-v0 step, walking", steps),
        ("Footpad-v0 step, any action", anything),
    ):
        print(f"{label}, 32×32, 4 sentries: {ours * 1e6:.1f} µs ({peer / ours:.1f}× MiniGrid)")


if __name__ == "__main__":
    main()
