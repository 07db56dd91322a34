"""Puts sentries in a compound, and says what the alarm brings."""

from itertools import pairwise

from footpad.formats.files.toml_text import Table
from footpad.generate.difficulty import Difficulty
from footpad.generate.draws import Draws
from footpad.generate.walled_house import WalledHouse
from footpad.space.cells import DIRECTIONS, Cell, distance, turn
from footpad.space.space import Space

_BEAT = 24
"""Every patrol takes this many ticks or a multiple, so the whole level repeats soon and can be proved."""


class Garrison:
    """Difficulty adds patrols, and sharpens their eyes."""

    def __init__(self, draws: Draws, house: WalledHouse, difficulty: Difficulty) -> None:
        self._draws, self._house, self._difficulty = draws, house, difficulty
        self._space, self._taken = Space(house.rows), {house.start}
        self.sentries: list[Table] = []
        wanted = difficulty.patrols + len(house.rooms) * difficulty.more_patrols // 12
        for stops in self._laps():
            if len(self.sentries) < wanted:
                self._add(stops, pocket=None if self.sentries else "key")
        side = house.postern[0] + 1
        self._add([(side, house.height // 2), (side, house.postern[1])], rung=2)

    @property
    def rungs(self) -> list[Table]:
        return [{"name": "Gate shut", "shut": [self._house.gate]}, {"name": "Relief called"}]

    def _laps(self) -> list[list[Cell]]:
        """The strongrooms are walked first, then the yard, and then the other rooms."""
        house, draws = self._house, self._draws
        rooms = [*house.strongrooms.values(), *draws.shuffled(house.rooms * 2)]
        laps = []
        for room in rooms:
            others = sorted(house.rooms, key=lambda other: distance(other.middle, room.middle))
            laps.append([room.middle, draws.pick(others[1:4] or others).middle])
        for place, y in zip((1, 3), draws.shuffled((2, house.height - 3)), strict=True):
            laps.insert(place, [(house.width - 6, y), (max(9, house.width - 24), y)])
        return laps + [lap[::-1] for lap in laps]

    def _add(self, stops: list[Cell], **keys: object) -> None:
        paths = [self._space.path(a, b) for a, b in pairwise([*stops, stops[0]])]
        if stops[0] in self._taken or not all(paths):
            return
        walked = sum(len(path.cells) - 1 for path in paths if path)
        spare = -(walked + 4) % _BEAT + 4
        facing, waits = self._draws.pick(DIRECTIONS[::2]), (spare // 2, spare - spare // 2)
        route = [{"at": at, "wait": waits[n], "face": turn(facing, 4 * n)} for n, at in enumerate(stops)]
        creature, lantern = self._draws.pick(self._difficulty.cast), self._difficulty.lantern
        self._taken.add(stops[0])
        self.sentries.append({"creature": creature, "route": route, "lantern": lantern, **keys})
