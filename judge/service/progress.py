"""Which attempt counts for each student, and the rows that the export and overview are made of."""

import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime, tzinfo
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import (
    BindParameter,
    Connection,
    Executable,
    bindparam,
    case,
    func,
    select,
)

from judge.classroom.results.rows import Outline, Row, decode_row
from judge.formats.native.rubric import Rubric
from judge.model.result import Message
from judge.service.course.marking import Marking
from judge.service.course.rules import Rules, Terms
from judge.service.identity.accounts import Person
from judge.service.store.batches import in_batches
from judge.service.store.marks import Mark, marked_uploads, released
from judge.service.store.tables import results, standings, submissions, unexplained
from judge.service.store.uploads import Upload

Attempt = Literal["latest", "best"]
Marks = Literal["none", "released", "all"]
"""`released` are those that the student may see; `all` adds those that only staff know of."""

EXPLAINING = Message("service.note_explaining")
_NEVER = 1e18
_PEOPLE: BindParameter[int] = bindparam("people", expanding=True)
_EXERCISES: BindParameter[str] = bindparam("exercises", expanding=True)
_LATE = (
    select(submissions)
    .where(submissions.c.person.in_(_PEOPLE), submissions.c.exercise.in_(_EXERCISES))
    .where(submissions.c.received >= bindparam("until"))
    .order_by(submissions.c.received)
)


class Standing(Struct, frozen=True):
    upload: Upload
    """The attempt that counts; or the latest, when none does."""
    attempts: int
    late: bool
    counts: bool
    """Whether it counts for the grade."""
    penalty: float = 0.0
    """In percent of the score."""
    marking: Marking | None = None
    """Where there is a rubric or an override."""

    @property
    def awaits_marking(self) -> bool:
        return self.counts and self.marking is not None and not self.marking.is_complete

    @property
    def max_score(self) -> float | None:
        return self.marking.max_score(self.upload) if self.marking else self.upload.max_score

    @property
    def score(self) -> float | None:
        """The grade, out of `max_score`: with the marks, and after the penalty."""
        if self.marking:
            return self.marking.score(self.upload, self.penalty)
        return self.automatic_score

    @property
    def automatic_score(self) -> float | None:
        """After the penalty."""
        if self.upload.score is None or not self.penalty:
            return self.upload.score
        return round(self.upload.score * (100 - self.penalty) / 100, 6)


def standings_of(
    connection: Connection,
    rules: Rules,
    people: Sequence[int],
    exercises: Sequence[str],
    attempt: Attempt = "latest",
    *,
    count_late: bool = False,
    marks: Marks = "released",
) -> dict[tuple[int, str], Standing]:
    """By person and exercise. With `count_late`, there is no deadline and no penalty."""
    found = {}
    for terms, group, names in with_same_terms(rules, people, exercises):
        until = _NEVER if count_late else terms.deadline or _NEVER
        for batch in in_batches(group):
            values = {"people": batch, "exercises": names}
            times = {"since": terms.counts_from, "until": until}
            for attempts, *columns in connection.execute(_chosen(attempt), values | times):
                upload = Upload(*columns)
                counts = terms.counts_from <= upload.received < until
                standing = Standing(upload, attempts, terms.is_late(upload.received), counts)
                found[upload.person, upload.exercise] = standing
            if terms.late and not count_late:
                for row in connection.execute(_LATE, values | {"until": until}):
                    _weigh_late(found, Upload(*row), terms)
    if marks != "none":
        _add_marks(connection, rules, found, marks)
    return found


