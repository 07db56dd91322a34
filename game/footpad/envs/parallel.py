"""The PettingZoo environment: the agents are the sentries, the intruder, or both."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any, Literal, Self, Unpack

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from footpad import limits
from footpad.api import arguments
from footpad.api.levels import LevelOptions
from footpad.bots.bot import Bot, bot_kind
from footpad.bots.solver import new_bot
from footpad.envs import party
from footpad.envs.controls import Controls
from footpad.envs.observations import Observation, Observer
from footpad.envs.puppet import ACTIONS, Puppet
from footpad.envs.rewards import Rewards
from footpad.envs.setup import FRAMES_A_SECOND, RENDER_MODES, EnvSetup, LevelSource
from footpad.errors import FootpadError, unknown
from footpad.planning.plan import Route
from footpad.planning.solver import solve
from footpad.sim.events import Event
from footpad.sim.game import Game
from footpad.sim.minds.brain import BrainSpec
from footpad.sim.moves import Move, parse_move

INTRUDER = "intruder"
_SIDES = ("both", "sentries", INTRUDER)
_WAIT = Move("wait")
_FREE_MOVES = 4
Infos = dict[str, dict[str, Any]]


class parallel_env(ParallelEnv[str, Observation, int]):  # type: ignore[misc]
    """A step is one tick, or one order to a party. It is named as PettingZoo's own environments are."""

    metadata = {"name": "footpad_v0", "render_modes": RENDER_MODES, "render_fps": FRAMES_A_SECOND}  # noqa: RUF012

    def __init__(
        self,
        level: LevelSource | Sequence[LevelSource] = "gatehouse",
        *,
        agents: Literal["both", "sentries", "intruder"] = "both",
        bot: str = "cautious",
        radius: int = 7,
        rewards: Rewards | Mapping[str, float] | None = None,
        max_ticks: int = 500,
        render_mode: str | None = None,
        **options: Unpack[LevelOptions],
    ) -> None:
        if arguments.text("agents", agents) not in _SIDES:
            raise FootpadError(unknown("side", agents, _SIDES))
        radius = arguments.whole("radius", radius, 1, limits.VIEW_RADIUS)
        self._setting = setting = EnvSetup(level, options, rewards, render_mode)
        self._bot_kind = bot_kind(arguments.text("bot", bot)) if agents == "sentries" else None
        self._routes: dict[int, Route | None] = {}
        self._bot: Bot | None = None
        self._scripted = list(setting.levels)
        if agents != INTRUDER:
            puppet = BrainSpec("puppet", Puppet, Puppet.Settings())
            setting.levels = [
                replace(each, sentries=tuple(replace(sentry, brain=puppet) for sentry in each.sentries))
                for each in setting.levels
            ]
        most = 0 if agents == INTRUDER else max(len(each.sentries) for each in setting.levels)
        self._numbers = {INTRUDER: 0} if agents != "sentries" else {}
        self._numbers |= {f"sentry_{number}": number for number in range(1, most + 1)}
        self.possible_agents = list(self._numbers)
        self.agents: list[str] = []
        self.action_names = {a: ACTIONS if n else setting.action_names for a, n in self._numbers.items()}
        self._observation_spaces = {agent: Observer.space(radius) for agent in self._numbers}
        self._action_spaces = {a: spaces.Discrete(len(names)) for a, names in self.action_names.items()}
        self._radius, self.render_mode = radius, render_mode
        self._max_ticks = arguments.number("max_ticks", max_ticks, 0)
        self._random = np.random.default_rng()
        self._game, self._given = Game(setting.levels[0]), party.OrderCount()

    def __copy__(self) -> Self:
        return deepcopy(self)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[self._known(agent)]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        if seed is not None:
            try:
                self._random = np.random.default_rng(seed)
            except (TypeError, ValueError):
                raise arguments.wrong("seed", "a whole number of at least 0", seed) from None
        self._game = game = self._setting.new_game(self._random)
        self._given = party.OrderCount()
        self.agents = [agent for agent, number in self._numbers.items() if number <= len(game.state.sentries)]
        if self._bot_kind:
            place = self._setting.levels.index(game.level)
            route = self._route(place) if self._bot_kind.needs_route else None
            self._bot = new_bot(
                self._bot_kind, game.seed, route.moves if route else (), route.plan if route else None
            )
            self._bot.begin(game)
        return self._look()

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        game, state = self._game, self._game.state
        if not isinstance(actions, Mapping):
            raise arguments.wrong("actions", 'a dict, such as {"intruder": 0}', actions)
        for agent in self.agents:
            arguments.whole(f"{agent}'s action", actions.get(agent, 0), 0, len(self.action_names[agent]) - 1)
            if number := self._numbers[agent]:
                self._puppet(number).action = int(actions.get(agent, 0))
        began, unfound = state.tick, party.loot_unfound(game) if game.survey.sneaks_as_party else 0
        events = party.rewarded(game, self._tick(actions.get(INTRUDER)), unfound)
        # A step after the end passes no tick either, and is charged as ever.
        earned = self._setting.rewards.earned(events, int(state.tick > began or state.result != "playing"))
        observations, infos = self._look()
        rewards = {agent: earned if agent == INTRUDER else -earned for agent in self.agents}
        # The intruder plays on when a member of its party dies.
        dead = {a for a in self.agents if a != INTRUDER and game.body(self._numbers[a]).dead}
        over = {agent: state.result != "playing" or agent in dead for agent in self.agents}
        timed_out = {agent: not over[agent] and state.tick >= self._max_ticks for agent in self.agents}
        self.agents = [agent for agent in self.agents if not (over[agent] or timed_out[agent])]
        return observations, rewards, over, timed_out, infos

    def render(self) -> np.ndarray | None:
        return self._setting.render(self._game)

    def close(self) -> None:
        self._setting.close()

    def _known(self, agent: str) -> str:
        if arguments.text("agent", agent) not in self._numbers:
            raise FootpadError(unknown("agent", agent, self._numbers))
        return agent

    def _route(self, place: int) -> Route | None:
        """Bots that follow the solver plan against the level's own patrols."""
        if place not in self._routes:
            self._routes[place] = solve(Game(self._scripted[place])).route
        return self._routes[place]

    def _puppet(self, number: int) -> Puppet:
        brain = self._game.state.sentries[number - 1].brain
        assert isinstance(brain, Puppet)
        return brain

    def _tick(self, action: int | None) -> list[Event]:
        game, began, events = self._game, self._game.ticks, []
        controls = Controls.of(game.level)
        if action is not None and int(action) in controls.orders:
            if controls.mask(game, self._given)[int(action)]:
                self._given.add(game)
                return game.step(controls.begin(game, int(action)))
        elif action is not None and not game.busy:
            events += game.step(controls.begin(game, int(action)))
        for _ in range(_FREE_MOVES * (len(game.survey.members) if controls.orders else 1)):
            if self._bot and game.ticks == began and not game.busy:
                move = self._bot.move(game) or _WAIT
                events += game.step(parse_move(move) if isinstance(move, str) else move)
        return events + game.step(_WAIT) if game.ticks == began else events

    def _look(self) -> tuple[dict[str, Observation], Infos]:
        game, observations, infos = self._game, {}, {}
        observer = Observer.of(game, self._radius)
        for agent in self.agents:
            if number := self._numbers[agent]:
                observations[agent] = observer.sentry(game, game.state.sentries[number - 1])
                infos[agent] = {"action_mask": self._puppet(number).mask(game.senses[number - 1])}
            else:
                observations[agent] = observer.intruder(game, own_eyes=True)
                infos[agent] = {"action_mask": Controls.of(game.level).mask(game, self._given)}
        if self.render_mode == "human":
            self.render()
        return observations, infos
