"""Following a lesson: each student's progress, who is stuck, and the pulse of live pages."""

import time
from functools import lru_cache
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from markupsafe import Markup
from msgspec import Struct

from judge.classroom.results.headlines import headline
from judge.classroom.results.mistakes import mistakes_in
from judge.messages import Translator
from judge.model.plan import Language
from judge.report.markup import prose
from judge.service import progress
from judge.service.course.rules import Rules
from judge.service.identity import accounts
from judge.service.identity.accounts import Person
from judge.service.store import unexplained, uploads
from judge.service.store.database import Database
from judge.service.stuck import Streak
from judge.service.tally import Activity
from judge.service.web.access import Staff
from judge.service.web.forms import PageNumber
from judge.service.web.pages import PER_PAGE, on_page, page
from judge.service.web.pulse import pulse
from judge.service.web.sections import chosen_section

router = APIRouter(prefix="/teacher")

Order = Literal["name", "correct", "last"]
Filter = Literal["", "stuck", "unfinished", "nothing"]

_MOST_STUCK = 6
"""In the list above the table. The filter shows them all."""
_NOTHING = Activity()


class Stuck(Struct, frozen=True):
    person: Person
    streak: Streak
    mistake: Markup


@router.get("/pulse")
async def current_pulse(visit: Staff) -> Response:
    return PlainTextResponse(pulse(visit.site))


@router.get("/progress")
def progress_table(
    visit: Staff, number: PageNumber = 1, q: str = "", sort: Order = "name", show: Filter = ""
) -> Response:
    site, now, beat = visit.site, time.time(), pulse(visit.site)
    series, assignments = chosen_section(visit)
    with site.database.reading() as connection:
        everybody = visit.learners(connection)
        ids = [person.id for person in everybody if person.listed]
        former = [person.id for person in everybody if not person.listed]
        rules = Rules(connection, site.course, ids + former)
        activity = site.tally.look(connection, rules, ids, assignments).activity
        streaks = {
            person: own.streak
            for person, own in activity.items()
            if own.streak and own.streak.is_stuck(now)
        }
        if former:
            activity |= site.tally.look(connection, rules, former, assignments).activity
        found = accounts.matching(everybody, q)
        found = [person for person in found if person.listed or person.id in activity]
        if show == "stuck":
            found = [person for person in found if person.id in streaks]
        elif show == "unfinished":
            size = len(assignments)
            found = [one for one in found if activity.get(one.id, _NOTHING).correct < size]
        elif show == "nothing":
            found = [person for person in found if person.id not in activity]
        people = on_page(_in_order(found, activity, sort), number)
        names = [assignment.name for assignment in assignments]
        shown = [person.id for person in people]
        standings = progress.standings_of(connection, rules, shown, names, marks="all")
    stuck = [person for person in everybody if person.id in streaks]
    stuck.sort(key=lambda person: streaks[person.id].since)
    longest_stuck = []
    for person in stuck[:_MOST_STUCK]:
        streak = streaks[person.id]
        mistake = _first_mistake(site.database, streak.latest.grading or 0, visit.language)
        longest_stuck.append(Stuck(person, streak, mistake))
    return page(
        visit,
        "progress.html",
        pulse=beat,
        now=now,
        series=series,
        assignments=assignments,
        people=people,
        standings=standings,
        activity={person.id: activity.get(person.id, _NOTHING) for person in people},
        streaks=streaks,
        longest_stuck=longest_stuck,
        asked={"q": q, "sort": sort, "show": show},
        number=number,
        more=len(found) > number * PER_PAGE,
    )


def _in_order(people: list[Person], activity: dict[int, Activity], order: Order) -> list[Person]:
    """Those who may need help come first, and those who left the roster last. Ties go by name."""
    if order == "correct":
        people = sorted(people, key=lambda one: activity.get(one.id, _NOTHING).correct)
    elif order == "last":
        people = sorted(people, key=lambda one: activity.get(one.id, _NOTHING).last_attempt)
    return sorted(people, key=lambda person: not person.listed)


def _first_mistake(database: Database, grading: int, language: Language) -> Markup:
    with database.reading() as connection:
        is_explained = unexplained.find(connection, grading) is None
    return _headline(database, grading, language, is_explained)


@lru_cache(maxsize=1024)
def _headline(database: Database, grading: int, language: Language, _is_explained: bool) -> Markup:
    """`_is_explained` is only part of the cache's key: the explanation gives a better line."""
    with database.reading() as connection:
        result = uploads.staff_result(connection, grading)
    say = Translator(result, language)
    mistake = next(mistakes_in(result), None)
    if mistake is None:
        return Markup()
    return prose(headline([mistake], say))
