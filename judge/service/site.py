"""Opening and closing everything that one site consists of."""

import contextlib
import logging
import os
import secrets
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import astuple
from sqlalchemy import Connection

from judge.classroom.tables import MAX_BYTES
from judge.errors import UsageError
from judge.files.git import keep_out_of_git, make_ignored_folder
from judge.messages import os_reason, phrase
from judge.service.comparisons import Comparisons
from judge.service.course.watcher import Course
from judge.service.identity import accounts, roster
from judge.service.identity.accounts import Person
from judge.service.identity.matching import Roster
from judge.service.lti.platforms import read_platforms
from judge.service.lti.tool import Tool
from judge.service.metrics import Metrics
from judge.service.options import Options
from judge.service.queue.dispatch import Dispatcher
from judge.service.queue.fairness import RateLimit
from judge.service.store.backups import check_restored
from judge.service.store.database import FILE, Database, remember_kind, set_setting, setting
from judge.service.store.moving import move
from judge.service.tally import Tally
from judge.system import try_lock
from judge.workers.jobs import Pool

SECRET_FILE = "teacher-secret.txt"
RECENT_VISITORS = 1000
"""A practice site can have any number, so its pages are about the newest."""
_log = logging.getLogger("judge")


class Site(Struct):
    options: Options
    database: Database
    course: Course
    dispatcher: Dispatcher
    metrics: Metrics
    id: str
    """Keeps apart the cookies of several sites on one host."""
    has_roster: bool
    had_students: bool
    """Whether it had any when it started. Single sign-on adds them without a roster."""
    new_secret: str | None
    """The teacher's secret, at the first start only."""
    tool: Tool | None = None
    """Set where a learning platform signs people in."""
    tally: Tally = field(default_factory=Tally)
    comparisons: Comparisons = field(default_factory=Comparisons)
    uploads_per_person: RateLimit = field(default_factory=lambda: RateLimit(60, 0.5))
    uploads_per_address: RateLimit = field(default_factory=lambda: RateLimit(5000, 20))
    sign_ins_per_link: RateLimit = field(default_factory=lambda: RateLimit(60, 0.5))
    failures_per_address: RateLimit = field(default_factory=lambda: RateLimit(100, 1))

    @property
    def is_practice(self) -> bool:
        """Whether anybody may hand in. Once it had students, a forgotten flag cannot open it."""
        return not (self.has_roster or self.had_students or self.options.user_header or self.tool)

    def learners(
        self,
        connection: Connection,
        most: int | None = RECENT_VISITORS,
        classes: Collection[str] | None = None,
    ) -> list[Person]:
        """Everybody who hands in, or those in these classes. A route asks `Visit.learners`."""
        if self.is_practice and classes is None:
            return accounts.visitors(connection, most)
        return accounts.students(connection, classes)


@contextlib.contextmanager
def open_site(options: Options) -> Iterator[Site]:
    listed = _read_roster(options.roster) if options.roster else None
    platforms = read_platforms(options.lti) if options.lti else None
    with contextlib.ExitStack() as stack:
        course = Course(options.course, confined=options.confined, infer=options.infer)
        stack.callback(course.close)
        if not options.database:
            check_restored(options.data)
        stack.enter_context(_lock_folder(options.data))
        database = Database(options.data, options.database)
        stack.callback(database.close)
        remember_kind(options.data, options.database)
        if listed:
            change = database.write(partial(roster.apply_roster, roster=listed)).result()
            count, joined, left = astuple(change)
            _log.info(phrase("serve.roster", count=count, joined=joined, left=left))
        pool = _pool(options)
        stack.callback(pool.close)
        site_id = database.write(_site_id).result()
        with database.reading() as connection:
            has_roster = setting(connection, "roster") is not None
            had_students = bool(accounts.students(connection))
            teacher = accounts.by_alias(connection, accounts.TEACHER_ALIAS)
        secret = None if teacher else renew_secret(database, options.data)
        metrics = Metrics()
        dispatcher = Dispatcher(database, course, pool, metrics)
        stack.callback(dispatcher.close)
        tool = None
        if platforms is not None:
            tool = stack.enter_context(contextlib.closing(Tool(platforms, database, course)))
        parts = options, database, course, dispatcher, metrics
        yield Site(*parts, site_id, has_roster, had_students, secret, tool)


def renew_secret(database: Database, folder: Path) -> str:
    """The file is for the teacher, who may delete it. The site knows only the hash."""
    secret, path = accounts.new_token(), folder / SECRET_FILE
    try:
        path.unlink(missing_ok=True)
        with open(path, "x", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
            print(secret, file=file, flush=True)
            os.fsync(file.fileno())
    except OSError as error:
        raise UsageError(phrase("file.cannot_write", path=path, reason=os_reason(error))) from None

    def store(connection: Connection) -> None:
        teacher = accounts.add_person(connection, "teacher", accounts.TEACHER_ALIAS)
        accounts.set_links(connection, [(teacher.id, secret)])

    database.write(store).result()
    return secret


def move_to_postgresql(folder: Path, url: str) -> dict[str, int]:
    """By table, the number of rows. The lock keeps uploads from arriving halfway."""
    with (
        _lock_folder(folder),
        contextlib.closing(Database(folder)) as source,
        contextlib.closing(Database(folder, url)) as target,
    ):
        moved = move(source, target)
        remember_kind(folder, url)
    return moved


def _site_id(connection: Connection) -> str:
    site_id = setting(connection, "site")
    if not site_id:
        site_id = secrets.token_hex(4)
        set_setting(connection, "site", site_id)
    return site_id


def _read_roster(path: Path) -> Roster:
    try:
        with path.open("rb") as file:
            name = str(path).encode(errors="replace").decode()
            return roster.read_roster(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise UsageError(phrase("file.cannot_read", file=path, reason=os_reason(error))) from None


@contextlib.contextmanager
def _lock_folder(folder: Path) -> Iterator[None]:
    try:
        make_ignored_folder(folder, 0o700)
        keep_out_of_git(folder, [FILE, f"{FILE}-wal", f"{FILE}-shm", SECRET_FILE, "lock"])
        lock = (folder / "lock").open("ab")
    except OSError as error:
        raise UsageError(
            phrase("serve.cannot_keep_data", folder=folder, reason=os_reason(error))
        ) from None
    with lock:
        if not try_lock(lock):
            message = phrase("serve.data_in_use", folder=folder)
            raise UsageError(message)
        yield


def _pool(options: Options) -> Pool:
    if options.broker:
        from judge.workers.cluster import CeleryPool

        return CeleryPool(options.broker)
    from judge.workers.local import LocalPool

    return LocalPool(str(options.course), options.workers, confined=options.confined)
