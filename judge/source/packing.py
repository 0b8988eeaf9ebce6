"""A project travels as a zip, so that the site, the workers and the journal only ever see bytes."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path

from judge.errors import UsageError
from judge.files.zips import zip_entry
from judge.messages import phrase
from judge.source.archive import MAX_DEPTH, Entry, UnreadableError, open_archive, opened_zip
from judge.source.intake import MAX_BYTES, MAX_NOTEBOOK_BYTES, NoProgramError

MAX_FILES = 200
"""Python files in one submission, outside a virtual environment."""
MAX_ZIP_BYTES = 32 * MAX_BYTES


def packed(files: Iterable[tuple[str, bytes]]) -> bytes:
    """The same bytes for the same files. Past a limit, only enough for `code_in` to refuse."""
    buffer, count, size = io.BytesIO(), 0, 0
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files:
            if path not in archive.NameToInfo:
                archive.writestr(zip_entry(path), data)
            count, size = count + 1, size + len(data)
            if count > MAX_FILES or size > MAX_NOTEBOOK_BYTES:
                break
    return buffer.getvalue()


def packed_folder(folder: Path) -> bytes:
    with open_archive(folder) as entries:
        return packed((entry.path, _read(entry)) for entry in _code(entries) if not entry.refusal)


def _read(entry: Entry) -> bytes:
    try:
        return entry.read()
    except UnreadableError:
        raise UsageError(phrase("file.no_permission", path=entry.path)) from None


def code_in(data: bytes) -> dict[str, bytes]:
    """The Python files in a zip by their path, or else its notebooks. Raises NoProgramError."""
    if len(data) > MAX_ZIP_BYTES:
        raise NoProgramError("problem.too_large", limit=f"{MAX_ZIP_BYTES // MAX_BYTES} MB")
    try:
        entries = _code(opened_zip(Entry(("",), len(data), lambda: data)))
        _refuse_excess(entries)
        return {entry.path: entry.read() for entry in entries if not entry.refusal}
    except UnreadableError as error:
        if error.refusal.limit:
            raise NoProgramError("project.too_much") from None
        raise NoProgramError("project.unreadable") from None


def _code(entries: list[Entry]) -> list[Entry]:
    """A virtual environment can have any name, but always has a script to activate it."""
    environments = {
        entry.parts[:-2]
        for entry in entries
        if entry.parts[-2:] in (("bin", "activate"), ("Scripts", "activate"))
    }
    own = [
        entry
        for entry in entries
        if not any(entry.parts[:depth] in environments for depth in range(1, len(entry.parts)))
    ]
    python = [entry for entry in own if entry.name.lower().endswith(".py")]
    return python or [entry for entry in own if entry.name.lower().endswith(".ipynb")]


def _refuse_excess(entries: list[Entry]) -> None:
    if len(entries) > MAX_FILES:
        raise NoProgramError("project.too_many_files", limit=str(MAX_FILES))
    reasons = {entry.refusal.reason for entry in entries if entry.refusal}
    if "too_deep" in reasons:
        raise NoProgramError("project.too_deep", limit=str(MAX_DEPTH))
    if reasons & {"locked", "unreadable"}:
        raise NoProgramError("project.unreadable")
    limit = MAX_BYTES
    if entries and entries[0].name.lower().endswith(".ipynb"):
        limit = MAX_NOTEBOOK_BYTES
    if sum(entry.size for entry in entries) > limit:
        raise NoProgramError("project.too_large", limit=f"{limit // MAX_BYTES} MB")
