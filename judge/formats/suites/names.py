"""What the names in a suite stand for, as far as reading tells."""

import ast
import builtins
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from judge.formats.suites.data import PURE_BUILTINS, PURE_MODULES, NotLowerable, evaluate, in_order
from judge.model.scenarios import Reason
from judge.source.parsing import is_docstring, parse
from judge.source.trees import is_main_guard

FRAMEWORKS = ("pytest", "unittest")
_AROUND_TESTS = {
    *("setup_function", "teardown_function", "setup_module", "teardown_module"),
    *("setUpModule", "tearDownModule", "pytestmark"),
}
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Data(Struct, frozen=True):
    value: Any


class Variable(Struct, frozen=True):
    """A name in the guest: a variable of the steps, or something that the student defines."""

    name: str


class Library(Struct, frozen=True):
    """A module, or a name from one, such as `math` or `pytest.raises`."""

    path: str
    statement: str = ""
    """The import that gives it its name."""


class Helper(Struct, frozen=True):
    """A function, method, fixture or class of the suite."""

    node: ast.FunctionDef | ast.ClassDef
    is_method: bool = False


class Unknown(Struct, frozen=True):
    """A test that uses it cannot be lowered."""


Meaning = Data | Variable | Library | Helper | Unknown
Names = Mapping[str, Meaning]


def parse_suite(source: str) -> ast.Module:
    """In its tree `self.stack` is one name, so that it can be treated as any other variable."""
    tree: ast.Module = _JoinSelf().visit(parse(source))
    return tree


