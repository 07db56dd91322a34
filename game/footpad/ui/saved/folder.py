"""Where the user's own files are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def user_folder() -> Path:
    """FOOTPAD_HOME, or else the system's place for a program's data. It may not exist yet."""
    return Path(os.environ.get("FOOTPAD_HOME") or user_data_path("footpad", appauthor=False))
