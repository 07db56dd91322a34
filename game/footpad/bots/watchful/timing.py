"""The next few moves among sentries: when to wait, when to creep and when to go."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from footpad.bots.floor import Floor, Places, Prices, Way
from footpad.bots.lookahead import column, with_followers
from footpad.bots.watchful.gazes import NEAR, OCCUPIED, Scene, gaze, in_line
from footpad.bots.watchful.rounds import SURE, Look, Rounds
from footpad.sim.game import Game
from footpad.space.cells import DIRECTIONS, Cell, Direction, distance

HORIZON = 26
_RADIUS = 10
_AT_A_DOOR = 2
"""Ticks spent before a shut door, to peek and to open it."""
_HASTE = 1.5
"""What the way that is left costs, against the same way walked now. Above 1, so that nothing is put off."""


class Step(NamedTuple):
    at: Cell
    direction: Direction | None
    """None to stay."""
    crouched: bool
    risk: float
    """The price of where it ends."""


class Timing:
    """The danger on each nearby cell for the next ticks, by what is known of these sentries."""

    def __init__(self, game: Game, scene: Scene, sentries: list[Rounds], close: set[int], taste: int) -> None:
        """`close` are the sentries whose approach check is behind it, for as long as it stays near."""
        self._floor = floor = Floor.of(game)
        self._now, (x, y) = game.ticks, game.state.player.at
        rows = np.arange(max(0, y - _RADIUS), min(game.space.height, y + _RADIUS + 1))
        box = rows[:, None] * floor.width + np.arange(max(0, x - _RADIUS), min(floor.width, x + _RADIUS + 1))
        self._places = places = box.ravel()[game.space.standable.ravel()[box.ravel()]]
        self._local = np.full(floor.size + 1, len(places))
        self._local[places] = np.arange(len(places))
        self._onward = self._local[floor.onward[:, places]]
        self._dislikes = floor.dislikes(taste)[places]
        self._shut = np.zeros((8, len(places) + 1), dtype=bool)
        for direction, place, doors in floor.doorways:
            self._shut[direction, self._local[place]] = bool(doors & ~scene.doors)
        self._shut = self._shut[:, :-1]
        self._here = int(self._local[floor.place((x, y))])
        self._danger = self._foresee(game, scene, sentries, close)
        """[upright or crouched, tick, cell]"""
        if behind := column(game):
            tail = self._tail(behind)
            self._danger = np.array([with_followers(each, tail) for each in self._danger])

    def risk_of_staying(self, ticks: int) -> float:
        return float(self._danger[:, 1 : ticks + 1, self._here].min(axis=0).max())

    def watches(self, cells: Iterable[Cell], ticks: int) -> bool:
        """Whether someone is likely to have one of these cells in view, within so many ticks."""
        local = self._local[self._floor.places(list(cells))]
        return bool((self._danger[0, 1 : ticks + 1, local[local < len(self._places)]] > NEAR + 2).any())

    def staying_crouched(self) -> bool:
        upright, crouched = self._danger[:, 1, self._here]
        return bool(crouched <= upright)

    def steps(self, way: Way | None, urge: int = 0) -> dict[int, Step]:
        """By tick: the cheapest steps along the way, or with none, those that keep out of sight.

        `urge` makes it readier to risk a check for the sake of getting on.
        """
        floor, places, onward, (upright, crouched) = self._floor, self._places, self._onward, self._danger
        size, dislikes = len(places), self._dislikes
        tolls, left = floor.tolls[:, places], (_HASTE + urge) * way.costs[places] if way else dislikes
        walking = upright + dislikes + np.where(floor.slow[places], np.inf, 0)
        creeping = crouched[:-1] + crouched[1:] + dislikes + 1
        staying = np.minimum(upright, crouched) + (15 / 16 if way else 0) + floor.lit[places] / 2
        goals = np.flatnonzero(left == 0) if way else np.arange(0)
        rim = np.flatnonzero(((onward == size) & (floor.onward[:, places] < floor.size)).any(axis=0))

        # Working back from the horizon. The last column stands for everywhere that cannot be stepped on.
        rest, arriving = np.empty((HORIZON + 2, size)), np.full((HORIZON + 1, size + 1), np.inf)
        rest[HORIZON:] = left
        shut, loitering = self._shut, np.cumsum(np.minimum(upright, crouched), axis=0)
        has_doors = shut.any()

        def going(tick: int) -> Prices:
            """[direction, cell]: what is left to pay for someone who sets out on this tick."""
            prices: Prices = arriving[tick + 1].take(onward)
            if has_doors and (opened := tick + _AT_A_DOOR) < HORIZON:
                later = arriving[opened + 1].take(onward) + loitering[opened] - loitering[tick]
                prices[shut] = later[shut]
            prices += tolls
            return prices

        for tick in range(HORIZON - 1, -1, -1):
            after = tick + 1
            best = arriving[after, :size]
            np.add(rest[after], walking[after], out=best)
            if after < HORIZON:
                np.minimum(best, rest[after + 1] + creeping[after], out=best)
            now = rest[tick]
            np.minimum(going(tick).min(axis=0), rest[after] + staying[after], out=now)
            if way:
                now[rim] = np.minimum(now[rim], left[rim] - (_HASTE - 1) * (HORIZON - tick))
                now[goals] = staying[after, goals] / 2 - (_HASTE - 1) * (HORIZON - tick)

        steps, tick, place = {}, 0, self._here
        while tick < HORIZON // 2 and (tick == 0 or place not in goals):
            after, at = tick + 1, floor.cell(int(places[place]))
            options = going(tick)[:, place]
            choice = int(options.argmin())
            if options[choice] < rest[after, place] + staying[after, place]:
                delay = _AT_A_DOOR * int(shut[choice, place])
                place, after = int(onward[choice, place]), after + delay
                slow = bool(arriving[after, place] < rest[after, place] + walking[after, place])
                risk = crouched[after : after + 2, place].max() if slow else upright[after, place]
                steps[self._now + tick] = Step(at, DIRECTIONS[choice], slow, float(risk))
                tick += 1 + slow + delay
            else:
                low = bool(crouched[after, place] <= upright[after, place])
                steps[self._now + tick] = Step(at, None, low, float(self._danger[int(low), after, place]))
                tick += 1
        return steps

    def _foresee(self, game: Game, scene: Scene, sentries: list[Rounds], close: set[int]) -> Prices:
        """Any door may be open by the time that it matters, bar those that hide the cell underfoot."""
        size, at = len(self._places), game.state.player.at
        wide_open, here = scene._replace(doors=game.space.every_door), self._floor.place(at)
        danger = np.zeros((2, HORIZON + 1, size + 1))
        for rounds in sentries:
            numbers: dict[Look, int] = {}
            cells = [
                (tick, numbers.setdefault(look, len(numbers)), weight)
                for tick, guess in enumerate(rounds.guesses(game.space, game.ticks, HORIZON))
                for look, weight in guess
            ]
            weights, prices = np.zeros((HORIZON + 1, len(numbers))), np.zeros((2, len(numbers), size + 1))
            for tick, number, weight in cells:
                weights[tick, number] += weight / SURE
            for look, number in numbers.items():
                if distance(look.at, at) > game.survey.concern[rounds.number] + _RADIUS:
                    continue
                seen = gaze(game, wide_open, rounds, look)
                prices[:, number, self._local[seen.places]] = seen.prices
                if here in seen.reach and scene != wide_open and not in_line(game, scene, look, at):
                    prices[:, number, self._here] = 0
            if rounds.number in close:
                prices[prices == NEAR] /= 8
            danger += weights @ prices
            if rounds.last_tick == game.ticks:  # The player moves first, so its cell is still taken.
                danger[:, 1, self._local[self._floor.place(rounds.last.at)]] += OCCUPIED
        return danger[:, :, :size]

    def _tail(self, behind: tuple[Cell, ...]) -> list[Places]:
        """For each follower: its cell when the leader is on each cell, having come by the shortest way."""
        size, own = len(self._places), np.arange(len(self._places))
        away, tolls = np.full(size + 1, np.inf), self._floor.tolls[:, self._places]
        away[self._here] = 0
        for _ in range(2 * _RADIUS):
            away[:size] = np.minimum(away[:size], (away.take(self._onward) + tolls).min(axis=0))
        back = self._onward[away.take(self._onward).argmin(axis=0), own]
        back, tail = np.where(back == size, own, back), [own]
        for cell in behind:
            place = self._local[self._floor.place(cell)]
            tail.append(tail[-1][back])
            tail[-1][self._here] = place if place < size else self._here
        return tail[1:]
