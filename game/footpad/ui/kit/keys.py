"""The one table of key bindings. Scenes know actions by name, never keys."""

import sys
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import pygame

from footpad.ui.kit import layout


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
_TOOLS = "select erase crop start exit sentry loot optional lock lamp ally bell prompt trace wall door window"
_TERRAIN = "floor block cover foliage noisy soft gate glass crowd"
_TOOL_KEYS = dict(zip(f"{_TOOLS} {_TERRAIN}".split(), "vecsxpgoklabmtwdn123456789", strict=True))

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
            "confirm": ("Walk the planner's route", "return", "enter"),
            "peek": ("Peek, then a direction", "p"),
            "face": ("Turn, then a direction", "o"),
        },
    ),
    **_group(
        "Hands",
        {
            "open": ("Open a door", "f"),
            "shut": ("Shut a door", "g"),
            "force-lock": ("Force a lock: slow and loud", "shift+f"),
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
            "hint": ("Hint: a way on, with its odds", "h"),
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
            "larger-text": ("Larger text", "ctrl+=", "ctrl++"),
            "smaller-text": ("Smaller text", "ctrl+-"),
            "full-screen": ("Full screen", "f11"),
            "mute": ("Mute", "ctrl+m"),
            "tools": ("All controls, in the campaign", "shift+t"),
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
            "export": ("Export", "ctrl+e"),
            "open-file": ("Open a file", "ctrl+o"),
            **{f"scroll-{way}": (f"Scroll {key}", key) for way, key in _ARROWS.items()},
            **{f"tool-{name}": (f"The {name} tool", key) for name, key in _TOOL_KEYS.items()},
        },
    ),
}

_LABELS = {"delete": "Del", "escape": "Esc", "return": "Enter"}
_CTRL = "Cmd+" if sys.platform == "darwin" else "Ctrl+"
_AT = "at:"
"""Before a key's name, it means the key in that place on a US keyboard, whatever it types."""
_BY_PLACE = ("nw", "n", "ne", "w", "e", "sw", "s", "se", "wait")


def _parts(name: str) -> tuple[str, str]:
    """What is held, and the key."""
    key = name.removeprefix("ctrl+").removeprefix("shift+")
    return name[: len(name) - len(key)], key


def name_of_key(event: pygame.Event) -> str:
    """What is held, with Cmd as Ctrl; then the key's place if it types a character, or else its name."""
    held = "ctrl+" * bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
    held += "shift+" * bool(event.mod & pygame.KMOD_SHIFT)
    name = pygame.key.name(event.key)
    # A key that was remapped to Esc or an arrow is that, wherever it is.
    place = layout.PLACES.get(getattr(event, "scancode", 0)) if len(name) <= 1 else None
    return held + (place or name)


def is_key(name: str) -> bool:
    key = _parts(name)[1]
    if key.startswith(_AT) or len(key) == 1:
        return key.removeprefix(_AT) in layout.US.typed or (len(key) == 1 and key.isprintable())
    try:
        pygame.key.key_code(key)
    except ValueError:
        return False
    return True


class Keys:
    """The bindings in force. Steps and digits go by a key's place, and other shortcuts by what it types."""

    def __init__(self, changes: Mapping[str, Sequence[str]] | None = None) -> None:
        self.bindings = dict(BINDINGS)
        for action, keys in (changes or {}).items():
            self.bindings[action] = BINDINGS[action]._replace(keys=tuple(keys))
        self._seated: tuple[object, object, dict[str, list[str]]] = None, None, {}
        self._labels: dict[str, str] = {}

    @property
    def changes(self) -> dict[str, list[str]]:
        return {action: list(each.keys) for action, each in self.bindings.items() if each != BINDINGS[action]}

    def rebind(self, action: str, press: str) -> list[str]:
        """Bind an action to a press as `name_of_key` gives it, and return the other actions that moved.

        The old key and the new one are swapped in every binding, so two actions can never clash.
        """
        before, presses = self.bindings, self._presses()
        old = next(iter(presses[action]), "")
        swap = {old: _stored(press), press: _stored(old)} if old != press else {}
        self.bindings = {
            name: each._replace(keys=tuple(filter(None, map(swap.get, presses[name], each.keys))))
            for name, each in before.items()
        }
        if not old:
            self.bindings[action] = before[action]._replace(keys=(_stored(press),))
        return [name for name in before if name != action and before[name] != self.bindings[name]]

    def action(self, event: pygame.Event, among: Container[str]) -> str | None:
        """Which of these actions a key press means. A key that the user chose outranks a usual one."""
        pressed = name_of_key(event)
        meant = (name for name, each in self._presses().items() if pressed in each and name in among)
        return min(meant, key=lambda name: self.bindings[name] == BINDINGS[name], default=None)

    def label(self, action: str) -> str:
        """The action's key, as it is printed on this keyboard."""
        if not (presses := self._presses().get(action)):
            return ""
        if action not in self._labels:
            self._labels[action] = _label(layout.current(), presses, self.bindings[action].keys)
        return self._labels[action]

    def _presses(self) -> dict[str, list[str]]:
        """For each of each action's keys, the press that it stands for on this keyboard."""
        if self._seated[0] is not self.bindings or self._seated[1] is not layout.current():
            self._seated = self.bindings, layout.current(), _seat(self.bindings, layout.current())
            self._labels = {}
        return self._seated[2]


def _label(now: layout.Layout, presses: Sequence[str], keys: Sequence[str]) -> str:
    """Of the first key that types what it should, or else just the first."""
    true = (press for press, key in zip(presses, keys, strict=True) if _types(now, press, key))
    held, key = _parts(next(true, presses[0]))
    name = now.label(key) if key in layout.US.typed else _LABELS.get(key, key.title())
    return held.title().replace("Ctrl+", _CTRL) + name


def _types(now: layout.Layout, press: str, key: str) -> bool:
    """Whether a key is one of the typed characters, and is found on the key that types it."""
    return now.typed.get(_parts(press)[1]) == _parts(key)[1] and not _parts(key)[0].endswith("shift+")


def _stored(press: str) -> str:
    held, key = _parts(press)
    return held + _AT * (key in layout.US.typed and layout.current().typed.get(key) != key) + key


def _own_place(action: str, key: str) -> str | None:
    """None for a key that goes by what it types, as do steps that the user has moved to other letters."""
    if key.startswith(_AT):
        return key.removeprefix(_AT)
    is_step = action in _BY_PLACE and key in BINDINGS[action].keys
    return key if is_step or key in layout.DIGITS or len(key) > 1 else None


def _seat(bindings: Mapping[str, Binding], now: layout.Layout) -> dict[str, list[str]]:
    """Keys that are used beside the steps give way to them. The editor's and Ctrl's need not."""
    families = defaultdict[bool, list[tuple[str, int, str, str]]](list)
    for action, binding in bindings.items():
        for number, (held, key) in enumerate(map(_parts, binding.keys)):
            beside_steps = (action in _BY_PLACE or bool(binding.group)) and "ctrl" not in held
            families[beside_steps].append((action, number, held, key))
    presses = {action: list(binding.keys) for action, binding in bindings.items()}
    for family in families.values():
        placed = (_own_place(action, key) for action, _, held, key in family if not held)
        typed = (key for action, _, _, key in family if not _own_place(action, key))
        seats = now.seat(typed, layout.DIGITS.union(filter(None, placed)))
        for action, number, held, key in family:
            presses[action][number] = held + (_own_place(action, key) or seats.get(key, f"no {key}"))
    return presses
