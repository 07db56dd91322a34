"""The panels round the board, the status bar above it, and the card of one sentry beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from footpad.sim.game import Game
from footpad.sim.queries.remembered import player_gauges, sentry_gauges
from footpad.sim.state.actor import SentryActor
from footpad.text import how_many
from footpad.ui.board.sprites import look_of, sprite, stamp
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Ui
from footpad.ui.panels.alarm import STRIP_HEIGHT, about_ladder, draw_ladder
from footpad.ui.panels.gauges import draw_gauge
from footpad.ui.panels.locks import carried
from footpad.ui.panels.tooltip import draw_tooltip

Chip = tuple[str, str, theme.Colour]
"""A caption, a value and its colour."""

_SIDE, _PAD = 330, 7
_SPARE_CHIPS = "Par", "Items", "Light", "Key", "Keys"
"""Left out of a bar that is too narrow, since the board, the side panel or the menu shows them too."""
_LIT = {
    "dark": ("In darkness", theme.SOUND),
    "dim": ("Dimly lit", theme.TEXT),
    "bright": ("Brightly lit", theme.GOLD),
}


class HudLayout(NamedTuple):
    """Where the board and the panels round it go in the window."""

    top: Rect
    board: Rect
    bottom: Rect
    side: Rect
    timeline: Rect
    ladder: Rect
    """It has no height on a level with no alarm."""

    @classmethod
    def of(cls, ui: Ui, game: Game, buttons: list[Button], timeline: bool = False) -> "HudLayout":
        (width, height), side, pad = ui.surface.size, ui.px(_SIDE), ui.px(_PAD)
        top = Rect(0, 0, width - side, ui.px(50))
        foot = ui.buttons(Rect(pad, 0, top.width - 2 * pad, 0), buttons, draw=False) + 2 * pad
        ladder = Rect(0, top.bottom, top.width, ui.px(STRIP_HEIGHT) * bool(game.level.ladder.rungs))
        board = Rect(0, ladder.bottom, top.width, height - ladder.bottom - foot - ui.px(33) * timeline)
        row, bottom = (
            Rect(pad, board.bottom + pad, top.width - 3 * pad, ui.px(28)),
            Rect(0, height - foot, top.width, foot),
        )
        return cls(top, board, bottom, Rect(top.right, 0, side, height), row, ladder)

    @staticmethod
    def fits_in_a_row(ui: Ui, buttons: list[Button]) -> bool:
        return ui.row_width(buttons) <= ui.surface.width - ui.px(_SIDE) - 2 * ui.px(_PAD)

    def draw(self, ui: Ui, game: Game, chips: Sequence[Chip], buttons: list[Button]) -> Rect:
        """Draw the status bar, the buttons and the side panel's background. Returns the area inside that."""
        self.draw_status(ui, game, chips)
        self.draw_buttons(ui, buttons)
        return self.draw_side(ui)

    def explain_ladder(self, ui: Ui, game: Game) -> None:
        """Show the whole ladder, if the pointer is on its strip. Call it once the board is drawn."""
        if ui.pointer and ui.hovering(self.ladder):
            draw_tooltip(ui, about_ladder(game), Rect(ui.pointer[0], self.ladder.bottom, 0, 0), self.board)

    @property
    def foot(self) -> Rect:
        """All that is below the board."""
        return self.bottom.union((self.board.bottomleft, (1, 1)))

    def draw_buttons(self, ui: Ui, buttons: list[Button]) -> None:
        _back(ui, self.foot)
        ui.buttons(self.bottom.inflate(-ui.px(14), -ui.px(14)), buttons)

    def draw_side(self, ui: Ui) -> Rect:
        """Draw the side panel's background, and return the area inside."""
        _back(ui, self.side)
        ui.surface.fill(theme.LINE, (self.side.x, 0, 1, self.side.height))
        return self.side.inflate(-ui.px(24), -ui.px(20))

    def draw_status(self, ui: Ui, game: Game, chips: Sequence[Chip], *, rules: bool = True) -> None:
        _back(ui, self.top)
        if self.ladder:
            draw_ladder(ui, self.ladder, game, pointable=True)
        right, left, middle = self.top.right - ui.px(14), ui.px(14), self.top.centery + ui.px(3)
        for gauge in reversed(player_gauges(game)):
            if right > self.top.centerx:
                right = draw_gauge(ui, gauge, right, middle) - ui.px(18)
        room = right - left - min(ui.width(game.level.name, 18, True), ui.px(190))
        for spare in _SPARE_CHIPS:
            if sum(_chip_width(ui, chip) + ui.px(18) for chip in chips) > room:
                chips = [chip for chip in chips if chip[0] != spare]
        for caption, value, colour in reversed(chips):
            width = _chip_width(ui, (caption, value, colour))
            if right - width > ui.px(110):
                ui.text(
                    caption.upper(),
                    (right - width, middle - ui.px(5)),
                    theme.FAINT,
                    10,
                    bold=True,
                    anchor="bottomleft",
                )
                ui.text(value, (right - width, middle - ui.px(4)), colour, bold=True)
                right -= width + ui.px(18)
        names = " + ".join(dict.fromkeys((game.rules.stealth.name, game.rules.takedown.name)))
        ui.text(
            game.level.name,
            (left, middle),
            theme.GOLD,
            18,
            bold=True,
            anchor="bottomleft" if rules else "midleft",
            width=right - left,
        )
        if rules:
            wordings = [f"{each} · seed {game.seed}" for each in (names, game.rules.name)]
            fitting = (each for each in wordings if ui.width(each, 11) <= right - left)
            ui.text(next(fitting, f"seed {game.seed}"), (left, middle), theme.MUTED, 11, width=right - left)


