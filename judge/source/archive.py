"""The files in a folder or a zip, listed without unpacking anything to disk."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import UsageError
from judge.messages import os_reason, phrase
from judge.model.plan import MB
from judge.model.result import Message
from judge.source.file_names import decode_name, is_litter, split_path
from judge.system import long_path

MAX_FILES = 200_000
MAX_FILE_BYTES = 32 * MB
MAX_TOTAL_BYTES = 4096 * MB
MAX_INNER_FILES = 50_000
MAX_INNER_BYTES = 256 * MB
"""For a student's own zip: packed, and unpacked without its litter."""
MAX_INNER_ZIPS = 20
MAX_NESTING = 2
MAX_DEPTH = 40
_MAX_DIRECTORY_BYTES = 40 * MB
_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800  # flags of a zip's member

_Flaw = Literal["link", "escapes", "damaged", "locked", "unreadable"]
_Excess = Literal[
    "too_large", "too_large_unpacked", "too_many_files", "too_many_zips", "too_deep", "too_nested"
]

# What `zipfile` raises on bytes that are not as they should be.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    OverflowError,
)


class Refusal(Struct, frozen=True):
    reason: _Flaw | _Excess
    limit: int = 0
    """The one that was passed: a count, or megabytes."""

    def note(self, file: str) -> Message:
        return Message(f"classroom.refused_{self.reason}", {"file": file, "limit": str(self.limit)})


class UnreadableError(Exception):
    def __init__(self, reason: _Flaw | _Excess, limit: int = 0) -> None:
        self.refusal = Refusal(reason, limit)


class Entry(Struct, frozen=True):
    parts: tuple[str, ...]
    """Its path. That of a folder ends in an empty part."""
    size: int = 0
    read: Callable[[], bytes] = bytes
    """Raises UnreadableError."""
    refusal: Refusal | None = None

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def name(self) -> str:
        return self.parts[-1]


@contextmanager
def open_archive(path: Path, skip: Path | None = None) -> Iterator[list[Entry]]:
    """Sorted, and without litter. `skip` is a folder that is no part of it."""
    with ExitStack() as stack:
        try:
            if path.is_dir():
                entries = _folder_entries(path, skip)
            else:
                file = stack.enter_context(_Bounded(io.FileIO(path)))
                entries = _zip_entries(file, MAX_FILES, MAX_TOTAL_BYTES)
        except OSError as error:
            raise UsageError(
                phrase("file.cannot_read", file=path, reason=os_reason(error))
            ) from None
        except UnreadableError as error:
            raise UsageError(_complaint(path, error.refusal)) from None
        yield sorted(entries, key=lambda entry: entry.parts)


