"""Everything a rule may know about one attempt, with the map already boiled down to words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, Literal, get_args

from footpad.rules.core.creature import Creature, Weapon
from footpad.rules.core.effects import Effect, Keeper, SetState, Value
from footpad.rules.core.memory import BLANK, Recollection, rewritten

Side = Literal["player", "sentry"]
Trigger = Literal["glimpse", "approach", "pass", "action"]
Awareness = Literal["unaware", "unsuspecting", "hampered", "ready"]
Mood = Literal["calm", "suspicious", "searching", "hunting"]
Entrance = Literal["guarded", "patrolled"]
Stance = Literal["walk", "crouch", "run"]
Floor = Literal["plain", "noisy", "soft"]


@dataclass(frozen=True, slots=True)
class Situation:
    """One creature's attempt on another. The one who sneaks or strikes is the attacker.

    The defaults are the textbook case: adjacent, behind, hidden, in dim light, on a plain floor.
    """

    attacker: Creature
    target: Creature
    weapon: Weapon
    side: Side = "player"
    """Which side the attacker is on."""
    trigger: Trigger = "approach"
    """Why the stealth resolver is being asked."""
    distance: float = 1
    """In cells. Any of the eight neighbours is at 1."""
    light: Literal["dark", "dim", "bright"] = "dim"
    """The light on the attacker, as the target's eyes make it out."""
    cover: Literal["none", "half", "three-quarters", "total"] = "none"
    """The attacker's cover in a stealth check, the target's in an action."""
    floor: Floor = "plain"
    in_cone: bool = False
    awareness: Awareness = "unaware"
    mood: Mood = "calm"
    target_moving: bool = False
    target_helpless: bool = False
    """Asleep, unconscious, stunned or held."""
    target_lit: bool = False
    """The target stands in bright light."""
    target_backed: bool = False
    """The target has a wall or an ally at its back."""
    target_has_pocket: bool = True
    hidden: bool = True
    """Since it was last in the target's cone, the attacker has stood in darkness, foliage or cover."""
    sneaked: bool = True
    """The attacker passed a stealth check on this approach, and has not acted on the target since."""
    detected: bool = False
    """Somebody is hunting the attacker."""
    opening: bool = False
    """A fight has just begun, and the attacker has not struck in it yet."""
    entrance: Entrance | None = None
    state: str | None = None
    """What a resolver last stored on this target with `SetState`."""
    wounds: int = 0
    """Hit points that the target has already lost."""
    spent: int = 0
    """Energy that the attacker has spent and not yet recovered."""
    party: tuple[Creature, ...] = ()
    """Allies who are following the attacker."""
    others: tuple["Situation", ...] = ()
    """The same attempt on each other enemy within the weapon's reach, nearest first."""
    choices: Mapping[str, int] = field(default_factory=dict, hash=False)
    """Decisions made beforehand, by name."""
    stance: Stance = "walk"
    approach_radius: float = 2
    """Within this many cells, the map asks for an approach check."""
    memory: Recollection = BLANK
    ally_beside_target: bool = False
    """Someone else on the attacker's side, who is able to act, stands next to the target."""
    alarm: int = 0
    """The rung of the level's alarm ladder."""

    @property
    def wielded(self) -> Weapon:
        """The weapon as it is used here. A `thrown` one is a ranged weapon unless the target is adjacent."""
        weapon = self.weapon
        if "thrown" not in weapon.traits or self.distance <= 1:
            return weapon
        return weapon.model_copy(update={"traits": weapon.traits | {"ranged"}})

    def recall(self, key: str, default: Value = None, *, on: Keeper = "target") -> Any:
        """What `SetState` last stored under this key, or else the default."""
        return dict(getattr(self.memory, on)).get(key, default)

    def after(self, effects: Iterable[Effect]) -> "Situation":
        """The same attempt, with whatever these effects store."""
        changes, memory = [effect for effect in effects if isinstance(effect, SetState)], self.memory
        notes = {on: rewritten(getattr(memory, on), on, changes) for on in get_args(Keeper)}
        everyone = memory.everyone and memory.everyone._replace(minds=memory.everyone.minds.after(changes))
        states = [change.state for change in changes if (change.on, change.key) == ("target", "state")]
        state: Any = states[-1] if states else self.state
        return replace(self, memory=Recollection(**notes, everyone=everyone), state=state)


_AFTER_WEAPON = attrgetter(*(each.name for each in fields(Situation)[3:]))


def with_weapon(situation: Situation, weapon: Weapon) -> Situation:
    """The same as `replace`, which takes three times as long."""
    if weapon is situation.weapon:
        return situation
    return Situation(situation.attacker, situation.target, weapon, *_AFTER_WEAPON(situation))


def weapon_named(weapons: Iterable[Weapon], name: str) -> Weapon | None:
    """Letter case does not matter, and a hyphen or an underscore will do for a space."""

    def plain(text: str) -> list[str]:
        return text.lower().replace("-", " ").replace("_", " ").split()

    return next((weapon for weapon in weapons if plain(weapon.name) == plain(name)), None)
