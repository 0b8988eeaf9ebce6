"""JSON Schemas for the YAML that authors write, made from the types that read it."""

import json
import os
from pathlib import Path
from typing import Any

import msgspec

from judge.authoring.check.mutation.exemptions import MarksSpec
from judge.formats.native.schema import CourseSpec, ExerciseSpec
from judge.formats.series import SeriesFileSpec
from judge.messages import phrase, terminal_language, terminal_texts

SPECS = {
    "exercise": ExerciseSpec,
    "config": CourseSpec,
    "mutants": MarksSpec,
    "series": SeriesFileSpec,
}
FOLDER = ".schemas"


def schema(name: str) -> str:
    (root,), records = msgspec.json.schema_components([SPECS[name]], ref_template="#/$defs/{name}")
    meanings = terminal_texts(terminal_language())["yaml_key"]
    for record in records.values():
        record.pop("description", None)  # its docstring, which is for those who read this code
        for key, described in record["properties"].items():
            record["properties"][key] = _as_read(described)
            if key in meanings:
                record["properties"][key].setdefault("description", meanings[key])
    top = records.pop(root["$ref"].rpartition("/")[2])
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps({**draft, **top, "title": f"{name}.yaml", "$defs": records}, indent=2) + "\n"


def _as_read(described: dict[str, Any]) -> dict[str, Any]:
    """The reader takes any scalar as text, so `stdout: 42` is right; and it has no null."""
    described = {key: part for key, part in described.items() if (key, part) != ("default", None)}
    if "description" in described:
        described["description"] = phrase(described["description"])
    if "anyOf" in described:
        options = [_as_read(each) for each in described.pop("anyOf") if each != {"type": "null"}]
        if len(options) == 1:
            return described | options[0]
        return described | {"anyOf": options}
    for key in ("items", "additionalProperties"):
        if isinstance(described.get(key), dict):
            described[key] = _as_read(described[key])
    if described.get("type") == "string":
        described["type"] = ["string", "number", "boolean", "null"]
    return described


def write_schemas(course: Path) -> None:
    (course / FOLDER).mkdir(exist_ok=True)
    for name in SPECS:
        (course / FOLDER / f"{name}.json").write_text(schema(name), "utf-8")


def modeline(file: Path, course: Path) -> str:
    """The first line by which an editor finds the file's schema, if the course has it."""
    target = course / FOLDER / f"{file.stem}.json"
    if not target.is_file():
        return ""
    path = Path(os.path.relpath(target, file.parent)).as_posix()
    return f"# yaml-language-server: $schema={path}\n"
