"""A run as one HTML file that plays in a browser, offline."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from footpad import limits
from footpad.dice.record import Roll
from footpad.errors import FootpadError
from footpad.sim.events import Rolled
from footpad.sim.replay.roll_odds import roll_odds
from footpad.sim.setup.level import Level
from footpad.studies.pages import render_page
from footpad.text import printable
from footpad.ui.history.session import SessionTurn
from footpad.ui.history.tick_index import TickIndex
from footpad.ui.kit import theme
from footpad.ui.panels.log_panel import lines_of
from footpad.ui.sharing.frames import Frames


def replay_page(turns: Sequence[SessionTurn], first: int, last: int, speed: float = 5) -> str:
    if last - first > limits.PAGE_TICKS:
        raise FootpadError(
            f"{last - first:,} ticks are past the limit of {limits.PAGE_TICKS:,} for a page. "
            "Choose a part with --from and --to."
        )
    index, level = TickIndex(turns), turns[0].game.level
    frames = Frames(level)
    for tick in range(first, last + 1):
        frames.add(index.at(tick).game)
    log = [line for line in _log(turns) if first <= line[0] <= last]
    run = frames.table() | {"first": first, "speed": speed}
    return render_page("replay.html", level=level, run=run, log=log, first=first, last=last)


def _log(turns: Sequence[SessionTurn]) -> Iterator[tuple[int, str, str, bool, str]]:
    """Each line's tick, text and colour; whether it is a roll; and the odds that stood before it."""
    known = defaultdict[Level, dict[Hashable, dict[str, Fraction]]](dict)
    # A roll of an action that takes rounds is shown some turns after it was made.
    waiting = defaultdict[tuple[int, Roll], deque[dict[str, Fraction]]](deque)
    for before, turn in pairwise(turns):
        level = turn.game.level
        if level is not before.game.level:
            words = f"The rules or the creatures are changed here. The rules are now {level.rules.name}."
            yield before.game.ticks, printable(words), _hex(theme.TEXT), False, ""
        if turn.move and (turn.rolls or turn.game.state.drawn != before.game.state.drawn):
            for roll, who, outcomes in roll_odds(before.game.copy(level), turn.move, known[level]):
                waiting[who, roll].append(outcomes)
        for event in turn.events:
            is_roll = isinstance(event, Rolled) and bool(event.roll.faces)
            stood = waiting.get((event.who, event.roll)) if isinstance(event, Rolled) else None
            outcomes = stood.popleft() if stood else {}
            odds = ", ".join(f"{name} {theme.exactly(chance)}" for name, chance in outcomes.items())
            for tick, text, colour in lines_of([event], turn.game):
                yield tick, printable(text), _hex(colour), is_roll, odds


def _hex(colour: theme.Colour) -> str:
    return f"#{bytes(colour).hex()}"
