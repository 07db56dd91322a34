"""Walking a way with care: watching first, timing the gaps, and peeking at doors and corners."""

import numpy as np

from footpad.bots.doors import DOOR_TICKS, door_to_shut
from footpad.bots.floor import Floor, Prices, Way
from footpad.bots.lookahead import column
from footpad.bots.preparing import best_preparation
from footpad.bots.watchful.gazes import PLAIN, Scene, gaze, standing_prices
from footpad.bots.watchful.lookout import Lookout
from footpad.bots.watchful.rounds import Look, Rounds
from footpad.bots.watchful.timing import Step, Timing
from footpad.rules.core.situation import Stance
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.perception.clues import shows_on
from footpad.space.cells import DIRECTIONS, Cell, Direction, adjacent, bits, distance, squares, toward

Order = tuple[Stance, Move]

_LOOKS_AHEAD = 6
_REROUTES_EVERY = 10
_TRUSTED = 8
"""Ticks of a plan that are followed, if nothing surprises it."""
_CARELESS = 10
_SAFE = 8
"""A price below which a cell will do to wait on."""
_FRESH_PEEK = {"door": 3, "corner": 24}
_MOVES = {direction: Move(direction) for direction in DIRECTIONS}
_TIMING_WORK, _SEARCH_WORK, _PLACES_PER_WORK = 70, 60, 30
_WAIT = Move("wait")


