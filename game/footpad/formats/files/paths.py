"""Paths as our files hold them."""

import os
from pathlib import Path


def path_from(folder: Path, path: Path) -> str:
    """How a file in `folder` names an absolute path: relatively, unless it is on another drive."""
    folder = folder.resolve()
    return Path(os.path.relpath(path, folder) if folder.anchor == path.anchor else path).as_posix()


def path_at(folder: Path | None, name: str) -> Path:
    """What a file in `folder` means by a path, which may have been written on Windows."""
    return (folder or Path()) / name.replace("\\", "/")
