"""Stops a plug-in that never returns. Each call is timed and not the run, so a long run is never cut off."""

import ctypes
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from time import monotonic
from types import FrameType

from footpad.extensions.loader import TimedOut, plugin_call

_LONGEST_BEAT = 1.0
_MOST_WARNINGS = 5


def watching(seconds: float, *, may_exit: bool = False) -> AbstractContextManager[None]:
    """Raise `TimedOut` in any call to a plug-in that this thread has been in for so long.

    With `may_exit`, a call that takes no notice of that ends the process.
    """
    dog, beat = _Watchdog(seconds, may_exit), min(_LONGEST_BEAT, seconds / 4)
    # A signal also breaks into a sleep or a lock, but only the main thread can take one, and not on Windows.
    if threading.current_thread() is threading.main_thread() and sys.platform != "win32":
        return _by_signal(dog, beat)
    return _by_thread(dog, beat)


class _Watchdog:
    def __init__(self, seconds: float, may_exit: bool) -> None:
        self._seconds, self._may_exit = seconds, may_exit
        self._call: FrameType | None = None
        self._lasted, self._looked_at, self._warnings = 0.0, monotonic(), 0

    def is_overdue(self, frame: FrameType | None) -> bool:
        # A long gap between looks is a process that was paused, which is no fault of the plug-in's.
        gap = min(monotonic() - self._looked_at, 2 * _LONGEST_BEAT)
        self._looked_at, call = monotonic(), plugin_call(frame)
        if call is None or call is not self._call:
            self._call, self._lasted, self._warnings = call, 0, 0
            return False
        self._lasted += gap
        self._warnings += self._lasted >= self._seconds
        if self._may_exit and self._warnings > _MOST_WARNINGS:
            os._exit(1)
        return self._warnings > 0


@contextmanager
def _by_signal(dog: _Watchdog, beat: float) -> Iterator[None]:
    def look(number: int, frame: FrameType | None) -> None:
        if dog.is_overdue(frame):
            raise TimedOut

    handler, timer = signal.signal(signal.SIGALRM, look), signal.setitimer(signal.ITIMER_REAL, beat, beat)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)


@contextmanager
def _by_thread(dog: _Watchdog, beat: float) -> Iterator[None]:
    watched, finished = threading.get_ident(), threading.Event()

    def look() -> None:
        while not finished.wait(beat):
            if dog.is_overdue(sys._current_frames().get(watched)):
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(watched), ctypes.py_object(TimedOut)
                )

    threading.Thread(target=look, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
