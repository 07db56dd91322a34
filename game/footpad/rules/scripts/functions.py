"""The functions that a script may call: dice, arithmetic and effects."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args, get_type_hints

from footpad.dice.dice import Goal
from footpad.dice.expression import Expression
from footpad.dice.record import Relation
from footpad.rules.core import effects as fx
from footpad.rules.core.fields import MOST
from footpad.rules.scripts import limits, values
from footpad.rules.scripts.rolls import Throw, dice_of
from footpad.rules.scripts.values import Mistake, number, one_of, truth, within, word

REQUIRED = object()


class Argument(NamedTuple):
    name: str
    convert: Callable[[Any], object]
    default: object = REQUIRED


class Function(NamedTuple):
    kind: Literal["dice", "value", "effect", "note"]
    make: Callable[..., object]
    arguments: tuple[Argument, ...] = ()
    by_place: int = 3
    """Arguments after so many must be named."""

    def usage(self, name: str) -> str:
        shown = (each.name if each.default is REQUIRED else f"{each.name}=…" for each in self.arguments)
        return f"{name}({', '.join(shown)})"


@dataclass(frozen=True, slots=True)
class Figure:
    """Adds to one of a result's figures."""

    name: str
    amount: int


@dataclass(frozen=True, slots=True)
class Silent:
    """Spares an attack the noise of a fight."""


def _optional(name: str, convert: Callable[[object], object]) -> Argument:
    return Argument(name, lambda value: None if value is None else convert(value), None)


def _field_words(effect: type, name: str) -> Callable[[object], str]:
    return one_of(name, get_args(get_type_hints(effect)[name]))


def _roll(dice: Expression, bonus: int, advantage: bool, disadvantage: bool, minimum: int | None) -> Throw:
    return Throw(dice, bonus, advantage - disadvantage, minimum)


def _check(dice: Expression, bonus: int, advantage: bool, disadvantage: bool, *rest: Any) -> Throw:
    *targets, naturals, against = rest
    given = [pair for pair in zip(get_args(Relation), targets, strict=True) if pair[1] is not None]
    if len(given) != 1:
        raise Mistake(ONE_TARGET)
    return Throw(dice, bonus, advantage - disadvantage, None, Goal(*given[0], naturals, False), against)


def _duration(value: object) -> int | Expression:
    found = dice_of(value) if isinstance(value, str) else number(value)
    _rounds(found.most if isinstance(found, Expression) else found)
    return found


def _damage(value: object) -> int:
    return max(0, within(-limits.NUMBER, MOST)(value))


TARGETS = ("above", "at_least", "at_most", "below")
ONE_TARGET = "check() takes exactly one of above=, at_least=, at_most= and below=."
_rounds = within(0, limits.ROUNDS)
_ROUNDS = Argument("rounds", _rounds)
_SIDES = ("attacker", "target")
_THROW = (
    Argument("label", values.joined),
    Argument("dice", dice_of),
    Argument("bonus", number, 0),
    Argument("advantage", truth, False),
    Argument("disadvantage", truth, False),
)

FUNCTIONS = {
    "roll": Function("dice", _roll, (*_THROW, _optional("minimum", number))),
    "check": Function(
        "dice",
        _check,
        (
            *_THROW,
            *(_optional(name, number) for name in TARGETS),
            Argument("naturals", truth, False),
            Argument("against", values.joined, ""),
        ),
    ),
    "abs": Function("value", abs, (Argument("n", number),)),
    "len": Function(
        "value", len, (Argument("list", lambda it: it if isinstance(it, str) else values.items(it)),)
    ),
    "doubled": Function(
        "value", lambda dice: values.joined(str(dice.doubled())), (Argument("dice", dice_of),)
    ),
    "note": Function("note", str, (Argument("text", values.joined),)),
    "notice": Function("effect", fx.Notice, (Argument("level", one_of("level", get_args(fx.Alertness))),)),
    "damage": Function("effect", fx.Damage, (Argument("n", _damage),)),
    "kill": Function("effect", fx.Kill),
    "inflict": Function(
        "effect",
        fx.Inflict,
        (
            Argument("condition", one_of("condition", get_args(fx.Condition))),
            _optional("rounds", _duration),
            Argument("scale", within(1, limits.ROUNDS), 1),
        ),
    ),
    "bleed": Function(
        "effect", fx.Bleed, (Argument("dice", dice_of), Argument("minimum", within(0, MOST), 0))
    ),
    "noise": Function(
        "effect",
        fx.Noise,
        (Argument("cells", within(0, limits.REPEATS)), Argument("at", one_of("side", _SIDES), "target")),
    ),
    "fight": Function("effect", fx.Fight, (_optional("surprised", one_of("side", _SIDES)),)),
    "calm": Function("effect", fx.Calm),
    "raise_alarm": Function("effect", fx.RaiseAlarm, (Argument("rungs", within(0, MOST), 1),)),
    "set_state": Function("effect", fx.SetState, (Argument("state", word), _optional("rounds", _rounds))),
    "spend": Function("effect", fx.Spend, (Argument("n", within(0, MOST)),)),
    "hold": Function("effect", fx.Hold, (_ROUNDS,)),
    "wait": Function("effect", fx.Wait, (_ROUNDS,)),
    "deed": Function("effect", fx.Deed, (Argument("kind", _field_words(fx.Deed, "kind")),)),
    "figure": Function("effect", Figure, (Argument("name", word), Argument("n", number))),
    "silent": Function("effect", Silent),
}
WRAPPERS = {
    "later": Function("effect", lambda rounds, *effects: fx.Later(rounds, effects), (_ROUNDS,)),
    "on_other": Function(
        "effect", lambda index, *effects: fx.OnOther(index, effects), (Argument("n", within(0, MOST)),)
    ),
}
"""Each takes a number and then effects, as in `later(2, kill())`."""
EXTREMES = {"min": min, "max": max}
NAMES = (*FUNCTIONS, *WRAPPERS, *EXTREMES, "range")


def extreme_of(name: str, listed: object) -> int:
    if not (numbers := [number(each) for each in values.items(listed)]):
        raise Mistake(f"{name}() was given an empty list.")
    return EXTREMES[name](numbers)
