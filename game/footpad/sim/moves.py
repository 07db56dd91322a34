"""The player's moves, and the words that spell them: VERB[:TARGET][/KEY=VALUE…]."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote, unquote

from footpad.errors import FootpadError
from footpad.rules.core.situation import Stance
from footpad.space.cells import Cell

STANCES: tuple[Stance, ...] = ("walk", "crouch", "run")
READY_PREFIX = "ready."
"""Put before an action's name, it keeps the blow back until another member strikes."""
_WORD = re.compile(r"(?P<verb>[^:/=,\s]+)(?::(?P<target>[^:/=]+))?(?P<options>(?:/[^:/=]+=[^:/=]+)*)")
_NUMBER = re.compile(r"-?[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class Move:
    """One thing that the player does. `str(move)` is the word that `parse_move` reads back."""

    verb: str
    target: int | Cell | str | None = None
    """A sentry's number, a cell, a direction or an item. Left out, it is the obvious one."""
    choices: tuple[tuple[str, int], ...] = ()
    weapon: str | None = None
    answers: tuple[bool, ...] | None = None
    """Replies to questions in mid-action. With None, each takes its default."""
    forced: tuple[int, ...] = ()
    """Faces for the next dice to show."""
    reroll: int = 0
    """Any other number than 0 gives this move other dice."""

    def __str__(self) -> str:
        if not (
            self.target is not None
            or self.choices
            or self.weapon
            or self.answers
            or self.forced
            or self.reroll
        ):
            return self.verb
        target = ",".join(map(str, self.target)) if isinstance(self.target, tuple) else self.target
        options = {
            **{name: str(value) for name, value in self.choices},
            "weapon": quote(self.weapon or "", safe=""),
            "answers": "".join("y" if answer else "n" for answer in self.answers or ()),
            "force": ",".join(map(str, self.forced)),
            "reroll": str(self.reroll or ""),
        }
        head = self.verb if target is None else f"{self.verb}:{target}"
        return head + "".join(f"/{key}={value}" for key, value in options.items() if value)


@lru_cache(maxsize=1024)
def parse_move(word: str) -> Move:
    """Read one word, such as `ne`, `takedown:2`, `throw:5,3` or `attack:1/stones=4`."""
    match = _WORD.fullmatch(word.strip().lower())
    if not match:
        raise FootpadError(f"cannot read the move {word[:80]!r}. Write VERB, VERB:TARGET or VERB/KEY=VALUE.")
    options = dict(option.split("=") for option in match["options"].split("/")[1:])
    weapon, answers, forced = (options.pop(key, None) for key in ("weapon", "answers", "force"))
    if answers and set(answers) - set("yn"):
        raise FootpadError(f"in the move {word[:80]!r}, answers must be a row of y and n.")
    reroll = _number(options.pop("reroll", "0"), word)
    return Move(
        verb=match["verb"],
        target=_target(match["target"], word),
        choices=tuple((name, _number(value, word)) for name, value in options.items()),
        weapon=weapon and unquote(weapon),
        answers=tuple(letter == "y" for letter in answers) if answers else None,
        forced=tuple(_number(face, word) for face in forced.split(",")) if forced else (),
        reroll=reroll,
    )


def parse_moves(text: str) -> list[Move]:
    """Read words parted by spaces or line ends. A comma after a word is ignored."""
    return [parse_move(word) for word in (word.rstrip(",") for word in text.split()) if word]


def _target(text: str | None, word: str) -> int | Cell | str | None:
    if text is None:
        return None
    if "," in text:
        x, _, y = text.partition(",")
        return _number(x, word), _number(y, word)
    return int(text) if _NUMBER.fullmatch(text) else text


def _number(text: str, word: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise FootpadError(f"in the move {word[:80]!r}, {text[:20]!r} should be a whole number.")
    return int(text)
