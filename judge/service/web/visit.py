"""One request: its sender, and the exercises, uploads and people that they may see."""

import asyncio
import hmac
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from fastapi import Request, Response
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from judge.messages import languages
from judge.model.plan import Language
from judge.service import progress
from judge.service.course.assignment import Assignment
from judge.service.course.rules import Rules, Terms
from judge.service.identity import accounts
from judge.service.identity.accounts import Person
from judge.service.lti.tool import Tool
from judge.service.queue.explanations import Explanation
from judge.service.site import RECENT_VISITORS, Site
from judge.service.store import uploads
from judge.service.store.classes import class_names, classes_of
from judge.service.store.uploads import Upload
from judge.service.web.forms import Form, read_form
from judge.service.web.refusal import RefusalError, not_found

T = TypeVar("T")

LANGUAGE_COOKIE = "judge-language"
_TOKEN = re.compile(r"[0-9a-f]{40}")
_REMEMBER_SECONDS = 365 * 24 * 3600


class Visit(Struct, dict=True):
    site: Site
    request: Request
    language: Language
    cookie: str
    """A random token. It is a session once it is stored as one, and else marks a visitor."""
    cookie_is_new: bool
    """Whether the browser has yet to get that cookie."""
    person: Person | None = None
    by_cookie: bool = True
    """False when a header says who it is."""

    @property
    def is_teacher(self) -> bool:
        return self.person is not None and self.person.kind == "teacher"

    @property
    def is_staff(self) -> bool:
        return self.person is not None and self.person.kind in accounts.STAFF

    @property
    def is_signed_in(self) -> bool:
        return self.person is not None and self.person.kind != "visitor"

    @property
    def author(self) -> int:
        """The id of who makes a change, in a route for staff."""
        assert self.person
        return self.person.id

    @property
    def tool(self) -> Tool:
        """For the routes that exist only with a learning platform."""
        if self.site.tool is None:
            raise not_found()
        return self.site.tool

    @property
    def csrf_token(self) -> str:
        return accounts.hashed(f"csrf {self.cookie}")

    @property
    def address(self) -> str:
        """The sender's: each trusted proxy is believed about the hop before it."""
        peer = self.request.client.host if self.request.client else ""
        forwarded = ",".join(self.request.headers.getlist("x-forwarded-for")).split(",")
        while self.site.options.trusts(peer) and forwarded and forwarded[-1].strip():
            peer = forwarded.pop().strip()[:64]
        return peer

    @property
    def public_url(self) -> str:
        return (self.site.options.url or str(self.request.base_url)).rstrip("/")

    def has_csrf_token(self, form: Form) -> bool:
        given = self.request.headers.get("x-csrf-token") or form.fields.get("csrf", "")
        return hmac.compare_digest(given.encode(errors="replace"), self.csrf_token.encode())

    async def form(self, limit: int = 0) -> Form:
        """The posted form, if it has this site's CSRF token or comes with a bearer token."""
        form = await read_form(self.request, limit)
        if not (self.has_csrf_token(form) or bearer_of(self.request)):
            raise RefusalError(403, "stale_form")
        return form

    async def write(self, change: Callable[[Connection], T]) -> T:
        """Returns when the change is on disk. Other requests go on meanwhile."""
        return await asyncio.wrap_future(self.site.database.write(change))

    def set_cookies(self, response: Response) -> None:
        options = self.site.options
        secure = options.is_secure or self.request.headers.get("x-forwarded-proto") == "https"
        if self.cookie_is_new:
            # On a shared computer, closing the browser signs out.
            age = _REMEMBER_SECONDS if self.site.is_practice and not self.is_signed_in else None
            name = _cookie_name(self.site)
            response.set_cookie(name, self.cookie, age, secure=secure, httponly=True)
        if self.request.query_params.get("lang") == self.language:
            response.set_cookie(
                LANGUAGE_COOKIE, self.language, _REMEMBER_SECONDS, secure=secure, httponly=True
            )

    @cached_property
    def rules(self) -> Rules:
        """For whoever asks. Like the other cached properties, it reads the database."""
        with self.site.database.reading() as connection:
            return Rules(connection, self.site.course, [self.person.id if self.person else 0])

    def terms(self, exercise: str) -> Terms:
        """Staff see the times of a student without a class, and are held to none of them."""
        if self.is_staff:
            usual = self.rules.class_terms(self.request.query_params.get("class", ""), exercise)
            return replace(usual, closed="", withheld=False, max_attempts=None, counts_from=0.0)
        return self.rules.terms(self.person.id if self.person else None, exercise)

    def terms_of(self, connection: Connection, upload: Upload) -> Terms:
        """Those of whoever handed it in."""
        if self.person and self.person.id == upload.person:
            return self.terms(upload.exercise)
        rules = Rules(connection, self.site.course, [upload.person])
        return rules.terms(upload.person, upload.exercise)

    def may_open(self, assignment: Assignment) -> bool:
        return not self.terms(assignment.name).closed

    def exercise(self, name: str) -> Assignment:
        if not (assignment := self.site.course.refreshed(name)):
            raise not_found()
        terms = self.terms(name)
        if terms.closed == "not_open":
            raise RefusalError(403, "not_open", opens=terms.opens)
        if terms.closed:
            raise RefusalError(403, terms.closed)
        return assignment

    def standings(
        self, connection: Connection, names: Sequence[str] = ()
    ) -> dict[str, progress.Standing]:
        """By exercise, their own attempt that counts. Without `names`, for the whole course."""
        if not self.person:
            return {}
        names = names or list(self.site.course.assignments)
        found = progress.standings_of(connection, self.rules, [self.person.id], names)
        return {
            name: replace(standing, upload=self.terms(name).as_shown(standing.upload))
            for (_, name), standing in found.items()
        }

    def attempts(self, connection: Connection, name: str, most: int, skip: int = 0) -> list[Upload]:
        """Their own, the newest first."""
        if not self.person:
            return []
        found = uploads.attempts(connection, self.person.id, name, most, skip)
        return [self.terms(name).as_shown(upload) for upload in found]

    def attempts_left(self, name: str) -> int | None:
        """None where there is no cap."""
        terms = self.terms(name)
        if terms.max_attempts is None or not self.person:
            return terms.max_attempts
        with self.site.database.reading() as connection:
            used = uploads.attempts_since(connection, self.person.id, name, terms.counts_from)
        return max(0, terms.max_attempts - used)

    def upload(self, connection: Connection, id: str) -> Upload:
        """If they may read it, and without a result that is withheld from them."""
        upload = uploads.find(connection, id) if _TOKEN.fullmatch(id) else None
        if upload is None or not self._may_read(connection, upload):
            raise not_found()
        terms = self.terms(upload.exercise)
        if terms.closed == "exam_running":  # earlier work would be a crib
            raise RefusalError(403, terms.closed)
        return terms.as_shown(upload)

    def explanation(self, connection: Connection, upload: Upload) -> Explanation:
        """Of what `upload` gave. Ask before reading its result: it may arrive in between."""
        return self.site.dispatcher.explanations.look_at(connection, upload)

    def _may_read(self, connection: Connection, upload: Upload) -> bool:
        if self.person and self.person.id == upload.person:
            return True
        owner = accounts.by_id(connection, upload.person)
        if owner is None:
            return False
        is_public = self.site.is_practice and owner.kind == "visitor"  # its address is enough
        return is_public or self.oversees(connection, owner)

    def oversees(self, connection: Connection, person: Person) -> bool:
        """A teacher sees everybody, and an assistant the students of their classes."""
        if self.is_teacher:
            return True
        if not self.is_staff or person.kind != "student":
            return False
        theirs = classes_of(connection, [person.id]).get(person.id, ())
        return not set(theirs).isdisjoint(self.classes)

    @cached_property
    def classes(self) -> list[str]:
        """Those that this teacher or assistant may choose from."""
        if not (self.person and self.is_staff):
            return []
        with self.site.database.reading() as connection:
            if self.is_teacher:
                return class_names(connection)
            return list(classes_of(connection, [self.person.id]).get(self.person.id, ()))

    @property
    def chosen_class(self) -> str:
        """What `?class=` narrows a staff page to, or nothing."""
        chosen = self.request.query_params.get("class", "")
        return chosen if chosen and chosen in self.classes else ""

    def learners(self, connection: Connection, most: int | None = RECENT_VISITORS) -> list[Person]:
        """Whom a staff page is about: the chosen class, or else all whom they oversee."""
        if self.chosen_class:
            return self.site.learners(connection, most, [self.chosen_class])
        if self.request.query_params.get("class"):
            raise not_found()
        return self.site.learners(connection, most, None if self.is_teacher else self.classes)

    def learner(self, connection: Connection, person: int) -> Person:
        found = accounts.by_id(connection, person)
        if found is None or found.kind == "removed" or not self.oversees(connection, found):
            raise not_found()
        return found

    def student(self, connection: Connection, person: int) -> Person:
        found = self.learner(connection, person)
        if found.kind != "student":
            raise not_found()
        return found


def visit_of(request: Request) -> Visit:
    """One per request. Its `person` is None until `anybody` has looked that up."""
    if not hasattr(request.state, "visit"):
        site: Site = request.app.state.site
        cookie = request.cookies.get(_cookie_name(site), "")
        cookie_is_new = not _TOKEN.fullmatch(cookie)
        asked = request.query_params.get("lang") or request.cookies.get(LANGUAGE_COOKIE)
        language = asked if asked in languages() else site.course.language
        token = accounts.new_token() if cookie_is_new else cookie
        request.state.visit = Visit(site, request, language, token, cookie_is_new)
    visit: Visit = request.state.visit
    return visit


def visitor_alias(cookie: str) -> str:
    return f"visitor:{accounts.hashed(cookie)}"


def _cookie_name(site: Site) -> str:
    name = f"judge-{site.id}"
    if site.options.is_secure:
        return f"__Host-{name}"  # a browser lets no other site of the school set such a cookie
    return name


def bearer_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    token = token.strip()
    # A sign-on proxy may pass along a bearer token of its own, which has another shape.
    if scheme.lower() == "bearer" and _TOKEN.fullmatch(token):
        return token
    return ""
