"""The answers to one `footpad odds` question, for each value of its sweeps."""

from fractions import Fraction
from typing import NamedTuple

from footpad.formats.ruleset.party_question import Party
from footpad.rules.core.creature import Creature
from footpad.rules.core.odds import SNEAK, Odds
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import Situation
from footpad.text import printable


class Answer(NamedTuple):
    """The odds for one value of each varied key. They are empty if there is a refusal."""

    values: tuple[str, ...]
    situation: Situation
    odds: Odds
    refusal: str | None = None
    party: Party | None = None

    @property
    def alone(self) -> dict[str, Fraction]:
        """Each member's own chance of going unnoticed, if there is a party."""
        return self.party.alone() if self.party else {}


class Variations(NamedTuple):
    """A question and its answers: just one, unless some `keys` were varied."""

    rules: Ruleset
    action: str
    with_approach: bool
    keys: tuple[str, ...]
    answers: list[Answer]

    @property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(name for answer in self.answers for name in answer.odds.outcomes))

    @property
    def figures(self) -> list[str]:
        return list(dict.fromkeys(name for answer in self.answers for name in answer.odds.figures))

    @property
    def creatures(self) -> list[Creature]:
        asked = (s for one in self.answers for s in (one.situation, *(one.party.checks if one.party else ())))
        return [each for situation in asked for each in (situation.attacker, situation.target)]

    @property
    def members(self) -> list[str]:
        """The headings of the members' own chances."""
        party = self.answers[0].party
        return [f"{name} alone" for name in party.names] if party else []

    @property
    def party_notes(self) -> list[str]:
        parties = [answer.party for answer in self.answers if answer.party]
        if any(party.assumed for party in parties):
            return [
                "The rules do not say how a party sneaks, so this uses `each`: everyone must pass. "
                "Choose with --set rules.world.party=half, or all, best or worst."
            ]
        ways = {party.rules.world.party for party in parties}
        if "unseen" in ways:
            return ["Under `unseen`, sentries ignore all but the first attacker."]
        return [f"The party rolls by `{ways.pop()}`."] if len(ways) == 1 else []

    @property
    def title(self) -> str:
        situation = self.answers[0].situation
        approach = "approach and " if self.with_approach and self.action != SNEAK else ""
        unarmed = self.action == SNEAK or self.rules.action(self.action).kind == "other"
        weapon = "" if unarmed else f" ({situation.weapon.name})"
        slots = " + ".join(dict.fromkeys([self.rules.stealth.name, self.rules.takedown.name]))
        others = party.names[1:] if (party := self.answers[0].party) else []
        company = f" with {', '.join(others)}" if others else ""
        first = party.names[0] if party else situation.attacker.name
        who = f"{first}{weapon}{company} against {situation.target.name}"
        return printable(f"{approach}{self.action}: {who}, under {slots}")
