"""The connection to SQLite or PostgreSQL. Any thread reads; one thread writes."""

import contextlib
import logging
import os
import queue
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url, select

from judge.errors import JudgeError, UsageError
from judge.messages import os_reason, phrase
from judge.service.store.tables import settings

T = TypeVar("T")
_Write = tuple[Callable[[Connection], Any], Future[Any]]

FILE = "judge.sqlite3"
_POSTGRESQL_MARKER = "uses-postgresql"
_MOST_PER_COMMIT = 100
_UNAVAILABLE = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
_log = logging.getLogger("judge")


class StoreError(JudgeError):
    """The disk is full or the database is away. Trying again later can help."""


class Database:
    def __init__(self, folder: Path, url: str | None = None) -> None:
        if url:
            self.engine = _postgresql(url)
            shown = str(self.engine.url.set(query={}))  # the query can hold a password
        else:
            self.engine = _sqlite(folder / FILE)
            shown = str(folder / FILE)
        self._is_sqlite = not url
        """Its driver is told to begin no transaction by itself: it would leave reads out."""
        self.failing = False
        """Whether the last write could not be stored."""
        self.commits = 0
        """Since the start. While it stays the same, so does all that is stored."""
        try:
            with self._transaction() as connection:
                migrate(connection)
        except exc.DBAPIError as error:
            raise UsageError(
                phrase("database.unusable", shown=shown, error=_cause(error))
            ) from None
        except CommandError:
            raise UsageError(phrase("database.too_new", shown=shown)) from None
        self._writes: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_all, name="judge-store", daemon=True)
        self._writer.start()

    @contextlib.contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                if self._is_sqlite:  # past SQLAlchemy, which takes ten times as long over it
                    connection.connection.cursor().execute("BEGIN")
                yield connection
        except _UNAVAILABLE as error:
            raise StoreError(phrase("database.unreadable", error=_cause(error))) from None

    def write(self, change: Callable[[Connection], T]) -> Future[T]:
        """The future is done when the change is on disk. It raises StoreError."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # whoever asked may leave, but cannot undo it
        self._writes.put((change, future))
        return future

    def close(self) -> None:
        self._writes.put(None)
        self._writer.join()
        self.engine.dispose()

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _write_all(self) -> None:
        """What piled up during one commit shares the next, so a rush waits for few syncs."""
        while True:
            taken = [self._writes.get()]
            while len(taken) < _MOST_PER_COMMIT and not self._writes.empty():
                taken.append(self._writes.get())
            if writes := [write for write in taken if write]:
                self._commit(writes)
            if None in taken:
                return

    def _commit(self, writes: list[_Write]) -> None:
        try:
            with self._transaction() as connection:
                values = [change(connection) for change, _ in writes]
        except _UNAVAILABLE as error:
            if not self.failing:
                _log.error(phrase("database.unwritable", error=_cause(error)))
            self.failing = True
            for _, future in writes:
                future.set_exception(StoreError(phrase("database.unwritable", error=_cause(error))))
        except Exception as error:
            if len(writes) == 1:
                writes[0][1].set_exception(error)
            else:  # one faulty write undid them all: commit each alone, so that only it fails
                for write in writes:
                    self._commit([write])
        else:
            self.failing = False
            self.commits += 1
            for (_, future), value in zip(writes, values, strict=True):
                future.set_result(value)


def setting(connection: Connection, key: str) -> str | None:
    value: str | None = connection.scalar(select(settings.c.value).where(settings.c.key == key))
    return value


def set_setting(connection: Connection, key: str, value: str) -> None:
    connection.execute(settings.delete().where(settings.c.key == key))
    connection.execute(settings.insert(), {"key": key, "value": value})


def remember_kind(folder: Path, url: str | None) -> None:
    """Leaves the marker that `check_kind` looks for."""
    if not url:
        return
    try:
        (folder / _POSTGRESQL_MARKER).touch()
    except OSError as error:
        raise UsageError(
            phrase("serve.cannot_keep_data", folder=folder, reason=os_reason(error))
        ) from None


def check_kind(folder: Path, url: str | None) -> None:
    """A forgotten variable would start an empty site, open to all, and overwrite the secret."""
    if not url and os.path.exists(folder / _POSTGRESQL_MARKER):
        raise UsageError(
            phrase("database.is_postgresql", folder=folder, marker=folder / _POSTGRESQL_MARKER)
        )


def migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    command.upgrade(config, "head")


def _sqlite(file: Path) -> Engine:
    if not file.exists():
        file.touch(0o600)
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": 20, "isolation_level": None},
        hide_parameters=True,
        pool_size=16,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # FULL syncs the log at every commit: an acknowledged upload survives a power cut.
        # On macOS that takes `fullfsync` too.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql(url: str) -> Engine:
    advice = phrase("database.bad_url")
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise UsageError(advice) from None
    if parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise UsageError(advice)
    return create_engine(
        parsed.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": 10, "client_encoding": "utf8"},
        hide_parameters=True,
        pool_size=16,
        pool_pre_ping=True,  # so that a restart of the database costs no upload afterwards
    )


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]
