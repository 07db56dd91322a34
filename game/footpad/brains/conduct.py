"""What a guard does with a tick in each mode. Patrolling and searching are left to subclasses."""

from footpad.brains.reactions import ERRANDS, Reactions
from footpad.sim.minds.intents import Attack, Intent, Mend, Ring, Stand, Step
from footpad.sim.minds.senses import Senses
from footpad.space.cells import distance, toward, turn

_GLANCE_EVERY = 8
_SHOUT_EVERY = 12
_LONGEST_ERRAND = 120
_FLIGHT_TICKS = 30


class Conduct(Reactions):
    """Carries out the mode that `Reactions` chose."""

    def patrol(self, senses: Senses) -> Intent:
        """What to do when nothing is amiss."""
        raise NotImplementedError

    def search(self, senses: Senses) -> Intent:
        """What to do while searching from `self.lead`."""
        raise NotImplementedError

    def act(self, senses: Senses) -> Intent:
        if self.mode == "Patrol":
            return self.patrol(senses)
        if senses.fleeing and self.mode != "Flee" and self.seen_tick >= senses.tick - 1:
            self.enter(senses, "Flee", "its nerve broke", "flee")
        if self.must_shout:
            self.must_shout = False
            senses.shout(self.lead)
        return self._do(senses)

    def hurrying(self, senses: Senses) -> bool:
        """Three cells in two ticks: faster than a walking intruder, slower than a running one."""
        return senses.tick % 2 == 0

    def stand_down(self, senses: Senses, cue: str | None) -> Intent:
        """Go on to the next errand, or else back to the patrol."""
        if self.errands:
            self.lead = self.errands[0].at
            self.enter(senses, *ERRANDS[self.errands[0].kind])
            self.since = senses.tick
        elif senses.tick < self.jumpy_until:
            self.enter(senses, "PatrolWarily", "it is still on edge", cue)
        else:
            self.enter(senses, "Patrol", "nothing is amiss", cue)
        return Stand()

    def _do(self, senses: Senses) -> Intent:
        match self.mode:
            case "PatrolWarily":
                return self._patrol_warily(senses)
            case "TurnToLook":
                return self._turn_to_look(senses)
            case "Investigate":
                return self._investigate(senses)
            case "Search":
                return self._search_a_while(senses)
            case "Chase":
                return self._chase(senses)
            case "CloseWayOut":
                return self._close_way_out(senses)
            case "RingBell":
                return self._ring_bell(senses)
            case "Flee":
                return self._flee(senses)
        return self._run_errand(senses)

    def _face_lead(self, senses: Senses) -> Stand:
        return Stand(toward(senses.at, self.lead) if self.lead != senses.at else None)

    def _patrol_warily(self, senses: Senses) -> Intent:
        if senses.tick >= self.jumpy_until:
            return self.stand_down(senses, None)
        if (senses.tick - self.since) % _GLANCE_EVERY == _GLANCE_EVERY - 1:
            return Stand(turn(senses.facing, 4))
        return self.patrol(senses)

    def _turn_to_look(self, senses: Senses) -> Intent:
        waited = senses.tick - self.since
        if waited > self.settings.reaction + self.settings.look_ticks // 2:
            return self.stand_down(senses, "nothing")
        return Stand() if waited <= self.settings.reaction else self._face_lead(senses)

    def _investigate(self, senses: Senses) -> Intent:
        waited = senses.tick - self.since
        if waited <= self.settings.reaction:
            return self._face_lead(senses) if waited == self.settings.reaction else Stand()
        if self.arrived is None:
            if waited < _LONGEST_ERRAND and (step := self.walk_beside(senses, self.lead)):
                return step
            self.arrived = senses.tick
            return self._face_lead(senses)
        if senses.tick - self.arrived < self.settings.look_ticks:
            return self.look_about(senses)
        return self.stand_down(senses, "nothing")

    def _run_errand(self, senses: Senses) -> Intent:
        clue = self.errands[0]
        if clue.kind == "door":
            door = senses.space.doors[clue.index]
            handle = min(
                door.sides,
                key=lambda cell: (distance(cell, senses.at), cell),
                default=clue.at,
            )
            step = self.walk_to(senses, handle)
        else:
            step = self.walk_beside(senses, clue.at, run=clue.kind == "unconscious" and self.hurrying(senses))
        if step and senses.tick - self.since < _LONGEST_ERRAND:
            return step
        self.errands = self.errands[1:]
        if clue.kind == "unconscious":
            self.enter(senses, "Search", "someone knocked a colleague out")
        else:
            self.enter(senses, "TurnToLook", "it wonders who did that")
        return Mend(clue)

    def _search_a_while(self, senses: Senses) -> Intent:
        if self.arrived is None:
            # The clock runs from when it could have got there, so one called from afar gets its full search.
            self.arrived = self.since + int(distance(senses.at, self.lead))
        if senses.tick - self.arrived < self.settings.search_ticks:
            return self.search(senses)
        self.jumpy_until = senses.tick + self.settings.jumpy_ticks
        return self.stand_down(senses, "give-up")

    def _chase(self, senses: Senses) -> Intent:
        in_sight, gap = self.seen_tick == senses.tick, distance(senses.at, self.lead)
        if in_sight and (senses.tick - self.since) % _SHOUT_EVERY == 0:
            senses.shout(self.lead)
        weapons = senses.creature.weapons
        if in_sight and gap <= (weapons[0].range if weapons else 1) and (gap <= 1 or not senses.blocked):
            return Attack()
        # With nothing in sight it slows to feel its way, which is what lets a runner shake it off.
        run = self.hurrying(senses) and (in_sight or gap > senses.sight_range or senses.dogged)
        step = self.walk_to(senses, self.lead, run=run, strike=True)
        if step and senses.tick - self.lead_tick < _LONGEST_ERRAND and senses.blocked < _GLANCE_EVERY:
            return step
        if in_sight:
            return Attack()
        self.enter(senses, "Search", "it lost sight of the intruder", "lost")
        return self.search(senses)

    def _close_way_out(self, senses: Senses) -> Intent:
        if self.arrived is None:
            step = self.walk_to(senses, self.lead, run=self.hurrying(senses))
            if step and senses.tick - self.since < _LONGEST_ERRAND and senses.blocked < _GLANCE_EVERY:
                return step
            self.arrived = senses.tick
        if senses.tick - self.arrived < self.settings.search_ticks:
            return self.look_about(senses)
        self.jumpy_until = senses.tick + self.settings.jumpy_ticks
        return self.stand_down(senses, "give-up")

    def _ring_bell(self, senses: Senses) -> Intent:
        if senses.tick < self.quiet_until or senses.tick - self.since > _LONGEST_ERRAND:
            fresh = self.seen_tick >= self.since
            self.enter(senses, "Chase" if fresh else "Search", "the alarm is raised")
            return self._do(senses)
        if step := self.walk_beside(senses, self.bell, run=self.hurrying(senses)):
            return step
        self.quiet_until = senses.tick + self.settings.jumpy_ticks
        return Ring(self.lead)

    def _flee(self, senses: Senses) -> Intent:
        if senses.tick - max(self.seen_tick, self.since) > _FLIGHT_TICKS:
            self.jumpy_until = senses.tick + self.settings.jumpy_ticks
            return self.stand_down(senses, None)
        taken = senses.colleagues()
        steps = {way: step.to for way, step in senses.space.steps(senses.at).items() if step.to not in taken}
        way = max(steps, key=lambda way: distance(steps[way], self.lead), default=None)
        if way and distance(steps[way], self.lead) > distance(senses.at, self.lead):
            return Step(way)
        return self._face_lead(senses)
