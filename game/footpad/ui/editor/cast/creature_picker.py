"""Picking a creature by name: from the level's cast, the shipped ones, or a monster file."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from footpad.editing import cast_edits as cast
from footpad.editing.cast_edits import Reference
from footpad.editing.creature_draft import blank_creature, summary
from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.formats.creature.creatures import load_creature, shipped_creatures
from footpad.rules.core.creature import Creature
from footpad.ui.board.sprites import look_of, sprite, stamp
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.dialogs.text_dialog import PathDialog, typed_path
from footpad.ui.editor.cast.casting import open_form
from footpad.ui.editor.cast.form import is_answer
from footpad.ui.editor.cast.monster_files import open_monster_file, remembered_monsters
from footpad.ui.kit import theme
from footpad.ui.kit.line_edit import LineEdit
from footpad.ui.kit.widgets import SMALL, Button, Command, Scroll, Ui
from footpad.ui.shell.shell import Shell

_IN_LEVEL = "In this level"
_PARTY = "rogue", "paladin", "wizard", "ranger"
_LIST_HEIGHT = 470


class Candidate(NamedTuple):
    group: str
    creature: Creature
    reference: Reference | None
    """None for a monster, which is copied into the level when it is picked."""
    left_out: tuple[str, ...] = ()


class CreaturePicker(Dialog):
    """`give` returns the level with the creature in its part. `for_party` lists the ready party early."""

    width = 1040

    def __init__(
        self,
        app: Shell,
        title: str,
        document: Document,
        value: Reference | None,
        give: Callable[[Source, Reference], Source],
        for_party: bool = False,
    ) -> None:
        answers = [
            Button("New…", lambda: self._start_from(blank_creature())),
            Button("Open a monster file…", self._ask_for_monsters),
            Button("Other…", self._ask_for_path),
            Button("Cancel", app.pop, "back"),
        ]
        super().__init__(app, title, answers=answers)
        self._document, self._value, self._give, self._for_party = document, value, give, for_party
        self._search, self._list_scroll = LineEdit(), Scroll()
        self._all: list[Candidate] = []
        self._found: list[Candidate] = []
        self._cursor = self._room = 0
        self._follow_cursor, self._lost = False, ""
        self._gather()

    def commands(self) -> Mapping[str, Command]:
        return {
            "confirm": self._pick_at_cursor,
            "back": self.app.pop,
        }

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._open_dropped(Path(event.file))
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
            cursor = self._cursor + (1 if event.key == pygame.K_DOWN else -1)
            self._cursor, self._follow_cursor = max(0, min(cursor, len(self._found) - 1)), True
        elif event.type == pygame.TEXTINPUT or (event.type == pygame.KEYDOWN and not is_answer(self, event)):
            before = self._search.text
            self._search.take(event)
            if self._search.text != before:
                self._filter()
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        if self._gathered is not self._document.source:
            self._gather()
        self._room = ui.surface.height - ui.px(220)
        super().draw(ui)

    def body(self, ui: Ui, area: Rect) -> int:
        search = area.move_to(height=ui.px(32))
        self._search.draw(ui, search, "Type a name to search")
        view = Rect(
            area.x, search.bottom + ui.px(6), area.width - ui.px(8), min(ui.px(_LIST_HEIGHT), self._room)
        )
        with ui.scrolling(view, self._list_scroll) as top:
            y, group = top, ""
            for number, candidate in enumerate(self._found):
                if candidate.group != group:
                    y, group = (
                        ui.heading(candidate.group, (view.x, y + ui.px(4)), view.width),
                        candidate.group,
                    )
                row = Rect(view.x, y, view.width, ui.px(28))
                if number == self._cursor and self._follow_cursor:
                    self._list_scroll.reveal(view, row.inflate(0, ui.px(48)))
                    self._follow_cursor = False
                if row.colliderect(view):
                    self._draw_row(ui, row, candidate, number == self._cursor)
                y = row.bottom + ui.px(2)
            none = "No creature has that name. Open a monster file, or make a new one." * (not self._found)
            y = ui.paragraph(f"{none} {self._lost}".strip(), (view.x, y + ui.px(4)), view.width, theme.MUTED)
            self._list_scroll.height = y - top
        return view.bottom

    def _draw_row(self, ui: Ui, row: Rect, candidate: Candidate, at_cursor: bool) -> None:
        creature, reference = candidate.creature, candidate.reference
        ui.box(
            row,
            theme.HOVER if at_cursor or ui.hovering(row) else theme.CARD,
            theme.TEAL if at_cursor else None,
        )
        ui.spot(row, creature.name, partial(self._pick, candidate))
        stamp(ui.surface, sprite(look_of(creature), ui.px(30), 90), (row.x + ui.px(18), row.centery))
        right = row.right
        for label, command in self._actions(candidate).items():
            button = row.inflate(0, -ui.px(4)).move_to(width=ui.button_width(label)).move_to(right=right - 2)
            ui.button(button, label, command)
            ui.spot(button, f"{label} {creature.name}", command)
            right = button.x
        chosen = reference is not None and cast.same(reference, self._value)
        ui.text(
            creature.name, (row.x + ui.px(40), row.centery), bold=chosen, anchor="midleft", width=ui.px(170)
        )
        x = row.x + ui.px(216)
        ui.text(summary(creature), (x, row.centery), theme.MUTED, SMALL, anchor="midleft", width=right - x)

    def _actions(self, candidate: Candidate) -> dict[str, Command]:
        document, (group, creature, reference, _) = self._document, candidate
        actions: dict[str, Command] = {"Copy": partial(self._start_from, creature)}
        if group == _IN_LEVEL:
            actions["Edit"] = partial(open_form, self.app, document, creature, reference)
            number = cast.cast_number(document.source, reference)
            if number is not None and not cast.played_by(document.source, reference):
                actions["Remove"] = lambda: document.apply(document.source.delete(("cast", number)))
        return actions

    def _gather(self) -> None:
        self._gathered = self._document.source
        self._all = list(self._candidates())
        self._filter()

    def _candidates(self) -> Iterator[Candidate]:
        here = cast.loaded(self._document.source, self._document.folder)
        yield from (Candidate(_IN_LEVEL, creature, reference) for reference, creature in here)
        files = remembered_monsters(self.app)
        self._lost = " ".join(f"{path} can no longer be read." for path, found in files.items() if not found)
        monsters = [
            Candidate(path.name, monster.creature, None, monster.left_out)
            for path, found in files.items()
            for monster in found
            if not any(monster.creature == creature for _, creature in here)
        ]
        names = [name for name in shipped_creatures() if not any(cast.same(name, key) for key, _ in here)]
        names.sort(key=lambda name: _PARTY.index(name) if self._for_party and name in _PARTY else len(_PARTY))
        yield from (Candidate("Comes with Footpad", load_creature(name), name) for name in names)
        yield from monsters

    def _filter(self) -> None:
        """The groups keep their order, and Enter takes the name that fits best: goblin before hobgoblin."""
        typed = " ".join(words := self._search.text.casefold().split())

        def misfit(number: int) -> tuple[bool, bool]:
            name = self._found[number].creature.name.casefold()
            return name != typed, not name.startswith(typed)

        self._found = [each for each in self._all if all(w in each.creature.name.casefold() for w in words)]
        self._cursor = min(range(len(self._found)), key=misfit, default=0)
        if not typed and self._value is not None:
            chosen = (n for n, each in enumerate(self._found) if cast.same(self._value, each.reference))
            self._cursor = next(chosen, 0)
        self._list_scroll.offset, self._follow_cursor = 0, True

    def _pick_at_cursor(self) -> None:
        if self._found:
            self._pick(self._found[self._cursor])

    def _pick(self, candidate: Candidate) -> None:
        source, reference = self._document.source, candidate.reference
        if reference is None:
            source, reference = cast.keep(source, candidate.creature, self._document.folder)
        self._finish(source, reference)
        if candidate.left_out:
            self.app.toast(f"Left out of the {candidate.creature.name}: {', '.join(candidate.left_out)}.")

    def _finish(self, source: Source, reference: Reference) -> None:
        self._document.apply(self._give(source, reference))
        self.app.pop_to(self)
        self.app.pop()

    def _start_from(self, creature: Creature) -> None:
        open_form(self.app, self._document, creature, then=self._finish)

    def _open_dropped(self, path: Path) -> None:
        if path.suffix.lower() == ".json":
            self._open_monsters(path)
        else:
            self._pick(Candidate("", load_creature(path), None))

    def _open_monsters(self, path: Path) -> None:
        open_monster_file(self.app, path)
        self._gather()
        first = (n for n, each in enumerate(self._found) if each.group == path.name)
        if not self._search.text:
            self._cursor = next(first, 0)
            self._list_scroll.offset = self._cursor * self.app.ui.px(30)
            self._list_scroll.height = len(self._found) * self.app.ui.px(32)

    def _ask_for_monsters(self) -> None:
        def accept(text: str) -> None:
            self._open_monsters(typed_path(text))

        text = "Drop a JSON file of 5e monsters on this window, or type its path. It is remembered."
        self.app.push(PathDialog(self.app, "Open a monster file", text, "", accept))

    def _ask_for_path(self) -> None:
        def accept(text: str) -> None:
            load_creature(text.strip(), self._document.folder)
            self.app.soon(lambda: self._finish(self._document.source, text.strip()))

        text = "A creature file's path, from the level's folder. The level reads it each time it is opened."
        self.app.push(PathDialog(self.app, self.title, text, "", accept))

    def _answer(self, command: Command) -> None:
        command()  # The list stays open beneath whatever a button opens.
