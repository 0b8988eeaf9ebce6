"""TESTed's values and expressions, and the Python that they stand for."""

import ast
import keyword
import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from msgspec import Struct

from judge.formats.dodona.resources import Refuse
from judge.messages import phrase
from judge.model.values import Value, value_of
from judge.source import parsing

_INTEGERS = ["integer", "bigint", *(f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64))]
_REALS = ["real", "single_precision", "double_precision", "double_extended", "fixed_precision"]
FAMILIES: dict[str, str] = {
    **dict.fromkeys(_INTEGERS, "integer"),
    **dict.fromkeys(_REALS, "real"),
    **dict.fromkeys(("text", "char", "string"), "text"),
    **dict.fromkeys(("sequence", "array", "list", "tuple", "set"), "sequence"),
    **dict.fromkeys(("map", "dictionary", "object"), "map"),
    **dict.fromkeys(("nothing", "undefined", "null"), "nothing"),
    "boolean": "boolean",
}
"""Each of TESTed's types, and the shape of its data."""

_NUMBER_TYPES: dict[str, type] = {**dict.fromkeys(_INTEGERS, int), "fixed_precision": Decimal}
_SCALARS = {type(None): "nothing", bool: "boolean", int: "integer", float: "real", str: "text"}
_COLLECTIONS = {ast.List: "sequence", ast.Tuple: "tuple", ast.Set: "set"}


class Typed(Struct, frozen=True):
    type: str
    data: Any
    """A scalar, or a list of terms. A map alternates keys and values."""


class Variable(Struct, frozen=True):
    name: str


class Member(Struct, frozen=True):
    """A function, class or constant of the submission, or an attribute or method of `owner`."""

    name: str
    owner: "Term | None" = None
    arguments: "list[tuple[str, Term]] | None" = None
    """None when it is not called. A positional argument has no name."""


class Assignment(Struct, frozen=True):
    target: Variable | Member
    value: "Term"


Term = Typed | Variable | Member | Assignment


def scalar(data: object, refuse: Refuse) -> Typed:
    if type(data) not in _SCALARS:
        raise refuse(phrase("tested.no_type", data=data))
    return Typed(_SCALARS[type(data)], data)


def cast(kind: str, term: Term, refuse: Refuse) -> Typed:
    """A value may take another type of its own family, and an integer may become a real."""
    if kind not in FAMILIES:
        raise refuse(phrase("tested.type", kind=kind))
    if isinstance(term, Typed):
        old, new = FAMILIES[term.type], FAMILIES[kind]
        if old == new or (old, new) == ("integer", "real"):
            return Typed(kind, term.data)
    raise refuse(phrase("tested.wrong_type", kind=kind))


def number(kind: str, written: object, refuse: Refuse) -> Typed:
    """From a number or its text."""
    if type(written) is int:  # as an argument, it stays one whatever its type
        return Typed(kind, written)
    try:
        return Typed(kind, _NUMBER_TYPES.get(kind, float)(str(written)))
    except (ValueError, ArithmeticError):
        raise refuse(phrase("tested.no_number", written=written, kind=kind)) from None


def class_name(name: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in name.split("_"))


def parse(code: str, refuse: Refuse) -> Term:
    """One statement in TESTed's subset of Python."""
    try:
        body = parsing.parse(code).body
    except (SyntaxError, ValueError) as error:
        raise refuse(
            phrase("dodona_file.invalid_python", code=code[:80], error=error.args[0])
        ) from None
    match body:
        case [ast.Expr(value)]:
            return _term(value, refuse)
        case [ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value)]:
            left = Variable(target.id) if isinstance(target, ast.Name) else _term(target, refuse)
            if isinstance(left, Variable | Member):
                return Assignment(left, _term(value, refuse))
    raise refuse(phrase("tested.one_expression", code=code[:80]))


