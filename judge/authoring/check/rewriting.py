"""Rewriting a reference so that what the sandbox keeps fixed comes out differently.

A guest has one hash seed and seeded random numbers, and a plan is made on one day. Running a
reference twice would therefore hide what a student's own, correct solution runs into.

Each Variation wraps the expressions that may depend on one cause in a call to `rewriting_runtime`:
`for x in names` becomes `for x in judge_runtime.backwards(names)`. The tree does not tell whether
`names` is a set, so the wrapper decides when it runs, and hands anything else back unchanged.
"""

import ast
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from typing import ClassVar

from judge.source.parsing import parse
from judge.source.trees import find, is_future, last_name

RUNTIME = "judge_runtime"
ITERATING = {
    *("list", "tuple", "sorted", "min", "max", "iter", "enumerate", "zip", "map", "filter"),
    *("str", "repr", "print", "format", "join", "extend", "fromkeys", "dict", "deque", "Counter"),
    *("chain", "product", "permutations", "combinations", "islice", "reduce", "writelines"),
}
_OTHER_SEEDS = 10
_CLOCKS = {"time", "time_ns", "today", "utcnow", "localtime", "gmtime", "ctime", "asctime"}


class Variation(ast.NodeTransformer):
    """A rewrite that changes one thing on which no answer should depend."""

    cause: ClassVar[str]
    advice: ClassVar[str]
    """Both are keys of the catalogue."""

    def __init__(self, source: str, only: Collection[int] | None = None) -> None:
        """`only` keeps it to these lines. `lines` tells where it found something to vary."""
        self._only = only
        self.lines: set[int] = set()
        tree = parse(source)
        self._defined = {function.name for function in find(tree, ast.FunctionDef)}
        self._imported = _imported(tree)
        self.visit(tree)
        self.code = ast.unparse(tree)

    @property
    def source(self) -> str:
        """The code, with what it needs in order to run as a file."""
        return with_prelude(parse(self.code), self.prelude())

    def sources(self) -> Iterator[str]:
        """Each must answer as the reference does."""
        yield self.source

    def prelude(self) -> str:
        return runtime_prelude()

    def _selects(self, node: ast.expr) -> bool:
        """Notes the line as one that can be varied, and says whether to do so this time."""
        self.lines.add(node.lineno)
        return self._only is None or node.lineno in self._only

    def _wrapped(self, helper: str, node: ast.expr) -> ast.expr:
        if not self._selects(node):
            return node
        return ast.copy_location(_call(helper, node), node)

    def _is_from(self, call: ast.Call, *modules: str) -> bool:
        root: ast.expr = call.func
        while isinstance(root, ast.Attribute):
            root = root.value
        if not isinstance(root, ast.Name) or root.id in self._defined:
            return False
        return self._imported.get(root.id, self._imported.get("*")) in modules


class SetOrder(Variation):
    cause = "varies.set_order"
    advice = "varies.set_order_advice"

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = self._wrapped("backwards", node.iter)
            case ast.Starred(ctx=ast.Load()) | ast.Assign([ast.Tuple() | ast.List()]):
                node.value = self._wrapped("backwards", node.value)
            case ast.FormattedValue() | ast.YieldFrom():
                node.value = self._wrapped("backwards", node.value)
            case ast.Call(ast.Attribute(owner, "pop"), [], []) if self._selects(node):
                return ast.copy_location(_call("pop", owner), node)
            case ast.Call() if last_name(node.func) in ITERATING - self._defined:
                for index, argument in enumerate(node.args):
                    if not isinstance(argument, ast.Starred):
                        node.args[index] = self._wrapped("backwards", argument)
        return node


class Addresses(Variation):
    cause = "varies.address"
    advice = "varies.address_advice"

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if getattr(node.func, "id", "") in {"id", "hash"} - self._defined:
            return self._wrapped("moved", node)
        return node


class Clock(Variation):
    cause = "varies.clock"
    advice = "varies.clock_advice"

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = last_name(node.func)
        if not self._is_from(node, "time", "datetime"):
            return node
        if name == "now" or (name in _CLOCKS and not node.args):
            return self._wrapped("later", node)
        formats_now = name == "strftime" and len(node.args) == 1 and self._is_from(node, "time")
        if formats_now and self._selects(node):
            node.args.append(_call("now"))
        return node


class Chance(Variation):
    cause = "varies.chance"
    advice = "varies.chance_advice"

    def sources(self) -> Iterator[str]:
        """Many, since other numbers toss the same side of a coin half of the time."""
        for turn in range(_OTHER_SEEDS):
            yield with_prelude(parse(self.code), self.prelude(turn))

    def prelude(self, turn: int = 0) -> str:
        """Before the reference starts, so that one that seeds them itself is left alone."""
        return f"__import__('random').seed(__import__('random').random() + {turn})"

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if self._is_from(node, "random"):
            self._selects(node)
        return self.generic_visit(node)


VARIATIONS: tuple[type[Variation], ...] = (SetOrder, Addresses, Clock, Chance)


def suspect_line(source: str) -> int:
    """The first use of a module that gives something new every time."""
    tree = parse(source)
    modules = {"random", "time", "datetime", "uuid", "secrets", "os", "numpy"}
    names = {"id", "hash", *(name for name, module in _imported(tree).items() if module in modules)}
    uses = (node.lineno for node in find(tree, ast.Name) if node.id in names)
    return min(uses, default=0)


def _imported(tree: ast.Module) -> dict[str, str]:
    """Each imported name, with the top-level module that it comes from."""
    names = {}
    for node in ast.walk(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        for alias in node.names:
            module = getattr(node, "module", None) or alias.name
            names[alias.asname or alias.name.partition(".")[0]] = module.partition(".")[0]
    return names


def _call(helper: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name(RUNTIME), helper), list(arguments), [])


def with_prelude(tree: ast.Module, prelude: str) -> str:
    at = max((index + 1 for index, each in enumerate(tree.body) if is_future(each)), default=0)
    tree.body[at:at] = parse(prelude).body
    return ast.unparse(tree)


@cache
def runtime_prelude() -> str:
    """Code that makes `rewriting_runtime.py` a module of the guest, once."""
    text = Path(__file__).with_name("rewriting_runtime.py").read_text("utf-8")
    modules = "__import__('sys').modules"
    return (
        f"if {RUNTIME!r} not in {modules}:\n"
        f"    {modules}[{RUNTIME!r}] = type(__import__('sys'))({RUNTIME!r})\n"
        f"    exec({text!r}, vars({modules}[{RUNTIME!r}]))\n"
        f"import {RUNTIME}"
    )
