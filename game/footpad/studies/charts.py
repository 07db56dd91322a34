"""The pictures of reports and experiments, as PNG. Users' names are drawn as typed, never as mathtext."""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from itertools import cycle

import numpy as np
from matplotlib import rc_context, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from footpad.intervals import Estimate
from footpad.sim.setup.level import Level
from footpad.space.cells import LEGEND
from footpad.text import printable

Series = Mapping[str, Sequence[Estimate | None]]

# Okabe and Ito's colours, which stay apart without colour vision. Markers differ too.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#555555")
_MARKERS = "osD^vPX*"
_INK = "#283040"
_TERRAIN = {
    "wall": "#3a4256",
    "door": "#b58a54",
    "window": "#6f7f93",
    "low-cover": "#a3a7b0",
    "foliage": "#cde3c8",
    "noisy": "#e9e0cc",
    "soft": "#eeece6",
    "floor": "#f7f6f2",
}
_STYLE = {
    "font.family": rcParamsDefault["font.family"],
    "font.size": 9,
    "text.usetex": False,
    "text.parse_math": False,
    "text.color": _INK,
    "axes.edgecolor": "#b8bdc8",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "grid.color": "#e6e8ed",
    "legend.frameon": False,
}


@contextmanager
def drawing(width: float, height: float, png: BytesIO) -> Iterator[Figure]:
    # The warnings are of glyphs that the font lacks, and of labels too long to lay out.
    with rc_context(_STYLE), warnings.catch_warnings(action="ignore", category=UserWarning):  # type: ignore[arg-type]
        figure = Figure((width, height), dpi=150, layout="constrained")
        yield figure
        figure.savefig(png, format="png", metadata={"Software": None})


def _label(text: str, most: int = 40) -> str:
    text = printable(text)
    return text if len(text) <= most else text[: most - 1] + "…"


def _numbers(estimates: Sequence[Estimate | None]) -> np.ndarray:
    """[value, low, high], with NaN for what is missing."""
    return np.array([estimate or (None,) * 3 for estimate in estimates], dtype=float).T


def curves(key: str, values: Sequence[str], series: Series, exact: Sequence[float | None] = ()) -> bytes:
    """Rates along a sweep, each in the band of its interval, and the exact chance dashed."""
    with drawing(4.4, 3.1, png := BytesIO()) as figure:
        axes = figure.subplots()
        try:
            x = np.array(values, dtype=float)
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        except ValueError:
            x = np.arange(len(values), dtype=float)
            axes.set_xticks(x, [_label(value, 14) for value in values], rotation=30, ha="right")
        order, lines = x.argsort(), {}
        for (name, estimates), colour, marker in zip(series.items(), cycle(_COLOURS), cycle(_MARKERS)):
            value, low, high = _numbers(estimates)[:, order]
            (lines[name],) = axes.plot(x[order], value, color=colour, marker=marker, markersize=4)
            axes.fill_between(x[order], low, high, color=colour, alpha=0.15, linewidth=0)
        if any(chance is not None for chance in exact):
            (lines["exact best"],) = axes.plot(
                x[order], np.array(exact, dtype=float)[order], "--", color=_INK
            )
        axes.set(xlabel=_label(key), ylim=(-0.03, 1.03))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
        figure.legend(lines.values(), map(_label, lines), loc="outside lower center", ncols=3)
    return png.getvalue()


def comparison(panels: Mapping[str, Series], groups: Sequence[str], shares: Sequence[str]) -> bytes:
    """A panel for each measure, with a dot and its interval for each series in each group."""
    names = list(dict.fromkeys(name for series in panels.values() for name in series))
    looks = dict(zip(names, zip(cycle(_COLOURS), cycle(_MARKERS)), strict=False))
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    height = min(20, 0.6 + len(groups) * (0.14 + 0.08 * max(map(len, panels.values()))))
    with drawing(1.5 + 3.8 * columns, 0.6 + rows * height, png := BytesIO()) as figure:
        grid, lines = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel(), {}
        for axes, (title, series) in zip(grid, panels.items(), strict=False):
            for place, (name, estimates) in enumerate(series.items()):
                value, low, high = _numbers(estimates)
                y = np.arange(len(groups)) + 0.7 * ((place + 0.5) / len(series) - 0.5)
                colour, marker = looks[name]
                axes.hlines(y, low, high, color=colour)
                (lines[name],) = axes.plot(value, y, marker, color=colour, markersize=4.5)
            for place in range(0, len(groups), 2):
                axes.axhspan(place - 0.5, place + 0.5, color="#f2f3f6", zorder=0)
            axes.set_yticks(range(len(groups)), map(_label, groups))
            axes.set(title=title, ylim=(len(groups) - 0.5, -0.5), xlim=(0, 1.02 if title in shares else None))
            axes.grid(axis="x")
            if title in shares:
                axes.xaxis.set_major_formatter(PercentFormatter(1))
        for axes in grid[len(panels) :]:
            axes.remove()
        figure.legend(lines.values(), map(_label, lines), loc="outside lower center", ncols=3)
    return png.getvalue()


def heatmap(level: Level, counts: Counter[int], runs: int, colour: str) -> bytes:
    """The level, with each cell shaded by its share of the runs. Cells are numbered in reading order."""
    space = level.space
    shape = min(1.5, max(0.2, space.height / space.width))
    with drawing(4.2, 4.1 * shape + 0.5, png := BytesIO()) as figure:
        axes = figure.subplots()
        shares = np.full(space.height * space.width, np.nan)
        shares[list(counts)] = np.array(list(counts.values())) / runs
        _draw_level(axes, level)
        pale = tuple(0.75 + 0.25 * part for part in to_rgb(colour))
        image = axes.imshow(
            shares.reshape(space.height, space.width),
            cmap=LinearSegmentedColormap.from_list("heat", [pale, to_rgb(colour)]),
            vmin=0,
            extent=(0, space.width, space.height, 0),
            interpolation="nearest",
        )
        bar = figure.colorbar(image, location="bottom", shrink=0.7, aspect=40, format=PercentFormatter(1))
        bar.ax.locator_params(nbins=4)
        bar.ax.set_frame_on(False)
    return png.getvalue()


def _draw_level(axes: Axes, level: Level) -> None:
    space = level.space
    colours = {character: to_rgb(_TERRAIN[terrain]) for character, terrain in LEGEND.items()}
    cells = [[colours.get(each, colours["#"]) for each in row.ljust(space.width, "#")] for row in space.rows]
    axes.imshow(np.array(cells), extent=(0, space.width, space.height, 0), interpolation="nearest")
    walls = [np.array(wall.points) for wall in space.walls]
    axes.add_collection(LineCollection(walls, colors=[_TERRAIN[w.kind] for w in space.walls]), autolim=False)
    marks = [
        *((cell, "$") for cell in level.loot),
        *((cell, ">") for cell in level.exits),
        *((sentry.route[0].at, str(number)) for number, sentry in enumerate(level.sentries, 1)),
        *([(level.start, "@")] if level.start else []),
    ]
    for (x, y), mark in marks[:100]:
        disc = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": _INK, "linewidth": 0.5}
        axes.text(x + 0.5, y + 0.5, mark, ha="center", va="center", size=6.5, weight="bold", bbox=disc)
    axes.set_axis_off()
