"""The shipped rule systems, in a folder for each family. A folder's `family.py` adds to creatures."""

FAMILIES = ("old_school", "fifth_edition", "marvel")
RESOLVERS = {
    "passive-perception": "fifth_edition",
    "silent-takedown": "fifth_edition",
    "ac-check": "old_school",
    "surprise-check": "old_school",
    "sentry-removal": "old_school",
    "stealth-as-combat": "old_school",
    "stones": "marvel",
    "sneak-attack": "marvel",
}
"""Each resolver's folder. Its module there has its name, and is imported on first use."""
RULE_FILES = (
    "hidden-until-found",
    "hide-action",
    "degrees-of-stealth",
    "alert-clock",
    "percentile",
    "opposed-pools",
)
"""Each is defined in the shipped ruleset of its name."""
