"""Reads the notation of dice, which docs/dice.md sets out."""

import re
from typing import Any, NamedTuple

from footpad import limits
from footpad.dice.pool import COMPARISONS, DicePool, DiceStyle, FaceTest, Keep
from footpad.errors import FootpadError

LONGEST_TEXT = 10_000
_SIDES = 10_000
_DIGITS = 6
_BRACKETS = 20
_SHOWN = 40

# A closed list, so that `d20 advantage` or a slip such as `4d6kj` is refused and not passed over.
_DAMAGE_WORDS = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison"),
    *("psychic", "radiant", "slashing", "thunder", "bleed", "electricity", "mental", "negative", "positive"),
    *("precision", "sonic", "spirit", "vitality", "void", "magical", "nonlethal", "damage"),
)
_SPELLINGS = {"−": "-", "–": "-", "×": "*", "≥": ">=", "≤": "<="}
_TOKEN = re.compile("|".join([*_DAMAGE_WORDS, r"[0-9]+|plus|min|[kd][hl]|ro|cs|[<>!]=|\S"]))
_KEEPS = ("kh", "kl", "dh", "dl", "k")
_STEPS = {"ro": "reroll", "min": "minimum", "!": "explode", "cs": "test"}
_STEPS |= dict.fromkeys(_KEEPS, "keep") | dict.fromkeys(COMPARISONS, "test")
_EXAMPLES = "Write them like 1d6, 2d4+1, 4d6kh3 or 6d10>=8."


class _Terms(NamedTuple):
    pools: list[DicePool]
    constant: int


def read(text: str) -> tuple[list[DicePool], int]:
    """The pools in the order written, and the constant, with the brackets multiplied out."""
    if len(text) > LONGEST_TEXT:
        raise too_long(text)
    return _NotationReader(text).whole()


def too_long(text: str) -> FootpadError:
    return FootpadError(f"{text[:_SHOWN]!r}… is too long for dice: the limit is {LONGEST_TEXT:,} characters.")


def _tokens(text: str) -> list[tuple[str, int]]:
    """Each token with its place in the text, and then an empty one. A space only parts two numbers."""
    letters: list[tuple[str, int]] = []
    for place, written in enumerate(text):
        if not written.isspace():
            if written.isdigit() and letters and letters[-1][0].isdigit() and letters[-1][1] < place - 1:
                letters.append((" ", place))
            letters += [(letter, place) for letter in _SPELLINGS.get(written, written.lower())]
    found = _TOKEN.finditer("".join([letter for letter, _ in letters]))
    return [*((token[0], letters[token.start()][1]) for token in found), ("", len(text))]


