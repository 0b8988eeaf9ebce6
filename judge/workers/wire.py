"""What a pool and the workers on other machines say to each other through Redis: JSON only.

A job travels as a Celery task, in the queue of the one worker that the pool chose for it. Its
answer comes back in a list of that pool's own. Each worker keeps a notice with the jobs that it
holds, which expires by itself: that is how a pool learns of every kind of loss.
"""

import re

import redis
from celery import Celery
from msgspec import Struct
from redis.backoff import NoBackoff
from redis.retry import Retry

from judge.errors import UsageError
from judge.messages import phrase
from judge.workers.jobs import Graded, Job

_PREFIX = "judge.v1"  # another format gets other names, so that the two never meet
TASK = f"{_PREFIX}.grade"
WORKERS = f"{_PREFIX}.workers"

BEAT = 1.0
"""Seconds between a worker's notices."""
PATIENCE = 5.0
"""Seconds after which a silent worker is gone, and a job that nobody holds is lost."""
LITTER = 3600
"""Seconds after which Redis drops what nobody came to fetch."""


class Order(Struct, frozen=True):
    ticket: str
    pool: str
    job: Job


class Answer(Struct, frozen=True):
    ticket: str
    worker: str
    graded: Graded | None = None
    refusal: str = ""


class Notice(Struct, frozen=True):
    slots: int
    tickets: frozenset[str]


def queue_of(worker: str) -> str:
    return f"{_PREFIX}.jobs.{worker}"


def notice_of(worker: str) -> str:
    return f"{_PREFIX}.notice.{worker}"


def answers_for(pool: str) -> str:
    return f"{_PREFIX}.answers.{pool}"


def connect(url: str) -> redis.Redis:
    """Raises UsageError unless a Redis answers there."""
    shown = re.sub(r"(?<=//).*@|\?.*", "", url)  # without the password
    if not url.startswith(("redis://", "rediss://")):
        raise UsageError(phrase("worker.no_redis", shown=shown))
    try:
        client = redis.Redis.from_url(
            url,
            socket_timeout=PATIENCE,
            socket_connect_timeout=PATIENCE,
            retry=Retry(NoBackoff(), 0),
        )
        client.ping()
    except (ValueError, TypeError):
        raise UsageError(phrase("worker.bad_broker", shown=shown)) from None
    except redis.RedisError as error:
        raise UsageError(phrase("worker.unreachable", shown=shown, error=error)) from None
    return client


def celery_app(url: str) -> Celery:
    app = Celery("judge", set_as_current=False)
    if url.startswith("rediss://") and "ssl_cert_reqs" not in url:
        url += f"{'&' if '?' in url else '?'}ssl_cert_reqs=required"  # Celery's default is none
    app.conf.update(
        broker_read_url=url,  # unlike broker_url, these two outrank a stray CELERY_BROKER_URL
        broker_write_url=url,
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
        task_publish_retry=False,  # the pool sends again what does not arrive
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE},
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=0,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    return app
