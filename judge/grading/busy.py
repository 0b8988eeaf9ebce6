"""The line to blame when code was stopped: the same on every run, though the moment is not."""

import ast

from judge.grading.syntax import find, parse, spans
from judge.model.observations import Frame


def busy_line(source: str, frames: tuple[Frame, ...]) -> int | None:
    frames = frames[:100]
    if not frames:
        return None
    tree = parse(source)
    # The outermost loop is the only one that is certain to be on the stack at any moment.
    for loops in (find(tree, ast.While), find(tree, ast.For)):
        for frame in frames:
            if around := [loop.lineno for loop in loops if spans(loop, frame.line)]:
                return min(around)
    functions = [frame.function for frame in frames]
    recursive = next((f for f in frames if functions.count(f.function) > 1), None)
    if recursive:
        defs = [node.lineno for node in find(tree, ast.FunctionDef) if spans(node, recursive.line)]
        return max(defs, default=recursive.line)
    return frames[-1].line
