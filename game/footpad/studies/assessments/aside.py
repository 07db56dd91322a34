"""Parts of an assessment as the work of a `Task`, so that they can be done in another process."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from footpad import limits
from footpad.sim.setup.level import Level
from footpad.studies.assessments.assessment import Assessment
from footpad.studies.assessments.blind.path import BlindPath
from footpad.studies.assessments.findings import Findings, Sneak
from footpad.studies.batches.batch import Runner


class News(NamedTuple):
    found: Findings
    doing: str


@contextmanager
def rare_collections() -> Iterator[None]:
    """The map's caches are large and hold no garbage, yet scanning them takes a tenth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def work_out(
    level: Level,
    check: Callable[[], None],
    report: Callable[[News], None],
    path: BlindPath,
    sneaks: Sequence[Sneak],
    seed: int = 0,
    timeout: float = limits.PLUGIN_SECONDS,
) -> News:
    """The rows of these sneaks, with all that goes with them."""

    def tell(what: str, done: int, total: int) -> None:
        check()
        report(News(assessment.found, f"{what}: {done:,} of {total:,}" if total > 1 else what))

    with Runner(1, None, tell, resumes=False, timeout=timeout) as runner, rare_collections():
        assessment = Assessment(runner, level, path, seed=seed, watch=check)
        return News(assessment.finish(sneaks), "")
