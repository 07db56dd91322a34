"""Slow work, done on another thread so that the window keeps drawing."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from threading import Thread
from typing import Generic, TypeVar

T = TypeVar("T")


class Job(Generic[T]):
    """Runs `work` on a thread of its own.

    `work` is passed a function to call now and then, which raises once the job has been cancelled.
    """

    def __init__(self, work: Callable[[Callable[..., None]], T]) -> None:
        self.future: Future[T] = Future()
        self.collected = self._cancelled = False
        # Not an executor, whose threads would keep the process alive after the window shuts.
        Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def ready(self) -> bool:
        return self.future.done() and not self.collected

    def collect(self) -> T:
        """Return the result, or raise what the work raised."""
        self.collected = True
        return self.future.result()

    def cancel(self) -> None:
        self._cancelled = True

    def _check(self, *_: object) -> None:
        if self._cancelled:
            raise CancelledError

    def _run(self, work: Callable[[Callable[..., None]], T]) -> None:
        try:
            self.future.set_result(work(self._check))
        except Exception as error:
            self.future.set_exception(error)
