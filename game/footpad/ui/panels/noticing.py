"""Who has noticed the player, or would."""

from collections.abc import Iterable

from footpad.sim.events import Event, Sounded, Spotted
from footpad.sim.game import Game
from footpad.sim.minds.percepts import SENTRIES_SOUNDS


def is_hunted(game: Game) -> bool:
    return any(sentry.mood == "hunting" and sentry.able for sentry in game.state.sentries)


def who_notices(game: Game, events: Iterable[Event]) -> str:
    """Such as "Cook would hear you", for the first to see or hear the party. Empty if nobody does."""
    for event in events:
        if isinstance(event, Spotted) and event.who in game.survey.members:
            return f"{game.name(event.watcher)} would see you"
        if isinstance(event, Sounded) and event.heard_by and event.sound not in SENTRIES_SOUNDS:
            return f"{game.name(event.heard_by[0])} would hear you"
    return ""
