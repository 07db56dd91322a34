"""What `playtest` and `experiment` share: the workers, the progress, Ctrl-C and tables."""

import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Exit, Option

from footpad import limits
from footpad.cli import common
from footpad.text import printable

if TYPE_CHECKING:
    from footpad.studies.batches.batch import Runner


def _seconds(text: str) -> float:
    if not (seconds := float(text)) >= limits.LEAST_PLUGIN_SECONDS:
        raise BadParameter(f"it must be at least {limits.LEAST_PLUGIN_SECONDS} seconds.")
    return seconds


JobsOption = Annotated[
    int | None,
    Option("--jobs", min=1, max=limits.JOBS, help="Worker processes.", show_default="one for each core"),
]
DaskOption = Annotated[str | None, Option("--dask", metavar="ADDRESS", help="Run on this Dask scheduler.")]
TimeoutOption = Annotated[
    float,
    Option(
        "--timeout",
        metavar="SECONDS",
        parser=_seconds,
        help="Fail a run when one call to a plug-in lasts so long.",
    ),
]

_SECONDS_BETWEEN_LINES = 5
_FAILURES_LISTED = 10


class _Terminated(KeyboardInterrupt):
    """SIGTERM stops a batch as Ctrl-C does."""


def _terminate(*details: object) -> None:
    raise _Terminated


@contextmanager
def runner(jobs: int | None, dask: str | None, timeout: float) -> Iterator["Runner"]:
    """A `Runner` that shows its progress: a bar on a terminal, and elsewhere a line now and then."""
    from rich.progress import MofNCompleteColumn, Progress

    from footpad.studies.batches.batch import Runner

    console = common.console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    tasks, last_line = {}, monotonic()

    def show(what: str, done: int, total: int) -> None:
        nonlocal last_line
        if what not in tasks:
            tasks[what] = bar.add_task(what, total=total)
            if not bar.disable:
                bar.start()
        bar.update(tasks[what], completed=done)
        if done == total and not bar.disable:  # Results may be printed before the next stage begins.
            bar.remove_task(tasks.pop(what))
            bar.stop()
        if bar.disable and (done in (0, total) or monotonic() - last_line > _SECONDS_BETWEEN_LINES):
            last_line = monotonic()
            print(f"{what}: {done:,} of {total:,}", file=sys.stderr, flush=True)

    usual = signal.signal(signal.SIGTERM, _terminate)
    try:
        with Runner(jobs or -1, dask, show, timeout=timeout) as running:
            try:
                yield running
            finally:
                if not bar.disable:
                    bar.stop()
    except KeyboardInterrupt as stop:
        print("Stopped. The finished runs are kept: give the same command to go on.", file=sys.stderr)
        raise Exit(143 if isinstance(stop, _Terminated) else 130) from None
    finally:
        signal.signal(signal.SIGTERM, usual)
    if running.resumed:
        print(f"Resumed after {running.resumed:,} finished runs.", file=sys.stderr)


def report_failures(failures: Sequence[tuple[str, int, str]]) -> None:
    """List failed runs on standard error. Each is what was being run, its seed and the error."""
    for what, seed, error in failures[:_FAILURES_LISTED]:
        print(printable(f"Failed: {what}, seed {seed}: {error}"), file=sys.stderr)
    if len(failures) > _FAILURES_LISTED:
        print(f"{len(failures):,} runs failed in all. --json lists every one.", file=sys.stderr)


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(*map(printable, headings), box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*map(printable, row))
    console = common.console()
    if not console.is_terminal:
        console.width = 200
    print(printable(title))
    console.print(table)
    print(flush=True)
