"""A worker process that does one task at a time. On a thread, the work would hold up the window."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache, partial
from itertools import count
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, TypeVar
from weakref import WeakKeyDictionary

from footpad.errors import FootpadError
from footpad.sim.setup.level import Level
from footpad.studies.background import pickles
from footpad.studies.background.job import Pending
from footpad.studies.batches.packing import PackedTrial, pack

T = TypeVar("T")

Check = Callable[[], None]
"""Raises once the task has been cancelled."""

_PACKED: WeakKeyDictionary[Level, PackedTrial] = WeakKeyDictionary()
_NUMBERS = count()


class Task(Pending[T]):
    """`work` is a module's function of the level, a `Check`, a function to report with, and the arguments."""

    def __init__(
        self, lane: "Lane", work: Callable[..., T], level: Level, arguments: tuple[Any, ...]
    ) -> None:
        super().__init__()
        self.number, self.level = next(_NUMBERS), level
        self.news: T | None = None
        """What the work reported last."""
        self._cancelled = False
        self._lane, self._work, self._arguments = lane, work, arguments

    def cancel(self) -> None:
        if not (self._cancelled or self.future.done()):
            self._cancelled = True
            self._lane.send(self.number)

    def do_here(self) -> None:
        """On a thread of this process, for what cannot be sent away."""
        self._on_a_thread(self._run)

    def _run(self) -> T:
        self._check()
        return self._work(self.level, self._check, partial(setattr, self, "news"), *self._arguments)

    def _check(self) -> None:
        if self._cancelled:
            raise CancelledError


class Lane:
    """Its process starts with the first task, keeps the level's caches, and ends with this one."""

    def __init__(self) -> None:
        self._outbox: SimpleQueue[object] | None = None
        self._waiting: dict[int, Task[Any]] = {}
        self._lock = Lock()

    def start(self, work: Callable[..., T], level: Level, *arguments: Any) -> Task[T]:
        """The arguments must not change afterwards."""
        task = Task(self, work, level, arguments)
        try:
            packed = _PACKED.get(level) or _PACKED.setdefault(level, pack(level))
            message = task.number, packed, pickles.dumps((work, arguments), level)
        except (pickle.PicklingError, AttributeError, TypeError):  # A plug-in may hold anything.
            task.do_here()
            return task
        with self._lock:
            self._waiting[task.number] = task
            self._open().put(message)
        return task

    def warm_up(self) -> None:
        """Start the process now, so that the first task does not wait for it."""
        with self._lock:
            self._open()

    def _open(self) -> "SimpleQueue[object]":
        if self._outbox is None:
            self._outbox = SimpleQueue()
            Thread(target=self._converse, args=(self._outbox,), daemon=True).start()
        return self._outbox

    def send(self, message: object) -> None:
        if outbox := self._outbox:
            outbox.put(message)

    def _converse(self, outbox: "SimpleQueue[object]") -> None:
        command = [sys.executable, "-P", "-m", "footpad.studies.background.worker"]
        paths = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        # Whatever ends the talk, the tasks that are left must still be done.
        with suppress(Exception), subprocess.Popen(command, env=os.environ | paths, **pipes) as process:
            assert process.stdin
            assert process.stdout
            Thread(target=_write, args=(outbox, process.stdin), daemon=True).start()
            while True:
                self._hear(process.stdout)
        with self._lock:
            left, self._waiting, self._outbox = self._waiting, {}, None
        outbox.put(None)
        for task in left.values():
            task.do_here()

    def _hear(self, answers: IO[bytes]) -> None:
        """Reading straight from the pipe lets go of the interpreter's lock between pieces."""
        number, kind, message = pickle.load(answers)
        task = self._waiting[number]
        if kind == "news":
            task.news = pickles.load(answers, task.level)
            return
        if kind == "done":
            task.future.set_result(pickles.load(answers, task.level))
        elif kind == "failed":
            task.do_here()
        else:
            task.future.set_exception(FootpadError(message) if kind == "refused" else CancelledError())
        del self._waiting[number]


def _write(outbox: "SimpleQueue[object]", pipe: IO[bytes]) -> None:
    with suppress(OSError, ValueError):
        while (message := outbox.get()) is not None:
            pipe.write(pickle.dumps(message))
            pipe.flush()


@cache
def lane(name: str) -> Lane:
    """Tasks in different lanes do not wait for each other."""
    return Lane()
