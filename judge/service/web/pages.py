"""Turning a template into a response, in the visitor's language."""

import hashlib
import time
from datetime import datetime
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from markupsafe import Markup

from judge.classroom.similarity.page import STYLE as PAIRS_STYLE
from judge.messages import languages, number, say
from judge.messages.moments import deadline_text, moment_text
from judge.model.series import Series
from judge.report import story
from judge.report.html import STYLES
from judge.report.pages import environment, stylesheet
from judge.service.identity import accounts
from judge.service.identity.accounts import Person
from judge.service.store.database import Database
from judge.service.store.uploads import Upload, staff_result
from judge.service.web.refusal import RefusalError
from judge.service.web.visit import Visit, visit_of
from judge.statements.fragment import STYLE, render_text

T = TypeVar("T")

_WEB = Path(__file__).parent
PER_PAGE = 100
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@cache
def static_files() -> dict[str, tuple[str, bytes]]:
    """By name, the type and the content."""
    folder = _WEB / "static"
    style = stylesheet(
        *STYLES,
        STYLE,
        PAIRS_STYLE,
        *(folder / name for name in ("site.css", "work.css", "staff.css", "marking.css")),
    )
    return {
        "site.css": ("text/css", style.encode()),
        "site.js": ("text/javascript", (folder / "site.js").read_bytes()),
        "live.js": ("text/javascript", (folder / "live.js").read_bytes()),
        "work.js": ("text/javascript", (folder / "work.js").read_bytes()),
        "mark.js": ("text/javascript", (folder / "mark.js").read_bytes()),
        "editor.js": ("text/javascript", (folder / "editor.js").read_bytes()),
        "editor-licenses.txt": ("text/plain", (folder / "editor-licenses.txt").read_bytes()),
        "icon.svg": ("image/svg+xml", (folder / "icon.svg").read_bytes()),
    }


@cache
def _digest(name: str) -> str:
    return hashlib.sha256(static_files()[name][1]).hexdigest()[:12]


@lru_cache(maxsize=16384)
def _badge(database: Database, grading: int) -> str:
    """Only a whole result tells a syntax error from a file that holds no code."""
    with database.reading() as connection:
        return story.badge(staff_result(connection, grading))


class View:
    """What templates know as `say`: the messages, and how times, scores and links are written."""

    def __init__(self, visit: Visit) -> None:
        self._site, self.language = visit.site, visit.language
        self._is_staff = visit.is_staff
        self._root = visit.site.options.root
        self._asked = visit.request.query_params

    def __call__(self, key: str, /, **fields: object) -> str:
        return say(key if "." in key else f"service.{key}", self.language, **fields)

    def other_languages(self) -> dict[str, str]:
        return {code: say("language.name", code) for code in languages() if code != self.language}

    def url(self, path: str, name: object = "", /, **query: object) -> str:
        url = f"{self._root}{path}{quote(str(name))}"
        if asked := {key: value for key, value in query.items() if value}:
            return f"{url}?{urlencode(asked)}"
        return url

    def staff_url(self, path: str, name: object = "", /, **query: object) -> str:
        """It keeps the class and the series that this page is about."""
        chosen = {key: self._asked.get(key) for key in ("class", "series")}
        return self.url(path, name, **(chosen | query))

    def is_ahead(self, when: float) -> bool:
        return when > time.time()

    def static(self, name: str) -> str:
        return self.url("/static/", name, v=_digest(name))

    def score(self, score: float | None, maximum: float | None) -> str:
        earned = "–" if score is None else number(score, self.language)
        if maximum is None:
            return earned
        return f"{earned}/{number(maximum, self.language)}"

    def moment(self, when: float, *, seconds: bool = False) -> str:
        return moment_text(when, self._site.course.zone, self.language, seconds=seconds)

    def clock(self, when: float, now: float) -> str:
        """The time alone, if that is today."""
        zone = self._site.course.zone
        local = datetime.fromtimestamp(when, zone)
        if local.date() == datetime.fromtimestamp(now, zone).date():
            return f"{local:%H:%M}"
        return self.moment(when)

    def deadline(self, when: float) -> str:
        return deadline_text(when, self._site.course.zone, self.language)

    def opening(self, when: float) -> str:
        local = datetime.fromtimestamp(when, self._site.course.zone)
        return f"{self.moment(when)} {local.tzname()}"

    def status(self, upload: Upload) -> str:
        """As its badge says it."""
        if upload.status == "compile_error":
            return _badge(self._site.database, upload.grading)
        if upload.status:
            return upload.status
        ticket = self._site.dispatcher.tickets.get(upload.id)
        return "running" if ticket and ticket.started else "queued"

    def form_key(self) -> str:
        return accounts.new_token()

    def name(self, person: Person) -> str:
        """For staff, a student with a namesake has their number behind it."""
        if self._is_staff and person.kind == "student" and person.id in self._namesakes:
            return f"{person.name} ({self._namesakes[person.id]})"
        return self.plain_name(person)

    @cached_property
    def _namesakes(self) -> dict[int, str]:
        with self._site.database.reading() as connection:
            return accounts.namesakes(connection)

    def plain_name(self, person: Person) -> str:
        if person.kind == "visitor":
            return self("visitor", number=person.id)
        return person.name or self("teacher")

    def series_text(self, series: Series) -> Markup:
        return render_text(series.text)

    def title(self, exercise: str) -> str:
        assignment = self._site.course.assignments.get(exercise)
        return assignment.title(self.language) if assignment else exercise


