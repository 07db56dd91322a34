"""A plan as sentences: one for each step of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from math import hypot

from footpad.planning.plan import Route
from footpad.planning.telling.names import counted, heading, landmark, percent, person
from footpad.planning.telling.parts import Deed, Part, Pause, Stride, parts
from footpad.planning.telling.waits import Whereabouts
from footpad.sim.game import Game
from footpad.space.cells import Cell, bends, squares
from footpad.text import listed

MOST_SENTENCES = 24
"""Past this many, the shortest waits are only counted. Deeds are never left out."""
_MOST_BENDS, _MOST_COUNTED = 2, 4
_LONGEST_WALK = 30
_LOOT = "the loot"
_BOLT = "If {}, run for the loot and the exit, and fight whoever bars the way."
_GAITS = {"walk": "go", "crouch": "creep", "run": "run"}


@dataclass
class _Step:
    """Orders, a wait, a walk and what is done at its end. Any may be missing."""

    orders: list[Deed] = field(default_factory=list)
    pause: Pause | None = None
    walk: list[Stride] = field(default_factory=list)
    halts: int = 0
    deeds: list[Deed] = field(default_factory=list)
    sidestep: list[Stride] = field(default_factory=list)
    """A step or two after the deeds, to where the next wait is."""
    last_tick: int = 0


def tell(game: Game, route: Route) -> list[str]:
    """One sentence for each step of a route that starts from this game. Names in it are the user's text."""
    told = parts(game, route)
    lengths = sorted({0, *(part.ticks for part in told if isinstance(part, Pause))})
    for brief in lengths:
        if len(steps := _steps(told, brief)) <= MOST_SENTENCES:
            break
    patrols, sentences, since = Whereabouts(game, route), [], game.ticks - 1
    for step in steps:
        until = route.ahead.game.ticks if step is steps[-1] else step.last_tick
        if words := _clauses(game, patrols, step):
            sentences.append(f"{words[0].upper()}{words[1:]}{_risks(game, route, since, until)}.")
            since = until
    trouble = "the alarm goes up" if game.state.quiet else "it goes otherwise"
    return sentences + [_BOLT.format(trouble)] * route.bolts


def tricks(game: Game, route: Route) -> list[tuple[Cell, str]]:
    """Where a route does more than get about, with a word for each."""
    return [(part.at, part.trick) for part in parts(game, route) if isinstance(part, Deed) and part.trick]


def _steps(told: Sequence[Part], brief: int) -> list[_Step]:
    """Waits of `brief` ticks or fewer do not begin a step."""
    steps = [step := _Step()]
    for part in told:
        begun = bool(step.pause or step.walk or step.deeds)
        if isinstance(part, Pause):
            fresh = bool(step.deeds) or (bool(step.walk) and part.ticks > brief)
        elif isinstance(part, Stride):
            through_door = bool(step.walk) and step.walk[-1].door
            long = not brief and len(step.walk) >= _LONGEST_WALK and (through_door or len(step.walk) >= 45)
            # A feint would vanish from a walk that is told by where it ends.
            turns_back = not brief and bool(step.walk) and part.end == step.walk[-1].start
            fresh = bool(step.deeds) or long or turns_back
        else:
            fresh = begun if part.opens else len(step.deeds) >= 2
        if fresh:
            steps.append(step := _Step())
        if isinstance(part, Stride):
            step.walk.append(part)
        elif isinstance(part, Deed):
            (step.orders if part.opens else step.deeds).append(part)
        elif step.walk:
            step.halts += 1
        elif step.pause:
            crouched = step.pause.crouched or part.crouched
            step.pause = Pause(part.tick, step.pause.ticks + part.ticks, part.at, crouched)
        else:
            step.pause = part
        step.last_tick = part.tick + (isinstance(part, Stride) and part.stance == "crouch")
    kept = steps[:1]
    for step in steps[1:]:
        if kept[-1].deeds and len(step.walk) <= 2 and not (step.orders or step.pause or step.deeds):
            kept[-1].sidestep, kept[-1].last_tick = step.walk, step.last_tick
        else:
            kept.append(step)
    return kept


def _clauses(game: Game, patrols: Whereabouts, step: _Step) -> str:
    deeds = listed([deed.words for deed in step.deeds])
    walk = _walk(game, step, patrols.hearers(step.walk)) if step.walk else ""
    if walk.endswith(_LOOT):
        deeds = deeds.replace(_LOOT, "it", 1)
    doing = (
        f"{walk}{',' * (',' in walk or ' and ' in deeds)} and {deeds}" if walk and deeds else walk or deeds
    )
    clauses = [listed([order.words for order in step.orders])]
    clauses += [_wait(game, patrols, step.pause, step.walk) if step.pause else "", doing]
    if step.sidestep:
        start, end = step.sidestep[0].start, step.sidestep[-1].end
        clauses.append(f"step {heading(start, end)}" if start != end else "step away and back")
    first, *rest = [clause for clause in clauses if clause] or [""]
    return ", ".join([first, *rest[:-1], *(f"then {clause}" for clause in rest[-1:])])


