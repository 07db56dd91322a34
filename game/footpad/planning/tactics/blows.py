"""Creeping up on a sentry to fell it or pick its pocket, and putting the body out of sight."""

from collections.abc import Iterator
from itertools import islice, pairwise

from footpad.planning.party.gathering import control
from footpad.planning.tactics.lookout import Lookout, Spot
from footpad.planning.tactics.trick import Trick, in_stance, tried
from footpad.sim.foresight.preview import Preview, sketch
from footpad.sim.game import Game
from footpad.sim.moves import READY_PREFIX, Move
from footpad.sim.verbs.handling import hiding_place
from footpad.sim.verbs.table import action_word
from footpad.space.cells import Cell, distance, toward

_APART = 4
"""Ticks between one try and the next."""
_TRIES = 12
_LONGEST_DRAG = 120
"""In cells looked at."""
_SHOT_FROM = 2.5, 6


def blows(lookout: Lookout, game: Game, number: int) -> Iterator[Trick]:
    """`game` is the real one, of which the lookout may have seen only one member's part."""
    for spot in _openings(lookout, number):
        way = lookout.way_to(spot)
        if (there := tried(game, way, "quiet")) is None:
            continue
        for moves, ahead in _deeds(there.game, number):
            endings = [[]] if ahead.game.body(number).able else list(_disposals(ahead.game, number))
            for ending in endings:
                yield Trick([*way, *moves, *ending], travels=True)
        yield from (Trick([*way, *moves], travels=True) for moves in _readied(there.game, number))


def _openings(lookout: Lookout, number: int) -> list[Spot]:
    """Beside the sentry, and within a shot of it, on ticks a little apart. The safest come first."""
    game, found = lookout.game, list[Spot]()
    weapons = game.creature(game.state.player).weapons
    reach = min(_SHOT_FROM[1], max((weapon.range for weapon in weapons), default=1))
    for tick, moment in enumerate(lookout.moments):
        at = moment.game.body(number).at
        beside = [step.to for step in game.space.steps(at).values()]
        afar = [c for c in game.space.view(at, reach, moment.world.doors) if distance(c, at) >= _SHOT_FROM[0]]
        found += filter(None, (lookout.safest(tick, cells) for cells in (beside, afar)))
    kept = list[Spot]()
    for spot in sorted(found, key=lambda spot: (spot.risk, -spot.position.key.taken.bit_count(), spot.tick)):
        if all(abs(spot.tick - other.tick) >= _APART or spot.risk != other.risk for other in kept):
            kept.append(spot)
    levels = sorted({spot.risk for spot in kept})[:3]
    each_level = [[spot for spot in kept if spot.risk == risk][:_TRIES] for risk in levels]
    return [spots[place] for place in range(_TRIES) for spots in each_level if place < len(spots)]


def _deeds(game: Game, number: int) -> list[tuple[list[Move], Preview]]:
    """The likeliest way to empty its pocket, and the likeliest to fell it."""
    robberies, fellings, had = [], [], game.body(number).inventory.pocket
    for action in game.rules.actions:
        moves = [Move(action_word(action.name), number)]
        if action.aim != "creature" or game.refusal(moves[0]):
            continue
        while (ahead := sketch(game, moves, "quiet")).game.state.player.hands.gripping and ahead.chance:
            moves.append(Move("hold"))
        victim = ahead.game.body(number)
        if ahead.chance and (victim.down or (victim.bleeding and not victim.able)):
            fellings.append((moves, ahead))
        elif ahead.chance and had and not victim.inventory.pocket:
            robberies.append((moves, ahead))
    return [max(each, key=lambda deed: deed[1].chance) for each in (robberies, fellings) if each]


def _disposals(game: Game, number: int) -> Iterator[list[Move]]:
    """Leave the body, or else hide it. Taking hold of it empties its pocket."""
    body, at = game.body(number), game.state.player.at
    fetch = _steps(game, at, body.at)[:-1]
    take = [*in_stance(game, [], "crouch"), *fetch, Move("drag", number)]
    yield [*take, Move("drop")] if body.inventory.pocket else []
    if holding := tried(game, take, "quiet"):
        there = holding.game
        start = there.state.player.at
        places = (
            cell for cell in islice(game.space.outwards(start), _LONGEST_DRAG) if hiding_place(there, cell)
        )
        if place := next(places, None):
            yield [*take, *_steps(there, start, place), Move("hide")]


def _readied(game: Game, number: int) -> Iterator[list[Move]]:
    """Where a witness would see the blow, another member may fell that one in the same tick."""
    player = game.state.player
    others = [each for each in game.state.actors.subjects if each is not player and not each.task.readied]
    if not (others and game.survey.sneaks_as_party):
        return
    for action in game.rules.actions:
        blow = Move(action_word(action.name), number)
        if action.kind == "takedown" and not game.refusal(blow) and not sketch(game, [blow], "quiet").chance:
            yield [Move(READY_PREFIX + action.name, number), *control(game, others[0].id)]


def _steps(game: Game, start: Cell, end: Cell) -> list[Move]:
    path = game.space.path(start, end)
    return [Move(toward(a, b)) for a, b in pairwise(path.cells if path else ())]
