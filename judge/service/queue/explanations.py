"""The second pass: shrinking, repairing and tracing for the results that have only a verdict.

The store is the truth here too, so what is owed outlasts a restart. The dispatcher says when a
worker is free for an explanation. This says which one goes next: see `Rank`. Within a rank, senders
share the time as they do for verdicts.

Nothing is moved when a student hands in again or stops looking. An explanation's rank is checked
when its turn comes, and one that has lost it joins a later queue then.

The first result stays when the exercise has changed meanwhile, when the second pass gives another
verdict or score, and when it keeps failing.
"""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from functools import partial
from typing import Literal

from msgspec import Struct, field
from sqlalchemy import Connection

from judge.messages import phrase
from judge.model.result import Result
from judge.service.course.watcher import Course
from judge.service.metrics import Metrics
from judge.service.queue.fairness import FairQueue, Lane
from judge.service.queue.inbox import Inbox
from judge.service.queue.jobs import job_for, sender_lane
from judge.service.store import unexplained, uploads
from judge.service.store.database import Database, StoreError
from judge.service.store.uploads import Upload
from judge.workers.jobs import Graded, Pool

State = Literal["complete", "pending", "unavailable"]

_TRIES = 3
_PAUSE = 1.0
_WATCHED_SECONDS = 15.0
"""How long a look counts. An open page asks again sooner."""
_MOST_CHECKED = 20
"""At one time, so that a long backlog does not keep the dispatcher from new verdicts."""
_log = logging.getLogger("judge")


class Rank(IntEnum):
    """Newest is a student's latest attempt at an exercise. Watched is being looked at."""

    WATCHED_AND_NEWEST = 0
    WATCHED = 1
    NEWEST = 2
    SUPERSEDED = 3


class Owed(Struct, eq=False):
    """One explanation, for all results with its digest."""

    digest: str
    exercise: str
    lane: Lane
    is_slow: bool
    """Whether its verdict took long. The second pass runs all of that again."""
    settled: Future[None] = field(default_factory=Future)
    rank: Rank | None = None
    """The queue that it waits in. None while it runs, or is parked."""
    watched_until: float = 0.0
    failures: int = 0
    not_before: float = 0.0


class Explanation(Struct, frozen=True):
    """How it stands with one result."""

    state: State
    settled: Future[None] | None = None
    """To wait for, while it is pending."""


