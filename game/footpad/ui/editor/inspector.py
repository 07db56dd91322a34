"""The panel that changes the selected thing, or else the level as a whole."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, get_args

from pygame import Rect

from footpad.brains.registry import DEFAULT, brain_spec
from footpad.editing import cast_edits as cast
from footpad.editing import level_edits as edits
from footpad.editing.level_edits import Thing
from footpad.editing.level_source import Source
from footpad.editing.reframing import check_sides, resize
from footpad.errors import FootpadError
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.validation import Key
from footpad.sim.setup.cast import Item
from footpad.space.cells import DIRECTIONS, LIGHTS
from footpad.ui.board.sprites import look_of, sprite, stamp
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.editor.cast.casting import open_form
from footpad.ui.editor.cast.creature_picker import CreaturePicker
from footpad.ui.editor.grid.scene import GridScene
from footpad.ui.editor.long_edit import long_edit
from footpad.ui.editor.picker import PARTY_WAYS, Picker, brains, rulesets
from footpad.ui.editor.prompts import CUES, ask_for_prompt, checked_words
from footpad.ui.editor.workspace import Workspace
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import SMALL, Button, Command, Ui
from footpad.ui.shell.shell import Shell

Change = Callable[[Any], object]
_OTHERS = {
    "Brain": "A patrol and a search together, such as staleness+team.",
    "Rules": "A file's path, from the level's folder.",
}
_ABOUT_MARKS = {
    "start": "The thief begins here.",
    "exit": "Reaching any exit with all the loot wins.",
    "loot": "All the loot is needed to win.",
    "bells": "A sentry can ring the alarm here.",
    "crowd": "The thief passes for a bystander here.",
    "entrances": "This cell counts as an entrance, as a door does.",
}


class Inspector:
    """Draws the panel's rows from the top down. A new one is made for each frame."""

    def __init__(self, app: Shell, work: Workspace, ui: Ui, area: Rect) -> None:
        self._work, self._app, self._ui, self._area, self._y = work, app, ui, area, area.y
        self._table = work.source.table

    def draw(self) -> int:
        thing = self._work.selected
        if thing is None:
            self._level()
        elif thing.kind == "sentry":
            self._sentry(thing)
        else:
            self._heading(thing.kind.removesuffix("s"))
            self._other(thing)
            self._buttons([Button("Remove", self._work.remove, "remove")])
        return self._y

    def _level(self) -> None:
        table, (width, height) = self._table, self._work.source.size
        self._heading("Level")
        self._words("Name", self._work.document.name, ("name",))
        self._words("About", table.about, ("about",))
        self._choice("Light", LIGHTS, table.light, self._setter("light"))
        self._picker("Rules", table.rules, ("rules",), rulesets, self._check_rules)
        ask = partial(self._ask, "Size", "Width and height, in cells.", f"{width} x {height}", self._resize)
        self._value("Size", f"{width} × {height}", ask)
        if table.picture:
            self._value("Grid", "Line up with the picture", self._fit_grid)
        self._party()
        if notes := self._work.document.notes:
            self._heading("About the import", gap=10)
            for note in notes:
                self._note(note)
        self._kit()
        self._par()
        self._prompts()
        self._y += self._ui.px(10)
        self._note("The wheel zooms and the right button pans. Drop a map on the window to open it.")

    def _fit_grid(self) -> None:
        self._work.preview.rest()
        self._app.push(GridScene(self._app, self._work.document))

    def _kit(self) -> None:
        table = self._table

        def carry(item: Item, count: float) -> None:
            others = [each for each in table.items if each != item]
            self._setter("items", default=[])([*others, *[item] * int(count)])

        self._heading("Items", gap=8)
        self._number("Stones", table.stones, 1, 99, self._setter("stones"))
        for item in get_args(Item):
            self._number(theme.title(item), table.items.count(item), 1, 9, partial(carry, item))
        self._buttons([self._switch("Starts in disguise", table.disguised, "disguised")])

    def _par(self) -> None:
        par, document = self._table.par, self._work.document

        def change(name: str, value: object) -> None:
            source = document.source
            if source.get(("par",)) is not None:
                document.apply(source.set(("par", name), value or None))
            elif value:
                document.apply(source.set(("par",), {name: value}))

        def set_ticks(text: str) -> None:
            if not re.fullmatch(r"[0-9]{0,7}", text.strip()):
                raise FootpadError("give a whole number of ticks, or nothing for no time to beat.")
            change("ticks", int(text.strip() or 0))

        self._heading("Par", gap=8)
        goals = ("Ghost", "ghost", par.ghost), ("No kills", "no_kills", par.no_kills)
        self._buttons([Button(label, partial(change, name, not on), on=on) for label, name, on in goals])
        about = "Ticks to win within. Leave it empty for no time to beat."
        ask = partial(self._ask, "Time to beat", about, str(par.ticks or ""), set_ticks)
        self._value("Within", f"{par.ticks} ticks" if par.ticks else "", ask)

    def _prompts(self) -> None:
        work = self._work

        def select(number: int) -> None:
            work.choose("select")
            work.selected = Thing("prompt", number)

        self._heading("Prompts", gap=8)
        for number, prompt in enumerate(self._table.prompt):
            self._value(theme.title(prompt.when), prompt.text, partial(select, number))
        self._buttons([Button("Add a prompt", partial(ask_for_prompt, self._app, work, None))])

    def _prompt(self, number: int) -> None:
        prompt, document, key = self._table.prompt[number], self._work.document, ("prompt", number)

        def reword(text: str) -> None:
            self._setter(*key, "text")(checked_words(text))

        def set_cue(cue: str) -> None:
            document.apply(edits.set_cue(document.source, number, cue))

        def pick() -> None:
            self._app.push(Picker(self._app, "When is it shown?", CUES, prompt.when, "", set_cue))

        self._note(prompt.text)
        self._value("Words", "Change", partial(self._ask, "Prompt", "", prompt.text, reword))
        self._value("When", theme.title(prompt.when), pick)
        if prompt.at:
            self._number("Radius", prompt.radius, 0.5, 50, self._setter(*key, "radius"))

    def _party(self) -> None:
        self._heading("Party", gap=8)
        self._creature("Player", self._table.player, ("player",))
        for number, ally in enumerate(self._table.ally):
            self._creature(f"Ally {number + 1}", ally.creature, ("ally", number, "creature"))
        if self._table.ally:
            self._party_way()

    def _party_way(self) -> None:
        document, showing = self._work.document, self._work.preview.showing
        way = showing.sketch.level.rules.world.party if showing else self._table.party or "unseen"

        def accept(chosen: str) -> None:
            document.apply(cast.set_party(document.source, chosen, document.folder))

        def pick() -> None:
            self._app.push(Picker(self._app, "How the party sneaks", PARTY_WAYS, way, "", accept))

        self._value("Checks", theme.title(way), pick)
        self._note(PARTY_WAYS[way])

    def _sentry(self, thing: Thing) -> None:
        key, work = ("sentry", thing.number), self._work
        sentry = self._table.sentry[thing.number]
        stop, setter = sentry.route[thing.part], partial(self._setter, *key)
        self._heading(f"Sentry {thing.number + 1}")
        self._words("Name", sentry.name or "", (*key, "name"))
        self._creature("Creature", sentry.creature, (*key, "creature"))
        self._picker("Brain", sentry.brain or DEFAULT, (*key, "brain"), brains, brain_spec)
        self._direction("Facing", sentry.facing, setter("facing"))
        self._number("Cone", sentry.cone, 15, 360, setter("cone"), "°")
        self._number("Range", sentry.range, 1, 200, setter("range"))
        self._number("Lantern", sentry.lantern, 0.5, 50, setter("lantern", default=0))
        pockets = [None, "loot", *get_args(Item)]
        self._cycle("Pocket", pockets, sentry.pocket, theme.title(sentry.pocket or "empty"), setter("pocket"))
        turns_back = sentry.mode == "back-and-forth"
        turn = partial(setter("mode"), None if turns_back else "back-and-forth")
        self._buttons(
            [
                Button("Back and forth", turn, on=turns_back),
                self._switch("Asleep", sentry.asleep, *key, "asleep"),
            ]
        )

        def change_stop(name: str, value: object) -> None:
            work.document.apply(edits.change_waypoint(work.source, thing, name, value or None))

        def step(way: int) -> None:
            work.selected = thing._replace(part=(thing.part + way) % len(sentry.route))

        self._heading("Patrol", gap=8)
        self._stepper("Stop", f"{thing.part + 1} of {len(sentry.route)}", step, "‹›")
        self._number("Wait", stop.wait, 1, 999, partial(change_stop, "wait"), " ticks")
        self._direction("Looking", stop.face, partial(change_stop, "face"))
        self._buttons(
            [
                Button("Add stops", work.lay_waypoints, on=work.laying),
                Button("Remove stop" if thing.part else "Remove sentry", work.remove),
            ]
        )

    def _other(self, thing: Thing) -> None:
        key, table = thing[:2], self._table
        if thing.kind == "lamp":
            self._number("Radius", table.lamp[thing.number].radius, 0.5, 50, self._setter(*key, "radius"))
            if table.light == "bright":
                self._note("The level's light is bright, so lamps add nothing.")
                self._choice("Light", LIGHTS, table.light, self._setter("light"))
        elif thing.kind == "ally":
            ally = table.ally[thing.number]
            self._creature("Creature", ally.creature, (*key, "creature"))
            self._choice("Order", ("follow", "hold"), ally.order, self._setter(*key, "order"))
            self._party_way()
        elif thing.kind == "wall":
            wall, document = table.wall[thing.number], self._work.document

            def change_kind(kind: str) -> None:
                document.apply(document.source.set((*key, "open"), None).set((*key, "kind"), kind))

            self._choice("Kind", ("wall", "door", "window"), wall.kind, change_kind)
            if wall.kind == "door":
                self._buttons([self._switch("Starts open", wall.open, *key, "open")])
        elif thing.kind == "prompt":
            self._prompt(thing.number)
        else:
            self._note(_ABOUT_MARKS[thing.kind])
            if thing.kind == "start":
                self._creature("Player", table.player, ("player",))
                self._direction("Facing", table.facing, self._setter("facing"))

    def _setter(self, *key: str | int, default: object = None) -> Change:
        document = self._work.document
        return lambda value: document.apply(document.source.set(key, None if value == default else value))

    def _switch(self, label: str, on: bool, *key: str | int) -> Button:
        return Button(label, partial(self._setter(*key), None if on else True), on=on)

    def _resize(self, text: str) -> None:
        if not (size := re.fullmatch(r"\s*(\d{1,9})\s*[x×,* ]\s*(\d{1,9})\s*", text.lower())):
            raise FootpadError("give two whole numbers, such as 30 x 20.")
        width, height = int(size[1]), int(size[2])
        check_sides(width, height)
        edit = partial(resize, width=width, height=height)
        self._app.soon(partial(long_edit, self._app, self._work.document, edit))

    def _check_rules(self, name: str) -> None:
        load_ruleset(name, folder=self._work.document.folder)

    def _ask(self, title: str, text: str, value: str, accept: Change) -> None:
        self._app.push(TextDialog(self._app, title, text, value, accept))

    # Kinds of row

    def _heading(self, text: str, gap: int = 0) -> None:
        self._y = self._ui.heading(text, (self._area.x, self._y + self._ui.px(gap)))

    def _note(self, text: str) -> None:
        ui = self._ui
        self._y = ui.paragraph(text, (self._area.x, self._y), self._area.width, theme.MUTED, SMALL) + ui.px(5)

    def _buttons(self, buttons: list[Button]) -> None:
        self._y = self._ui.buttons(self._area.move_to(y=self._y), buttons) + self._ui.px(4)

    def _row(self, label: str) -> Rect:
        ui, indent = self._ui, self._ui.px(64)
        rect = Rect(self._area.x + indent, self._y, self._area.width - indent, ui.px(26))
        ui.text(label, (self._area.x, rect.centery), theme.MUTED, 13, anchor="midleft")
        self._y = rect.bottom + ui.px(4)
        return rect

    def _value(self, label: str, value: str, command: Command) -> None:
        rect = self._row(label)
        self._ui.button(rect, value or "(none)", command)
        self._ui.spot(rect, label, command)

    def _words(self, label: str, value: str, key: Key) -> None:
        change = self._setter(*key, default="")
        self._value(label, value, partial(self._ask, label, "", value, lambda text: change(text.strip())))

    def _choice(self, label: str, options: Iterable[str], value: str, change: Change) -> None:
        ui, rect, options = self._ui, self._row(label), list(options)
        spare = (rect.width - sum(map(ui.button_width, map(theme.title, options)))) // len(options)
        for option in options:
            rect.width = ui.button_width(theme.title(option)) + spare - 2
            ui.button(rect.copy(), theme.title(option), partial(change, option), on=option == value)
            rect.x = rect.right + 3

    def _stepper(self, label: str, shown: str, step: Callable[[int], object], signs: str = "–+") -> None:
        ui, rect = self._ui, self._row(label)
        less = rect.move_to(width=ui.px(32))
        for way, sign, button in (-1, signs[0], less), (1, signs[1], less.move_to(right=rect.right)):
            ui.button(button, sign, partial(step, way))
            ui.spot(button, f"{label} {sign}", partial(step, way))
        ui.text(shown, rect.center, size=13, anchor="center")

    def _number(
        self, label: str, value: float, by: float, most: float, change: Change, unit: str = ""
    ) -> None:
        def step(way: int) -> None:
            change(min(max(value + way * by, 0), max(most, value)))

        self._stepper(label, f"{value:g}{unit.removesuffix('s') if value == 1 else unit}", step)

    def _direction(self, label: str, value: str | None, change: Change) -> None:
        self._cycle(label, [None, *DIRECTIONS], value, value.upper() if value else "as it walks", change)

    def _cycle(self, label: str, values: list[Any], value: object, shown: str, change: Change) -> None:
        self._stepper(
            label, shown, lambda way: change(values[(values.index(value) + way) % len(values)]), "‹›"
        )

    def _creature(self, label: str, value: str | dict[str, Any], key: Key) -> None:
        ui, app, document, rect = self._ui, self._app, self._work.document, self._row(label)
        creature = next((each for reference, each in self._work.cast if cast.same(reference, value)), None)

        def give(source: Source, chosen: cast.Reference) -> Source:
            return source.set(key, chosen)

        def pick() -> None:
            self._work.preview.rest()  # The solver's thread would slow the typing.
            app.push(CreaturePicker(app, label, document, value, give, for_party=key[0] != "sentry"))

        def change() -> None:
            assert creature
            self._work.preview.rest()
            open_form(app, document, creature, value)

        if creature:
            edit = rect.move_to(width=ui.button_width("Edit")).move_to(right=rect.right)
            rect.width -= edit.width + 3
            ui.button(edit, "Edit", change)
            ui.spot(edit, f"Edit {creature.name}", change)
        ui.box(rect, theme.HOVER if ui.hovering(rect) else theme.CARD)
        if creature:
            stamp(ui.surface, sprite(look_of(creature), ui.px(28), 90), (rect.x + ui.px(16), rect.centery))
        shown = creature.name if creature else value if isinstance(value, str) else "(cannot be read)"
        at, width = (rect.x + ui.px(34), rect.centery), rect.width - ui.px(36)
        ui.text(shown, at, size=13, anchor="midleft", width=width)
        ui.spot(rect, label, pick)

    def _picker(
        self,
        label: str,
        value: str | dict[str, Any],
        key: Key,
        options: Callable[[], dict[str, str]],
        check: Change,
    ) -> None:
        shown = value if isinstance(value, str) else f"{value.get('name', 'custom')} (from the file)"

        def accept(name: str) -> None:
            check(name.strip())
            self._setter(*key)(name.strip())

        def pick() -> None:
            self._app.push(Picker(self._app, label, options(), value, _OTHERS[label], accept))

        self._value(label, theme.title(shown), pick)
