"""The typed fields of the creature form: which one has the keyboard, and how each is drawn."""

from functools import partial

from pygame import Rect

from footpad.editing.creature_draft import CreatureDraft
from footpad.ui.kit import theme
from footpad.ui.kit.line_edit import LineEdit
from footpad.ui.kit.widgets import Ui


class Fields:
    def __init__(self, draft: CreatureDraft) -> None:
        self._draft = draft
        self.key: str | None = None
        """The field that has the keyboard."""
        self.line = LineEdit()
        self.order: list[str] = []
        """The keys on show, in the order that Tab takes them."""
        self.labels: dict[str, str] = {}
        self._entered = False
        self._place: Rect | None = None

    def focus(self, key: str | None) -> None:
        """Take what was typed in the field that is left, and go to another or to none."""
        if key == self.key:
            self.line.deselect()
            return
        self.commit()
        self.key, self.line = key, LineEdit(self._draft.text(key) if key else "")
        self._entered, self._place = True, None

    def commit(self) -> None:
        if self.key:
            self._draft.type(self.key, self.line.text)

    def just_entered(self) -> Rect | None:
        """Where the field with the keyboard is, the first time that it has been drawn."""
        place = self._place if self._entered else None
        self._entered &= place is None
        return place

    def step(self, way: int) -> None:
        order = self.order
        self.focus(order[(order.index(self.key) + way) % len(order) if self.key in order else 0])

    def draw(self, ui: Ui, rect: Rect, key: str, label: str, hint: str = "") -> None:
        self.order.append(key)
        self.labels[key], wrong = label, key in self._draft.faults
        if key == self.key:
            self._place = rect if ui.surface.width else None  # and not merely being measured
            self.line.draw(ui, rect, hint, theme.BAD if wrong else theme.TEAL)
        else:
            text, guessed = self._draft.text(key), self._draft.is_estimate(key) and not wrong
            colour = theme.BAD if wrong else theme.GOLD if guessed else theme.TEXT if text else theme.FAINT
            ui.box(rect, theme.NIGHT, theme.BAD if wrong else theme.LINE, 4)
            shown, at = "~ " * guessed + (text or hint), (rect.x + ui.px(6), rect.centery)
            ui.text(shown, at, colour, anchor="midleft", width=rect.width - ui.px(10))
        ui.spot(rect, label, partial(self.focus, key))
