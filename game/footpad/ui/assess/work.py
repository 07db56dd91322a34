"""Keeps an assessment going in the background, and starts its blind part again when the path changes."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from time import sleep

from footpad.sim.setup.level import Level
from footpad.studies.assessments.assessment import Assessment
from footpad.studies.assessments.blind.path import BlindPath
from footpad.studies.assessments.findings import Findings
from footpad.studies.batches.batch import Runner
from footpad.ui.kit.jobs import Job

Stages = Callable[[Assessment], Iterator[Findings]]

_PAUSE_SECONDS = 0.05


class _Part:
    """Some stages of an assessment, on a thread and a copy of the level that are their own."""

    def __init__(self, level: Level, path: BlindPath, stages: Stages, gives_way: Callable[[], bool]) -> None:
        self.found, self.doing = Findings(level, path), "Starting"
        self._gives_way = gives_way
        self.job = Job(lambda check: self._work(deepcopy(replace(level, picture=None)), path, stages, check))

    def _work(self, level: Level, path: BlindPath, stages: Stages, check: Callable[[], None]) -> None:
        def watch() -> None:
            check()
            sleep(0)  # Lets the window have its turn.
            while self._gives_way():
                sleep(_PAUSE_SECONDS)
                check()

        def tell(what: str, done: int, total: int) -> None:
            self.doing = f"{what}: {done:,} of {total:,}" if total > 1 else what
            watch()

        with Runner(1, None, tell, resumes=False) as runner:
            for found in stages(Assessment(runner, level, path, watch=watch)):
                self.found = found

    @property
    def is_busy(self) -> bool:
        return not self.job.future.done()


class AssessWork:
    def __init__(self, level: Level, path: BlindPath) -> None:
        self._level = level
        self._blind = _Part(level, path, Assessment.blind_stages, lambda: False)
        # The user is waiting on the path that they have just drawn.
        self._rest = _Part(level, path, Assessment.other_stages, lambda: self._blind.is_busy)

    @property
    def found(self) -> Findings:
        blind, rest = self._blind.found, self._rest.found
        notes = tuple(dict.fromkeys((*blind.notes, *rest.notes)))
        table, risks = blind.table | rest.table, rest.watchful_risks
        return replace(blind, level=self._level, table=table, watchful_risks=risks, notes=notes)

    @property
    def doing(self) -> str | None:
        """What is being worked out, if anything is."""
        return next((part.doing for part in (self._blind, self._rest) if part.is_busy), None)

    def redraw(self, path: BlindPath) -> None:
        self._blind.job.cancel()
        self._blind = _Part(self._level, path, Assessment.blind_stages, lambda: False)

    def update(self) -> None:
        """Raises what the work raised."""
        for part in (self._blind, self._rest):
            if part.job.ready:
                part.job.collect()

    def stop(self) -> None:
        self._blind.job.cancel()
        self._rest.job.cancel()
