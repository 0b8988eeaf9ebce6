"""Values that a test has without the student's code: its inputs and its answers."""

import ast
import builtins
import math
import string
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, cast

from judge.model.scenarios import Reason
from judge.model.values import CUT_MARK, shorten, show, value_of

MAX_PARTS = 50_000
_MAX_LITERAL = 50_000
_SCALARS = (type(None), bool, int, float, complex, str, bytes)
_CONTAINERS = (list, tuple, set, frozenset, dict)
_LAZY: tuple[type, ...] = (
    zip,
    enumerate,
    range,
    reversed,
    type({}.items()),
    type({}.keys()),
    type({}.values()),
)
_FUNCTIONS = """abs all any bool bytes chr complex dict divmod enumerate float frozenset int len
    list max min ord pow range repr reversed round set sorted str sum tuple zip"""
PURE_BUILTINS = {name: getattr(builtins, name) for name in _FUNCTIONS.split()}
PURE_MODULES = {"math": math, "string": string}
_PURE_ATTRIBUTES = {
    name
    for name in (*dir(str), *dir(frozenset), *dir(math), *dir(string), "get", "items", "keys")
    if not name.startswith("_")
} | {"values"}


class NotLowerable(Exception):
    """Tells the author why a test runs under pytest."""

    def __init__(self, key: str, name: object = "") -> None:
        super().__init__(key)
        self.reason = Reason(key, shorten(str(name), 150))


class Series(list[Any]):
    """What `zip` and its kin gave: good to loop over, but it is no list."""


def evaluate(node: ast.expr, known: Mapping[str, object]) -> Any:
    """`known` has the expression's free names. It changes none of their values."""
    for inner in ast.walk(node):
        is_impure = isinstance(inner, ast.Attribute) and inner.attr not in _PURE_ATTRIBUTES
        if is_impure or isinstance(inner, ast.NamedExpr | ast.Await | ast.Yield):
            raise NotLowerable("under_pytest.no_data", ast.unparse(node))
    try:
        code = compile(ast.fix_missing_locations(ast.Expression(node)), "<suite>", "eval")
        value = eval(code, {"__builtins__": {}, **known})
        if isinstance(value, _LAZY):
            value = Series(islice(cast(Iterable[object], value), MAX_PARTS + 1))
    except Exception:
        raise NotLowerable("under_pytest.data_raises", ast.unparse(node)) from None
    for count, part in enumerate(parts_of(value)):
        is_plain = type(part) in _SCALARS or type(part) in _CONTAINERS
        if count > MAX_PARTS or not (is_plain or (part is value and type(part) is Series)):
            raise NotLowerable("under_pytest.no_small_data", ast.unparse(node))
    return value


def parts_of(value: object) -> Iterator[object]:
    waiting = [value]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, dict):
            waiting += [*part.keys(), *part.values()]
        elif isinstance(part, _CONTAINERS):
            waiting += part


def changeable_parts(value: object) -> set[int]:
    """The identities of what a student's code could change, if it were given this value."""
    return {id(part) for part in parts_of(value) if isinstance(part, list | set | dict)}


def literal(value: object) -> ast.expr:
    """A set is written in a fixed order, so that a plan is the same in every process."""
    text = show(value_of(value))
    has_no_literal = any(
        isinstance(part, Series) or (isinstance(part, float) and not math.isfinite(part))
        for part in parts_of(value)
    )
    if has_no_literal or len(text) > _MAX_LITERAL or CUT_MARK in text:
        raise NotLowerable("under_pytest.no_literal")
    return ast.parse(text, mode="eval").body


def in_order(value: Any) -> list[Any]:
    """The elements that a loop gets."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=lambda element: show(value_of(element)))
    if isinstance(value, list | tuple | dict | str | bytes):
        return list(value)
    raise NotLowerable("under_pytest.no_elements")
