"""What `footpad odds` asks about when it is given several attackers."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from footpad import limits
from footpad.errors import FootpadError
from footpad.formats.options.settings import SetValues
from footpad.formats.ruleset.question import pose
from footpad.rules.core.creature import Creature
from footpad.rules.core.odds import SNEAK, Odds, odds, party_odds, sneak_chance
from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import Situation


class Party(NamedTuple):
    """Several attackers' sneak past one target."""

    rules: Ruleset
    checks: tuple[Situation, ...]
    """Each member's, in the order given."""
    assumed: bool
    """Nothing chose a way of rolling, so it is `each`."""

    @property
    def names(self) -> list[str]:
        names = [check.attacker.name for check in self.checks]
        return [f"{name} {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]

    def alone(self) -> dict[str, Fraction]:
        """Each member's chance of going unnoticed with no party."""
        chances = (sneak_chance(self.rules, replace(check, party=())) for check in self.checks)
        return dict(zip(self.names, chances, strict=True))

    def odds(self, action: str, situation: Situation) -> Odds:
        """Of the sneak; or of the approach, and then the action in this situation."""
        then = None if action == SNEAK else odds(self.rules, action, replace(situation, sneaked=True))
        return party_odds(self.rules, self.checks, then)


def pose_party(
    rules: Ruleset,
    action: str,
    attackers: Sequence[Creature],
    target: Creature,
    settings: SetValues,
    with_approach: bool,
) -> Party:
    """`attacker.` settings change every member. `weapon.` and `choice.` are left to the one who acts."""
    if len(attackers) > limits.ATTACKERS:
        raise FootpadError(f"{len(attackers)} attackers are past the limit of {limits.ATTACKERS}.")
    if action != SNEAK and not with_approach:
        raise FootpadError(
            f"{action} is made by one attacker, not {len(attackers)}. Give only one, or add --with-approach "
            "to have them all sneak up and the first one act."
        )
    assumed = rules.world.party == "unseen" and "world.party" not in settings.rules
    rules = rules.changed(settings={"world.party": "each"}) if assumed else rules
    shared = replace(settings, weapon={}, choice={})
    alone = [pose(rules, SNEAK, attacker, target, None, shared) for attacker in attackers]
    checks = (
        replace(
            check,
            trigger=check.trigger if action == SNEAK else "approach",
            party=tuple(other.attacker for other in alone if other is not check),
        )
        for check in alone
    )
    return Party(rules, tuple(checks), assumed)
