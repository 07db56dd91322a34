"""Rule files that keep memory, beside the shipped ones."""

from footpad.formats.ruleset.rulesets import load_ruleset
from scripts.scripted import table

SLIP = "if check('Sneak', 'd6', at_least=4 + target.wary):\n    return 'unnoticed'\n"
WARY = {"target": {"wary": 0}}
HOUSE_RULES = {
    "word spreads": table(
        SLIP + "if target.wary:\n    return 'noticed'\n"
        "for other in sentries:\n    other.wary = 1\nreturn 'unnoticed'",
        memory=WARY,
    ),
    "they talk each round": table(
        SLIP + "target.wary += 1\nreturn 'unnoticed' if target.wary < 2 else 'noticed'",
        each_round="most = 0\nfor s in sentries:\n    most = max(most, s.wary)\n"
        "for s in sentries:\n    s.wary = most",
        memory=WARY,
    ),
    "each may calm": table(
        SLIP + "target.wary += 1\nreturn 'unnoticed' if target.wary < 2 else 'noticed'",
        each_round="for s in sentries:\n    if s.wary and check('Calm', 'd2', above=1):\n        s.wary = 0",
        memory=WARY,
    ),
}
SHIPPED_SETTINGS = {
    "alert-clock": {"alert-clock.size": 2},
    "hide-action": {"hide-action.sentries_roll": True},
}


def ruleset_named(name):
    return load_ruleset(HOUSE_RULES.get(name, name)).changed(settings=SHIPPED_SETTINGS.get(name))
