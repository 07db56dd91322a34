"""The one table of key bindings. Scenes know actions by name, never keys."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import pygame


class Binding(NamedTuple):
    group: str
    """The heading that the help lists it under. If empty, the help leaves it out."""
    meaning: str
    keys: tuple[str, ...]
    """pygame's names for keys, after `ctrl+` or `shift+`."""


def _group(group: str, rows: dict[str, tuple[str, ...]]) -> dict[str, Binding]:
    return {action: Binding(group, row[0], row[1:]) for action, row in rows.items()}


ACTION_ROWS = 20
_ARROWS = {"n": "up", "s": "down", "w": "left", "e": "right"}
_TOOLS = "select erase crop start exit sentry loot lamp ally bell prompt trace wall door window"
_TERRAIN = "floor block cover foliage noisy soft gate glass crowd"
_TOOL_KEYS = dict(zip(f"{_TOOLS} {_TERRAIN}".split(), "vecsxpglabmtwdn123456789", strict=True))

BINDINGS: dict[str, Binding] = {
    **_group(
        "",
        {
            "nw": ("Step north-west", "q", "[7]"),
            "n": ("Step north", "w", "up", "[8]"),
            "ne": ("Step north-east", "e", "[9]"),
            "w": ("Step west", "a", "left", "[4]"),
            "e": ("Step east", "d", "right", "[6]"),
            "sw": ("Step south-west", "z", "[1]"),
            "s": ("Step south", "x", "down", "[2]"),
            "se": ("Step south-east", "c", "[3]"),
            "pan-n": ("Pan up", "shift+up"),
            "pan-s": ("Pan down", "shift+down"),
            "pan-w": ("Pan left", "shift+left"),
            "pan-e": ("Pan right", "shift+right"),
            "yes": ("Yes", "y"),
            "no": ("No", "n"),
            "save": ("Save", "ctrl+s"),
            "pause": ("Pause", "space"),
            "step": ("Step one tick", "s"),
            "levels": ("Levels", "l"),
            "generate": ("A fresh compound", "g"),
            "quit": ("Quit", "ctrl+q"),
            **{
                f"action-{n}": (f"Action {n}", "shift+" * (n > 10) + str(n % 10))
                for n in range(1, ACTION_ROWS + 1)
            },
        },
    ),
    **_group(
        "Move",
        {
            "wait": ("Wait a tick", "s", "space", "[5]"),
            "crouch": ("Crouch: slow and silent", "v"),
            "run": ("Run: fast and loud", "r"),
            "confirm": ("Walk the route shown", "return", "enter"),
            "peek": ("Peek, then a direction", "p"),
            "face": ("Turn, then a direction", "o"),
        },
    ),
    **_group(
        "Hands",
        {
            "open": ("Open a door", "f"),
            "shut": ("Shut a door", "g"),
            "douse": ("Douse a lamp", "l"),
            "throw": ("Throw a stone", "t"),
            "drag": ("Drag or drop a body", "b"),
            "hide": ("Hide the body", "shift+b"),
            "hold": ("Keep your grip", "j"),
            "let-go": ("Let go", "k"),
            "surrender": ("Surrender", "shift+k"),
        },
    ),
    **_group(
        "Party",
        {
            "party": ("All follow, or all wait", "y"),
            "next-member": ("Control the next member", "shift+tab"),
            "ready": ("Ready, then an action", "shift+r"),
            "leave": ("Leave without the loot", "shift+l"),
        },
    ),
    **_group(
        "Actions",
        {
            "target": ("Select the next sentry", "tab"),
            "weapon": ("Next weapon", "i"),
            "less": ("Lower the choice", "["),
            "more": ("Raise the choice", "]"),
            "choice": ("Next choice", "\\", "/"),
        },
    ),
    **_group(
        "Plan",
        {
            "hint": ("Hint: the best way on", "h"),
            "danger": ("Danger map", "m"),
            "assess": ("Will they get in?", "f12", "shift+h"),
            "earlier": ("Earlier, or slower", ","),
            "later": ("Later, or faster", "."),
            "rules": ("Rules panel", "f2"),
            "own-view": ("The character's own view", "f3"),
            "spectate": ("Watch the sentries", "f4"),
        },
    ),
    **_group(
        "Show",
        {
            "rewind": ("Rewind a tick", "u", "backspace"),
            "forward": ("Step forward again", "shift+u", "shift+backspace"),
            "reroll": ("Reroll the last dice", "n"),
            "force": ("Force the last dice", "shift+n"),
            "compare": ("Compare two rulesets", "f8"),
            "real-time": ("Real time", "f9"),
        },
    ),
    **_group(
        "Window",
        {
            "zoom-in": ("Zoom in", "=", "+", "shift+=", "[+]"),
            "zoom-out": ("Zoom out", "-", "[-]"),
            "centre": ("Reset the camera", "home"),
            "larger-text": ("Larger text", "ctrl+="),
            "smaller-text": ("Smaller text", "ctrl+-"),
            "full-screen": ("Full screen", "f11"),
            "mute": ("Mute", "ctrl+m"),
            "settings": ("Settings and keys", "f10"),
            "restart": ("Restart, same seed", "f5"),
            "reseed": ("Restart, new seed", "f6"),
            "edit": ("Level editor, and back", "f7"),
            "help": ("Keys and legend", "f1", "shift+/"),
            "back": ("Cancel, or the menu", "escape"),
        },
    ),
    **_group(
        "",
        {
            "undo": ("Undo an edit", "ctrl+z"),
            "redo": ("Redo an edit", "ctrl+y", "ctrl+shift+z"),
            "remove": ("Remove what is selected", "delete", "backspace"),
            "save-as": ("Save as", "ctrl+shift+s"),
            "open-file": ("Open a file", "ctrl+o"),
            **{f"scroll-{way}": (f"Scroll {key}", key) for way, key in _ARROWS.items()},
            **{f"tool-{name}": (f"The {name} tool", key) for name, key in _TOOL_KEYS.items()},
        },
    ),
}

