"""The party, in marching order: who leads, who waits and who is hurt, with the buttons that change that."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from footpad.sim.game import Game
from footpad.sim.moves import Move
from footpad.sim.queries.offers import Offer
from footpad.sim.state.actor import Actor
from footpad.sim.state.roster import OFF_MAP
from footpad.ui.board.sprites import look_of, sprite, stamp
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Ui

_HOW = {
    "each": "each rolls alone",
    "all": "all must pass",
    "half": "half must pass",
    "best": "the best rolls",
    "worst": "the worst rolls",
}
UNSEEN_NOTE = "Your allies go unseen: sentries ignore them. To change that, set party in the rules panel."


def order_for(game: Game, verb: str, member: Actor) -> Move:
    return Move(verb, game.survey.members.index(member.id) + 1)


def draw_party(
    ui: Ui, area: Rect, game: Game, play: Callable[[Move], object], readied: Mapping[int, Offer]
) -> int:
    """`readied` is by member. Returns the y below."""
    state = game.state
    if not game.survey.sneaks_as_party:
        return ui.paragraph(UNSEEN_NOTE, area.topleft, area.width, theme.MUTED, SMALL) + ui.px(8)
    y = ui.heading(f"Party · {_HOW[game.rules.world.party]}", area.topleft, area.width)
    gone = [member for member in map(game.body, game.survey.members) if member.at == OFF_MAP]
    for member in (state.player, *state.allies, *gone):
        _draw_member(ui, Rect(area.x, y, area.width, ui.px(28)), game, member, play)
        y += ui.px(30)
        if blow := readied.get(member.id):
            text, colour = _prospect(game, blow)
            y = ui.paragraph(text, (area.x + ui.px(33), y), area.width - ui.px(33), colour, SMALL) + ui.px(4)
    return y + ui.px(6)


def _prospect(game: Game, blow: Offer) -> tuple[str, theme.Colour]:
    on = f"On {game.name(blow.target or 0)}"
    if blow.odds is None:
        return f"{on}, but {blow.refusal}.", theme.BAD
    chance = blow.odds.success(blow.action)
    return f"{on}: {theme.percent(chance)}", theme.chance_colour(chance)


def _draw_member(ui: Ui, row: Rect, game: Game, member: Actor, play: Callable[[Move], object]) -> None:
    leads, name = member is game.state.player, game.name(member.id)
    active = member.at != OFF_MAP and not member.down and game.result == "playing"
    ui.box(row, theme.HOVER if active and ui.hovering(row) else theme.CARD, theme.TEAL if leads else None)
    right = row.right - ui.px(3)
    if active and not leads:
        ui.spot(row, name, partial(play, order_for(game, "control", member)))
        orders = [("Wait", "party-hold") if member.controller == "follow" else ("Come", "party-follow")]
        orders += [("Up", "party-forward")] * (game.refusal(order_for(game, "party-forward", member)) is None)
        for label, verb in orders:
            button = Rect(0, row.y + ui.px(2), ui.button_width(label), row.height - ui.px(4)).move_to(
                right=right
            )
            ui.box(button.inflate(2, 2), theme.LINE)
            ui.button(button, label, partial(play, order_for(game, verb, member)))
            right = button.x - ui.px(4)
    stamp(ui.surface, sprite(look_of(game.creature(member)), ui.px(26), 90), (row.x + ui.px(16), row.centery))
    at = row.x + ui.px(33), row.centery
    x = ui.text(
        name, at, theme.TEXT if active else theme.FAINT, 13, bold=True, anchor="midleft", width=ui.px(100)
    ).right
    status, colour = _status(game, member)
    ui.text(status, (x + ui.px(7), row.centery), colour, SMALL, anchor="midleft", width=right - x - ui.px(9))


def _status(game: Game, member: Actor) -> tuple[str, theme.Colour]:
    if member.at == OFF_MAP or (game.result == "escaped" and not member.down):
        return "out", theme.GOOD
    loot = ["has loot"] * bool(member.inventory.loot)
    if member.conditions:
        worst = "captured" if "captured" in member.conditions else ", ".join(member.conditions)
        return " · ".join([worst, *loot]), theme.BAD
    if blow := member.task.readied:
        return f"ready: {blow.verb}", theme.GOLD
    left, full = game.hit_points(member)
    words = [*["waits"] * (member.controller == "hold"), f"{left}/{full}", *loot]
    return " · ".join(words), theme.MUTED if left == full else theme.chance_colour(left / full)
