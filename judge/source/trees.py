"""Questions to ask of a syntax tree: which nodes it has, where they stand, what they name."""

import ast
from collections.abc import Iterator
from typing import TypeVar

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Node = TypeVar("Node", bound=ast.AST)


def find(root: ast.AST | None, kind: type[Node]) -> list[Node]:
    """The nodes of one kind in `root`, itself included, breadth first."""
    if root is None:
        return []
    return [node for node in ast.walk(root) if isinstance(node, kind)]


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """What is inside it, without going into the functions and classes that it defines."""
    pending = list(ast.iter_child_nodes(scope))[::-1]
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, Definition | ast.Lambda):
            pending += list(ast.iter_child_nodes(node))[::-1]


def is_stored(node: ast.AST) -> bool:
    """Whether it is assigned to, as `x` and `row[0]` are in `x = row[0] = 1`."""
    return isinstance(getattr(node, "ctx", None), ast.Store)


def spans(node: ast.stmt, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


def last_name(node: ast.AST | None) -> str:
    """`b` for `b` and for `a.b`; otherwise nothing."""
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return ""


def dotted(node: ast.AST | None) -> str:
    """`a.b` for `a.b`; nothing for what is more than names and dots."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        return ""
    return ".".join([node.id, *reversed(parts)])


def is_main_guard(node: ast.AST) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return True
    return False


def is_future(node: ast.AST) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"
