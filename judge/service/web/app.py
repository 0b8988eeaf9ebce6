"""The web application: its routes, and how each kind of error is answered."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator

from anyio.to_thread import current_default_thread_limiter
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from judge import __version__
from judge.service.site import Site
from judge.service.store.database import StoreError
from judge.service.web.access import Public
from judge.service.web.guard import HEADERS, Guard
from judge.service.web.pages import load_student_templates, refused, static_files
from judge.service.web.refusal import RefusalError, not_found
from judge.service.web.routes import (
    api,
    extensions,
    grades,
    lesson,
    links,
    lti,
    marking,
    monitoring,
    platform,
    regrades,
    roster,
    sign_in,
    similar,
    staff,
    staff_report,
    student_pages,
    teacher_pages,
)

_THREADS = 12
"""Fewer than the database has connections. More would only fight over the interpreter."""
_LARGE_BODIES_AT_ONCE = 16
_ABOUT = (
    "On a practice site no credentials are needed. Otherwise, send the part of your sign-in link "
    "after the `#` as a bearer token."
)

_static = APIRouter()


@_static.get("/static/{name}")
async def static(_: Public, name: str) -> Response:
    if name not in static_files():
        raise not_found()
    kind, data = static_files()[name]
    # Pages ask for it with a digest of its content.
    return Response(data, media_type=kind, headers={"Cache-Control": "max-age=31536000, immutable"})


PROGRAM_ROUTERS = (api.router, monitoring.router)
_PAGES = (
    sign_in,
    student_pages,
    teacher_pages,
    staff_report,
    marking,
    similar,
    lesson,
    regrades,
    roster,
    links,
    staff,
    extensions,
    grades,
    lti,
    platform,
)
PAGE_ROUTERS = (_static, *(module.router for module in _PAGES))


def make_app(site: Site) -> FastAPI:
    app = FastAPI(
        title="judge",
        version=__version__,
        description=_ABOUT,
        servers=[{"url": site.options.root or "/"}],
        docs_url=None,  # those pages load scripts from other sites
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_lifespan,
    )
    load_student_templates()
    app.state.site = site
    app.state.large_bodies = asyncio.Semaphore(_LARGE_BODIES_AT_ONCE)
    for router in PROGRAM_ROUTERS:
        app.include_router(router)
    for router in PAGE_ROUTERS:
        app.include_router(router, include_in_schema=False)
    for kind in (RefusalError, StoreError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer_error)
    app.add_middleware(Guard, site=site)
    described = app.openapi()  # FastAPI keeps this very dictionary
    described["components"]["securitySchemes"] = {"link": {"type": "http", "scheme": "bearer"}}
    described["security"] = [{}, {"link": []}]
    return app


@contextlib.asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.stopping = asyncio.get_running_loop().create_future()
    current_default_thread_limiter().total_tokens = _THREADS
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)  # it quotes what it was sent
    yield


async def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, RefusalError):
        refusal = error
    elif isinstance(error, StoreError):
        refusal = RefusalError(503, "not_stored", wait=5)
    elif isinstance(error, RequestValidationError):
        refusal = RefusalError(422, "bad_value", name=error.errors()[0]["loc"][-1])
    elif isinstance(error, HTTPException):
        refusal = RefusalError(error.status_code, "not_found")
        refusal.headers.update(error.headers or {})
    else:  # this answer does not pass the guard
        refusal = RefusalError(500, "internal")
        refusal.headers.update(HEADERS)
    return refused(request, refusal)
