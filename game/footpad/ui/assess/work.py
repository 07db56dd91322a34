"""Keeps an assessment going in other processes, and starts its blind part again when the path changes."""

from footpad.sim.setup.level import Level
from footpad.studies.assessments.aside import News, work_out
from footpad.studies.assessments.blind.path import BlindPath
from footpad.studies.assessments.findings import Findings, Sneak
from footpad.studies.background.lane import lane


class _Part:
    def __init__(self, level: Level, path: BlindPath, *sneaks: Sneak) -> None:
        self._nothing = News(Findings(level, path), "Starting")
        self.task = lane(f"assess {sneaks[0]}").start(work_out, level, path, sneaks)

    @property
    def news(self) -> News:
        future = self.task.future
        return (
            future.result() if future.done() and not future.exception() else self.task.news or self._nothing
        )


class AssessWork:
    def __init__(self, level: Level, path: BlindPath) -> None:
        self._level = level
        self._blind, self._rest = _Part(level, path, "blind"), _Part(level, path, "watchful", "perfect")

    @property
    def found(self) -> Findings:
        return self._blind.news.found.joined(self._rest.news.found)

    @property
    def doing(self) -> str | None:
        """What is being worked out, if anything is."""
        return next(
            (part.news.doing for part in (self._blind, self._rest) if not part.task.future.done()), None
        )

    def redraw(self, path: BlindPath) -> None:
        self._blind.task.cancel()
        self._blind = _Part(self._level, path, "blind")

    def update(self) -> None:
        """Raises what the work raised."""
        for part in (self._blind, self._rest):
            if part.task.ready:
                part.task.collect()

    def stop(self) -> None:
        self._blind.task.cancel()
        self._rest.task.cancel()
