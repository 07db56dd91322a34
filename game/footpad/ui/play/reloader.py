"""Watches the files of the level in play and of its rules."""

from collections.abc import Callable, Sequence
from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.files.disk import stamp_of
from footpad.formats.importers.by_suffix import is_importable
from footpad.formats.level.levels import load_level
from footpad.formats.ruleset.rulesets import load_ruleset
from footpad.rules.core.ruleset import Ruleset
from footpad.sim.setup.level import Level
from footpad.ui.dialogs.dialog import Dialog
from footpad.ui.kit import theme
from footpad.ui.shell.shell import Shell

_POLL_SECONDS = 0.5


class Reloader:
    """A changed level starts afresh. Changed rules go to `change_rules`, and play goes on under them."""

    def __init__(self, app: Shell, level: Level, change_rules: Callable[[Ruleset], None]) -> None:
        self._app, self._level, self._change_rules = app, level, change_rules
        self._rules, self._waited = level.rules, 0.0
        self._stamps = _stamps(self._files)

    @property
    def _level_file(self) -> Path | None:
        return None if self._level.file is None or is_importable(self._level.file) else self._level.file

    @property
    def _files(self) -> list[Path]:
        return [*filter(None, [self._level_file]), *self._rules.files]

    def interrupts(self, seconds: float) -> bool:
        """Let time pass. True if another scene is now on top."""
        scene = self._app.scene
        self._waited += seconds
        if self._waited >= _POLL_SECONDS:
            self._waited = 0
            self._poll()
        return self._app.scene is not scene

    def _poll(self) -> None:
        files = self._files
        stamps, before = _stamps(files), self._stamps
        if None in stamps or stamps == before:
            return
        self._stamps = stamps
        try:
            self._reload()
        except FootpadError as error:
            what = "level" if self._level_file and stamps[0] != before[0] else "ruleset"
            self._app.push(_BrokenDialog(self._app, files, what, str(error)))

    def _reload(self) -> None:
        app, old = self._app, self._rules
        level = load_level(self._level_file, app.overrides) if self._level_file else None
        if level and level.source != self._level.source:
            app.pop()
            app.play_level(level)
            app.toast("Restarted, because the level's file changed")
            return
        rules = level.rules if level else load_ruleset(old.files[0], app.overrides).on_level(old.level_party)
        if rules != old:
            self._change_rules(rules)
            app.toast("The rules were read again from their file")
        self._rules = rules
        if rules.files != old.files:
            self._stamps = _stamps(self._files)


def _stamps(files: Sequence[Path]) -> list[object]:
    return [stamp_of(path) for path in files]


class _BrokenDialog(Dialog):
    """It closes by itself when a file is saved again."""

    def __init__(self, app: Shell, files: Sequence[Path], what: str, error: str) -> None:
        text = f"{error}\nPlay goes on with the {what} as it was."
        super().__init__(app, f"The {what}'s file is broken", text, colour=theme.BAD)
        self._files, self._stamps = files, _stamps(files)

    def update(self, seconds: float) -> None:
        if _stamps(self._files) != self._stamps:
            self.app.pop()
