"""Rows of figures as CSV."""

import csv
import re
from collections.abc import Mapping, Sequence
from io import StringIO

from footpad.text import spreadsheet_cell


def as_csv(rows: Sequence[Mapping[str, object]]) -> str:
    """The first row's keys head the columns. No text is left for a spreadsheet to take as a formula."""
    writer = csv.writer(text := StringIO())
    writer.writerow(map(_cell, rows[0]))
    writer.writerows(map(_cell, row.values()) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return value if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value) else spreadsheet_cell(value)
    return round(value, 6) if isinstance(value, float) else value
