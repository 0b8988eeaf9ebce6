"""Each student's latest work for one exercise, for those who only read a download."""

from collections.abc import Iterator
from pathlib import Path

from judge.classroom.downloads.choosing import Chooser
from judge.classroom.downloads.layouts import exercises_beside, find_class
from judge.classroom.downloads.targets import Target
from judge.errors import UsageError
from judge.messages import phrase
from judge.model.plan import Plan
from judge.source.archive import open_archive


def latest_files(archive: Path, plan: Plan) -> Iterator[tuple[str, str, bytes]]:
    """A student, a file's name and its content. Where files tie, a student has several."""
    target = Target(plan, plan.settings.name)
    with open_archive(archive) as entries:
        found = find_class(entries, target.aliases)
        if not found.students:
            raise UsageError(phrase("batch.no_work", archive=archive))
        exercises = target.aliases | exercises_beside(found, [target.aliases])
        chooser = Chooser([target], exercises, best=False)
        for student in found.students:
            for file in chooser.choose(student)[0].files:
                yield str(student), file.name, file.read()
