"""Runs seeded trials on joblib, in the same order for any number of workers, and resumes where it stopped."""

import os
import signal
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from functools import lru_cache
from hashlib import sha256
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

from footpad.errors import FootpadError
from footpad.studies.batches.journal import Journal, Record
from footpad.studies.batches.packing import PackedTrial, pack, unpack

MOST_RUNS = 100_000_000
MOST_COMBINATIONS = 10_000
_ONE_AT_A_TIME = threading.RLock()

Progress = Callable[[str, int, int], None]
"""Told what is being done, how many runs are finished, and how many there are."""


class Trial(Protocol):
    """Something to run once for each seed."""

    def content(self) -> str:
        """Everything that its results depend on."""

    def run(self, seed: int) -> Record: ...


class _Chunk(NamedTuple):
    trial: int
    seeds: range


class Runner:
    """Use it in a `with`. Finished runs stay on disk unless that ends without an exception."""

    def __init__(
        self,
        jobs: int = 1,
        dask: str | None = None,
        progress: Progress | None = None,
        *,
        resumes: bool = True,
    ) -> None:
        """Without `resumes`, nothing is kept on disk."""
        self._resumes = resumes
        self._jobs, self._address = jobs, dask
        self.tell: Progress = progress or (lambda *news: None)
        self._journals: list[Journal] = []
        self._deaths: tuple[type[Exception], ...] = (BrokenExecutor,)
        self._stack = ExitStack()
        self.resumed = 0
        """How many runs of the latest batch came from an earlier attempt."""

    def __enter__(self) -> Self:
        if self._address is not None:
            self._connect(self._address)
        return self

    def __exit__(self, kind: object, *details: object) -> None:
        self._stack.close()
        for journal in self._journals if kind is None else ():
            journal.discard()

    def run(
        self, what: str, trials: Sequence[Trial], seeds: range, chunk_size: int
    ) -> Iterator[tuple[int, int, Record]]:
        """Each trial's place, seed and record, trial by trial and seed by seed."""
        key = sha256(repr((seeds, chunk_size)).encode())
        for trial in trials:
            key.update(ascii(trial.content()).encode())
        journal = Journal(_cache_folder() / "batches" / key.hexdigest()[:32])
        self._journals.append(journal)

        def chunks(first: int) -> Iterator[_Chunk]:
            starts = range(0, len(seeds), chunk_size)
            for number in range(first, len(trials) * len(starts)):
                trial, place = divmod(number, len(starts))
                yield _Chunk(trial, seeds[starts[place] : starts[place] + chunk_size])

        def finished() -> Iterator[list[Record]]:
            kept = self.resumed = 0
            for records in journal.read() if self._resumes else ():
                kept, self.resumed = kept + 1, self.resumed + len(records)
                yield records
            for number, records in enumerate(self._work(trials, chunks, kept), kept):
                if self._resumes:
                    journal.add(number, records)
                yield records

        done, total, tell = 0, len(trials) * len(seeds), self.tell
        tell(what, done, total)
        for chunk, records in zip(chunks(0), finished(), strict=True):
            yield from ((chunk.trial, *run) for run in zip(chunk.seeds, records, strict=True))
            tell(what, done := done + len(records), total)

    def _work(
        self, trials: Sequence[Trial], chunks: Callable[[int], Iterator[_Chunk]], first: int
    ) -> Iterator[list[Record]]:
        packed = lru_cache(maxsize=4)(lambda trial: pack(trials[trial]))
        sent = first

        def send(start: int) -> Iterator[tuple[PackedTrial, range]]:
            nonlocal sent
            for sent, chunk in enumerate(chunks(start), start + 1):  # noqa: B007
                yield packed(chunk.trial), chunk.seeds

        while True:
            try:
                for records in self._spread(send(first)):
                    first += 1
                    yield records
                return
            except self._deaths:
                # Any chunk that was out may have killed the worker, so each now runs with no other.
                for chunk in islice(chunks(first), max(1, sent - first)):
                    first += 1
                    yield self._alone(packed(chunk.trial), chunk.seeds)

    def _alone(self, packed: PackedTrial, seeds: range) -> list[Record]:
        try:
            (records,) = self._spread([(packed, seeds)])
        except self._deaths:
            if len(seeds) == 1:
                return [{"error": "its worker process died"}]
            half = len(seeds) // 2
            return self._alone(packed, seeds[:half]) + self._alone(packed, seeds[half:])
        return records

    def _spread(self, work: Iterable[tuple[PackedTrial, range]]) -> Iterator[list[Record]]:
        from joblib import Parallel, delayed, parallel_config

        options: dict[str, Any] = {"n_jobs": -1, "backend": "dask"}
        if self._address is None:
            options = {"n_jobs": self._jobs, "backend": "loky", "initializer": _ignore_interrupts}
        with parallel_config(**options):
            parallel = Parallel(return_as="generator", batch_size=1)
        results = parallel(delayed(_run_chunk)(*chunk) for chunk in work)
        try:
            for records in results:  # noqa: UP028 (`yield from` would close it outside the filter)
                yield records
        finally:
            with warnings.catch_warnings(action="ignore"):  # It warns of the chunks that Ctrl-C cut off.
                results.close()

    def _connect(self, address: str) -> None:
        try:
            distributed = import_module("distributed")
        except ImportError:
            raise FootpadError(
                '--dask needs Dask. In Footpad\'s folder, run: pip install ".[dask]"'
            ) from None
        try:
            client = self._stack.enter_context(distributed.Client(address, timeout=10))
        except (OSError, ValueError) as error:
            raise FootpadError(f"--dask {address[:80]}: no scheduler answers there. {error}") from None
        if not client.nthreads():
            raise FootpadError(f"--dask {address[:80]}: the cluster has no workers. Start some.")
        self._deaths = (distributed.KilledWorker,)


def check_size(combinations: int, runs: int) -> None:
    """Refuse a batch that is past the limits, before anything is loaded."""
    if combinations > MOST_COMBINATIONS:
        raise FootpadError(f"{combinations:,} combinations is past the limit of {MOST_COMBINATIONS:,}.")
    if combinations * runs > MOST_RUNS:
        raise FootpadError(f"{combinations * runs:,} runs is past the limit of {MOST_RUNS:,} in a batch.")


def _run_chunk(packed: PackedTrial, seeds: range) -> list[Record]:
    # A Dask worker may have several threads, and a map's caches are made for one.
    with _ONE_AT_A_TIME:
        trial = unpack(packed)
        return [_run_one(trial, seed) for seed in seeds]


def _run_one(trial: Trial, seed: int) -> Record:
    try:
        return trial.run(seed)
    except (Exception, SystemExit) as error:
        named = isinstance(error, FootpadError)
        return {"error": (str(error) if named else f"{type(error).__name__}: {error}")[:500]}


def _ignore_interrupts() -> None:
    """Ctrl-C reaches the workers too, but stopping them is the main process's job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("FOOTPAD_CACHE") or user_cache_path("footpad"))
