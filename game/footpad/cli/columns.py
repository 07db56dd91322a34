"""A plain table of figures. Importing rich would add a third to the start-up of a quick command."""

from typer import secho

from footpad.text import printable


def print_columns(rows: list[list[str]], tails: list[str]) -> None:
    """Each row is followed by its tail, such as a bar."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, tail in zip(rows, tails, strict=True):
        cells = printable("  ".join(map(str.rjust, row, widths)))
        secho(f"  {cells}  {tail}".rstrip())
