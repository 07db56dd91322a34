"""Fresh levels from a seed. A layout is kept only if the solver finds a ghost route through it."""

from dataclasses import dataclass

from footpad.errors import FootpadError, unknown
from footpad.formats.level.levels import level_from_text
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import DEFAULT_RULESET
from footpad.generate.walled_house import WalledHouse
from footpad.planning.movement.search import Search
from footpad.planning.plan import Route
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.game import Game
from footpad.sim.setup.level import Level

SIZES = {"small": (24, 16), "medium": (34, 22), "large": (48, 30)}
HARDEST = 5
_LAYOUTS_TRIED = 200
_LAYERS = 8


@dataclass(frozen=True, slots=True)
class Generated:
    level: Level
    """Its `source` is the level file's text."""
    proof: Route
    """The quickest ghost route, which need not be the safest."""


def generate(
    seed: int,
    size: str = "small",
    difficulty: int = 2,
    rules: str | Ruleset = DEFAULT_RULESET,
    settings: tuple[str, ...] = (),
) -> Generated:
    """The same arguments give the same level. Rules that are loaded already are written into its text."""
    if size.lower() not in SIZES:
        raise FootpadError(unknown("size", size, SIZES))
    if not 1 <= difficulty <= HARDEST:
        raise FootpadError(f"the difficulty must be from 1 to {HARDEST}, not {difficulty}.")
    width, height = SIZES[size.lower()]
    named = rules if isinstance(rules, str) else rules.as_table()
    for attempt in range(_LAYOUTS_TRIED):
        text = WalledHouse(seed * _LAYOUTS_TRIED + attempt, width, height, difficulty).text(
            f"Compound {seed}", named
        )
        level = level_from_text(text, Overrides(settings=settings))
        if proof := _first_ghost_route(level, most_ticks=4 * (width + height)):
            return Generated(level, proof)
    name = rules if isinstance(rules, str) else rules.name
    raise FootpadError(f"none of {_LAYOUTS_TRIED} layouts can be ghosted under {name}. Try an easier one.")


def _first_ghost_route(level: Level, most_ticks: int) -> Route | None:
    game = Game(level)
    search = Search(game, most_layers=_LAYERS)
    while search.layers and not search.win and search.ticks < most_ticks:
        search.advance()
    if search.win is None:
        return None
    route = Route.of(game, search.winning_moves())
    return route if route.chance else None
