"""Turns a script's statements into a `Script`, and finds what mistakes it can."""

import ast
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from footpad.rules.core.resolver import UNNOTICED
from footpad.rules.scripts import syntax, values
from footpad.rules.scripts.expression_compiler import (
    applied,
    arguments,
    called,
    compile_effect,
    compile_expression,
    kind_of,
    operation,
)
from footpad.rules.scripts.expressions import Node, Scan
from footpad.rules.scripts.functions import FUNCTIONS, WRAPPERS
from footpad.rules.scripts.run import FIRST_VARIABLE
from footpad.rules.scripts.scope import Purpose, Scope
from footpad.rules.scripts.script import Script, Source
from footpad.rules.scripts.statements import (
    Assign,
    Block,
    Cause,
    For,
    If,
    Places,
    Remember,
    Return,
    Show,
    Statement,
)
from footpad.rules.scripts.values import Mistake
from footpad.rules.scripts.vocabulary import Vocabulary

_MEMBERS = {"party": "attacker", "sentries": "target"}
_IDLE_CURES: dict[type, str] = {
    ast.Compare: "To assign, write one =.",
    ast.BinOp: "To change a value, write += or -=.",
}


def _outcome(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Mistake(f'return an outcome in quotes, such as "unnoticed", not {values.described(value)}.')
    return value.strip().lower()


def _reason(value: object) -> str | None:
    return values.word(value) if values.truth(value) else None


def _nothing(value: object) -> None:
    if value is not None:
        raise Mistake("this script only changes memory, so `return` takes no value here.")


_RETURNS: dict[Purpose, Callable[[object], object]] = {
    "outcome": _outcome,
    "refusal": _reason,
    "question": values.number,
    "creature": values.number,
    "round": _nothing,
    "given away": _nothing,
}


def compile_script(source: Source, words: Vocabulary, purpose: Purpose) -> Script:
    """Raises FootpadError, with the line in the file."""
    try:
        return _Compiler(words, purpose).script(source)
    except Mistake as mistake:
        raise source.error(mistake) from None


class _Compiler:
    def __init__(self, words: Vocabulary, purpose: Purpose) -> None:
        self._scope, self._purpose = Scope(words, purpose), purpose
        self._outcomes: set[str | None] = set()
        self._effects: set[str] = set()
        self._sentry_loops: list[tuple[For, ast.For]] = []

    def script(self, source: Source) -> Script:
        trees, scope = syntax.read(source.text), self._scope
        formula = self._purpose in ("question", "creature")
        if formula and trees and isinstance(last := trees[-1], ast.Expr):
            trees[-1] = ast.copy_location(ast.Return(last.value), last)
        body, end = self._block(trees), len(source.text.rstrip().split("\n"))
        scope.finish()
        if (formula or self._purpose == "outcome") and not self._outcomes:
            wanted = "gives a number" if formula else 'returns an outcome, as in return "unnoticed"'
            raise Mistake(f"the script never returns. End it with a line that {wanted}.", end)
        body.live_before(Places())
        return Script(
            source,
            body,
            width=FIRST_VARIABLE + len(scope.places),
            end=end if formula or self._purpose == "outcome" else None,
            names=frozenset(scope.uses),
            effects=frozenset(self._effects),
            uses_dice=any(_uses_dice(node) for tree in trees for node in ast.walk(tree)),
            keys=frozenset(scope.keys),
            outcomes=None if None in self._outcomes else frozenset(filter(None, self._outcomes)),
            links_sentries=scope.uses.count("sentries")
            > sum(self._is_apart(*each) for each in self._sentry_loops),
        )

    def _block(self, trees: Sequence[ast.stmt]) -> Block:
        statements: list[Statement] = []
        for tree in trees:
            try:
                statements += self._statement(tree, tree.lineno)
            except Mistake as mistake:
                raise mistake.at(tree.lineno) from None
        return Block(statements)

    def _expression(self, tree: ast.expr) -> Node:
        return compile_expression(tree, self._scope)

    def _statement(self, tree: ast.stmt, line: int) -> list[Statement]:
        match tree:
            case ast.Assign([target], value):
                return [self._assign(line, target, self._expression(value))]
            case ast.AugAssign(target, operator, value):
                parts = [self._expression(target), self._expression(value)]
                return [self._assign(line, target, applied(operation(operator), parts, Scan))]
            case ast.If(test, yes, no):
                return [If(line, self._expression(test), self._block(yes), self._block(no))]
            case ast.For(ast.Name(name), _, _, []):
                return [self._loop(tree, name)]
            case ast.Return(result):
                return [self._return(line, result or ast.copy_location(ast.Constant(None), tree))]
            case ast.Expr(ast.Call() as call):
                return [self._call(line, call)]
            case ast.Pass():
                return []
            case ast.Expr(value):
                self._expression(value)
                cure = _IDLE_CURES.get(type(value), "Put `return` before it?")
                raise Mistake(f"this line does nothing. {cure}")
            case ast.Assign() | ast.For():
                raise Mistake("give one name one value at a time.")
        raise syntax.unsupported(tree)

    def _assign(self, line: int, target: ast.expr, value: Node) -> Statement:
        scope = self._scope
        if isinstance(target, ast.Name):
            return Assign(line, scope.assign(target.id, line), value)
        self._expression(target)
        if not (isinstance(target, ast.Attribute) and isinstance(target.value, ast.Name)):
            raise Mistake("only a variable or memory can be assigned, as in level.clock = 1.")
        kind, memory = kind_of(target.value, scope), scope.words.memory
        if not any(target.attr in keys for keeper, keys in memory.items() if kind in (None, keeper)):
            raise Mistake(
                f"{target.attr!r} cannot be changed. What a rule changes must be listed in 'memory'."
            )
        if self._purpose not in ("outcome", "round", "given away"):
            raise Mistake("memory cannot be changed here, since this only answers a question.")
        return Remember(line, self._expression(target.value), target.attr, value)

    def _loop(self, tree: ast.For, name: str) -> Statement:
        scope, over = self._scope, self._expression(tree.iter)
        group = tree.iter.id if isinstance(tree.iter, ast.Name) and scope.kind(tree.iter.id) == "" else ""
        applied(values.items, [over])
        # A later line of the body may set what an earlier one reads the next time round.
        for inner in (node for each in tree.body for node in ast.walk(each) if isinstance(node, ast.Assign)):
            for target in (each for each in inner.targets if isinstance(each, ast.Name)):
                scope.assign(target.id, inner.lineno)
        listed = scope.assign(f"loop {len(scope.places)}")
        place = scope.assign(name, None, _MEMBERS.get(group))
        loop = For(tree.lineno, place, listed, over, self._block(tree.body))
        self._sentry_loops += [(loop, tree)] * (group == "sentries")
        return loop

    def _is_apart(self, loop: For, tree: ast.For) -> bool:
        """Whether each time round changes only its own sentry, so that the loop may be shown only some."""
        assert isinstance(tree.target, ast.Name)
        name, places = tree.target.id, self._scope.places
        if self._purpose != "round" or places[name] in loop.outlives:
            return False
        for node in (node for each in tree.body for node in ast.walk(each)):
            match node:
                case ast.Return() | ast.Name("sentries"):
                    return False
                case ast.Name(other, ast.Store()) if other == name or places[other] in loop.outlives:
                    return False
                case ast.Attribute(ast.Name(other), _, ast.Store()) if other != name:
                    return False
        return True

    def _return(self, line: int, tree: ast.expr) -> Statement:
        value = applied(_RETURNS[self._purpose], [self._expression(tree)])
        waiting = [tree]
        while waiting:
            match waiting.pop():
                case ast.IfExp(_, yes, no):
                    waiting += [yes, no]
                case ast.Constant(word) if self._purpose == "outcome":
                    self._outcomes.add(outcome := _outcome(word))
                    if outcome != UNNOTICED and _is_slip_for_unnoticed(outcome):
                        raise Mistake(f"{outcome!r} would be a failed check. Did you mean {UNNOTICED!r}?")
                case _:
                    self._outcomes.add(None)
        return Return(line, value)

    def _call(self, line: int, tree: ast.Call) -> Statement:
        name = called(tree)
        function = FUNCTIONS.get(name) or WRAPPERS.get(name)
        if function is None or function.kind == "value":
            raise Mistake(f"this line does nothing. Keep its value, as in n = {name}(…).")
        if function.kind == "dice":
            return Show(line, self._expression(tree), note=False)
        if function.kind == "note":
            return Show(line, arguments(tree, function, self._scope)[0], note=True)
        if self._purpose != "outcome":
            raise Mistake(f"{name}() belongs in `sneak` or `resolve`, where there is an attempt to act on.")
        self._effects.add(name)
        return Cause(line, compile_effect(tree, self._scope))


def _uses_dice(node: ast.AST) -> bool:
    function = FUNCTIONS.get(called(node)) if isinstance(node, ast.Call) else None
    return function is not None and function.kind in ("dice", "note")


def _is_slip_for_unnoticed(outcome: str) -> bool:
    return outcome != "noticed" and bool(get_close_matches(outcome, [UNNOTICED], cutoff=0.88))