class Explanations:
    """Like the dispatcher's, all its state belongs to the dispatcher's thread."""

    def __init__(
        self, database: Database, course: Course, pool: Pool, metrics: Metrics, inbox: Inbox
    ) -> None:
        self._database, self._course, self._pool = database, course, pool
        self._metrics, self._inbox = metrics, inbox
        self.owed: dict[str, Owed] = {}
        """By digest."""
        self.running: list[Owed] = []
        self._queues: dict[tuple[Rank, bool], FairQueue[Owed]] = {
            (rank, is_slow): FairQueue() for rank in Rank for is_slow in (False, True)
        }
        self._parked: list[Owed] = []

    def look_at(self, connection: Connection, upload: Upload) -> Explanation:
        """For whoever is about to read its result, from any thread. It moves up in the queue."""
        if not upload.grading or upload.status == "correct":
            return Explanation("complete")
        found = unexplained.find(connection, upload.grading)
        if found is None:
            return Explanation("complete")
        assignment = self._course.assignments.get(upload.exercise)
        # It stays owed while its exercise is broken or gone, but nobody should wait for that.
        if not found.owed or assignment is None or assignment.plan_error:
            return Explanation("unavailable")
        self._inbox.put(partial(self._watch, found.digest))
        owed = self.owed.get(found.digest)
        return Explanation("pending", owed.settled if owed else None)

    def public_count(self) -> int:
        """Without those of exams: an examinee would see it go up for a wrong answer."""
        exercises = [owed.exercise for owed in list(self.owed.values())]
        secret = set(filter(self._course.is_in_exam, set(exercises)))
        return sum(exercise not in secret for exercise in exercises)

    @property
    def are_queued(self) -> bool:
        return any(self._queues.values())

    def add(self, digest: str, exercise: str, lane: Lane, *, is_slow: bool) -> None:
        owed = self.owed.get(digest)
        if owed is None:
            owed = self.owed[digest] = Owed(digest, exercise, lane, is_slow)
            self._put(owed, Rank.NEWEST)
        elif owed.rank == Rank.SUPERSEDED:
            self._put(owed, Rank.NEWEST)

    def look_for_work(self) -> None:
        with self._database.reading() as connection:
            stored = unexplained.owed(connection)
        for digest, grading in stored:
            if digest not in self.owed:
                upload = grading.upload
                is_slow = upload.status == "time_limit"
                self.add(digest, upload.exercise, sender_lane(grading), is_slow=is_slow)

    def unpark(self) -> None:
        parked, self._parked = self._parked, []
        names = {owed.exercise for owed in parked}
        gradable = set(filter(self._course.version_of, names))
        for owed in parked:
            if owed.exercise in gradable and time.monotonic() >= owed.not_before:
                self._put(owed, Rank.WATCHED_AND_NEWEST if _is_watched(owed) else Rank.NEWEST)
            else:
                self._parked.append(owed)

    def start_next(self, *, slow_too: bool) -> bool:
        """Says whether one has started."""
        for _ in range(_MOST_CHECKED):
            taken = self._take(slow_too)
            if taken is None:
                return False
            owed, rank = taken
            try:
                if self._start(owed, rank):
                    return True
            except Exception as error:
                _log.error(phrase("serve.cannot_explain", error=error))
                self._park(owed, _PAUSE)
            self._queues[rank, owed.is_slow].done(owed.lane)
        return False

    def _watch(self, digest: str) -> None:
        if owed := self.owed.get(digest):
            owed.watched_until = time.monotonic() + _WATCHED_SECONDS
            if owed.rank in (Rank.NEWEST, Rank.SUPERSEDED):
                self._put(owed, Rank.WATCHED_AND_NEWEST)

    def _put(self, owed: Owed, rank: Rank) -> None:
        owed.rank = rank
        self._queues[rank, owed.is_slow].put(owed.lane, owed)

    def _park(self, owed: Owed, seconds: float = 0.0) -> None:
        owed.not_before = time.monotonic() + seconds
        self._parked.append(owed)

    def _take(self, slow_too: bool) -> tuple[Owed, Rank] | None:
        for (rank, is_slow), queue in self._queues.items():
            if is_slow and not slow_too:
                continue
            while owed := queue.take():
                if owed.rank == rank:
                    owed.rank = None
                    return owed, rank
                queue.done(owed.lane)  # the place that it left when it moved up
        return None

    def _start(self, owed: Owed, rank: Rank) -> bool:
        """False when it has gone elsewhere than to a worker."""
        with self._database.reading() as connection:
            found = unexplained.upload_with(connection, owed.digest)
        if found is None:  # a regrade has replaced its result
            self._forget(owed)
            return False
        upload, is_superseded = found
        deserved = _rank(is_watched=_is_watched(owed), is_superseded=is_superseded)
        if deserved > rank:
            self._put(owed, deserved)
            return False
        version = self._course.version_of(upload.exercise)
        if not version:
            self._park(owed)
            return False
        if version != upload.version:
            self._give_up(owed, "exercise_changed")
            return False
        future = self._pool.submit(job_for(upload, version, self._database, self._course))
        self.running.append(owed)
        self._inbox.when_done(future, partial(self._graded, owed, rank, time.monotonic()))
        return True

    def _graded(self, owed: Owed, rank: Rank, started: float, future: Future[Graded]) -> None:
        self.running.remove(owed)
        self._queues[rank, owed.is_slow].done(owed.lane, time.monotonic() - started)
        try:
            self._store(owed, future.result().result)
        except Exception as error:
            self._try_again(owed, ascii(error))

    def _store(self, owed: Owed, result: Result) -> None:
        if result.status == "internal_error":
            self._try_again(owed, phrase("serve.internal_error"))
        elif unexplained.digest_of(result) != owed.digest:
            self._give_up(owed, "other_verdict")
        else:
            self._write(owed, "complete", partial(unexplained.explain, packed=uploads.pack(result)))

    def _try_again(self, owed: Owed, reason: str) -> None:
        owed.failures += 1
        if owed.failures < _TRIES:
            self._park(owed, _PAUSE * owed.failures)
        else:
            _log.warning(phrase("serve.unexplained", exercise=owed.exercise, reason=reason))
            self._give_up(owed, "fault")

    def _give_up(self, owed: Owed, outcome: str) -> None:
        self._write(owed, outcome, partial(unexplained.give_up, digest=owed.digest))

    def _write(self, owed: Owed, outcome: str, change: Callable[[Connection], None]) -> None:
        self._inbox.when_done(self._database.write(change), partial(self._stored, owed, outcome))

    def _stored(self, owed: Owed, outcome: str, future: Future[None]) -> None:
        error = future.exception()
        if error and outcome == "complete" and not isinstance(error, StoreError):
            self._try_again(owed, ascii(error))
        elif error:
            self._park(owed, _PAUSE)
        else:
            if not self._course.is_in_exam(owed.exercise):
                self._metrics.explanations.labels(outcome).inc()
            self._forget(owed)

    def _forget(self, owed: Owed) -> None:
        del self.owed[owed.digest]
        owed.settled.set_result(None)


def _is_watched(owed: Owed) -> bool:
    return time.monotonic() < owed.watched_until


def _rank(*, is_watched: bool, is_superseded: bool) -> Rank:
    if is_watched:
        return Rank.WATCHED if is_superseded else Rank.WATCHED_AND_NEWEST
    return Rank.SUPERSEDED if is_superseded else Rank.NEWEST
