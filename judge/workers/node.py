"""One machine of a cluster: a Celery worker that hands its jobs to a local pool.

It knows the broker and its own copy of the course, and nothing of any database.
"""

import contextlib
import logging
import secrets
import socket
import threading
from concurrent.futures import Future
from pathlib import Path

import msgspec
from celery import signals
from redis import RedisError

from judge.errors import JudgeError
from judge.formats.locate import list_exercises
from judge.messages import phrase
from judge.workers import wire
from judge.workers.jobs import Graded, Pool, RefusedError

_log = logging.getLogger("judge")


class Node:
    def __init__(self, broker_url: str, course: Path, pool: Pool) -> None:
        self._redis = wire.connect(broker_url)
        self._app = wire.celery_app(broker_url)
        self._course, self._pool = course, pool
        self.name = f"{socket.gethostname()}-{secrets.token_hex(4)}"
        self._known: set[str] = set()
        self._held: set[str] = set()
        self._stopping = threading.Event()
        self._beating = threading.Thread(target=self._beat, name="judge-notice", daemon=True)

    def run(self) -> None:
        """Until SIGINT or SIGTERM. The pools then send what it still held to other workers."""

        @self._app.task(name=wire.TASK)
        def grade(order: object) -> None:
            self._accept(msgspec.convert(order, wire.Order))

        def ready(**_: object) -> None:
            self._beating.start()
            _log.info(phrase("worker.ready", name=self.name, size=self._pool.size))

        signals.worker_ready.connect(ready)
        logging.getLogger("celery.worker.consumer.consumer").addFilter(_without_traceback)
        try:
            self._app.Worker(
                hostname=f"judge@{self.name}",
                queues=[wire.queue_of(self.name)],
                pool_cls="solo",
                quiet=True,
                without_gossip=True,
                without_mingle=True,
                without_heartbeat=True,
            ).start()
        finally:
            self._stopping.set()
            if self._beating.is_alive():
                self._beating.join()
            with contextlib.suppress(RedisError):
                self._redis.delete(wire.notice_of(self.name), wire.queue_of(self.name))

    def _accept(self, order: wire.Order) -> None:
        if order.ticket in self._held:
            return
        self._held.add(order.ticket)
        if self._is_ours(order.job.exercise):
            future = self._pool.submit(order.job)
        else:
            future = Future()
            future.set_exception(
                RefusedError(phrase("worker.no_such_exercise", exercise=order.job.exercise))
            )
        future.add_done_callback(lambda done: self._answer(order, done))

    def _is_ours(self, exercise: str) -> bool:
        """Planning runs an exercise's code, so a job may not name just any folder."""
        if exercise not in self._known:
            with contextlib.suppress(JudgeError, OSError):
                places = list_exercises(self._course)
                self._known = {key for at in places for key in (at.name, str(at.folder))}
        return exercise in self._known

    def _answer(self, order: wire.Order, done: Future[Graded]) -> None:
        if self._stopping.is_set():  # closing the pool refuses jobs that others can do
            return
        try:
            if error := done.exception():
                _log.warning(phrase("worker.refused", reason=str(error)))
                answer = wire.Answer(order.ticket, self.name, refusal=str(error))
            else:
                answer = wire.Answer(order.ticket, self.name, done.result())
            key = wire.answers_for(order.pool)
            with contextlib.suppress(RedisError), self._redis.pipeline() as together:
                together.rpush(key, msgspec.json.encode(answer))
                together.expire(key, wire.LITTER)
                together.execute()
        finally:
            self._held.discard(order.ticket)

    def _beat(self) -> None:
        while not self._stopping.is_set():
            notice = msgspec.json.encode(wire.Notice(self._pool.size, frozenset(self._held)))
            with contextlib.suppress(RedisError), self._redis.pipeline() as together:
                together.set(wire.notice_of(self.name), notice, ex=int(wire.PATIENCE))
                together.sadd(wire.WORKERS, self.name)
                together.execute()
            self._stopping.wait(wire.BEAT)


def _without_traceback(record: logging.LogRecord) -> bool:
    """A broker that restarts is worth a line, and is no fault of the code."""
    if record.levelno == logging.WARNING:
        record.exc_info = None
    return True