def _term(node: ast.expr | None, refuse: Refuse) -> Term:
    match node:
        case ast.Constant(value):
            return scalar(value, refuse)
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
            return scalar(-value, refuse)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return Typed(_COLLECTIONS[type(node)], [_term(item, refuse) for item in items])
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return Typed("map", [_term(part, refuse) for pair in pairs for part in pair])
        case ast.Name("Null" | "Undefined"):
            return Typed("nothing", None)
        case ast.Name(name) if name.isupper():  # a constant of the submission
            return Member(name)
        case ast.Name(name):
            return Variable(name)
        case ast.Attribute(owner, name):
            return Member(name, _term(owner, refuse))
        case ast.Call(ast.Name(kind), []) if FAMILIES.get(kind) in ("sequence", "map"):
            return Typed(kind, [])
        case ast.Call(ast.Name(kind), [value]) if kind in FAMILIES:
            return cast(kind, _term(value, refuse), refuse)
        case ast.Call(ast.Name(name)) if name[0].isupper():
            return Member(class_name(name), None, _arguments(node, refuse))
        case ast.Call(ast.Name(name)):
            return Member(name, None, _arguments(node, refuse))
        case ast.Call(ast.Attribute(owner, name)):
            return Member(name, _term(owner, refuse), _arguments(node, refuse))
    what = ast.unparse(node)[:80] if node else "**"
    raise refuse(phrase("tested.no_such_syntax", what=what))


def _arguments(call: ast.Call, refuse: Refuse) -> list[tuple[str, Term]]:
    named = []
    for argument in call.keywords:
        value = argument.value if argument.arg else None  # None is refused as `**`
        named.append((argument.arg or "", _term(value, refuse)))
    return [("", _term(argument, refuse)) for argument in call.args] + named


def identifier(name: str, refuse: Refuse) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise refuse(phrase("tested.bad_name", name=name))
    return name


def python(term: Term, spell: Callable[[Variable | Member], str] = lambda each: each.name) -> str:
    """`spell` writes the variables, and the members of the submission."""
    match term:
        case Variable():
            return spell(term)
        case Assignment(target, value):
            return f"{python(target, spell)} = {python(value, spell)}"
        case Member(name, owner, arguments):
            start = f"{python(owner, spell)}.{name}" if owner else spell(term)
            if arguments is None:
                return start
            given = []
            for parameter, value in arguments:
                prefix = f"{parameter}=" if parameter else ""
                given.append(prefix + python(value, spell))
            return f"{start}({', '.join(given)})"
    if not isinstance(term.data, list):
        return _scalar_python(term)
    parts = [python(item, spell) for item in term.data]
    if FAMILIES[term.type] == "map":
        parts = [f"{key}: {item}" for key, item in zip(parts[::2], parts[1::2], strict=True)]
    # As TESTed writes them: a tuple of one is its element, and an empty set a dictionary.
    items = ", ".join(parts)
    if term.type == "tuple":
        return items if len(parts) == 1 else f"({items})"
    if term.type == "set" or FAMILIES[term.type] == "map":
        return "{" + items + "}"
    return f"[{items}]"


def _scalar_python(term: Typed) -> str:
    if term.type in ("fixed_precision", "double_extended"):
        return f"Decimal('{term.data}')"
    if isinstance(term.data, float) and not math.isfinite(term.data):
        return f"float('{term.data}')"
    return value_of(term.data).text if type(term.data) is int else repr(term.data)


def expected_value(term: Term, refuse: Refuse) -> Value:
    if not isinstance(term, Typed):
        raise refuse(phrase("tested.not_literal", term=python(term)[:80]))
    family = FAMILIES[term.type]
    if term.type == "fixed_precision":
        return value_of(Decimal(str(term.data)))
    if family == "real":
        return value_of(float(term.data))
    if family not in ("sequence", "map"):
        return value_of(term.data)
    items = [expected_value(item, refuse) for item in term.data]
    match term.type:
        case "list" | "tuple" as kind:
            return Value(kind, items=tuple(items))
        case "set":
            return Value("set", items=tuple(dict.fromkeys(items)))
        case "sequence" | "array":
            return Value("sequence", items=tuple(items))
    pairs = dict(zip(items[::2], items[1::2], strict=True))
    return Value("dict", items=tuple(part for pair in pairs.items() for part in pair))
