"""The notation of `returns_like`: Python's literals, and what an expected value can be beyond them.

`[…]` is a list or a tuple, and `list([…])` a list. `shown('text', 'Class')` is an object that is
known by its repr. `float('nan')`, `set()` and `frozenset({…})` are as in Python.
"""

import ast
import math
from pathlib import Path

from judge.errors import ExerciseError
from judge.formats.transcripts import checked_code
from judge.messages import phrase
from judge.model.values import Value, show, value_of


def read_pattern(text: str, file: Path, line: int) -> Value:
    match ast.parse(checked_code(text.strip(), file, line)).body:
        case [ast.Expr(node)]:
            try:
                return _value(node)
            except (ValueError, TypeError, RecursionError):
                pass
    raise ExerciseError.at(file, line, phrase("case.returns_like"))


def _value(node: ast.expr | None) -> Value:
    match node:
        case ast.List(items):
            return Value("sequence", items=tuple(map(_value, items)))
        case ast.Call(ast.Name("list"), [ast.List(items)]):
            return Value("list", items=tuple(map(_value, items)))
        case ast.Tuple(items):
            return Value("tuple", items=tuple(map(_value, items)))
        case ast.Set(items):
            return Value("set", items=tuple(map(_value, items)))
        case ast.Call(ast.Name("frozenset"), members) if len(members) < 2:
            return Value("frozenset", items=_value(members[0]).items if members else ())
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return Value("dict", items=tuple(_value(part) for pair in pairs for part in pair))
        case ast.Call(ast.Name("float"), [ast.Constant(str(text))]):
            return value_of(float(text))
        case ast.Call(ast.Name("shown"), [ast.Constant(str(text)), *name]):
            return Value("object", text, class_name=_value(name[0]).text if name else "")
        case None:
            raise ValueError("**")  # in a dictionary
    return value_of(ast.literal_eval(node))


def pattern_of(value: Value) -> str:
    if value.kind == "object":
        name = f", {value.class_name!r}" if value.class_name else ""
        return f"shown({value.text!r}{name})"
    if value.kind == "int":  # showing would shorten a huge one
        return value.text
    if value.kind == "float" and not math.isfinite(float(value.text)):
        return f"float({value.text!r})"
    inner = tuple(Value("object", pattern_of(item)) for item in value.items)
    text = show(Value(value.kind, value.text, inner))
    return f"list({text})" if value.kind == "list" else text
