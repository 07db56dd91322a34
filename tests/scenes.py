"""Small games drawn in ASCII. A digit on the map is a sentry's post."""

from pathlib import Path
from textwrap import dedent

import tomlkit

from footpad.formats.level.levels import level_from_text
from footpad.formats.options.overrides import Overrides
from footpad.sim.game import Game

FIRST = Path(__file__).parent / "released/levels"
"""The heists as the first release had them."""


def level(drawing, *sentries, settings=(), stealth=None, takedown=None, **keys):
    """Sentry n takes its keys from sentries[n - 1]; a bare string is its facing."""
    rows = dedent(drawing).strip("\n").splitlines()
    posts = {int(char): [x, y] for y, row in enumerate(rows) for x, char in enumerate(row) if char.isdigit()}
    tables = [{"facing": each} if isinstance(each, str) else each for each in sentries]
    document = {"map": "\n".join("".join("." if c.isdigit() else c for c in row) for row in rows), **keys}
    if tables:
        document["sentry"] = [{"route": [posts.get(n)], **table} for n, table in enumerate(tables, 1)]
    overrides = Overrides(stealth=stealth, takedown=takedown, settings=tuple(settings))
    return level_from_text(tomlkit.dumps(document), overrides, playable=False)


def game(drawing, *sentries, seed=0, **keys):
    return Game(level(drawing, *sentries, **keys), seed, intruder="@" in drawing)


def play(game, words):
    return [event for word in words.split() for event in game.play(word)]


def wait(game, ticks):
    return play(game, "wait " * ticks)


def only(events, kind):
    return [event for event in events if isinstance(event, kind)]


def sentry(game, number=1):
    return game.state.sentries[number - 1]
