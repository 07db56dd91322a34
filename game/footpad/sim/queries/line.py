"""Whether a game is keeping to the line that a plan foresaw."""

from collections.abc import Hashable, Iterable, Iterator

from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev


class Line:
    """What was to happen, less what may differ without harm: the faces of dice, damage and talk."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._foreseen = frozenset(_gists(events))

    def foresaw(self, events: Iterable[ev.Event]) -> bool:
        return self._foreseen.issuperset(_gists(events))


def _gists(events: Iterable[ev.Event]) -> Iterator[Hashable]:
    for event in events:
        if type(event) is ev.Moved:
            yield event.tick, event.who, event.end
            continue
        match event:
            case ev.Turned(tick, who, facing):
                yield tick, who, facing
            case ev.Reacted(tick, who, mood):
                yield tick, who, mood
            case ev.Checked(tick, who, watcher, outcome=outcome) if outcome != UNNOTICED:
                yield tick, who, watcher, outcome
            case ev.Acted(tick, who, target, action=action, good=False):
                yield tick, who, target, action
            case ev.Spotted() | ev.Discovered() | ev.Refused() | ev.FightBegan():
                yield event.tick, type(event).__name__
