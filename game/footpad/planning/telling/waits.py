"""What a wait is for: the sentry that would have noticed an earlier start, and what it does meanwhile."""

from bisect import bisect_right
from collections.abc import Sequence

from footpad.planning.plan import Route
from footpad.planning.telling.names import COMPASS, person
from footpad.planning.telling.parts import Pause, Stride
from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.sim.senses.exposure import ZONES, zone
from footpad.space.cells import distance
from footpad.space.features import Lamp

_EARLIER = 12
_STRIDES = 30
_IN_SIGHT = 14


class Whereabouts:
    """Where each sentry is on each tick of a route."""

    def __init__(self, game: Game, route: Route) -> None:
        self._game = game
        self._poses = {s.id: [Pose(s.at, s.facing)] for s in game.state.sentries if s.able}
        self._ticks = {number: [game.ticks] for number in self._poses}
        self._moods = [event for event in route.ahead.events if isinstance(event, ev.Reacted)]
        self._sounds = [e for e in route.ahead.events if isinstance(e, ev.Sounded) and e.sound != "stone"]
        self._felled: dict[int, int] = {}
        for event in route.ahead.events:
            if isinstance(event, ev.Moved | ev.Turned) and (poses := self._poses.get(event.who)):
                at, facing = poses[-1]
                poses.append(
                    Pose(event.end, facing) if isinstance(event, ev.Moved) else Pose(at, event.facing)
                )
                self._ticks[event.who].append(event.tick)
            elif isinstance(event, ev.Afflicted) and event.condition in ("dead", "unconscious"):
                self._felled.setdefault(event.who, event.tick)

    def awaited(self, pause: Pause, onward: Sequence[Stride]) -> str | None:
        """Such as "the veteran turns north". None if nobody near can be named as the reason."""
        began, game = pause.tick - pause.ticks, self._game
        lured = [e.who for e in self._moods if began <= e.tick <= pause.tick and e.mood != "calm"]
        number = self._blamed(pause, onward[:_STRIDES]) or next(iter(lured), None)
        if number is None:
            return None
        before, now, soon = (self._pose(number, tick) for tick in (began, pause.tick, pause.tick + 1))
        if distance(now.at, pause.at) > _IN_SIGHT:
            return None
        name = person(game, number)
        if soon.at != now.at or self._pose(number, pause.tick - 1).at != now.at:
            if number in lured:
                return f"{name} goes to look"
            leaving = distance(soon.at, pause.at) > distance(self._pose(number, pause.tick - 1).at, pause.at)
            return f"{name} {'moves off' if leaving else 'is heading'} {COMPASS[soon.facing]}"
        if soon.at != before.at:
            return f"{name} stops, facing {COMPASS[soon.facing]}"
        turns = (self._pose(number, tick).facing != soon.facing for tick in range(began, pause.tick + 1))
        if any(turns):
            return f"{name} turns {COMPASS[soon.facing]}"
        later = (self._pose(number, pause.tick + ticks) for ticks in range(2, _EARLIER))
        change = next((pose for pose in later if pose != soon), None)
        return change and f"{name} is about to {'turn' if change.at == soon.at else 'move off'}"

    def hearers(self, walk: Sequence[Stride]) -> list[str]:
        """Those who hear a walk. A plan is loud only on purpose, or because it no longer matters."""
        trodden = {(stride.tick, cell) for stride in walk for cell in (stride.start, stride.end)}
        heard = (n for sound in self._sounds if (sound.tick, sound.at) in trodden for n in sound.heard_by)
        return [person(self._game, number) for number in dict.fromkeys(heard)]

    def _pose(self, number: int, tick: int) -> Pose:
        return self._poses[number][max(0, bisect_right(self._ticks[number], tick) - 1)]

    def _blamed(self, pause: Pause, onward: Sequence[Stride]) -> int | None:
        """The first to get more of the sneak, had it set off a little sooner."""
        reach, ends = self._game.survey.concern, (onward[0].end, onward[-1].end) if onward else ()
        near = [
            number
            for number in self._poses
            if self._felled.get(number, pause.tick + 1) > pause.tick
            if any(distance(self._pose(number, pause.tick).at, e) <= reach[number] + _STRIDES for e in ends)
        ]
        for sooner in range(1, min(pause.ticks, _EARLIER) + 1):
            for stride in onward:
                for number in near:
                    early = self._exposure(number, stride, stride.tick - sooner)
                    if early and early > self._exposure(number, stride, stride.tick):
                        return number
        return None

    def _exposure(self, number: int, stride: Stride, tick: int) -> int:
        game, (at, facing) = self._game, self._pose(number, tick)
        if distance(at, stride.end) > game.survey.concern[number]:
            return 0
        lantern, eyes = game.level.sentries[number - 1].lantern, game.survey.eyes[number]
        doors = game.space.every_door
        around = game.surroundings()._replace(doors=doors, lanterns=(Lamp(at, lantern),) * bool(lantern))
        crouched, radius = stride.stance == "crouch", game.survey.approach_radius
        return ZONES.index(zone(eyes, around, at, facing, stride.end, crouched, radius))
