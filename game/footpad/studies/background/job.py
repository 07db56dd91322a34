"""Slow work whose result is collected later, so that the window keeps drawing."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Pending(Generic[T]):
    def __init__(self) -> None:
        self.future: Future[T] = Future()
        self.collected = False

    @property
    def ready(self) -> bool:
        return self.future.done() and not self.collected

    def collect(self) -> T:
        """Return the result, or raise what the work raised."""
        self.collected = True
        return self.future.result()

    def _on_a_thread(self, work: Callable[[], T]) -> None:
        def run() -> None:
            try:
                self.future.set_result(work())
            except Exception as error:
                self.future.set_exception(error)

        # Not an executor, whose threads would keep the process alive after the window shuts.
        Thread(target=run, daemon=True).start()


class Job(Pending[T]):
    """Runs `work` on a thread of its own."""

    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__()
        self._on_a_thread(work)
