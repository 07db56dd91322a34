"""Runs seeded trials, in the same order for any number of workers, and resumes where it stopped."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from footpad import limits
from footpad.errors import FootpadError
from footpad.studies.batches.journal import Journal, Record
from footpad.studies.batches.packing import pack
from footpad.studies.batches.watchdog import watching
from footpad.studies.batches.workers import Cluster, Order, Processes, WorkerDied

MOST_RUNS = 100_000_000
MOST_COMBINATIONS = 10_000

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
        timeout: float = limits.PLUGIN_SECONDS,
    ) -> None:
        """Without `resumes`, nothing is kept on disk. `timeout` is in seconds, for one call to a plug-in."""
        self._resumes, self._timeout, self._address = resumes, timeout, dask
        self._workers: Processes | Cluster = Processes(jobs)
        self.tell: Progress = progress or (lambda *news: None)
        self._journals: list[Journal] = []
        self._stack = ExitStack()
        self.resumed = 0
        """How many runs of the latest batch came from an earlier attempt."""

    def __enter__(self) -> Self:
        if self._address is not None:
            self._workers = self._stack.enter_context(closing(Cluster(self._address)))
        self._stack.enter_context(watching(self._timeout))  # For the work between batches.
        return self

    def __exit__(self, kind: object, *details: object) -> None:
        self._stack.close()
        for journal in self._journals if kind is None else ():
            journal.discard()

    def run(
        self, what: str, trials: Sequence[Trial], seeds: range, chunk_size: int
    ) -> Iterator[tuple[int, int, Record]]:
        """Each trial's place, seed and record, trial by trial and seed by seed."""
        key = sha256(repr((seeds, chunk_size, self._timeout)).encode())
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

        def order(chunk: _Chunk) -> Order:
            return Order(packed(chunk.trial), chunk.seeds, self._timeout, os.getpid())

        def send(start: int) -> Iterator[Order]:
            nonlocal sent
            for sent, chunk in enumerate(chunks(start), start + 1):  # noqa: B007
                yield order(chunk)

        while True:
            try:
                for records in self._workers.fill(send(first)):
                    first += 1
                    yield records
                return
            except WorkerDied:
                # Any chunk that was out may have killed the worker, so each now runs with no other.
                suspects = list(islice(chunks(first), max(1, sent - first)))
                for chunk in suspects:
                    first += 1
                    yield self._alone(order(chunk), is_fatal=len(suspects) == 1)

    def _alone(self, order: Order, *, is_fatal: bool = False) -> list[Record]:
        """An order that kills its worker is split into its runs."""
        if not is_fatal:
            with suppress(WorkerDied):
                (records,) = self._workers.fill([order])
                return records
        if len(order.seeds) == 1:
            return [{"error": "its worker process died"}]
        return [self._alone(order._replace(seeds=range(seed, seed + 1)))[0] for seed in order.seeds]


def check_size(combinations: int, runs: int) -> None:
    """Refuse a batch that is past the limits, before anything is loaded."""
    if combinations > MOST_COMBINATIONS:
        raise FootpadError(f"{combinations:,} combinations is past the limit of {MOST_COMBINATIONS:,}.")
    if combinations * runs > MOST_RUNS:
        raise FootpadError(f"{combinations * runs:,} runs is past the limit of {MOST_RUNS:,} in a batch.")


def _cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("FOOTPAD_CACHE") or user_cache_path("footpad"))