def load_student_templates() -> None:
    """At the start. Else a class that arrives together has every thread compile the same ones."""
    own = environment(_WEB / "templates")
    for name in ("layout", "home", "exercise", "parts", "work_parts", "mark_parts", "macros"):
        own.get_template(f"{name}.html")
    for name in environment().list_templates(["html"]):
        environment().get_template(name)


def on_page(items: list[T], number: int) -> list[T]:
    return items[(number - 1) * PER_PAGE : number * PER_PAGE]


def page(visit: Visit, template: str, status: int = 200, /, **values: object) -> Response:
    jinja = environment(_WEB / "templates")
    text = jinja.get_template(template).render(
        visit=visit, site=visit.site, say=View(visit), **values
    )
    response = HTMLResponse(text.encode(errors="replace"), status)
    # A post from another site comes without the cookie, and must not replace it.
    if visit.request.method == "GET":
        visit.set_cookies(response)
    return response


def redirect(visit: Visit, path: str, name: object = "", /, **query: object) -> Response:
    return RedirectResponse(View(visit).url(path, name, **query), 303)


def download(name: str, data: bytes, kind: str = "application/octet-stream") -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, media_type=kind, headers=headers)


def _destination(request: Request) -> str:
    """The page to go on to, once they have signed in."""
    if request.method != "GET":
        return str(getattr(request.state, "destination", ""))
    path = quote(request.scope["path"])
    if request.url.query:
        return f"{path}?{request.url.query}"
    return path.removesuffix("/")


def refused(request: Request, refusal: RefusalError) -> Response:
    visit = visit_of(request)
    view = View(visit)
    text = view(f"error_{refusal.code}", **refusal.fields)
    if refusal.opens:
        text = f"{text} {view('opens', moment=view.opening(refusal.opens))}."
    response: Response
    if request.scope["path"].startswith("/api/"):
        response = JSONResponse({"error": refusal.code, "detail": text}, refusal.status)
    else:
        may_sign_in = refusal.status == 401 or refusal.code == "teacher_only"
        template = "sign_in.html" if may_sign_in else "error.html"
        pasted = getattr(request.state, "pasted", "")
        told = {"code": refusal.code, "text": text, "pasted": pasted}
        response = page(visit, template, refusal.status, next=_destination(request), **told)
    response.headers.update(refusal.headers)
    return response
