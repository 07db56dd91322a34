"""How a guard takes what it perceives: from a second look, through a search, to a chase and back."""

from footpad.brains.speech import speak
from footpad.brains.walker import Walker
from footpad.rules.core.parameters import ruling
from footpad.rules.core.situation import Mood
from footpad.sim.minds.brain import Brain
from footpad.sim.minds.percepts import Alerted, Found, Heard, Percept, Seen
from footpad.sim.minds.senses import Senses
from footpad.space.cells import Cell, distance

# Each mode's mood and urgency. News that is less urgent than the present business does not interrupt it.
MODES: dict[str, tuple[Mood, int]] = {
    "Patrol": ("calm", 0),
    "PatrolWarily": ("suspicious", 0),
    "TurnToLook": ("suspicious", 1),
    "ShutDoor": ("suspicious", 2),
    "LightLamp": ("suspicious", 2),
    "Investigate": ("suspicious", 2),
    "Search": ("searching", 3),
    "Stalk": ("suspicious", 3),
    "WakeColleague": ("searching", 4),
    "CloseWayOut": ("searching", 4),
    "RingBell": ("searching", 5),
    "Chase": ("hunting", 5),
    "Flee": ("searching", 6),
}
ERRANDS = {
    "door": ("ShutDoor", "a door is open that should be shut"),
    "lamp": ("LightLamp", "a lamp has gone out"),
    "unconscious": ("WakeColleague", "a colleague is out cold"),
}
_SOUNDS = {
    "steps": "footsteps",
    "door": "a door",
    "stone": "a clatter",
    "struggle": "a scuffle",
    "lock": "a lock being forced",
}
_CALLS = {"shout": "a shout", "fight": "a fight", "bell": "the alarm bell"}


