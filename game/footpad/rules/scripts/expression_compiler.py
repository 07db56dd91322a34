"""Turns an expression's tree into nodes. Anything that is not listed here is refused."""

import ast
import re
from collections.abc import Callable, Sequence
from functools import partial

from footpad.errors import unknown
from footpad.rules.scripts import functions, syntax, values
from footpad.rules.scripts.expressions import (
    Apply,
    Attribute,
    Binary,
    Constant,
    Either,
    Node,
    ReadDice,
    Roll,
    Scan,
)
from footpad.rules.scripts.functions import EXTREMES, FUNCTIONS, REQUIRED, WRAPPERS, Function
from footpad.rules.scripts.scope import Scope
from footpad.rules.scripts.values import OPERATORS, Mistake
from footpad.rules.scripts.vocabulary import CREATURES, KEEPERS, SECTIONS, SENSES
from footpad.text import printable

_ROLLING = ("outcome", "round", "given away")
_QUOTED_DICE = re.compile(r"f?'(\d*|\{[^{}]*\})d(\d+|%|f)[^ ]*( ?[-+] ?\d+)?'", re.IGNORECASE)


def applied(
    function: Callable[..., object], parts: Sequence[Node], kind: type[Apply] = Apply, steps: int = 1
) -> Node:
    """Worked out at once if its parts are constant, which finds a mistake in them as the file loads."""
    constants = [part.constant for part in parts if isinstance(part, Constant)]
    kind = Binary if kind is Apply and len(parts) == 2 else kind
    return Constant(function(*constants)) if len(constants) == len(parts) else kind(function, parts, steps)


def operation(operator: ast.AST) -> Callable[..., object]:
    if type(operator).__name__ not in OPERATORS:
        raise syntax.unsupported(operator)
    return OPERATORS[type(operator).__name__]


def compile_expression(tree: ast.expr, scope: Scope) -> Node:
    try:
        return _compile(tree, scope)
    except Mistake as mistake:
        raise mistake.at(tree.lineno) from None


def _compile(tree: ast.expr, scope: Scope) -> Node:
    def part(inner: ast.expr) -> Node:
        return compile_expression(inner, scope)

    match tree:
        case ast.Constant(value):
            return Constant(_literal(value))
        case ast.Name(name):
            return scope.read(name)
        case ast.Attribute():
            return _attribute(tree, scope)
        case ast.BinOp(left, operator, right):
            joins = isinstance(operator, ast.Add)
            return applied(operation(operator), [part(left), part(right)], Scan if joins else Apply)
        case ast.UnaryOp(unary, operand):
            return applied(operation(unary), [part(operand)])
        case ast.BoolOp(ast.And(), operands):
            return _folded(lambda a, b: Either(a, b, None), [part(each) for each in operands])
        case ast.BoolOp(
            _, [ast.Compare(left, [ast.Eq()], [first]), ast.Constant(str() | int()) as second, *_]
        ):
            name, one, other = (ast.unparse(each)[:40] for each in (left, first, second))
            raise Mistake(f"`or {other}` compares nothing. Write {name} in [{one}, {other}].")
        case ast.BoolOp(_, operands):
            return _folded(lambda a, b: Either(a, None, b), [part(each) for each in operands])
        case ast.IfExp(test, yes, no):
            return Either(part(test), part(yes), part(no))
        case ast.Compare(left, operators, rest):
            return _comparison(operators, [part(each) for each in (left, *rest)])
        case ast.List(elements) | ast.Tuple(elements):
            return applied(values.new_list, [part(each) for each in elements], Scan)
        case ast.Subscript(whole, index):
            return applied(values.item_at, [part(whole), part(index)])
        case ast.JoinedStr(pieces):
            return applied(values.joined, [part(each) for each in pieces], steps=3)
        case ast.FormattedValue(inner, -1, None):
            return part(inner)
        case ast.FormattedValue():
            raise Mistake("an f-string takes only plain {values}, with no ! or : in them.")
        case ast.Call():
            return _call(tree, scope)
    raise syntax.unsupported(tree)


