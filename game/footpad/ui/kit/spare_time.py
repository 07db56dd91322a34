"""Work that can wait for a frame with time to spare. Whatever is not done by then is done when needed."""

from collections.abc import Iterable, Iterator
from time import perf_counter

Steps = Iterator[float]
"""Yields before each piece of work, with about how many seconds the piece takes."""

SHORT, LONG = 0.001, 0.004


class SpareWork:
    def __init__(self, steps: Iterable[float] = ()) -> None:
        self._steps = iter(steps)
        self._next: float | None = 0

    def run_until(self, deadline: float) -> None:
        """`deadline` is by `perf_counter`."""
        while self._next is not None and perf_counter() + self._next < deadline:
            self._next = next(self._steps, None)