class _NotationReader:
    """One method for each level of the grammar: a sum of products of signed values."""

    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, _tokens(text)
        self._at = self._depth = self._dice = 0

    def whole(self) -> _Terms:
        terms = self._sum()
        if self._next:
            raise self._unexpected("+, - or *")
        return terms

    def _sum(self) -> _Terms:
        pools, constant = self._product()
        while self._next in ("+", "-", "plus"):
            start = self._at
            sign = -1 if self._take() == "-" else 1
            more = self._scaled(self._product(), sign, start)
            pools += more.pools
            constant = self._bounded(constant + more.constant, start)
        return _Terms(pools, constant)

    def _product(self) -> _Terms:
        terms = self._signed()
        while self._next == "*":
            start = self._at
            self._take()
            other = self._signed()
            if terms.pools and other.pools:
                raise self._error("dice can be multiplied only by a whole number, as in (1d4+1)*3.", start)
            dice, number = (other, terms) if other.pools else (terms, other)
            terms = self._scaled(dice, number.constant, start)
        return terms

    def _signed(self) -> _Terms:
        start, sign = self._at, self._sign()
        terms = self._value()
        while self._next in _DAMAGE_WORDS:
            self._take()
        return self._scaled(terms, sign, start)

    def _value(self) -> _Terms:
        start = self._at
        number = self._number() if self._at_number else None
        if self._next == "(":
            return self._brackets()  # A number before it is a stat block's average.
        if self._next == "d":
            return self._pool(1 if number is None else number, start)
        if number is None:
            raise self._unexpected("a number or a die")
        return _Terms([], number)

    def _brackets(self) -> _Terms:
        start = self._at
        self._depth += 1
        if self._depth > _BRACKETS:
            raise self._error(f"brackets are nested past the limit of {_BRACKETS}.")
        self._take()
        terms = self._sum()
        if not self._next:
            raise self._error("this bracket is never closed. Add a ).", start)
        if self._next != ")":
            raise self._unexpected("+, -, * or )")
        self._take()
        self._depth -= 1
        return terms

    def _pool(self, number: int, start: int) -> _Terms:
        self._take()
        fudge = self._next == "f"
        if fudge or self._next == "%":
            sides = 3 if self._take() == "f" else 100
        elif not 1 <= (sides := self._number("the number of sides")) <= _SIDES:
            raise self._error(f"a die has from 1 to {_SIDES:,} sides.", self._at - 1)
        self._dice += number
        if self._dice > limits.DICE:
            raise self._error(f"this is past the limit of {limits.DICE:,} dice in an expression.", start)
        steps: dict[str, Any] = {}
        while step := _STEPS.get(self._next):
            if step in steps:
                raise self._error(f"these dice already have their {step}. Give each step once.")
            steps[step] = self._step(step)
        return _Terms([DicePool(number, sides, DiceStyle(fudge, **steps))] if number else [], 0)

    def _step(self, step: str) -> object:
        if self._next in COMPARISONS:
            return self._test()
        word = self._take()
        if step == "keep":
            return Keep("kh" if word == "k" else word, self._number() if self._at_number else 1)
        if step == "minimum":
            return self._sign() * self._number("the least that a die counts as")
        return True if step == "explode" else self._test()

    def _test(self) -> FaceTest:
        comparison = self._take() if self._next in COMPARISONS else "="
        return FaceTest(comparison, self._sign() * self._number("a face"))

    def _sign(self) -> int:
        return -1 if self._next in ("+", "-") and self._take() == "-" else 1

    def _number(self, what: str = "a number") -> int:
        if not self._at_number:
            raise self._unexpected(what)
        if len(self._next) > _DIGITS:
            raise self._error(f"this number is past the limit of {_DIGITS} digits.")
        return int(self._take())

    def _scaled(self, terms: _Terms, factor: int, start: int) -> _Terms:
        if factor == 1:
            return terms
        pools = [
            DicePool(
                number if factor > 0 else -number,
                sides,
                style._replace(times=self._bounded(style.times * abs(factor), start)),
            )
            for number, sides, style in terms.pools
            if factor
        ]
        return _Terms(pools, self._bounded(terms.constant * factor, start))

    def _bounded(self, number: int, start: int) -> int:
        if abs(number) >= 10**_DIGITS:
            raise self._error(f"this makes a number past the limit of {_DIGITS} digits.", start)
        return number

    @property
    def _next(self) -> str:
        return self._tokens[self._at][0]

    @property
    def _at_number(self) -> bool:
        return self._next.isascii() and self._next.isdigit()

    def _take(self) -> str:
        self._at += 1
        return self._tokens[self._at - 1][0]

    def _unexpected(self, wanted: str) -> FootpadError:
        token, place = self._tokens[self._at]
        if not token:
            return self._error(f"{wanted} is missing. {_EXAMPLES}")
        word = re.match(r"[^\W\d_]{1,20}|[0-9]{1,20}|[<>!]=|.", self._text[place:])
        found, cure = word[0] if word else token, _EXAMPLES
        if token == "!=":
            cure = "There is no test for unequal. To explode and count one face, write 6d6!cs=6."
        elif token in _STEPS and "+" in wanted:
            cure = "It goes straight after one kind of dice, as in 2d20kh1+5 or 6d10>=8, and not on a sum."
        elif found.lower() in ("r", "rr"):
            cure = "A die can be rerolled only once, as in 2d6ro1."
        elif len(found) > 2 and found.isalpha():
            from difflib import get_close_matches

            if (near := get_close_matches(found.lower(), _DAMAGE_WORDS, 1, 0.75)) and near != [found.lower()]:
                cure = f"Did you mean {near[0]!r}?"
        return self._error(f"found {found!r} in place of {wanted}. {cure}")

    def _error(self, complaint: str, at: int | None = None) -> FootpadError:
        token, place = self._tokens[self._at if at is None else at]
        shown = repr(self._text[:_SHOWN]) + "…" * (len(self._text) > _SHOWN)
        where = f"character {place + 1}" if token else "the end"
        return FootpadError(f"{shown} is not dice: at {where}, {complaint}")
