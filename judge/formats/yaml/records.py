"""Reading YAML into typed records. A scalar gets its field's type, never YAML's guess."""

import ast
import re
import types
import warnings
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
import yaml
from msgspec import Struct, UnsetType

from judge.errors import ExerciseError
from judge.formats.files import read_text
from judge.formats.yaml.nodes import compose, line_of
from judge.messages import phrase
from judge.messages.suggestions import either, suggestion

T = TypeVar("T")

_BOOLEANS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = r"[-+]?(0|[1-9]\d{0,30})?(\.\d+)?(?<=\d)([eE][-+]?\d{1,2})?"
_SYNONYMS = {
    **dict.fromkeys(("input", "invoer"), ("stdin",)),
    **dict.fromkeys(("output", "uitvoer", "prints"), ("stdout",)),
    **dict.fromkeys(("expected", "expect", "result", "verwacht"), ("returns", "stdout")),
    **dict.fromkeys(("code", "call", "expression", "statement"), ("run",)),
    **dict.fromkeys(("exception", "error"), ("raises",)),
    **dict.fromkeys(("tests", "testcases"), ("cases", "groups")),
    **dict.fromkeys(("punten", "score", "weight"), ("points",)),
}
_SHAPES = {
    yaml.ScalarNode: "shape.text",
    yaml.SequenceNode: "shape.list",
    yaml.MappingNode: "shape.mapping",
}


class Text(str):
    """A string that remembers where it was written."""

    line = 0


class Spec(Struct, kw_only=True, forbid_unknown_fields=True, dict=True):
    """A mapping in an author's file. Reading it adds `line`, which is no key."""

    @property
    def line(self) -> int:
        return int(vars(self).get("at", 0))


def line_in(thing: object) -> int:
    return getattr(thing, "line", 0)


def read_yaml(file: Path, kind: type[T]) -> T:
    """The file as a `kind`, or an ExerciseError with the line and the fix.

    With the fields `title: str` and `points: float`, the text `{title: 007, points: 2}` gives the
    title "007" and 2.0 points.
    """
    text = read_text(file)
    node = compose(text, file) or compose("{}", file)
    assert node
    result: T = _Reader(file, text).read(node, kind)
    return result


class _Reader:
    def __init__(self, file: Path, text: str) -> None:
        self._file = file
        self._lines = re.split("[\n\x85\u2028\u2029]", text)  # YAML's own idea of a line

    def _error(self, node: yaml.Node, message: str) -> ExerciseError:
        return ExerciseError.at(self._file, line_of(node), message)

    def read(self, node: yaml.Node, kind: Any) -> Any:
        if not node.tag.startswith("tag:yaml.org,2002:"):
            raise self._error(node, phrase("yaml.tag", tag=node.tag))
        self._refuse_accidental_comment(node)
        options = _options(kind)
        if Any in options:
            return self._python_value(node)
        for option in options:
            if isinstance(node, _shape(option)):
                return self._read_as(node, option)
        wanted = either(dict.fromkeys(phrase(_SHAPES[_shape(option)]) for option in options))
        if not isinstance(node, yaml.ScalarNode):
            found = phrase("yaml.if_text", shape=phrase(_SHAPES[type(node)]))
        elif node.value:
            found = repr(node.value[:40])
        else:
            found = phrase("answer.nothing")
        raise self._error(node, phrase("yaml.expected", wanted=wanted, found=found))

    def _refuse_accidental_comment(self, node: yaml.Node) -> None:
        """A row of a maze or a colour is no comment, though YAML drops it as one."""
        if not isinstance(node, yaml.ScalarNode) or node.style:
            return
        end = node.end_mark
        rest = "".join(self._lines[end.line : end.line + 1])[end.column :]
        in_string = any(node.value.count(quote) % 2 for quote in "'\"")
        cuts_a_call = in_string and "(" in node.value and re.match(r" +#.*\)", rest)
        takes_all = not node.value and re.match(r" +#\S", rest)
        if cuts_a_call or takes_all:
            raise self._error(node, phrase("yaml.comment"))

    def _read_as(self, node: yaml.Node, kind: Any) -> Any:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            value = self._read_as(node, arguments[0])
            try:
                msgspec.convert(str(value) if isinstance(value, Text) else value, kind)
            except msgspec.ValidationError:
                raise self._error(node, _out_of_bounds(value, node, arguments[1])) from None
            return value
        if origin is list and arguments[0] is Any:
            return self._python_value(node)
        if origin is list:
            return [self.read(item, arguments[0]) for item in node.value]
        if origin is dict:
            pairs = self._entries(node).values()
            return {self.read(key, arguments[0]): self.read(v, arguments[1]) for key, v in pairs}
        if isinstance(node, yaml.MappingNode):
            return self._record(node, kind)
        return self._scalar(node, kind)

    def _entries(self, node: yaml.Node) -> dict[str, tuple[yaml.Node, yaml.Node]]:
        entries: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        for key, value in node.value:
            name = self.read(key, str)
            if name in entries:
                first = line_of(entries[name][0])
                raise self._error(key, phrase("yaml.key_twice", name=name, first=first))
            entries[name] = key, value
        return entries

    def _record(self, node: yaml.Node, kind: type[Spec]) -> Spec:
        fields, values = _fields(kind), {}
        for name, (key, value) in self._entries(node).items():
            if name not in fields:
                raise self._error(key, _unknown_key(name, kind))
            values[fields[name].name] = self.read(value, fields[name].type)
        for name, field in fields.items():
            if field.required and field.name not in values:
                raise self._error(node, phrase("yaml.key_missing", key=name))
        record = kind(**values)
        vars(record)["at"] = line_of(node)
        return record

    def _scalar(self, node: yaml.Node, kind: Any) -> object:
        written = node.value
        if kind is str:
            text = Text(written)
            text.line = line_of(node)
            return text
        if get_origin(kind) is Literal:
            choices = {str(choice): choice for choice in get_args(kind)}
            if written in choices:
                return choices[written]
            raise self._error(
                node,
                phrase(
                    "yaml.not_possible", written=written, suggestion=suggestion(written, choices)
                ),
            )
        if kind is bool and written in _BOOLEANS:
            return _BOOLEANS[written]
        if kind is not bool and re.fullmatch(_NUMBER, written):
            number = float(written)
            if kind is float or number.is_integer():
                return kind(number)
        wanted = phrase(f"shape.{kind.__name__}")
        raise self._error(node, phrase("yaml.expected", wanted=wanted, found=repr(written[:40])))

    def _python_value(self, node: yaml.Node) -> object:
        """As Python reads it where it can, so `(1, 0)` is a tuple. Any other scalar is text."""
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _plain_value(node.value)
        if getattr(node, "flow_style", False):
            is_literal, value = literal(self._source(node))
            if is_literal:
                return value
            if any(self._splits_a_tuple(part) for part in node.value):
                raise self._error(node, phrase("yaml.tuple"))
        if isinstance(node, yaml.SequenceNode):
            return [self._python_value(item) for item in node.value]
        pairs = self._entries(node).values()
        return {self._python_value(key): self._python_value(item) for key, item in pairs}

    def _splits_a_tuple(self, part: yaml.Node | tuple[yaml.Node, ...]) -> bool:
        if isinstance(part, tuple):
            return any(map(self._splits_a_tuple, part))
        plain = isinstance(part, yaml.ScalarNode) and not part.style
        return plain and part.value.count("(") != part.value.count(")")

    def _source(self, node: yaml.Node) -> str:
        start, end = node.start_mark, node.end_mark
        lines = self._lines[start.line : end.line + 1]
        lines[-1] = lines[-1][: end.column]
        return re.sub(r"^&\S+\s+", "", "\n".join(lines)[start.column :])


