"""What the Dodona platform asks of a judge, as an exercise that can be read like any other."""

import json
import os
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import Struct

from judge.errors import ExerciseError, UsageError
from judge.files.text import decode_text
from judge.formats import dodona_layout as layout
from judge.formats.dodona.documents import Part, parse_json
from judge.formats.location import CONFIG, EXERCISE, Location
from judge.messages import languages, phrase
from judge.model.plan import MB, Language

_STDIN = Path("stdin")
_DEFAULT_TIME_LIMIT = 42


class Request(Struct, frozen=True):
    source: Path
    resources: Path
    workdir: Path | None
    language: Language
    fields: dict[str, Any]
    """All of it. The exercise's `evaluation` settings are among them."""

    @property
    def time_limit(self) -> float:
        """Seconds by the clock after which the platform stops the container."""
        seconds = self.fields.get("time_limit")
        if isinstance(seconds, int | float) and seconds > 0:
            return seconds
        return _DEFAULT_TIME_LIMIT

    def as_exercise(self, scratch: Path) -> Location:
        """The platform passes only `evaluation/`, so the native files are looked for there."""
        solution = self.resources / "solution.py"
        if os.path.isfile(self.resources / EXERCISE):
            return Location("exercise", self.resources, solution)
        folder = scratch / "exercise"
        folder.mkdir()
        links = {"evaluation": self.resources, "workdir": self.workdir}
        # Without properties, a `checks.py` is a check of the suite that happens to have that name.
        if os.path.exists(self.resources / "properties.py"):
            links |= {name: self.resources / name for name in ("properties.py", "checks.py")}
        for name, target in links.items():
            if target and os.path.exists(target):
                (folder / name).symlink_to(target)
        # The handler names this judge now, so the files tell the format.
        evaluation = {key: part for key, part in self.fields.items() if key != "handler"}
        config = {"programming_language": self.fields.get("programming_language")}
        config["evaluation"] = evaluation
        (folder / layout.CONFIG).write_text(json.dumps(config), "utf-8")
        (scratch / CONFIG).write_text(f"language: {self.language}\n", "utf-8")
        return Location("exercise", folder, solution, (scratch / CONFIG,), "dodona")


def read_request(stream: BinaryIO) -> Request:
    try:
        given = Part(parse_json(decode_text(stream.read(MB)), _STDIN), _STDIN)
        source, resources = (_path(given, key) for key in ("source", "resources"))
        workdir = _path(given, "workdir") if "workdir" in given else None
        language = given.get("natural_language", str, "nl")
    except ExerciseError as error:
        raise UsageError(phrase("cli.no_request", error=error)) from None
    if language not in languages():
        language = "en"
    return Request(source, resources, workdir, language, given.data)


def _path(given: Part, key: str) -> Path:
    if "\0" in (path := given.need(key, str)):
        raise given.error(phrase("cli.no_path", key=key))
    return Path(path).absolute()
