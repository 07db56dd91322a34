"""The one module that a plug-in imports from. These names will keep working."""

from footpad.bots.bot import Bot
from footpad.brains.guard import Guard
from footpad.dice.dice import Dice, Series, Verdict
from footpad.dice.expression import Expression, parse
from footpad.rules.core.creature import Creature, Weapon
from footpad.rules.core.effects import (
    Bleed,
    Calm,
    Damage,
    Deed,
    Effect,
    Fight,
    Hold,
    Inflict,
    Kill,
    Later,
    Noise,
    Notice,
    OnOther,
    SetState,
    Spend,
    Wait,
)
from footpad.rules.core.fields import DiceField
from footpad.rules.core.parameters import published, ruling
from footpad.rules.core.resolver import UNNOTICED, Action, Choice, Result, StealthResolver, TakedownResolver
from footpad.rules.core.situation import Situation
from footpad.rules.systems.fifth_edition.family import srd5
from footpad.rules.systems.marvel.family import murpg
from footpad.rules.systems.old_school.family import osr
from footpad.sim.minds.brain import Brain
from footpad.sim.minds.intents import Attack, Intent, Mend, Ring, Sleep, Stand, Step
from footpad.sim.minds.percepts import Alerted, Found, Heard, Percept, Seen, Told
from footpad.sim.minds.senses import Senses

__all__ = [
    "UNNOTICED",
    "Action",
    "Alerted",
    "Attack",
    "Bleed",
    "Bot",
    "Brain",
    "Calm",
    "Choice",
    "Creature",
    "Damage",
    "Deed",
    "Dice",
    "DiceField",
    "Effect",
    "Expression",
    "Fight",
    "Found",
    "Guard",
    "Heard",
    "Hold",
    "Inflict",
    "Intent",
    "Kill",
    "Later",
    "Mend",
    "Noise",
    "Notice",
    "OnOther",
    "Percept",
    "Result",
    "Ring",
    "Seen",
    "Senses",
    "Series",
    "SetState",
    "Situation",
    "Sleep",
    "Spend",
    "Stand",
    "StealthResolver",
    "Step",
    "TakedownResolver",
    "Told",
    "Verdict",
    "Wait",
    "Weapon",
    "murpg",
    "osr",
    "parse",
    "published",
    "ruling",
    "srd5",
]
