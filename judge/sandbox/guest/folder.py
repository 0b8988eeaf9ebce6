"""The scratch folder: the same at the start of every scenario, and gone at the end.

An exercise may bring megabytes of files, and have hundreds of scenarios. So between scenarios only
what has changed is put back. To see what that is without reading everything, a file's digest is
kept with its stamp, as git does in its index, and is trusted for as long as the stamp stays.
"""

from __future__ import annotations

import builtins
import os
import stat
from time import time_ns

from .streams import as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Stamp = tuple[int, int, int]  # a file's inode, size and time of change
    Digests = dict[str, int | None]  # by name, which for a folder ends in a slash

globals()["__builtins__"] = dict(vars(builtins))

_SECOND = 10**9
_CLOCK_TICK = _SECOND // 50


class Folder:
    def __init__(self, workdir: Iterable[tuple[str, bytes]]) -> None:
        self.path = os.getcwd()
        self._inode = os.stat(".").st_ino
        self._workdir = dict(workdir)
        self._original: Digests = {}
        self._known: dict[str, tuple[Stamp, int | None]] = {}

    def reset(self) -> None:
        if not self._workdir and self._is_untouched():
            return
        os.chdir(self.path)
        if not self._workdir:
            empty(self.path)
            return
        if self._original:
            try:
                self._undo_changes()
                return
            except (OSError, RecursionError):  # such as a folder without permissions
                empty(self.path)
        self.put(self._workdir.items())
        self._original = self.digests()

    def _is_untouched(self) -> bool:
        """The warden dates a new folder to 1970. Whatever is put in it changes that."""
        try:
            here = os.stat(".")
        except OSError:  # the student has moved into a folder that is closed
            return False
        return here.st_mtime == 0 and here.st_ino == self._inode

    def _undo_changes(self) -> None:
        found = self.digests()
        if found == self._original:
            return
        for name in sorted(found, reverse=True):  # a folder comes after what it holds
            if name not in self._original or found[name] != self._original[name]:
                remove = os.rmdir if name.endswith("/") else os.unlink
                remove(name)
                del found[name]
        self.put((name, data) for name, data in self._workdir.items() if name not in found)

    def digests(self) -> Digests:
        """Of all that the folder holds. A file is read again only when its stamp has changed."""
        now = time_ns()
        digests = {}
        for name, stamp in self._stamps().items():
            known_stamp, digest = self._known.get(name, (None, None))
            if stamp != known_stamp:
                digest = self._digest(name)
                if _is_settled(stamp, now):
                    self._known[name] = stamp, digest
            digests[name] = digest
        return digests

    def changed_since(self, before: Digests) -> list[str]:
        return sorted(name for name, digest in self.digests().items() if before.get(name) != digest)

    def _digest(self, name: str) -> int | None:
        digest = 0
        try:
            with open(os.path.join(self.path, name), "rb", buffering=0) as file:
                while chunk := file.read(1 << 16):
                    digest = hash((digest, chunk))
        except OSError:
            return None
        return digest

    def put(self, files: Iterable[tuple[str, bytes]]) -> None:
        for name, content in files:
            path = os.path.join(self.path, name)
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as file:
                file.write(content)

    def _stamps(self, inside: str = "") -> dict[str, Stamp]:
        found = {}
        for name in os.listdir(f"{self.path}/{inside}"):
            details = os.lstat(f"{self.path}/{inside}{name}")
            if stat.S_ISDIR(details.st_mode):
                found[f"{inside}{name}/"] = (0, 0, 0)
                found |= self._stamps(f"{inside}{name}/")
            else:
                found[inside + name] = (details.st_ino, details.st_size, details.st_mtime_ns)
        return found

    def texts(self, names: Iterable[str], limit: int) -> dict[str, str]:
        """The start of each of these files, leaving out those that cannot be read."""
        texts = {}
        for name in names:
            try:
                with open(os.path.join(self.path, name), "rb") as file:
                    texts[name] = as_text(file.read(limit))
            except OSError:
                continue
        return texts


def _is_settled(stamp: Stamp, now: int) -> bool:
    """File times are coarse: until the clock has ticked, a rewrite could get the same stamp."""
    changed = stamp[2]
    if changed % _SECOND == 0:  # a file system that counts whole seconds, or pairs of them
        return now - changed > 2 * _SECOND
    return now - changed > _CLOCK_TICK


def empty(folder: str) -> None:
    """Remove all that it holds, however deep a student has nested it.

    `shutil.rmtree` would run out of stack, or of the length of a path. So this looks only two
    levels down: the subfolders of a subfolder are moved to the top, for the next round.
    """
    moved = 0
    while names := os.listdir(folder):
        for name in names:
            path = os.path.join(folder, name)
            if not stat.S_ISDIR(os.lstat(path).st_mode):
                os.unlink(path)
                continue
            _unlock(path)
            for inner_name in os.listdir(path):
                inner = os.path.join(path, inner_name)
                if not stat.S_ISDIR(os.lstat(inner).st_mode):
                    os.unlink(inner)
                    continue
                while os.path.lexists(target := os.path.join(folder, f"moved-{moved}")):
                    moved += 1
                _unlock(inner)
                os.rename(inner, target)
            os.rmdir(path)


def _unlock(folder: str) -> None:
    if os.lstat(folder).st_mode & stat.S_IRWXU != stat.S_IRWXU:
        os.chmod(folder, stat.S_IRWXU)
