"""The statements of a course as static pages that need no network and run no script."""

import re
import shutil
from collections.abc import Sequence
from datetime import UTC, datetime
from html import unescape
from pathlib import Path
from urllib.parse import quote, unquote

from msgspec import Struct

from judge.errors import ExerciseError, UsageError
from judge.files.portable import folded, is_same_file
from judge.files.storage import path_inside
from judge.formats.dodona.config import other_language
from judge.formats.location import Location
from judge.formats.native.schedule import read_schedule
from judge.formats.read import read_exercise
from judge.messages import os_reason, phrase, say
from judge.messages.moments import deadline_text
from judge.model.plan import Language
from judge.model.series import Series
from judge.report.pages import environment, stylesheet
from judge.statements.fragment import (
    STYLE,
    render_statement,
    render_text,
    statement_language,
    statement_media,
)

_MANIFEST = ".judge-site"
"""Its first line is the version of its format; the others name the files that were written."""
_TEMPLATES = Path(__file__).with_name("templates")
_LISTED = re.compile(
    r'<li><a href="\./(?P<name>[^"/]+)/index\.html"( lang="(?P<language>\w+)")?>(?P<title>[^<]*)<'
)


class Built(Struct, frozen=True):
    pages: int
    not_open: list[str]
    exams: list[str]
    not_python: dict[str, str]
    """Each with its programming language."""
    broken: list[ExerciseError]


class _Link(Struct, frozen=True):
    title: str
    language: str


class _Section(Struct, frozen=True):
    title: str
    links: list[tuple[str, _Link]]
    text: str = ""
    deadlines: list[str] = []


def build_site(
    locations: Sequence[Location],
    output: Path,
    title: str,
    language: Language,
    series: Sequence[Series] = (),
    *,
    keep_others: bool = False,
) -> Built:
    """An exercise that has not opened, is in an exam, is not in Python or is broken gets no page.

    With `keep_others`, the pages that an earlier run wrote for other exercises stay as they are.
    """
    files: dict[str, str | Path] = {}
    links: dict[str, _Link] = {}
    not_open, exams, not_python, broken = [], [], {}, []
    in_exam = {name for one in series if one.exam for name in one.weights}
    waiting = {name for one in series if not _has_opened(one) for name in one.weights}
    for location in locations:
        try:
            if programming_language := other_language(location):
                not_python[location.name] = programming_language
            elif location.name in in_exam:
                exams.append(location.name)
            elif location.name in waiting or not read_schedule(location).is_open(datetime.now(UTC)):
                not_open.append(location.name)
            else:
                link = _link(location, language)
                files |= _files_of(location, link, title, language)
                links[location.name] = link
        except ExerciseError as error:
            broken.append(error)
    built = Built(len(links), not_open, exams, not_python, broken)
    try:
        kept: list[str] = []
        if keep_others:
            kept = _files_of_others(output, {one.name for one in locations} | in_exam | waiting)
            links = _earlier_links(output, [*kept, *files], language) | links
        sections = _sections(links, series, language)
        files["index.html"] = _page("index.html", language, title, title, sections=sections)
        _write(output, files, kept)
    except OSError as error:
        raise UsageError(
            phrase("file.cannot_write", path=error.filename, reason=os_reason(error))
        ) from None
    return built


def _has_opened(series: Series) -> bool:
    """For every class: anybody can read these pages."""
    now = datetime.now(UTC).timestamp()
    return all((window.opens or 0) <= now for window in (series.window, *series.classes.values()))


def _sections(
    links: dict[str, _Link], series: Sequence[Series], language: Language
) -> list[_Section]:
    """The series that are open, and then the exercises that are in none."""
    rest = {name: (quote(f"{name}/index.html"), link) for name, link in links.items()}
    sections = []
    for one in series:
        if _has_opened(one) and not one.exam:
            own = [rest.pop(name) for name in one.weights if name in rest]
            sections.append(
                _Section(one.title, own, render_text(one.text), _deadlines(one, language))
            )
    if rest or not sections:
        sections.append(_Section(say("statements.exercises", language), list(rest.values())))
    return sections


def _deadlines(series: Series, language: Language) -> list[str]:
    lines = []
    for name, window in {"": series.window, **series.classes}.items():
        if window.deadline:
            text = say(
                "service.deadline",
                language,
                moment=deadline_text(window.deadline, series.zone, language),
            )
            lines.append(f"{text} ({name})" if name else text)
    return lines


def _link(location: Location, language: Language) -> _Link:
    settings = read_exercise(location).settings
    if translated := settings.translations.get(language, {}).get(settings.title):
        return _Link(translated, language)
    return _Link(settings.title, settings.language)


def _files_of(
    location: Location, link: _Link, course: str, language: Language
) -> dict[str, str | Path]:
    page = _page(
        "statement.html",
        statement_language(location, language),
        course,
        link.title,
        heading_language=link.language,
        statement=render_statement(location, language, id_prefix=""),
    )
    files = {**statement_media(location, language), "index.html": page}
    return {f"{location.name}/{name}": content for name, content in files.items() if content}


def _written(output: Path) -> list[str]:
    manifest = output / _MANIFEST
    return manifest.read_text("utf-8").split("\n")[1:] if manifest.exists() else []


def _files_of_others(output: Path, names: set[str]) -> list[str]:
    return [file for file in _written(output) if "/" in file and file.split("/")[0] not in names]


def _earlier_links(output: Path, files: list[str], language: Language) -> dict[str, _Link]:
    """From the table of contents itself: a kept page's exercise may have changed or gone since."""
    index = output / "index.html"
    html = index.read_text("utf-8", "replace") if index.is_file() else ""
    listed = {
        unquote(found["name"]): _Link(unescape(found["title"]), found["language"] or language)
        for found in _LISTED.finditer(html)
    }
    staying = [file.split("/")[0] for file in files if file.partition("/")[2] == "index.html"]
    unlisted = {name: _Link(name, language) for name in staying if name not in listed}
    return {name: link for name, link in listed.items() if name in staying} | unlisted


def _page(template: str, language: Language, course: str, heading: str, **content: object) -> str:
    content |= {"language": language, "course": course, "heading": heading}
    page = environment(_TEMPLATES).get_template(template)
    return page.render(
        content, style=stylesheet(STYLE), say=lambda key: say(f"statements.{key}", language)
    )


def _write(output: Path, files: dict[str, str | Path], kept: list[str]) -> None:
    """What an earlier run wrote and this one does not is removed: it may be a withdrawn exam."""
    earlier = _written(output)
    spellings = {folded(name): name for name in earlier}
    for name in files.keys() - set(earlier):
        old = spellings.get(folded(name))
        is_respelt = old and is_same_file(output / name, output / old)
        if (output / name).exists() and not is_respelt:
            raise UsageError(phrase("cli.foreign_output", output=output / name))
    for name in set(earlier) - files.keys() - set(kept):
        stale = path_inside(output, name)
        if stale and stale.is_file():
            stale.unlink()
            _prune(stale.parent, output.resolve())
    output.mkdir(parents=True, exist_ok=True)
    (output / _MANIFEST).write_text("\n".join(["1", *kept, *files]), "utf-8")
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
