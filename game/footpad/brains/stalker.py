"""A sentry that turns the rules round: it creeps up behind the player and tries a takedown."""

from footpad.brains.reactions import MODES
from footpad.brains.staleness import Staleness
from footpad.rules.core.parameters import ruling
from footpad.sim.minds.intents import Attack, Intent, Stand, Step
from footpad.sim.minds.percepts import Alerted, Heard, Percept, Seen
from footpad.sim.minds.senses import Senses
from footpad.sim.setup.survey import PLAYER_CONE, PLAYER_RANGE
from footpad.space.cells import Cell, Direction, distance, toward

_GOES_COLD = 24


class Stalker(Staleness):
    """Roams until it finds the player, then keeps out of their sight until it can strike."""

    name = "stalker"
    sneaks = True

    class Settings(Staleness.Settings):
        patience: int = ruling(12, "Ticks that it waits for a takedown before it simply attacks.", least=0)

    settings: Settings
    _prey_facing: Direction | None = None
    _waited = 0

    def notice(self, percept: Percept, senses: Senses) -> None:
        if senses.exposed or senses.fleeing or MODES[self.mode][1] > MODES["Stalk"][1]:
            super().notice(percept, senses)
            return
        match percept:
            case Seen(at, facing):
                self._prey_facing, self.seen_tick = facing, senses.tick
                self.consider(senses, "Stalk", at, "it has you in sight, and you do not know", None)
            case Heard(at) | Alerted(at, "look" | "investigate" | "search" | "alarm"):
                self.consider(senses, "Stalk", at, "it has your trail", None)
            case _:
                super().notice(percept, senses)

    def act(self, senses: Senses) -> Intent:
        if self.mode == "Stalk" and senses.exposed:
            self.enter(senses, "Chase", "you saw it coming", "spot")
        if self.mode != "Stalk":
            return super().act(senses)
        if senses.tick - self.lead_tick > _GOES_COLD:
            return self.stand_down(senses, None)
        return self._pounce(senses) or self._creep(senses)

    def _pounce(self, senses: Senses) -> Attack | None:
        attacks = senses.attacks()
        takedowns = {name: chance for name, chance in attacks.items() if senses.is_takedown(name)}
        beside = distance(senses.at, self.lead) <= 1
        self._waited = self._waited + 1 if beside else 0
        # Some systems have no takedowns, and give their bonus to the ordinary blow from behind.
        choice = takedowns or (attacks if self._waited > self.settings.patience else {})
        return Attack(max(choice, key=choice.__getitem__)) if beside and choice else None

    def _creep(self, senses: Senses) -> Intent:
        at, prey = senses.at, self.lead
        watching = Stand(toward(at, prey) if at != prey else None)
        if self.seen_tick < senses.tick - 1:
            return self.walk_beside(senses, prey) or self.look_about(senses)
        if distance(at, prey) <= 1:
            return watching
        in_view = self._in_view(senses)
        path = senses.space.path(at, prey, avoid=in_view) or (at in in_view and senses.space.path(at, prey))
        if not path:
            return watching
        self._way, self._place = path.cells, 0
        ahead = path.cells[1:-1]
        then = toward(*ahead[:2]) if len(ahead) > 2 and self.hurrying(senses) else None
        return Step(toward(at, ahead[0]), then) if ahead else watching

    def _in_view(self, senses: Senses) -> frozenset[Cell]:
        if self._prey_facing is None:
            return frozenset()
        return frozenset(senses.space.cone(self.lead, self._prey_facing, PLAYER_CONE, PLAYER_RANGE, 0))
