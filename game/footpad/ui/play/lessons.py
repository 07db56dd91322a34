"""Which controls a level of the campaign shows. Every key works whether or not its control is shown."""

from collections.abc import Iterable

from footpad.sim.setup.level import Level
from footpad.ui.kit.keys import BINDINGS
from footpad.ui.panels.prompt_banner import keys_named

ALWAYS = frozenset({"wait", "hint", "help", "back", "tools"})
_A_PLAYERS = frozenset({*BINDINGS, "actions"} - {"rewind", "rules"})
_MISHAPS = ("spotted", "suspected")


def taught(so_far: Iterable[Level]) -> frozenset[str]:
    """The controls that these levels' prompts name. From the first heist on, all but the designer's tools."""
    levels = list(so_far)
    if any(level.ladder.top for level in levels):
        return _A_PLAYERS
    prompts = (prompt for level in levels for prompt in level.prompts if prompt.when not in _MISHAPS)
    named = ALWAYS.union(*(keys_named(prompt.text) for prompt in prompts))
    return named | {"actions" for name in named if name == "target" or name.startswith("action-")}
