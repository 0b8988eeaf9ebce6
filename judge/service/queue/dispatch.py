"""From the stored queue to the workers, and their results back into the store.

The store is the truth: a grading that is not finished there is done again after a restart.

Each unfinished grading has a ticket, which goes from the fair queue to the pool to the store. The
pool gets only a few more jobs than it has workers: it works in order, so a job that it holds cannot
be overtaken by a student who has had less time.

A ticket that cannot go on is parked, never dropped: its exercise is broken, the workers refuse it,
or the store is failing. Parked tickets rejoin the queue once their exercise can be graded, after a
pause that doubles with each retry.

A grading gives only the verdict. Explanations follow on the workers that no verdict can use. They
never wait in the pool, and cannot be stopped once they run. So the last free worker takes one only
in a lull, and a slow one only when another worker is about to be free.
"""

import logging
import threading
import time
from collections import Counter
from concurrent.futures import Future
from functools import partial
from queue import Empty

from msgspec import Struct, field
from sqlalchemy import Connection

from judge.messages import phrase
from judge.model.result import Result
from judge.service.course.rules import WITHHELD
from judge.service.course.watcher import Course
from judge.service.metrics import Metrics
from judge.service.queue.adoption import Adoption
from judge.service.queue.explanations import Explanations
from judge.service.queue.fairness import FairQueue, Lane
from judge.service.queue.inbox import Inbox
from judge.service.queue.jobs import current_version, job_for, sender_lane
from judge.service.store import unexplained, uploads
from judge.service.store.database import Database, StoreError, set_setting
from judge.service.store.uploads import Grading
from judge.workers.jobs import Graded, Job, Pool, RefusedError

_TRIES_AFTER_A_FAULT = 2
_PAUSE = 1.0
_LONGEST_PAUSE = 15.0
_SWEEP_SECONDS = 10.0
_SLOW_SECONDS = 5.0
_SLOW_TO_EXPLAIN_SECONDS = 1.0
_LULL_SECONDS = 0.3
_log = logging.getLogger("judge")


class Ticket(Struct, eq=False):
    grading: Grading
    lane: Lane
    stored: Future[None] = field(default_factory=Future)
    started: float | None = None
    seconds: float = 0.0
    """At the worker."""
    refusal: str = ""
    """Why no worker took it under the current version. It then goes out under the old one."""
    faults: int = 0
    """How often it was graded again after an internal error."""
    retries: int = 0
    not_before: float = 0.0


def lane_of(grading: Grading) -> Lane:
    """A whole regrade gets one student's share."""
    if grading.is_regrade:
        return ("regrade",)
    return sender_lane(grading)


