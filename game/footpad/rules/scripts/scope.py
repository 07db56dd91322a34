"""What the compiler knows of a script's names at each point, so that a slip is caught as the file loads."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Literal

from footpad.errors import unknown
from footpad.rules.core.resolver import UNNOTICED
from footpad.rules.scripts import functions, limits
from footpad.rules.scripts.expressions import Constant, Given, Node, Variable
from footpad.rules.scripts.run import FIRST_VARIABLE
from footpad.rules.scripts.values import Mistake
from footpad.rules.scripts.vocabulary import CAUSES, FACTS, KEEPERS, Vocabulary

Purpose = Literal["outcome", "refusal", "question", "round", "given away", "creature"]
"""`outcome` is a check or an action. `question` and `creature` are formulas about those and a creature."""

_CONSTANTS = {"true": True, "false": False, "none": None}
_THINGS = (*KEEPERS, "weapon", "creature")
_NICKNAMES = {
    **dict.fromkeys(("player", "thief", "sneak", "me", "you"), "attacker"),
    **dict.fromkeys(("guard", "sentry", "enemy", "defender"), "target"),
}
_OF_MINDS: dict[str, tuple[str, ...]] = dict.fromkeys(("level", "attacker", "party", "sentries"), ())
_OF_ATTEMPTS = FACTS | _OF_MINDS | dict.fromkeys(("target", "pair", "weapon", "others"), ())
_GIVEN: dict[Purpose, Mapping[str, tuple[str, ...]]] = {
    "round": _OF_MINDS,
    "given away": _OF_MINDS | {"cause": CAUSES},
    "creature": {"creature": ()},
}


class Scope:
    """A variable or a parameter hides one of the game's names, so a new name breaks no stored file."""

    def __init__(self, words: Vocabulary, purpose: Purpose) -> None:
        self.words, self.purpose = words, purpose
        self._given = {**_GIVEN.get(purpose, _OF_ATTEMPTS), **words.parameters}
        self.places: dict[str, int] = {}
        self._kinds: dict[str, str | None] = {}
        self._unread: dict[str, int] = {}
        self.uses: list[str] = []
        """Each use of one of the game's names."""
        self.keys: set[str] = set()
        """The sections and the attributes that are read."""

    def read(self, name: str) -> Node:
        if name in _CONSTANTS:
            return Constant(_CONSTANTS[name])
        given = Given(name, self._given[name]) if name in self._given else None
        self.uses += [name] * bool(given and name not in self.words.parameters)
        if name in self.places:
            self._unread.pop(name, None)
            return Variable(name, self.places[name], given)
        if given is None:
            raise Mistake(self._unknown(name))
        return given

    def assign(self, name: str, line: int | None = None, kind: str | None = None) -> int:
        """A variable's place in a frame. A loop's has no `line`, and may have a known `kind` of thing."""
        if name in _CONSTANTS:
            raise Mistake(f"{name!r} cannot be assigned. Choose another name.")
        if name not in self.places:
            if len(self.places) >= limits.NAMES:
                raise Mistake(f"the script is past the limit of {limits.NAMES} variables and loops.")
            self.places[name] = FIRST_VARIABLE + len(self.places)
            if line and (name in self._given or self._keeper(name)):
                self._unread[name] = line
        self._kinds[name] = kind
        return self.places[name]

    def kind(self, name: str) -> str | None:
        """The kind of thing that a name stands for: None if that cannot be told, and "" if it is no thing."""
        if name in self.places:
            return self._kinds[name]
        return name if name in _THINGS and name not in self.words.parameters else ""

    def finish(self) -> None:
        """Catch an assignment that was meant to change the game, and does nothing."""
        for name, line in self._unread.items():
            keeper = self._keeper(name)
            cure = f"Write {keeper}.{name}." if keeper else "A script changes the game by memory and effects."
            raise Mistake(f"assigning to {name!r} changes nothing. {cure}", line)

    def _keeper(self, name: str) -> str | None:
        return next((keeper for keeper, keys in self.words.memory.items() if name in keys), None)

    def _unknown(self, name: str) -> str:
        if keeper := self._keeper(name):
            return f"unknown name {name!r}. Did you mean {keeper}.{name}?"
        if name in self.words.stats:
            whose = "creature" if self.purpose == "creature" else "attacker"
            return f"unknown name {name!r}. Did you mean {whose}.{name}?"
        if name in functions.NAMES:
            return f"{name} needs brackets: {name}(…)."
        if name in _OF_ATTEMPTS:
            cure = "Use `creature`." if self.purpose == "creature" else "Loop over `sentries` or `party`."
            return f"there is no {name!r} here, since nobody is attempting anything. {cure}"
        known = [*self._given, *(each for each in self.places if each.isidentifier())]
        if _NICKNAMES.get(name) in known:
            return f"unknown name {name!r}. Did you mean {_NICKNAMES[name]!r}?"
        if name == UNNOTICED or any(name in words for words in self._given.values()):
            return f'unknown name {name!r}. A word goes in quotes: "{name}".'
        if get_close_matches(name, known):
            return unknown("name", name, known)
        return f"unknown name {name[:80]!r}. Put a word in quotes, and list a number in 'parameters'."
