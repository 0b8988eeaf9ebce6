"""The student's standard streams. They are real files, so `open(0)` and `os.write` work too."""

from __future__ import annotations

import builtins
import io
import sys
from os import SEEK_CUR, SEEK_SET, dup2, ftruncate, lseek, read, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

globals()["__builtins__"] = dict(vars(builtins))

_SYS = vars(sys)


def as_text(data: bytes) -> str:
    """A byte that is no UTF-8 is escaped, in marks that keep it apart from a printed escape."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        escapes = {0xDC00 + byte: f"⟪\\x{byte:02x}⟫" for byte in range(128, 256)}
        text = data.decode("utf-8", "surrogateescape").translate(escapes)
    return text.replace("\r\n", "\n")


class _Sink(io.RawIOBase):
    """Writes to a file until the limit, where it calls `overflow`, which does not return."""

    def __init__(self, output: Output) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._output.number

    def close(self) -> None:
        """Stays open: a wrapper that a student makes and drops would close it."""

    def write(self, data: Any) -> int:
        output = self._output
        room = output.limit - lseek(output.file, 0, SEEK_CUR)
        written = write(output.file, data[: max(room, 0)])
        if len(data) > room:
            output.overflow()
        return written


class Output:
    def __init__(self, number: int, file: int, limit: int, overflow: Callable[[], None]) -> None:
        self.number, self.file, self.limit, self.overflow = number, file, limit, overflow
        self._name = "stdout" if number == 1 else "stderr"
        self._renew()

    def _renew(self) -> None:
        self.stream = io.TextIOWrapper(
            io.BufferedWriter(_Sink(self)), "utf-8", "backslashreplace", newline="\n"
        )
        setattr(sys, self._name, self.stream)
        setattr(sys, f"__{self._name}__", self.stream)

    def reset(self) -> None:
        dup2(self.file, self.number)  # the student may have closed it
        self.take()

    def take(self) -> str:
        """What was written since the last time. It also undoes a student's `sys.stdout = …`."""
        try:
            self.stream.flush()
            intact = _SYS[self._name] is self.stream
        except Exception:
            intact = False
        if not intact:
            self._take_over()
        size = lseek(self.file, 0, SEEK_CUR)
        if not size:
            return ""
        if size > self.limit:
            self.overflow()
        return self.drain(size)

    def _take_over(self) -> None:
        try:  # noqa: SIM105 (contextlib is a slow import)
            getattr(sys, self._name).flush()  # it may well be a wrapper around ours
        except Exception:
            pass
        self._renew()

    def drain(self, size: int) -> str:
        lseek(self.file, 0, SEEK_SET)
        data = read(self.file, size)
        ftruncate(self.file, 0)
        lseek(self.file, 0, SEEK_SET)
        return as_text(data)


class Input:
    def __init__(self, file: int, prompts: str) -> None:
        self._file, self._prompts = file, prompts
        self._stream: io.TextIOWrapper | None = None
        self._filled = True

    def supply(self, text: str) -> None:
        dup2(self._file, 0)
        if not text and not self._filled and self._usable():
            return  # it is empty already
        ftruncate(self._file, 0)
        lseek(self._file, 0, SEEK_SET)
        write(self._file, text.encode())
        lseek(self._file, 0, SEEK_SET)
        self._filled = bool(text)
        self._stream = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.stdin = sys.__stdin__ = self._stream  # type: ignore[misc]

    def _usable(self) -> bool:
        if self._stream is None or sys.stdin is not self._stream:
            return False
        try:
            return not self._stream.closed
        except ValueError:  # detached
            return False

    def input(self, prompt: object = "", /) -> str:
        """Stands in for the builtin, whose prompt would be output."""
        if self._prompts == "printed":
            sys.stdout.write(str(prompt))
        elif self._prompts == "own_line" and prompt != "":
            sys.stdout.write(f"{prompt}\n")
        line = sys.stdin.readline()
        if not line:
            raise EOFError("EOF when reading a line")
        return line.removesuffix("\n")
