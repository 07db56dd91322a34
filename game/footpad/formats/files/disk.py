"""Reading a file within the limits, and saving one whole or not at all."""

import os
from collections.abc import Iterator
from pathlib import Path

from footpad import limits
from footpad.errors import FootpadError
from footpad.formats.files.inputs import note_input


def read_bytes(path: Path) -> bytes:
    """A file's bytes, if it is within the size limit."""
    try:
        if not path.is_file():
            raise FootpadError(
                f"{path}: {'this is not a file' if path.exists() else 'there is no such file'}."
            )
        if path.stat().st_size > limits.FILE_BYTES:
            raise FootpadError(f"{path}: past the limit of {limits.FILE_BYTES // 2**20} MB for a file.")
        note_input(path)
        return path.read_bytes()
    except OSError as error:
        raise FootpadError(f"{path}: cannot be read: {error.strerror}.") from None


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with every line ending in a newline alone."""
    try:
        return read_bytes(path).decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FootpadError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def stamp_of(path: Path | None) -> object:
    """A value that changes whenever the file does. None if there is no file."""
    try:
        status = path.stat() if path else None
    except (OSError, ValueError):  # The second is for a NUL in the name.
        return None
    return status and (status.st_mtime_ns, status.st_size, status.st_ino)


def save_atomically(path: Path, content: bytes | str | Iterator[bytes]) -> None:
    """Write the whole file, which may come in pieces, or leave the old one as it was."""
    content = content.encode() if isinstance(content, str) else content
    real = Path(os.path.realpath(path))
    draft = real.parent / f".{real.name[:100]}.{os.getpid()}.tmp"
    try:
        with draft.open("wb") as file:
            try:
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                if real.is_file():
                    draft.chmod(real.stat().st_mode)
                draft.replace(real)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise FootpadError(f"{path}: cannot be saved: {error.strerror}. Nothing was changed.") from None
