"""The finished chunks of a batch, kept on disk until the batch is done."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from footpad.errors import FootpadError

Record = dict[str, Any]
"""What one run found, as JSON values. A run that failed has only `error`."""


class Journal:
    """A line for each chunk, in order. A line that is torn, damaged or repeated is passed over."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Iterator[list[Record]]:
        expected = 0
        with suppress(OSError), self.path.open("rb") as file:
            for line in file:
                try:
                    number, records = json.loads(zlib.decompress(b64decode(line)))
                except (ValueError, zlib.error):
                    continue
                if number == expected:
                    expected += 1
                    yield records

    def add(self, number: int, records: list[Record]) -> None:
        line = b64encode(zlib.compress(json.dumps([number, records]).encode(), 1))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n" + line)
        except OSError as error:
            raise FootpadError(
                f"{self.path}: finished runs cannot be kept here: {error.strerror}. "
                "Set FOOTPAD_CACHE to a folder that can be written."
            ) from None

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
