"""Guests that WebAssembly confines. This side uses only what Windows, macOS and Linux all have."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import sys
import tempfile
import time
from typing import TYPE_CHECKING

from judge.errors import SandboxError, UnsupportedError
from judge.messages import phrase
from judge.sandbox import disk
from judge.sandbox.guest.wasm import absent
from judge.sandbox.linux.usage import time_waiting_for_a_core
from judge.sandbox.wasm import cache, frames
from judge.sandbox.wasm.link import EngineLink, Usage
from judge.system import long_path

if TYPE_CHECKING:
    from judge.model.observations import Stop
    from judge.model.plan import Limits

SLOWDOWN = 4
"""Python is about three times as slow here. So many seconds of computing count as one."""
_OWN_MEMORY = 32 << 20
"""The image and its C stack, which are not the program's."""
_MAX_OPEN_FILES = 256
_TO_END = 0.1
"""Seconds that a guest gets to end by itself. Killing it costs a new engine."""
_TO_SAMPLE = 0.5


class WasmSandbox:
    name = "wasm"
    confined = True
    python = (3, 14)

    def __init__(self) -> None:
        self._image = cache.built_image()
        self._engines = [EngineLink(self._image)]

    def start(self, limits: Limits, package_paths: tuple[str, ...]) -> WasmGuest:
        return WasmGuest(self, limits, package_paths)

    def free_engine(self) -> EngineLink:
        for engine in [each for each in self._engines if not each.is_taken]:
            if not engine.is_gone and engine.process.poll() is None:
                return engine
            self._engines.remove(engine)
            engine.kill()
        self._engines.append(EngineLink(self._image))
        return self._engines[-1]

    def prepare_for(self, source: str) -> None:
        pass

    def close(self) -> None:
        while self._engines:
            self._engines.pop().kill()


class WasmGuest:
    def __init__(
        self,
        sandbox: WasmSandbox,
        limits: Limits,
        package_paths: tuple[str, ...],
        sample_after: int | None = None,
    ) -> None:
        self._sandbox, self._limits, self._package_paths = sandbox, limits, package_paths
        self._packages = [os.path.basename(path).partition(".")[0] for path in package_paths]
        self._sent: list[bytes] = []
        self._replies = 0
        self._cpu_at_reply = 0.0
        self._has_ended = False
        self._last_usage: Usage | None = None
        """Set once it is closed, since its engine then goes to another guest."""
        try:
            self._folder = tempfile.mkdtemp(prefix="judge-wasm-")
        except OSError as error:
            raise SandboxError(phrase("sandbox.no_scratch", error=error)) from error
        os.utime(self._folder, (0, 0))  # see Folder.reset
        engine = self._engine = sandbox.free_engine()
        engine.is_taken = True
        engine.usage, engine.notes = Usage(thread=engine.usage.thread), {}
        options = {
            "library": list(sys.stdlib_module_names),
            "packages": self._packages,
            "slowdown": SLOWDOWN,
            "sample_after": sample_after,
        }
        start = {
            "scratch": self._folder,
            "memory": limits.memory + _OWN_MEMORY,
            "packages": package_paths,
            "options": options,
        }
        engine.tell(frames.START, json.dumps(start).encode())

    def send(self, data: bytes) -> None:
        self._sent.append(data)
        self._engine.tell(frames.JOBS, data)

    def receive(self, timeout: float) -> bytes | None:
        if self._has_ended:
            return b""
        try:
            data = self._engine.replies.get(timeout=timeout)
        except queue.Empty:
            return None
        if data:
            self._replies += data.count(b"\n")
            self._cpu_at_reply = self._engine.usage.cpu
            return data
        self._has_ended = True
        if self._engine.failure:
            raise SandboxError(
                phrase(
                    "sandbox.cannot_start", failure=self._engine.failure, image=self._engine.image
                )
            )
        need = self._engine.notes.get("lacks")
        if need and self._can_be_lacking(need):
            raise UnsupportedError(phrase("sandbox.unsupported", need=need), need)
        return b""

    def _can_be_lacking(self, name: str) -> bool:
        """A student reads this name, so it must not be a way to pass on a hidden case."""
        return name in {*absent.FEATURES, *absent.NAMES, *sys.stdlib_module_names, *self._packages}

    def cpu_time(self) -> float:
        return (self._last_usage or self._engine.usage).cpu / SLOWDOWN

    def wall_time(self) -> float:
        """Sleep counts in full, and all else at the pace of computing."""
        used = self._engine.usage
        now = time.monotonic()
        if sys.platform == "linux":
            now -= time_waiting_for_a_core(used.thread)
        return (now - used.slept) / SLOWDOWN + used.slept

    def excess(self) -> Stop | None:
        if self._engine.usage.open_files > _MAX_OPEN_FILES:
            return "memory_limit"
        room = self._limits.disk - self._engine.usage.deleted_bytes
        if disk.is_over_limit(long_path(self._folder), room):
            return "output_limit"
        return None

    def killed_from_outside(self) -> bool:
        """A guest's own crash ends its instance, and leaves the engine standing."""
        return self._engine.is_gone

    def stack(self) -> str:
        """A running guest cannot be asked. A second one gets as far, and then watches itself."""
        if self._has_ended or self._cpu_at_reply > SLOWDOWN * self._limits.time:
            return ""
        self.close()
        again = WasmGuest(
            self._sandbox, self._limits, self._package_paths, sample_after=self._replies
        )
        with contextlib.closing(again), contextlib.suppress(SandboxError):
            for data in self._sent:
                again.send(data)
            again._run_for(self._cpu_at_reply + _TO_SAMPLE)
        return again._engine.notes.get("busy", "")

    def _run_for(self, seconds: float) -> None:
        give_up = time.monotonic() + 10 * (seconds + 1)
        while self.receive(0.02) != b"" and not self.excess():
            if (
                self._engine.usage.cpu + self._engine.usage.slept > seconds
                or time.monotonic() > give_up
            ):
                return

    def close(self) -> None:
        if self._last_usage:
            return
        self._last_usage = self._engine.usage
        if self._engine.is_gone or not self._ends_by_itself():
            self._engine.kill()
        self._has_ended = True
        self._engine.is_taken = False
        with contextlib.suppress(OSError):
            _remove(long_path(self._folder))

    def _ends_by_itself(self) -> bool:
        self._engine.tell(frames.END)
        deadline = time.monotonic() + _TO_END
        while not self._has_ended and time.monotonic() < deadline:
            with contextlib.suppress(SandboxError):
                self.receive(_TO_END)
        return self._has_ended and not self._engine.is_gone


def _remove(folder: str) -> None:
    if os.listdir(folder):
        from judge.sandbox.guest.folder import empty

        empty(folder)
    os.rmdir(folder)
