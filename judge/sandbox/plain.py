"""Guests without confinement, for code that one trusts, on any system that runs Python."""

import contextlib
import queue
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import IO

from judge.model.observations import Stop
from judge.model.plan import Limits
from judge.sandbox import disk, interpreter

_SIGKILL, _SIGTERM = 9, 15  # Windows has no name for the first


class NoSandbox:
    name = "none"
    confined = False
    python = sys.version_info[:2]

    def start(self, limits: Limits, package_paths: tuple[str, ...]) -> "PlainGuest":
        return PlainGuest(limits)

    def prepare_for(self, source: str) -> None:
        pass

    def close(self) -> None:
        pass


class PlainGuest:
    """Only the wall clock times it: there is no portable way to read another process's CPU time."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._home = tempfile.TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
        self._scratch = Path(self._home.name, "scratch")
        self._scratch.mkdir()
        self._stacks = Path(self._home.name, "stacks")
        with self._stacks.open("wb") as stacks:
            self._process = subprocess.Popen(
                interpreter.command("plain", str(limits.memory), str(limits.time)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stacks,
                cwd=self._scratch,
                env=interpreter.environment(),
            )
        # Threads, because Windows cannot poll a pipe.
        self._unsent: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._received: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self._closed = False
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while data := self._unsent.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            data = b"start"
            while data and not self._closed:
                data = pipe.readline(65536)
                self._received.put(data)

    def send(self, data: bytes) -> None:
        self._unsent.put(data)

    def receive(self, timeout: float) -> bytes | None:
        try:
            return self._received.get(timeout=timeout)
        except queue.Empty:
            return None

    def cpu_time(self) -> float:
        return 0.0

    def wall_time(self) -> float:
        return time.monotonic()

    def excess(self) -> Stop | None:
        if disk.is_over_limit(str(self._scratch), self._limits.disk):
            return "output_limit"
        return None

    def killed_from_outside(self) -> bool:
        """Who sent a signal cannot be told here: unconfined code may signal itself."""
        try:
            return self._process.wait(timeout=0.1) in (-_SIGKILL, -_SIGTERM)
        except subprocess.TimeoutExpired:
            return False

    def stack(self) -> str:
        dumps = self._stacks.read_text("utf-8", "replace")
        return dumps.rpartition("Timeout (")[2]

    def close(self) -> None:
        self._closed = True
        self._process.kill()
        self._process.wait()
        self._unsent.put(b"")
        while not self._received.empty():  # frees the reader if the queue is full
            self._received.get()
        self._home.cleanup()
