"""Maps from the Moving AI pathfinding benchmarks."""

import re
from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.files.disk import read_text
from footpad.formats.importers.ascii_map import check_size
from footpad.formats.importers.draft import Draft

# Ground (. G) and swamp (S) can be walked. Out of bounds (@ O), trees (T) and water (W) cannot.
_TERRAIN = str.maketrans(".GS@OTW", "..~###=")
_UNKNOWN = re.compile("[^.GS@OTW]")


def read_moving_ai(path: Path) -> Draft:
    text = read_text(path).upper()
    end = re.search(r"^[ \t]*MAP[ \t]*$", text[:2000], re.MULTILINE)
    header = dict(re.findall(r"(HEIGHT|WIDTH)\s+(\d{1,9})\s", text[: end.start()] if end else ""))
    if not end or len(header) < 2 or not all(map(int, header.values())):
        raise FootpadError(
            "not a Moving AI map, which starts with the lines 'type octile', 'height H', 'width W' and 'map'."
            " A map drawn in Footpad's own characters goes in a .txt file."
        )
    width, height = int(header["WIDTH"]), int(header["HEIGHT"])
    check_size(width, height)

    lines = enumerate(text[end.end() :].split("\n"), text.count("\n", 0, end.end()) + 1)
    rows = {number: line.strip() for number, line in lines if line.strip()}
    for number, row in rows.items():
        if found := _UNKNOWN.search(row):
            place = f"line {number}, column {found.start() + 1}"
            raise FootpadError(f"{place}: unknown character {found[0]!r}. Use . G S @ O T or W.")
        if len(row) != width:
            raise FootpadError(
                f"line {number} has {len(row)} cells, but the width is {width}. Is it cut short?"
            )
    if len(rows) != height:
        raise FootpadError(f"there are {len(rows)} rows, but the height is {height}. Is the file cut short?")

    draft = Draft([row.translate(_TERRAIN) for row in rows.values()])
    for character, note in (
        ("~", "Swamp became noisy floor."),
        ("=", "Water became '=': it stops steps, not sight."),
    ):
        if draft.has(character):
            draft.notes.append(note)
    return draft
