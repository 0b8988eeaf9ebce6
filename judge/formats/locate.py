"""Finding an exercise and its files, without parsing any: a cached plan needs no more."""

import os
from pathlib import Path

from judge.errors import UsageError
from judge.formats import dodona_layout as layout
from judge.formats.location import CONFIG, EXERCISE, Location
from judge.messages import phrase


def find_course(course: str | os.PathLike[str] | None = None) -> Path:
    """A folder with a `config.yaml`, or a Dodona repository."""
    if course is not None:
        root = Path(course).resolve()
        if not (os.path.isfile(root / CONFIG) or any(layout.activities(root))):
            raise UsageError(phrase("course.not_a_course", course=course, config=CONFIG))
        return root
    here = Path.cwd()
    found = _course_above(here)
    if found is None or found not in (*layout.ancestors(here), here):  # a checkout is nearer
        found = layout.repository_around(here) or found
    if found:
        return found
    raise UsageError(phrase("course.not_found", config=CONFIG))


def list_exercises(course: Path) -> list[Location]:
    """What cannot be graded is listed too, so that reading it says why. Reading pages are not."""
    locations = _all_in(course)
    if all(location.format != "dodona" for location in locations):
        return locations
    from judge.formats.dodona.config import is_reading_page

    return [each for each in locations if each.format != "dodona" or not is_reading_page(each)]


def find_exercise(
    exercise: str | os.PathLike[str], course: str | os.PathLike[str] | None = None
) -> Location:
    """By the path of its folder, or by its name or path in the course.

    `find_exercise("gcd", "python-1")` and `find_exercise("python-1/exercises/gcd")` are the same.
    """
    name, folder = os.fspath(exercise), Path(exercise)
    is_path = folder.name != name or name == ".."
    if (is_path or course is None) and _is_exercise(folder):
        folder = folder.resolve()
        return _location(folder, find_course(course) if course else _course_above(folder))
    if is_path:
        if course and _is_exercise(inside := Path(course, folder).resolve()):
            return _location(inside, find_course(course))
        raise UsageError(
            phrase("course.not_an_exercise", name=name, exercise=EXERCISE, config=layout.CONFIG)
        )
    root = find_course(course)
    if name and os.path.isfile(root / "exercises" / name / EXERCISE):
        return _location(root / "exercises" / name, root)
    return _named(name, root)


def _named(name: str, course: Path) -> Location:
    folders = _folders(course)
    names = layout.names(folders)
    if name in names:
        return _location(folders[names.index(name)], course, name)
    from judge.messages.suggestions import suggestion

    if namesakes := [n for n, folder in zip(names, folders, strict=True) if folder.name == name]:
        choices = ", ".join(map(repr, namesakes))
        raise UsageError(phrase("course.namesakes", name=name, choices=choices))
    raise UsageError(
        phrase(
            "course.no_such_exercise", course=course, name=name, suggestion=suggestion(name, names)
        )
    )


def _all_in(course: Path) -> list[Location]:
    folders = _folders(course)
    named = zip(folders, layout.names(folders), strict=True)
    return [_location(folder, course, name) for folder, name in named]


def _folders(course: Path) -> list[Path]:
    own = [f for f in sorted((course / "exercises").glob("[!._]*")) if f.is_dir()]
    if not (own and os.path.isfile(course / CONFIG)):
        return list(layout.activities(course))
    found: list[Path] = []
    for folder in own:
        if os.path.isfile(folder / EXERCISE):
            found.append(folder)
        else:  # a folder without any exercise is listed too, so that reading it says what it lacks
            found += list(layout.activities(folder)) or [folder]
    return found


def _is_exercise(folder: Path) -> bool:
    return os.path.isfile(folder / EXERCISE) or layout.is_activity(folder)


def _course_above(start: Path) -> Path | None:
    return next((path for path in (start, *start.parents) if (path / CONFIG).is_file()), None)


def _location(folder: Path, course: Path | None, name: str = "") -> Location:
    name = name or folder.name
    configs: tuple[Path, ...] = ()
    if course and os.path.isfile(course / CONFIG):
        configs = (course / CONFIG,)
    if not os.path.isfile(folder / EXERCISE) and layout.is_activity(folder):
        configs += layout.dirconfigs(folder)
        return Location(name, folder, layout.solution(folder), configs, "dodona")
    homes = [folder]  # an exercise that stands alone keeps its solution inside
    if course:
        homes.append(course / "reference" / folder.name)
    files = [home / "solution.py" for home in homes]
    places = [*files, *(home / "solution" for home in homes)]
    return Location(name, folder, next(filter(os.path.exists, places), files[-1]), configs)