class _JoinSelf(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in ("self", "cls"):
            return ast.copy_location(ast.Name(f"self.{node.attr}", node.ctx), node)
        return self.generic_visit(node)


def bound_in(node: ast.AST) -> set[str]:
    names = set()
    for part in ast.walk(node):
        match part:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
                names.add(name)
            case ast.FunctionDef() | ast.ClassDef() | ast.ExceptHandler() if part.name:
                names.add(part.name)
    return names


def free_names(node: ast.AST) -> Iterator[str]:
    """Those that an expression reads from outside itself."""
    if isinstance(node, ast.Name):
        yield node.id
    own: set[str] = set()
    if isinstance(node, COMPREHENSIONS):
        own = {name for loop in node.generators for name in bound_in(loop.target)}
        yield from free_names(node.generators[0].iter)
    elif isinstance(node, ast.Lambda):
        own = bound_in(node.args)
    for child in ast.iter_child_nodes(node):
        yield from (name for name in free_names(child) if name not in own)


def value_in(node: ast.expr, names: Names) -> Any:
    """Raises NotLowerable unless the expression is made of data alone."""
    known = {}
    for name in free_names(node):
        match names.get(name):
            case Data(value):
                known[name] = value
            case Library(path) if path in PURE_MODULES:
                known[name] = PURE_MODULES[path]
            case Library(path) if path.startswith(("math.", "string.")):
                module, _, member = path.partition(".")
                known[name] = getattr(PURE_MODULES[module], member, None)
            case None if name in PURE_BUILTINS:
                known[name] = PURE_BUILTINS[name]
            case _:
                raise NotLowerable("under_pytest.known_late", ast.unparse(node))
    return evaluate(node, known)


def library_path(node: ast.expr, names: Names) -> str:
    """`pytest.raises`, however it was imported. Empty for what is no library's."""
    match node:
        case ast.Name(name) if isinstance(meaning := names.get(name), Library):
            return meaning.path
        case ast.Name(name) if name not in names and hasattr(builtins, name):
            return f"builtins.{name}"
        case ast.Attribute(owner, member) if path := library_path(owner, names):
            return f"{path}.{member}"
    return ""


def unpacked(target: ast.expr, value: object) -> Iterator[tuple[str, Data]]:
    """The names that an assignment of this value binds."""
    match target:
        case ast.Name(name):
            yield name, Data(value)
        case ast.Tuple(targets) | ast.List(targets) if len(targets) == len(in_order(value)):
            for inner, part in zip(targets, in_order(value), strict=True):
                yield from unpacked(inner, part)
        case _:
            raise NotLowerable("under_pytest.assigns", ast.unparse(target))


class TopLevel:
    """The names of one file. `siblings` has the source of the exercise's own modules, by name."""

    def __init__(self, tree: ast.Module, module: str, siblings: Mapping[str, str]) -> None:
        self.module, self._siblings = module, siblings
        self.names: dict[str, Meaning] = {}
        self.imports_everything = False
        """Whether it has `from module import *`, so that any name may be the student's."""
        self.obstacle: Reason | None = None
        """Why none of its tests can be lowered."""
        for statement in tree.body:
            self._read(statement)
        for name, meaning in self.names.items():
            if name in _AROUND_TESTS or name.startswith("pytest_") or is_autouse(meaning):
                self.obstacle = Reason("under_pytest.in_every_test", name)

    def _read(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Import() | ast.ImportFrom():
                self.names |= self.imported(statement)
            case ast.FunctionDef() | ast.ClassDef():
                self.names[statement.name] = Helper(statement)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, value)
            case ast.Try(body, _, [], []) if all(map(is_import, body)):
                for each in body:
                    self._read(each)
            case ast.Expr(ast.Call(call)) if library_path(call, self.names).startswith("sys.path."):
                pass
            case _ if not is_docstring(statement) and not is_main_guard(statement):
                self.obstacle = Reason("under_pytest.runs_before", statement.lineno)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        try:
            self.names |= dict(unpacked(target, value_in(value, self.names)))
        except NotLowerable:
            self.names |= dict.fromkeys(bound_in(target), Unknown())
            if not bound_in(target):
                self.obstacle = Reason("under_pytest.runs_before", target.lineno)

    def imported(self, statement: ast.Import | ast.ImportFrom) -> dict[str, Meaning]:
        names: dict[str, Meaning] = {}
        for alias in statement.names:
            if isinstance(statement, ast.ImportFrom):
                names |= self._imported_from(statement.module or "", alias)
                continue
            top = alias.name.partition(".")[0]
            path = alias.name if alias.asname else top
            names[alias.asname or top] = Library(path, f"import {ast.unparse(alias)}")
            if top in self._siblings:
                names[alias.asname or top] = Unknown()
        return names

    def _imported_from(self, origin: str, alias: ast.alias) -> dict[str, Meaning]:
        name = alias.asname or alias.name
        if origin in self._siblings:
            data = self._data_of(origin)
            if name == "*":
                return data
            return {name: data.get(alias.name, Unknown())}
        if name == "*":
            self.imports_everything |= origin == self.module
            if origin != self.module:
                self.obstacle = Reason("under_pytest.star_import", origin)
            return {}
        # A student who lacks a `filter` or `sum` of their own must not get Python's.
        if origin == self.module and not hasattr(builtins, alias.name):
            return {name: Variable(alias.name)}
        statement = f"from {origin} import {ast.unparse(alias)}"
        return {name: Library(f"{origin}.{alias.name}", statement)}

    def _data_of(self, sibling: str) -> dict[str, Meaning]:
        others = {name: source for name, source in self._siblings.items() if name != sibling}
        top = TopLevel(parse_suite(self._siblings[sibling]), self.module, others)
        names: dict[str, Meaning] = dict.fromkeys(top.names, Unknown())
        if not top.obstacle:
            names |= {name: each for name, each in top.names.items() if isinstance(each, Data)}
        return names


def is_import(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def is_autouse(meaning: Meaning) -> bool:
    if not isinstance(meaning, Helper):
        return False
    return any("autouse" in ast.unparse(each) for each in meaning.node.decorator_list)


def imported_modules(tree: ast.Module) -> set[str]:
    """Their top-level names, without pytest and the standard library."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    tops = {name.partition(".")[0] for name in names}
    return tops - {*FRAMEWORKS, *sys.stdlib_module_names}
