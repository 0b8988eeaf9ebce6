"""Which exercises a command is about."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from judge.errors import UsageError
from judge.formats.locate import find_course, find_exercise, list_exercises
from judge.formats.location import Location
from judge.messages import phrase


def select(
    names: Sequence[str], course: str | None, *, may_be_empty: bool = False
) -> list[Location]:
    """Each name is an exercise, or a folder of them. No name means the whole course."""
    if not names:
        root = find_course(course)
        if (locations := list_exercises(root)) or may_be_empty:
            return locations
        raise UsageError(phrase("course.no_exercises", root=root))
    found = {each.folder: each for name in names for each in _named(name, course)}
    return list(found.values())


def course_of(locations: Sequence[Location], course: str | None) -> Path:
    """The folder that gives these exercises their title and language."""
    if course or not locations:
        return find_course(course)
    if configs := locations[0].configs:
        return configs[0].parent
    return Path(os.path.commonpath([location.folder for location in locations]))


def _named(name: str, course: str | None) -> list[Location]:
    try:
        return [find_exercise(name, course)]
    except UsageError:
        if not name:
            raise
        folder = Path(name).resolve()
        for root in (name, course):
            with contextlib.suppress(UsageError):
                every = list_exercises(find_course(root))
                if inside := [each for each in every if each.folder.is_relative_to(folder)]:
                    return inside
        raise
