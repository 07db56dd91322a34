"""A script's values, and all that can be done to them. No operation reaches a Python object."""

import operator
from collections.abc import Callable, Collection

from footpad.errors import unknown
from footpad.rules.scripts import limits


class Mistake(Exception):
    """Something wrong in a script. Whatever catches it first adds the line."""

    def __init__(self, complaint: str, line: int | None = None) -> None:
        super().__init__(complaint, line)
        self.complaint, self.line = complaint, line

    def at(self, line: int) -> "Mistake":
        return self if self.line else Mistake(self.complaint, line)


class Thing:
    """A creature, the weapon or the like: it has attributes, and equals only itself."""

    __slots__ = ("kind",)

    def __init__(self, kind: str) -> None:
        self.kind = kind


class Group(Thing):
    """A list that may be long, and so is compared and hashed as one thing."""

    __slots__ = ("items",)

    def __init__(self, kind: str, items: tuple[Thing, ...]) -> None:
        self.kind, self.items = kind, items


def described(value: object) -> str:
    if isinstance(value, str):
        return f"the word {value[:40]!r}"
    if isinstance(value, Thing):
        return f"the {value.kind}"
    return "a list" if isinstance(value, tuple | range) else f"{value}"


def number(value: object) -> int:
    """True and False count as 1 and 0."""
    if not isinstance(value, int):
        raise Mistake(f"a number is needed here, not {described(value)}.")
    return +value


def within(least: int, most: int) -> Callable[[object], int]:
    def convert(value: object) -> int:
        if not least <= (found := number(value)) <= most:
            raise Mistake(f"{found:,} is past the limit here. Keep it from {least:,} to {most:,}.")
        return found

    return convert


def bounded(result: int) -> int:
    if not -limits.NUMBER <= result <= limits.NUMBER:
        raise Mistake(
            f"a number is past the limit of {limits.NUMBER:,}. Keep it smaller, with min() or max()."
        )
    return result


def word(value: object) -> str:
    if not isinstance(value, str):
        raise Mistake(f"a word in quotes is needed here, not {described(value)}.")
    return value


def one_of(kind: str, options: Collection[str]) -> Callable[[object], str]:
    def convert(value: object) -> str:
        if (found := word(value).strip().lower()) not in options:
            raise Mistake(unknown(kind, found, options))
        return found

    return convert


def plain(value: object) -> int | str | None:
    """What memory can hold."""
    if not (value is None or isinstance(value, int | str)):
        raise Mistake(f"a number or a word is needed here, not {described(value)}.")
    return value


def truth(value: object) -> bool:
    return bool(value.items if isinstance(value, Group) else value)


def items(value: object) -> tuple[object, ...] | range:
    found = value.items if isinstance(value, Group) else value
    if not isinstance(found, tuple | range):
        raise Mistake(f"a list is needed here, not {described(value)}.")
    return found


def new_list(*values: object) -> tuple[object, ...]:
    if len(values) > limits.LIST:
        raise Mistake(f"a list is past the limit of {limits.LIST} items.")
    if any(isinstance(value, tuple | range | Group) for value in values):
        raise Mistake("a list cannot hold another list.")
    return values


def joined(*values: object) -> str:
    """The text of an f-string. True must read as 1, since the odds take the two for one value."""
    text = "".join([str(+each if isinstance(each, int) else plain(each)) for each in values])
    if len(text) > limits.TEXT:
        raise Mistake(f"a text is past the limit of {limits.TEXT} characters.")
    return text


def add(a: object, b: object) -> object:
    if isinstance(a, int) and isinstance(b, int):
        return bounded(a + b)
    if isinstance(a, str) and isinstance(b, str):
        return joined(a, b)
    if isinstance(a, tuple) and isinstance(b, tuple):
        return new_list(*a, *b)
    cure = ' To put a number in a text, write f"{n}d6".' if str in (type(a), type(b)) else ""
    raise Mistake(f"cannot add {described(b)} to {described(a)}.{cure}")


def _subtract(a: object, b: object) -> int:
    return bounded(a - b if type(a) is int and type(b) is int else number(a) - number(b))


def _divisor(value: object) -> int:
    if not number(value):
        raise Mistake("this divides by zero. Test the divisor first, or use max(1, …).")
    return number(value)


def _ordering(relation: Callable[[int, int], bool]) -> Callable[[object, object], bool]:
    def compare(a: object, b: object) -> bool:
        return relation(a, b) if type(a) is int and type(b) is int else relation(number(a), number(b))

    return compare


def _contains(item: object, whole: object) -> bool:
    if isinstance(whole, str):
        return word(item) in whole
    return item in items(whole)


def item_at(whole: object, index: object) -> object:
    listed, place = items(whole), number(index)
    if not -len(listed) <= place < len(listed):
        raise Mistake(f"a list of {len(listed)} has no item {place}. The first item is 0.")
    return listed[place]


def new_range(*ends: object) -> range:
    numbers = [number(each) for each in ends]
    found = range(*numbers[:2], *[_divisor(step) for step in numbers[2:]])
    if len(found) > limits.REPEATS:
        raise Mistake(f"a range of {len(found):,} is past the limit of {limits.REPEATS:,}.")
    return found


OPERATORS: dict[str, Callable[..., object]] = {
    "Add": add,
    "Sub": _subtract,
    "Mult": lambda a, b: bounded(number(a) * number(b)),
    "FloorDiv": lambda a, b: number(a) // _divisor(b),
    "Mod": lambda a, b: number(a) % _divisor(b),
    "USub": lambda a: -number(a),
    "UAdd": number,
    "Not": lambda a: not truth(a),
    "Eq": operator.eq,
    "Is": operator.eq,
    "NotEq": operator.ne,
    "IsNot": operator.ne,
    "Lt": _ordering(operator.lt),
    "LtE": _ordering(operator.le),
    "Gt": _ordering(operator.gt),
    "GtE": _ordering(operator.ge),
    "In": _contains,
    "NotIn": lambda item, whole: not _contains(item, whole),
}
"""By the name that `ast` gives each."""
