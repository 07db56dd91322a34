"""Draws odds: a line for each outcome across a sweep, or a bar for each where nothing was varied."""

import re
from io import BytesIO
from itertools import cycle
from math import ceil
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from footpad.cli.odds_answers import Answer, Variations
from footpad.formats.files.disk import save_atomically
from footpad.studies.charts import drawing
from footpad.text import fixed_percent, printable

_MOST_PANELS, _COLUMNS = 12, 3


def save_chart(sweep: Variations, path: Path) -> None:
    """The first varied key runs along the bottom. Each mix of the others has a panel."""
    panels: dict[tuple[str, ...], list[Answer]] = {}
    for answer in sweep.answers:
        if not answer.refusal:
            panels.setdefault(answer.values[1:], []).append(answer)
    shown = list(panels.items())[:_MOST_PANELS]
    rows, columns = ceil(len(shown) / _COLUMNS), min(len(shown), _COLUMNS)
    with drawing(5 + 2 * columns, 1.5 + 2.5 * rows, png := BytesIO()) as figure:
        for place, (values, answers) in enumerate(shown, 1):
            axes = figure.add_subplot(rows, columns, place)
            (_lines if sweep.keys else _bars)(axes, sweep, answers)
            heading = "\n".join(printable(f"{k} = {v}") for k, v in zip(sweep.keys[1:], values, strict=True))
            axes.set_title(heading, pad=14)
            axes.set(ylim=(0, 1), ylabel="chance")
            axes.yaxis.set_major_formatter(PercentFormatter(1))
            axes.grid(axis="y")
        if sweep.keys:
            figure.legend(*axes.get_legend_handles_labels(), loc="outside right center")
        cut = f" (the first {len(shown)} of {len(panels)} panels)" if len(shown) < len(panels) else ""
        figure.suptitle(sweep.title + cut, fontsize=10, wrap=bool(sweep.members))
    save_atomically(path, png.getvalue())


def _lines(axes: Axes, sweep: Variations, answers: list[Answer]) -> None:
    labels = [printable(answer.values[0]) for answer in answers]
    numbers = [int(label) for label in labels if re.fullmatch(r"-?[0-9]{1,9}", label)]
    across = numbers if len(numbers) == len(labels) else labels
    for name, marker in zip(sweep.outcomes, cycle("os^Dvx*P")):
        chances = [float(answer.odds.outcomes.get(name, 0)) for answer in answers]
        axes.plot(across, chances, marker=marker, markersize=4, label=printable(name), clip_on=False)
    own = [list(answer.alone.values()) for answer in answers]
    for name, line in zip(sweep.members, zip(*own, strict=True), strict=True):
        axes.plot(across, list(map(float, line)), ":", label=printable(name), clip_on=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel(printable(sweep.keys[0]))


def _bars(axes: Axes, sweep: Variations, answers: list[Answer]) -> None:
    outcomes = answers[0].odds.outcomes
    bars = axes.bar(list(map(printable, outcomes)), list(map(float, outcomes.values())))
    axes.bar_label(bars, list(map(fixed_percent, outcomes.values())))
    if alone := list(answers[0].alone.values()):
        labels = [printable(name).replace(" ", "\n") for name in sweep.members]
        bars = axes.bar(labels, list(map(float, alone)), color="#a3a7b0")
        axes.bar_label(bars, list(map(fixed_percent, alone)))
