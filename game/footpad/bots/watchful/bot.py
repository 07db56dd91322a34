"""The watchful bot: what it is about at each moment."""

from footpad.bots.floor import TASTES
from footpad.bots.thief import Thief
from footpad.bots.watchful import flight
from footpad.bots.watchful.gazes import PLAIN
from footpad.bots.watchful.lookout import Lookout
from footpad.bots.watchful.prizes import Prize, Prizes
from footpad.bots.watchful.rounds import Rounds
from footpad.bots.watchful.sneaking import Order, Sneaking
from footpad.bots.watchful.tricks import Barrier, Errand, tricks
from footpad.planning.tactics.bolt import best_blow, first_things, help_yourself
from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.offers import is_verb
from footpad.sim.verbs.handling import hiding_place
from footpad.space.cells import Cell, adjacent, distance, toward, turn

_LONGEST_DAWDLE = 24
_WARM_TRAIL = 3
_BARRIER_AHEAD = 8
_BARRED_AFTER = 10
_CALM_WAIT = 16
_ERRAND_TICKS = 40
_DASH_TICKS = 16
_LIE_LOW_TICKS = 40
_HIDINGS = 2
_HIDING_PLACE_STEPS = 40


class Watchful(Thief):
    """Plays as a careful person would, who has the floor plan but has to find the sentries by looking."""

    name = "watchful"
    slowness = 2

    def begin(self, game: Game) -> None:
        # People differ in when they set off and how long they watch, and so runs do.
        self._sets_off = game.ticks + self.random.randrange(_LONGEST_DAWDLE)
        self._patience = self.random.randint(40, 60)
        self.lookout = Lookout(game)
        study, taste = self.random.randint(20, 40), self.random.randrange(TASTES)
        self._sneaking = Sneaking(game, self.lookout, study, taste)
        self._prizes = Prizes(game, self.lookout)
        self._aim: object = None
        self._trodden: set[Cell] = set()
        self._gained_at = game.ticks
        self._errand: Errand | None = None
        self._errand_until = self._hides_until = self._hidings = 0
        self._hideouts: tuple[Cell, ...] = ()
        self._tried: list[tuple[int, str]] = []
        self._victim: int | None = None
        self._urge = self._dashes_until = 0

    @property
    def work(self) -> int:
        return self._sneaking.work

    def think(self, game: Game) -> Move | None:
        if self.lookout.look(game):
            self._sneaking.rethink()
        if first := first_things(game):
            return first
        if (prize := self._prizes.next(game)) is None:
            return None
        return self._rob(game, prize) or self.in_stance(game, *self._order(game, prize))

    def _order(self, game: Game, prize: Prize) -> Order:
        sneaking, tick = self._sneaking, game.ticks
        if tick - self.lookout.seen_at <= _WARM_TRAIL:
            return self._flee(game, prize)
        if self._hideouts:
            if game.state.player.at not in self._hideouts and tick < self._hides_until:
                return sneaking.toward(game, self._hideouts)
            if tick < self._hides_until:
                return sneaking.lie_low(game)
            self._hideouts, self._aim = (), None
        if tick < self._sets_off and not self.lookout.known:
            return sneaking.lie_low(game)
        goals = self._behind(game, prize.carrier) or prize.cells
        return (
            self._take_down(game)
            or self._run_errand(game)
            or self._get_past(game, prize, goals)
            or sneaking.toward(game, goals, max(0, self._urge - _CALM_WAIT) // 2, tick < self._dashes_until)
        )

    def _rob(self, game: Game, prize: Prize) -> Move | None:
        """Take loot that needs more than a step on to it."""
        at, there = game.state.player.at, prize.cells[0]
        if not game.loot_left or distance(at, there) > 1:
            return None
        if prize.carrier is None or self.lookout.sees(prize.carrier):
            return help_yourself(game)
        return None

    def _flee(self, game: Game, prize: Prize) -> Order:
        """Run on, giving hunters a wide berth, and fight only when they leave no way by."""
        at, tick, lookout = game.state.player.at, game.ticks, self.lookout
        self._errand, self._victim = None, None
        self._sneaking.rethink()
        if game.state.player.hands.dragging is not None:
            return "walk", Move("drop")
        prices = flight.berth(game, [each for each in lookout.known.values() if tick - each.last_tick < 4])
        if (
            lookout.seen_at == tick
            and game.loot_left
            and self._hidings < _HIDINGS
            and tick > self._hides_until
        ):
            self._hideouts = flight.hideouts(game, at, self._sneaking.all_prices(game))
            self._hides_until, self._hidings = tick + _LIE_LOW_TICKS, self._hidings + 1
        if at in self._hideouts and lookout.seen_at == tick:
            self._hideouts = ()
        way = self._sneaking.priced_way(self._hideouts or prize.cells, prices)
        if found := flight.bolt(game, way, prices, lookout.doors, loud=tick - lookout.seen_at < 2):
            return found[1], Move(found[0])
        foes = [each for each in lookout.in_sight if adjacent(each.at, at) and not each.down]
        return "walk", best_blow(game, foes) or Move("wait")

    def _get_past(self, game: Game, prize: Prize, goals: tuple[Cell, ...]) -> Order | None:
        """When it has stopped getting nearer, try the next thing on whoever bars the way."""
        sneaking, tick, at = self._sneaking, game.ticks, game.state.player.at
        if self._aim != (prize.carrier or prize.cells):
            self._aim, self._trodden = prize.carrier or prize.cells, set()
        # Going round takes it no nearer for a time, so any ground that is new counts as getting on.
        if at not in self._trodden:
            self._trodden.add(at)
            self._gained_at, self._urge = tick, max(0, self._urge - 2)
        elif sneaking.studying:
            self._gained_at = tick
        else:
            self._urge = min(self._urge + 1, 2 * self._patience)
        stalled = tick - self._gained_at
        if stalled < _BARRED_AFTER or stalled % 5:
            return None
        barrier, shut = self._barrier(game, goals)
        if not (shut and barrier and barrier.sentry.at_ease(tick)) and stalled < self._patience:
            return None
        if barrier is None:
            self._gained_at, self._dashes_until = tick, tick + _DASH_TICKS
            return None
        self._gained_at, number = tick, barrier.sentry.number
        # No waiting gets it past a post unchecked, and a roll is less of a stir than any trick.
        if not shut and barrier.sentry.is_post and (number, "roll") not in self._tried:
            self._tried.append((number, "roll"))
            self._dashes_until = tick + _DASH_TICKS
            sneaking.rethink()
            return None
        for errand in tricks(game, sneaking.scene(game), barrier) if number != prize.carrier else ():
            if self._tried.count((number, errand.move.verb)) < 1 + (errand.lures is not None):
                self._tried.append((number, errand.move.verb))
                self._errand, self._errand_until = errand, tick + _ERRAND_TICKS
                return self._run_errand(game)
        if (number, "") not in self._tried:
            self._tried.append((number, ""))
            self._victim, self._errand_until = number, tick + _ERRAND_TICKS
            return self._take_down(game)
        self._dashes_until = tick + _DASH_TICKS
        sneaking.rethink()
        return None

    def _barrier(self, game: Game, goals: tuple[Cell, ...]) -> tuple[Barrier | None, bool]:
        """Who does most to bar the next steps, and whether it never lets up."""
        sneaking, floor = self._sneaking, self._sneaking.floor
        way = sneaking.way(game, goals, afresh=True)
        ahead = way.ahead(floor.place(game.state.player.at), 2 * _BARRIER_AHEAD)
        tolls: list[tuple[float, int, Rounds]] = [
            (sneaking.prices(game, each)[ahead[:_BARRIER_AHEAD]].max(), each.number, each)
            for each in self.lookout.known.values()
        ]
        if not tolls or not max(tolls)[0]:
            return None, False
        worst, _, sentry = max(tolls)
        first = max(1, int((sneaking.prices(game, sentry)[ahead] >= min(worst, PLAIN) / 2).argmax()))
        cells = list(map(floor.cell, ahead))
        return Barrier(sentry, cells[:first], cells[first:] or cells), worst >= PLAIN / 2

    def _run_errand(self, game: Game) -> Order | None:
        errand, player = self._errand, game.state.player
        if errand is None or game.ticks > self._errand_until:
            self._errand = None
            return ("walk", Move("drop")) if player.hands.dragging is not None else None
        self._gained_at = game.ticks
        if player.at not in errand.cells:
            return self._sneaking.toward(game, errand.cells)
        self._errand = None
        self._sneaking.rethink()
        if game.refusal(errand.move):
            return None
        if errand.lures:
            errand.lures[0].lure(game.ticks + 1, errand.lures[1])
        return player.stance, errand.move

    def _take_down(self, game: Game) -> Order | None:
        """Creep up behind the victim and strike, and then get the body out of the way."""
        if self._victim is None:
            return None
        at, victim = game.state.player.at, self.lookout.sees(self._victim)
        self._gained_at = game.ticks
        if victim and victim.down:
            self._victim, places = None, _hiding_places(game)
            if not (places and is_verb(game, Move("drag", victim.id))):
                return None
            self._errand, self._errand_until = Errand(places, Move("hide")), game.ticks + _ERRAND_TICKS
            return "walk", Move("drag", victim.id)
        # One that it cannot get behind, it will shoot.
        marks = (
            [victim] if victim and (adjacent(at, victim.at) or game.ticks >= self._errand_until - 2) else []
        )
        if blow := best_blow(game, marks, "takedown") or best_blow(game, marks):
            return game.state.player.stance, blow
        if game.ticks > self._errand_until or not (behind := self._behind(game, self._victim)):
            self._victim = None
            return None
        return self._sneaking.toward(game, behind, urge=4)

    def _behind(self, game: Game, number: int | None) -> tuple[Cell, ...]:
        """The cells at the back and sides of a sentry that was seen just now, or that stays where it is."""
        rounds = self.lookout.known.get(number or 0)
        if rounds is None or rounds.missing or (rounds.walking and game.ticks - rounds.last_tick > 4):
            return ()
        at, facing, asleep = rounds.likeliest(game.ticks)
        front = () if asleep or not facing else (turn(facing, -1), facing, turn(facing, 1))
        beside = [step.to for step in game.space.steps(at).values()]
        return tuple(cell for cell in beside if toward(at, cell) not in front)


def _hiding_places(game: Game) -> tuple[Cell, ...]:
    """The nearby cells from which a body can be hidden."""
    space, found = game.space, []
    for cell, _ in zip(space.outwards(game.state.player.at), range(_HIDING_PLACE_STEPS), strict=False):
        if hiding_place(game, cell):
            found.append(cell)
    return tuple(found)
