"""Which controls a lesson shows. Every key works whether or not its control is shown."""

from collections.abc import Iterable

from footpad.sim.setup.level import Level
from footpad.ui.panels.prompt_banner import keys_named

ALWAYS = frozenset({"wait", "hint", "help", "back", "tools"})
_MISHAPS = ("spotted", "suspected")


def taught(lessons: Iterable[Level]) -> frozenset[str] | None:
    """The controls that these lessons' prompts name. None, for all of them, once the rules panel is named."""
    prompts = (prompt for level in lessons for prompt in level.prompts if prompt.when not in _MISHAPS)
    named = ALWAYS.union(*(keys_named(prompt.text) for prompt in prompts))
    if "rules" in named:
        return None
    return named | {"actions" for name in named if name == "target" or name.startswith("action-")}
