"""Statements. Each takes a distribution of frames to the next one; on real dice there is just one frame.

After each, the variables that will not be read again are blanked, so frames that agree on the rest merge.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from footpad.rules.core.effects import OnOther
from footpad.rules.scripts import limits
from footpad.rules.scripts.expressions import Node
from footpad.rules.scripts.run import (
    EFFECTS,
    FIRST_VARIABLE,
    UNSET,
    WRITES,
    Frame,
    Frames,
    Run,
    Writes,
    changed,
)
from footpad.rules.scripts.values import Mistake, described, items, number, plain, truth
from footpad.rules.scripts.view import Holder

Places = frozenset[int]
"""Some places in a frame. Those that may yet be read are live."""


class Statement:
    def __init__(self, line: int, node: Node, *sets: int) -> None:
        self.line, self.node, self.reads, self.sets = line, node, node.reads, Places(sets)

    def live_before(self, after: Places) -> Places:
        return after | self.reads

    def flow(self, run: Run, frames: Frames) -> Frames:
        raise NotImplementedError

    def _each(self, run: Run, frames: Frames) -> Iterator[tuple[Frame, Any, int, int]]:
        """Each frame with each value that the expression has in it, and their ways out of a total."""
        node, total, steps = self.node, frames.total, 3 + len(next(iter(frames.ways))) // 8
        run.admit(frames, steps)
        if run.dice or not node.rolls:
            # Many frames agree on what one expression reads.
            known, read = dict[object, Any](), itemgetter(*node.reads or [EFFECTS])
            for frame, ways in frames.ways.items():
                if (key := read(frame)) not in known:
                    run.spend(node.steps)
                    known[key] = node.value(run, frame)
                yield frame, known[key], ways, total
            return
        for frame, ways in frames.ways.items():
            spread = node.spread(run, frame)
            whole = total * spread.total
            run.spend(4 + len(spread.ways) * (steps + whole.bit_length() // 100))
            for value, more in spread.ways.items():
                yield frame, value, ways * more, whole


class Block:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._as_written, self._for_odds = statements, _with_late_rolls(statements)
        self.reads = Places().union(*[each.reads for each in statements])
        self.sets = Places().union(*[each.sets for each in statements])
        self._live: list[Places] = []

    def live_before(self, after: Places) -> Places:
        """Also notes what is live at each statement."""
        self._live = [after]
        for statement in reversed(self._for_odds):
            self._live.append(statement.live_before(self._live[-1]))
        self._live.reverse()
        return self._live[0]

    def flow(self, run: Run, frames: Frames) -> Frames:
        for place, statement in enumerate(self._as_written if run.dice else self._for_odds):
            if not frames.ways:
                break
            try:
                frames = statement.flow(run, frames)
                if len(frames.ways) > 1:
                    frames = _merged(run, frames, self._live[place + 1])
            except Mistake as mistake:
                raise mistake.at(statement.line) from None
        return frames


def _with_late_rolls(statements: Sequence[Statement]) -> list[Statement]:
    """Put off each roll until it is needed, by when earlier ones may have merged. The odds are the same."""
    order: list[Statement] = []
    for statement in reversed(statements):
        place = len(order)
        if isinstance(statement, Assign) and statement.node.rolls:
            used = statement.reads | statement.sets
            while place and not (order[place - 1].sets & used or order[place - 1].reads & statement.sets):
                place -= 1
        order.insert(place or len(order), statement)  # One that is never read may still be a mistake.
    return order[::-1]


def _merged(run: Run, frames: Frames, live: Places) -> Frames:
    first, last = next(iter(frames.ways)), next(reversed(frames.ways))
    dead = [place for place in range(FIRST_VARIABLE, len(first)) if place not in live]
    if any(first[place] is not UNSET or last[place] is not UNSET for place in dead):
        run.spend(len(frames.ways) * (2 + len(first) // 8))
        kept = itemgetter(*[len(first) if place in dead else place for place in range(len(first))])
        found: dict[Frame, int] = {}
        for frame, ways in frames.ways.items():
            blanked = kept((*frame, UNSET))
            found[blanked] = found.get(blanked, 0) + ways
        frames = Frames(found, frames.total)
    run.admit(frames, 0)
    return frames


class Assign(Statement):
    def __init__(self, line: int, place: int, value: Node) -> None:
        super().__init__(line, value, place)
        self._place = place

    def live_before(self, after: Places) -> Places:
        return after - self.sets | self.reads

    def flow(self, run: Run, frames: Frames) -> Frames:
        found = Frames()
        for frame, value, ways, total in self._each(run, frames):
            found.add(changed(frame, self._place, value), ways, total)
        return found


class Remember(Statement):
    """`thing.key = value`, where `thing` is a name."""

    def __init__(self, line: int, thing: Node, key: str, value: Node) -> None:
        super().__init__(line, value, WRITES)
        self._thing, self._key = thing, key
        self.reads |= thing.reads

    def flow(self, run: Run, frames: Frames) -> Frames:
        view, key, found = run.view, self._key, Frames()
        for frame, value, ways, total in self._each(run, frames):
            holder: Holder = self._thing.value(run, frame)
            if (slot := view.slot(holder, key)) is None:
                raise Mistake(f"{described(holder)} remembers no {key!r}. List it in 'memory'.")
            run.spend(15 + len(frame[WRITES]) // 3)
            start = run.starts[slot] = view.words.memory[holder.kind][key]
            writes = Writes(frame[WRITES])
            writes[slot] = start if value is None else plain(value)
            if writes[slot] == view.remembered(holder, key):
                del writes[slot]
            found.add(changed(frame, WRITES, writes), ways, total)
        return found


class Cause(Statement):
    """A call that makes an effect."""

    def flow(self, run: Run, frames: Frames) -> Frames:
        found = Frames()
        for frame, effect, ways, total in self._each(run, frames):
            if len(frame[EFFECTS]) >= limits.EFFECTS:
                raise Mistake(f"the script is past the limit of {limits.EFFECTS} effects in one attempt.")
            if isinstance(effect, OnOther) and effect.index >= number(run.view.name("others")):
                raise Mistake(f"there is no other enemy {effect.index}. Loop over range(others).")
            run.spend(self.node.steps // 4 + 4 + len(frame[EFFECTS]) // 8)
            serial = run.effects.setdefault(effect, len(run.effects))
            found.add(changed(frame, EFFECTS, (*frame[EFFECTS], serial)), ways, total)
        return found


class Show(Statement):
    """A note, or a roll whose total is not kept. It is only for the log, so the odds pass over it."""

    def __init__(self, line: int, shown: Node, *, note: bool) -> None:
        super().__init__(line, shown)
        self._note, self.reads = note, Places()

    def flow(self, run: Run, frames: Frames) -> Frames:
        for _, text, _, _ in self._each(run, frames) if run.dice else ():
            if self._note and run.dice:
                run.spend(100)
                run.dice.note(text)
        return frames


class Return(Statement):
    def live_before(self, after: Places) -> Places:
        return self.reads

    def flow(self, run: Run, frames: Frames) -> Frames:
        for frame, value, ways, total in self._each(run, frames):
            run.returned.add((value, frame[WRITES], frame[EFFECTS]), ways, total)
        run.admit(run.returned, 0)
        return Frames()


class If(Statement):
    def __init__(self, line: int, test: Node, yes: Block, no: Block) -> None:
        super().__init__(line, test, *yes.sets, *no.sets)
        self._blocks = no, yes
        self.reads |= yes.reads | no.reads

    def live_before(self, after: Places) -> Places:
        return self.node.reads.union(*[block.live_before(after) for block in self._blocks])

    def flow(self, run: Run, frames: Frames) -> Frames:
        parts = Frames(), Frames()
        if run.dice or not self.node.rolls:  # Then the frames are only sorted in two, and none merge.
            parts[0].total = parts[1].total = frames.total
            for frame, tested, ways, _ in self._each(run, frames):
                parts[tested if type(tested) is bool else truth(tested)].ways[frame] = ways
        else:
            for frame, tested, ways, total in self._each(run, frames):
                parts[truth(tested)].add(frame, ways, total)
        ends = (block.flow(run, part) for block, part in zip(self._blocks, parts, strict=True))
        fewer, more = sorted(ends, key=lambda end: len(end.ways))
        run.admit(fewer, 2)
        more.merge(fewer)
        return more


class For(Statement):
    """The list is kept in the frame at `listed`, since it can differ between branches."""

    def __init__(self, line: int, place: int, listed: int, over: Node, body: Block) -> None:
        super().__init__(line, over, place, listed, *body.sets)
        self._place, self._listed, self._body = place, listed, body
        self.reads |= body.reads
        self.outlives = Places()
        """What is live between one time round and the next, or after the last."""

    def live_before(self, after: Places) -> Places:
        # What an earlier call found still holds, which keeps nested loops from taking exponential time.
        live = after | self.outlives | {self._listed}
        while live != self.outlives:
            self.outlives = live
            live |= self._body.live_before(live) - {self._place}
        return live - {self._listed} | self.node.reads

    def flow(self, run: Run, frames: Frames) -> Frames:
        going, done, turn = Frames(), Frames(), 0
        for frame, listed, ways, total in self._each(run, frames):
            going.add(changed(frame, self._listed, listed), ways, total)
        while going.ways:
            run.admit(going, 4 + len(next(iter(going.ways))) // 8)
            onward = Frames({}, going.total)
            for frame, ways in going.ways.items():
                listed = items(frame[self._listed])
                if turn < len(listed):
                    onward.add(changed(frame, self._place, listed[turn]), ways, going.total)
                else:
                    done.add(frame, ways, going.total)
            going, turn = self._body.flow(run, onward), turn + 1
        return done
