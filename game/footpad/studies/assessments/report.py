"""An assessment as one HTML page that needs nothing else."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from footpad.sim.goals import GOALS
from footpad.sim.setup.level import Level
from footpad.space.cells import LEGEND
from footpad.studies.assessments import wording
from footpad.studies.assessments.findings import SNEAKS, Findings
from footpad.studies.pages import render_page


def render_report(results: Mapping[str, Findings]) -> str:
    """`results` are for one level and path, by the name of their rules."""
    first = next(iter(results.values()))
    return render_page(
        "assessment.html",
        results=results,
        first=first,
        level=first.level,
        sneaks=SNEAKS,
        goals=GOALS,
        say=wording,
        map=_map(first.level),
    )


def _map(level: Level) -> dict[str, Any]:
    """Shapes for SVG, in cells. A run of one terrain along a row is one rectangle."""
    space, outlines = level.space, dict[str, str]()
    for y, row in enumerate(space.rows):
        x = 0
        for terrain, run in groupby(LEGEND.get(each, "wall") for each in row):
            length = len(list(run))
            outlines[terrain] = outlines.get(terrain, "") + f"M{x} {y}h{length}v1h-{length}z"
            x += length
    return {
        "terrain": outlines,
        "walls": [(wall.kind, " ".join(f"{x:g},{y:g}" for x, y in wall.points)) for wall in space.walls],
        "beats": [[pose.at for pose in (beat.start, *beat.poses)] for beat in level.survey.beats],
        # Marks keep a size that can be read, however large the map.
        "mark": max(0.42, space.width / 105, space.height / 75),
    }
