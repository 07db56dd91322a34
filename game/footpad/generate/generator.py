"""Fresh levels from a seed. A layout is kept only if the solver finds a ghost route through it."""

from dataclasses import dataclass
from fractions import Fraction

from footpad.errors import FootpadError, unknown
from footpad.formats.files.toml_text import Table, level_toml
from footpad.formats.level.levels import level_from_text
from footpad.formats.options.overrides import Overrides
from footpad.formats.ruleset.rulesets import DEFAULT_RULESET
from footpad.generate.difficulty import DIFFICULTIES
from footpad.generate.draws import Draws
from footpad.generate.garrison import Garrison
from footpad.generate.walled_house import WalledHouse
from footpad.planning.movement.search import Search
from footpad.planning.plan import Route
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.game import Game
from footpad.sim.setup.level import Level

SIZES = {"small": (24, 16), "medium": (34, 22), "large": (48, 30)}
HARDEST = max(DIFFICULTIES)
_LAYOUTS_TRIED, _LAYOUTS_COMPARED = 200, 12
_FAIR = Fraction(9, 10)
"""A star is offered only if perfect play earns it this often."""
_LEEWAY = 1.5
_LAYERS = 8


@dataclass(frozen=True, slots=True)
class Generated:
    level: Level
    """Its `source` is the level file's text."""
    proof: Route
    """A quick ghost route, which need not be the safest."""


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
    best: Generated | None = None
    for attempt in range(_LAYOUTS_TRIED):
        draft = _Draft(Draws(seed * _LAYOUTS_TRIED + attempt), width, height, difficulty)
        level = level_from_text(draft.text(f"Compound {seed}", named), Overrides(settings=settings))
        proof = _ghost_route(level)
        if proof and proof.chance >= _FAIR and (greedy := _ghost_route(level.needing_all_loot())):
            par = {"ghost": True, "all_loot": greedy.chance >= _FAIR, "ticks": int(proof.ticks * _LEEWAY)}
            text = draft.text(f"Compound {seed}", named, par)
            return Generated(level_from_text(text, Overrides(settings=settings)), proof)
        if proof and not (best and best.proof.chance >= proof.chance):
            best = Generated(level, proof)
        if best and attempt >= _LAYOUTS_COMPARED:
            return best  # Under some rules no sneak is a safe one, and then no star is offered.
    if best:
        return best
    name = rules if isinstance(rules, str) else rules.name
    raise FootpadError(f"none of {_LAYOUTS_TRIED} layouts can be ghosted under {name}. Try an easier one.")


class _Draft:
    def __init__(self, draws: Draws, width: int, height: int, difficulty: int) -> None:
        self._house = WalledHouse(draws, width, height, DIFFICULTIES[difficulty])
        self._garrison = Garrison(draws, self._house, DIFFICULTIES[difficulty])

    def text(self, name: str, rules: str | Table, par: Table | None = None) -> str:
        house, garrison = self._house, self._garrison
        about = "Take the loot from the house, and leave by the far corner of the yard. The alarm shuts it."
        head = {"name": name, "about": about, "rules": rules, "light": "dark"}
        lists: dict[str, list[Table]] = {"rung": garrison.rungs, "lock": [{"at": house.locked}]}
        return level_toml(
            {**head, "optional": [house.optional], "par": par},
            house.rows,
            {**lists, "sentry": garrison.sentries, "lamp": house.lamps},
        )


def _ghost_route(level: Level) -> Route | None:
    """The quickest with a fair chance, or else the safest that is found."""
    game, route, win = Game(level), None, None
    search = Search(game, most_layers=_LAYERS)
    while search.layers and search.ticks < 4 * (level.space.width + level.space.height):
        search.advance()
        if search.win is not win:
            win, route = search.win, Route.of(game, search.winning_moves())
            if route.chance >= _FAIR:
                break
    return route if route and route.chance else None
