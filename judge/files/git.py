"""Keeping students' work and grades out of a course's repository."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def make_ignored_folder(folder: Path, mode: int = 0o777) -> None:
    """One that is there already stays as it is, since it may hold files that belong in git."""
    if not folder.exists():
        folder.mkdir(mode, parents=True, exist_ok=True)
        (folder / ".gitignore").write_bytes(b"*\n")


def keep_out_of_git(folder: Path, names: Iterable[str]) -> None:
    """Inside a repository, lists these files in the `.gitignore` beside them."""
    folder = folder.absolute()
    with suppress(OSError):  # a very long path can be written in, and yet not be resolved
        folder = folder.resolve()
    if not any((each / ".git").exists() for each in (folder, *folder.parents)):
        return
    file = folder / ".gitignore"
    present = file.read_bytes() if file.exists() else b""
    lines = present.splitlines()
    missing = [pattern for pattern in map(_pattern, names) if pattern not in lines]
    if not missing or lines == [b"*"]:
        return
    if present and not present.endswith(b"\n"):
        missing.insert(0, b"")
    with file.open("ab") as opened:
        opened.write(b"\n".join(missing) + b"\n")


def _pattern(name: str) -> bytes:
    """One that matches this file in this folder. A line cannot hold a line break."""
    escaped = re.sub(r"([\\*?\[ ])", r"\\\1", name)
    return os.fsencode("/" + re.sub(r"[\r\n]", "?", escaped))
