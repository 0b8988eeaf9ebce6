"""Files that are missing, misnamed or broken, as far as that shows without running anything."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from judge.authoring.check.findings import Checked, Finding, Part, Severity, findings_in
from judge.errors import ExerciseError
from judge.formats.files import read_text
from judge.formats.location import CONFIG, SERIES, Location
from judge.formats.native.schedule import read_zone
from judge.formats.native.settings import course_settings
from judge.formats.series import courses_with_series, read_series
from judge.formats.transcripts import lines_in_code
from judge.formats.yaml.records import line_in
from judge.messages import languages, phrase

_SAMPLES = ("accepted", "rejected")
_PROMPT = re.compile(r"\s*(<pre>)?(<code>)?(>>>|&gt;&gt;&gt;)\s")


def config_faults(locations: Sequence[Location]) -> list[Checked]:
    """Each broken `config.yaml` or `series.yaml` above these exercises, once."""
    files = {file for location in locations for file in location.configs if file.name == CONFIG}
    broken = []
    for file in sorted(files):
        try:
            zone = course_settings(file.parent).timezone
            if line_in(zone):
                read_zone(zone, file)
        except ExerciseError as error:
            findings = tuple(findings_in(error, file.parent))
            broken.append(Checked(CONFIG, (Part("settings", findings),)))
    return broken or _series_faults(locations)


def _series_faults(locations: Sequence[Location]) -> list[Checked]:
    broken = []
    for course in courses_with_series(location.folder for location in locations):
        try:
            read_series(course)
        except ExerciseError as error:
            findings = tuple(findings_in(error, course))
            broken.append(Checked(SERIES, (Part("settings", findings),)))
    return broken


def file_faults(location: Location) -> Iterator[Finding]:
    """What is wrong in an exercise's folder, but does not stop a grading."""
    is_native = location.format == "native"
    severity: Severity = "error" if is_native else "warning"
    statements = {location.statement(language): language for language in languages()}
    for path, language in statements.items():
        if path is None:
            missing = location.folder / "statement.md" if is_native else location.folder
            yield Finding(str(missing), 0, phrase("check.no_statement"), "", severity)
            continue
        yield from _missing_media(location, path, language, severity)
        if is_native:
            yield from _untested_examples(path)
    if is_native:
        yield from _misnamed(location)
    for verdict in _SAMPLES:
        for stray in sorted((location.solution.parent / verdict).glob("[!._]*")):
            if stray not in location.samples(verdict):
                message = phrase("check.stray_sample")
                yield Finding(str(stray), 0, message, severity="warning")


def _misnamed(location: Location) -> Iterator[Finding]:
    """An optional file with the wrong name would be ignored without an error."""
    if not location.properties.exists():
        for file in sorted(location.folder.glob("[!._]*")):
            is_code = ".py" in file.name.lower() and file.is_file()
            if is_code and "@holds" in read_text(file):
                message = phrase("check.misnamed_properties", name=location.properties.name)
                yield Finding(str(file), 0, message, severity="warning")
    if location.solution.parent != location.folder:
        for folder in sorted(location.solution.parent.glob("[!._]*")):
            if (
                folder.name not in _SAMPLES
                and folder != location.solution
                and any(folder.glob("*.py"))
            ):
                message = phrase("check.misnamed_samples")
                yield Finding(str(folder), 0, message, severity="warning")


def _untested_examples(path: Path) -> Iterator[Finding]:
    text = read_text(path)
    prompts = [at for at, line in enumerate(text.split("\n")) if _PROMPT.match(line)]
    if not prompts:
        return
    in_code = lines_in_code(text)
    if untested := [at for at in prompts if at not in in_code]:
        message = phrase("check.untested_example")
        yield Finding(str(path), untested[0] + 1, message, severity="warning")


def _missing_media(
    location: Location, path: Path, language: str, severity: Severity
) -> Iterator[Finding]:
    text = read_text(path)
    if not any(sign in text for sign in ("](", "]:", "<")):
        return
    from judge.statements.fragment import statement_media

    for name, found in statement_media(location, language).items():
        if found is None:
            message = phrase("check.media_missing", name=name)
            if os.path.isfile(path.parent / name):
                message = phrase("check.media_hidden", name=name)
            yield Finding(str(path), _line_that_links(text, name), message, "", severity)


def _line_that_links(text: str, name: str) -> int:
    for number, line in enumerate(text.split("\n"), 1):
        if name in line or quote(name) in line:
            return number
    return 0
