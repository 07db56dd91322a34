"""Headless ticks on a quiet 32×32 level with 4 sentries, beside MiniGrid-FourRooms steps.

Both take seeded random steps, and reset when an episode ends. `steps` measures the environments.
"""

import random

from arenas import best_seconds, rooms
from steps import stepper

from footpad.formats.level.levels import level_from_text
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.space.cells import DIRECTIONS

STEPS = 4000
EPISODE = 100
"""As long as a FourRooms episode."""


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
    step = stepper("MiniGrid-FourRooms-v0")

    def minigrid():
        step(STEPS)
        return STEPS

    peer, ours = best_seconds(minigrid, ticker(level_from_text(rooms(32, sentries=4))))
    print(f"MiniGrid-FourRooms step: {peer * 1e6:.0f} µs")
    print(f"headless tick, 32×32, 4 sentries: {ours * 1e6:.1f} µs ({peer / ours:.1f}× MiniGrid)")


if __name__ == "__main__":
    main()
