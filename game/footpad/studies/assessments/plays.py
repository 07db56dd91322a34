"""The trials of an assessment: one sneak's run, from a moment of the patrols that its seed draws."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from footpad.bots.bot import MOST_IDLE_MOVES, Bot
from footpad.bots.styles import Rusher
from footpad.bots.watchful.bot import Watchful
from footpad.sim.events import Event
from footpad.sim.game import Game
from footpad.sim.goals import GOALS, is_met
from footpad.sim.setup.level import Level
from footpad.studies.assessments.blind.path import BlindPath
from footpad.studies.assessments.blind.walker import Walker
from footpad.studies.assessments.setting_off import set_off
from footpad.studies.assessments.squads import Squads, random_moment
from footpad.studies.batches.journal import Record
from footpad.studies.batches.packing import code_digest, level_content

_LEAST_TICKS = 500
_TICKS_PER_STEP = 6
_MOVE_WORK, _ROUSED_WORK = 20, 30
_PATROLS = WeakValueDictionary[str, Squads]()
"""A trial is sent with a bare copy of its level. This spares a process rehearsing the patrols for each."""


class _Bolter(Rusher):
    """Runs for the loot and the exit, round the sentries if it can."""

    dodges = True


def walk_work(level: Level, path: BlindPath) -> int:
    """A run's `work`, if it is blind and nobody notices it."""
    return len(path.cells) * (len(level.survey.members) * _MOVE_WORK + 2 * len(level.sentries))


@dataclass(frozen=True)
class Run:
    """Without a bot the sneak is blind. It keeps to the path, and makes a dash for it once it is hunted."""

    level: Level
    path: BlindPath
    bot: type[Bot] | None = None
    ghost_only: bool = False
    """Stop as soon as it is no ghost run."""
    without: int | None = None
    doused: int = 0
    token: str = field(init=False)
    """Equal for trials on the very same level."""

    def __post_init__(self) -> None:
        patrols = Squads.of(self.level)
        _PATROLS[patrols.token] = patrols
        object.__setattr__(self, "token", patrols.token)

    def content(self) -> str:
        bot = self.bot and (self.bot.name, code_digest([self.bot]))
        about = self.path, bot, self.ghost_only, self.without, self.doused
        return f"assess {about} {level_content(self.level)}"

    def run(self, seed: int) -> Record:
        patrols = _PATROLS.get(self.token) or Squads.of(self.level)
        _PATROLS[self.token] = patrols
        squads = patrols.squads(self.without)
        moment = random_moment(self.level, patrols.squads(), seed)
        clock = moment % self.level.rules.world.round
        game = set_off(patrols, dict.fromkeys(squads, moment), clock, seed=seed, doused=self.doused)
        walker = Walker(self.path, bumped=not game.state.ghost)
        slip = None if game.state.ghost else walker.slip(game, game.events)
        limit = game.ticks + max(_LEAST_TICKS, _TICKS_PER_STEP * len(self.path.cells))
        work, bot = 0, (self.bot or _Bolter)(seed)
        for events in self._moves(game, walker, bot):
            work += self._work(game)
            if slip is None and not game.state.ghost:
                slip = walker.slip(game, events)
            if game.result != "playing" or game.ticks >= limit or (slip and self.ghost_only):
                break
        work += bot.work if isinstance(bot, Watchful) else 0
        goals: Record = {goal: is_met(goal, game.state) for goal in GOALS}
        return {**goals, "slip": slip and tuple(slip), "work": work, "late": game.result == "playing"}

    def _work(self, game: Game) -> int:
        """What a move took, in ticks of one sentry on its patrol."""
        sentries, party = game.state.sentries, len(game.state.actors.subjects)
        roused = sum(sentry.mood != "calm" for sentry in sentries)
        return party * _MOVE_WORK + 2 * len(sentries) + _ROUSED_WORK * roused

    def _moves(self, game: Game, walker: Walker, bot: Bot) -> Iterator[list[Event]]:
        while not self.bot and game.state.fight is None and (events := walker.play(game)) is not None:
            yield events
        idle = 0
        bot.begin(game)
        while idle < MOST_IDLE_MOVES and (move := bot.move(game)) is not None:
            before = game.ticks
            yield game.play(move)
            idle = idle + 1 if game.ticks == before else 0
