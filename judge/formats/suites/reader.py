"""Reading the `suites` of an exercise. Planning then chooses between each test's two forms."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import ExerciseError
from judge.formats.files import read_python
from judge.formats.location import Location
from judge.formats.suites import discovery
from judge.formats.suites.data import NotLowerable, literal
from judge.formats.suites.discovery import Test
from judge.formats.suites.lowering import Lowering
from judge.formats.suites.names import Data, TopLevel, imported_modules, parse_suite
from judge.formats.suites.under_pytest import PytestScenarios
from judge.messages import phrase
from judge.model.scenarios import Case, Group, Reason, Scenario
from judge.model.values import shorten
from judge.source.parsing import parse

MAX_TESTS = 2000
_CONFTEST = "conftest.py"


class Suite(Struct, frozen=True):
    """One entry of `suites`."""

    file: str
    line: int
    per: str = "test"
    points: float = 1
    hidden: bool = False


def read_suite(location: Location, suite: Suite, module: str) -> list[Group]:
    source = read_python(_path_of(location, suite))
    support = _support_files(location.folder, suite.file, source, module)
    siblings = {PurePosixPath(name).stem: text for name, text in support.items()}
    tree = parse_suite(source)
    top = TopLevel(tree, module, siblings)
    _take_in_conftests(top, support, siblings)
    tests = discovery.tests_in(tree, top.names)
    if len(tests) > MAX_TESTS:
        message = phrase("suite_file.too_many", max_tests=MAX_TESTS)
        raise ExerciseError.at(location.folder / suite.file, 0, message)
    scenarios = PytestScenarios(suite.file, source, tests, module, support)
    groups: dict[str, Group] = {}

    def add(key: str, name: str, cases: list[Case]) -> None:
        group = groups.get(key, Group(name, suite.points, (), suite.hidden, line=suite.line))
        placed = [replace(case, file=suite.file, hidden=suite.hidden) for case in cases]
        groups[key] = replace(group, cases=(*group.cases, *placed))

    for test in tests:
        if not discovery.is_skipped(test, top.names):
            add(*_group_of(test, suite), _cases(test, top, scenarios.for_test(test)))
    if top.obstacle or discovery.may_hide_tests(tree, top.names):
        why = Reason("under_pytest.made_late")
        others = scenarios.for_the_rest()
        rest = Case((others,), suite.file, under_pytest=others, not_lowered=why)
        add("", _in_words(PurePosixPath(suite.file).stem), [rest])
    if not groups:
        raise ExerciseError.at(location.folder / suite.file, 0, phrase("suite_file.no_tests"))
    return list(groups.values())


def unknown_imports(location: Location, suites: list[Suite]) -> set[str]:
    """The modules that the suites import, and that neither Python nor the exercise has."""
    names = set()
    for suite in suites:
        path = _path_of(location, suite)
        folders = (path.parent, location.folder, location.folder / "workdir")
        for name in imported_modules(parse(read_python(path))):
            if not any((folder / f"{name}.py").is_file() for folder in folders):
                names.add(name)
    return names


def _path_of(location: Location, suite: Suite) -> Path:
    name = PurePosixPath(suite.file)
    is_inside = not name.is_absolute() and ".." not in name.parts
    if not is_inside or name.suffix != ".py" or not re.fullmatch(r"[^\0\\:\[]+", suite.file):
        message = phrase("suite_file.no_python_file", file=suite.file)
        raise ExerciseError.at(location.definition, suite.line, message)
    return location.folder / name


def _support_files(folder: Path, file: str, source: str, module: str) -> dict[str, str]:
    """Each `conftest.py` above a suite, and the exercise's modules that any of them imports."""
    parents = PurePosixPath(file).parents
    waiting = [parent / _CONFTEST for parent in parents]
    support: dict[str, str] = {}

    def imported_by(text: str) -> Iterator[PurePosixPath]:
        for name in sorted(imported_modules(parse(text)) - {module}):
            yield from (parent / f"{name}.py" for parent in parents)

    waiting += imported_by(source)
    while waiting:
        name = str(waiting.pop())
        if name != file and name not in support and (folder / name).is_file():
            support[name] = read_python(folder / name)
            waiting += imported_by(support[name])
    return support


def _take_in_conftests(top: TopLevel, support: dict[str, str], siblings: dict[str, str]) -> None:
    """Their fixtures are left to pytest. One that no test asks for may still act on all."""
    for name, source in support.items():
        if PurePosixPath(name).name == _CONFTEST:
            obstacle = TopLevel(parse_suite(source), top.module, siblings).obstacle
            if obstacle and not top.obstacle:
                top.obstacle = replace(obstacle, file=name)


def _cases(test: Test, top: TopLevel, as_it_is: Scenario) -> list[Case]:
    """One for each set of parameters. They fall back on the same scenario, which runs them all."""
    case = Case((as_it_is,), _name_of(test.node), line=test.node.lineno, under_pytest=as_it_is)
    if top.obstacle:
        return [replace(case, not_lowered=top.obstacle)]
    cases = []
    try:
        for arguments in discovery.variants_of(test, top.names):
            lowering = Lowering(test, top, arguments)
            scenario = Scenario(lowering.steps())
            name = case.name + _label(arguments)
            cases.append(replace(case, scenarios=(scenario,), name=name, hint=lowering.hint))
    except NotLowerable as why:
        return [replace(case, not_lowered=why.reason)]
    except RecursionError:
        return [replace(case, not_lowered=Reason("under_pytest.too_deep"))]
    return cases


def _label(arguments: dict[str, Data]) -> str:
    if not arguments:
        return ""
    values = ", ".join(ast.unparse(literal(each.value)) for each in arguments.values())
    return f" [{shorten(values, 60)}]"


def _group_of(test: Test, suite: Suite) -> tuple[str, str]:
    """What the tests of one group have in common, and its name."""
    if suite.per == "test":
        return test.path, _name_of(test.node)
    if suite.per == "class" and test.classes:
        return test.classes[0].name, _name_of(test.classes[0])
    return "", _in_words(PurePosixPath(suite.file).stem)


def _name_of(node: discovery.Function | ast.ClassDef) -> str:
    """The first line of its docstring, or else its name in words."""
    first_line = (ast.get_docstring(node) or "").partition("\n")[0]
    return shorten(first_line.removesuffix("."), 200) or _in_words(node.name)


def _in_words(name: str) -> str:
    """`test_lege_lijst` gives "Lege lijst"."""
    words = re.sub(r"^[Tt]est_?|_?(test|Tests?|TestCase)$", "", name).replace("_", " ").strip()
    return (words[:1].upper() + words[1:]) or name
