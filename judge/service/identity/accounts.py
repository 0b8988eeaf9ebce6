"""People, and the tokens that they sign in with: the teacher's secret, links and sessions."""

import hashlib
import secrets
import time
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, Executable, Text, bindparam, delete, func, insert, select, update

from judge.classroom.tables.headings import squeezed, words
from judge.service.store.batches import in_batches
from judge.service.store.tables import aliases, memberships, people, sessions

Kind = Literal["student", "visitor", "teacher", "assistant", "removed"]
STAFF = ("teacher", "assistant")

_SESSION_SECONDS = {"teacher": 12 * 3600, "assistant": 12 * 3600, "student": 14 * 24 * 3600}
_SESSIONS_PER_PERSON = 20
TEACHER_ALIAS = "teacher"
_REVOKED = "revoked:"
"""With the person's id, it stands where the hash of their link stood. No token has that hash."""


class Person(Struct, frozen=True):
    id: int
    kind: Kind
    name: str
    student_id: str
    email: str
    listed: bool
    """False for a student who was taken off the roster."""
    link: str | None
    """The hash of the token in their sign-in link, or the mark that it was revoked."""

    @property
    def is_revoked(self) -> bool:
        return self.link is not None and self.link.startswith(_REVOKED)


def new_token() -> str:
    """160 random bits, which a double click selects and no spreadsheet takes for a formula."""
    return secrets.token_hex(20)


def hashed(token: str) -> str:
    """Tokens are random, so a slow or salted hash would add nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def login_alias(identifier: str) -> str:
    return f"login:{identifier.strip().lower()}"


# Nearly every request runs one of these, and building one takes longer than running it.
_KEY = bindparam("key", type_=Text)
_BY_ID = select(people).where(people.c.id == bindparam("key"))
_BY_ALIAS = select(people).join(aliases).where(aliases.c.alias == _KEY)
_BY_LINK = select(people).where(people.c.link == _KEY, people.c.listed)
_BY_SESSION = (
    select(people)
    .join(sessions)
    .where(sessions.c.token == _KEY, sessions.c.expires > bindparam("now"), people.c.listed)
)
_ADD_PERSON = insert(people).returning(people.c.id)


def _find(connection: Connection, query: Executable, **values: object) -> Person | None:
    row = connection.execute(query, values).first()
    return Person(*row) if row else None


def by_id(connection: Connection, person: int) -> Person | None:
    return _find(connection, _BY_ID, key=person)


def by_ids(connection: Connection, ids: Collection[int]) -> dict[int, Person]:
    found = {}
    for batch in in_batches(ids):
        for row in connection.execute(select(people).where(people.c.id.in_(batch))):
            found[row.id] = Person(*row)
    return found


def by_alias(connection: Connection, alias: str) -> Person | None:
    return _find(connection, _BY_ALIAS, key=alias)


def by_link(connection: Connection, token: str) -> Person | None:
    """The teacher's secret is the teacher's link."""
    return _find(connection, _BY_LINK, key=hashed(token))


def by_session(connection: Connection, token: str) -> Person | None:
    return _find(connection, _BY_SESSION, key=hashed(token), now=time.time())


def students(connection: Connection, classes: Collection[str] | None = None) -> list[Person]:
    """All of them, or those in one of these classes."""
    query = select(people).where(people.c.kind == "student")
    if classes is not None:
        members = select(memberships.c.person).where(memberships.c.class_name.in_(classes))
        query = query.where(people.c.id.in_(members))
    return _by_name(connection, query)


def namesakes(connection: Connection) -> dict[int, str]:
    """For the students who share their name with another, what tells them apart."""
    name, is_student = func.lower(people.c.name), people.c.kind == "student"
    shared = select(name).where(is_student).group_by(name).having(func.count() > 1)
    found = connection.execute(select(people).where(is_student, name.in_(shared)))
    labels = {row.id: row.student_id or row.email for row in found}
    counts = Counter(labels.values())
    for person, label in labels.items():
        if not label or counts[label] > 1:
            labels[person] = f"#{person}"
    return labels


def named_staff(connection: Connection) -> list[Person]:
    """Whoever signs in with the site's secret has no name."""
    query = select(people).where(people.c.kind.in_(STAFF), people.c.listed, people.c.name != "")
    return _by_name(connection, query)


def remove_staff(connection: Connection, person: int) -> None:
    """The row stays, as the author of what they did."""
    connection.execute(update(people).filter_by(id=person).values(listed=False))
    set_links(connection, [(person, None)])


def _by_name(connection: Connection, query: Executable) -> list[Person]:
    found = connection.execute(query).all()
    return sorted((Person(*row) for row in found), key=lambda one: (_sort_key(one.name), one.id))


@lru_cache(maxsize=32768)
def _sort_key(name: str) -> tuple[str, ...]:
    return tuple(words(name))


def visitors(connection: Connection, most: int | None, skip: int = 0) -> list[Person]:
    """The newest first."""
    query = select(people).where(people.c.kind == "visitor").order_by(people.c.id.desc())
    return [Person(*row) for row in connection.execute(query.limit(most).offset(skip))]


def matching(everybody: list[Person], query: str) -> list[Person]:
    """Those whose name, number or address holds what was typed in a search box."""
    wanted = squeezed(query[:200])
    if not wanted:
        return everybody
    return [
        person
        for person in everybody
        if wanted in squeezed(f"{person.name} {person.student_id} {person.email}")
    ]


def add_person(connection: Connection, kind: Kind, alias: str | None, name: str = "") -> Person:
    """If somebody has this alias already, that person is returned and nobody is added."""
    if alias and (known := by_alias(connection, alias)):
        return known
    student_id = name if kind == "student" else ""  # single sign-on gives only a user name
    values = {"kind": kind, "name": name, "student_id": student_id, "email": "", "listed": True}
    number = connection.execute(_ADD_PERSON, values).scalar_one()
    if alias:
        connection.execute(insert(aliases), {"alias": alias, "person": number})
    return Person(number, kind, name, student_id, email="", listed=True, link=None)


def set_links(connection: Connection, links: Iterable[tuple[int, str | None]]) -> None:
    """None revokes. Either way, whoever signed in with the old link is signed out."""
    for person, token in links:
        link = hashed(token) if token else f"{_REVOKED}{person}"
        connection.execute(update(people).where(people.c.id == person).values(link=link))
        connection.execute(delete(sessions).where(sessions.c.person == person))


def sign_in(connection: Connection, link: str, session: str) -> Person | None:
    """Looks the link up again, in the same transaction: it may just have been revoked."""
    if not (person := by_link(connection, link)):
        return None
    start_session(connection, person, session)
    return person


def start_session(connection: Connection, person: Person, session: str) -> None:
    own = sessions.c.person == person.id
    newest = select(sessions.c.token).where(own).order_by(sessions.c.expires.desc())
    kept = newest.limit(_SESSIONS_PER_PERSON - 1)
    connection.execute(delete(sessions).where(own, sessions.c.token.not_in(kept)))
    expires = time.time() + _SESSION_SECONDS[person.kind]
    values = {"token": hashed(session), "person": person.id, "expires": expires}
    connection.execute(insert(sessions), values)


def sign_out(connection: Connection, session: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.token == hashed(session)))
