"""The form in which a creature is made or changed."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import get_args

import pygame
from pygame import Rect

from footpad.editing.creature_draft import CreatureDraft
from footpad.editing.document import Document
from footpad.errors import FootpadError
from footpad.formats.creature.creatures import load_creature, save_creature, shipped_creatures
from footpad.formats.creature.monsters import slug
from footpad.rules.core.creature import SIZES, Creature, Mind
from footpad.rules.core.ruleset import Ruleset
from footpad.ui.board.sprites import look_of, sprite, stamp
from footpad.ui.board.tokens import read_token
from footpad.ui.dialogs.dialog import Dialog, nothing
from footpad.ui.dialogs.save_dialog import ask_where_to_save
from footpad.ui.dialogs.text_dialog import PathDialog, typed_path
from footpad.ui.editor.cast.fields import Fields
from footpad.ui.editor.cast.pages import Pages, page_names, page_of
from footpad.ui.kit import theme
from footpad.ui.kit.keys import name_of_key
from footpad.ui.kit.widgets import Button, Command, Scroll, Ui
from footpad.ui.shell.shell import Shell

_PAGE_HEIGHT = 364
_HELP = "Tab goes to the next field."


class CreatureForm(Dialog):
    """Passes the creature to `accept`. If that raises FootpadError, the form shows it and stays open."""

    width = 1040

    def __init__(
        self,
        app: Shell,
        title: str,
        creature: Creature,
        document: Document,
        rules: Ruleset,
        accept: Callable[[Creature], object],
        note: str = "",
    ) -> None:
        answers = [
            Button("OK", self._submit, "confirm"),
            Button("Save as a file…", self._ask_to_save),
            Button("Cancel", self._cancel, "back"),
        ]
        super().__init__(app, title, note, answers)
        self.draft = CreatureDraft(creature)
        self._before, self._document, self._rules, self._accept = creature, document, rules, accept
        self._fields, self._page, self._page_scroll = Fields(self.draft), page_names()[0], Scroll()
        self._looks = list(dict.fromkeys(look_of(load_creature(name)).sprite for name in shipped_creatures()))
        self._trouble, self._room = "", 0
        self._fields.focus("name")

    def commands(self) -> Mapping[str, Command]:
        return {"confirm": self._submit, "back": self._cancel}

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._set_token(event.file)
        elif event.type == pygame.KEYDOWN and (key := name_of_key(event)) in ("tab", "shift+tab"):
            self._fields.step(1 if key == "tab" else -1)
        elif event.type == pygame.TEXTINPUT or (event.type == pygame.KEYDOWN and not is_answer(self, event)):
            self._trouble = ""
            self._fields.line.take(event)
        else:
            return False
        return True

    def holds_back(self, leave: Command) -> bool:
        self._fields.commit()
        if self.draft.creature == self._before and not self.draft.faults:
            return False

        def discard() -> None:
            self.app.pop()
            if leave is not nothing:
                self.app.leave(leave)

        self.app.pop_to(self)
        answers = [Button("Keep editing", nothing, "back"), Button("Discard", discard, "no")]
        text = f"Your changes to {self.draft.creature.name} are not in the level yet."
        self.app.push(Dialog(self.app, "Discard the changes?", text, answers))
        return True

    def draw(self, ui: Ui) -> None:
        self._room = ui.surface.height - ui.px(330)
        super().draw(ui)

    def body(self, ui: Ui, area: Rect) -> int:
        self._fields.order = []
        y = self._draw_head(ui, area)
        tabs = [Button(name, partial(self._turn_to, name), on=name == self._page) for name in page_names()]
        y = ui.buttons(area.move_to(y=y), tabs) + ui.px(10)
        page = Rect(area.x, y, area.width - ui.px(8), min(ui.px(_PAGE_HEIGHT), self._room))
        with ui.scrolling(page, self._page_scroll) as top:
            pages = Pages(ui, self.draft, self._fields, self._rules)
            self._page_scroll.height = pages.draw(self._page, page.move_to(y=top)) - top
        if (field := self._fields.just_entered()) and page_of(self._fields.key or ""):
            self._page_scroll.reveal(page, field)
        trouble = self._trouble or self._first_fault()
        text, colour = (trouble, theme.BAD) if trouble else (f"{self.text} {_HELP}".strip(), theme.MUTED)
        return ui.paragraph(text, (area.x, page.bottom + ui.px(4)), area.width, colour, 13)

    def _draw_head(self, ui: Ui, area: Rect) -> int:
        creature, side = self.draft.creature, ui.px(76)
        portrait = Rect(area.x, area.y, side, side)
        ui.box(portrait, theme.LINE, radius=8)
        stamp(ui.surface, sprite(look_of(creature), side, 90), portrait.center)
        row = Rect(portrait.right + ui.px(14), area.y, ui.px(230), ui.px(28))
        self._fields.draw(ui, row, "name", "Name", "Name")
        token = Button("Token picture…", self._ask_for_token)
        buttons = [
            Button(f"Size: {creature.size}", partial(self._choose, "size", SIZES)),
            Button(f"Mind: {creature.mind}", partial(self._choose, "mind", get_args(Mind))),
            Button("Remove the token", partial(self._set, "token", None)) if creature.token else token,
        ]
        x = row.right + ui.px(10)
        y = ui.buttons(Rect(x, area.y, area.right - x, 0), buttons) + ui.px(6)
        step, worn = min(ui.px(44), (area.right - row.x) // len(self._looks)), look_of(creature).sprite
        for number, look in enumerate(self._looks):
            tile = Rect(row.x + number * step, y, step - 2, step - 2)
            ui.box(
                tile,
                theme.LINE if look == worn or ui.hovering(tile) else theme.CARD,
                theme.TEAL if look == worn else None,
            )
            stamp(ui.surface, sprite(look, tile.width, 90), tile.center)
            ui.spot(tile, f"Look: {look}", partial(self._set, "look", look))
        return max(portrait.bottom, y + step) + ui.px(8)

    def _first_fault(self) -> str:
        faults = self.draft.faults.items()
        return next((f"{self._fields.labels.get(key, key)}: {fault.complaint}" for key, fault in faults), "")

    def _turn_to(self, page: str) -> None:
        self._fields.focus(None)
        self._page, self._page_scroll = page, Scroll()

    def _set(self, key: str, value: object) -> None:
        self._fields.focus(None)
        self.draft.set(key, value)

    def _choose(self, key: str, options: tuple[str, ...]) -> None:
        now = getattr(self.draft.creature, key)
        answers = [
            Button(theme.title(each), partial(self._set, key, each), on=each == now) for each in options
        ]
        self.app.push(Dialog(self.app, theme.title(key), answers=answers))

    def _ask_for_token(self) -> None:
        text = "Drop a PNG, JPEG or WebP picture on this window, or type its path."
        self.app.push(PathDialog(self.app, "Token picture", text, "", self._set_token))

    def _set_token(self, text: str) -> None:
        path = self._document.folder / typed_path(text)
        read_token(path)
        self._set("token", str(path.resolve()))

    def _is_sound(self) -> bool:
        """If it is not, go to the first field that is wrong."""
        self._fields.focus(None)
        for key in self.draft.faults:
            self._turn_to(page_of(key) or self._page)
            self._fields.focus(key)
            return False
        return True

    def _ask_to_save(self) -> None:
        def save(path: Path) -> None:
            if self._document.path and path.resolve() == self._document.path.resolve():
                raise FootpadError("that is the level's own file. Choose another name.")
            save_creature(self.draft.creature, path)

        if self._is_sound():
            suggested = self._document.save_folder / f"{slug(self.draft.creature.name)}.toml"
            text = "Any level or command can use a creature file. This level keeps a copy of its own."
            ask_where_to_save(self.app, "Save as a creature file", text, suggested, save)

    def _answer(self, command: Command) -> None:
        command()  # Each shuts the form itself, if it should.

    def _cancel(self) -> None:
        if not self.holds_back(nothing):
            self.app.pop()

    def _submit(self) -> None:
        if self._is_sound():
            try:
                self._accept(self.draft.creature)
            except FootpadError as error:
                self._trouble = theme.sentence(str(error))
            else:
                if self.app.scene is self:
                    self.app.pop()


def is_answer(dialog: Dialog, event: pygame.Event) -> bool:
    """Whether a key answers a dialog in which every other key is typed."""
    return dialog.app.keys.action(event, ("confirm", "back")) is not None
