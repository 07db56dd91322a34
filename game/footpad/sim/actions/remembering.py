"""What time, and being found out, do to the rules' memory."""

from collections.abc import Iterator, Sequence
from functools import partial

from footpad.sim.events import Acted, Event, Sounded, Spotted
from footpad.sim.minds.percepts import SENTRIES_SOUNDS
from footpad.sim.state.actor import Actor
from footpad.sim.state.chance import Occasion
from footpad.sim.state.stage import Stage


def begin_round(stage: Stage) -> None:
    """Let the rules run a clock down or calm a guard."""
    state, rules, who = stage.state, stage.rules, stage.state.player.id
    changes = stage.roll(partial(rules.each_round, stage.minds(state.memory)), Occasion("round", who))
    state.memory = state.memory.after(changes, who, None, rules.world.round)


def note_exposure(stage: Stage, events: Sequence[Event]) -> None:
    """Tell the rules of whoever gave themselves away in these events."""
    state, rules = stage.state, stage.rules
    for number, cause in dict.fromkeys((actor.id, cause) for actor, cause in _exposures(stage, events)):
        known = stage.minds(state.memory)
        party = sorted(known.party, key=lambda mind: mind.number != number)
        if party[0].number == number:
            rule = partial(rules.given_away, known._replace(party=tuple(party)), cause)
            changes = stage.roll(rule, Occasion("round" if cause == "attack" else "noticed", number))
            state.memory = state.memory.after(changes, number, None, rules.world.round)


def _exposures(stage: Stage, events: Sequence[Event]) -> Iterator[tuple[Actor, str]]:
    for event in events:
        if isinstance(event, Spotted):
            yield stage.body(event.who), "seen"
        elif isinstance(event, Acted) and stage.rules.action(event.action).kind != "other":
            yield stage.body(event.who), "attack"
        elif isinstance(event, Sounded) and event.heard_by and event.sound not in ("stone", *SENTRIES_SOUNDS):
            for actor in stage.state.actors.subjects:
                passage = stage.passages.get(actor.id)
                if event.at in (passage.cells if passage else (actor.at,)):
                    yield actor, "heard"
