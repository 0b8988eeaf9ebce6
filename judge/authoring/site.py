"""The statements of a course as static pages that need no network and run no script."""

import shutil
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from judge.authoring.statements import STYLE, render_statement, statement_media
from judge.course.locate import Location
from judge.course.read import read_exercise
from judge.course.schedule import read_schedule
from judge.model.errors import ExerciseError, UsageError
from judge.model.plan import Language
from judge.model.storage import path_inside
from judge.report.pages import environment, stylesheet
from judge.report.wording import say

_MANIFEST = ".judge-site"
"""Its first line is the version of its format; the others name the files that were written."""
_TEMPLATES = Path(__file__).with_name("templates")


class Built(NamedTuple):
    pages: int
    not_open: list[str]
    broken: list[ExerciseError]


def build_site(
    locations: Sequence[Location], output: Path, title: str, language: Language
) -> Built:
    """An exercise that has not opened, or is broken, gets no page."""
    files: dict[str, str | Path] = {}
    links, not_open, broken = [], [], []
    for location in locations:
        try:
            if not read_schedule(location).is_open(datetime.now(UTC)):
                not_open.append(location.name)
                continue
            settings = read_exercise(location).settings
            heading = settings.translations.get(language, {}).get(settings.title, settings.title)
            statement = render_statement(location, language)
            media = statement_media(location, language)
        except ExerciseError as error:
            broken.append(error)
            continue
        files |= {f"{location.name}/{name}": path for name, path in media.items() if path}
        page = f"{location.name}/index.html"
        files[page] = _page("statement.html", language, title, heading, statement=statement)
        links.append((quote(page), heading))
    files["index.html"] = _page("index.html", language, title, title, links=links)
    try:
        _write(output, files)
    except OSError as error:
        raise UsageError(f"cannot write {error.filename}: {error.strerror}.") from None
    return Built(len(links), not_open, broken)


def _page(template: str, language: Language, course: str, heading: str, **content: object) -> str:
    return (
        environment(_TEMPLATES)
        .get_template(template)
        .render(
            content,
            language=language,
            course=course,
            heading=heading,
            style=stylesheet(STYLE),
            say=lambda key: say(f"statements.{key}", language),
        )
    )


def _write(output: Path, files: dict[str, str | Path]) -> None:
    """What an earlier run wrote and this one does not is removed: it may be a withdrawn exam."""
    manifest = output / _MANIFEST
    earlier = manifest.read_text("utf-8").split("\n")[1:] if manifest.exists() else []
    for name in files.keys() - set(earlier):
        if (output / name).exists():
            raise UsageError(f"{output / name} is not from `judge site`. Choose another --output.")
    for name in set(earlier) - files.keys():
        stale = path_inside(output, name)
        if stale and stale.is_file():
            stale.unlink()
            _prune(stale.parent, output.resolve())
    output.mkdir(parents=True, exist_ok=True)
    manifest.write_text("\n".join(["1", *files]), "utf-8")
    for name, content in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            shutil.copyfile(content, output / name)
        else:
            (output / name).write_text(content, "utf-8")


def _prune(folder: Path, top: Path) -> None:
    while folder != top and not any(folder.iterdir()):
        folder.rmdir()
        folder = folder.parent
