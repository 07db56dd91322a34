"""The far end of a `Lane`: does each task that comes on standard input, and ends when that closes."""

import os
import pickle
import signal
import sys
from concurrent.futures import CancelledError
from io import BytesIO
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

from footpad.errors import FootpadError
from footpad.studies.background import pickles
from footpad.studies.batches.packing import PackedTrial, unpack


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A plug-in may print.
    tasks, cancelled = SimpleQueue[tuple[int, PackedTrial, bytes]](), set[int]()
    Thread(target=_listen, args=(tasks, cancelled), daemon=True).start()
    while True:
        number, packed, task = tasks.get()
        _do(answers, number, packed, task, cancelled)
        cancelled.discard(number)


def _listen(tasks: "SimpleQueue[tuple[int, PackedTrial, bytes]]", cancelled: set[int]) -> None:
    try:
        while True:
            message = pickle.load(sys.stdin.buffer)
            if isinstance(message, int):
                cancelled.add(message)
            else:
                tasks.put(message)
    finally:
        os._exit(0)


def _do(answers: IO[bytes], number: int, packed: PackedTrial, task: bytes, cancelled: set[int]) -> None:
    def say(kind: str, message: str = "", parcel: bytes = b"") -> None:
        try:
            answers.write(pickle.dumps((number, kind, message)) + parcel)
            answers.flush()
        except OSError:
            os._exit(0)  # The window has shut.

    def check() -> None:
        if number in cancelled:
            raise CancelledError

    def report(news: Any) -> None:
        say("news", parcel=pickles.dumps(news, level))

    try:
        check()
        level = unpack(packed)
        work, arguments = pickles.load(BytesIO(task), level)
        say("done", parcel=pickles.dumps(work(level, check, report, *arguments), level))
    except CancelledError:
        say("cancelled")
    except FootpadError as error:
        say("refused", str(error))
    except Exception:
        say("failed")  # Perhaps only for being here. It is done again at the other end, where errors show.


if __name__ == "__main__":
    serve()
