"""A party's game as one member would meet it with the others gone, for the searches that know one sneak."""

from dataclasses import replace

from footpad.rules.core.memory import Memory
from footpad.sim.game import Game
from footpad.sim.setup.level import Level
from footpad.sim.state.actor import IDLE, Actor
from footpad.sim.state.roster import Roster


def alone(game: Game, member: Actor, *, loot: bool = True, round_others: bool = False) -> Game:
    """The member becomes number 0. Without `loot`, it has only to get out.

    With `round_others`, a search keeps off the cells of those who wait.
    """
    loot = loot or not game.level.loot
    level = game.survey.once(("alone", member.id, loot), lambda: _level_for(game, member, loot))
    state, others = game.state.copy(), frozenset(game.survey.members) - {member.id}

    def renumbered(numbers: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(0 if number == member.id else number for number in numbers)

    sneak = replace(member, id=0, controller="player", task=IDLE, trail=())
    state.actors = Roster.of(sneak, state.sentries, [], present=True)
    state.actors.standing = {each.at: each.id for each in state.actors.everyone if not each.down}
    waiting = (
        each for each in game.state.actors.subjects if each.controller == "hold" and each is not member
    )
    state.actors.avoided = tuple(each.at for each in waiting if round_others)
    watches = ((renumbered(pair), watch) for pair, watch in state.watches.items() if others.isdisjoint(pair))
    state.watches = {(watcher, subject): watch for (watcher, subject), watch in watches}
    state.memory = Memory(
        each._replace(owner=renumbered(each.owner)) for each in state.memory.without(others)
    )
    state.agenda = tuple(
        due._replace(actor=0 if due.actor in game.survey.members else due.actor)
        for due in state.agenda
        if due.target not in game.survey.members
    )
    if not loot:
        state.world = state.world._replace(taken=0)
    return Game.of(level, game.seed, state)


def _level_for(game: Game, member: Actor, loot: bool) -> Level:
    level = replace(game.level, player=game.creature(member), allies=())
    return level if loot else replace(level, loot=(), optional=frozenset())
