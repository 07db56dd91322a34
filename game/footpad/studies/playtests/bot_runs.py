"""The two trials of a playtest: solving a level, and one bot's run through it."""

from dataclasses import dataclass

from footpad.bots.bot import MOST_IDLE_MOVES, Bot
from footpad.bots.solver import new_bot
from footpad.errors import FootpadError
from footpad.planning.plan import Plan
from footpad.planning.tactics.attacks import blows
from footpad.rules.core.resolver import UNNOTICED
from footpad.sim.actions.attempts import draft
from footpad.sim.events import PLAYER, Acted, Checked, Event, FightBegan, Moved, Spotted
from footpad.sim.game import Game
from footpad.sim.goals import Goal
from footpad.sim.moves import Move, parse_move
from footpad.sim.queries.offers import action_of
from footpad.sim.setup.level import Level
from footpad.sim.state.actor import SentryActor
from footpad.studies.batches.journal import Record
from footpad.studies.batches.packing import code_digest, level_content


@dataclass(frozen=True)
class Solving:
    level: Level
    goal: Goal = "ghost"

    def content(self) -> str:
        return f"solve {self.goal} {level_content(self.level)}"

    def run(self, seed: int) -> Record:
        from footpad.planning.solver import solve

        solution = solve(Game(self.level, seed), goal=self.goal)
        route = solution.route
        return {
            "chance": str(solution.chance),
            "exact": solution.exact,
            "at_most": str(solution.at_most),
            "caveats": [*(barrier.reason for barrier in solution.barriers), *solution.caveats],
            "moves": route.words if route else "",
            "ticks": route.ticks if route else 0,
            "plan": route and route.plan,
        }


@dataclass(frozen=True)
class BotRun:
    level: Level
    bot: type[Bot]
    route: tuple[Move, ...]
    most_ticks: int
    plan: Plan | None = None
    goal: Goal = "ghost"

    def content(self) -> str:
        about = self.bot.name, code_digest([self.bot]), self.route, self.most_ticks, self.goal
        return f"play {about} {level_content(self.level)}"

    def run(self, seed: int) -> Record:
        game, bot = Game(self.level, seed), new_bot(self.bot, seed, self.route, self.plan, self.goal)
        moves: list[Move] = []
        events: list[Event] = []
        weighed: list[dict[str, float]] = []
        idle = 0
        bot.begin(game)
        while game.result == "playing" and game.ticks < self.most_ticks:
            if (move := bot.move(game)) is None:
                break
            moves.append(_as_move(move))
            weighed += _choice_of_blows(game, moves[-1])
            before = game.ticks
            events += game.play(moves[-1])
            idle = idle + 1 if game.ticks == before else 0
            if idle > MOST_IDLE_MOVES:
                raise FootpadError(f"the bot is stuck on moves that take no time, such as {moves[-1]}.")
        ending = {"result": game.result, "ghost": game.ghost, "quiet": game.quiet, "ticks": game.ticks}
        return ending | {"moves": " ".join(map(str, moves)), "weighed": weighed} | _story(game, events)


def _as_move(move: object) -> Move:
    if isinstance(move, str):
        return parse_move(move)
    if not isinstance(move, Move):
        raise FootpadError(f"the bot returned {move!r:.60}. It must return a move, such as 'ne', or None.")
    return move


def _choice_of_blows(game: Game, move: Move) -> list[dict[str, float]]:
    """If the move is a blow: the chance that each possible one would fell the same target."""
    action = action_of(game, move)
    if action is None or action.kind == "other" or game.refusal(move):
        return []
    target = draft(game, game.state.player, move).parties.target
    if not isinstance(target, SentryActor):
        return []
    return [{blow.action: float(blow.fells) for blow in blows(game, target)}]


def _story(game: Game, events: list[Event]) -> Record:
    """Cells are numbered in reading order."""
    width, alarm = game.space.width, False
    walked, takedowns, actions = set(), [], []
    noticed: tuple[int, int, int] | None = None
    members = game.survey.members if game.survey.sneaks_as_party else (PLAYER,)
    for event in events:
        if type(event) is Moved:
            if event.who in members:
                walked.add(event.end[1] * width + event.end[0])
        elif isinstance(event, Spotted | Checked):
            failed = isinstance(event, Spotted) or event.outcome != UNNOTICED
            if failed and noticed is None and event.who in members:
                noticed = event.who, event.watcher, event.at[1] * width + event.at[0]
        elif isinstance(event, Acted) and event.who in members:
            actions.append((event.action, event.good))
            kind = game.rules.action(event.action).kind
            if event.good and event.target and kind != "other":
                victim = game.body(event.target)
                if kind == "takedown" or (victim.down and victim.at == event.at):
                    takedowns.append((event.target, event.at[1] * width + event.at[0]))
        alarm = alarm or type(event) is FightBegan
    return {
        "alarm": alarm,
        "walked": sorted(walked),
        "noticed": noticed,
        "takedowns": list(dict(takedowns).values()),
        "actions": actions,
    }
