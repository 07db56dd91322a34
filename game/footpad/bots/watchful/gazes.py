"""What it would cost to stand on each cell while a sentry is in a given pose."""

from typing import NamedTuple, cast

import numpy as np

from footpad.bots.floor import Floor, Places, Prices
from footpad.bots.watchful.rounds import Look, Rounds
from footpad.sim.game import Game
from footpad.sim.senses.eyes import SHUT_EYES
from footpad.sim.senses.surroundings import Surroundings
from footpad.space.cells import Cell, adjacent
from footpad.space.features import Lamp

# In ticks of walking, for each tick spent there.
NEAR, GLIMPSE, PLAIN, OCCUPIED = 24, 32, 400, 1000
_PRICES = {"glimpse": GLIMPSE, "plain": PLAIN}
# Of a patrol's mean price. A round that is learnt can be slipped through.
_TIMED_SHARE, _UNTIMED_SHARE = 1 / 8, 1 / 2


class Scene(NamedTuple):
    """The doors, lamps and smoke, as the bot takes them to be."""

    doors: int
    doused: int
    smoke: frozenset[Cell]
    disguised: bool


class Gaze(NamedTuple):
    places: Places
    prices: Prices
    """[upright or crouched, place]"""
    reach: frozenset[int]


def in_line(game: Game, scene: Scene, look: Look, cell: Cell) -> bool:
    """Whether a sentry has any clear line to a cell."""
    return cell == look.at or game.space.cover(look.at, cell, scene.doors) != "total"


def gaze(game: Game, scene: Scene, rounds: Rounds, look: Look) -> Gaze:
    """A sentry's cone and lantern show whenever it does, so those are no secret."""
    known, trusting = game.survey.memo("gazes", 40), rounds.mood in ("calm", "suspicious")
    key = rounds.number, look, scene, trusting
    if key not in known:
        floor, found = Floor.of(game), _prices(game, scene, rounds.number, look)
        places, prices = floor.places(list(found)), np.array(list(found.values()), dtype=np.float64).T
        if trusting:
            prices[0, (floor.crowded[places] | scene.disguised) & (prices[0] < OCCUPIED)] = 0
        known.keep(key, Gaze(places, prices, frozenset(places.tolist())), 600 + 100 * len(places))
    return cast(Gaze, known[key])


def standing_prices(game: Game, scene: Scene, rounds: Rounds) -> Prices:
    """For choosing a way: in full what it never stops watching, and a little for what it does at times."""
    size = Floor.of(game).size
    gazes = [gaze(game, scene, rounds, look) for look in rounds.haunts]
    if not gazes:
        return np.zeros(size)
    places = np.concatenate([each.places for each in gazes])
    prices = np.concatenate([each.prices.min(axis=0) for each in gazes])
    times = np.repeat(list(rounds.haunts.values()), [len(each.places) for each in gazes])
    mean = np.bincount(places, prices * times, size) // (rounds.haunts.total() + rounds.misses)
    if rounds.is_post:
        return np.asarray(mean, dtype=np.float64)
    least = np.full(size, float(OCCUPIED))
    np.minimum.at(least, places, prices)
    always = (np.bincount(places, minlength=size) == len(gazes)) & (len(gazes) > 1) & (rounds.misses == 0)
    share = _TIMED_SHARE if rounds.period else _UNTIMED_SHARE
    return np.asarray(np.maximum(np.where(always, least, 0), mean * share), dtype=np.float64)


def _prices(game: Game, scene: Scene, number: int, look: Look) -> dict[Cell, tuple[int, int]]:
    """Upright and crouched, for each cell that has a price."""
    space, (at, facing, asleep) = game.space, look
    eyes = SHUT_EYES if asleep else game.survey.eyes[number]
    eyes, facing = (eyes, facing) if facing else (eyes._replace(cone=360), "n")
    lantern = game.level.sentries[number - 1].lantern
    around = Surroundings(space, scene.doors, scene.doused, (Lamp(at, lantern),) * bool(lantern), scene.smoke)
    near = dict.fromkeys(space.view(at, game.survey.approach_radius, scene.doors), (NEAR, NEAR))
    found, lit, needs_lamps = {}, Floor.of(game).lit_cells, not (eyes.keener or lantern)
    for cell, cover in eyes.field(around, at, facing).items():
        if needs_lamps and cell not in lit and not adjacent(at, cell):
            continue  # Most of a cone is dark, and this is the quick way to find that out.
        if (upright := eyes.judge(around, at, cell, cover, False)[0]) != "nothing":
            low = upright if cover == "none" else eyes.judge(around, at, cell, cover, True)[0]
            found[cell] = _PRICES[upright], _PRICES.get(low, NEAR * (cell in near))
    return near | found | {at: (OCCUPIED, OCCUPIED)}