def _add_marks(
    connection: Connection, rules: Rules, found: dict[tuple[int, str], Standing], marks: Marks
) -> None:
    """An override makes its attempt the one that counts, so handing in again cannot undo it."""
    shown = set(found)
    if found and marks == "released":
        names = released(connection)
        shown = {pair for pair in found if pair[1] in names and not rules.terms(*pair).withheld}
    if not shown:
        return
    people, exercises = sorted({person for person, _ in shown}), {name for _, name in shown}
    marked = list(marked_uploads(connection, people, exercises))
    by_upload = {upload.number: mark for upload, mark in marked}
    overridden = [(mark.override.time, upload) for upload, mark in marked if mark.override]
    for _, upload in sorted(overridden, key=lambda each: each[0]):  # the newest holds
        if (pair := (upload.person, upload.exercise)) in shown:
            is_late = rules.terms(*pair).is_late(upload.received)
            found[pair] = Standing(upload, found[pair].attempts, is_late, counts=True)
    for pair in shown:
        rubric, mark = rules.rubric(pair[1]), by_upload.get(found[pair].upload.number, Mark())
        if rubric or mark.override:
            found[pair] = replace(found[pair], marking=Marking(rubric, mark))


def newest_attempts(
    connection: Connection, rules: Rules, people: Sequence[int], exercises: Sequence[str]
) -> dict[tuple[int, str], Standing]:
    """Whether they count or not."""
    return standings_of(connection, rules, people, exercises, count_late=True, marks="none")


def with_same_terms(
    rules: Rules, people: Sequence[int], exercises: Sequence[str]
) -> Iterator[tuple[Terms, tuple[int, ...], tuple[str, ...]]]:
    """People and exercises that one query can serve, since the same times hold for all of them."""
    sharing: dict[tuple[Terms, tuple[str, ...]], list[int]] = {}
    for group in rules.alike(people):
        by_terms: dict[Terms, list[str]] = {}
        for name in exercises:
            by_terms.setdefault(rules.terms(group[0], name), []).append(name)
        for terms, names in by_terms.items():
            sharing.setdefault((terms, tuple(names)), []).extend(group)
    for (terms, shared), group in sharing.items():
        yield terms, tuple(group), shared


def _weigh_late(found: dict[tuple[int, str], Standing], upload: Upload, terms: Terms) -> None:
    """A late attempt counts when it scores more, after its penalty. So trying never costs."""
    before = found.get((upload.person, upload.exercise))
    if before is None or not terms.counts(upload.received):
        return
    late = Standing(upload, before.attempts, True, True, terms.penalty(upload.received))
    # One on time that has no score yet may well be the better one.
    is_undecided = not before.late and before.score is None
    if not before.counts or (not is_undecided and _share(late) > _share(before)):
        found[upload.person, upload.exercise] = late


def _share(standing: Standing) -> float:
    if standing.score is None:
        return -1.0
    return standing.score / (standing.upload.max_score or 1)


@cache
def _chosen(attempt: Attempt) -> Executable:
    """For each row of `standings`, the attempt that counts, or else the latest."""
    own = submissions.alias("own")
    theirs = select(own.c.number).where(
        own.c.person == standings.c.person, own.c.exercise == standings.c.exercise
    )
    newest = own.c.received.desc()
    counted = theirs.order_by(newest)
    if attempt == "best":
        share = own.c.score / func.nullif(own.c.max_score, 0)  # versions can differ in maximum
        # An attempt that waits or ended in a fault may be the best, unless another has full marks.
        rank = case((share >= 1, 0), (own.c.score.is_(None), 1), else_=2)
        counted = theirs.order_by(rank, share.desc(), newest)
    in_time = own.c.received >= bindparam("since"), own.c.received < bindparam("until")
    number = func.coalesce(
        counted.where(*in_time).limit(1).correlate(standings).scalar_subquery(),
        theirs.order_by(newest).limit(1).correlate(standings).scalar_subquery(),
    )
    query = select(standings.c.attempts, submissions)
    query = query.join_from(standings, submissions, submissions.c.number == number)
    return query.where(standings.c.person.in_(_PEOPLE), standings.c.exercise.in_(_EXERCISES))


def other_exercises(connection: Connection, people: Sequence[int], names: list[str]) -> list[str]:
    """The exercises that they have uploads for, other than these."""
    found = []
    for name in _exercises_with_uploads(connection):
        if name not in names:
            theirs = select(standings.c.person).filter_by(exercise=name)
            if not set(people).isdisjoint(connection.scalars(theirs)):
                found.append(name)
    return sorted(found)


