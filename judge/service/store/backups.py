"""Backing up the SQLite database, and guarding a restored one against mistakes."""

import contextlib
import os
import shlex
import sqlite3
from pathlib import Path

from judge.errors import UsageError
from judge.files.git import keep_out_of_git
from judge.files.storage import replacing
from judge.messages import os_reason, phrase
from judge.service.store.database import FILE

_SQLITE_HEADER = b"SQLite format 3\0"
_OUR_TABLES = {"alembic_version", "submissions", "gradings"}


def back_up(folder: Path, target: Path) -> None:
    """A whole and consistent copy of the SQLite database, also while the site runs."""
    if not (folder / FILE).is_file():
        raise UsageError(phrase("serve.no_database", data=folder, file=FILE))
    if target.exists():
        raise UsageError(phrase("serve.backup_exists", target=target))
    try:
        with replacing(target) as partial:
            partial.touch(0o600)
            with contextlib.closing(sqlite3.connect(folder / FILE)) as source:
                source.execute("VACUUM INTO ?", (str(partial.absolute()),))
            with partial.open("r+b") as written:  # Windows syncs only what may be written
                os.fsync(written.fileno())
            keep_out_of_git(target.parent, [target.name])
    except (OSError, sqlite3.Error) as error:
        reason = os_reason(error) if isinstance(error, OSError) else error
        raise UsageError(phrase("file.cannot_write", path=target, reason=reason)) from None


def check_restored(folder: Path) -> None:
    """A backup under another name would be passed over for an empty site, open to anybody."""
    if _is_site_database(folder):
        raise UsageError(phrase("serve.data_is_backup", folder=folder, file=FILE))
    if not os.path.isdir(folder) or os.path.exists(folder / FILE):
        return
    backups = [file for file in sorted(folder.glob("*")) if _is_site_database(file)]
    if backups:
        with contextlib.suppress(OSError):
            keep_out_of_git(folder, [file.name for file in backups])
        rename = shlex.join(["mv", str(backups[0]), str(folder / FILE)])
        raise UsageError(
            phrase(
                "serve.only_backup", folder=folder, name=backups[0].name, file=FILE, rename=rename
            )
        )


def _is_site_database(file: Path) -> bool:
    try:
        if not file.is_file():
            return False
        with file.open("rb") as opened:
            if opened.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                return False
        untouched = f"{file.absolute().as_uri()}?immutable=1"
        with contextlib.closing(sqlite3.connect(untouched, uri=True)) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    except OSError:
        return False
    except sqlite3.Error:
        return True  # a damaged backup is no reason to start an empty site either
    return tables >= _OUR_TABLES
