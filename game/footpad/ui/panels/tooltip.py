"""Why a cell is safe or not, in words beside the pointer."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from pygame import Rect

from footpad.planning.plan import Route
from footpad.sim.actions.belongings import loot_at
from footpad.sim.events import Discovered
from footpad.sim.game import Game
from footpad.sim.queries.explain import Watching
from footpad.sim.replay.narration import CLUES
from footpad.sim.state.members import followers
from footpad.space.cells import Cell, bits
from footpad.text import how_many
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui
from footpad.ui.panels.locks import locked_at, ways_through
from footpad.ui.panels.noticing import is_hunted

Row = tuple[str, theme.Colour, bool]
"""Text, its colour, and whether it is bold."""

_MOST_WATCHERS, _MOST_CHECKS = 3, 5
_CELLS_TO_A_FIGURE = 12
"""The eye can follow a line that passes under the tooltip, but it cannot guess at a sentry there."""
_TERRAIN = {
    "low-cover": "Low cover: crouch behind it",
    "foliage": "Foliage: hides you",
    "noisy": "Noisy floor: crouch across",
    "soft": "Soft floor: quiets running",
    "window": "Window: stops steps, not sight",
}


def about_cell(game: Game, cell: Cell, watching: Sequence[Watching]) -> list[Row]:
    level, terrain = game.level, game.space.terrain(cell)
    door = locked_at(game, cell)
    things = {
        "Optional loot" if cell in level.optional else "Loot": loot_at(game, cell) is not None,
        "Exit: opens once you have the loot" if game.loot_left else "Exit": cell in game.exits,
        "Exit: shut by the alarm": cell in level.exits,
        "Locked door": door is not None,
        "Alarm bell": cell in level.bells,
        "Lamp": any(lamp.at == cell for lamp in game.space.lamps),
        "Crowd: you pass for a bystander": cell in level.crowd,
    }
    name = next((name for name, here in things.items() if here), _TERRAIN.get(terrain, terrain.title()))
    if not game.space.can_stand(cell):
        return [(name, theme.TEXT, True)]
    rows: list[Row] = [
        (f"{name} · {game.surroundings().light(cell)} · {cell[0]},{cell[1]}", theme.TEXT, True)
    ]
    if door is not None:
        key, cost = ways_through(game, door)
        rows.append((f"{key} Forcing it takes {cost}.", theme.GOLD, False))
    rows += [(text, theme.GOLD, False) for text in _with_the_alarm(game, cell)]
    in_line = [line for line in watching if line.cover != "total"]
    if not in_line:
        return [*rows, ("No sentry in range has a clear line to it now.", theme.MUTED, False)]
    # The odds of a walk there follow, and by its end the sentries will have moved.
    rows += [("If you were here now:", theme.TEXT, False)] * (cell != game.state.player.at)
    return rows + [_watcher(game, line) for line in in_line[:_MOST_WATCHERS]]


def _with_the_alarm(game: Game, cell: Cell) -> Iterator[str]:
    """What a rung that is still to come does here."""
    ladder = game.level.ladder
    for number in range(game.state.world.alarm.rung + 1, ladder.top + 1):
        rung, when = ladder.rungs[number - 1], f"when the alarm reaches “{ladder.name(number)}”."
        if cell in rung.shut:
            yield f"It shuts {when}"
        if any(game.space.lamps[index].at == cell for index in bits(rung.lamps)):
            yield f"It is lit {when}"


def _watcher(game: Game, line: Watching) -> Row:
    name = game.name(line.sentry)
    why = line.why + (f", {line.cover} cover" if line.cover != "none" and "cover" not in line.why else "")
    if line.sight == "plain":
        return f"{name} would see you: {why}.", theme.BAD, False
    text = f"{name} {'would glimpse' if line.sight == 'glimpse' else 'cannot see'} you: {why}."
    if line.chance is None:
        return text, theme.MUTED, False
    whose = f" for {line.who}" if line.who else ""
    check = f"the {theme.words(line.check or '')} check{whose}"
    return f"{text} {theme.exactly(line.chance)} to pass {check}.", theme.GOLD, False


def about_route(game: Game, route: Route) -> list[Row]:
    ticks = how_many(route.ticks, "tick")
    chance = "At least " * (not route.ahead.complete) + theme.exactly(route.chance)
    wins = "not noticed again" if is_hunted(game) else "unnoticed"
    rows: list[Row] = [(f"{chance} {wins}, in {ticks}", theme.chance_colour(route.chance), True)]
    rows += [(text, theme.MUTED, False) for text in _orders(game, route)]
    if route.plan:
        rows.append(("The rules remember, so the way may change as the dice fall.", theme.MUTED, False))
    if found := next((event for event in route.ahead.events if isinstance(event, Discovered)), None):
        rows.append((f"But {game.name(found.who)} will find {CLUES[found.clue]}.", theme.GOLD, False))
    verbs = [move.verb for move in route.moves]
    waits = [f"You wait for {how_many(verbs.count('wait'), 'tick')} in all."] * ("wait" in verbs)
    paces = [word for verb, word in (("crouch", "creep"), ("run", "run")) if verb in verbs]
    if ways := waits + [f"You {' or '.join(paces)} part of the way."] * bool(paces):
        rows.append((" ".join(ways), theme.MUTED, False))
    if not route.checks_multiply:
        rows.append(("Each check's chance is for the likeliest rolls before it.", theme.MUTED, False))
    checks = _by_member(game, route) if game.survey.sneaks_as_party else _by_tick(game, route)
    rows += [(text, theme.MUTED, False) for text in checks[:_MOST_CHECKS]]
    if len(checks) > _MOST_CHECKS:
        rows.append((f"and {len(checks) - _MOST_CHECKS} more", theme.FAINT, False))
    return rows


def _orders(game: Game, route: Route) -> list[str]:
    """What the route has the party do, besides following the one who leads now."""
    verbs, members = {move.verb for move in route.moves}, game.survey.members
    places = [move.target for move in route.moves if move.verb == "control"]
    names = [game.name(members[place - 1]) for place in places if isinstance(place, int)]
    alone = "party-hold" in verbs or not ("party-follow" in verbs or followers(game))
    said = ["Everyone is called up."] * ("party-follow" in verbs)
    said += ["They go one at a time."] * (alone and bool(names or "party-hold" in verbs))
    return said + [f"Control passes to {', then '.join(names)}."] * bool(names)


def _by_tick(game: Game, route: Route) -> list[str]:
    risky = [check for check in route.checks if check.chance < 1]
    whose = [f" against {game.name(check.sentry)}" if check.sentry else "" for check in risky]
    pairs = zip(risky, whose, strict=True)
    return [
        f"Tick {check.tick}: {theme.exactly(check.chance)} to pass the {check.what} check{name}."
        for check, name in pairs
    ]


def _by_member(game: Game, route: Route) -> list[str]:
    """A party makes many checks, so each member's against each sentry are one line. The riskiest is first."""
    chances: dict[tuple[int | None, int | None], Fraction] = {}
    for check in (each for each in route.checks if each.chance < 1):
        chances[check.who, check.sentry] = chances.get((check.who, check.sentry), 1) * check.chance
    return [
        f"{'The party' if who is None else game.name(who)}{f' past {game.name(sentry)}' if sentry else ''}: "
        f"{theme.percent(chance)}"
        for (who, sentry), chance in sorted(chances.items(), key=lambda pair: pair[1])
    ]


