"""The risk of each of the search's rolls, for one member or for the party's one check."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from footpad.planning.movement.checks import Checks, Prices
from footpad.planning.movement.risk import risk
from footpad.rules.core.effects import SetState
from footpad.rules.core.memory import BLANK
from footpad.rules.core.odds import SNEAK
from footpad.sim.actions.situations import in_place_of
from footpad.sim.foresight.hopes import Hopes
from footpad.sim.game import Game
from footpad.sim.state.actor import Actor
from footpad.space.memo import Memo

_FOR_WRITING = risk(Fraction(15, 16))
"""The search takes memory to stand still, so a roll that cannot fail today must still cost something."""


def passing(game: Game, checks: Checks, number: int, rollers: Sequence[Actor]) -> tuple[Fraction, bool]:
    """The chance that they pass one of the search's checks, and whether that can change memory."""
    sentry, hopes = checks.ask(number).sentry, Hopes.of(game)
    rolls = in_place_of(game, checks.situation(number, BLANK), rollers, game.body(sentry or 0))
    if game.rules.world.party != "each":
        together = hopes.party_branches(rolls)
        return sum((way.chance for way in together), Fraction(0)), any(
            way.value.remembered for way in together
        )
    ways = hopes.branches(SNEAK, rolls[0])
    writes = any(isinstance(effect, SetState) for way in ways for effect in way.value.effects)
    return sum((way.chance for way in ways), Fraction(0)), writes


class PartyPrices(Prices):
    def __init__(self, checks: Checks, game: Game, rollers: Sequence[Actor]) -> None:
        super().__init__(checks, game)
        self._game, self._rollers = game, rollers

    def _price(self, number: int) -> None:
        chance, writes = passing(self._game, self._checks, number, self._rollers)
        self._risks[number] = risk(chance) + _FOR_WRITING * writes


def party_prices(game: Game, checks: Checks, rollers: Sequence[Actor]) -> Prices:
    """Kept with the level."""
    known = game.survey.once(PartyPrices, lambda: Memo[Hashable, Prices](megabytes=10))
    key = checks, tuple(each.id for each in rollers), game.state.memory
    return known.get(key) or known.keep(key, PartyPrices(checks, game, rollers), 100_000)
