"""Work that can wait for a frame with time to spare. Whatever is not done by then is done when needed."""

from collections.abc import Iterable, Iterator
from time import perf_counter

Steps = Iterator[float]
"""Yields before each piece of work, with about how many seconds the piece takes."""

SHORT, LONG = 0.001, 0.004
SLOW_FRAME_SECONDS = 0.05
"""When frames are this slow, nothing is put off, since it would be too long in coming."""


class SpareWork:
    def __init__(self, steps: Iterable[float] = ()) -> None:
        self._steps = iter(steps)
        self._next: float | None = 0
        self._begun = False

    def run_until(self, deadline: float) -> None:
        """`deadline` is by `perf_counter`.

        After the first frame, each does a little even if it is late, or all would fall due in one.
        """
        deadline, self._begun = max(deadline, perf_counter() + 3 * SHORT * self._begun), True
        while self._next is not None and perf_counter() + self._next < deadline:
            self._next = next(self._steps, None)
