"""The stress run's cases: from a seed, a level with some rules, a brain and perhaps a party."""

import random
import textwrap
from dataclasses import replace
from functools import cache
from typing import NamedTuple, get_args

from footpad.errors import FootpadError
from footpad.formats.level.levels import level_from_text, shipped_levels
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.generate.generator import HARDEST, generate
from footpad.rules.core.registry import SHIPPED, stealth_names, takedown_names
from footpad.rules.core.world import PartyMode
from footpad.rules.systems import RULE_FILES
from footpad.sim.setup.level import Level
from footpad.space.cells import DIRECTIONS
from invariants import with_party
from scenes import level
from scripts.random_scripts import MEMORY, Writer

LEVELS = ("random", "shipped", "generated")
RULES = ("pairing", "rule file", "script")
PARTIES = ("alone", *get_args(PartyMode))
BRAINS = (
    "staleness+team",
    "route",
    "last-known",
    "wander",
    "staleness",
    "cyclic",
    "occupancy",
    "team",
    "stalker",
)
TOUGH = ("attacker.srd5.hp=200", "attacker.osr.hp=200", "attacker.murpg.health=60", "rules.world.seized_by=0")
EFFECTS = (
    *("pass", "raise_alarm()", "raise_alarm(2)", "noise(4)", "calm()", "fight()", "damage(4)", "kill()"),
    *("notice('look')", "notice('search')", "inflict('stunned', 'd2')", "inflict('fleeing', 1)", "wait(1)"),
    *("bleed('d4')", "later(1, noise(6))", "later(1, raise_alarm())", "set_state('wary', 1)", "hold(1)"),
)
WIDTH, HEIGHT = 9, 5
_GENERATED = 8


class Case(NamedTuple):
    kinds: tuple[str, str, str]
    """One each of `LEVELS`, `RULES` and `PARTIES`."""
    level: Level


def random_heist(pick):
    """The text of a small level with two exits, a ladder, and some of every other part of a heist."""
    while True:
        cells = pick.choices(".#*+c~,", weights=(30, 7, 2, 2, 1, 1, 1), k=WIDTH * HEIGHT)
        cells[2 * WIDTH], cells[WIDTH - 1], cells[-1] = "@", ">", ">"
        floor, doors = ([[n % WIDTH, n // WIDTH] for n, c in enumerate(cells) if c == mark] for mark in ".+")
        loot, spare, bell, lamp = pick.sample(floor, 4)
        cells[loot[1] * WIDTH + loot[0]] = pick.choice("$$.")
        posts = [cell for cell in floor if cell[0] > 2]
        try:
            made = level(
                "\n".join("".join(cells[row * WIDTH :][:WIDTH]) for row in range(HEIGHT)),
                *(_sentry(pick, posts) for _ in range(pick.randint(1, 3))),
                light=pick.choice(("dark", "dark", "dim")),
                stones=pick.randrange(2),
                items=pick.choice(([], [], [], ["smoke"], ["disguise"])),
                optional=[spare] * pick.randrange(2),
                bells=[bell] * pick.randrange(2),
                lamp=[{"at": lamp, "radius": pick.randint(1, 2), "rung": pick.randrange(3)}],
                lock=[{"at": at, "ticks": pick.randint(1, 3), "noise": 3} for at in doors[::2]],
                alarm={"every": pick.choice((0, 0, 3, 8)), "sighting": pick.randrange(3)},
                rung=pick.sample([{"wake": True}, {"shut": [[WIDTH - 1, 0]]}, {}], 3),
            )
        except FootpadError:
            continue
        if all(made.space.connected(made.start, cell) for cell in (*made.loot, *made.exits)):
            return made.source


def _sentry(pick, posts):
    def route():
        stops = pick.sample(posts, pick.randint(1, 2))
        return [{"at": at, "wait": pick.randrange(4), "face": pick.choice(DIRECTIONS)} for at in stops]

    return {
        "route": route(),
        "range": pick.choice((3, 6)),
        **pick.choice(({}, {}, {"asleep": True}, {"rung": pick.randint(1, 3)})),
        **pick.choice(({}, {}, {"pocket": "key"}, {"pocket": pick.choice(("key", "loot", "smoke"))})),
        **pick.choice(({}, {}, {"reroute": {"rung": pick.randint(1, 3), "route": route()}})),
    }


def random_rule_file(pick):
    """A random script decides each check, and random effects follow. Its memory has few values."""
    writer = Writer(pick.random())
    writer.rolls = 1
    start = "a = roll('A', 'd3')\nb = alarm\nc = len(party)\n"
    clock = f"level.clock = {writer.number()} % 3\n"
    effect = f"if {writer.number(1)} % 3 == 1:\n{textwrap.indent(pick.choice(EFFECTS), '    ')}\n"
    heat = f"attacker.heat = {writer.number(1)} % 2\n"
    lines = start + "".join(pick.sample([clock, effect, heat], pick.randint(1, 3)))
    rule = {
        "parameters": {"size": 2},
        "memory": MEMORY,
        "sneak": lines + "return 'unnoticed' if a + level.clock > 1 + attacker.heat else 'noticed'",
        "triggers": pick.choice((["glimpse", "approach"], ["approach", "pass"])),
        **pick.choice(({}, {"each_round": "level.clock = max(0, level.clock - roll('Calm', 'd2', -1))"})),
        **pick.choice(({}, {"given_away": "attacker.heat = 1"})),
    }
    aim = pick.choice(({}, {"kind": "other", "aim": "self"}))
    action = {"good": ["done"], "resolve": f"{start}{heat}{pick.choice(EFFECTS)}\nreturn 'done'", **aim}
    rule |= pick.choice(({}, {"actions": {"meddle": action}}))
    return load_ruleset({"extends": "silent-takedown", "stealth": "mine", "define": {"mine": rule}})


@cache
def _shipped():
    return [text for file in shipped_levels().values() if "@" in (text := file.read_text("utf-8"))]


@cache
def _generated(number):
    return generate(number, difficulty=1 + number % HARDEST).level.source


def _text(pick, kind):
    if kind == "random":
        return random_heist(pick)
    return pick.choice(_shipped()) if kind == "shipped" else _generated(pick.randrange(_GENERATED))


def _rules(pick, kind):
    if kind == "pairing":
        stealth, takedown = (
            pick.choice([name for name in names if name in SHIPPED])
            for names in (stealth_names(), takedown_names())
        )
        return Overrides(stealth=stealth, takedown=takedown)
    if kind == "rule file":
        return Overrides(rules=pick.choice(RULE_FILES))
    return Overrides(ruleset=random_rule_file(pick))


def case(seed, levels=("random", "random", *LEVELS)):
    """Any 21 seeds in a row have each kind of rules with each kind of party."""
    pick = random.Random(f"stress {seed}")
    kinds = pick.choice(levels), RULES[seed % len(RULES)], PARTIES[seed % len(PARTIES)]
    brain = pick.choice(BRAINS) if pick.random() < 0.25 else None
    overrides = replace(_rules(pick, kinds[1]), settings=TOUGH * pick.randrange(2), brain=brain)
    made = level_from_text(_text(pick, kinds[0]), overrides)
    size = pick.randint(2, 3 if kinds[0] == "random" else 6)
    return Case(kinds, made if kinds[2] == "alone" else with_party(made, size, kinds[2]))