def unpacked(entry: Entry, depth: int = 0) -> Iterator[Entry]:
    """The entry itself, or what is in it when it is a zip."""
    if entry.refusal or not entry.name.lower().endswith(".zip"):
        yield entry
        return
    try:
        if depth == MAX_NESTING:
            raise UnreadableError("too_nested", MAX_NESTING)
        data = entry.read()
        if data and not data.startswith(b"PK"):  # a student renamed a file to get it accepted
            if len(data) > MAX_FILE_BYTES:
                raise UnreadableError("too_large", MAX_FILE_BYTES // MB)
            yield entry
            return
        share = 8**depth  # zips in a zip must not multiply the limits
        inside = _zip_entries(
            _Bounded(io.BytesIO(data)), MAX_INNER_FILES // share, MAX_INNER_BYTES // share
        )
        if sum(each.name.lower().endswith(".zip") for each in inside) > MAX_INNER_ZIPS:
            raise UnreadableError("too_many_zips", MAX_INNER_ZIPS)
    except UnreadableError as error:
        yield replace(entry, refusal=error.refusal)
        return
    for each in sorted(inside, key=lambda each: each.parts):
        yield from unpacked(replace(each, parts=entry.parts + each.parts), depth + 1)


def opened_zip(entry: Entry) -> list[Entry]:
    """What is in it, by its own paths and with inner zips left shut. Raises UnreadableError."""
    if entry.refusal:
        raise UnreadableError(entry.refusal.reason, entry.refusal.limit)
    inside = _zip_entries(_Bounded(io.BytesIO(entry.read())), MAX_INNER_FILES, MAX_INNER_BYTES)
    return sorted(inside, key=lambda each: each.parts)


def _complaint(path: Path, refusal: Refusal) -> str:
    if refusal.reason != "damaged":
        return phrase(
            "batch.past_limits", path=path, files=MAX_FILES, megabytes=MAX_TOTAL_BYTES // MB
        )
    if path.suffix.lower() in (".py", ".ipynb"):
        return phrase("batch.one_file", path=path)
    return phrase("batch.damaged", path=path)


class _Bounded(io.BufferedReader):  # type: ignore[type-arg,unused-ignore]
    """`zipfile` reads and parses its whole directory before we can count what is in it."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_DIRECTORY_BYTES:
            raise UnreadableError("too_many_files", MAX_INNER_FILES)
        return super().read(size)


def _zip_entries(file: IO[bytes], max_files: int, max_bytes: int) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except DAMAGE:
        raise UnreadableError("damaged") from None
    if len(archive.infolist()) > max_files:
        raise UnreadableError("too_many_files", max_files)
    entries = []
    for member in archive.infolist():
        parts, escapes = split_path(_member_name(member))
        refusal = None
        if escapes:
            refusal = Refusal("escapes")
        elif stat.S_ISLNK(member.external_attr >> 16):
            refusal = Refusal("link")
        elif member.flag_bits & _ENCRYPTED:
            refusal = Refusal("locked")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            refusal = Refusal("unreadable")  # `zipfile` unpacks the other methods without any bound
        read = partial(_read_member, archive, member)
        entries += _kept(Entry(parts, member.file_size, read, refusal))
    if sum(entry.size for entry in entries if not entry.refusal) > max_bytes:
        raise UnreadableError("too_large_unpacked", max_bytes // MB)
    return entries


def _member_name(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _NAME_IS_UTF8:
        return member.orig_filename
    raw = member.orig_filename.encode("cp437")
    # Info-ZIP's Unicode path: a tag, a length, a version, the checksum of `raw`, the name.
    if b"up" in member.extra:
        checksum = re.escape(zlib.crc32(raw).to_bytes(4, "little"))
        if found := re.search(b"up(..)\x01" + checksum, member.extra, re.DOTALL):
            length = int.from_bytes(found[1], "little") - 5  # without the version and checksum
            raw = member.extra[found.end() :][:length]
    return decode_name(raw)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as opened:
            # In pieces, so that a size that was lied about is never unpacked.
            return b"".join(iter(partial(opened.read, MB), b""))
    except DAMAGE:
        raise UnreadableError("damaged") from None


def _kept(entry: Entry) -> list[Entry]:
    """Litter leaves only its folder behind, since that can be a student's."""
    parts = entry.parts
    if not any(parts) or is_litter(parts, 0):
        return []
    for at in range(1, len(parts)):
        if is_litter(parts, at):
            return [Entry((*parts[:at], ""))]
    if len(parts) - 1 > MAX_DEPTH:
        if not entry.name:
            return []
        shortened = (*parts[: MAX_DEPTH - 1], "…", entry.name)
        return [Entry(shortened, refusal=Refusal("too_deep", MAX_DEPTH))]
    if entry.size > _limit(entry.name):
        too_large = Refusal("too_large", _limit(entry.name) // MB)
        return [replace(entry, refusal=entry.refusal or too_large)]
    return [entry]


def _limit(name: str) -> int:
    return MAX_INNER_BYTES if name.lower().endswith(".zip") else MAX_FILE_BYTES


def _folder_entries(root: Path, skip: Path | None) -> list[Entry]:
    entries: list[Entry] = []
    skipped = skip and long_path(skip.resolve())
    folders: list[tuple[str, tuple[str, ...]]] = [(long_path(root.resolve()), ())]
    while folders:
        folder, above = folders.pop()
        try:
            children = list(os.scandir(folder))
        except OSError:
            if not above:
                raise
            entries.append(Entry((*above, "…"), refusal=Refusal("unreadable")))
            continue
        if folder == skipped or (above and any(child.name == ".judge" for child in children)):
            continue  # the output of this run, or of an earlier one
        entries += _kept(Entry((*above, "")))
        for child in children:
            parts = (*above, decode_name(os.fsencode(child.name)))
            if not child.is_dir(follow_symlinks=False):
                entries += _kept(_file_entry(child, parts))
            elif not is_litter((*parts, ""), len(above)):
                folders.append((child.path, parts))
        if len(entries) > MAX_FILES:
            raise UsageError(phrase("batch.many_files", root=root, max_files=MAX_FILES))
    return entries


def _file_entry(child: os.DirEntry[str], parts: tuple[str, ...]) -> Entry:
    try:
        details = child.stat(follow_symlinks=False)
    except OSError:
        return Entry(parts, refusal=Refusal("unreadable"))
    if stat.S_ISLNK(details.st_mode):
        return Entry(parts, refusal=Refusal("link"))
    if not stat.S_ISREG(details.st_mode):
        return Entry(parts, refusal=Refusal("unreadable"))
    return Entry(parts, details.st_size, partial(_read_file, child.path, details.st_size))


def _read_file(path: str, size: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError:
        raise UnreadableError("unreadable") from None
