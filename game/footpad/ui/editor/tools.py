"""The editor's tools. Each has the key binding `tool-NAME`."""

from typing import Literal, NamedTuple


class Tool(NamedTuple):
    name: str
    label: str
    group: Literal["Tools", "Place", "Thin walls", "Paint cells"]
    makes: str
    """A kind of thing, a kind of wall, or a character of the map."""
    hint: str


_PAINT = "Drag to paint. Hold Shift for a rectangle."
_LINE = "Drag from corner to corner, or click the side of a cell. Hold Shift to leave the grid."

TOOLS = {
    tool.name: tool
    for tool in (
        Tool("select", "Select", "Tools", "", "Click something to change it, or drag it somewhere else."),
        Tool("erase", "Erase", "Tools", "", "Click or drag over things, thin walls and painted cells."),
        Tool(
            "crop", "Crop", "Tools", "", "Drag over the part to keep. Drag past an edge to add cells there."
        ),
        Tool("start", "Start", "Place", "start", "Click where the thief starts."),
        Tool("exit", "Exit", "Place", "exit", "Click where the thief gets out."),
        Tool("sentry", "Sentry", "Place", "sentry", "Click to post a sentry, then click along its patrol."),
        Tool("loot", "Loot", "Place", "loot", "Click to place loot. The thief must take all of it."),
        Tool(
            "optional", "Extra", "Place", "optional", "Click to place optional loot. A win does not need it."
        ),
        Tool("lock", "Lock", "Place", "lock", "Click a gate, or the cell beside a thin door, to lock it."),
        Tool("lamp", "Lamp", "Place", "lamp", "Click to place a lamp. It matters in dim light or the dark."),
        Tool("ally", "Ally", "Place", "ally", "Click where one of the party starts, then pick who it is."),
        Tool("bell", "Bell", "Place", "bells", "Click to place a bell, where sentries raise the alarm."),
        Tool("prompt", "Prompt", "Place", "prompt", "Click where the player is to be told something."),
        Tool(
            "trace",
            "Trace",
            "Thin walls",
            "wall",
            "Trace the walls: click corner after corner. Hold Shift to leave the grid.",
        ),
        Tool("wall", "Wall", "Thin walls", "wall", _LINE),
        Tool("door", "Door", "Thin walls", "door", "Click a wall to put a door in it, or drag to draw one."),
        Tool("window", "Window", "Thin walls", "window", "Click a wall to put a window in it, or drag."),
        Tool("floor", "Floor", "Paint cells", ".", _PAINT),
        Tool("block", "Solid", "Paint cells", "#", f"Solid wall. {_PAINT}"),
        Tool("cover", "Cover", "Paint cells", "c", f"Low cover stops steps, not sight. {_PAINT}"),
        Tool("foliage", "Foliage", "Paint cells", "*", f"Foliage hides whoever stands in it. {_PAINT}"),
        Tool("noisy", "Noisy", "Paint cells", "~", f"Walking on a noisy floor is heard. {_PAINT}"),
        Tool("soft", "Soft", "Paint cells", ",", f"A soft floor quiets running. {_PAINT}"),
        Tool("gate", "Gate", "Paint cells", "+", f"A door that fills a cell. {_PAINT}"),
        Tool("glass", "Glass", "Paint cells", "=", f"A window that fills a cell. {_PAINT}"),
        Tool(
            "crowd", "Crowd", "Paint cells", "crowd", f"In a crowd, the thief is just a bystander. {_PAINT}"
        ),
    )
}