def _exercises_with_uploads(connection: Connection) -> list[str]:
    """It hops through the index from one name to the next, where DISTINCT would read all of it."""
    first = func.min(standings.c.exercise)
    names = select(first.label("name")).cte(recursive=True)
    following = select(first).where(standings.c.exercise > names.c.name).scalar_subquery()
    names = names.union_all(select(following).where(names.c.name.is_not(None)))
    return list(connection.scalars(select(names.c.name).where(names.c.name.is_not(None))))


def rows_of(
    connection: Connection,
    people: Sequence[Person],
    found: dict[tuple[int, str], Standing],
    outline: Outline,
    zone: tzinfo,
) -> list[Row]:
    """A row for everyone on the roster, and for anyone else who handed in. `report` is an id."""
    stored = _summaries(connection, [one.upload.grading or 0 for one in found.values()])
    rows = []
    for person in people:
        if standing := found.get((person.id, outline.exercise)):
            row = _row(standing, stored.get(standing.upload.grading or 0), outline, zone)
        elif person.kind == "student" and person.listed:
            row = Row(student="", outline=outline, flag="missing")
        else:
            continue
        notes = row.notes if person.listed else (*row.notes, Message("service.note_unlisted"))
        known_by = person.student_id or person.email  # namesakes must stay apart
        rows.append(replace(row, student=person.name, student_id=known_by, notes=notes))
    return rows


def with_marks(
    rows: list[Row], found: dict[tuple[int, str], Standing], rubric: Rubric
) -> list[Row]:
    """One exercise's rows, with grades in place of the automatic scores."""
    by_id = {standing.upload.id: standing for standing in found.values()}
    marked = []
    for row in rows:
        maximum = round(row.max_score + sum(rubric.values()), 6)
        row = replace(row, outline=replace(row.outline, max_score=maximum))
        standing = by_id.get(row.report)
        if standing and standing.counts and standing.marking:
            score = standing.score
            if score and standing.max_score:
                score = round(score * maximum / standing.max_score, 6)
            row = replace(row, score=score, notes=(*row.notes, standing.marking.note()))
        marked.append(row)
    return marked


def _summaries(connection: Connection, gradings: list[int]) -> dict[int, Row]:
    query = select(results.c.grading, results.c.summary, unexplained.c.owed)
    query = query.outerjoin_from(results, unexplained, results.c.grading == unexplained.c.grading)
    rows = {}
    for batch in in_batches(gradings):
        found = connection.execute(query.where(results.c.grading.in_(batch)))
        for grading, packed, is_owed in found:
            row = decode_row(zlib.decompress(packed))
            if is_owed:
                # Its first failure alone would group it with other bugs, and apart from its own.
                row = replace(row, mistakes=(), notes=(EXPLAINING,))
            rows[grading] = row
    return rows


def _row(standing: Standing, row: Row | None, outline: Outline, zone: tzinfo) -> Row:
    upload = standing.upload
    blank = Row(student="", outline=outline, file=upload.name)
    if not standing.counts:
        why = "service.note_late" if standing.late else "service.note_early"
        row = replace(blank, flag="missing", notes=(Message(why),))
    elif row is None:
        row = replace(blank, notes=(Message("service.note_waiting"),))
    elif upload.version != outline.version:
        row = replace(row, notes=(*row.notes, Message("service.note_outdated")))
    else:  # the same tests, whose title and names may have been edited since
        row = replace(row, outline=outline)
    if standing.penalty:
        note = Message("service.note_penalty", {"percent": f"{standing.penalty:g}"})
        row = replace(row, score=standing.automatic_score, notes=(*row.notes, note))
    submitted = datetime.fromtimestamp(upload.received, zone).strftime("%Y-%m-%d %H:%M:%S")
    return replace(
        row, attempts=standing.attempts, late=standing.late, submitted=submitted, report=upload.id
    )
