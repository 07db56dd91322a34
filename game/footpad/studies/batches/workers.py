"""Where a batch's chunks run: in this machine's processes, or on a Dask cluster."""

import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor
from importlib import import_module
from typing import Any, NamedTuple

from footpad.errors import FootpadError
from footpad.studies.batches.journal import Record
from footpad.studies.batches.packing import PackedTrial, unpack
from footpad.studies.batches.watchdog import watching

_ONE_AT_A_TIME = threading.RLock()
_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_WITH_NO_WORKER = 60


class WorkerDied(Exception):
    """Any of the orders that were out may have killed it."""


class Order(NamedTuple):
    trial: PackedTrial
    seeds: range
    timeout: float
    sender: int
    """The batch's own process, which must outlive any run."""


class Processes:
    """With one job, that is this process."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs

    def fill(self, orders: Iterable[Order]) -> Iterator[list[Record]]:
        """Each order's records, in turn."""
        from joblib import Parallel, delayed, parallel_config

        with parallel_config("loky", n_jobs=self._jobs, initializer=_serve, initargs=(os.getpid(),)):
            parallel = Parallel(return_as="generator", batch_size=1)
        try:
            results = parallel(delayed(_fill)(order) for order in orders)
            try:
                for records in results:  # noqa: UP028 (`yield from` would close it outside the filter)
                    yield records
            finally:
                with warnings.catch_warnings(action="ignore"):  # It warns of the chunks that Ctrl-C cut off.
                    results.close()
        except BrokenExecutor:
            raise WorkerDied from None


class Cluster:
    """It uses Dask's own futures, since joblib's backend for Dask never hears that a worker has died."""

    def __init__(self, address: str) -> None:
        self._label = f"--dask {address[:80]}"
        try:
            self._dask = import_module("distributed")
        except ImportError:
            raise FootpadError(
                '--dask needs Dask. In Footpad\'s folder, run: pip install ".[dask]"'
            ) from None
        try:
            self._client = self._dask.Client(address, timeout=10)
        except (OSError, ValueError) as error:
            raise FootpadError(f"{self._label}: no scheduler answers there. {error}") from None
        if not self._threads():
            self.close()
            raise FootpadError(f"{self._label}: the cluster has no workers. Start some.")

    def close(self) -> None:
        self._client.close()

    def fill(self, orders: Iterable[Order]) -> Iterator[list[Record]]:
        """Each order's records, in turn."""
        out, most_out = deque[Any](), 4 * max(1, self._threads())
        try:
            for order in orders:
                out.append(self._client.submit(_fill, order, pure=False))
                if len(out) >= most_out:
                    yield self._wait_for(out.popleft())
            while out:
                yield self._wait_for(out.popleft())
        finally:
            for future in out:
                future.release()

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    def _wait_for(self, future: Any) -> list[Record]:
        empty = 0
        while empty < _SECONDS_WITH_NO_WORKER:
            try:
                records: list[Record] = future.result(timeout=1)
                return records
            except self._dask.KilledWorker:
                raise WorkerDied from None
            except TimeoutError:
                empty = 0 if self._threads() else empty + 1
        raise FootpadError(
            f"{self._label}: the cluster has lost all its workers. Start some with a nanny, which restarts "
            "them, and give the same command to go on."
        )


def _fill(order: Order) -> list[Record]:
    # A Dask worker may have several threads, and a map's caches are made for one.
    with _ONE_AT_A_TIME, watching(order.timeout, may_exit=os.getpid() != order.sender):
        trial = unpack(order.trial)
        return [_run_one(trial, seed) for seed in order.seeds]


def _run_one(trial: Any, seed: int) -> Record:
    try:
        record: Record = trial.run(seed)
    except (Exception, SystemExit) as error:
        named = isinstance(error, FootpadError)
        return {"error": (str(error) if named else f"{type(error).__name__}: {error}")[:500]}
    return record


def _serve(batch: int) -> None:
    """Ctrl-C reaches a worker too, but stopping it is the batch's job, unless the batch has been killed."""

    def end_with_batch() -> None:
        while os.getppid() == batch:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_batch, daemon=True).start()