def draw_tooltip(
    ui: Ui,
    rows: Sequence[Row],
    beside: Rect,
    within: Rect,
    figures: Sequence[Rect] = (),
    way: Sequence[Rect] = (),
) -> None:
    """Draw at or near a corner of `beside`, where it hides the least of the `figures` and of the `way`."""
    lines = [
        (line, colour, bold)
        for text, colour, bold in rows
        for line in ui.lines(text, ui.px(290), SMALL, bold)
    ]
    width = max(ui.width(line, SMALL, bold) for line, _, bold in lines)
    box = Rect(0, 0, width + ui.px(20), len(lines) * ui.line_height(SMALL) + ui.px(14))
    places = [
        box.move_to(topleft=(x, y)).clamp(within)
        for clear in (beside.inflate(ui.px(16), ui.px(gap)) for gap in (8, 120, 240))
        for y in (clear.bottom, clear.top - box.height)
        for x in (clear.right, clear.left - box.width)
    ]
    if toast := ui.covered:
        places = [
            each.move_to(bottom=toast.top - ui.px(4)) if each.colliderect(toast) else each for each in places
        ]
        places = [each.clamp(within) for each in places]

    def hides(place: Rect) -> tuple[bool, int]:
        cells = _CELLS_TO_A_FIGURE * len(place.collidelistall(figures)) + len(place.collidelistall(way))
        return place.colliderect(beside), cells

    box = min(places, key=hides)
    aside = [
        box.move_to(**edge).clamp(within)
        for figure in box.collideobjectsall(list(figures))
        for edge in (
            {"right": figure.left},
            {"left": figure.right},
            {"bottom": figure.top},
            {"top": figure.bottom},
        )
    ]
    box = min([box, *(each for each in aside if not (toast and each.colliderect(toast)))], key=hides)
    ui.box(box, theme.PANEL, theme.LINE)
    y = box.y + ui.px(7)
    for line, colour, bold in lines:
        y = ui.text(line, (box.x + ui.px(10), y), colour, SMALL, bold=bold).bottom
