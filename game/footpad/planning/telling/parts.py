"""Reads a route's events as three kinds of part: steps, waits and deeds."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

from footpad.planning.plan import Route
from footpad.planning.telling.names import (
    counted,
    door_name,
    heading,
    lamp_name,
    landmark,
    percent,
    person,
)
from footpad.rules.core.situation import Stance
from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.verbs.walking import GAITS
from footpad.space.cells import Cell, squares
from footpad.text import listed

_FILES_OUT_WITHIN = 8


@dataclass(frozen=True, slots=True)
class Stride:
    tick: int
    start: Cell
    end: Cell
    stance: Stance
    door: bool
    shut: bool = False
    """The last door that was gone through is shut from here."""


@dataclass(frozen=True, slots=True)
class Pause:
    tick: int
    """The last that is spent waiting."""
    ticks: int
    at: Cell
    crouched: bool


@dataclass(frozen=True, slots=True)
class Deed:
    tick: int
    at: Cell
    words: str
    trick: str = ""
    """A word to mark its place with, if it is more than getting about."""
    opens: bool = False
    """It belongs with what follows, as a change of leader does."""


Part = Stride | Pause | Deed


def parts(game: Game, route: Route) -> list[Part]:
    return _Reader(game, route).parts


class _Reader:
    def __init__(self, game: Game, route: Route) -> None:
        self.parts: list[Part] = []
        self._game, self._checks, self._events = game, route.checks, route.ahead.events
        self._leader, self._stance, self._busy = route.leader, game.state.player.stance, game.ticks
        self._where = {actor.id: actor.at for actor in game.state.actors.everyone}
        self._burden: int | None = None
        self._holding: int | None = None
        self._opened: int | None = None
        self._filing_until = self._slipped_at = -1
        self._in_column = any(ally.controller == "follow" for ally in game.state.allies)
        self._by_tick: dict[int, list[ev.Event]] = {}
        for event in self._events:
            self._by_tick.setdefault(event.tick, []).append(event)
        for event in self._events:
            self._read(event)
        self._note_opening()
        self._spend(route.ahead.game.ticks + 1)

    def _read(self, event: ev.Event) -> None:
        game, tick, own = self._game, event.tick, getattr(event, "who", None) == self._leader
        match event:
            case ev.Moved(who=who, start=start, end=end):
                if own and tick > self._filing_until and tick != self._slipped_at:
                    self._stride(tick, start, end)
                self._where[who] = end
            case ev.ChangedStance(stance=stance):
                self._spend(tick + 1, 0)
                self._stance = stance
            case ev.WorkedDoor(door=door, open=opened) if own:
                self._door(tick, door, opened)
            case ev.WorkedLamp(lamp=lamp) if own:
                self._deed(tick, f"put out {lamp_name(game, lamp)}", "lamp")
            case ev.Forced(door=door, left=left) if own:
                self._force(tick, door, left)
            case ev.Threw(start=start, end=end):
                self._throw(tick, start, end)
            case ev.Used(item=item):
                words = {"smoke": "let off the smoke", "potion": "drink the potion"}
                self._deed(tick, words.get(item, f"put on the {item}") + self._odds(tick), item)
            case ev.Took(thing=thing, at=at):
                self._take(tick, thing, at)
            case ev.Peeked(at=at):
                self._deed(tick, f"peek {heading(self._where[self._leader], at)}")
            case ev.Handled(who=body, how=how):
                self._handle(tick, body, how)
            case ev.Rolled(who=who) if own and event.target and not self._checked(tick):
                self._spend(tick)
            case ev.Afflicted(who=who, condition="held"):
                self._spend(tick)
                self._holding = who
            case ev.Acted(who=who) if who in game.survey.members:
                self._act(event)
            case ev.Recovered(who=who) | ev.Afflicted(who=who) if who == self._holding:
                self._spend(tick)
                self._holding = None
            case ev.Ended(result="escaped") if not game.survey.sneaks_as_party:
                self.parts.append(Deed(tick, self._where[self._leader], "slip out"))
            case _:
                self._lead(event)

    def _lead(self, event: ev.Event) -> None:
        game, tick = self._game, event.tick
        match event:
            case ev.Led(who=who):
                if (
                    self.parts
                    and isinstance(last := self.parts[-1], Deed)
                    and last.words.startswith("lead with")
                ):
                    self.parts.pop()  # The lead was only passing through that one's hands.
                if tick > self._filing_until:
                    self._order(tick, f"lead with {game.name(who)}")
                self._leader = who
            case ev.Ordered(order=order):
                self._in_column = order == "follow"
                self._order(tick, "call everyone up" if order == "follow" else "tell the others to wait")
            case ev.Directed(who=who, order=order):
                words = {"follow": "call {} up", "hold": "tell {} to wait", "forward": "move {} up the line"}
                self._order(tick, words[order].format(game.name(who)))
            case ev.Readied(who=who, target=target):
                self._spend(tick + 1, 0)
                ready = f"have {game.name(who)} stand ready to strike {person(game, target)}"
                self.parts.append(Deed(tick, self._where[who], ready, "ready"))
            case ev.Left(who=who) if tick > self._filing_until:
                self._leave(tick, who)

    def _leave(self, tick: int, who: int) -> None:
        """Those who come out on another's heels are told in one breath."""
        last, names = tick, [self._game.name(who)]
        for event in self._events if self._in_column else ():
            if (
                isinstance(event, ev.Left)
                and event.who != who
                and 0 <= event.tick - last <= _FILES_OUT_WITHIN
            ):
                last, names = event.tick, [*names, self._game.name(event.who)]
        everyone = len(names) == len(self._game.state.actors.subjects)
        self._spend(tick + 1, 0)
        words = "file out" if everyone else f"see {listed(names)} out"
        self.parts.append(Deed(last, self._where[who], words))
        self._filing_until, self._busy = last if last > tick else -1, max(self._busy, last)

    def _spend(self, tick: int, ticks: int = 1) -> None:
        """Something begins on this tick. Any time since the last thing ended was a wait."""
        idle = tick - 1 - self._busy
        if idle > 0 and self._holding is None:
            self._note_opening()
            self.parts.append(Pause(tick - 1, idle, self._where[self._leader], self._stance == "crouch"))
        self._busy = max(self._busy, tick + ticks - 1)

    def _stride(self, tick: int, start: Cell, end: Cell) -> None:
        self._spend(tick, 2 if self._burden else GAITS[self._stance].ticks)
        door = any(step.to == end and step.through for step in self._game.space.steps(start).values())
        if door:
            self._opened = None
        self._note_opening()
        self.parts.append(Stride(tick, start, end, self._stance, door))

    def _door(self, tick: int, index: int, opened: bool) -> None:
        """Opening a door to go through, and shutting it behind, are part of the walk."""
        self._spend(tick)
        self._note_opening()
        strides = [
            n for n, part in list(enumerate(self.parts))[-4:] if isinstance(part, Stride) and part.door
        ]
        if opened:
            self._opened = index
        elif strides and isinstance(stride := self.parts[strides[-1]], Stride):
            self.parts[strides[-1]] = replace(stride, shut=True)
        else:
            self._deed(tick, f"shut {door_name(self._game, index)}")

    def _note_opening(self) -> None:
        if self._opened is not None:
            words, self._opened = f"open {door_name(self._game, self._opened)}", None
            self.parts.append(Deed(self._busy, self._where[self._leader], words))

    def _deed(self, tick: int, words: str, trick: str = "", at: Cell | None = None) -> None:
        self._spend(tick)
        self._note_opening()
        self.parts.append(Deed(tick, at or self._where[self._leader], words, trick))

    def _order(self, tick: int, words: str) -> None:
        self._spend(tick + 1, 0)
        self.parts.append(Deed(tick, self._where[self._leader], words, opens=True))

    def _force(self, tick: int, door: int, left: int) -> None:
        self._spend(tick)
        if not left:
            self._deed(tick, f"force the lock of {door_name(self._game, door)}", "force")

    def _throw(self, tick: int, start: Cell, end: Cell) -> None:
        game, place = self._game, landmark(self._game, end)
        sounds = (e for e in self._by_tick[tick] if isinstance(e, ev.Sounded) and e.sound == "stone")
        drawn = [person(game, number) for sound in sounds for number in sound.heard_by]
        words = f"throw a stone {counted(squares(start, end), 'square')} {heading(start, end)}"
        if place:
            words += f", {'into' if place.preposition == 'in' else 'near'} {place.name}{',' * bool(drawn)}"
        self._deed(
            tick, words + f" to draw off {listed(drawn)}" * bool(drawn) + self._odds(tick), "stone", end
        )

    def _take(self, tick: int, thing: str, at: Cell) -> None:
        holders = [s.id for s in self._game.state.sentries if s.inventory.pocket and self._where[s.id] == at]
        if holders and not (thing == "loot" and at in self._game.level.loot):
            words = f"take the {thing} from {person(self._game, holders[0])}'s pocket"
            self._deed(tick, words + self._odds(tick), "pocket", at)
        else:
            self._deed(tick, f"take the {thing}{self._odds(tick)}")

    def _handle(self, tick: int, body: int, how: str) -> None:
        name, place = person(self._game, body), landmark(self._game, self._where[self._leader])
        words = {
            "drag": f"take hold of {name} to drag the body",
            "drop": "drop the body",
            "hide": f"hide the body {place.place}" if place else "hide the body",
            "hostage": f"seize {name} as a hostage{self._odds(tick)}",
            "release": f"let {name} go",
        }
        if how == "release" and self._burden is None:
            return  # A grip that has done its work.
        self._deed(tick, words[how], "hide" * (how == "hide"))
        self._burden = body if how in ("drag", "hostage") else None

    def _act(self, event: ev.Acted) -> None:
        """An action that shows in another event, such as a throw, is told there."""
        game, action = self._game, self._game.rules.action(event.action)
        shown = (ev.Took, ev.Threw, ev.Used)
        same_tick = self._by_tick[event.tick]
        seizes = any(isinstance(other, ev.Handled) and other.how == "hostage" for other in same_tick)
        if seizes or (action.kind == "other" and any(isinstance(other, shown) for other in same_tick)):
            return
        doing, whom = action.name.replace("-", " "), person(game, event.target) if event.target else ""
        if action.kind == "takedown":
            words = f"take {whom} down" + f" with a {doing}" * (action.name != "takedown")
        elif action.kind == "attack":
            # Its chance is not that of a hit, if the plan needs the sentry to fall.
            struck = (e for e in same_tick if isinstance(e, ev.Afflicted) and e.who == event.target)
            falls = any(each.condition in ("dead", "unconscious") for each in struck)
            words = f"fell {whom} with one attack" if falls else f"attack {whom}"
        else:
            words = f"try {doing} on {whom}" if whom else doing
        if action.aim == "self" and event.who == self._leader:
            words += self._slip(event)
        words = words if event.who == self._leader else f"have {game.name(event.who)} {words}"
        rolls = [
            c for c in self._checks if (c.what, c.who) == (action.name, event.who) and c.tick <= event.tick
        ]
        begun = rolls[-1].tick if rolls and event.target in (None, rolls[-1].sentry) else event.tick
        deed = Deed(begun, event.at, words + self._odds(begun, event.who), doing)
        self._spend(event.tick)
        # What takes rounds is announced at its end, and is told where it began.
        self.parts.insert(sum(part.tick <= begun for part in self.parts), deed)

    def _slip(self, event: ev.Acted) -> str:
        """The steps that an action itself takes. Told as a walk, they would be walked twice."""
        steps = [e for e in self._by_tick[event.tick] if isinstance(e, ev.Moved) and e.who == event.who]
        self._slipped_at = event.tick
        return f" to the {heading(steps[0].start, steps[-1].end)}" if steps else ""

    def _checked(self, tick: int) -> bool:
        return any(isinstance(event, ev.Checked) for event in self._by_tick[tick])

    def _odds(self, tick: int, who: int | None = None) -> str:
        """Of the action that is made on this tick, if it can fail."""
        actions = {action.name for action in self._game.rules.actions}
        rolls = (c for c in self._checks if c.tick == tick and c.what in actions and who in (None, c.who))
        chance = prod((roll.chance for roll in rolls), start=Fraction(1))
        return f" ({percent(chance)})" if chance < 1 else ""
