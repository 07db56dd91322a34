"""Picking a brain, a ruleset or a party's way of sneaking from a list that says what each one is."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from footpad.brains.registry import brain_kinds
from footpad.formats.ruleset.rulesets import load_ruleset, shipped_rulesets
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Ui
from footpad.ui.shell.shell import Shell

PARTY_WAYS = {
    "each": "Every member makes their own checks, as a lone sneak would.",
    "all": "One check for the party. Everyone rolls, and all must pass.",
    "half": "One check for the party. Everyone rolls, and at least half must pass.",
    "best": "One check, rolled by the member likeliest to pass it.",
    "worst": "One check, rolled by the member least likely to pass it.",
    "unseen": "Sentries ignore allies. Only the player's character is checked.",
}


def brains() -> dict[str, str]:
    return {name: _summary(kind) for name, kind in brain_kinds().items()}


def rulesets() -> dict[str, str]:
    """Each is described by the resolver that it is named after."""
    loaded = {name: load_ruleset(name) for name in shipped_rulesets()}
    return {
        name: _summary(type(rules.resolvers().get(name, rules.stealth))) for name, rules in loaded.items()
    }


def _summary(kind: type) -> str:
    return (kind.__doc__ or "").strip().partition("\n")[0]


class Picker(Dialog):
    """A list of options. With `other` as its explanation, an Other button asks for typed text."""

    width = 820

    def __init__(
        self,
        app: Shell,
        title: str,
        options: Mapping[str, str],
        value: object,
        other: str,
        accept: Callable[[str], object],
    ) -> None:
        typed = Button("Other…", lambda: app.push(TextDialog(app, title, other, "", accept)))
        super().__init__(app, title, answers=[*[typed] * bool(other), Button("Cancel", nothing, "back")])
        self._options, self._value, self._accept = options, value, accept

    def body(self, ui: Ui, area: Rect) -> int:
        row, indent = area.move_to(height=ui.px(28)), ui.px(160)
        for name, about in self._options.items():
            ui.box(
                row,
                theme.HOVER if ui.hovering(row) else theme.CARD,
                theme.TEAL if name == self._value else None,
            )
            label, on = theme.title(name), name == self._value
            ui.text(
                label, (row.x + ui.px(10), row.centery), bold=on, anchor="midleft", width=indent - ui.px(14)
            )
            at, width = (row.x + indent, row.centery), row.width - indent - ui.px(6)
            ui.text(theme.sentence(about), at, theme.MUTED, SMALL, anchor="midleft", width=width)
            ui.spot(row, label, partial(self._answer, partial(self._accept, name)))
            row = row.move(0, ui.px(31))
        return row.y
