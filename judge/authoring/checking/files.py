"""What can be wrong in an exercise's files without stopping a grading."""

import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from judge.authoring.checking.findings import Finding, Severity
from judge.course.files import read_text
from judge.course.locate import Location

_SAMPLES = ("accepted", "rejected")


def files(location: Location) -> Iterator[Finding]:
    is_native = location.format == "native"
    severity: Severity = "error" if is_native else "warning"
    statements = {location.statement(language): language for language in ("nl", "en")}
    for path, language in statements.items():
        if path is None:
            missing = location.folder / "statement.md" if is_native else location.folder
            yield Finding(str(missing), 0, "the statement is missing. Create it.", "", severity)
        else:
            yield from _media(location, path, language, severity)
    for verdict in _SAMPLES:
        for stray in sorted((location.solution.parent / verdict).glob("[!._]*")):
            if stray.suffix != ".py":
                message = "only files that end in .py are graded here. Rename or move it."
                yield Finding(str(stray), 0, message, severity="warning")


def _media(location: Location, path: Path, language: str, severity: Severity) -> Iterator[Finding]:
    text = read_text(path)
    if not any(sign in text for sign in ("](", "]:", "<")):
        return
    from judge.authoring.statements import statement_media

    for name, found in statement_media(location, language).items():
        if found is None:
            lines = enumerate(text.split("\n"), 1)
            line = next((n for n, written in lines if name in written or quote(name) in written), 0)
            exists = os.path.isfile(path.parent / name)
            why = "is not shown to students. Put it in `media/`" if exists else "is missing"
            yield Finding(str(path), line, f"the file {name!r} {why}.", "", severity)
