"""Whether a game is keeping to the line that a plan foresaw."""

from collections.abc import Iterable, Iterator

from footpad.rules.core.resolver import UNNOTICED
from footpad.sim import events as ev


class Line:
    """What was to happen, less what may differ without harm: the faces of dice, damage and talk."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._foreseen = frozenset(_gists(events))

    def foresaw(self, events: Iterable[ev.Event]) -> bool:
        return self._foreseen.issuperset(_gists(events))


def _gists(events: Iterable[ev.Event]) -> Iterator[str]:
    """As text, which the garbage collector does not have to walk: a long plan has tens of thousands."""
    for event in events:
        match event:
            case ev.Moved(tick, who, end=(x, y)):
                yield f"{tick} {who} {x},{y}"
            case ev.Turned(tick, who, facing):
                yield f"{tick} {who} {facing}"
            case ev.Reacted(tick, who, mood):
                yield f"{tick} {who} {mood}"
            case ev.Checked(tick, who, watcher, outcome=outcome) if outcome != UNNOTICED:
                yield f"{tick} {who} {watcher} {outcome}"
            case ev.Acted(tick, who, target, action=action, good=False):
                yield f"{tick} {who} {target} {action}"
            case ev.Spotted() | ev.Discovered() | ev.Refused() | ev.FightBegan():
                yield f"{event.tick} {type(event).__name__}"