class Dispatcher:
    """All its state belongs to its own thread. Others ask it for things, and only read."""

    def __init__(self, database: Database, course: Course, pool: Pool, metrics: Metrics) -> None:
        self._database, self._course, self._pool = database, course, pool
        self._metrics = metrics
        self.tickets: dict[str, Ticket] = {}
        """By the id of the upload, from its receipt until its result is stored."""
        self.refusals: dict[str, str] = {}
        """By exercise, why the workers refused its last job."""
        self.running = 0
        """Verdicts only."""
        self._prefetched: list[Ticket] = []
        """In the pool already, so that a worker that finishes need not wait for this thread."""
        self._queue: FairQueue[Ticket] = FairQueue()
        self._parked: dict[str, list[Ticket]] = {}
        self._paused: dict[str, float] = {}
        self._inbox = Inbox()
        self.explanations = Explanations(database, course, pool, metrics, self._inbox)
        self._last_arrival = 0.0
        self._next_sweep = self._next_unpark = 0.0
        self._adoption = Adoption(database, course)
        self._closed = False
        course.on_planned = lambda: self._inbox.put(self._unpark)
        self._thread = threading.Thread(target=self._run, name="judge-queue", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    @property
    def workers(self) -> int:
        return getattr(self._pool, "slots", self._pool.size)  # a cluster can be without any

    def add(self, grading: Grading, lane: Lane | None = None) -> Ticket:
        ticket = Ticket(grading, lane or lane_of(grading))
        known = self.tickets.setdefault(grading.upload.id, ticket)
        if known is ticket:
            self._inbox.put(partial(self._arrive, ticket))
        return known

    def look_for_work(self) -> None:
        """After a regrade was stored. It returns when `tickets` has it."""
        with self._database.reading() as connection:
            unfinished = uploads.unfinished(connection)
        for grading in unfinished:
            self.add(grading)

    def counts(self) -> Counter[str]:
        """By exercise, the gradings that are not finished."""
        return Counter(ticket.grading.upload.exercise for ticket in list(self.tickets.values()))

    def close(self) -> None:
        self._closed = True
        self._inbox.put(lambda: None)
        self._thread.join()

    def _arrive(self, ticket: Ticket) -> None:
        self._last_arrival = time.monotonic()
        self._queue.put(ticket.lane, ticket)

    def _run(self) -> None:
        while not self._closed:
            try:
                self._do_periodic_work()
                self._start_jobs()
                self._start_explanations()
                patience = _LULL_SECONDS / 3 if self.explanations.are_queued else _PAUSE / 2
                self._inbox.get(timeout=patience)()
                while not (self._inbox.empty() or self._has_room()):
                    self._inbox.get()()
            except Empty:
                pass
            except Exception as error:
                _log.error(phrase("serve.queue_carries_on", error=error))

    def _do_periodic_work(self) -> None:
        now = time.monotonic()
        if now >= self._next_unpark:
            self._next_unpark = now + _PAUSE
            self._unpark()
            if self._database.failing:  # find out when it is back
                self._database.write(partial(set_setting, key="probe", value=str(now)))
        if now >= self._next_sweep:
            # Also finds an upload whose commit went through although the connection broke.
            started = time.thread_time()
            self._next_sweep = now + _SWEEP_SECONDS
            self.look_for_work()
            self.explanations.look_for_work()
            self._next_sweep += 100 * (time.thread_time() - started)  # at most 1% of a core

    @property
    def _busy(self) -> int:
        return self.running + len(self.explanations.running)

    def _has_room(self) -> bool:
        size = self._pool.size
        return self._busy + len(self._prefetched) < size + (size + 1) // 2

    def _mark_started(self) -> None:
        """A pool works in order, so this is when these jobs start to cost their senders time."""
        while self._prefetched and self._busy < self.workers:
            self._prefetched.pop(0).started = time.monotonic()
            self.running += 1

    def _start_jobs(self) -> None:
        self._mark_started()
        while self._has_room() and not self._database.failing:
            ticket = self._queue.take(last_worker=self._pool.size - self._busy <= 1)
            if ticket is None:
                return
            try:
                job = self._job(ticket)
                if job:
                    future = self._pool.submit(job)
            except Exception as error:
                _log.error(phrase("serve.cannot_grade", error=error))
                job = None
            if job is None:
                self._queue.done(ticket.lane)
                self._park(ticket)
            else:
                self._prefetched.append(ticket)
                self._mark_started()
                self._inbox.when_done(future, partial(self._graded, ticket))

    def _start_explanations(self) -> None:
        # What is in the inbox may be a verdict.
        while self._busy < self.workers and self._inbox.empty() and not self._database.failing:
            is_last_worker = self.workers - self._busy == 1
            if is_last_worker and time.monotonic() < self._last_arrival + _LULL_SECONDS:
                return
            one_ends_soon = any(not owed.is_slow for owed in self.explanations.running)
            slow_too = one_ends_soon or not is_last_worker or self.workers == 1
            if not self.explanations.start_next(slow_too=slow_too):
                return

    def _job(self, ticket: Ticket) -> Job | None:
        """None while its exercise cannot be graded."""
        upload = ticket.grading.upload
        now = time.monotonic()
        if now < self._paused.get(upload.exercise, 0.0):
            return None
        version = current_version(self._course, upload.exercise)
        if not version:
            self._paused[upload.exercise] = now + _PAUSE / 10
            return None
        if ticket.refusal:  # such a worker always explains, so no second pass is needed
            version = self._adoption.old_version(upload.exercise)
        return job_for(upload, version, self._database, self._course, quick=not ticket.refusal)

    def _graded(self, ticket: Ticket, future: Future[Graded]) -> None:
        exercise = ticket.grading.upload.exercise
        now = time.monotonic()
        seconds = now - (ticket.started or now)
        if ticket.started is None:
            self._prefetched.remove(ticket)
        else:
            self.running -= 1
        try:
            result = future.result().result
            if ticket.refusal:
                result = self._adoption.adopted(exercise, result)
        except Exception as error:
            self._queue.done(ticket.lane)
            self._refused(ticket, str(error) if isinstance(error, RefusedError) else ascii(error))
            return
        self.refusals.pop(exercise, None)
        ticket.seconds = seconds
        fast = seconds < _SLOW_SECONDS and result.status != "time_limit"
        self._queue.done(ticket.lane, seconds, fast=fast)
        self._metrics.grading.observe(seconds)
        self._start_jobs()  # first, so that no worker waits for the store
        if result.status == "internal_error" and ticket.faults < _TRIES_AFTER_A_FAULT:
            ticket.faults += 1  # a killed sandbox or a full disk is over by then
            self._retry_later(ticket)
        else:
            self._store(ticket, result)

    def _refused(self, ticket: Ticket, reason: str) -> None:
        exercise = ticket.grading.upload.exercise
        if not ticket.refusal and self._adoption.old_version(exercise):
            ticket.refusal, ticket.started = reason, None
            self._queue.put(ticket.lane, ticket)
            return
        reason, ticket.refusal = ticket.refusal or reason, ""
        if self.refusals.get(exercise) != reason:
            _log.warning(phrase("serve.workers_refuse", exercise=exercise, reason=reason))
        self.refusals[exercise] = reason
        self._paused[exercise] = time.monotonic() + _PAUSE
        self._retry_later(ticket)

    def _store(self, ticket: Ticket, result: Result) -> None:
        try:
            packed = uploads.pack(result)
        except Exception:
            self._retry_later(ticket)
            raise

        grading, digest = ticket.grading, ""
        if not ticket.refusal and unexplained.has_more_to_explain(result):
            digest = unexplained.digest_of(result)

        def finish(connection: Connection) -> Result | None:
            if not uploads.finish(connection, grading, packed):
                return None
            if grading.is_regrade:
                unexplained.give_up(connection, grading=grading.upload.grading)
            if digest:
                unexplained.add(connection, grading.number, digest)
            return result

        self._inbox.when_done(self._database.write(finish), partial(self._stored, ticket, digest))

    def _stored(self, ticket: Ticket, digest: str, future: Future[Result | None]) -> None:
        if error := future.exception():
            # The verdict is dropped, since whatever stopped the store may have affected it too.
            if not isinstance(error, StoreError):
                _log.error(phrase("serve.cannot_store", error=error))
            ticket.faults = 0
            self._retry_later(ticket)
            return
        upload, result = ticket.grading.upload, future.result()
        if result and digest:
            is_slow = ticket.seconds > _SLOW_TO_EXPLAIN_SECONDS or result.status == "time_limit"
            self.explanations.add(digest, upload.exercise, ticket.lane, is_slow=is_slow)
        del self.tickets[upload.id]
        ticket.stored.set_result(None)
        if result:
            # Anybody may read the metrics, so they must not tell how an exam went.
            is_exam = self._course.is_in_exam(upload.exercise)
            self._metrics.results.labels(WITHHELD if is_exam else result.status).inc()
            if not ticket.grading.is_regrade:
                self._metrics.turnaround.observe(time.time() - upload.received)

    def _retry_later(self, ticket: Ticket) -> None:
        pause = min(_LONGEST_PAUSE, _PAUSE * 2 ** min(ticket.retries, 10))
        ticket.retries += 1
        ticket.not_before = time.monotonic() + pause
        self._park(ticket)

    def _park(self, ticket: Ticket) -> None:
        ticket.started = None
        self._parked.setdefault(ticket.grading.upload.exercise, []).append(ticket)

    def _unpark(self) -> None:
        self._adoption.catch_up()
        self.explanations.unpark()
        now = time.monotonic()
        for exercise, tickets in list(self._parked.items()):
            if not self._course.version_of(exercise):
                continue
            if exercise not in self.refusals:
                self._paused.pop(exercise, None)
            del self._parked[exercise]
            for ticket in sorted(tickets, key=lambda ticket: ticket.grading.number):
                if now >= ticket.not_before:
                    self._queue.put(ticket.lane, ticket)
                else:
                    self._park(ticket)