def _chip_width(ui: Ui, chip: Chip) -> int:
    return max(ui.width(chip[0].upper(), 10, True), ui.width(chip[1], bold=True))


def _back(ui: Ui, rect: Rect) -> None:
    ui.surface.fill(theme.PANEL, rect)
    ui.spot(rect)


def player_chips(game: Game) -> list[Chip]:
    state, (left, full) = game.state, game.hit_points(game.state.player)
    loot = len(game.level.needed_loot) + sum(sentry.pocket == "loot" for sentry in game.level.sentries)
    moods = {sentry.mood for sentry in state.sentries if not sentry.down}
    mood = next((each for each in ("hunting", "searching", "suspicious") if each in moods), None)
    quiet = ("Ghost", theme.TEAL) if state.ghost else ("Calm", theme.TEXT)
    energy = game.rules.takedown.energy(game.creature(state.player))
    extra = len(game.level.optional)
    chips: list[Chip | None] = [
        ("Tick", str(state.tick), theme.TEXT),
        ("Guise", "Disguised", theme.MIND) if state.player.inventory.disguised else None,
        ("Items", str(len(state.player.inventory.items)), theme.TEXT)
        if state.player.inventory.items
        else None,
        ("Energy", f"{energy - state.player.spent}/{energy}", theme.TEXT) if energy else None,
        ("Health", f"{left}/{full}", theme.chance_colour(left / full)),
        ("Light", *_LIT[game.surroundings().light(state.player.at)]),
        ("Alert", mood.title(), theme.MOODS[mood]) if mood else ("Alert", *quiet),
        _keys_chip(game),
        ("Optional", f"{extra - game.optional_left}/{extra}", theme.MIND) if extra else None,
        ("Goal", f"Loot {loot - game.loot_left}/{loot}", theme.GOLD)
        if game.loot_left
        else ("Goal", "Done" if game.result == "escaped" else "Reach the exit", theme.GOOD),
    ]
    return [chip for chip in chips if chip]


def par_chips(game: Game) -> list[Chip]:
    """The time that earns a star, if the level has one. It fades once it is past."""
    par = game.level.par.ticks
    return [("Par", how_many(par, "tick"), theme.TEXT if game.ticks <= par else theme.FAINT)] if par else []


def _keys_chip(game: Game) -> Chip | None:
    pairs = zip(game.state.sentries, game.level.sentries, strict=True)
    taken = [sentry.inventory.pocket is None for sentry, posted in pairs if posted.pocket == "key"]
    colour = theme.GOLD if any(taken) else theme.MUTED
    if len(taken) == 1:
        return "Key", "Yours" if taken[0] else "Not yet", colour
    return ("Keys", f"{sum(taken)}/{len(taken)}", colour) if taken else None


def draw_sentry_card(ui: Ui, area: Rect, game: Game, sentry: SentryActor, mind: bool) -> int:
    """Draw a sentry's card, and return the y below. `mind` adds what its brain is doing, and why."""
    creature, side, (left, full) = game.creature(sentry), ui.px(44), game.hit_points(sentry)
    portrait = Rect(area.x, area.y, side, side)
    ui.box(portrait, theme.LINE, radius=8)
    stamp(ui.surface, sprite(look_of(creature), side, 90), portrait.center)
    x = portrait.right + ui.px(10)
    health = ui.text(f"{left}/{full}", (area.right, area.y + ui.px(3)), theme.MUTED, 13, anchor="topright")
    name = ui.text(game.name(sentry.id), (x, area.y), size=16, bold=True, width=health.x - x - 4)
    state = ", ".join(sentry.conditions) or ("asleep" if sentry.asleep else sentry.mood)
    facts = [
        state,
        *(gauge.text for gauge in sentry_gauges(game, sentry)),
        *map(theme.words, sorted(creature.traits)),
        *([f"carries {carried(game, sentry)}"] if sentry.inventory.pocket else []),
    ]
    y = ui.paragraph(" · ".join(facts), (x, name.bottom), area.right - x, theme.MOODS[sentry.mood], SMALL)
    y = max(y, portrait.bottom) + ui.px(4)
    if mind and sentry.able:
        brain, spec = sentry.brain, game.level.sentries[sentry.id - 1].brain
        y = ui.paragraph(
            f"{brain.mode} ({spec.name} brain)", (area.x, y), area.width, theme.MIND, 13, bold=True
        )
        if brain.reason:
            y = ui.paragraph(theme.sentence(str(brain.reason)), (area.x, y), area.width, theme.MUTED, SMALL)
    return y + ui.px(6)
