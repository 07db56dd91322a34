"""A key for the whole of a state, brains and all, so that lines which parted can be seen to meet again."""

from collections import deque
from collections.abc import Hashable
from dataclasses import fields
from hashlib import blake2b
from operator import attrgetter
from typing import Any

import numpy as np

from footpad.sim.minds.brain import Brain
from footpad.sim.state.actor import Actor, SentryActor
from footpad.sim.state.state import State

_LAPSING = ("moved_at", "exposed_until", "shouted_at", "yields_until")
"""Ticks that are only ever compared with the present one, so that all past ones are alike."""
_PLAIN = frozenset({int, float, bool, str, type(None), frozenset})


def _getter(kind: type, *but: str) -> "attrgetter[Any]":
    return attrgetter(*(each.name for each in fields(kind) if each.name not in but))


_OF_STATE = _getter(State, "actors", "watches")
_OF_ACTOR = {kind: _getter(kind, *_LAPSING, "conditions", "brain") for kind in (Actor, SentryActor)}


def fingerprint(state: State) -> Hashable | None:
    """Equal only for states that go on alike. None if a brain keeps something that cannot be compared."""
    actors = state.actors
    try:
        key = (
            _OF_STATE(state),
            frozenset(state.watches.items()),
            frozenset(actors.standing.items()),
            actors.way_out,
            *(
                tuple(each.id for each in group)
                for group in ([actors.player], actors.allies, actors.subjects)
            ),
            *(_of_actor(actor, state.tick) for actor in actors.everyone),
            *(_of_brain(sentry.brain) for sentry in actors.sentries),
        )
        hash(key)
    except TypeError:
        return None
    return key


def _of_actor(actor: Actor, tick: int) -> Hashable:
    ticks = [max(getattr(actor, name, -1), tick - 1) for name in _LAPSING]
    return _OF_ACTOR[type(actor)](actor), *ticks, *actor.conditions.items()


def _of_brain(brain: Brain) -> Hashable:
    if getattr(brain, "__slots__", ()):
        raise TypeError("what it keeps is not all in its dict")
    kept = vars(brain)
    return tuple((name, _frozen(kept[name])) for name in sorted(kept) if name != "settings")


def _frozen(value: object) -> Hashable:
    """What `Brain.copy` copies is taken by its contents. Anything else is shared, and so never changes."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, np.ndarray):
        return value.shape, blake2b(value.tobytes(), digest_size=16).digest()
    if isinstance(value, dict):
        return tuple((key, _frozen(each)) for key, each in value.items())
    if isinstance(value, list | deque):
        return tuple(map(_frozen, value))
    return frozenset(value) if isinstance(value, set) else value
