"""The inspector's rows for the alarm ladder, locks and keys."""

from collections.abc import Callable
from functools import partial

from footpad import limits
from footpad.editing import ladder_edits
from footpad.editing.document import Document
from footpad.editing.level_source import Source
from footpad.rules.core.validation import Key
from footpad.rules.core.world import LOUDEST
from footpad.space.cells import Cell
from footpad.ui.editor.panel_rows import Change, PanelRows
from footpad.ui.kit.widgets import Button


class HeistRows:
    """`words` draws a row of text that can be changed, from its label, its value and its key."""

    def __init__(self, rows: PanelRows, document: Document, words: Callable[[str, str, Key], None]) -> None:
        self._rows, self._document, self._words, self._table = rows, document, words, document.source.table

    def ladder(self) -> None:
        rows, table = self._rows, self._table
        rows.heading("Alarm ladder", gap=8)
        for number, rung in enumerate(table.rung):
            self._words(f"Rung {number + 1}", rung.name or "", ("rung", number, "name"))
            wake = partial(self._set, ("rung", number, "wake"), not rung.wake)
            rows.buttons([Button("Sleepers wake", wake, on=rung.wake)])
        buttons = [Button("Add a rung", partial(self._apply, ladder_edits.add_rung))]
        buttons *= len(table.rung) < limits.RUNGS
        if table.rung:
            every = table.alarm.every if table.alarm else 0
            rows.number("Every", every, 10, limits.WAIT_TICKS, self._set_clock, " ticks")
            rows.note(
                "Time raises it that often, or never if 0. Select a sentry, lamp or exit to give it a rung."
            )
            buttons.append(Button("Remove one", partial(self._apply, ladder_edits.remove_top_rung)))
        rows.buttons(buttons)

    def sentry(self, number: int) -> None:
        sentry, key = self._table.sentry[number], ("sentry", number)
        if sentry.pocket == "key":
            self._words("Key", sentry.key, (*key, "key"))
        self._rung("Arrives", sentry.rung, "at the start", partial(self._set, (*key, "rung")))
        if sentry.reroute:
            self._rows.note(
                f"On rung {sentry.reroute.rung} it takes up the red patrol, which the file gives."
            )

    def lamp(self, number: int) -> None:
        change = partial(self._set, ("lamp", number, "rung"))
        self._rung("Lit", self._table.lamp[number].rung, "at the start", change)

    def exit(self, cell: Cell) -> None:
        def change(rung: int) -> None:
            self._apply(partial(ladder_edits.set_shutting, cell=cell, number=rung))

        self._rung("Shuts", ladder_edits.shutting(self._document.source, cell), "never", change)

    def lock(self, number: int) -> None:
        rows, lock, document = self._rows, self._table.lock[number], self._document

        def change(name: str, least: int, value: int) -> None:
            document.apply(document.source.set(("lock", number, name), max(least, value)))

        rows.note("Put a key in a sentry's pocket. With several, give each key its lock's name.")
        self._words("Key", lock.key, ("lock", number, "key"))
        rows.number("Forcing", lock.ticks, 1, limits.LOCK_TICKS, partial(change, "ticks", 1), " ticks")
        rows.number("Noise", lock.noise, 1, LOUDEST, partial(change, "noise", 0), " cells")

    def _rung(self, label: str, rung: int, none: str, change: Change) -> None:
        if top := max(rung, len(self._table.rung)):
            self._rows.cycle(label, list(range(top + 1)), rung, f"on rung {rung}" if rung else none, change)

    def _set_clock(self, ticks: int) -> None:
        if self._table.alarm:
            self._set(("alarm", "every"), ticks)
        elif ticks:
            self._set(("alarm",), {"every": ticks})

    def _set(self, key: Key, value: object) -> None:
        self._apply(lambda source: source.set(key, value or None))

    def _apply(self, edit: Callable[[Source], Source]) -> None:
        self._document.apply(edit(self._document.source))
