"""The panel that changes the selected thing, or else the level as a whole."""

import re
from collections.abc import Callable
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
from footpad.sim.stars import Star
from footpad.space.cells import LIGHTS
from footpad.text import how_many
from footpad.ui.board.sprites import look_of, sprite, stamp
from footpad.ui.dialogs.text_dialog import TextDialog
from footpad.ui.editor.cast.casting import open_form
from footpad.ui.editor.cast.creature_picker import CreaturePicker
from footpad.ui.editor.grid.scene import GridScene
from footpad.ui.editor.heist_rows import HeistRows
from footpad.ui.editor.long_edit import long_edit
from footpad.ui.editor.panel_rows import Change, PanelRows
from footpad.ui.editor.picker import PARTY_WAYS, Picker, brains, rulesets
from footpad.ui.editor.prompts import CUES, ask_for_prompt, checked_words
from footpad.ui.editor.workspace import Workspace
from footpad.ui.kit import theme
from footpad.ui.kit.widgets import Button, Ui
from footpad.ui.shell.shell import Shell

_OTHERS = {
    "Brain": "A patrol and a search together, such as staleness+team.",
    "Rules": "A file's path, from the level's folder.",
}
_ABOUT_MARKS = {
    "start": "The thief begins here.",
    "exit": "Reaching any exit with all the loot wins.",
    "loot": "All the loot is needed to win.",
    "optional": "A win does not need this loot. The star for all loot does.",
    "bells": "A sentry can ring the alarm here.",
    "crowd": "The thief passes for a bystander here.",
    "entrances": "This cell counts as an entrance, as a door does.",
}


