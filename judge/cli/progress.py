"""Progress on stderr: a bar on a terminal, and plain lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from judge.files.text import spelt_out
from judge.messages import phrase

_SECONDS_BETWEEN_LINES = 5


@contextmanager
def grading(total: int) -> Iterator[Callable[[], None]]:
    """A log gets a line now and then."""
    if sys.stderr.isatty():
        with _bar(total) as step:
            yield step
        return
    done, said = 0, time.monotonic()

    def advance() -> None:
        nonlocal done, said
        done += 1
        if done == total or time.monotonic() > said + _SECONDS_BETWEEN_LINES:
            said = time.monotonic()
            print(f"{done}/{total}", file=sys.stderr, flush=True)

    yield advance


@contextmanager
def checking(total: int) -> Iterator[Callable[[str], None]]:
    """A log gets a line per exercise, unless there is only one."""
    if sys.stderr.isatty():
        with _bar(total, phrase("cli.checking")) as step:
            yield lambda _: step()
        return
    done = 0

    def advance(exercise: str) -> None:
        nonlocal done
        done += 1
        if total > 1:
            print(f"[{done}/{total}] {spelt_out(exercise)}", file=sys.stderr)

    yield advance


@contextmanager
def _bar(total: int, activity: str = "") -> Iterator[Callable[[], None]]:
    """An `activity` has steps too uneven to tell the time left, so it gets a spinner."""
    from rich import progress
    from rich.console import Console

    count = progress.BarColumn(), progress.MofNCompleteColumn()
    columns: list[str | progress.ProgressColumn]
    if activity:
        columns, refreshes = [progress.SpinnerColumn(), activity, *count], 10
    else:
        columns, refreshes = [*count, progress.TimeRemainingColumn()], 4
    with progress.Progress(
        *columns,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        refresh_per_second=refreshes,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)
