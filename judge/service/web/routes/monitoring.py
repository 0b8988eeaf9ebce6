"""The routes for a load balancer and for Prometheus. They tell numbers only."""

from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest
from pydantic import BaseModel

from judge.service.site import Site
from judge.service.store.database import StoreError, setting
from judge.service.web.access import Public

router = APIRouter()


class Health(BaseModel):
    status: Literal["ok", "degraded", "down"]
    """Degraded: uploads are stored, but some must wait. Down: they are refused."""
    database: bool
    workers: int
    waiting: int
    running: int
    explanations: int
    """Those that wait or run. `waiting` and `running` count verdicts."""
    broken_exercises: int


@router.get("/health", operation_id="health", responses={503: {"model": Health}})
def health(visit: Public, response: Response) -> Health:
    """503 when uploads cannot be stored."""
    found = _health(visit.site)
    if found.status == "down":
        response.status_code = 503
    return found


@router.get("/metrics", operation_id="metrics", response_class=PlainTextResponse)
def metrics(visit: Public) -> Response:
    """In Prometheus' text format."""
    found, gauges = _health(visit.site), visit.site.metrics
    gauges.writable.set(found.database)
    gauges.workers.set(found.workers)
    gauges.waiting.set(found.waiting)
    gauges.running.set(found.running)
    gauges.unexplained.set(found.explanations)
    gauges.broken.set(found.broken_exercises)
    return Response(generate_latest(gauges.registry), media_type="text/plain; version=0.0.4")


def _health(site: Site) -> Health:
    try:
        with site.database.reading() as connection:
            works = bool(setting(connection, "site")) and not site.database.failing
    except StoreError:
        works = False
    queue = site.dispatcher
    broken = sum(bool(assignment.error) for assignment in site.course.assignments.values())
    gone = queue.counts().keys() - site.course.assignments.keys()
    status: Literal["ok", "degraded", "down"] = "ok"
    if not (works and queue.alive):
        status = "down"
    elif broken or gone or queue.refusals or site.course.error or not queue.workers:
        status = "degraded"
    return Health(
        status=status,
        database=works,
        workers=queue.workers,
        waiting=max(0, len(queue.tickets) - queue.running),
        running=queue.running,
        explanations=queue.explanations.public_count(),
        broken_exercises=broken,
    )
