"""Random play, checking what must hold after every move whatever the rules and brains."""

import random
from dataclasses import replace

from footpad.formats.creature.creatures import load_creature
from footpad.sim import events as ev
from footpad.sim.game import Game
from footpad.sim.moves import parse_move
from footpad.sim.queries.offers import legal_moves
from footpad.sim.setup.cast import Ally
from footpad.sim.state.placing import shut_in
from footpad.sim.state.roster import OFF_MAP

OUT = frozenset({"dead", "unconscious", "stunned", "held"})


def broken(before, after, events):
    """Each invariant that one move broke."""
    state = after.state
    bodies = (state.player, *state.sentries, *state.allies)
    if after.survey.sneaks_as_party:
        yield from _broken_by_party(before, after, events)
    upright = {body.at: body.id for body in bodies if not body.down or body is state.player}
    if upright != state.actors.standing or len(upright) != sum(
        not b.down or b is state.player for b in bodies
    ):
        yield "two creatures share a cell, or the record of who stands where is wrong"
    yield from _broken_by_heist(before, after, events)
    for body in bodies:
        if not body.away and (not after.space.can_stand(body.at) or shut_in(after, body.at)):
            yield f"{after.name(body.id)} is in a wall or a shut door at {body.at}"
    later = {id(due.happening) for due in state.agenda} - {id(due.happening) for due in before.state.agenda}
    rolled = any(isinstance(event, ev.Rolled) for event in events) or later
    if state.drawn != before.state.drawn and not rolled:
        yield "dice were rolled with no event"
    out = {body.id: set(body.conditions) & OUT for body in before.state.actors.everyone}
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


def _open_exits(level, rung):
    return set(level.exits).difference(*(each.shut for each in level.ladder.rungs[:rung]))


def _broken_by_heist(before, after, events):
    was, now, level = before.state.world, after.state.world, after.level
    rises = [event.rung for event in events if isinstance(event, ev.AlarmRose)]
    if rises != list(range(was.alarm.rung + 1, now.alarm.rung + 1)) or now.alarm.rung > level.ladder.top:
        yield "the alarm fell, skipped a rung or left its ladder"
    if any(s.away != (level.sentries[s.id - 1].rung > now.alarm.rung) for s in after.state.sentries):
        yield "a sentry is here before its rung, or away after it"
    if now.locked & ~was.locked:
        yield "a lock mended itself"
    opened = (e for e in events if isinstance(e, ev.WorkedDoor) and e.open and e.who in after.survey.members)
    if any(now.locked >> event.door & 1 for event in opened):
        yield "a locked door was opened with no key"
    alone, at, rung = not after.survey.sneaks_as_party, {b.id: b.at for b in before.state.actors.everyone}, 0
    for event in events:
        rung = event.rung if isinstance(event, ev.AlarmRose) else rung
        at |= {event.who: event.end} if isinstance(event, ev.Moved) else {}
        if isinstance(event, ev.Left) and at[event.who] not in _open_exits(level, max(rung, was.alarm.rung)):
            yield f"{after.name(event.who)} left where there was no way out"
    if (
        alone
        and after.result == "escaped"
        and after.state.player.at not in _open_exits(level, was.alarm.rung)
    ):
        yield "the way out was shut"
    if alone and after.result == "escaped" and after.loot_left:
        yield "the level was won without its loot"
    if was.taken & ~now.taken:
        yield "loot went back to its place"
    if after.state.ghost and not before.state.ghost:
        yield "a spoilt ghost run was mended"


def _broken_by_party(before, after, events):
    state = after.state
    members = [after.body(number) for number in after.survey.members]
    here = {member.id for member in members if member.at != OFF_MAP}
    if here != {state.player.id, *(ally.id for ally in state.allies)} or len(here) != 1 + len(state.allies):
        yield "the record of who is on the map is wrong"
    if [member.id for member in members if member.controller == "player"] != [state.player.id]:
        yield "the player controls nobody, or two"
    if after.result == "playing" and (
        state.player.down
        or {each.id for each in state.actors.subjects} != {n for n in here if not after.body(n).down}
    ):
        yield "the wrong members are watched for, or the player's is down"
    total = len(after.level.needed_loot) + sum(sentry.pocket == "loot" for sentry in after.level.sentries)
    if sum(member.inventory.loot for member in members if not member.down) + after.loot_left != total:
        yield "loot was made or lost"
    if after.result == "escaped" and (after.loot_left or len(state.actors.subjects) > 1):
        yield "the level was won too soon"
    doors = before.state.world.doors
    for event in events:
        if isinstance(event, ev.WorkedDoor):
            doors = doors & ~(1 << event.door) | event.open << event.door
        elif (
            isinstance(event, ev.Moved)
            and event.who in after.survey.members
            and not before.body(event.who).down
        ):
            steps = after.space.steps(event.start).values()
            if not any(step.to == event.end and not step.doors & ~doors for step in steps):
                yield f"{after.name(event.who)} jumped, or went through a shut door: {event}"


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


def with_party(level, size, mode):
    """The level with allies added on the free cells nearest its start, up to a party of this size."""
    taken = {level.start, *(each.route[0].at for each in level.sentries), *(each.at for each in level.allies)}
    free = (
        c
        for c in level.space.outwards(level.start)
        if c not in taken and not any(c in d.blocks for d in level.space.doors)
    )
    names = ("paladin", "wizard", "ranger", "rogue", "commoner")[: max(0, size - 1 - len(level.allies))]
    more = [Ally(load_creature(name), cell) for name, cell in zip(names, free, strict=False)]
    return replace(
        level, allies=(*level.allies, *more), rules=level.rules.changed(settings={"world.party": mode})
    )


def play_at_random(level, seed, most_ticks):
    return random_run(level, seed, most_ticks)[0]


def random_run(level, seed, most_ticks):
    """Play to the end or the limit, then again from the moves' words. Returns the game and its moves."""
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
    return game, [parse_move(word) for word in words]
