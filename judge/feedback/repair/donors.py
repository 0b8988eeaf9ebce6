"""Right solutions to borrow from, with their variables renamed to the student's."""

import ast
import keyword
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct

from judge.errors import JudgeError
from judge.feedback.repair.variables import Variables
from judge.formats.files import read_text
from judge.formats.location import Location
from judge.source.parsing import is_docstring, parse_or_none
from judge.source.trees import Definition, Function, find, is_main_guard, own_nodes

_MAX_SOLUTIONS = 12
_MAX_CHARACTERS = 20_000
_TOKEN = re.compile(r"[^\W\d]\w*|\d[\d.]*|[=!<>+*/-]=|//|\*\*|\S")
_NAME = re.compile(r"""(?<![\w.])(?:[^\W\d]\w*(?!['"\w])|'[^']*'|"[^"]*")""")
_HARMLESS_MODULES = {
    *("math", "random", "string", "itertools", "collections", "re", "heapq", "bisect", "copy"),
    *("datetime", "fractions", "decimal", "statistics", "functools", "csv", "time", "doctest"),
}
_LOOKS_INSIDE = re.compile(
    r"\b(eval|exec|compile|getattr|globals|locals|vars|_?sys|_?os|__builtins__|__import__)\b"
    r"|\b(__code__|__globals__|__traceback__|__subclasses__|__getattribute__|(gi|cr|ag)_\w+)\b"
)


class Line(Struct, frozen=True):
    """A simple statement, or the head of a compound one, as `ast.unparse` writes it."""

    depth: int
    text: str
    node: ast.stmt | None
    """None for `else:`."""


class Donor:
    """One function of a right solution, or its top level."""

    def __init__(self, scope: ast.Module | Function, module: ast.Module) -> None:
        self.name = getattr(scope, "name", "")
        self.variables = Variables(scope, module)
        self.lines = list(lines_of(scope.body))
        self.roles = roles(scope)
        self.expressions = [node for node in own_nodes(scope) if isinstance(node, ast.expr)]

    def renaming(
        self, variables: Variables, other_roles: dict[str, Counter[str]]
    ) -> dict[str, str]:
        """Parameters match by position, and other variables by how they are used."""
        matched = dict(zip(self.variables.parameters, variables.parameters, strict=False))
        pairs = [
            (-overlap(self.roles[own], other_roles[other]), abs(index - place), own, other)
            for index, own in enumerate(self.variables.names)
            for place, other in enumerate(variables.names)
            if own in self.roles and other in other_roles
        ]
        for similarity, _, own, other in sorted(pairs):
            if similarity and own not in matched and other not in matched.values():
                matched[own] = other
        for own in self.variables.names:
            if own not in matched and own in variables.names:
                matched[own] = f"{own}_2"
        return matched


class Donors:
    def __init__(self, sources: Sequence[str]) -> None:
        self.reference = sources[0] if sources else ""
        self.scopes: list[Donor] = []
        self.constants: list[object] = []
        for source in sources:
            tree = parse_or_none(source) if len(source) <= _MAX_CHARACTERS else None
            if tree is None:
                continue
            self.scopes.append(Donor(tree, tree))
            self.scopes += [Donor(function, tree) for function in find(tree, ast.FunctionDef)]
            self.constants += [node.value for node in find(tree, ast.Constant)]
        self._phrases = {
            phrase for donor in self.scopes for line in donor.lines for phrase in phrases(line.text)
        }

    @classmethod
    def of(cls, location: Location) -> "Donors":
        sources = []
        for path in [location.solution, *location.samples("accepted")][:_MAX_SOLUTIONS]:
            with suppress(JudgeError, OSError):  # a Dodona exercise need not have a solution
                sources.append(read_text(path))
        return cls(sources)

    def strangeness(self, line: str) -> int:
        """How many of its runs of three words no right solution has."""
        return len(phrases(line) - self._phrases)


def may_borrow(tree: ast.Module, source: str) -> bool:
    """Not for code that could read what is put into it, and pass or fail to spell that out."""
    modules = {node.module for node in find(tree, ast.ImportFrom)}
    modules |= {alias.name for node in find(tree, ast.Import) for alias in node.names}
    return modules <= _HARMLESS_MODULES and not _LOOKS_INSIDE.search(source)


def lines_of(block: list[ast.stmt], depth: int = 0, prefix: str = "") -> Iterator[Line]:
    for node in block:
        if isinstance(node, Definition | ast.Pass | ast.Try | ast.Match) or is_docstring(node):
            continue
        if is_main_guard(node) or not isinstance(node, ast.If | ast.For | ast.While | ast.With):
            yield Line(depth, ast.unparse(node).partition("\n")[0], node)
            yield from lines_of(getattr(node, "body", []), depth + 1)
            continue
        yield Line(depth, prefix + _head(node), node)
        yield from lines_of(node.body, depth + 1)
        match getattr(node, "orelse", []):
            case [ast.If() as following] if following.col_offset == node.col_offset:
                yield from lines_of([following], depth, "el")
            case [_, *_] as orelse:
                yield Line(depth, "else:", None)
                yield from lines_of(orelse, depth + 1)


def _head(node: ast.If | ast.For | ast.While | ast.With) -> str:
    if isinstance(node, ast.For):
        return f"for {ast.unparse(node.target)} in {ast.unparse(node.iter)}:"
    if isinstance(node, ast.With):
        return f"with {', '.join(map(ast.unparse, node.items))}:"
    return f"{type(node).__name__.lower()} {ast.unparse(node.test)}:"


def roles(scope: ast.AST) -> dict[str, Counter[str]]:
    """For each variable, the kinds of places in which it stands."""
    found: dict[str, Counter[str]] = {}
    for parent in own_nodes(scope):
        for field, value in ast.iter_fields(parent):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.Name):
                    role = f"{type(parent).__name__}.{field}"
                    detail = getattr(parent, "attr", "") or type(getattr(parent, "op", "")).__name__
                    if isinstance(parent, ast.Assign):
                        detail = type(parent.value).__name__
                    found.setdefault(child.id, Counter()).update([role, role + detail])
    return found


def overlap(one: Counter[str], other: Counter[str]) -> float:
    """From 0 for nothing in common to 1 for the same."""
    shared = sum(min(count, other[word]) for word, count in one.items() if word in other)
    return 2 * shared / (one.total() + other.total() or 1)


@lru_cache(maxsize=4096)
def words(text: str) -> Counter[str]:
    return Counter(word for word in _TOKEN.findall(text) if word not in "()]:,.")


def renamed(text: str, names: dict[str, str]) -> str:
    return _NAME.sub(lambda found: names.get(found[0], found[0]), text)


def names_in(text: str, known: Iterable[str]) -> list[str]:
    """In the order in which they first appear."""
    among = set(known)
    return list(dict.fromkeys(name for name in _NAME.findall(text) if name in among))


def shape(text: str) -> list[str]:
    """Its words, with every variable as `_`."""
    tokens = _TOKEN.findall(text.replace('"', "'"))
    shaped = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        is_variable = token.isidentifier() and not keyword.iskeyword(token) and following != "("
        shaped.append("_" if is_variable else token)
    return shaped


def phrases(text: str) -> set[tuple[str, ...]]:
    tokens = ["if" if token == "elif" else token for token in shape(text)]
    return set(zip(tokens, tokens[1:], tokens[2:], strict=False))
