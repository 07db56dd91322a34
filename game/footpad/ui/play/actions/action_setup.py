"""The weapon and the choices that the player has picked for their actions, and the moves they give."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from footpad.rules.core.resolver import Choice
from footpad.sim.moves import Move
from footpad.sim.queries.offers import Offer
from footpad.space.cells import DIRECTIONS
from footpad.ui.play.query_cache import QueryCache


@dataclass
class ActionSetup:
    weapon: str | None = None
    """With None, each action takes the first weapon that suits it."""
    values: dict[tuple[str, str], int] = field(default_factory=dict)
    """The values picked, by the names of the action and the choice."""
    focus: int = 0
    """The index, among `steppers`, of the choice that the keys raise and lower."""

    def next_weapon(self, queries: QueryCache) -> None:
        names = [None, *dict.fromkeys(weapon.name for weapon in queries.game.level.player.weapons)]
        self.weapon = names[(names.index(self.weapon) + 1) % len(names)] if self.weapon in names else None

    def offers(self, queries: QueryCache, target: int | None) -> list[Offer]:
        """A row for each action, in the ruleset's order, so that each keeps its key."""
        return list(self.each_offer(queries, target))

    def each_offer(self, queries: QueryCache, target: int | None) -> Iterator[Offer]:
        game = queries.game
        for action in game.rules.actions:
            move = Move(action.name, weapon=None if action.kind == "other" else self.weapon)
            if action.aim == "creature" and target is None:
                yield Offer(move, action, refusal="nobody in sight")
            elif action.aim == "creature":
                yield self._with_choices(queries, replace(move, target=target))
            elif action.aim == "cell":  # Any way will do to show the odds: the player aims afterwards.
                ways = (self._with_choices(queries, replace(move, target=way)) for way in DIRECTIONS)
                yield next((row for row in ways if not row.refusal), queries.offer(move))
            elif action.aim not in ("item", "entrance"):
                yield self._with_choices(queries, move)
        for action in (action for action in game.rules.actions if action.aim == "item"):
            for item in dict.fromkeys(game.state.player.inventory.items) or [None]:
                yield self._with_choices(queries, Move(action.name, item))

    def value(self, offer: Offer, choice: Choice) -> int:
        return dict(offer.move.choices).get(choice.name, choice.default)

    def adjust(self, offer: Offer, choice: Choice, change: int) -> None:
        self.values[offer.action.name, choice.name] = _within(choice, self.value(offer, choice) + change)

    def _with_choices(self, queries: QueryCache, move: Move) -> Offer:
        offer = queries.offer(move)
        picked = {name: value for (verb, name), value in self.values.items() if verb == move.verb}
        # One at a time, because each choice may narrow the next, or bring new ones.
        while choice := next((each for each in offer.choices if each.name in picked), None):
            value = _within(choice, picked.pop(choice.name))
            move = replace(move, choices=(*move.choices, (choice.name, value)))
            offer = queries.offer(move)
        return offer


def _within(choice: Choice, value: int) -> int:
    return min(max(value, choice.least), choice.most)


def steppers(offers: list[Offer]) -> list[tuple[Offer, Choice]]:
    """The choices that get − and + buttons. A refused action keeps them if a choice may be the cause."""
    shown = (offer for offer in offers if not offer.refusal or offer.move.choices)
    return [(offer, choice) for offer in shown for choice in offer.choices if choice.least < choice.most]
