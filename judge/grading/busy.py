"""The line to blame when code was stopped: the same on every run, though the moment is not."""

import ast

from judge.grading.syntax import parse
from judge.model.observations import Frame


def busy_line(source: str, frames: tuple[Frame, ...]) -> int | None:
    if not frames:
        return None
    tree = parse(source)
    nodes = list(ast.walk(tree)) if tree else []
    # The outermost loop is the only one that is certain to be on the stack at any moment.
    for kind in (ast.While, ast.For):
        for frame in frames:
            loops = [
                node.lineno for node in nodes if isinstance(node, kind) and _spans(node, frame)
            ]
            if loops:
                return min(loops)
    functions = [frame.function for frame in frames]
    recursive = next((f for f in frames if functions.count(f.function) > 1), None)
    if recursive:
        defs = [n.lineno for n in nodes if isinstance(n, ast.FunctionDef) and _spans(n, recursive)]
        return max(defs, default=recursive.line)
    return frames[-1].line


def _spans(node: ast.stmt, frame: Frame) -> bool:
    return node.lineno <= frame.line <= (node.end_lineno or node.lineno)
