"""Each action with its exact odds, or the reason that it is not possible."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Surface

from footpad.sim.queries.offers import Offer
from footpad.text import how_many
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui
from footpad.ui.panels.odds_bar import draw_odds
from footpad.ui.play.actions.action_setup import ActionSetup, steppers


def name_of(offer: Offer) -> str:
    item = f": {offer.move.target}" if offer.action.aim == "item" and offer.move.target else ""
    return theme.title(offer.action.name) + item


def draw_actions(
    ui: Ui, area: Rect, offers: list[Offer], setup: ActionSetup, act: Callable[[Offer], None]
) -> tuple[int, Offer | None]:
    """Draw the actions, possible ones first. Returns the y below, and the action under the pointer."""
    y, pointed, shown = area.y, None, steppers(offers)
    focus = shown[setup.focus % len(shown)] if shown else None
    ruler = Ui(Surface((0, 0)), ui.scale, ui.keys)
    rows = sorted(
        enumerate(offers, 1), key=lambda row: (bool(row[1].refusal), row[1].action.aim != "creature")
    )
    for number, offer in rows:
        key, inner = f"action-{number}", Rect(area.x, y, area.width, 0).inflate(-ui.px(16), 0)
        if offer.refusal and not offer.move.choices:
            row = Rect(area.x, y, area.width, _refused(ui, inner, offer, key) - y)
            ui.spot(row, name_of(offer), partial(act, offer))
        else:
            row = Rect(area.x, y, area.width, _possible(ruler, inner, offer, key, setup, focus) - y)
            ui.box(row, theme.HOVER if ui.hovering(row) else theme.CARD)
            ui.spot(row, name_of(offer), partial(act, offer))
            _possible(ui, inner, offer, key, setup, focus)
        pointed = offer if ui.hovering(row) else pointed
        y = row.bottom + ui.px(5)
    return y, pointed


def _counts_only_silence(offer: Offer) -> bool:
    return bool(offer.odds and offer.odds.success(offer.action) < offer.odds.chance(offer.action.good))


def _refused(ui: Ui, area: Rect, offer: Offer, key: str) -> int:
    middle = area.y + ui.px(10)
    x = ui.keycap(key, (area.x, middle), theme.FAINT).right + ui.px(7)
    name = ui.text(name_of(offer), (x, middle), theme.MUTED, 13, anchor="midleft", width=area.right - x)
    reason = offer.refusal or ""
    if name.right + ui.px(8) + ui.width(reason, SMALL) <= area.right:
        ui.text(reason, (area.right, middle), theme.FAINT, SMALL, anchor="midright")
        return name.bottom
    return ui.paragraph(reason, (x, name.bottom), area.right - x, theme.FAINT, SMALL)


def _possible(ui: Ui, area: Rect, offer: Offer, key: str, setup: ActionSetup, focus: object) -> int:
    middle, right = area.y + ui.px(17), area.right
    x = ui.keycap(key, (area.x, middle)).right + ui.px(7)
    if offer.odds and offer.action.good:
        chance = offer.odds.success(offer.action)
        colour = theme.chance_colour(chance)
        right = ui.text(theme.percent(chance), (right, middle), colour, 17, bold=True, anchor="midright").left
    name = ui.text(name_of(offer), (x, middle), size=15, bold=True, anchor="midleft", width=right - x - 4)
    if offer.weapon and (room := right - name.right - ui.px(14)) > ui.px(30):
        ui.text(
            offer.weapon,
            (name.right + ui.px(8), middle + 1),
            theme.MUTED,
            SMALL,
            anchor="midleft",
            width=room,
        )
    y = middle + ui.px(12)
    if offer.odds and (len(offer.odds.outcomes) > 1 or offer.odds.figures or not offer.action.good):
        y = draw_odds(ui, area.move_to(y=y), offer.odds, offer.odds.successes(offer.action))
    notes = [
        offer.refusal,
        _counts_only_silence(offer) and "a kill that starts a fight is not counted",
        offer.rolls_stealth and "stealth check included",
        offer.wait and f"in {how_many(offer.wait, 'tick')}",
    ]
    if note := " · ".join(each for each in notes if each):
        y = ui.paragraph(note, (area.x, y), area.width, theme.BAD if offer.refusal else theme.FAINT, SMALL)
    for _, choice in steppers([offer]):
        row, keyed = Rect(area.x, y + ui.px(3), area.width, ui.px(24)), (offer, choice) == focus
        more = row.move_to(width=ui.px(46)).move_to(right=row.right)
        less = more.move(-ui.px(76), 0)
        ui.spot(row)
        ui.text(theme.sentence(choice.label), row.midleft, size=SMALL, anchor="midleft", width=less.x - row.x)
        for rect, label, change, action in ((less, "−", -1, "less"), (more, "+", 1, "more")):
            ui.button(rect, label, partial(setup.adjust, offer, choice, change), action * keyed)
            pygame.draw.rect(ui.surface, theme.LINE, rect, 1, ui.px(6))
        value = str(setup.value(offer, choice))
        ui.text(value, ((less.right + more.left) // 2, row.centery), theme.GOLD, bold=True, anchor="center")
        y = row.bottom
    return y + ui.px(5)
