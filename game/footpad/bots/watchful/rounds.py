"""What has been seen of one sentry, and where that suggests it will be."""

from collections import Counter, defaultdict
from typing import NamedTuple

from footpad.rules.core.situation import Mood
from footpad.space.cells import Cell, Direction, toward, turn
from footpad.space.space import Space

SURE = 16
"""Guesses are weighed in sixteenths, so that their sums are exact on every machine."""
_LONGEST_MEMORY = 240
_COLD_AFTER = 24
_GUESSED_STEPS = 6
_STARTLED, _LOOKS_ROUND = 2, 10


class Look(NamedTuple):
    """Where a sentry is, and what it attends to."""

    at: Cell
    facing: Direction | None
    """None stands for any way at all."""
    asleep: bool = False


Guess = list[tuple[Look, int]]


class Rounds:
    def __init__(self, number: int, look: Look) -> None:
        self.number, self.last, self.last_tick = number, look, -1
        self.mood: Mood = "calm"
        self.walking = self.missing = False
        self.haunts = Counter[Look]()
        """How often it has been seen at ease in each pose."""
        self.misses = 0
        """How often it was not where it was last seen."""
        self.period: int | None = None
        self._log: dict[int, Look] = {}
        self._changes: dict[Look, list[int]] = defaultdict(list)
        self._by_phase: dict[int, Look] = {}
        self._after: dict[Look, Look] = {}
        self._lure: dict[int, Look] = {}
        self._back_by, self._strolls = -1, False

    @property
    def is_post(self) -> bool:
        """It has only ever been seen standing in one pose."""
        return len(self.haunts) == 1 and not (self._strolls or self.misses)

    @property
    def turns_on_the_spot(self) -> bool:
        return len(self.haunts) > 1 and not self._strolls

    def likeliest(self, tick: int) -> Look:
        """Where it was seen just now, or else where it has been seen most."""
        return self.last if tick - self.last_tick < 4 or not self.haunts else self.haunts.most_common(1)[0][0]

    def at_ease(self, tick: int) -> bool:
        return tick not in self._lure and (self.mood == "calm" or tick - self.last_tick > 2 * _COLD_AFTER)

    def see(self, tick: int, look: Look, mood: Mood, walking: bool) -> bool:
        """Note a sighting. Returns whether it is a surprise."""
        if tick == self.last_tick:
            return False
        expected = self._by_phase.get(tick % self.period) if self.period else self._lure.get(tick)
        steady = self.last_tick >= tick - 2 and (
            look == self.last or (walking and self.walking and look.facing == self.last.facing)
        )
        surprise = mood != self.mood or (look != expected if expected else not steady or mood != "calm")
        if mood != "calm":
            if (
                self.last_tick < 0 and not walking
            ):  # It was startled on the spot, so this is where it belongs.
                self.haunts[look] += 1
            self._unsettle(tick)
        elif tick > self._back_by or not walking or look in self.haunts:
            self._back_by = -1
            self._learn(tick, look, walking)
        if mood in ("searching", "hunting"):
            self._lure = {}
        self.last, self.last_tick, self.mood, self.walking, self.missing = look, tick, mood, walking, False
        return surprise

    def miss(self, tick: int) -> None:
        """It is not where it was last seen."""
        self.misses += not self.missing and tick > self._back_by
        self.missing = True

    def lure(self, tick: int, way: tuple[Cell, ...]) -> None:
        """Expect it to walk this way to a noise, look round and come back."""
        there = [Look(cell, toward(cell, way[-1])) for cell in way[:-1]]
        back = [Look(cell, toward(cell, way[0])) for cell in way[-2:0:-1]]
        looks = [*there[:1] * _STARTLED, *there, *[there[-1]._replace(facing=None)] * _LOOKS_ROUND, *back]
        self._lure = dict(enumerate(looks, tick))
        self._unsettle(tick + len(looks))

    def guesses(self, space: Space, now: int, horizon: int) -> list[Guess]:
        """For each tick from now: the poses that it may be in, with their weights."""
        ticks = range(now, now + horizon + 1)
        if self.period:
            return self._in_phase(space, ticks, self.period)
        total = self.haunts.total() + self.misses
        usual = [(look, max(1, SURE * n // total)) for look, n in self.haunts.items()]
        faint = [(look, max(1, weight // 2)) for look, weight in usual]
        ahead = self._carrying_on(space, min(ticks[-1] - self.last_tick, _COLD_AFTER))
        guesses = []
        for tick in ticks:
            age = tick - self.last_tick
            if tick in self._lure:
                look = self._lure[tick]
                guesses.append([(look, SURE if look.facing else SURE // 4)])
            elif self.is_post and (age > _COLD_AFTER or (self.mood == "calm" and self.last in self.haunts)):
                guesses.append(usual)
            elif age > _COLD_AFTER or (self.missing and not self.walking):
                guesses.append(faint)
            else:
                look, doubt = ahead[age], 1 if self.mood == "calm" else 4
                likely = [
                    (look, max(2, SURE - (age if self.walking else age // 2))),
                    (Look(look.at, None, look.asleep), doubt),
                ]
                guesses.append(likely + faint if age > 4 and self.mood == "calm" else likely)
        return guesses

    def _unsettle(self, tick: int) -> None:
        """It will walk back and take up its round again, but out of step."""
        self._log, self.period, self._back_by = {}, None, max(self._back_by, tick + _COLD_AFTER)
        self._changes.clear()

    def _in_phase(self, space: Space, ticks: range, period: int) -> list[Guess]:
        known, guesses = self._by_phase, []
        for tick in ticks:
            if look := known.get(tick % period):
                guesses.append([(look, SURE)])
                continue
            # This part of its round has not been seen, so carry the parts on either side into it.
            guess = []
            for way in (-1, 1):
                off = next(off for off in range(1, period) if (tick + way * off) % period in known)
                if off <= _GUESSED_STEPS:
                    at, facing, _ = look = known[(tick + way * off) % period]
                    for _ in range(off * self._strolls):
                        step = facing and space.steps(at).get(turn(facing, 2 + 2 * way))
                        at = step.to if step else at
                    guess += [(look._replace(at=at), SURE // 2), (Look(at, None), 2)]
            guesses.append(guess)
        return guesses

    def _carrying_on(self, space: Space, ticks: int) -> list[Look]:
        """A walker goes the way that it went before, or else straight on."""
        looks = [look := self.last]
        for _ in range(ticks):
            if self.walking and look.facing:
                step = space.steps(look.at).get(look.facing)
                straight = Look(step.to, look.facing) if step else look
                look = self._after.get(look, straight) if self.mood == "calm" else straight
            looks.append(look)
        return looks

    def _learn(self, tick: int, look: Look, walking: bool) -> None:
        log, before = self._log, self._log.get(tick - 1)
        log[tick] = look
        self.haunts[look] += 1
        self._strolls |= walking
        if len(log) > _LONGEST_MEMORY:
            del log[next(iter(log))]
        if before and before != look:
            self._after[before] = look
        if self.period and self._by_phase.setdefault(tick % self.period, look) != look:
            self.period = None
        if walking or (before and before != look):
            earlier = self._changes[look]
            for then in () if self.period else earlier[:-4:-1]:
                if self._fold(tick - then):
                    break
            earlier.append(tick)

    def _fold(self, period: int) -> bool:
        """Take this as the length of its round, if all that has been seen agrees."""
        by_phase: dict[int, Look] = {}
        if any(by_phase.setdefault(tick % period, look) != look for tick, look in self._log.items()):
            return False
        self.period, self._by_phase = period, by_phase
        return True
