"""Reading JSON, and taking typed parts from any parsed document, with errors that say where."""

import json
from pathlib import Path
from typing import Any, TypeVar

from judge.errors import ExerciseError
from judge.messages import phrase
from judge.messages.suggestions import suggestion

T = TypeVar("T")
Default = TypeVar("Default")
_MAX_DEPTH = 150
_SHAPES = {
    dict: "shape.mapping",
    list: "shape.list",
    str: "shape.text",
    bool: "shape.bool",
    int: "shape.int",
    float: "shape.number",
    type(None): "answer.nothing",
}


class Mapping(dict[Any, Any]):
    """One that remembers where it was written."""

    line = 0


def parse_json(text: str, file: Path) -> object:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise ExerciseError.at(
            file, error.lineno, phrase("dodona_file.invalid_json", error=error.msg)
        ) from None
    except (ValueError, RecursionError):
        raise ExerciseError.at(file, 0, phrase("dodona_file.deep_or_huge")) from None
    level = [document]
    for _ in range(_MAX_DEPTH):
        if any(isinstance(part, str) and not is_unicode(part) for part in level):
            raise ExerciseError.at(file, 0, phrase("dodona_file.surrogate"))
        level = [inner for part in level for inner in _parts(part)]
    if level:
        raise ExerciseError.at(file, 0, phrase("file.too_deep", max_depth=_MAX_DEPTH))
    return document


def _parts(thing: object) -> list[object]:
    if isinstance(thing, dict):
        return [*thing, *thing.values()]
    return thing if isinstance(thing, list) else []


def is_unicode(text: str) -> bool:
    return text.isascii() or text.encode("utf-8", "ignore").decode() == text


class Part:
    """A mapping in a document. JSON has no lines to point at, so there its path is told."""

    def __init__(self, data: object, file: Path, line: int = 0, path: str = "") -> None:
        self.file, self.line, self.path = file, getattr(data, "line", line), path
        if not isinstance(data, dict):
            raise self.error(
                phrase("yaml.expected", wanted=phrase(_SHAPES[dict]), found=_shape(data))
            )
        self.data: dict[Any, Any] = data

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def error(self, message: str) -> ExerciseError:
        if self.path and not self.line:
            message = phrase("dodona_file.in_path", path=self.path, message=message)
        return ExerciseError.at(self.file, self.line, message)

    def get(self, key: str, kind: type[T], default: Default) -> T | Default:
        return self.need(key, kind) if key in self else default

    def need(self, key: str, kind: type[T]) -> T:
        if key not in self:
            raise self.error(phrase("yaml.key_missing", key=key))
        value = self.data[key]
        if kind is float and type(value) is int and abs(value) < 1e300:
            value = float(value)
        if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
            advice = phrase("dodona_file.quote_it") if kind is str else ""
            raise self.error(
                phrase(
                    "dodona_file.wrong_shape",
                    key=key,
                    wanted=phrase(_SHAPES[kind]),
                    found=_shape(value),
                    advice=advice,
                )
            )
        return value

    def part(self, key: str) -> "Part":
        """Empty when it is absent."""
        return self.inner(self.get(key, dict, {}), key)

    def parts(self, key: str) -> list["Part"]:
        items = self.get(key, list, [])
        return [self.inner(item, f"{key}[{index}]") for index, item in enumerate(items)]

    def inner(self, data: object, name: str) -> "Part":
        return Part(data, self.file, self.line, f"{self.path}.{name}".lstrip("."))

    def first_of(self, *keys: str) -> str:
        """Which of several spellings is used; the first if none is."""
        return next((key for key in keys if key in self), keys[0])

    def allow_only(self, *keys: str) -> None:
        for key in self.data:
            if key not in keys:
                raise self.error(
                    phrase("yaml.unknown_key", key=key, suggestion=suggestion(str(key), keys))
                )


def _shape(thing: object) -> str:
    for kind, name in _SHAPES.items():
        if isinstance(thing, kind):
            return phrase(name)
    return phrase("shape.tagged")


def merged(outer: dict[Any, Any], inner: dict[Any, Any]) -> dict[Any, Any]:
    """Mappings merge recursively; any other value is replaced."""
    result = dict(outer)
    for key, value in inner.items():
        if isinstance(value, dict) and isinstance(result.get(key), dict):
            value = merged(result[key], value)
        result[key] = value
    return result
