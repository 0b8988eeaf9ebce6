"""Regrading an exercise, and telling afterwards whose score changed."""

import time

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, select

from judge.service import progress
from judge.service.course.rules import Rules
from judge.service.course.watcher import Course
from judge.service.store import uploads
from judge.service.store.batches import in_batches
from judge.service.store.database import set_setting, setting
from judge.service.store.tables import gradings, standings, submissions


class Score(Struct, frozen=True, array_like=True):
    score: float | None
    max_score: float | None


class Regrade(Struct, frozen=True):
    """An exercise's latest one. It is stored as JSON: fields only get added."""

    started: float
    queued: int
    before: dict[int, Score]
    """By number, the uploads that counted for a grade then."""
    version: int = 1


class Change(Struct, frozen=True):
    upload: str
    before: Score
    after: Score


class Outcome(Struct, frozen=True):
    changes: dict[int, Change]
    """By person."""
    unchanged: int
    waiting: int


def start(connection: Connection, course: Course, exercise: str, version: str) -> int:
    """Queues what is outdated, and says how many uploads that is."""
    outdated = uploads.outdated(exercise, version)
    numbers = set(connection.scalars(select(submissions.c.number).where(outdated)))
    queued = uploads.regrade(connection, outdated)
    if not queued:  # a double click must not wipe the list
        return 0
    people = connection.scalars(select(standings.c.person).filter_by(exercise=exercise)).all()
    rules = Rules(connection, course, people)
    found = progress.standings_of(connection, rules, people, [exercise], marks="all")
    before = {
        standing.upload.number: Score(standing.upload.score, standing.upload.max_score)
        for standing in found.values()
        if standing.counts and standing.upload.number in numbers
    }
    stored = msgspec.json.encode(Regrade(time.time(), queued, before))
    set_setting(connection, _key(exercise), stored.decode())
    return queued


def has_been_done(connection: Connection, exercise: str) -> bool:
    return setting(connection, _key(exercise)) is not None


def latest(connection: Connection, exercise: str) -> Regrade | None:
    stored = setting(connection, _key(exercise))
    return msgspec.json.decode(stored, type=Regrade) if stored else None


def outcome(connection: Connection, regrade: Regrade, people: set[int]) -> Outcome:
    """For these people."""
    unfinished = select(gradings.c.submission).where(gradings.c.finished.is_(None))
    in_queue = set(connection.scalars(unfinished))
    columns = submissions.c["number", "id", "person", "score", "max_score"]
    changes, unchanged, waiting = {}, 0, 0
    for batch in in_batches(regrade.before):
        rows = connection.execute(select(*columns).where(submissions.c.number.in_(batch))).all()
        for number, id, person, score, maximum in rows:
            if person not in people:
                continue
            before, after = regrade.before[number], Score(score, maximum)
            if number in in_queue:
                waiting += 1
            elif before == after:
                unchanged += 1
            else:
                changes[person] = Change(id, before, after)
    return Outcome(changes, unchanged, waiting)


def _key(exercise: str) -> str:
    return f"regrade:{exercise}"
