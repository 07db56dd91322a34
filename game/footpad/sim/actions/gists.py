"""Keeps a rule's answers under only the fields of a situation that the rule reads."""

from collections.abc import Callable, Hashable, Sized
from dataclasses import fields
from typing import Any, TypeVar

from footpad.rules.core.situation import Situation
from footpad.space.memo import Memo

T = TypeVar("T")

_FIELDS = tuple(field.name for field in fields(Situation))


class Gists:
    """A rule is a pure function of the fields that it reads, and most read few.

    So the fields are noted as the rule runs, and its answer serves every situation that agrees on them.
    """

    def __init__(self) -> None:
        self._reads: dict[str, tuple[str, ...]] = {}

    def reads(self, action: str) -> tuple[str, ...]:
        """The fields that the rule has been seen to read, so far."""
        return self._reads.get(action, ())

    def gist(self, action: str, situation: Situation) -> Hashable:
        """The values of those fields."""
        names = self.reads(action)
        values = [getattr(situation, name) for name in names]
        return action, names, *[tuple(value.items()) if type(value) is dict else value for value in values]

    def recall(
        self,
        memo: Memo[Hashable, T],
        work_out: Callable[[str, Situation], T],
        action: str,
        situation: Situation,
    ) -> T:
        """The answer that is kept for this gist, or else a fresh one."""
        known = memo.get(self.gist(action, situation))
        if known is None:
            read = set(self.reads(action))
            known = work_out(action, _tapped(situation, read))
            self._reads[action] = tuple(name for name in _FIELDS if name in read)
            memo.keep(
                self.gist(action, situation), known, 400 * (len(known) if isinstance(known, Sized) else 1)
            )
        return known


class _Tapped(Situation):
    """A situation that notes which of its fields are read. A copy made from it reads them all."""

    __slots__ = ("_read",)

    def __getattribute__(self, name: str) -> Any:
        object.__getattribute__(self, "_read").add(name)
        return Situation if name == "__class__" else object.__getattribute__(self, name)


def _tapped(situation: Situation, read: set[str]) -> Situation:
    twin = object.__new__(_Tapped)
    object.__setattr__(twin, "_read", read)
    for name in _FIELDS:
        object.__setattr__(twin, name, getattr(situation, name))
    return twin
