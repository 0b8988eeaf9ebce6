"""Finding an exercise and its files, without parsing any: a cached plan needs no more."""

import os
from pathlib import Path

from msgspec import Struct

from judge.model.errors import UsageError

CONFIG = "config.yaml"
EXERCISE = "exercise.yaml"


class Location(Struct, frozen=True):
    name: str
    folder: Path
    solution: Path
    """The reference. It need not exist."""
    configs: tuple[Path, ...] = ()
    """Files above the folder that shape the exercise."""
    format: str = "native"

    @property
    def properties(self) -> Path:
        return self.folder / "properties.py"

    def statement(self, language: str) -> Path | None:
        names = (f"statement.{language}.md", "statement.md", "statement.nl.md", "statement.en.md")
        return next((path for name in names if (path := self.folder / name).is_file()), None)

    def samples(self, verdict: str) -> list[Path]:
        """The solutions in `accepted` or `rejected`."""
        return sorted((self.solution.parent / verdict).glob("*.py"))

    def inputs(self) -> list[str]:
        """Every file that can shape its plan."""
        found = [*map(str, self.configs), str(self.solution)]
        for folder, subfolders, names in os.walk(self.folder, followlinks=True):
            subfolders[:] = sorted(n for n in subfolders if n[0] != "." and n != "__pycache__")
            found += [os.path.join(folder, name) for name in sorted(names) if name[0] != "."]
        return found


def find_course(course: str | os.PathLike[str] | None = None) -> Path:
    if course is not None:
        root = Path(course).resolve()
        if not (root / CONFIG).is_file():
            raise UsageError(f"{course} is no course: it has no {CONFIG}. `judge init` makes one.")
        return root
    if found := _course_above(Path.cwd()):
        return found
    raise UsageError(
        f"no {CONFIG} here or in a folder above. Go to a course, pass --course DIR, "
        "or make one with `judge init DIR`."
    )


def list_exercises(course: Path) -> list[Location]:
    """A folder without its `exercise.yaml` is listed too, so that reading it reports that."""
    folders = sorted((course / "exercises").glob("[!._]*"))
    return [_native(folder, course) for folder in folders if folder.is_dir()]


def find_exercise(
    exercise: str | os.PathLike[str], course: str | os.PathLike[str] | None = None
) -> Location:
    """By the path of its folder, or by its name in the course."""
    name, folder = os.fspath(exercise), Path(exercise)
    is_path = folder.name != name or name == ".."
    if (is_path or course is None) and os.path.isfile(folder / EXERCISE):
        folder = folder.resolve()
        return _native(folder, find_course(course) if course else _course_above(folder))
    if is_path:
        raise UsageError(f"{name} is no exercise: there is no {EXERCISE} in it.")
    root = find_course(course)
    if name and os.path.isdir(root / "exercises" / name):
        return _native(root / "exercises" / name, root)
    from judge.model.near import suggestion

    names = [location.name for location in list_exercises(root)]
    raise UsageError(f"the course in {root} has no exercise {name!r}. {suggestion(name, names)}")


def _course_above(start: Path) -> Path | None:
    return next((path for path in (start, *start.parents) if (path / CONFIG).is_file()), None)


def _native(folder: Path, course: Path | None) -> Location:
    solution = folder / "solution.py"  # an exercise that stands alone keeps it inside
    if course and not solution.is_file():
        solution = course / "reference" / folder.name / "solution.py"
    return Location(folder.name, folder, solution, (course / CONFIG,) if course else ())
