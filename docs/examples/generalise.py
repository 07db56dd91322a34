"""MaskablePPO learns to ghost generated levels, and is scored on others against the planner's optimum.

usage: python docs/examples/generalise.py [STEPS]    (after: pip install sb3-contrib)
"""

import sys
from statistics import fmean, stdev

import gymnasium
import numpy as np

import footpad

TRAINING, UNSEEN, RUNS = range(60), range(1000, 1040), 5
WAY, WALK, LOOT = slice(10, 12), 12, 8  # places in `facts`
CREEPING = [*range(8, 16), 25]
STEPS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


class Nearer(gymnasium.Wrapper):
    """Pays for getting nearer to the loot or the exit. A win alone comes too seldom to learn from."""

    def action_masks(self):
        return creeping(self.unwrapped.action_masks())

    def reset(self, **options):
        observation, info = self.env.reset(**options)
        self.facts = observation["facts"]
        return observation, info

    def step(self, action):
        observation, reward, *rest = self.env.step(action)
        before, self.facts = self.facts, observation["facts"]
        if before[LOOT] == self.facts[LOOT]:
            reward += 5 * (before[WALK] - self.facts[WALK])
        return observation, reward, *rest


def creeping(mask):
    """Only the crouched steps and the crouched wait: there is far less to try than with all the actions."""
    return mask.astype(bool) & np.isin(np.arange(len(mask)), CREEPING)


def make(levels):
    return gymnasium.make("footpad.envs:Footpad-v1", level=levels, radius=3, ghost_only=True, max_ticks=300)


def generated(seeds):
    return [footpad.generate_level(seed, difficulty=1) for seed in seeds]


def train(levels, steps):
    import torch
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import DummyVecEnv

    torch.set_num_threads(1)
    envs = DummyVecEnv([lambda: Nearer(make(levels))] * 32)
    model = MaskablePPO(
        "MultiInputPolicy", envs, n_steps=64, batch_size=256, n_epochs=4, seed=0, device="cpu"
    )
    model.learn(steps)
    return lambda observation, mask: model.predict(observation, action_masks=creeping(mask))[0]


def blindly(observation, mask):
    """Creeps along the shortest way, whoever is looking."""
    way = tuple(observation["facts"][WAY])
    return 8 + STEPS.index(way) if way in STEPS else 24


def at_random(observation, mask, random=np.random.default_rng(0)):  # noqa: B008
    return random.choice(np.flatnonzero(creeping(mask)))


def ghost_rate(policy, level, runs=RUNS):
    env, ghosts = make(level), 0
    for seed in range(runs):
        (observation, info), over, timed_out = env.reset(seed=seed), False, False
        while not (over or timed_out):
            observation, _, over, timed_out, info = env.step(policy(observation, info["action_mask"]))
        ghosts += info["ghost"]
    return ghosts / runs


def report(name, rates):
    """The mean over levels, give or take two standard errors."""
    print(f"{name}: {fmean(rates):.0%} ± {2 * stdev(rates) / len(rates) ** 0.5:.0%}")


def main(steps=300_000):
    known, unseen = generated(TRAINING), generated(UNSEEN)
    learnt = train(known, int(steps))
    report("MaskablePPO, on the levels it trained on", [ghost_rate(learnt, level) for level in known])
    for name, policy in (("MaskablePPO", learnt), ("the shortest way", blindly), ("random", at_random)):
        report(f"{name}, on unseen levels", [ghost_rate(policy, level) for level in unseen])
    solutions = [footpad.solve(level) for level in unseen]
    proved = sum(solution.exact for solution in solutions)
    report(f"the planner, proved best on {proved} of them", [float(each.chance) for each in solutions])


if __name__ == "__main__":
    main(*sys.argv[1:])
