"""Programs that are as right as the reference, but settle differently what a statement leaves open.

Where one of them gives another answer, a right solution may do so too. They are the reference with
a few calls rewritten, after `rival_runtime.py`.
"""

import ast
from collections.abc import Callable
from functools import cache
from pathlib import Path

from judge.source.trees import find, is_future, last_name

TOO_SLOW, VARIES = "_judge_TooSlow", "_judge_Varies"
"""What a metered program raises."""

_CLOCKS = {"now", "today", "utcnow", "time", "time_ns", "perf_counter", "monotonic", "localtime"}
_CHANCE = {"random", "secrets", "uuid"}
_CHOOSERS = {"max", "min", "sorted", "nlargest", "nsmallest"}
_READS_IN_ORDER = {"list", "tuple", "join", "enumerate", "iter", "zip", "map", "filter"}
_OTHER_WAY: dict[type, type] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}


def metered(source: str, budget: int) -> str:
    """It stops after `budget` turns of loops and calls, which is the same on every machine.

    It also stops where it asks for chance or the clock.
    """
    tree = ast.parse(source)
    _mark_chance(tree)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, ast.Expr(_call("tick")))
        elif isinstance(node, ast.FunctionDef):
            node.body.insert(int(ast.get_docstring(node) is not None), ast.Expr(_call("tick")))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call("tick"))
    futures = [node for node in tree.body if is_future(node)]
    tree.body = [node for node in tree.body if node not in futures]
    parts = [*map(ast.unparse, futures), _runtime(), f"_judge_left = {budget}", ast.unparse(tree)]
    return "\n".join(parts)


def with_other_ties(source: str) -> str | None:
    """It takes the last of equal candidates for the first, and reads a set the other way round."""
    return _rewritten(source, _break_ties_otherwise)


def searching_backwards(source: str) -> str | None:
    """It gives the last thing that a loop finds. That is right only if the examples allow it."""
    return _rewritten(source, _search_backwards)


def _rewritten(source: str, rewrite: Callable[[ast.AST], None]) -> str | None:
    """None where that changes nothing."""
    tree = ast.parse(source)
    before = ast.unparse(tree)
    for node in list(ast.walk(tree)):
        rewrite(node)
    after = ast.unparse(tree)
    return None if after == before else after


@cache
def _runtime() -> str:
    return ast.unparse(ast.parse(Path(__file__).with_name("rival_runtime.py").read_text("utf-8")))


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(f"_judge_{name}", ast.Load()), list(arguments), [])


def _mark_chance(tree: ast.Module) -> None:
    names = set(_CHANCE)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module in _CHANCE:
            names.update(each.asname or each.name for each in node.names)
        elif isinstance(node, ast.Import):
            names.update(each.asname for each in node.names if each.name in _CHANCE and each.asname)
    for call in list(find(tree, ast.Call)):
        path = ast.unparse(call.func).split(".")
        reads_clock = path[-1] in _CLOCKS and not call.args and not call.keywords
        if reads_clock or path[0] in names or "random" in path:
            call.func = _call("vary")


def _break_ties_otherwise(node: ast.AST) -> None:
    match node:
        case ast.Call(ast.Attribute(items, "index"), [ast.Call(ast.Name("max" | "min")) as best]):
            node.func, node.args = _call("last_index").func, [items, best]
        case ast.Call(ast.Attribute(items, "sort")) if node.keywords:
            node.func, node.args = _call("sort").func, [items]
        case ast.Call(ast.Attribute(counter, "most_common")):
            node.func, node.args = _call("most_common").func, [counter, *node.args]
        case ast.Call(function) if last_name(function) in _CHOOSERS:
            node.func, node.args = _call("choose").func, [function, *node.args]
        case ast.Call(function, arguments) if last_name(function) in _READS_IN_ORDER:
            node.args = [_unordered(each) for each in arguments]
        case ast.For() | ast.comprehension():
            node.iter = _unordered(node.iter)
        case ast.If(test, body):
            for comparison in find(test, ast.Compare):
                if type(comparison.ops[0]) in _OTHER_WAY and _keeps_the_best(comparison, body):
                    comparison.ops[0] = _OTHER_WAY[type(comparison.ops[0])]()


def _unordered(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Starred) or last_name(getattr(node, "func", node)) == "range":
        return node
    return _call("unordered", node)


def _keeps_the_best(comparison: ast.Compare, body: list[ast.stmt]) -> bool:
    """As in `if age > oldest: oldest = age`, in `if age > ages[at]: at = i`, or in a swap."""
    sides = _variables(comparison.left), _variables(comparison.comparators[0])
    for assignment in (node for node in body if isinstance(node, ast.Assign)):
        written, read = _variables(assignment.targets[0]), _variables(assignment.value)
        is_index = isinstance(assignment.value, ast.Name)
        for best, other in (sides, sides[::-1]):
            if written & best and (read & other or (is_index and other)):
                return True
    return False


def _variables(node: ast.AST) -> set[str]:
    return {name.id for name in find(node, ast.Name)}


def _search_backwards(node: ast.AST) -> None:
    if not isinstance(node, ast.For):
        return
    found = [each.value for each in find(node, ast.Return) if each.value]
    if any(_variables(value) & _variables(node.target) for value in found):
        node.iter = _call("backwards", node.iter)
