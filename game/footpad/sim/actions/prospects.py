"""What the rules allow in a situation. Their answers are kept, since the same situations keep coming up."""

from collections.abc import Hashable

from footpad.rules.core.ruleset import Ruleset
from footpad.rules.core.situation import Situation
from footpad.sim.actions import situations
from footpad.sim.state.actor import Actor
from footpad.sim.state.stage import Stage


class Prospect:
    """One situation, before an action or a weapon is chosen."""

    __slots__ = ("_armed", "_rules", "situation")

    def __init__(self, rules: Ruleset, situation: Situation) -> None:
        self._rules, self.situation = rules, situation
        self._armed: dict[str, tuple[Situation, str | None]] = {}

    def armed(self, action: str) -> tuple[Situation, str | None]:
        """The situation with the weapon that suits the action best, and any refusal."""
        if action not in self._armed:
            situation = self._rules.arm(action, self.situation)
            self._armed[action] = situation, self._rules.refusal(action, situation)
        return self._armed[action]


def prospect(stage: Stage, attacker: Actor, target: Actor | None) -> Prospect:
    key: Hashable
    known, memory = stage.survey.prospects, stage.recollect(attacker, target)
    if target is None:
        key = attacker.id, attacker.stance, memory, stage.state.world.alarm.rung
    else:
        key = facts = *situations.action_facts(stage, attacker, target), memory
    found: Prospect | None = known.get(key)
    if found is None:
        made = situations.situation(*facts) if target else situations.for_action(stage, attacker, None)
        found = known.keep(key, Prospect(stage.rules, made), 2000)
    return found
