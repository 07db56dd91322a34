"""Reads a script's text into a tree, and words the slips that people make in typing one."""

import ast
import re
import warnings

from footpad.rules.scripts import limits
from footpad.rules.scripts.values import Mistake

_KEYWORDS = re.compile(r"\b(If|IF|Elif|ELIF|Else|ELSE|For|FOR|Return|RETURN|And|AND|Or|OR|Not|NOT|In|IN)\b")
_CURES = (
    (re.compile("[“”\u2018’]"), "Use straight quotes."),
    (re.compile("\xa0"), "That line has a no-break space: type an ordinary one."),
    (re.compile("[−–×÷≥≤≠]"), "Type the signs as - * // >= <= and !=."),
    (re.compile(r"""(?<!["'{}\w])\d+d[\dF%]"""), 'Dice go in quotes, as in roll("Sneak", "2d6").'),
    (re.compile(r"^\s*else\s+if\b"), "Write elif."),
    (re.compile("=>|=<|<>"), "Write >=, <= or !=."),
    (re.compile(r"(\+\+|--)\s*$"), "Write += 1 or -= 1."),
    (re.compile(r"^\s*(//|/\*)"), "A comment starts with #."),
    (re.compile(r"[\w)] x \d"), "To multiply, write *."),
    (re.compile(r"^\s*(el)?if\b[^=<>!(]*=[^=]"), "To compare, write ==."),
    (re.compile(r"&&|\|\||!(?![=\"'<>])"), "Write and, or and not."),
    (re.compile(r"^\s*(if|elif|else|for)\b[^:#]*(#.*)?$"), "End the line with a colon."),
    (_KEYWORDS, "Write if, else, for, return, and, or, not and in with small letters."),
)


def read(text: str) -> list[ast.stmt]:
    """The statements, with names in small letters. The whole script may be indented."""
    if len(text) > limits.CHARACTERS:
        raise Mistake(f"the script is past the limit of {limits.CHARACTERS:,} characters.", 1)
    lines = text.split("\n")
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    indented = first[:1] in (" ", "\t")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"if 1:\n{text}" if indented else text)
    except SyntaxError as error:
        number = min(max((error.lineno or 1) - indented, 1), len(lines))
        raise Mistake(_complaint(error, lines[number - 1]), number) from None
    except (RecursionError, MemoryError, ValueError):
        raise Mistake("the script is nested too deeply, or holds a character that is not text.", 1) from None
    _tidy(tree, -indented)
    if not indented:
        return tree.body
    outer, *rest = tree.body
    assert isinstance(outer, ast.If)
    if stray := [*outer.orelse, *rest]:
        raise Mistake("this line is indented less than the first. Line them up.", stray[0].lineno)
    return outer.body


def _complaint(error: SyntaxError, line: str) -> str:
    if isinstance(error, TabError):
        return "tabs and spaces are mixed, so the indentation is unclear. Use spaces."
    if isinstance(error, IndentationError):
        return "the indentation is wrong here. Indent the lines under an if or a for, and line up the rest."
    cure = next((cure for pattern, cure in _CURES if pattern.search(line)), "Check its brackets and quotes.")
    if error.msg.startswith(("invalid syntax", "cannot assign", "invalid decimal")):  # These add nothing.
        return f"this line cannot be read. {cure}"
    reason = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg.partition(". ")[0])[:100]
    return f"this line cannot be read: {reason}. {cure}"


def _tidy(tree: ast.AST, shift: int) -> None:
    """Fold names, mend line numbers and limit the depth, all without recursion."""
    waiting: list[tuple[ast.AST, int, int, bool]] = [(tree, 0, 1, False)]
    while waiting:
        node, depth, line, in_text = waiting.pop()
        if isinstance(node, ast.expr | ast.stmt):
            # Python 3.11 numbers the parts of an f-string as if they stood alone.
            line = node.lineno = line if in_text else max(node.lineno + shift, 1)
        if depth > limits.DEPTH:
            raise Mistake(f"the script is nested past the limit of {limits.DEPTH}. Use more variables.", line)
        for key in ("id", "attr", "arg"):
            if isinstance(name := getattr(node, key, None), str):
                setattr(node, key, name.lower())
        inner = in_text or isinstance(node, ast.JoinedStr)
        waiting += [(child, depth + 1, line, inner) for child in ast.iter_child_nodes(node)]


_INSTEAD = {
    "While": "`while`. Use `for n in range(10):`",
    "Break": "`break`. Use a variable and an `if`, or return",
    "Continue": "`continue`. Put the rest of the loop under an `if`",
    "FunctionDef": "`def`. Write the lines themselves",
    "Lambda": "`lambda`",
    "Import": "`import`",
    "ImportFrom": "`import`",
    "Div": "`/`, since every number is whole. Use //, which rounds down",
    "Pow": "`**`. Multiply instead",
    "BitAnd": "`&`. Write `and`",
    "BitOr": "`|`. Write `or`",
    "Dict": "tables. Use `if` and `elif`, or a list",
    "ListComp": "`for` inside a list. Use a loop that adds to a total",
    "GeneratorExp": "`for` inside brackets. Use a loop that adds to a total",
    "Slice": "slices",
}


def unsupported(node: ast.AST) -> Mistake:
    """The complaint about a part of Python that scripts leave out."""
    if (what := _INSTEAD.get(type(node).__name__)) is None:
        return Mistake("a script cannot do this. It has =, +=, -=, if, elif, else, for and return.")
    return Mistake(f"a script has no {what}.")
