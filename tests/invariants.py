"""Random play, checking what must hold after every move whatever the rules and brains."""

import random

from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.moves import parse_move
from footpad.sim.queries.offers import legal_moves
from footpad.sim.state.placing import shut_in

OUT = frozenset({"dead", "unconscious", "stunned", "held"})


def broken(before, after, events):
    """Each invariant that one move broke."""
    state = after.state
    bodies = (state.player, *state.sentries, *state.allies)
    upright = {body.at: body.id for body in bodies if not body.down or body is state.player}
    if upright != state.actors.standing or len(upright) != sum(
        not b.down or b is state.player for b in bodies
    ):
        yield "two creatures share a cell, or the record of who stands where is wrong"
    for body in bodies:
        if not after.space.can_stand(body.at) or shut_in(after, body.at):
            yield f"{after.name(body.id)} is in a wall or a shut door at {body.at}"
    later = {id(due.happening) for due in state.agenda} - {id(due.happening) for due in before.state.agenda}
    rolled = any(isinstance(event, ev.Rolled) for event in events) or later
    if state.drawn != before.state.drawn and not rolled:
        yield "dice were rolled with no event"
    out = {body.id: set(body.conditions) & OUT for body in (before.state.player, *before.state.sentries)}
    for event in events:
        if isinstance(event, ev.Afflicted) and event.condition in OUT:
            out[event.who].add(event.condition)
            out[event.who] -= {"held"} if event.condition == "unconscious" else set()
        elif isinstance(event, ev.Recovered):
            out[event.who].discard(event.condition)
        elif isinstance(event, ev.Said | ev.Turned | ev.Discovered | ev.WorkedLamp) and out.get(event.who):
            yield f"{after.name(event.who)} acted while out: {event}"
        elif isinstance(event, ev.Acted) and out.get(event.who) and event.who != 0:
            yield from [f"{after.name(event.who)} struck while out: {event}"] * (not before.state.agenda)


def pick_move(game, pick):
    """Mostly steps towards a sentry, so that things happen; often an action when one is possible."""
    state = game.state
    if pick.random() < 0.3:
        moves = [move for move in legal_moves(game) if move.verb != "surrender"]
        rare = [move for move in moves if move.target is None or isinstance(move.target, int)]
        rare = [move for move in rare if len(move.verb) > 2 and move.verb not in ("wait", "wait-out")]
        return pick.choice(rare if rare and pick.random() < 0.8 else moves)
    steps = game.space.steps(state.player.at)
    if not steps or state.player.hands.gripping:
        return parse_move("wait")
    quarry = state.sentries[state.tick // 40 % len(state.sentries)].at if state.sentries else state.player.at
    nearest = min(steps, key=lambda way: sum(abs(a - b) for a, b in zip(steps[way].to, quarry, strict=True)))
    return parse_move(nearest if pick.random() < 0.6 else pick.choice([*steps, "wait"]))


def play_at_random(level, seed, most_ticks):
    """Play to the end or the limit, then again from the moves' words. Returns the finished game."""
    game, pick, words, story = Game(level, seed), random.Random(seed), [], []
    while game.result == "playing" and game.ticks < most_ticks:
        before, move = game.copy(), pick_move(game, pick)
        events = game.play(move)
        words.append(str(move))
        story += events
        faults = list(broken(before, game, events))
        assert not faults, (level.name, seed, " ".join(words), faults)
    again = Game(level, seed)
    assert [event for word in words for event in again.play(word)] == story
    return game
