"""The folder that a run writes to. A file in it is always whole: the old one or the new one."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from judge.errors import JudgeError, UsageError
from judge.files.git import keep_out_of_git, make_ignored_folder
from judge.files.storage import path_inside
from judge.messages import os_reason, phrase
from judge.system import long_path, try_lock

STATE = ".judge"


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(long_path(folder))
        self._as_given = folder
        self.written: set[str] = set()
        self._open = 0
        self._made: set[str] = set()
        self._ignored: set[str] = set()
        try:
            make_ignored_folder(self.folder)
            self._ignore(STATE)
            (self.folder / STATE).mkdir(exist_ok=True)
            self._lock = (self.folder / STATE / "lock").open("ab")
        except OSError as error:
            raise UsageError(
                phrase("batch.cannot_write_in", folder=folder, reason=os_reason(error))
            ) from None
        with contextlib.suppress(OSError):  # a network drive without locks
            if not try_lock(self._lock):
                self._lock.close()
                raise UsageError(phrase("batch.folder_in_use", folder=folder))

    def close(self) -> None:
        for partial in (self.folder / STATE).glob("partial*"):
            with contextlib.suppress(OSError):
                partial.unlink()
        self._lock.close()

    def write(self, name: str, data: bytes, *, durable: bool = False) -> None:
        with self.writing(name, durable=durable) as file:
            file.write(data)

    @contextlib.contextmanager
    def writing(self, name: str, *, durable: bool = False) -> Iterator[IO[bytes]]:
        """Reports need not be `durable`: every run writes them again."""
        path = long_path(os.path.join(self.folder, name))
        self._open += 1
        partial = os.path.join(self.folder, STATE, f"partial{self._open}")
        with explained(os.path.join(self._as_given, name)):
            with open(partial, "wb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            self._ignore(name)
            if (parent := os.path.dirname(path)) not in self._made:
                os.makedirs(parent, exist_ok=True)
                self._made.add(parent)
            os.replace(partial, path)
        self._open -= 1
        self.written.add(name)

    def _ignore(self, name: str) -> None:
        """Only what a run writes: the folder may be the course's own."""
        top = name.partition("/")[0]
        if top not in self._ignored:
            keep_out_of_git(self.folder, [top])
            self._ignored.add(top)

    def remove(self, name: str) -> None:
        """A file of an earlier run, with its folder if that is then empty."""
        if path := path_inside(self.folder, name):
            with contextlib.suppress(OSError):
                path.unlink()
                if path.parent != self.folder.resolve():
                    path.parent.rmdir()


@contextlib.contextmanager
def explained(path: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise JudgeError(phrase("batch.cannot_write", path=path, reason=os_reason(error))) from None
