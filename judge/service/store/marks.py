"""What staff add to an attempt: rubric points, an override and comments. Each change is logged.

All of it belongs to the upload and not to a result, so a regrade leaves it alone.
"""

import time
from collections.abc import Collection, Iterator, Sequence
from typing import Literal

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, delete, func, insert, select

from judge.service.store.batches import in_batches
from judge.service.store.tables import (
    comments,
    mark_log,
    mark_releases,
    marks,
    reusable_comments,
    submissions,
)
from judge.service.store.uploads import Upload

Action = Literal[
    "points", "override", "override_removed", "comment", "comment_removed",
    "kept", "dropped", "released", "withheld",
]  # fmt: skip


class Override(Struct, frozen=True):
    score: float
    max_score: float
    """As it was then. When the exercise gets other points, the override keeps its share."""
    reason: str
    time: float


class Mark(Struct, frozen=True):
    """Stored as JSON: fields only get added."""

    points: dict[str, float] = {}
    """By criterion of the rubric."""
    override: Override | None = None


class Comment(Struct, frozen=True, kw_only=True):
    id: int = 0
    submission: int = 0
    line: int = 0
    """In the program's one source; 0 for the work as a whole."""
    code: str = ""
    """That line's text."""
    text: str
    author: int


class Change(Struct, frozen=True):
    """A line of the log."""

    person: int | None
    """Whose work it concerns. None for the exercise as a whole."""
    author: int
    time: float
    action: Action
    text: str
    before: float | None
    after: float | None


def mark_of(connection: Connection, upload: Upload) -> Mark:
    stored = connection.scalar(select(marks.c.mark).filter_by(submission=upload.number))
    return msgspec.json.decode(stored or "{}", type=Mark)


def marked_uploads(
    connection: Connection, people: Sequence[int], exercises: Collection[str]
) -> Iterator[tuple[Upload, Mark]]:
    query = select(marks.c.mark, submissions).join_from(marks, submissions)
    query = query.where(marks.c.exercise.in_(exercises), submissions.c.exercise.in_(exercises))
    for batch in in_batches(people):
        theirs = query.where(submissions.c.person.in_(batch))
        for stored, *columns in connection.execute(theirs):
            yield Upload(*columns), msgspec.json.decode(stored, type=Mark)


def set_points(
    connection: Connection, upload: Upload, criterion: str, points: float | None, author: int
) -> None:
    mark = mark_of(connection, upload)
    before = mark.points.get(criterion)
    if before == points:
        return
    given = {name: each for name, each in mark.points.items() if name != criterion}
    if points is not None:
        given[criterion] = points
    _store(connection, upload, Mark(given, mark.override))
    _log(connection, upload, author, "points", criterion, before, points)


def set_override(
    connection: Connection, upload: Upload, override: Override | None, author: int
) -> None:
    mark = mark_of(connection, upload)
    before = mark.override.score if mark.override else None
    _store(connection, upload, Mark(mark.points, override))
    if override:
        _log(connection, upload, author, "override", override.reason, before, override.score)
    elif mark.override:
        _log(connection, upload, author, "override_removed", before=before)


def _store(connection: Connection, upload: Upload, mark: Mark) -> None:
    connection.execute(delete(marks).filter_by(submission=upload.number))
    if mark != Mark():
        row = {"submission": upload.number, "exercise": upload.exercise}
        connection.execute(insert(marks), row | {"mark": msgspec.json.encode(mark).decode()})


def comments_on(connection: Connection, upload: Upload) -> list[Comment]:
    query = select(comments).filter_by(submission=upload.number)
    rows = connection.execute(query.order_by(comments.c.line, comments.c.id))
    return [Comment(**row._asdict()) for row in rows]


def comment_counts(connection: Connection, uploads: Sequence[Upload]) -> dict[int, int]:
    """By the number of each upload that has any."""
    query = select(comments.c.submission, func.count()).group_by(comments.c.submission)
    counts: dict[int, int] = {}
    for numbers in in_batches(upload.number for upload in uploads):
        rows = connection.execute(query.where(comments.c.submission.in_(numbers)))
        counts.update((number, count) for number, count in rows)
    return counts


def add_comment(connection: Connection, upload: Upload, comment: Comment) -> None:
    """Once, also after a double click."""
    same = {"submission": upload.number, "line": comment.line, "text": comment.text}
    if connection.scalar(select(comments.c.id).filter_by(**same)) is None:
        connection.execute(
            insert(comments), same | {"code": comment.code, "author": comment.author}
        )
        _log(connection, upload, comment.author, "comment", comment.text)


def remove_comment(connection: Connection, upload: Upload, id: int, author: int) -> None:
    query = delete(comments).filter_by(id=id, submission=upload.number)
    for text in connection.scalars(query.returning(comments.c.text)).all():
        _log(connection, upload, author, "comment_removed", text)


def reusable(connection: Connection, exercise: str) -> dict[int, str]:
    query = select(reusable_comments).filter_by(exercise=exercise)
    return {row.id: row.text for row in connection.execute(query.order_by(reusable_comments.c.id))}


def keep_for_reuse(connection: Connection, exercise: str, text: str, author: int) -> None:
    if text not in reusable(connection, exercise).values():
        connection.execute(insert(reusable_comments), {"exercise": exercise, "text": text})
        _log(connection, exercise, author, "kept", text)


def drop_reusable(connection: Connection, exercise: str, id: int, author: int) -> None:
    """Students who got it keep it."""
    if text := reusable(connection, exercise).get(id):
        connection.execute(delete(reusable_comments).filter_by(id=id))
        _log(connection, exercise, author, "dropped", text)


_RELEASED = select(mark_releases.c.exercise)


def released(connection: Connection) -> frozenset[str]:
    """The exercises whose marks students may see."""
    return frozenset(connection.scalars(_RELEASED))


def set_released(connection: Connection, exercise: str, author: int, *, release: bool) -> None:
    if release == (exercise in released(connection)):
        return
    if release:
        connection.execute(insert(mark_releases), {"exercise": exercise})
    else:
        connection.execute(delete(mark_releases).filter_by(exercise=exercise))
    _log(connection, exercise, author, "released" if release else "withheld")


def changes(connection: Connection, exercise: str, person: int | None = None) -> list[Change]:
    """The newest first."""
    columns = mark_log.c["author", "time", "action", "text", "before", "after"]
    query = select(submissions.c.person, *columns).select_from(mark_log.outerjoin(submissions))
    query = query.where(mark_log.c.exercise == exercise).order_by(mark_log.c.id.desc())
    if person is not None:
        query = query.where(submissions.c.person == person)
    return [Change(*row) for row in connection.execute(query)]


def newest_change(connection: Connection) -> int | None:
    """It differs after any change to any mark."""
    newest: int | None = connection.scalar(select(func.max(mark_log.c.id)))
    return newest


def _log(
    connection: Connection,
    about: Upload | str,
    author: int,
    action: Action,
    text: str = "",
    before: float | None = None,
    after: float | None = None,
) -> None:
    """`about` is an upload, or the name of an exercise."""
    row: dict[str, object] = {"exercise": about}
    if isinstance(about, Upload):
        row = {"exercise": about.exercise, "submission": about.number}
    row |= {"author": author, "time": time.time(), "action": action}
    connection.execute(insert(mark_log), row | {"text": text, "before": before, "after": after})
