"""Finding the tests in a file by pytest's default rules, without running it."""

import ast
from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from judge.formats.suites.data import NotLowerable, in_order
from judge.formats.suites.names import (
    Data,
    Helper,
    Meaning,
    Names,
    Unknown,
    bound_in,
    is_autouse,
    library_path,
    unpacked,
    value_in,
)

Function = ast.FunctionDef | ast.AsyncFunctionDef
_SKIPS = ("pytest.mark.skip", "unittest.skip")
_MARKS_THAT_ACT = ("skipif", "xfail", "usefixtures", "filterwarnings")
_CHANGE_HOW_TESTS_RUN = ("self.run", "self.__init__", "self.pytestmark", "self.failureException")
MAX_VARIANTS = 500


class Test(Struct, frozen=True):
    node: Function
    classes: tuple[ast.ClassDef, ...] = ()
    """Its own class, and then the bases that are in the same file."""

    @property
    def path(self) -> str:
        """Its name to pytest, within the file."""
        return "::".join([*(each.name for each in self.classes[:1]), self.node.name])

    @property
    def decorators(self) -> list[ast.expr]:
        owners = (self.node, *self.classes)
        return [decorator for owner in owners for decorator in owner.decorator_list]


def tests_in(tree: ast.Module, names: Names) -> list[Test]:
    """Of two with one name only the last counts, as in Python."""
    last = {each.name: each for each in tree.body if isinstance(each, Function | ast.ClassDef)}
    tests = []
    for node in last.values():
        if isinstance(node, ast.ClassDef):
            tests += _tests_of_class(tuple(_with_bases(node, names)), names)
        elif _is_test(node):
            tests.append(Test(node))
    return tests


def _is_test(node: Function) -> bool:
    is_fixture = any("fixture" in ast.unparse(_called(each)) for each in node.decorator_list)
    return node.name.startswith("test") and not is_fixture


def _tests_of_class(classes: tuple[ast.ClassDef, ...], names: Names) -> list[Test]:
    bases = [library_path(base, names) for each in classes for base in each.bases]
    is_test_case = any(base.endswith("TestCase") for base in bases)
    if not is_test_case and not classes[0].name.startswith("Test"):
        return []
    statements = [statement for each in reversed(classes) for statement in each.body]
    methods = {each.name: each for each in statements if isinstance(each, Function)}
    return [Test(method, classes) for method in methods.values() if _is_test(method)]


def _with_bases(node: ast.ClassDef, names: Names) -> Iterator[ast.ClassDef]:
    yield node
    for base in node.bases:
        match names.get(ast.unparse(base)):
            case Helper(ast.ClassDef() as parent) if parent.lineno < node.lineno:
                yield from _with_bases(parent, names)


def may_hide_tests(tree: ast.Module, names: Names) -> bool:
    """Whether pytest may find tests that reading does not: inherited, nested or assigned ones."""
    if any(name.lower().startswith("test") and each == Unknown() for name, each in names.items()):
        return True
    for node in tree.body:
        if not isinstance(node, ast.ClassDef):
            continue
        assigned = [each for each in node.body if not isinstance(each, Function)]
        if any(name.lower().startswith("test") for each in assigned for name in bound_in(each)):
            return True
        if any(names.get(ast.unparse(base).partition(".")[0]) == Unknown() for base in node.bases):
            return True
    return False


def is_skipped(test: Test, names: Names) -> bool:
    return any(library_path(_called(each), names) in _SKIPS for each in test.decorators)


def members_of(test: Test, names: Names) -> dict[str, Meaning]:
    """What `self.…` stands for when the test starts."""
    members: dict[str, Meaning] = {}
    for owner in reversed(test.classes):
        for base in owner.bases:
            is_known = library_path(base, names) in ("unittest.TestCase", "builtins.object")
            if not is_known and not isinstance(names.get(ast.unparse(base)), Helper):
                raise NotLowerable("under_pytest.inherits", ast.unparse(base))
        for statement in owner.body:
            members |= {f"self.{name}": each for name, each in _defined(statement, names).items()}
    for name, meaning in members.items():
        if name in _CHANGE_HOW_TESTS_RUN or is_autouse(meaning):
            raise NotLowerable("under_pytest.in_every_test", name)
    return members


def _defined(statement: ast.stmt, names: Names) -> dict[str, Meaning]:
    if isinstance(statement, ast.FunctionDef):
        is_static = "staticmethod" in map(ast.unparse, statement.decorator_list)
        return {statement.name: Helper(statement, is_method=not is_static)}
    try:
        if isinstance(statement, ast.Assign):
            return dict(unpacked(statement.targets[0], value_in(statement.value, names)))
    except NotLowerable:
        pass
    return dict.fromkeys(bound_in(statement), Unknown())


def variants_of(test: Test, names: Names) -> list[dict[str, Data]]:
    """The arguments of each of its runs. A test that is not parametrised has one."""
    tables = []
    for decorator in test.decorators:
        path = library_path(_called(decorator), names)
        if path == "pytest.mark.parametrize" and isinstance(decorator, ast.Call):
            tables.append(_table(decorator, names))
        elif not path.startswith("pytest.mark.") or path.endswith(_MARKS_THAT_ACT):
            raise NotLowerable("under_pytest.decorator", ast.unparse(_called(decorator)))
    variants = []
    for rows in product(*tables):
        variants.append({name: data for row in rows for name, data in row.items()})
        if len(variants) > MAX_VARIANTS:
            raise NotLowerable("under_pytest.many_variants", MAX_VARIANTS)
    if not variants:
        raise NotLowerable("under_pytest.no_variants")
    return variants


def _table(call: ast.Call, names: Names) -> list[dict[str, Data]]:
    if len(call.args) != 2 or any(keyword.arg != "ids" for keyword in call.keywords):
        raise NotLowerable("under_pytest.parametrize_options")
    headings = value_in(call.args[0], names)
    is_single = isinstance(headings, str) and "," not in headings
    if isinstance(headings, str):
        headings = headings.replace(",", " ").split()
    are_names = isinstance(headings, list | tuple) and all(type(each) is str for each in headings)
    if not (headings and are_names):
        raise NotLowerable("under_pytest.no_data", ast.unparse(call.args[0]))
    table = call.args[1]
    if isinstance(table, ast.List | ast.Tuple):
        table = ast.List([_row(row, names, is_single) for row in table.elts], ast.Load())
    target: ast.expr = ast.Tuple([ast.Name(name) for name in headings])
    if is_single:
        target = ast.Name(headings[0])
    return [dict(unpacked(target, row)) for row in in_order(value_in(table, names))]


def _row(row: ast.expr, names: Names, is_single: bool) -> ast.expr:
    """Without `pytest.param(…, id=…)` around it."""
    if not isinstance(row, ast.Call) or library_path(row.func, names) != "pytest.param":
        return row
    if not row.args or any(keyword.arg != "id" for keyword in row.keywords):
        raise NotLowerable("under_pytest.parameter_marks")
    return row.args[0] if is_single else ast.Tuple(row.args, ast.Load())


def _called(decorator: ast.expr) -> ast.expr:
    return decorator.func if isinstance(decorator, ast.Call) else decorator