def _plain_value(text: str) -> object:
    if text in ("", "null"):
        return None
    if text in _BOOLEANS:
        return _BOOLEANS[text]
    if text == "None" or text.startswith(("(", "set()", "b'")) or re.fullmatch(_NUMBER, text):
        is_literal, value = literal(text)
        if is_literal:
            return value
    return text


def literal(source: str) -> tuple[bool, object]:
    """Whether this is a Python literal, and its value."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return True, ast.literal_eval(source.strip())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return False, None


def _out_of_bounds(value: object, node: yaml.Node, bounds: msgspec.Meta) -> str:
    if isinstance(value, list):
        least, most = bounds.min_length or 0, bounds.max_length
        return phrase("yaml.length", length=len(value), least=least, most=most)
    if bounds.le is None:
        return phrase("yaml.at_least", value=node.value, least=bounds.ge)
    if bounds.gt is not None:
        return phrase("yaml.above_to", value=node.value, least=bounds.gt, most=int(bounds.le))
    return phrase("yaml.from_to", value=node.value, least=bounds.ge, most=int(bounds.le))


def _unknown_key(name: str, kind: type[Spec]) -> str:
    if "(" in name:
        return phrase("yaml.cut_code")
    message = phrase("yaml.unknown_key", key=name, suggestion=_suggest_key(name, kind))
    if "\xa0" in name:
        return f"{message} {phrase('yaml.hard_space')}"
    if ")" in name:
        return phrase("yaml.comma", message=message)
    return message


def _suggest_key(name: str, kind: type[Spec]) -> str:
    """Spelling alone would send `input` to `hint`, and `time` to `title`."""
    fields = _fields(kind)
    if known := [key for key in _SYNONYMS.get(name.lower(), ()) if key in fields]:
        return phrase("suggestion.one_of", names=either(map(repr, known)))
    for key, field in fields.items():
        for inner in (field.type, *get_args(field.type)):
            if isinstance(inner, type) and issubclass(inner, Spec) and name in _fields(inner):
                return phrase("yaml.belongs_under", key=key)
    return suggestion(name, fields)


@cache
def _fields(kind: type[Spec]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def _options(kind: Any) -> list[Any]:
    if get_origin(kind) in (Union, types.UnionType):
        return [option for option in get_args(kind) if option not in (type(None), UnsetType)]
    return [kind]


def _shape(kind: Any) -> type[yaml.Node]:
    if get_origin(kind) is Annotated:
        return _shape(get_args(kind)[0])
    if get_origin(kind) is list:
        return yaml.SequenceNode
    is_record = isinstance(kind, type) and issubclass(kind, Struct)
    return yaml.MappingNode if is_record or get_origin(kind) is dict else yaml.ScalarNode
