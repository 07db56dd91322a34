"""Random scripts that are also Python, and what Python makes of them."""

import random
import textwrap
from collections import Counter
from types import SimpleNamespace

from footpad.dice.exact import branches

MEMORY = {"level": {"clock": 1}, "attacker": {"heat": 0}}
VARIABLES = ("a", "b", "c")


class Writer:
    def __init__(self, seed):
        self.pick, self.rolls = random.Random(seed), 5

    def number(self, depth=2):
        pick = self.pick
        if self.rolls > 0 and pick.random() < 0.25:
            self.rolls -= 1
            dice = pick.choice(('"d2"', '"d3"', '"2d2kh1"', 'f"d{2 + a % 2}"'))
            if pick.random() < 0.6:
                return f'roll("R", {dice}, {self.number(0)})'
            return f'check("C", {dice}, {pick.choice(("above", "at_most"))}={self.number(0)})'
        if not depth or pick.random() < 0.25:
            return pick.choice(
                (*VARIABLES, *VARIABLES, "1", "2", "True", "level.clock", "attacker.heat", "size")
            )
        x, y, z = (self.number(depth - 1) for _ in range(3))
        return pick.choice(
            (
                f"({x} {pick.choice(('+', '-', '*', '<', '>=', '==', '!=', 'and', 'or'))} {y})",
                f"({x} {pick.choice(('//', '%'))} (abs({y}) + 1))",
                f"({x} if {y} else {z})",
                f"({x} < {y} <= {z})",
                f"{pick.choice(('min', 'max'))}({x}, {y}, {z})",
                f"({x} in [{y}, {z}])",
                f"[{x}, {y}][{z} % 2]",
                f"(not {x})",
            )
        )

    def block(self, depth):
        return "\n".join(self.statement(depth) for _ in range(self.pick.randint(1, 2 + depth)))

    def statement(self, depth):
        pick = self.pick
        kind = pick.choice("aaaammdnr" + "iiif" * bool(depth))

        def inner():
            return textwrap.indent(self.block(depth - 1), "    ")

        if kind in "am":
            name = pick.choice(VARIABLES if kind == "a" else ("level.clock", "attacker.heat"))
            return f"{name} {pick.choice(('=', '+=', '-='))} {self.number()} % 7"
        if kind == "i":
            return f"if {self.number()}:\n{inner()}" + pick.choice(("", f"\nelse:\n{inner()}"))
        if kind == "f":
            return f"for {pick.choice(VARIABLES)} in range({self.number(1)} % 3):\n{inner()}"
        if kind == "r":
            return f'if {self.number()} > 2:\n    c = {self.number(0)}\n    return f"early {{c + 0}}"'
        return f"damage(abs({self.number()}))" if kind == "d" else 'note(f"{a}")'


def random_script(seed):
    writer = Writer(seed)
    start = 'a = roll("A", "d3")\nb = roll("B", "d2")\nc = 0'
    return f'{start}\n{writer.block(2)}\nreturn f"late {{{writer.pick.choice(VARIABLES)} + 0}}"'


def as_python_has_it(script):
    """The chance of each outcome, clock, heat and list of damages."""
    code = compile(f"def run():\n{textwrap.indent(script, '    ')}", "script", "exec")

    def once(dice):
        level, attacker, damages = SimpleNamespace(clock=1), SimpleNamespace(heat=0), []
        names = {
            "level": level,
            "attacker": attacker,
            "size": 2,
            "damage": damages.append,
            "note": lambda text: None,
            "roll": lambda label, text, bonus=0: dice.roll(label, text, [(bonus, "")]),
            "check": lambda label, text, **goal: bool(dice.check(label, text, **goal)),
        }
        exec(code, names)
        return names["run"](), level.clock, attacker.heat, tuple(damages)

    found = Counter()
    for ending, chance in branches(once):
        found[ending] += chance
    return found
