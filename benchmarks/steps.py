"""`gymnasium.make` at its defaults on every shipped level, beside MiniGrid-FourRooms, in CPU time.

Both take uniformly random actions, possible or not, and reset when an episode ends. Each level starts with
empty caches, and all after its first reset counts: nothing is warmed up, and no best time is picked.
"""

import random
import sys
from pathlib import Path
from statistics import fmean, geometric_mean
from tempfile import TemporaryDirectory
from time import process_time

import gymnasium
import minigrid

from footpad.formats.level.levels import load_level, shipped_levels

TURNS = 10
STEPS = 2000
"""In each turn. The peer takes a tenth as many, which is enough for its steady pace."""
DEFAULT = "gatehouse"


def stepper(name, **options):
    """A function that takes so many more steps, and gives the seconds that each took."""
    env, pick = gymnasium.make(name, **options), random.Random(0)
    env.reset(seed=0)

    def run(steps):
        actions = pick.choices(range(env.action_space.n), k=steps)
        began = process_time()
        for action in actions:
            _, _, over, timed_out, _ = env.step(action)
            if over or timed_out:
                env.reset()
        return (process_time() - began) / steps

    return run


def beside_peer(peer, name, level, title=None):
    """How many times as fast as the peer it is: over all its steps, and over the first turn's."""
    ours = stepper(f"footpad.envs:{name}", level=level)
    own, peers = zip(*((ours(STEPS), peer(STEPS // 10)) for _ in range(TURNS)), strict=True)
    mine, theirs = fmean(own), fmean(peers)
    times = f"{mine * 1e6:4.0f} µs, MiniGrid {theirs * 1e6:3.0f} µs"
    print(f"{title or level:22}{name} {times}: {theirs / mine:.2f}×", flush=True)
    return theirs / mine, theirs / own[0]


def bare_step(peer):
    """What is left with no sentry, no stone and no room to move: the tick, the observation and the mask."""
    with TemporaryDirectory() as folder:
        (level := Path(folder, "cell.toml")).write_text('stones = 0\nmap = "@#>"')
        beside_peer(peer, "Footpad-v0", level, "An empty cell")


def main(levels=()):
    print(f"MiniGrid {minigrid.__version__}")  # 3.4 is three times as fast as 3.3.
    peer = stepper("MiniGrid-FourRooms-v0")
    peer(STEPS)
    bare_step(peer)
    levels = levels or [name for name in shipped_levels() if load_level(name, playable=False).start]
    for name in ("Footpad-v0", "Footpad-v1"):
        ratios, cold = zip(*(beside_peer(peer, name, level) for level in levels), strict=True)
        ranked = sorted(zip(ratios, levels, strict=True))
        if DEFAULT in levels:
            print(f"{name} on its default level, {DEFAULT}: {ratios[levels.index(DEFAULT)]:.2f}× MiniGrid")
        print(f"Geometric mean of {len(levels)} levels: {geometric_mean(ratios):.2f}×")
        print(f"The same over only the first {STEPS:,} steps: {geometric_mean(cold):.2f}×")
        print("Slowest, {1}: {0:.2f}×. Fastest, {3}: {2:.2f}×\n".format(*ranked[0], *ranked[-1]))


if __name__ == "__main__":
    main(sys.argv[1:])
