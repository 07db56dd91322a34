"""Makes an open floor of a picture, ready for its walls to be traced."""

from pathlib import Path

from footpad.errors import FootpadError
from footpad.formats.files.disk import read_bytes
from footpad.formats.files.framing import Box, Grid
from footpad.formats.files.pictures import decode, picture_of
from footpad.formats.importers.ascii_map import check_size
from footpad.formats.importers.draft import Draft
from footpad.formats.importers.plain_picture.suggest import Suggestion, suggest_grid
from footpad.formats.options.overrides import GridChoice

NO_GRID_FOUND = "no grid was found in the picture or its name."
_GUESSED_CELLS = 30  # along the longer side
_SQUARE_ENOUGH = 0.03


def read_plain_picture(path: Path, choice: GridChoice) -> Draft:
    data = read_bytes(path)
    image = decode(data, "it")
    box: Box | None = None
    if choice.cells:
        cells, notes = choice.cells, _stretching(image.size, choice.cells)
    else:
        found = Suggestion(Grid(choice.size), "") if choice.size else suggest_grid(image, path.stem)
        if found is None and choice.may_guess:
            found = Suggestion(
                Grid(max(1, round(max(image.size) / _GUESSED_CELLS))), NO_GRID_FOUND.capitalize()
            )
        if found is None:
            raise FootpadError(
                f"{NO_GRID_FOUND} Import it with --cells 30x20 or --pixels-per-cell 70 (in Python, cells or"
                " pixels_per_cell), or drag a grid into place with `footpad edit`."
            )
        grid = Grid(found.grid.size, choice.offset or found.grid.offset)
        cells, box = grid.over(image.size)
        notes = [f"{found.reason} {described(grid, cells)}".strip()]
    check_size(*cells)
    picture = picture_of(data, str(path))
    return Draft(["." * cells[0]] * cells[1], picture=picture, picture_box=box, notes=notes)


def described(grid: Grid, cells: tuple[int, int]) -> str:
    x, y = grid.offset
    offset = f", offset by {x:g},{y:g}" if x or y else ""
    return f"The map is {cells[0]}×{cells[1]} cells of {grid.size:.5g} pixels{offset}."


def _stretching(pixels: tuple[int, int], cells: tuple[int, int]) -> list[str]:
    across, down = pixels[0] / cells[0], pixels[1] / cells[1]
    if abs(across / down - 1) <= _SQUARE_ENOUGH:
        return []
    return [f"The picture is stretched: its cells are {across:.4g} pixels across and {down:.4g} down."]