class Inspector:
    """Draws the panel's rows from the top down. A new one is made for each frame."""

    def __init__(self, app: Shell, work: Workspace, ui: Ui, area: Rect) -> None:
        self._work, self._app, self._ui, self._rows = work, app, ui, PanelRows(ui, area)
        self._table, self._heist = work.source.table, HeistRows(self._rows, work.document, self._words)

    def draw(self) -> int:
        thing = self._work.selected
        if thing is None:
            self._level()
        elif thing.kind == "sentry":
            self._sentry(thing)
        else:
            self._rows.heading("optional loot" if thing.kind == "optional" else thing.kind.removesuffix("s"))
            self._other(thing)
            self._rows.buttons([Button("Remove", self._work.remove, "remove")])
        return self._rows.y

    def _level(self) -> None:
        table, (width, height) = self._table, self._work.source.size
        self._rows.heading("Level")
        self._words("Name", self._work.document.name, ("name",))
        self._words("About", table.about, ("about",))
        self._rows.choice("Light", LIGHTS, table.light, self._setter("light"))
        self._picker("Rules", table.rules, ("rules",), rulesets, self._check_rules)
        ask = partial(self._ask, "Size", "Width and height, in cells.", f"{width} x {height}", self._resize)
        self._rows.value("Size", f"{width} × {height}", ask)
        if table.picture:
            self._rows.value("Grid", "Line up with the picture", self._fit_grid)
        self._party()
        if notes := self._work.document.notes:
            self._rows.heading("About the import", gap=10)
            for note in notes:
                self._rows.note(note)
        self._kit()
        self._heist.ladder()
        self._par()
        self._prompts()
        self._rows.y += self._ui.px(10)
        self._rows.note("The wheel zooms and the right button pans. Drop a map on the window to open it.")

    def _fit_grid(self) -> None:
        self._work.preview.rest()
        self._app.push(GridScene(self._app, self._work.document))

    def _kit(self) -> None:
        table = self._table

        def carry(item: Item, count: float) -> None:
            others = [each for each in table.items if each != item]
            self._setter("items", default=[])([*others, *[item] * int(count)])

        self._rows.heading("Items", gap=8)
        self._rows.number("Stones", table.stones, 1, 99, self._setter("stones"))
        for item in get_args(Item):
            self._rows.number(theme.title(item), table.items.count(item), 1, 9, partial(carry, item))
        self._rows.buttons([self._switch("Starts in disguise", table.disguised, "disguised")])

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

        self._rows.heading("Stars", gap=8)
        goals = [(theme.title(star), star, getattr(par, star)) for star in get_args(Star) if star != "ticks"]
        self._rows.buttons([Button(label, partial(change, name, not on), on=on) for label, name, on in goals])
        about = "Ticks to win within. Leave it empty for no time to beat."
        ask = partial(self._ask, "Time to beat", about, str(par.ticks or ""), set_ticks)
        self._rows.value("Within", how_many(par.ticks, "tick") if par.ticks else "", ask)

    def _prompts(self) -> None:
        work = self._work

        def select(number: int) -> None:
            work.choose("select")
            work.selected = Thing("prompt", number)

        self._rows.heading("Prompts", gap=8)
        for number, prompt in enumerate(self._table.prompt):
            self._rows.value(theme.title(prompt.when), prompt.text, partial(select, number))
        self._rows.buttons([Button("Add a prompt", partial(ask_for_prompt, self._app, work, None))])

    def _prompt(self, number: int) -> None:
        prompt, document, key = self._table.prompt[number], self._work.document, ("prompt", number)

        def reword(text: str) -> None:
            self._setter(*key, "text")(checked_words(text))

        def set_cue(cue: str) -> None:
            document.apply(edits.set_cue(document.source, number, cue))

        def pick() -> None:
            self._app.push(Picker(self._app, "When is it shown?", CUES, prompt.when, "", set_cue))

        self._rows.note(prompt.text)
        self._rows.value("Words", "Change", partial(self._ask, "Prompt", "", prompt.text, reword))
        self._rows.value("When", theme.title(prompt.when), pick)
        if prompt.at:
            self._rows.number("Radius", prompt.radius, 0.5, 50, self._setter(*key, "radius"))

    def _party(self) -> None:
        self._rows.heading("Party", gap=8)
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

        self._rows.value("Checks", theme.title(way), pick)
        self._rows.note(PARTY_WAYS[way])

    def _sentry(self, thing: Thing) -> None:
        key, work = ("sentry", thing.number), self._work
        sentry = self._table.sentry[thing.number]
        stop, setter = sentry.route[thing.part], partial(self._setter, *key)
        self._rows.heading(f"Sentry {thing.number + 1}")
        self._words("Name", sentry.name or "", (*key, "name"))
        self._creature("Creature", sentry.creature, (*key, "creature"))
        self._picker("Brain", sentry.brain or DEFAULT, (*key, "brain"), brains, brain_spec)
        self._rows.direction("Facing", sentry.facing, setter("facing"))
        self._rows.number("Cone", sentry.cone, 15, 360, setter("cone"), "°")
        self._rows.number("Range", sentry.range, 1, 200, setter("range"))
        self._rows.number("Lantern", sentry.lantern, 0.5, 50, setter("lantern", default=0))
        pockets = [None, "loot", "key", *get_args(Item)]

        def fill(pocket: str | None) -> None:
            work.document.apply(work.source.set((*key, "key"), None).set((*key, "pocket"), pocket))

        self._rows.cycle("Pocket", pockets, sentry.pocket, theme.title(sentry.pocket or "empty"), fill)
        self._heist.sentry(thing.number)
        turns_back = sentry.mode == "back-and-forth"
        turn = partial(setter("mode"), None if turns_back else "back-and-forth")
        self._rows.buttons(
            [
                Button("Back and forth", turn, on=turns_back),
                self._switch("Asleep", sentry.asleep, *key, "asleep"),
            ]
        )

        def change_stop(name: str, value: object) -> None:
            work.document.apply(edits.change_waypoint(work.source, thing, name, value or None))

        def step(way: int) -> None:
            work.selected = thing._replace(part=(thing.part + way) % len(sentry.route))

        self._rows.heading("Patrol", gap=8)
        self._rows.stepper("Stop", f"{thing.part + 1} of {len(sentry.route)}", step, "‹›")
        self._rows.number("Wait", stop.wait, 1, 999, partial(change_stop, "wait"), " ticks")
        self._rows.direction("Looking", stop.face, partial(change_stop, "face"))
        self._rows.buttons(
            [
                Button("Add stops", work.lay_waypoints, on=work.laying),
                Button("Remove stop" if thing.part else "Remove sentry", work.remove),
            ]
        )

    def _other(self, thing: Thing) -> None:
        key, table = thing[:2], self._table
        if thing.kind == "lamp":
            self._rows.number(
                "Radius", table.lamp[thing.number].radius, 0.5, 50, self._setter(*key, "radius")
            )
            self._heist.lamp(thing.number)
            if table.light == "bright":
                self._rows.note("The level's light is bright, so lamps add nothing.")
            else:
                self._rows.note("The level's light, where no lamp reaches:")
            self._rows.choice("Light", LIGHTS, table.light, self._setter("light"))
        elif thing.kind == "ally":
            ally = table.ally[thing.number]
            self._creature("Creature", ally.creature, (*key, "creature"))
            self._rows.choice("Order", ("follow", "hold"), ally.order, self._setter(*key, "order"))
            self._party_way()
        elif thing.kind == "wall":
            wall, document = table.wall[thing.number], self._work.document

            def change_kind(kind: str) -> None:
                document.apply(document.source.set((*key, "open"), None).set((*key, "kind"), kind))

            self._rows.choice("Kind", ("wall", "door", "window"), wall.kind, change_kind)
            if wall.kind == "door":
                self._rows.buttons([self._switch("Starts open", wall.open, *key, "open")])
        elif thing.kind == "lock":
            self._heist.lock(thing.number)
        elif thing.kind == "prompt":
            self._prompt(thing.number)
        else:
            self._rows.note(_ABOUT_MARKS[thing.kind])
            if thing.kind == "exit":
                self._heist.exit((thing.number, thing.part))
            elif thing.kind == "start":
                self._creature("Player", table.player, ("player",))
                self._rows.direction("Facing", table.facing, self._setter("facing"))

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

    def _words(self, label: str, value: str, key: Key) -> None:
        change = self._setter(*key, default="")
        self._rows.value(
            label, value, partial(self._ask, label, "", value, lambda text: change(text.strip()))
        )

    def _creature(self, label: str, value: str | dict[str, Any], key: Key) -> None:
        ui, app, document, rect = self._ui, self._app, self._work.document, self._rows.row(label)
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

        self._rows.value(label, theme.title(shown), pick)
