"""Looks ahead by playing moves on a copy, with every stealth check passed and its chance noted."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from footpad.dice.exact import branches
from footpad.rules.core.effects import Damage, Effect, Fight, Inflict, Kill, Later
from footpad.rules.core.odds import SNEAK, odds
from footpad.rules.core.resolver import UNNOTICED, Result
from footpad.rules.core.situation import Situation, Trigger
from footpad.sim.events import Discovered, Event, FightBegan, Sounded, Spotted
from footpad.sim.game import Game
from footpad.sim.minds.beat import Pose
from footpad.sim.minds.percepts import ClueKind
from footpad.sim.moves import Move
from footpad.sim.perception.clues import lying_about
from footpad.sim.state.state import PLAYER
from footpad.space.cells import Cell


@dataclass(frozen=True, slots=True)
class Check:
    """A roll along the way, and its chance of going well."""

    tick: int
    at: Cell
    sentry: int | None
    what: Trigger | str
    """A trigger, or the name of an action."""
    chance: Fraction


@dataclass(frozen=True, slots=True)
class Preview:
    game: Game
    """As it would stand afterwards."""
    events: tuple[Event, ...]
    checks: tuple[Check, ...]
    undisturbed: bool
    """Passing every check, no sentry would see, hear or find anything of these moves."""

    @property
    def chance(self) -> Fraction:
        """The exact chance of going unnoticed."""
        return prod((check.chance for check in self.checks), start=Fraction(self.undisturbed))


def preview(game: Game, moves: Iterable[Move | str]) -> Preview:
    """Play moves on a copy. An action takes its likeliest good outcome."""
    future, checks = game.copy(), []

    def referee(action: str, situation: Situation, sentry: int | None) -> Result:
        result, chance = hope_for_the_best(future, action, situation)
        what = situation.trigger if action == SNEAK else action
        if chance < 1 or what in ("glimpse", "approach"):
            checks.append(Check(future.state.tick, future.state.player.at, sentry, what, chance))
        return result

    future.referee = referee
    events = [event for move in moves for event in future.play(move)]
    future.referee = None
    old_news = {(clue.kind, clue.at) for clue in lying_about(game)}
    return Preview(future, tuple(events), tuple(checks), not any(_gives_away(e, old_news) for e in events))


def hope_for_the_best(game: Game, action: str, situation: Situation) -> tuple[Result, Fraction]:
    """The result to plan on, and its chance. For a blow, that is one which fells the target quietly."""
    rules = game.rules
    if action == SNEAK:
        return Result(UNNOTICED), odds(rules, SNEAK, situation).chance([UNNOTICED])
    ways = branches(lambda dice: rules.resolve(action, situation, dice))
    good = [(result, chance) for result, chance in ways if result.outcome in rules.action(action).good]
    left = rules.takedown.hit_points(situation.target) - situation.wounds
    hoped = [way for way in good if fells(way[0].effects, left)] or good
    best = max(hoped or ways, key=lambda way: way[1])[0]
    return best, sum((chance for _, chance in hoped), Fraction(0))


def fells(effects: Iterable[Effect], hit_points: int) -> bool:
    flat = [inner for e in effects for inner in (e.effects if isinstance(e, Later) else (e,))]
    damage = sum(effect.amount for effect in flat if isinstance(effect, Damage))
    out = any(isinstance(e, Kill) or (isinstance(e, Inflict) and e.condition == "unconscious") for e in flat)
    return (out or damage >= hit_points) and not any(isinstance(effect, Fight) for effect in flat)


def _gives_away(event: Event, old_news: set[tuple[ClueKind, Cell]]) -> bool:
    match event:
        case Spotted(who=who):
            return who == PLAYER
        case Sounded(sound=sound, heard_by=hearers):
            return bool(hearers) and sound not in ("shout", "bell")
        case Discovered(clue=clue, at=at):
            return (clue, at) not in old_news
    return isinstance(event, FightBegan)


def next_poses(game: Game) -> dict[int, Pose]:
    """Where each sentry that can act will stand and look after one more tick, if the player keeps still."""
    future = game.copy()
    future.referee = lambda action, situation, sentry: Result(UNNOTICED)
    future.state.queued = None
    future.step(Move("wait"))
    return {sentry.id: Pose(sentry.at, sentry.facing) for sentry in future.state.sentries if sentry.able}
