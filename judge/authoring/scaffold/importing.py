"""Converting a Dodona exercise to the native format, and proving that its tests are the same."""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace

from judge.authoring.scaffold.schemas import modeline, write_schemas
from judge.errors import ExerciseError, UsageError
from judge.formats.files import read_bytes, read_text, why_unusable
from judge.formats.location import CONFIG, EXERCISE, Location
from judge.formats.native.cases import CHECKS
from judge.formats.native.writer import exercise_yaml, has_floats
from judge.formats.read import read_exercise
from judge.messages import languages, os_reason, phrase
from judge.model.expectations import DEFAULT_TOLERANCE
from judge.model.plan import Exercise
from judge.model.scenarios import Group, Step
from judge.statements.fragment import statement_media

Files = dict[str, bytes]


def start_course(folder: Path, title: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_schemas(folder)
        quoted = json.dumps(title, ensure_ascii=False)
        text = f"{modeline(folder / CONFIG, folder)}title: {quoted}\n"
        (folder / CONFIG).write_text(text, "utf-8", "replace")
    except OSError as error:
        raise UsageError(
            phrase("new.cannot_init", folder=folder, reason=os_reason(error))
        ) from None


def import_exercise(location: Location, target: Path) -> Path:
    """Into a course if `target` is one, else as that folder. Returns the exercise's folder."""
    if location.format == "native":
        raise UsageError(phrase("import.already_native", folder=location.folder))
    exercise = read_exercise(location)
    folder = solutions = target
    if (target / CONFIG).is_file():
        name = location.name.lstrip("._")
        folder, solutions = target / "exercises" / name, target / "reference" / name
    for place in (folder, solutions):
        if place.exists() and (not place.is_dir() or any(place.iterdir())):
            raise UsageError(phrase("import.exists", path=place))
    text = modeline(folder / EXERCISE, target) + exercise_yaml(exercise)
    files = {EXERCISE: text.encode(), **_statements(location), **_support_files(location, exercise)}
    if why := why_unusable(files, sys.platform) or _why_it_differs(files, exercise):
        raise ExerciseError.at(location.folder, 0, phrase("import.cannot_convert", why=why))
    try:
        _write(folder, files)
        _write(solutions, _solutions(location))
    except OSError as error:
        for place in (folder, solutions):  # they were absent or empty
            shutil.rmtree(place, ignore_errors=True)
        raise UsageError(
            phrase("file.cannot_write", path=error.filename, reason=os_reason(error))
        ) from None
    return folder


def _statements(location: Location) -> Files:
    files = {}
    for language in languages():
        path = location.statement(language)
        others = [f".{other}." for other in languages() if other != language]
        if path and not any(other in path.name for other in others):
            text = read_text(path)
            if path.suffix == ".html":
                text = _as_markdown(text)
            files[f"statement.{language}.md"] = text.encode()
            for name, media in statement_media(location, language).items():
                if media:
                    files[name] = media.read_bytes()
    return files


def _as_markdown(html: str) -> str:
    """Markdown leaves HTML alone until a blank line, so it gets none."""
    parts = re.split(r"(?is)(<pre\b.*?</pre>)", f"<div>\n{html}\n</div>\n")
    parts[::2] = [re.sub(r"\n\s*\n", "\n", part) for part in parts[::2]]
    parts[::2] = [re.sub(r"\\[\[\]()]", "$$", part) for part in parts[::2]]
    parts[1::2] = [re.sub(r"\n(?=[ \t]*\n)", "&#10;", part) for part in parts[1::2]]
    return "".join(parts)


def _support_files(location: Location, exercise: Exercise) -> Files:
    own = (path for pattern in ("*.py", "mutants.yaml") for path in location.folder.glob(pattern))
    files = {path.name: read_bytes(path) for path in own if path.name != "solution.py"}
    files |= {f"workdir/{name}": data for name, data in exercise.settings.workdir}
    if exercise.settings.starter:
        files["starter.py"] = exercise.settings.starter.encode()
    if checker := exercise.checkers.get(CHECKS):
        files |= {CHECKS: checker.source.encode(), **dict(checker.files)}
    return files


def _solutions(location: Location) -> Files:
    if not location.solution.is_file():
        return {}
    files = {"solution.py": read_bytes(location.solution)}
    for verdict in ("accepted", "rejected"):
        samples = filter(Path.is_file, location.samples(verdict))
        files |= {f"{verdict}/{path.name}": read_bytes(path) for path in samples}
    return files


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _why_it_differs(files: Files, exercise: Exercise) -> str:
    """Reads the converted files back. Empty if they give every submission the same verdict."""
    with tempfile.TemporaryDirectory() as scratch:
        _write(Path(scratch), files)
        try:
            converted = _what_decides(read_exercise(Location("", Path(scratch), Path())))
        except ExerciseError as error:
            return error.faults[0].message.rstrip(".")
    for name, original in _what_decides(exercise).items():
        if converted[name] != original:
            return phrase(f"import.changes_{name}")
    return ""


def _what_decides(exercise: Exercise) -> dict[str, object]:
    settings = exercise.settings
    return {
        "tests": _tests(exercise.groups),
        "translations": [
            (dialect.signs, dialect.replacements, _tests(groups))
            for dialect, groups in exercise.dialects.items()
        ],
        "checks": {name: (c.source, dict(c.files)) for name, c in exercise.checkers.items()},
        "files": dict(settings.workdir),
        "rules": (
            settings.limits,
            settings.prompts,
            settings.compat,
            settings.packages,
            settings.optional_packages,
        ),
    }


def _tests(groups: tuple[Group, ...]) -> list[object]:
    return [
        (group.name, group.points, case.hidden, replace(s, steps=tuple(map(_normalised, s.steps))))
        for group in groups
        for case in group.cases
        for s in case.scenarios
    ]


def _normalised(step: Step) -> Step:
    """Without what decides no verdict: its line, and a tolerance where there is no float."""
    returns = step.expect.returns
    if returns and not has_floats(returns):
        returns = replace(returns, tolerance=DEFAULT_TOLERANCE)
    return replace(step, line=0, expect=replace(step.expect, returns=returns))
