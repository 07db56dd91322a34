"""What the stress run asks of a case, beyond the invariants of each move."""

import random
from math import comb

from footpad.formats.replays import load_replay, save_replay
from footpad.generate.generator import generate
from footpad.planning.solver import solve
from footpad.sim.game import Game
from footpad.sim.goals import GOALS, is_met, still_open
from footpad.sim.replay.playback import play_back, record
from footpad.sim.replay.reenactment import reenact
from invariants import random_run

PLAYS = 24
UNLIKELY = 1e-7
"""Wins that a true chance would give less often than this show the chance to be false."""
_LONGEST_PLAN = 2_000


def check_play(level, seed, most_ticks, folder):
    """A random game keeps the invariants, and its replay file plays the same, by the rules and by events."""
    game, moves = random_run(level, seed, most_ticks)
    save_replay(record(level, seed, moves), folder / "run.replay")
    replay = load_replay(folder / "run.replay")
    playback, shown = play_back(replay), Game(replay.level, seed)
    assert playback.divergence is None, playback.divergence
    for turn, played in zip(replay.turns, playback.games[1:], strict=True):
        reenact(shown, turn.events, turn.ended)
        assert _looks(shown) == _looks(played), (str(turn.move), _looks(shown), _looks(played))
    assert _looks(shown) == _looks(game)
    return game


def _looks(game):
    world = game.state.world
    bodies = [(body.at, body.wounds) for body in game.state.actors.everyone]
    return game.result, game.ticks, bodies, world.doors, world.locked, world.taken, world.alarm.rung


def check_generated(seed, size, difficulty):
    """Its proof is a ghost run, when the dice are kind."""
    made = generate(seed, size, difficulty)
    game = Game(made.level)
    for move in made.proof.moves:
        game.play(f"{move}/force=20,20,20,20")
    assert game.ghost and made.level.loot and made.level.sentries


def check_plans(level, seed, effort, goals=GOALS):
    """Each goal's plan wins as often as it says, and nothing beats the bound. Returns the solutions."""
    start, solutions = Game(level, seed), []
    for goal in goals:
        known = solutions[-1] if solutions else None
        solution = solve(start, goal=goal, effort=effort, known=known)
        assert 0 <= solution.chance <= solution.at_most <= 1, (goal, solution.chance, solution.at_most)
        assert solution.exact or solution.caveats, f"{goal}: not exact, and it does not say why"
        assert not known or solution.chance >= known.chance, f"{goal} is less likely than {known.goal}"
        if solution.chance and not solution.route.bolts:
            assert is_met(goal, solution.route.ahead.game.state), f"{goal}: the plan's own line is no win"
            if not solution.estimate:
                _check_wins(level, solution)
        solutions.append(solution)
    if not solutions[0].estimate and (later := _after_safe_moves(start, seed)):
        better = solve(later, effort=effort)
        assert better.estimate or better.chance <= solutions[0].at_most + 1e-9, (
            "a later start beats the bound"
        )
    return solutions


def _check_wins(level, solution):
    wins = sum(_wins(Game(level, seed), solution) for seed in range(PLAYS))
    p = solution.chance
    odds = [comb(PLAYS, n) * p**n * (1 - p) ** (PLAYS - n) for n in range(PLAYS + 1)]
    # A looser goal's plan may survive a failed roll that its chance does not count.
    too_many = solution.goal == "ghost" and solution.route.ahead.complete and sum(odds[wins:]) < UNLIKELY
    assert sum(odds[: wins + 1]) > UNLIKELY and not too_many, f"{solution.goal}: {wins} of {PLAYS} at {p}"


def _wins(game, solution):
    route, goal = solution.route, solution.goal
    for moves in (route.plan.moves(game) for _ in range(_LONGEST_PLAN)) if route.plan else [route.moves]:
        for move in moves:
            if still_open(goal, game.state):
                game.play(move)
        if not (moves and game.result == "playing" and still_open(goal, game.state)):
            break
    return is_met(goal, game.state)


def _after_safe_moves(start, seed):
    """The game after a few moves that need no luck, if any were found."""
    pick, game = random.Random(seed), start
    for _ in range(12):
        twin = game.copy()
        twin.play(pick.choice(("wait", "wait", "n", "e", "s", "crouch", "open", "force", "douse")))
        if twin.state.ghost and twin.result == "playing" and twin.state.all_drawn == game.state.all_drawn:
            game = twin
    return game if game.ticks else None