def _folded(join: Callable[[Node, Node], Node], parts: list[Node]) -> Node:
    """Joined in halves, so that a long run of parts does not nest deeply."""
    half = len(parts) // 2
    return join(_folded(join, parts[:half]), _folded(join, parts[half:])) if half else parts[0]


def _literal(value: object) -> object:
    if isinstance(value, str):
        return values.joined(printable(value).replace("\n", " "))
    if isinstance(value, int):
        return values.bounded(value)
    if value is not None:
        raise Mistake("a script has only whole numbers and words. For a half, write n // 2.")
    return None


def _attribute(tree: ast.Attribute, scope: Scope) -> Node:
    words, key, base, section = scope.words, tree.attr, tree.value, ""
    if isinstance(base, ast.Attribute) and words.is_section(base.attr):
        section, base = base.attr, base.value
    thing, first = compile_expression(base, scope), section or key
    kind = kind_of(base, scope)
    if kind == "":
        raise Mistake(f"{ast.unparse(base)[:40]} has no {first!r}: only a creature or the like has keys.")
    if not any(first in words.keys(each) for each in ([kind] if kind else [*KEEPERS, "weapon"])):
        raise Mistake(words.lacks(kind or "target", first))
    scope.keys.add(key if section == "house" else first)
    if section:
        if key not in (known := SENSES if section == "senses" else SECTIONS.get(section, (key,))):
            raise Mistake(unknown(f"key of {section}", key, known))
        return Attribute(thing, key, section)
    if words.is_section(key) and kind in CREATURES:
        raise Mistake(f"{key} needs one of its keys after it, as in {kind}.srd5.stealth.")
    node = Attribute(thing, key, remembered=any(key in keys for keys in words.memory.values()))
    node.options = words.options(kind, key)
    return node


def kind_of(tree: ast.expr, scope: Scope) -> str | None:
    """As `Scope.kind`, for an expression."""
    if isinstance(tree, ast.Name):
        return scope.kind(tree.id)
    return None if isinstance(tree, ast.Subscript | ast.IfExp | ast.BoolOp) else ""


def _comparison(operators: Sequence[ast.cmpop], parts: list[Node]) -> Node:
    for place, operator in enumerate(operators):
        for known, other in ((place, place + 1), (place + 1, place)):
            if options := parts[known].options:
                parts[other] = _among(options, operator, parts[other])
    tests = [operation(operator) for operator in operators]
    if len(tests) == 1:
        return applied(tests[0], parts, Scan if isinstance(operators[0], ast.In | ast.NotIn) else Apply)
    return applied(
        lambda *found: all(test(*found[n : n + 2]) for n, test in enumerate(tests)), parts, Scan, len(tests)
    )


def _among(options: tuple[str, ...], operator: ast.cmpop, other: Node) -> Node:
    """A word that is compared with one of a few must be one of them."""
    if isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
        raise Mistake(
            f"words have no order. Compare with ==, or use `in` and a list of {', '.join(options[:6])}."
        )
    if not isinstance(other, Constant) or other.constant is None:
        return other
    convert = values.one_of("word", options)
    if isinstance(other.constant, tuple):
        return Constant(tuple(each and convert(each) for each in other.constant))
    return Constant(convert(other.constant))


def called(tree: ast.Call) -> str:
    """The name of the function."""
    if not isinstance(tree.func, ast.Name):
        raise Mistake("only Footpad's own functions can be called, such as roll(…).")
    if tree.func.id not in functions.NAMES:
        raise Mistake(unknown("function", tree.func.id, functions.NAMES))
    return tree.func.id


