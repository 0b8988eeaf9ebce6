"""A pool of workers on other machines, reached through Celery. `wire` tells how they talk."""

import contextlib
import logging
import queue
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import Future, InvalidStateError

import msgspec
from kombu.exceptions import KombuError
from msgspec import Struct, field
from redis import RedisError

from judge.messages import phrase
from judge.workers import wire
from judge.workers.jobs import Graded, Job, RefusedError

_BROKER_DOWN = (RedisError, KombuError, OSError)
_log = logging.getLogger("judge")


class _Ticket(Struct):
    job: Job
    future: Future[Graded] = field(default_factory=Future)
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    worker: str = ""
    last_seen: float = 0.0
    refusals: dict[str, str] = field(default_factory=dict)
    losses: Counter[str] = field(default_factory=Counter)


class CeleryPool:
    """Sends a job again until it is answered, so neither a worker nor the broker need survive.

    A job is refused only when every worker has refused it. Without workers, jobs wait.
    """

    def __init__(self, broker_url: str) -> None:
        self._redis = wire.connect(broker_url)
        self._app = wire.celery_app(broker_url)
        self._id = secrets.token_hex(12)
        self._events: queue.SimpleQueue[_Ticket | wire.Answer | None] = queue.SimpleQueue()
        self._closed = threading.Event()
        # Only the thread that runs `_direct` touches these.
        self._waiting: dict[str, _Ticket] = {}
        self._sent: dict[str, _Ticket] = {}
        self._notices: dict[str, wire.Notice] = {}
        self._complaint = ""
        self.slots = 0
        """How many jobs the workers that are alive can do at once."""
        self.size = 1
        with contextlib.suppress(*_BROKER_DOWN):
            self._read_notices()
        self._threads = [
            threading.Thread(target=work, name="judge-cluster", daemon=True)
            for work in (self._direct, self._listen)
        ]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Job) -> Future[Graded]:
        if self._closed.is_set():
            raise RuntimeError(phrase("worker.closed"))
        ticket = _Ticket(job)
        self._events.put(ticket)
        return ticket.future

    def close(self) -> None:
        self._closed.set()
        self._events.put(None)
        for thread in self._threads:
            thread.join()
        self._app.close()
        self._redis.close()

    def _listen(self) -> None:
        while not self._closed.is_set():
            try:
                if found := self._redis.blpop([wire.answers_for(self._id)], timeout=0.25):
                    self._events.put(msgspec.json.decode(found[1], type=wire.Answer))
            except msgspec.DecodeError as error:
                _log.error(phrase("worker.garbled", error=error))
            except _BROKER_DOWN:
                self._closed.wait(wire.BEAT)

    def _direct(self) -> None:
        next_look = 0.0
        while self._take_events():
            try:
                if time.monotonic() >= next_look:
                    next_look = time.monotonic() + wire.BEAT / 2
                    self._read_notices()
                    self._take_back_lost()
                    if self._waiting and not self._notices:
                        self._complain(phrase("worker.waiting"))
                    else:
                        self._complaint = ""
                self._send_waiting()
            except _BROKER_DOWN as error:
                self._notices, self.slots = {}, 0
                self._complain(phrase("worker.broker_silent", name=type(error).__name__))
        for ticket in (*self._waiting.values(), *self._sent.values()):
            ticket.future.cancel()

    def _take_events(self) -> bool:
        """False when the pool is closed."""
        timeout = wire.BEAT / 4
        with contextlib.suppress(queue.Empty):
            while event := self._events.get(timeout=timeout):
                timeout = 0
                if isinstance(event, _Ticket):
                    self._waiting[event.id] = event
                else:
                    self._take_answer(event)
            return False
        return True

    def _take_answer(self, answer: wire.Answer) -> None:
        """The first result counts: a job that seemed lost can be answered twice."""
        ticket = self._sent.pop(answer.ticket, None) or self._waiting.pop(answer.ticket, None)
        if ticket is None:
            return
        if answer.graded and answer.graded.result.exercise_version == ticket.job.version:
            with contextlib.suppress(InvalidStateError):
                ticket.future.set_result(answer.graded)
        else:
            ticket.refusals[answer.worker] = answer.refusal or phrase("worker.other_version")
            self._put_first(ticket)

    def _put_first(self, ticket: _Ticket) -> None:
        self._waiting = {ticket.id: ticket, **self._waiting}

    def _read_notices(self) -> None:
        workers = sorted(map(_text, self._redis.smembers(wire.WORKERS)))
        written = self._redis.mget(list(map(wire.notice_of, workers))) if workers else []
        notices = {}
        for worker, notice in zip(workers, written, strict=True):
            try:
                notices[worker] = msgspec.json.decode(notice or b"", type=wire.Notice)
            except msgspec.DecodeError:
                self._redis.srem(wire.WORKERS, worker)
        self._notices = notices
        self.slots = sum(notice.slots for notice in notices.values())
        self.size = max(1, self.slots)

    def _take_back_lost(self) -> None:
        now = time.monotonic()
        for ticket in list(self._sent.values()):
            notice = self._notices.get(ticket.worker)
            if notice and ticket.id in notice.tickets:
                ticket.last_seen = now
            elif notice is None or now - ticket.last_seen > wire.PATIENCE:
                ticket.losses[ticket.worker] += 1
                self._put_first(self._sent.pop(ticket.id))

    def _send_waiting(self) -> None:
        free = Counter({worker: notice.slots for worker, notice in self._notices.items()})
        free.subtract(ticket.worker for ticket in self._sent.values())
        for ticket in list(self._waiting.values()):
            if not any(slots > 0 for slots in free.values()):
                return
            willing = [worker for worker in self._notices if worker not in ticket.refusals]
            if ticket.future.cancelled() or not willing:
                del self._waiting[ticket.id]
                reasons = "; ".join(f"{who}: {why}" for who, why in ticket.refusals.items())
                with contextlib.suppress(InvalidStateError):
                    ticket.future.set_exception(RefusedError(reasons))
            elif able := [worker for worker in willing if free[worker] > 0]:
                worker = min(able, key=lambda name: (ticket.losses[name], -free[name]))
                self._send(ticket, worker)
                free[worker] -= 1

    def _send(self, ticket: _Ticket, worker: str) -> None:
        order = msgspec.to_builtins(wire.Order(ticket.id, self._id, ticket.job))
        self._redis.ping()  # Celery would spend seconds on trying to connect again
        self._app.send_task(wire.TASK, (order,), queue=wire.queue_of(worker), argsrepr="(job)")
        ticket.worker, ticket.last_seen = worker, time.monotonic()
        self._sent[ticket.id] = self._waiting.pop(ticket.id)
        self._redis.expire(wire.queue_of(worker), wire.LITTER)

    def _complain(self, complaint: str) -> None:
        if complaint != self._complaint:
            _log.warning("%s", complaint)
        self._complaint = complaint


def _text(value: bytes | str) -> str:
    return value if isinstance(value, str) else value.decode(errors="replace")
