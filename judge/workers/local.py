"""A pool of worker processes on this machine. Run as a module, this file is one of them."""

import contextlib
import gc
import os
import queue
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO

from msgspec import msgpack

from judge.messages import phrase
from judge.system import OWN_PROCESS_GROUP
from judge.workers.jobs import Graded, Job, RefusedError


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class LocalPool:
    def __init__(
        self, course: str | None, size: int | None = None, *, confined: bool = True
    ) -> None:
        self.size = size or available_cores()
        mode = "confined" if confined else ""
        command = [sys.executable, "-P", "-m", __name__, course or "", mode]
        self._all = [_Process(command) for _ in range(self.size)]
        self._idle: queue.SimpleQueue[_Process] = queue.SimpleQueue()
        for process in self._all:
            self._idle.put(process)
        # A worker idles until its thread gets a turn, which by default can take half a grading.
        sys.setswitchinterval(min(sys.getswitchinterval(), 0.0005))
        self._threads = ThreadPoolExecutor(self.size, "judge-pool")

    def submit(self, job: Job) -> Future[Graded]:
        return self._threads.submit(self._do, job)

    def _do(self, job: Job) -> Graded:
        process = self._idle.get()
        try:
            # A worker that dies is replaced. A job that kills two is the judge's fault.
            for as_fault in (False, False, True):
                if graded := process.do(job, as_fault):
                    return graded
            raise RefusedError(phrase("worker.keeps_stopping"))
        finally:
            self._idle.put(process)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._all:
            process.close()
        self._threads.shutdown()


class _Process:
    def __init__(self, command: list[str]) -> None:
        self._command, self._closed = command, False
        self._start()

    def _start(self) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, **OWN_PROCESS_GROUP
        )

    def do(self, job: Job, as_fault: bool) -> Graded | None:
        """None when the worker died."""
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(OSError, EOFError, ValueError):
            _send(self._process.stdin, (job, as_fault))
            answer = msgpack.decode(_receive(self._process.stdout), type=Graded | str)
            if isinstance(answer, str):
                raise RefusedError(answer)
            graded: Graded = answer
            return graded
        self._stop()
        if self._closed:
            raise RefusedError(phrase("worker.closed"))
        self._start()
        return None

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        self._process.kill()  # its warden sees that, and cleans up
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()


def _send(pipe: IO[bytes], message: object) -> None:
    data = msgpack.encode(message)
    try:
        pipe.write(len(data).to_bytes(8, "little") + data)
        pipe.flush()
    except OSError as error:  # each system has its own for a closed pipe
        raise EOFError from error


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8), "little")
    data = pipe.read(size)
    if not data or len(data) < size:
        raise EOFError
    return data


def _work(course: str, confined: str) -> None:
    """Ends when the pool's end of the pipe closes, so it never outlives a killed judge."""
    from judge.workers.worker import Worker

    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a `print` in properties.py must not land among the answers
    gc.freeze()
    gc.set_threshold(20_000)
    worker = Worker(course or None, confined=bool(confined))
    with contextlib.closing(worker), contextlib.suppress(EOFError):
        while True:
            job, as_fault = msgpack.decode(_receive(sys.stdin.buffer), type=tuple[Job, bool])
            try:
                _send(answers, worker.do(job, as_fault=as_fault))
            except RefusedError as error:
                _send(answers, str(error))


if __name__ == "__main__":
    _work(*sys.argv[1:])
