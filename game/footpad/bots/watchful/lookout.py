"""The party's eyes. No other part of the watchful bot looks at a sentry that this has not found."""

from footpad.bots.watchful.rounds import Look, Rounds
from footpad.sim.events import Acted, Checked, Spotted
from footpad.sim.game import Game
from footpad.sim.queries.explain import makes_out
from footpad.sim.senses.surroundings import Surroundings
from footpad.sim.state.actor import Actor, SentryActor
from footpad.space.cells import Cell, adjacent, bits, distance


class Lookout:
    """A sentry is found when a member sees or touches it, or when it rolls against one or spots one."""

    def __init__(self, game: Game) -> None:
        self.known: dict[int, Rounds] = {}
        """Those that were on their feet when last seen."""
        self.in_sight: list[SentryActor] = []
        self.bodies: dict[int, Cell] = {}
        self.doors, self.doused = game.state.world.doors, game.state.world.doused
        """As they were last seen."""
        self.seen_at = -(1 << 30)
        """The last tick on which a sentry had a member in plain sight."""
        self.close: set[int] = set()
        """Those that have rolled for an approach, with the party still near them."""
        self._engaged: set[int] = set()
        self._reach = int(max(game.survey.eyes[number].furthest for number in game.survey.members)) + 1

    def look(self, game: Game) -> bool:
        """Take in this moment. Returns whether anything in it is a surprise."""
        state, surprise = game.state, False
        self._follow_checks(game)
        self.in_sight = self._find(game)
        for sentry in self.in_sight:
            if not sentry.able:
                surprise |= self.known.pop(sentry.id, None) is not None
                self.bodies[sentry.id] = sentry.at
                continue
            look = Look(sentry.at, sentry.facing, sentry.asleep)
            if sentry.id not in self.known:
                self.known[sentry.id] = Rounds(sentry.id, look)
                self.bodies.pop(sentry.id, None)
            surprise |= self.known[sentry.id].see(
                state.tick, look, sentry.mood, sentry.moved_at == state.tick
            )
        for index in game.space.doors_near(state.player.at):
            self.doors ^= (self.doors ^ state.world.doors) & 1 << index
        return surprise

    def take_stock(self, game: Game) -> None:
        """Notice doors and lamps that have changed, and sentries that are gone from where they were."""
        world, space, around = game.state.world, game.space, game.surroundings()
        for index in bits(self.doors ^ world.doors):
            if any(self._shows(game, around, cell) for cell in space.doors[index].handles):
                self.doors ^= 1 << index
        for index in bits(self.doused ^ world.doused):
            lamp = space.lamps[index].at
            if world.doused >> index & 1 or self._shows(game, around, lamp):  # Only the party douses.
                self.doused ^= 1 << index
        for rounds in self.known.values():
            if rounds.last_tick < game.ticks and self._shows(game, around, rounds.last.at):
                rounds.miss(game.ticks)

    def sees(self, number: int) -> SentryActor | None:
        return next((sentry for sentry in self.in_sight if sentry.id == number), None)

    def _follow_checks(self, game: Game) -> None:
        """The log names whoever rolls against the party, which keeps track of it while it has them."""
        state, count = game.state, len(game.state.sentries)
        fresh = set()
        for event in game.events if state.watches or not state.ghost else ():
            if type(event) is Checked or type(event) is Spotted:
                fresh.add(event.watcher)
            elif type(event) is Acted and event.target in game.survey.members:
                fresh.add(event.who)
        if not (fresh or self._engaged or state.fight):
            return
        zones = [(who, watch.zone) for (who, _), watch in state.watches.items() if 0 < who <= count]
        seeing = {who for who, zone in zones if zone == "plain"}
        self.seen_at = state.tick if seeing else self.seen_at
        still = {who for who, zone in zones if zone and who in self._engaged}
        self._engaged = {who for who in fresh if 0 < who <= count} | still | seeing
        self.close = {who for who, zone in zones if zone == "near"} & self._engaged

    def _find(self, game: Game) -> list[SentryActor]:
        state, reach, around = game.state, self._reach, None
        found = {number: state.sentries[number - 1] for number in sorted(self._engaged)}
        for member in _party(game):
            x, y = member.at
            for sentry in state.sentries:
                sx, sy = sentry.at
                if not (-reach <= sx - x <= reach and -reach <= sy - y <= reach) or sentry.id in found:
                    continue
                if sentry.brain.sneaks and sentry.able:
                    shows = sentry.exposed_until >= state.tick
                else:
                    around = around or game.surroundings()
                    shows = makes_out(game, around, member, sentry.at) or _touches(game, member, sentry)
                if shows:
                    found[sentry.id] = sentry
        return list(found.values())

    def _shows(self, game: Game, around: Surroundings, cell: Cell) -> bool:
        near = (member for member in _party(game) if distance(member.at, cell) <= self._reach)
        return any(makes_out(game, around, member, cell) for member in near)


def _party(game: Game) -> list[Actor]:
    """Allies whom sentries ignore still have eyes."""
    actors = game.state.actors
    return (
        [actors.player, *(ally for ally in actors.allies if ally.able)] if actors.allies else actors.subjects
    )


def _touches(game: Game, member: Actor, sentry: SentryActor) -> bool:
    doors = game.state.world.doors
    return adjacent(member.at, sentry.at) and game.space.cover(member.at, sentry.at, doors) != "total"