def _call(tree: ast.Call, scope: Scope) -> Node:
    name = called(tree)
    if name in EXTREMES or name == "range":
        parts = [compile_expression(each, scope) for each in tree.args]
        if tree.keywords or not parts or (name == "range" and len(parts) > 3):
            raise Mistake(f"{name}() takes numbers, as in {name}(1, 5).")
        if name == "range":
            return applied(values.new_range, parts, steps=3)
        if len(parts) == 1:
            return applied(partial(functions.extreme_of, name), parts, Scan)
        return _folded(lambda *pair: applied(lambda *two: functions.extreme_of(name, two), pair), parts)
    function = FUNCTIONS.get(name) or WRAPPERS[name]
    if function.kind == "value":
        return applied(function.make, arguments(tree, function, scope), steps=10)
    if function.kind != "dice":
        raise Mistake(f"{name}() gives no value. Put it on a line of its own.")
    if scope.purpose not in _ROLLING:
        raise Mistake("no dice can be rolled here, since the answer must be known beforehand.")
    if _lacks_label(tree):
        raise Mistake(f'{name}() takes a label before its dice, as in {name}("Sneak", "2d6", …).')
    label, *rest = arguments(tree, function, scope)
    if name == "check" and sum(each.arg in functions.TARGETS for each in tree.keywords) != 1:
        raise Mistake(functions.ONE_TARGET)
    return Roll(label, applied(function.make, rest))


def _lacks_label(tree: ast.Call) -> bool:
    """`roll("d20", 3)` would pass for a roll that is called d20 and always comes to 3."""
    if len(tree.args) < 2 or not _QUOTED_DICE.fullmatch(ast.unparse(tree.args[0])):
        return False
    return not any(
        isinstance(each, ast.Constant) and isinstance(each.value, str) for each in ast.walk(tree.args[1])
    )


def compile_effect(tree: ast.Call, scope: Scope) -> Node:
    name = called(tree)
    if name in FUNCTIONS:
        return applied(FUNCTIONS[name].make, arguments(tree, FUNCTIONS[name], scope))
    first, inner = tree.args[:1], [each for each in tree.args[1:] if _is_plain_effect(each)]
    if tree.keywords or not inner or len(tree.args) != 1 + len(inner):
        raise Mistake(f"{name}() takes a number and then effects, as in {name}(1, kill()).")
    number = arguments(ast.Call(tree.func, first, []), WRAPPERS[name], scope)
    effects = [compile_effect(each, scope) for each in inner if isinstance(each, ast.Call)]
    return applied(WRAPPERS[name].make, [*number, *effects], steps=len(effects))


def _is_plain_effect(tree: ast.expr) -> bool:
    if not isinstance(tree, ast.Call) or (name := called(tree)) not in FUNCTIONS:
        return False
    return FUNCTIONS[name].kind == "effect" and name not in ("figure", "silent")


def arguments(tree: ast.Call, function: Function, scope: Scope) -> list[Node]:
    """A node for each of the function's arguments, in its order."""
    name, names = called(tree), [each.name for each in function.arguments]
    if len(tree.args) > min(len(names), function.by_place):
        if name == "check":
            raise Mistake("check() is given too much. After the bonus, name each value, as in at_least=10.")
        raise Mistake(f"{name}() is given too much. Write {function.usage(name)}.")
    given = dict(zip(names, tree.args, strict=False))
    for keyword in tree.keywords:
        if keyword.arg not in names:
            raise Mistake(unknown(f"argument of {name}()", keyword.arg or "**", names))
        if keyword.arg in given:
            raise Mistake(f"{name}() is given its {keyword.arg} twice. Write {function.usage(name)}.")
        given[keyword.arg] = keyword.value
    if missing := [
        each.name for each in function.arguments if each.default is REQUIRED and each.name not in given
    ]:
        raise Mistake(f"{name}() lacks its {missing[0]}. Write {function.usage(name)}.")
    return [
        applied(
            each.convert,
            [compile_expression(given[each.name], scope)],
            ReadDice if each.name in ("dice", "rounds") else Apply,
        )
        if each.name in given
        else Constant(each.default)
        for each in function.arguments
    ]
