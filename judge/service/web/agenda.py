"""A student's home page: how far they are in each series, and what is due next."""

import time

from msgspec import Struct

from judge.model.series import Series
from judge.service.course.assignment import Assignment
from judge.service.course.rules import Terms
from judge.service.progress import Standing
from judge.service.web.visit import Visit

_MOST_DUE = 3


class Task(Struct, frozen=True):
    """An exercise, for this student."""

    assignment: Assignment
    terms: Terms
    standing: Standing | None

    @property
    def is_done(self) -> bool:
        """While results are withheld, having handed in is all there is to know."""
        if self.standing is None or not self.standing.counts:
            return False
        return self.terms.withheld or self.standing.upload.status == "correct"


class Section(Struct, frozen=True):
    series: Series | None
    """None for the exercises that are in no series."""
    tasks: list[Task]

    @property
    def done(self) -> int:
        return sum(task.is_done for task in self.tasks)

    @property
    def shared_terms(self) -> Terms | None:
        """Those of a series in which every exercise has the same, so that they are said once."""
        different = {task.terms for task in self.tasks}
        if self.series and len(different) == 1:
            return different.pop()
        return None

    @property
    def is_open(self) -> bool:
        """Whether its text may be read."""
        return not self.tasks or any(not task.terms.closed for task in self.tasks)

    @property
    def has_started(self) -> bool:
        return any(task.terms.closed != "not_open" for task in self.tasks)

    @property
    def is_current(self) -> bool:
        """Whether it is unfolded: while work for it can count. An exam stays, for its results."""
        if self.series and self.series.exam:
            return self.has_started
        if self.series is None or not self.tasks:
            return self.is_open
        return any(not task.terms.closed and task.terms.counts() for task in self.tasks)


class Due(Struct, frozen=True):
    """Unfinished exercises of one series that share a deadline, or one that is in no series."""

    deadline: float
    series: Series | None
    tasks: list[Task]


def sections_of(visit: Visit) -> list[Section]:
    sections = []
    with visit.site.database.reading() as connection:
        standings = visit.standings(connection)
    for series, assignments in visit.site.course.sections():
        tasks = [Task(one, visit.terms(one.name), standings.get(one.name)) for one in assignments]
        sections.append(Section(series, tasks))
    return sections


def due_next(sections: list[Section]) -> list[Due]:
    """The nearest deadlines of what is open and unfinished."""
    now = time.time()
    found: dict[tuple[float, str], Due] = {}
    for section in sections:
        for task in section.tasks:
            deadline = task.terms.deadline
            if deadline is None or deadline <= now or task.terms.closed or task.is_done:
                continue
            name = section.series.name if section.series else f"/{task.assignment.name}"
            found.setdefault((deadline, name), Due(deadline, section.series, [])).tasks.append(task)
    return sorted(found.values(), key=lambda due: due.deadline)[:_MOST_DUE]