class Sneaking:
    """`study` is how many ticks it will spend on learning one sentry's round."""

    def __init__(self, game: Game, lookout: Lookout, study: int, taste: int) -> None:
        self.lookout, self.floor, self._study = lookout, Floor.of(game), study
        self.taste, self.studying = taste, False
        self._studied: dict[int, int] = {}
        self._peeked: dict[Cell, int] = {}
        self._steps: dict[int, Step] = {}
        self._priced: dict[int, tuple[object, Prices]] = {}
        self._goals: tuple[Cell, ...] = ()
        self._way: Way | None = None
        self._routed_at = 0
        self._routed_by: object = None
        self.work = 0
        """What its thinking has taken, in ticks of one sentry on its patrol."""

    def rethink(self) -> None:
        self._steps = {}

    def scene(self, game: Game) -> Scene:
        """With every door open, since any may be by the time that it matters."""
        state = game.state
        return Scene(
            game.space.every_door, self.lookout.doused, state.world.smoke, state.player.inventory.disguised
        )

    def prices(self, game: Game, rounds: Rounds) -> Prices:
        key = self._knowledge(game, rounds), self.scene(game)
        if rounds.number not in self._priced or self._priced[rounds.number][0] != key:
            prices = standing_prices(game, self.scene(game), rounds)
            self._priced[rounds.number] = key, prices if rounds.at_ease(game.ticks) else prices // 32
        return self._priced[rounds.number][1]

    def all_prices(self, game: Game) -> Prices:
        """Each follower runs the same risks again."""
        prices = (self.prices(game, each) for each in self.lookout.known.values())
        return sum(prices, np.zeros(self.floor.size)) * (1 + len(column(game)))

    def way(self, game: Game, goals: tuple[Cell, ...], *, afresh: bool = False) -> Way:
        """The way that it is taking. `afresh` lets what it has learnt since change that."""
        if goals != self._goals or self._way is None:
            self._goals, self._way, self._steps, self._routed_by = (
                goals,
                self.floor.way(goals, self.taste),
                {},
                None,
            )
            afresh = bool(self.lookout.known)
        if afresh and (self._routed_by is None or game.ticks - self._routed_at >= _REROUTES_EVERY):
            known = [self._knowledge(game, each) for each in self.lookout.known.values()], self.scene(game)
            if known != self._routed_by:
                self._way = self.priced_way(goals, self.all_prices(game))
                self._routed_at, self._routed_by = game.ticks, known
        return self._way

    def priced_way(self, goals: tuple[Cell, ...], prices: Prices) -> Way:
        self.work += _SEARCH_WORK + self.floor.size // _PLACES_PER_WORK
        return self.floor.way(goals, self.taste, prices)

    def toward(self, game: Game, goals: tuple[Cell, ...], urge: int = 0, reckless: bool = False) -> Order:
        """The next move. Whatever its `urge`, it steps into plain sight only if it is `reckless`."""
        at, tick, self.studying = game.state.player.at, game.ticks, False
        way = self.way(game, goals)
        step = self._steps.get(tick)
        if step is None or step.at != at:
            ahead = way.ahead(self.floor.place(at), _LOOKS_AHEAD)
            if reckless or not self._minding(game, ahead):
                self._steps = {}
                direction = toward(at, self.floor.cell(ahead[1])) if len(ahead) > 1 else None
                return self._take(game, Step(at, direction, False, 0), not reckless)
            self._plan(game, goals, urge)
            step = self._steps[tick]
        soon = [each for t in range(tick, tick + 4) if (each := self._steps.get(t))]
        checked = any(each.risk >= _SAFE for each in soon)
        if checked and (hide := best_preparation(game, [s for s in self.lookout.in_sight if s.able])):
            self.rethink()
            return game.state.player.stance, hide
        return self._take(game, step, not checked)

    def lie_low(self, game: Game) -> Order:
        """Stay, unless a sentry is coming this way."""
        self.lookout.take_stock(game)
        at, self._steps, self._way = game.state.player.at, {}, None
        if not self._minding(game, [self.floor.place(at)]):
            return self._watch(game, True)
        return self._take(game, self._timing(game).steps(None)[game.ticks], False)

    def _knowledge(self, game: Game, rounds: Rounds) -> object:
        seen = rounds.haunts.total().bit_length()
        habits = len(rounds.haunts), rounds.is_post, bool(rounds.misses), rounds.period
        return seen, habits, rounds.at_ease(game.ticks)

    def _near(self, game: Game) -> list[Rounds]:
        at, concern = game.state.player.at, game.survey.concern
        return [
            each
            for each in self.lookout.known.values()
            if any(
                squares(look.at, at) <= concern[each.number] + _LOOKS_AHEAD
                for look in (each.last, *list(each.haunts)[::4])
            )
        ]

    def _minding(self, game: Game, places: list[int]) -> list[Rounds]:
        """The sentries that might come to notice someone on these places."""
        found = []
        for rounds in self._near(game) if self.lookout.known else ():
            scene, last = self.scene(game), rounds.last
            about = game.ticks - rounds.last_tick < 12 and (rounds.walking or rounds.mood != "calm")
            close = about and any(distance(self.floor.cell(p), last.at) <= 5 for p in places[::3])
            looks = (Look(last.at, None, last.asleep), *rounds.haunts)
            if close or not all(gaze(game, scene, rounds, look).reach.isdisjoint(places) for look in looks):
                found.append(rounds)
        return found

    def _timing(self, game: Game) -> Timing:
        scene = self.scene(game)._replace(doors=self.lookout.doors)
        near = self._near(game)
        self.work += _TIMING_WORK * (2 + len(near))
        return Timing(game, scene, near, self.lookout.close, self.taste)

    def _plan(self, game: Game, goals: tuple[Cell, ...], urge: int) -> None:
        self.lookout.take_stock(game)
        at, tick, timing = game.state.player.at, game.ticks, self._timing(game)
        way = self.way(game, goals, afresh=True)
        safe_here = timing.risk_of_staying(6) < _SAFE
        if safe_here and (strangers := self._strangers(game, way)):
            self.studying = True
            for rounds in strangers:
                self._studied[rounds.number] = self._studied.get(rounds.number, 0) + 3
            self._steps = {tick + n: Step(at, None, timing.staying_crouched(), 0) for n in range(3)}
            return
        steps = timing.steps(way, urge)
        until = min([tick + _TRUSTED, *(t - 2 for t, step in steps.items() if step.risk >= PLAIN / 2)])
        if until <= tick:
            steps, until = timing.steps(None), tick + 3
        if safe_here and urge < _CARELESS and self._door_is_watched(game, steps[tick], timing):
            steps = {tick: Step(at, None, True, 0)}
        # A door is thought about afresh on reaching it.
        doors = (t for t, step in steps.items() if t > tick and self._shut_doors(game, step))
        self._steps = {t: step for t, step in steps.items() if t < until}
        if (first := next(doors, None)) is not None:
            self._steps.pop(first, None)

    def _shut_doors(self, game: Game, step: Step) -> int:
        return game.space.steps(step.at)[step.direction].doors & ~self.lookout.doors if step.direction else 0

    def _door_is_watched(self, game: Game, step: Step, timing: Timing) -> bool:
        """An open door gives a sneak away too, and it takes some ticks to get through and shut it."""
        doors = [game.space.doors[index] for index in bits(self._shut_doors(game, step))]
        return any(timing.watches(shows_on(door), DOOR_TICKS) for door in doors)

    def _strangers(self, game: Game, way: Way) -> list[Rounds]:
        """Those in sight whose rounds are not learnt yet, and who could turn and see the next few steps."""
        ahead, scene = way.ahead(self.floor.place(game.state.player.at), 3), self.scene(game)
        return [
            rounds
            for rounds in self._near(game)
            if rounds.period is None and rounds.at_ease(game.ticks) and not rounds.last.asleep
            if game.ticks - rounds.last_tick < 8
            # One that has been seen to turn on the spot is worth watching until it has done so twice.
            if self._studied.get(rounds.number, 0) < self._study * (2 if rounds.turns_on_the_spot else 1)
            if not gaze(game, scene, rounds, Look(rounds.last.at, None)).reach.isdisjoint(ahead)
        ]

    def _take(self, game: Game, step: Step, at_leisure: bool) -> Order:
        if step.direction is None:
            return self._watch(game, step.crouched)
        space, player, move = game.space, game.state.player, _MOVES[step.direction]
        link = space.steps(player.at)[step.direction]
        shut = bool(link.doors & ~self.lookout.doors)
        stale = game.ticks - self._peeked.get(link.to, -99) > _FRESH_PEEK["door" if shut else "corner"]
        if stale and (
            shut or (at_leisure and (self._turns_corner(game, link.to) or self._nears_gap(link.to)))
        ):
            self._peeked[link.to] = game.ticks
            return player.stance, Move("peek", step.direction)
        if at_leisure and (door := door_to_shut(game, move)):
            return "crouch", door
        if (shut or link.to in game.state.actors.standing) and game.refusal(move):
            self.rethink()
            return self._watch(game, True)
        # Each follower steps to where the one ahead is now, in the leader's stance.
        trodden = (link.to, player.at, *column(game))[:-1]
        creaks = any(self.floor.noisy.item(self.floor.place(cell)) for cell in trodden)
        return "crouch" if shut or creaks or step.crouched else "walk", move

    def _nears_gap(self, to: Cell) -> bool:
        """Whether the step is into a lit gateway, or up to a dark one where a sentry could stand unseen."""
        floor = self.floor
        here, *ahead = self._way.ahead(floor.place(to), 2) if self._way else [0]
        if floor.narrow[here]:
            return bool(floor.lit[here])
        gaps = (each for each in ahead if floor.narrow[each] and not floor.lit[each])
        return any(adjacent(to, floor.cell(each)) for each in gaps)

    def _turns_corner(self, game: Game, to: Cell) -> bool:
        """Whether the step comes out from behind a wall into the light."""
        space, (x, y) = game.space, game.state.player.at
        if not self.floor.lit.item(self.floor.place(to)):
            return False
        sides = ((0, -1), (0, 1), (-1, 0), (1, 0))
        before = space.steps((x, y))
        return any(
            (way := toward((0, 0), side)) in space.steps(to) and way not in before
            for side in sides
            if space.terrain((x + side[0], y + side[1])) != "low-cover"
            and (to[0] + side[0], to[1] + side[1]) != (x, y)
        )

    def _watch(self, game: Game, crouched: bool) -> Order:
        """Spend a tick looking: round the corner ahead if that is where the sentries are, or else at them."""
        player = game.state.player
        stance: Stance = "crouch" if crouched and not player.inventory.disguised else "walk"
        ahead = self._way.ahead(self.floor.place(player.at), 1) if self._way else []
        onward = self.floor.cell(ahead[1]) if len(ahead) > 1 else None
        # One that has stood still for this long has nothing more to show.
        lively = [each for each in self._near(game) if not each.is_post or each.haunts.total() < self._study]
        nearest = min(lively, key=lambda each: distance(each.last.at, player.at), default=None)
        if nearest and game.space.cover(player.at, nearest.last.at, self.lookout.doors) != "total":
            return stance, Move("face", toward(player.at, nearest.last.at))
        if onward is None:
            return stance, _WAIT
        self._peeked[onward] = game.ticks
        direction: Direction = toward(player.at, onward)
        return stance, Move("peek", direction)
