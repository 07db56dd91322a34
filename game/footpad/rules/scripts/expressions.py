"""Expressions. Each has a value on real dice, and a distribution of values for the odds.

None has side effects, so its parts are independent, and equal values can merge at every level.
"""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any

from footpad.rules.scripts.rolls import Throw
from footpad.rules.scripts.run import UNSET, WRITES, Frame, Run
from footpad.rules.scripts.tally import Tally
from footpad.rules.scripts.values import Mistake, truth


class Node:
    options: tuple[str, ...] = ()
    """The words that it can be or hold, where they are known."""

    def __init__(self, *parts: "Node") -> None:
        self.reads: frozenset[int] = frozenset().union(*[part.reads for part in parts])
        """The places in a frame that its odds depend on."""
        self.rolls: bool = any(part.rolls for part in parts)
        self.steps: int = 1 + sum(part.steps for part in parts)

    def value(self, run: Run, frame: Frame) -> Any:
        raise NotImplementedError

    def spread(self, run: Run, frame: Frame) -> Tally[Any]:
        """Every value that it can have; on real dice, the one that it does."""
        if run.dice or not self.rolls:
            return Tally({self.value(run, frame): 1})
        key = (self, *[frame[place] for place in self.reads])
        if key not in run.spreads:
            run.spend(self.steps + 10)
            run.spreads[key] = self._spread(run, frame)
        return run.spreads[key]

    def _spread(self, run: Run, frame: Frame) -> Tally[Any]:
        raise NotImplementedError


class Constant(Node):
    def __init__(self, constant: object) -> None:
        super().__init__()
        self.constant = constant

    def value(self, run: Run, frame: Frame) -> Any:
        return self.constant


class Given(Node):
    """A parameter, or a name that the game supplies."""

    def __init__(self, name: str, options: tuple[str, ...]) -> None:
        super().__init__()
        self._name, self.options = name, options

    def value(self, run: Run, frame: Frame) -> Any:
        return run.view.name(self._name)


class Variable(Node):
    """Until it is assigned, it stands for what it `hides`."""

    def __init__(self, name: str, place: int, hides: Node | None) -> None:
        super().__init__()
        self._name, self._place, self._hides, self.reads = name, place, hides, frozenset({place})

    def value(self, run: Run, frame: Frame) -> Any:
        if (found := frame[self._place]) is not UNSET:
            return found
        if self._hides is None:
            raise Mistake(f"{self._name!r} has no value yet. Give it one before the `if` or the `for`.")
        return self._hides.value(run, frame)


