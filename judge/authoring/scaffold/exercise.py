"""Adding an exercise to a course: a small one to edit, or one from a statement and a solution."""

import re
import shutil
from pathlib import Path

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from judge.authoring.scaffold.pasted_runs import as_groups, runs_in, with_blocks_apart
from judge.authoring.scaffold.schemas import modeline
from judge.errors import UsageError
from judge.files.portable import folded
from judge.formats.files import read_bytes, read_text, why_unusable
from judge.formats.locate import find_exercise
from judge.formats.location import CONFIG, EXERCISE, Location
from judge.formats.native.settings import course_settings
from judge.formats.transcripts import lines_in_code
from judge.messages import os_reason, phrase, say, terminal_language
from judge.source.intake import NoProgramError, source_of
from judge.source.notebook import as_script
from judge.statements.fragment import markdown_media

_NAME = re.compile(r"[^\W_][\w-]{0,79}")
_PROMPT = re.compile(r"\s*>>>\s")
_DUTCH_NAMES = {
    "function": "dubbel",
    "number": "getal",
    "group": "Meer tests",
    "examples_group": "Voorbeelden",
}
_ENGLISH_NAMES = {
    "function": "double",
    "number": "number",
    "group": "More tests",
    "examples_group": "Examples",
}
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


def scaffold(course: Path, name: str, kind: str = "function") -> Location:
    values = _template_values(course, name, "")
    texts = {}
    for template in _TEMPLATES.list_templates(["jinja"]):
        folder, _, file = template.removesuffix(".jinja").partition("/")
        if folder == kind:
            texts[file] = _TEMPLATES.get_template(template).render(values)
    return _create(course, name, texts, {})


def adopt(course: Path, name: str, statement: Path, solution: Path) -> Location:
    """The images that the statement shows are copied along."""
    text = read_text(statement)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise UsageError(phrase("new.no_text", statement=statement))
    text = with_blocks_apart(fenced(text))
    values = _template_values(course, name, _heading(text))
    runs = runs_in(text)
    values["groups"] = as_groups(runs, str(values["examples_group"])) if runs else ""
    values["course_sets_whitespace"] = course_settings(course).defaults.whitespace is not None
    texts = {
        EXERCISE: _TEMPLATES.get_template("given.yaml.jinja").render(values),
        "statement.md": text,
        "solution.py": _solution_text(solution),
    }
    return _create(course, name, texts, markdown_media(text, statement.parent))


def _solution_text(file: Path) -> str:
    try:
        source, cells = source_of(file.name, read_bytes(file))
    except NoProgramError as error:
        why = say(error.message.key, terminal_language(), **error.message.fields)
        raise UsageError(phrase("new.cannot_use", file=file, why=why)) from None
    return as_script(source) if cells else source


def _heading(markdown: str) -> str:
    """The title that the text opens with, after `#` or above `===`."""
    found = re.match(r"\s*(?:# +(.+?)[ #]*|(.+)\n=+ *)(?:\n|$)", markdown)
    if not found:
        return ""
    return found[1] or found[2]


def fenced(text: str) -> str:
    """Puts bare `>>>` examples in code blocks: to Markdown they would be quotations."""
    in_code = lines_in_code(text)
    lines = text.split("\n")
    kinds = "".join(_kind_of(line, number in in_code) for number, line in enumerate(lines))
    # An example runs from a prompt to a blank line that no other prompt follows.
    for example in reversed([*re.finditer(r">[>t]*(?: +>[>t]*)*", kinds)]):
        code = [line.replace("\xa0", " ") for line in lines[slice(*example.span())]]
        lines[slice(*example.span())] = ["```pycon", *code, "```"]
    return "\n".join(lines)


def _kind_of(line: str, is_code: bool) -> str:
    """One character per line, so that a regular expression can find runs of lines."""
    if is_code:
        return "c"
    if _PROMPT.match(line):
        return ">"
    return "t" if line.strip() else " "


def _template_values(course: Path, name: str, title: str) -> dict[str, object]:
    if not _NAME.fullmatch(name):
        raise UsageError(phrase("new.bad_name", name=name))
    # On any system, since a colleague with a laptop could not check out the course.
    alike = [each.name for each in course.glob("exercises/*") if folded(each.name) == folded(name)]
    if why := why_unusable([*alike, name], "win32"):
        raise UsageError(phrase("new.other_name", why=why))
    if not (course / CONFIG).is_file():
        raise UsageError(phrase("new.no_config", course=course, config=CONFIG))
    is_dutch = course_settings(course).language == "nl"
    title = title or re.sub(r"[-_]+", " ", name[0].upper() + name[1:])
    in_yaml = yaml.safe_dump({"title": title}, allow_unicode=True, width=1 << 20)
    return {
        "nl": is_dutch,
        "title": title,
        "title_in_yaml": in_yaml.removeprefix("title: ").rstrip("\n"),
        "modeline": modeline(course / "exercises" / name / EXERCISE, course),
        **(_DUTCH_NAMES if is_dutch else _ENGLISH_NAMES),
    }


def _create(course: Path, name: str, texts: dict[str, str], media: dict[str, Path]) -> Location:
    folder, reference = course / "exercises" / name, course / "reference" / name
    for taken in (folder, reference):
        if taken.exists():
            raise UsageError(phrase("new.name_taken", path=taken))
    made = []
    try:
        for new in (folder, reference):
            new.mkdir(parents=True)
            made.append(new)
        for file, text in texts.items():
            path = folder / file
            if file == "solution.py" or file.startswith("reference/"):
                path = reference / file.removeprefix("reference/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        for file, source in media.items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / file)
    except OSError as error:
        for new in made:
            shutil.rmtree(new, ignore_errors=True)
        raise UsageError(
            phrase("file.cannot_write", path=error.filename, reason=os_reason(error))
        ) from None
    return find_exercise(folder, course)
