"""What the user has chosen in the settings dialog: settings.toml."""

from pydantic import Field, field_validator

from footpad.errors import unknown
from footpad.ui.kit.keys import BINDINGS, is_key
from footpad.ui.saved.file import SavedTable

TEXT_SCALES = 0.9, 1.3


class UserSettings(SavedTable):
    text_scale: float = Field(1.0, ge=TEXT_SCALES[0], le=TEXT_SCALES[1])
    full_screen: bool = False
    mute: bool = False
    show_rolls: bool = True
    keys: dict[str, list[str]] = Field(default_factory=dict)
    """Only the actions that are not on their usual keys."""
    monster_files: list[str] = Field(default_factory=list, exclude_if=lambda paths: not paths)
    """Those that were opened in the editor, the latest first."""
    recent_files: list[str] = Field(default_factory=list, exclude_if=lambda paths: not paths)
    """Levels and maps that were opened or saved, the latest first."""

    @field_validator("keys")
    @classmethod
    def _real_keys(cls, keys: dict[str, list[str]]) -> dict[str, list[str]]:
        for action, names in keys.items():
            if action not in BINDINGS:
                raise ValueError(unknown("action", action, BINDINGS))
            if wrong := [name for name in names if not is_key(name.lower())]:
                raise ValueError(f"{action}: there is no key {wrong[0][:40]!r}. Write one as in shift+f2")
        return {action: [name.lower() for name in names] for action, names in keys.items()}
