"""Which lamps a ghost might gain by putting out."""

from collections.abc import Collection

from footpad.planning.bounds.patrols import Patrols
from footpad.planning.bounds.speed import Speed
from footpad.sim.perception.clues import lamp_clue
from footpad.sim.verbs.handling import lamp_handles
from footpad.space.cells import Cell, bits, distance
from footpad.space.features import Lamp
from footpad.space.view import HIDDEN


class Lamps:
    def __init__(self, patrols: Patrols, speed: Speed, *, for_ever: bool = True) -> None:
        """Without `for_ever`, it goes by patrols as far as they are known."""
        self._for_ever = for_ever
        self._patrols, self._speed, self._game = patrols, speed, patrols.game
        lamps, doused = self._game.space.lamps, self._game.state.world.doused
        dark = self._game.space.ambient != "bright"
        self._burning = {n: lamp for n, lamp in enumerate(lamps) if dark and not doused >> n & 1}
        self._affordable: dict[int, bool] = {}

    def worth_dousing(self, sentries: Collection[int]) -> int:
        """A mask. Any other lamp lights nothing that matters to these sentries, or is missed too soon."""
        lamps = self._burning.items()
        useful = [n for n, lamp in lamps if self._matters(lamp, sentries) and self._can_afford(n)]
        # The hand goes to the first lamp within reach, which may have to be put out to get at another.
        hindering = (
            n
            for n, lamp in self._burning.items()
            if any(n < other and distance(lamp.at, self._burning[other].at) <= 2 for other in useful)
        )
        return sum(1 << n for n in {*useful, *hindering})

    def affordable(self, lamps: int) -> int:
        """Those in a mask that a ghost could put out, and still get away."""
        return sum(1 << n for n in bits(lamps) if n in self._burning and self._can_afford(n))

    def may_be_out(self, cell: Cell) -> int:
        """The same, of the lamps that may light a cell."""
        near = (n for n, lamp in self._burning.items() if distance(lamp.at, cell) <= 2 * lamp.radius + 1)
        return self.affordable(sum(1 << n for n in near))

    def _can_afford(self, index: int) -> bool:
        if index not in self._affordable:
            patrols, handles = self._patrols, lamp_handles(self._game.space, index)
            unseen = patrols.longest_unseen(lamp_clue(self._game.space, index)) if patrols.regular else None
            # There is a look on the tick that it is put out, and on the last.
            known = unseen and (unseen.for_ever or not self._for_ever)
            in_time = not (unseen and known) or unseen.ticks > 1 + self._speed.to_exit(handles)
            self._affordable[index] = bool(handles) and in_time
        return self._affordable[index]

    def _matters(self, lamp: Lamp, sentries: Collection[int]) -> bool:
        """Whether it can light a sentry, or a cell on which one could ask for a roll."""
        game, patrols = self._game, self._patrols
        if not patrols.regular or "pass" in game.rules.stealth.triggers:
            return bool(sentries)
        glow = game.space.view(lamp.at, 2 * lamp.radius, game.space.every_door)
        minds = any(action.aim != "creature" for action in game.rules.actions)
        around = game.surroundings()._replace(doors=game.space.every_door)
        for number in set(patrols.near(lamp.at, 2 * lamp.radius)).intersection(sentries):
            eyes = game.survey.eyes[number]
            # A sentry minds an action from any side, and one that is jostled may face any way.
            all_round = minds or len(patrols.groups[number]) > 1
            reach = max(game.survey.approach_radius, 1.5, eyes.furthest * all_round)
            seen = [{at, *game.space.view(at, reach, game.space.every_door)} for at in patrols.cells[number]]
            beat = game.survey.beats[number - 1]
            seen += [set(eyes.field(around, *pose)) for pose in {beat.start, *beat.poses}]
            if any(cell == lamp.at or glow.code(cell) != HIDDEN for cell in set().union(*seen)):
                return True
        return False
