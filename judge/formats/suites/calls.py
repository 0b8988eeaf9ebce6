"""The signatures of a suite's own functions: helpers, fixtures and tests."""

import ast

from judge.formats.suites.data import NotLowerable
from judge.formats.suites.names import Helper, Names, library_path
from judge.source.parsing import is_docstring


def parameters_of(helper: Helper) -> list[str]:
    """Without `self`."""
    assert isinstance(helper.node, ast.FunctionDef)
    signature = helper.node.args
    if signature.vararg or signature.kwarg or signature.kwonlyargs or signature.posonlyargs:
        raise NotLowerable("under_pytest.special_parameters", helper.node.name)
    return [parameter.arg for parameter in signature.args[helper.is_method :]]


def arguments_of(helper: Helper, call: ast.Call) -> tuple[dict[str, ast.expr], dict[str, ast.expr]]:
    """By parameter: what the call gives, and the defaults for the rest."""
    assert isinstance(helper.node, ast.FunctionDef)
    parameters = parameters_of(helper)
    given = dict(zip(parameters, call.args, strict=False))
    given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
    from_the_end = zip(reversed(parameters), reversed(helper.node.args.defaults), strict=False)
    defaults = {name: default for name, default in from_the_end if name not in given}
    is_starred = any(isinstance(argument, ast.Starred) for argument in call.args)
    decorators = set(map(ast.unparse, helper.node.decorator_list)) - {"staticmethod", "classmethod"}
    if is_starred or decorators or {*given, *defaults} != set(parameters):
        raise NotLowerable("under_pytest.unclear_call", helper.node.name)
    return given, defaults


def is_fixture(helper: Helper, names: Names) -> bool:
    """Whether it is a fixture without options."""
    match helper.node.decorator_list:
        case [ast.Call(decorator, [], []) | decorator]:
            return library_path(decorator, names) == "pytest.fixture"
    return False


def is_plain_function(helper: Helper, name: str) -> bool:
    """Whether it only computes, and takes more than one line for that."""
    body = [statement for statement in helper.node.body if not is_docstring(statement)]
    if name.startswith("self.") or len(body) == 1:
        return False
    for node in ast.walk(helper.node):
        uses_framework = isinstance(node, ast.Name) and node.id.startswith(("self", "pytest"))
        if uses_framework or isinstance(node, ast.Assert):
            return False
    return True