_LABELS = {"delete": "Del", "escape": "Esc", "return": "Enter"}


def name_of_key(event: pygame.Event) -> str:
    held = "ctrl+" * bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
    held += "shift+" * bool(event.mod & pygame.KMOD_SHIFT)
    return held + pygame.key.name(event.key)


def is_key(name: str) -> bool:
    try:
        pygame.key.key_code(name.removeprefix("ctrl+").removeprefix("shift+"))
    except ValueError:
        return False
    return True


class Keys:
    """The bindings in force."""

    def __init__(self, changes: Mapping[str, Sequence[str]] | None = None) -> None:
        self.bindings = dict(BINDINGS)
        for action, keys in (changes or {}).items():
            self.bindings[action] = BINDINGS[action]._replace(keys=tuple(keys))

    @property
    def changes(self) -> dict[str, list[str]]:
        return {action: list(each.keys) for action, each in self.bindings.items() if each != BINDINGS[action]}

    def rebind(self, action: str, key: str) -> list[str]:
        """Bind an action to a key, and return the other actions whose keys changed.

        The old key and the new one are swapped in every binding, so two actions can never clash.
        """
        old = next(iter(self.bindings[action].keys), "")
        swap, before = {old: key, key: old}, dict(self.bindings)
        for name, each in before.items():
            swapped = (swap.get(one, one) for one in each.keys)
            self.bindings[name] = each._replace(keys=tuple(filter(None, swapped)))
        if not old:
            self.bindings[action] = before[action]._replace(keys=(key,))
        return [name for name in before if name != action and before[name] != self.bindings[name]]

    def action(self, event: pygame.Event, among: Container[str]) -> str | None:
        """Which of these actions a key press means."""
        pressed = name_of_key(event)
        return next((name for name, b in self.bindings.items() if pressed in b.keys and name in among), None)

    def label(self, action: str) -> str:
        """The action's first key, as it is printed on the screen."""
        keys = self.bindings[action].keys if action in self.bindings else ()
        return _LABELS.get(keys[0], keys[0].title()) if keys else ""
