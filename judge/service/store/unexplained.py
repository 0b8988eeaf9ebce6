"""The results that have their verdict, and still lack the full explanation.

Each has a digest of the file, the exercise's version, the status and the scores. A full result
takes the place of those with its own digest. So it can never change a verdict or a score, and
identical files share one explanation.
"""

import hashlib

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from judge.model.result import Result
from judge.report import story
from judge.service.store.tables import gradings, people, results, submissions, unexplained
from judge.service.store.uploads import Grading, Packed, Upload

_ADD = insert(unexplained)
_FIND = select(unexplained.c.digest, unexplained.c.owed).filter_by(grading=bindparam("which"))
_HAS_DIGEST = unexplained.c.digest == bindparam("same")
_REPLACE = update(results).where(
    results.c.grading.in_(select(unexplained.c.grading).where(_HAS_DIGEST))
)
_REMOVE = delete(unexplained).where(_HAS_DIGEST)
_OWED = unexplained.join(gradings).join(submissions)
_later = submissions.alias("later")
_IS_SUPERSEDED = exists().where(
    _later.c.person == submissions.c.person,
    _later.c.exercise == submissions.c.exercise,
    _later.c.received > submissions.c.received,
)
_WAITING = (
    select(_IS_SUPERSEDED.label("superseded"), submissions)
    .select_from(_OWED)
    .where(_HAS_DIGEST, unexplained.c.owed)
    .order_by("superseded")
    .limit(1)
)


class Unexplained(Struct, frozen=True):
    digest: str
    owed: bool
    """False once the site has given up on it."""


def has_more_to_explain(result: Result) -> bool:
    """Whether `judge grade` could tell more than this quick result for staff does."""
    return any(not story.is_in_words_only(each.failure) for each in story.failed(result))


def digest_of(result: Result) -> str:
    graded = result.exercise, result.exercise_version, result.submission.name
    verdict = result.status, result.score, result.max_score, [g.score for g in result.groups]
    parts = msgspec.json.encode((graded, result.submission.sha256, verdict))
    return hashlib.sha256(parts).hexdigest()


def add(connection: Connection, grading: int, digest: str) -> None:
    connection.execute(_ADD, {"grading": grading, "digest": digest, "owed": True})


def explain(connection: Connection, packed: Packed) -> None:
    same = {"same": digest_of(packed.result)}
    connection.execute(_REPLACE, {"summary": packed.summary, "result": packed.whole, **same})
    connection.execute(_REMOVE, same)


def give_up(connection: Connection, **which: object) -> None:
    """On those with this `digest`, or on this `grading`. They stay as they are."""
    connection.execute(update(unexplained).filter_by(**which).values(owed=False))


def find(connection: Connection, grading: int) -> Unexplained | None:
    """None when its explanation is complete. Ask this before reading the result, not after."""
    row = connection.execute(_FIND, {"which": grading}).first()
    return Unexplained(*row) if row else None


def upload_with(connection: Connection, digest: str) -> tuple[Upload, bool] | None:
    """An upload that waits for this explanation, and whether all such have a later attempt."""
    row = connection.execute(_WAITING, {"same": digest}).first()
    if row is None:
        return None
    is_superseded, *columns = row
    return Upload(*columns), bool(is_superseded)


def owed(connection: Connection) -> list[tuple[str, Grading]]:
    """Each with its digest, the oldest first."""
    query = select(unexplained.c.digest, unexplained.c.grading, people.c.kind, submissions)
    query = query.select_from(_OWED.join(people)).where(unexplained.c.owed)
    rows = connection.execute(query.order_by(unexplained.c.grading))
    return [
        (digest, Grading(number, Upload(*columns), by_visitor=kind == "visitor"))
        for digest, number, kind, *columns in rows
    ]