def _wait(game: Game, patrols: Whereabouts, pause: Pause, onward: Sequence[Stride]) -> str:
    place, length = landmark(game, pause.at), counted(pause.ticks, "tick")
    dark = game.surroundings().light(pause.at) == "dark"
    where = f" {place.place}" if place else " in the dark" * dark
    verb = "crouch" if pause.crouched and place and place.preposition == "behind" else "wait"
    if awaited := patrols.awaited(pause, onward):
        return f"{verb}{where} until {awaited} ({length})"
    return f"{verb}{where} for {length}"


def _walk(game: Game, step: _Step, hearers: Sequence[str]) -> str:
    strides, cells = step.walk, [step.walk[0].start, *(stride.end for stride in step.walk)]
    stances = Counter(stride.stance for stride in strides)
    ((usual, _),) = stances.most_common(1)
    corners = [cells[0], *_bends(cells, _MOST_BENDS), cells[-1]]
    if goal := _destination(game, step):
        ways = [way for way, _ in groupby(heading(a, b) for a, b in pairwise(corners) if a != b)]
    else:  # With nothing to make for, it has to be counted out.
        ways = _counted_out(exact if len(exact := bends(cells)) <= _MOST_COUNTED + 1 else corners)
    words = f"{_GAITS[usual]} {listed(ways) or 'out and back'}"
    doors, shut = sum(s.door for s in strides), sum(s.shut for s in strides)
    words += f" through {'the door' if doors == 1 else counted(doors, 'door')}" * bool(doors)
    words += f" to {goal}" if goal and not (doors and goal == "the door" and _just_through(strides)) else ""
    asides = []
    if shut:
        which = (
            f"{counted(shut, 'door').split()[0]} of them" if shut < doors else "each" if shut > 1 else "it"
        )
        asides.append(f"shutting {'the door' if which == 'it' and goal else which} behind you")
    if usual != "crouch" and (creeps := [s for s in strides if s.stance == "crouch"]):
        boards = any(game.space.terrain(stride.end) == "noisy" for stride in creeps)
        asides.append("creeping over the noisy floor" if boards else "keeping low for part of the way")
    if usual != "run" and stances["run"] > 2:
        asides.append("running part of the way")
    if hearers and game.state.quiet:
        asides.append(
            f"making enough noise for {listed(hearers) if len(hearers) < 3 else 'the sentries'} to hear"
        )
    if step.halts:
        asides.append(f"pausing {({1: 'once', 2: 'twice'}).get(step.halts) or counted(step.halts, 'time')}")
    return f"{words}, {listed(asides)}" if asides else words


def _counted_out(corners: Sequence[Cell]) -> list[str]:
    """Counts that end on the right square. A leg that is not along the compass is told as across and down."""
    legs = list[tuple[Cell, Cell]]()
    for a, b in pairwise(corners):
        across, down = abs(b[0] - a[0]), abs(b[1] - a[1])
        elbow = b if across == down else (b[0], a[1]) if across > down else (a[0], b[1])
        legs += [leg for leg in ((a, elbow), (elbow, b)) if leg[0] != leg[1]]
    return [
        f"{counted(sum(squares(*leg) for leg in same), 'square')} {way}"
        for way, same in groupby(legs, lambda leg: heading(*leg))
    ]


def _just_through(strides: Sequence[Stride]) -> bool:
    return any(stride.door for stride in strides[-3:])


def _destination(game: Game, step: _Step) -> str | None:
    end = step.walk[-1].end
    if end in game.level.exits:
        return "the exit"
    if end in game.level.loot and step.deeds and step.deeds[0].words.startswith(f"take {_LOOT}"):
        return _LOOT
    place = landmark(game, end)
    if place is None or place.preposition == "near" or place == landmark(game, step.walk[0].start):
        return None
    # To go "to the exit" is to leave, so a square beside it is not called that.
    named = ["the exit", *(deed.words for deed in step.deeds)]
    return None if any(place.name in words for words in named) else place.name


def _bends(cells: Sequence[Cell], most: int) -> list[Cell]:
    """The few cells at which a walk strays furthest from going straight."""
    kept = [0, len(cells) - 1]
    for _ in range(most):
        strays = [
            (_stray(cells[a], cells[b], cells[n]), n) for a, b in pairwise(kept) for n in range(a + 1, b)
        ]
        if not strays or max(strays)[0] < max(2, len(cells) / 12):
            break
        kept = sorted([*kept, max(strays)[1]])
    return [cells[n] for n in kept[1:-1]]


def _stray(a: Cell, b: Cell, cell: Cell) -> float:
    """How far the cell is from the stretch between two others."""
    (dx, dy), (x, y) = (b[0] - a[0], b[1] - a[1]), (cell[0] - a[0], cell[1] - a[1])
    along = min(1, max(0, (x * dx + y * dy) / (dx * dx + dy * dy or 1)))
    return hypot(x - along * dx, y - along * dy)


def _risks(game: Game, route: Route, since: int, until: int) -> str:
    """The stealth checks of these ticks that can fail, taken together for each sentry."""
    actions, chances = {action.name for action in game.rules.actions}, dict[int, Fraction]()
    for check in route.checks:
        if since < check.tick <= until and check.chance < 1 and check.sentry and check.what not in actions:
            chances[check.sentry] = chances.get(check.sentry, 1) * check.chance
    risks = [
        f"past {person(game, number)}{'' if place else ' is'} {percent(chance)}"
        for place, (number, chance) in enumerate(chances.items())
    ]
    return f"; the chance of slipping {listed(risks)}" if risks else ""
