"""Checking many exercises on all cores.

A `properties.py` runs outside the sandbox, so it can exit or use up all memory. A process pool
would then fail every waiting exercise, without saying which one was the cause. Here each worker has
its own pipe and one exercise at a time: a closed pipe names the exercise, and a new worker goes on.
"""

import _thread
import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from functools import cache
from multiprocessing.connection import Connection, wait
from typing import Any

from judge.authoring.check.findings import Checked, Finding, Part
from judge.errors import JudgeError
from judge.formats.location import Location
from judge.messages import phrase
from judge.sandbox import open_sandbox

PLANNING_SECONDS = 120.0
"""CPU time for drawing an exercise's properties, which run outside the sandbox and its limits."""


def check_all(
    locations: Sequence[Location], *, mutants: bool, confined: bool, workers: int
) -> Iterator[tuple[int, Checked]]:
    """Each with its index in `locations`, as they finish."""
    waiting = list(enumerate(locations))[::-1]
    busy: dict[Any, tuple[_Worker, int]] = {}  # by pipe, whose class differs between systems
    idle: list[_Worker] = []
    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                worker = idle.pop() if idle else _Worker(mutants, confined)
                index, location = waiting.pop()
                busy[worker.pipe] = worker, index
                worker.pipe.send(location)
            for pipe in wait(list(busy)):
                worker, index = busy.pop(pipe)
                try:
                    answer = worker.pipe.recv()
                    idle.append(worker)
                except (EOFError, OSError):
                    worker.stop()
                    answer = _died(locations[index])
                if isinstance(answer, JudgeError):
                    raise answer
                yield index, answer
    finally:
        for worker in [*idle, *(worker for worker, _ in busy.values())]:
            worker.stop()


def _died(location: Location) -> Checked | JudgeError:
    if not location.properties.exists():
        return JudgeError(phrase("check.worker_stopped", name=location.name))
    message = phrase("check.properties_stopped")
    finding = Finding(str(location.properties), 0, message)
    return Checked(location.name, (Part("tests", (finding,)),))


class _Worker:
    def __init__(self, mutants: bool, confined: bool) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would copy the progress bar's lock
        self.pipe, theirs = context.Pipe()
        arguments = (theirs, mutants, confined, PLANNING_SECONDS)
        self._process = context.Process(target=_work, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        self._process.kill()  # its warden sees that, and cleans up
        self._process.join()
        self.pipe.close()


def _work(pipe: Connection, mutants: bool, confined: bool, planning_seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends us
    os.dup2(2, 1)  # a `print` in properties.py must not land in the report
    sandbox = cache(lambda: open_sandbox(confined=confined))
    from judge.authoring.check.inspection import Inspection

    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            inspection = Inspection(pipe.recv(), sandbox, mutants=mutants)
            answer: Checked | JudgeError
            try:
                with _cpu_limit(planning_seconds):
                    inspection.part("tests")
                answer = inspection.everything()
            except JudgeError as error:
                answer = error
            except Exception as error:
                if os.environ.get("JUDGE_DEBUG"):
                    traceback.print_exc()
                answer = JudgeError(phrase("cli.internal_error", error=error))
            sys.stdout.flush()
            pipe.send(answer)


@contextlib.contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    """A thread keeps the time, since Windows has no timer that interrupts."""
    deadline = time.process_time() + seconds
    done = threading.Event()

    def interrupt(*_: object) -> None:
        if time.process_time() > deadline and not done.is_set():  # else it is Ctrl-C
            raise TimeoutError(phrase("check.still_busy", seconds=seconds))

    def watch() -> None:
        while not done.wait(0.5):
            if time.process_time() > deadline:
                _thread.interrupt_main()
                return

    usual = signal.signal(signal.SIGINT, interrupt)
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
        signal.signal(signal.SIGINT, usual)