class Apply(Node):
    """A function of the values of some parts."""

    def __init__(self, function: Callable[..., object], parts: Sequence[Node], steps: int = 1) -> None:
        super().__init__(*parts)
        self._function, self._parts, self._own_steps = function, parts, steps + len(parts)
        self.steps += steps

    def _apply(self, run: Run, frame: Frame, values: Sequence[Any]) -> object:
        return self._function(*values)

    def value(self, run: Run, frame: Frame) -> Any:
        return self._apply(run, frame, [part.value(run, frame) for part in self._parts])

    def _spread(self, run: Run, frame: Frame) -> Tally[Any]:
        spreads = [part.spread(run, frame) for part in self._parts]
        total = prod([each.total for each in spreads])
        run.spend(prod([len(each.ways) for each in spreads]) * (self._own_steps + total.bit_length() // 100))
        found: dict[object, int] = {}
        for values, ways in zip(
            product(*[each.ways for each in spreads]),
            map(prod, product(*[each.ways.values() for each in spreads])),
            strict=True,
        ):
            result = self._apply(run, frame, values)
            found[result] = found.get(result, 0) + ways
        return Tally(found, total)


class Binary(Apply):
    """The commonest kind, which is worth a quicker way of its own."""

    def value(self, run: Run, frame: Frame) -> Any:
        left, right = self._parts
        return self._function(left.value(run, frame), right.value(run, frame))

    def _spread(self, run: Run, frame: Frame) -> Tally[Any]:
        left, right = [part.spread(run, frame) for part in self._parts]
        function, total, found = self._function, left.total * right.total, dict[object, int]()
        run.spend(len(left.ways) * len(right.ways) * (self._own_steps + total.bit_length() // 100))
        for first, ways in left.ways.items():
            for second, more in right.ways.items():
                result = function(first, second)
                found[result] = found.get(result, 0) + ways * more
        return Tally(found, total)


class Scan(Apply):
    """A function that goes through a list, and so costs more for a long one."""

    def _apply(self, run: Run, frame: Frame, values: Sequence[Any]) -> object:
        lists = (getattr(value, "items", value) for value in values)
        run.spend(sum([len(each) for each in lists if isinstance(each, tuple | range)]) // 4)
        return self._function(*values)


class ReadDice(Apply):
    def _apply(self, run: Run, frame: Frame, values: Sequence[Any]) -> object:
        if isinstance(text := values[0], str):
            run.spend(30 + 12 * len(text))
        return self._function(*values)


class Attribute(Apply):
    """`thing.key`, or `thing.section.key`."""

    def __init__(self, thing: Node, key: str, section: str = "", *, remembered: bool = False) -> None:
        super().__init__(tuple, [thing], steps=3)
        self._key, self._section = key, section
        self.reads |= {WRITES} if remembered else set()

    def _apply(self, run: Run, frame: Frame, values: Sequence[Any]) -> object:
        view, (thing,) = run.view, values
        if self._section:
            return view.in_section(thing, self._section, self._key)
        if (slot := view.slot(thing, self._key)) is None:
            return view.attribute(thing, self._key)
        return frame[WRITES][slot] if slot in frame[WRITES] else view.remembered(thing, self._key)


class Either(Node):
    """`yes if test else no`. A branch that is None gives the test's own value, as `and` and `or` do."""

    def __init__(self, test: Node, yes: Node | None, no: Node | None) -> None:
        super().__init__(test, *filter(None, (yes, no)))
        self._test, self._branches = test, (no, yes)

    def value(self, run: Run, frame: Frame) -> Any:
        tested = self._test.value(run, frame)
        branch = self._branches[truth(tested)]
        return branch.value(run, frame) if branch else tested

    def _spread(self, run: Run, frame: Frame) -> Tally[Any]:
        tests, found, shares = self._test.spread(run, frame), Tally[Any](), [0, 0]
        run.admit(tests, 2)
        for tested, ways in tests.ways.items():
            if self._branches[truth(tested)]:
                shares[truth(tested)] += ways
            else:
                found.add(tested, ways, tests.total)
        for branch, ways in zip(self._branches, shares, strict=True):
            if branch and ways:
                run.admit(spread := branch.spread(run, frame), 2)
                found.merge(spread, ways, tests.total)
        return found


class Roll(Node):
    """`throw` gives a `Throw`. The label is only for the log, so the odds never look at it."""

    def __init__(self, label: Node, throw: Node) -> None:
        super().__init__(throw)
        self._label, self._throw, self.rolls = label, throw, True
        self.steps += label.steps

    def value(self, run: Run, frame: Frame) -> Any:
        assert run.dice
        throw: Throw = self._throw.value(run, frame)
        run.spend(throw.playing_steps)
        return throw.play(run.dice, self._label.value(run, frame))

    def _spread(self, run: Run, frame: Frame) -> Tally[Any]:
        throws, found = self._throw.spread(run, frame), Tally[Any]()
        for throw, ways in throws.ways.items():
            if throw.dice not in run.counted:
                run.spend(throw.counting_steps)
                run.counted.add(throw.dice)
            results = throw.results()
            run.admit(results, 3)
            run.spend(throw.playing_steps)
            found.merge(results, ways, throws.total)
        return found
