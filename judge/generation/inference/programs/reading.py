"""What the reference's code says about how it reads its input, and what it calls the parts."""

import ast
from collections.abc import Iterator

from judge.generation.inference.programs.blocks import Reading
from judge.model.program import Program
from judge.source.parsing import parse
from judge.source.trees import find, is_future, last_name

_REPEATING = ast.For | ast.While | ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp
_WHOLE_INPUT = {"stdin", "EOFError", "fileinput"}
_ALL_READ = """
if __import__("sys").stdin.read().strip():
    raise RuntimeError("part of the input was not read")
"""


def reading_of(tree: ast.Module) -> Reading:
    to_the_end = _names(tree) & _WHOLE_INPUT or any(map(_opens_stdin, find(tree, ast.Call)))
    holders = [node for node in ast.walk(tree) if isinstance(node, _REPEATING | ast.FunctionDef)]
    in_loop = to_the_end or any("input" in _names(node) for node in holders)
    constants = {str(node.value).lower() for node in find(tree, ast.Constant)}
    return Reading(bool(in_loop), bool(to_the_end), frozenset({*constants, "-1", "0", ""}))


def variables_of(tree: ast.Module, source: str) -> list[str]:
    """Those that get a value straight from `source`, "input" or "argv", in the code's order."""
    assignments = sorted(find(tree, ast.Assign), key=lambda node: node.lineno)
    fed = [node for node in assignments if source in _names(node.value)]
    return list(dict.fromkeys(name for node in fed for name in _targets(node.targets[0])))


def reading_everything(program: Program) -> Program:
    """A copy that fails when it ends with input left, as when a sentinel comes too early."""
    tree = parse(program.source)
    # These are not allowed inside `try`.
    head = [node for node in tree.body if is_future(node)]
    rest = [node for node in tree.body if node not in head] or [ast.Pass()]
    guarded = ast.Try(rest, [], [], parse(_ALL_READ).body)
    return program.with_source(ast.unparse(ast.Module([*head, guarded], [])))


def _targets(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Name(name):
            yield name
        case ast.Tuple(parts) | ast.List(parts):
            for part in parts:
                yield from _targets(part)


def _names(root: ast.AST) -> set[str]:
    return {last_name(node) for node in ast.walk(root)}


def _opens_stdin(call: ast.Call) -> bool:
    match call:
        case ast.Call(ast.Name("open"), [ast.Constant(0), *_]):
            return True
    return False