class Reactions(Walker):
    """Percepts in, a mode out. `lead` is the last place that the intruder was thought to be."""

    class Settings(Brain.Settings):
        reaction: int = ruling(2, "Ticks that it takes to turn towards something odd.", least=0)
        look_ticks: int = ruling(8, "Ticks spent looking round a place that it came to check.", least=1)
        search_ticks: int = ruling(48, "Ticks that a search lasts, once it gets there.", least=1)
        jumpy_ticks: int = ruling(90, "Ticks that it stays wary after a search.", least=0)
        bell_range: int = ruling(14, "Cells that it will run to reach an alarm bell.", least=0)

    settings: Settings
    mode = "Patrol"
    reason = "nothing is amiss"
    lead: Cell = (0, 0)
    lead_tick = -1
    seen_tick = -1
    since = 0
    """The tick on which the present mode began."""
    arrived: int | None = None
    jumpy_until = 0
    quiet_until = 0
    """The alarm is raised already, and it need not ring the bell before this."""
    must_shout = False
    bell: Cell = (0, 0)
    errands: tuple[Found, ...] = ()

    def begin_search(self, senses: Senses) -> None:
        """Called when a search starts from `lead`, and again on each fresh lead."""

    def notice(self, percept: Percept, senses: Senses) -> None:
        match percept:
            case Seen(at) | Alerted(at, "alarm"):
                self._sighted(senses, at)
            case Alerted(_, "calm"):
                self.jumpy_until, self.must_shout = 0, False
                self.enter(senses, "Patrol", "it has settled down")
            case Alerted(at, "look"):
                self.consider(senses, "TurnToLook", at, "it sensed something", "look")
            case Alerted(at, "investigate"):
                self._suspect(senses, at, "it glimpsed something", "glimpse")
            case Alerted(at, "search"):
                self.consider(senses, "Search", at, "it is sure that someone is here", "search")
            case Heard(at, sound) if sound in _CALLS:
                # Whoever raised the cry sees to the bell.
                if sound != "fight" and (sound == "bell" or self.mode != "RingBell"):
                    self.quiet_until = senses.tick + self.settings.search_ticks
                self.consider(senses, "Search", at, f"it heard {_CALLS[sound]}", "help")
            case Heard(at, "door") if self.mode == "Patrol":
                self.consider(senses, "TurnToLook", at, "it heard a door", "look")
            case Heard(at, sound):
                self._suspect(senses, at, f"it heard {_SOUNDS[sound]}", "noise")
            case Found():
                self._found(senses, percept)

    def close_way_out(self, way_out: Cell, senses: Senses) -> None:
        self.consider(senses, "CloseWayOut", way_out, "it was sent to watch a way out", "way-out")

    def enter(self, senses: Senses, mode: str, reason: str, cue: str | None = None) -> None:
        """Change mode, whatever the urgency."""
        if cue and mode != self.mode:
            speak(senses, cue)
        if mode != self.mode:
            self.since = senses.tick
        self.mode, self.mood, self.reason, self.arrived, self._way = mode, MODES[mode][0], reason, None, ()
        if mode == "Search":
            self.since = senses.tick
            self.begin_search(senses)

    def consider(self, senses: Senses, mode: str, at: Cell, reason: str, cue: str | None) -> bool:
        """Take up a new lead, unless something more urgent is in hand."""
        if self.mode == "Chase" and self.seen_tick < senses.tick - 1 and MODES[mode][1] >= 2:
            self.lead, self.lead_tick = at, senses.tick
        if MODES[mode][1] < MODES[self.mode][1]:
            return False
        self.lead, self.lead_tick = at, senses.tick
        self.enter(senses, mode, reason, cue)
        return True

    def _suspect(self, senses: Senses, at: Cell, reason: str, cue: str) -> None:
        on_edge = self.mode == "Search" or senses.tick < self.jumpy_until
        self.consider(senses, "Search" if on_edge else "Investigate", at, reason, cue)

    def _sighted(self, senses: Senses, at: Cell) -> None:
        self.lead, self.lead_tick, self.seen_tick = at, senses.tick, senses.tick
        if self.mode in ("Chase", "Flee"):
            return
        close = distance(senses.at, at) <= 2
        self.must_shout = self.must_shout or self.mode != "RingBell"
        if close or not (self.mode == "RingBell" or self._make_for_bell(senses, "it saw the intruder")):
            self.enter(senses, "Chase", "it saw the intruder", "spot")
        self.mood = "hunting"

    def _found(self, senses: Senses, clue: Found) -> None:
        if clue.kind == "victim":
            self._sighted(senses, clue.at)
        elif clue.kind == "absence":
            self.consider(senses, "Investigate", clue.at, "a colleague is gone from a post", "absence")
            self.jumpy_until = senses.tick + self.settings.jumpy_ticks
        elif clue.kind in ERRANDS and senses.creature.mind == "intelligent":
            mode, reason = ERRANDS[clue.kind]
            urgent = self.consider(senses, mode, clue.at, reason, clue.kind)
            self.errands = (clue, *self.errands) if urgent else (*self.errands, clue)
        elif clue.kind == "corpse" or clue.kind == "unconscious":
            if self.consider(senses, "Search", clue.at, "it found a body", None):
                speak(senses, "corpse")
                self.must_shout = True
                self._make_for_bell(senses, "it found a body")
        elif senses.creature.mind == "intelligent":
            self.consider(senses, "Search", clue.at, "the loot is gone", "loot")

    def _make_for_bell(self, senses: Senses, reason: str) -> bool:
        if senses.tick < self.quiet_until or senses.creature.mind != "intelligent":
            return False
        near = [bell for bell in senses.bells if distance(bell, senses.at) <= self.settings.bell_range]
        lengths = {bell: path.length for bell in near if (path := senses.space.path(senses.at, bell))}
        if not lengths or min(lengths.values()) > self.settings.bell_range:
            return False
        self.bell = min(lengths, key=lengths.__getitem__)
        self.enter(senses, "RingBell", reason, "bell")
        return True
