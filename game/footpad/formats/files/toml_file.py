"""Reads our TOML files, and says on which line of one a fault lies."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from footpad import limits
from footpad.errors import FootpadError
from footpad.formats.files.disk import read_text
from footpad.rules.core.validation import Key, M, dotted, validate

FORMAT = 1

_HEADER = re.compile(r"\s*(\[\[?)([\w\-.\"' ]+)\]\]?\s*(?:#.*)?$")
_ASSIGNMENT = re.compile(r"([\w\-.\"' \t]+)=")


@dataclass(frozen=True, slots=True)
class TomlFile:
    """A table, with keys in small letters and without `format`, and where it came from."""

    label: str
    table: dict[str, Any]
    text: str = ""

    def line(self, key: Key) -> int | None:
        """The line that comes nearest to setting this key."""
        best, depth, in_string = None, 0, False
        header: Key = ()
        seen: Counter[Key] = Counter()
        for number, line in enumerate(self.text.split("\n"), 1):
            here: Key = ()
            if not in_string and (match := _HEADER.match(line)):
                header = _split(match[2])
                if match[1] == "[[":
                    seen[header] += 1
                    header += (seen[header] - 1,)
                here = header
            elif not in_string and (match := _ASSIGNMENT.match(line)):
                here = header + _split(match[1])
            shared = min(len(here), len(key))
            if shared > depth and here[:shared] == key[:shared]:
                best, depth = number, shared
            in_string ^= bool((line.count("'''") + line.count('"""')) % 2)
        return best

    def lines_of(self, key: Key, text: str) -> tuple[int, ...]:
        """The file's line for each line of a key's text. Empty if escapes keep them from matching."""
        start, lines, wanted = self.line(key), self.text.split("\n"), text.rstrip().split("\n")
        for first in range(start, min(start + 50, len(lines) - len(wanted) + 2)) if start else ():
            if all(each in line for each, line in zip(wanted, lines[first - 1 :], strict=False)):
                return tuple(range(first, first + len(wanted)))
        return (start,) if start and len(wanted) == 1 else ()

    def place(self, key: Key) -> str:
        """Such as `guard.toml, line 7, osr.hp`."""
        line = self.line(key)
        return ", ".join(filter(None, [self.label, f"line {line}" if line else "", dotted(key)]))

    def error(self, key: Key, complaint: str) -> FootpadError:
        """An error about one key, ready to raise."""
        return FootpadError(f"{self.place(key)}: {complaint}")

    def validate(self, model: type[M]) -> M:
        """The table as a model. Fixed words may be in any letter case."""
        return validate(model, self.table, self.place)


def _split(key: str) -> Key:
    return tuple(part.strip("\"' \t").lower() for part in key.split("."))


def read_toml(path: Path) -> TomlFile:
    """Read one of our files."""
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, label: str) -> TomlFile:
    """Read the text of one of our files. `label` names it in messages."""
    # Parsing takes about a second for each million values, so too many must be refused unparsed.
    if text.count(",") + text.count("\n") > limits.TOML_VALUES:
        raise FootpadError(f"{label}: past the limit of {limits.TOML_VALUES:,} values and lines in a file.")
    try:
        return from_table(tomllib.loads(text), label, text)
    except RecursionError:
        raise FootpadError(f"{label}: its lists or tables are nested too deeply.") from None
    except ValueError as error:
        raise FootpadError(f"{label}: this is not valid TOML: {error}.{_cure(str(error), text)}") from None


def _cure(complaint: str, text: str) -> str:
    """Name the usual causes, which come of pasting from a web page or a word processor."""
    number = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    if "\xa0" in line:
        return " That line has a no-break space: type an ordinary one."
    if line.lstrip().startswith("```"):
        return " Remove the ``` lines."
    if text.count("'''") % 2:
        return " A ''' is missing: one opens each script or map, and one closes it."
    if line.count("{") > line.count("}"):
        return " All that is between { and } must be on one line."
    if "Expected '='" in complaint and ":" in line:
        return " Write = in place of the colon."
    if "Invalid value" in complaint:
        return " Text needs straight quotes, and true and false small letters."
    return ""


def from_table(table: Mapping[str, Any], label: str, text: str = "") -> TomlFile:
    """Treat a table as one of our files: fold its keys to small letters, and check its `format`."""
    file = TomlFile(label, {}, text)
    file.table.update(_lower_keys(table, (), file))
    version = file.table.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise file.error(("format",), f"should be the number {FORMAT}, not {version!r:.40}.")
    if version > FORMAT:
        raise file.error(
            ("format",), f"format {version} is newer than this Footpad's, {FORMAT}. Update Footpad."
        )
    return file


def _lower_keys(value: Any, key: Key, file: TomlFile) -> Any:
    if isinstance(value, list | tuple):
        return [_lower_keys(item, (*key, index), file) for index, item in enumerate(value)]
    if not isinstance(value, Mapping):
        return value
    table: dict[str, Any] = {}
    for name, item in value.items():
        if name.lower() in table:
            raise file.error((*key, name.lower()), "is given twice, in different letter case. Keep one.")
        table[name.lower()] = _lower_keys(item, (*key, name.lower()), file)
    return table
