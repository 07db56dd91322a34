"""A compiled script, and the two ways to run it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from footpad.dice.dice import Dice
from footpad.errors import FootpadError
from footpad.rules.core.effects import SetState
from footpad.rules.scripts.run import EFFECTS, FIRST_VARIABLE, UNSET, WRITES, Frames, Run, Writes
from footpad.rules.scripts.statements import Block
from footpad.rules.scripts.values import Mistake
from footpad.rules.scripts.view import View


class Source(NamedTuple):
    """A script's text, and where it stands."""

    text: str
    key: str
    file: str = ""
    lines: tuple[int, ...] = ()
    """The file's line for each of the script's. Empty where that is not known."""

    def error(self, mistake: Mistake) -> FootpadError:
        line = mistake.line or 1
        if self.lines:
            place = f"{self.file}, line {self.lines[min(line, len(self.lines)) - 1]}, {self.key}"
        else:
            place = ", ".join(filter(None, [self.file, self.key, f"line {line} of the script"]))
        return FootpadError(f"{place}: {mistake.complaint}")


class Ending(NamedTuple):
    """What one branch of a script came to."""

    value: Any
    changes: tuple[SetState, ...]
    effects: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Script:
    source: Source
    body: Block
    width: int
    """The length of a frame."""
    end: int | None
    """Its last line, if it must not run past it."""
    names: frozenset[str]
    """Those of the game's names that it uses."""
    keys: frozenset[str]
    """The sections and the attributes that it reads."""
    outcomes: frozenset[str] | None
    """All that it can return, where that is plain from its text."""
    links_sentries: bool
    effects: frozenset[str]
    """The names of those that it can cause. One inside `later` goes by that name."""
    uses_dice: bool
    """It may roll, or put a note among the rolls."""

    def play(self, view: View, dice: Dice | None = None) -> Ending:
        """Run it once. A script that rolls nothing needs no dice."""
        return self._endings(Run(view, dice))[0][0][0]

    def odds(self, view: View) -> tuple[list[tuple[Ending, int]], int]:
        """Each different ending with its ways, and the total of those."""
        return self._endings(Run(view, None))

    def _endings(self, run: Run) -> tuple[list[tuple[Ending, int]], int]:
        start = (Writes(), (), *[UNSET] * (self.width - FIRST_VARIABLE))
        try:
            left = self.body.flow(run, Frames({start: 1}))
            if left.ways and self.end:
                raise Mistake("the script ran off its end. Make every way through it `return`.", self.end)
            for frame, ways in left.ways.items():
                run.returned.add((None, frame[WRITES], frame[EFFECTS]), ways, left.total)
            run.spend(sum([8 + 4 * len(writes) for _, writes, _ in run.returned.ways]))
        except Mistake as mistake:
            raise self.source.error(mistake) from None
        effects = list(run.effects)
        endings = [
            (Ending(value, _changes(run, writes), tuple([effects[n] for n in numbers])), ways)
            for (value, writes, numbers), ways in run.returned.ways.items()
        ]
        return endings, run.returned.total


def _changes(run: Run, writes: Writes) -> tuple[SetState, ...]:
    """A starting value is stored as nothing, so that equal memories look equal to the solver."""
    return tuple(
        SetState(None if writes[slot] == run.starts[slot] else writes[slot], key=slot[1], on=slot[0])
        for slot in sorted(writes, key=str)
    )
