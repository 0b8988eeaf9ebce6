"""All that a rule may look at: what was expected, what was seen, and the code that ran."""

import ast
import builtins
import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from judge.feedback.blame import blamed_frames, busy_line
from judge.feedback.evidence import Evidence
from judge.feedback.sides import without_addresses
from judge.model.program import Program, locate
from judge.model.result import Message
from judge.model.values import Value, shorten, show, value_of, without_backticks
from judge.source.parsing import parse_if_small
from judge.source.trees import Definition, Function, Node, find, last_name, own_nodes, spans

if TYPE_CHECKING:
    from judge.compare.pictures.difference import PictureDifference

MAX_FIELD = 60
_MAX_AUTHORED = 2000
_MAX_NODES = 6000
"""Some 800 lines of code."""


def hint(key: str, /, **fields: object) -> Message:
    """A node among the fields stands for its code, or as `line` for its line.

    For `i + 1` on line 3, `hint(key, code=node, line=node)` has the fields "i + 1" and "3".
    """
    return Message(key, {name: _field(name, thing) for name, thing in fields.items()})


def _field(name: str, thing: object) -> str:
    if isinstance(thing, ast.stmt | ast.expr):
        thing = thing.lineno if name.endswith("line") else ast.unparse(thing)
    elif isinstance(thing, Value):
        thing = show(thing)
    text = shorten(without_addresses(str(thing)), MAX_FIELD)
    return without_backticks(text).replace("\n", " ")


def author_hint(text: str) -> Message:
    """The hint of a case, or what a check function says."""
    return Message("hint.author", {"text": shorten(text, _MAX_AUTHORED)})


@lru_cache(maxsize=2)
def _searchable(source: str) -> list[ast.AST]:
    """The tree's nodes, root first; none for code that is too much to search for hints."""
    nodes = find(parse_if_small(source), ast.AST)
    code = (n for n in nodes if isinstance(n, ast.stmt | ast.expr) and type(n) is not ast.Constant)
    return nodes if sum(1 for _ in code) <= _MAX_NODES else []


class Clues:
    """One failing step. Rules find code with `all`, `ran` and `at_line`, from wide to narrow."""

    def __init__(self, evidence: Evidence, program: Program, demanded: tuple[str, ...]) -> None:
        self.source = source = program.source
        self.parts = program.parts
        self.demanded = demanded
        self._nodes = _searchable(source)
        self.tree = parse_if_small(source) if self._nodes else None
        self._kinds: dict[tuple[type, bool], list[Any]] = {}
        self.steps, self.alone = evidence.scenario.steps, evidence.alone
        self.step = self.steps[-1]
        self.mismatch = evidence.mismatch
        self.seen, self.channel = self.mismatch.seen, self.mismatch.channel
        self.expect = self.step.expect
        self.raised = self.seen.raised if self.channel in ("exception", "load") else None
        self.frames = blamed_frames(self.raised) if self.raised else self.seen.busy[-30:]
        self.actual = self.seen.value if self.channel == "return" else None
        self._last_line = source.count("\n") + 1

    @cached_property
    def expected(self) -> Value | None:
        """None where a check decides: its example says little about a right answer."""
        returns = self.expect.returns
        if self.channel != "return" or not returns or returns.check or not returns.options:
            return None
        return returns.options[0]

    @property
    def values(self) -> tuple[Value, Value] | None:
        """Expected and actual, where there is just one right answer."""
        returns = self.expect.returns
        if self.expected and self.actual and returns and len(returns.options) == 1:
            return self.expected, self.actual
        return None

    @cached_property
    def texts(self) -> tuple[str, str] | None:
        """Expected and actual, where both are text: printed, written or returned."""
        if self.values and self.values[0].kind == self.values[1].kind in ("str", "object"):
            return self.values[0].text, self.values[1].text
        file = self.mismatch.file
        channels = {
            "stdout": (self.expect.stdout, self.seen.stdout),
            "stderr": (self.expect.stderr, self.seen.stderr),
            "file": (dict(self.expect.files).get(file), self.seen.files.get(file)),
        }
        writes, text = channels.get(self.channel, (None, None))
        if writes and len(writes.options) == 1 and not writes.check and text is not None:
            return writes.options[0], text
        return None

    @cached_property
    def picture_difference(self) -> "PictureDifference | None":
        if self.channel != "picture" or not self.expect.picture:
            return None
        from judge.compare.pictures import picture_difference

        return picture_difference(self.expect.picture, self.seen.picture)

    def error(self, kind: str, pattern: str = "") -> re.Match[str] | None:
        """The match of the pattern in the message of an exception of this type."""
        if self.raised and self.raised.type == kind:
            return re.search(pattern, self.raised.message[:300])
        return None

    @cached_property
    def line(self) -> int | None:
        """The line that raised or was busy."""
        if self.channel not in ("exception", "load", "limit") or not self.frames:
            return None
        exact = self.seen.stopped in (None, "crash")
        line = self.frames[-1].line if exact else busy_line(self.source, self.frames)
        return line if line and 0 < line <= self._last_line else None

    @cached_property
    def lines_run(self) -> tuple[int, ...]:
        """By all steps of the transcript."""
        steps = self.alone.steps[: len(self.steps)] if self.alone else ()
        lines = {line for step in steps for line in step.lines[:100_000]}
        return tuple(sorted(line for line in lines if 0 < line <= self._last_line))

    @cached_property
    def lines_of_step(self) -> frozenset[int]:
        return frozenset(self.seen.lines[:100_000])

    @cached_property
    def call(self) -> ast.Call | None:
        """The outermost call into the submission, in the step that fails."""
        tree = parse_if_small(self.step.code)
        calls = find(tree.body[-1], ast.Call) if tree and tree.body else []
        own = [call for call in calls if self.defined(last_name(call.func))]
        others = [call for call in calls if last_name(call.func) not in vars(builtins)]
        return next(iter(own or others), None)

    @cached_property
    def callee(self) -> str:
        """The name of what the step calls: `area` in `area(2)`, `__str__` in `print(square)`."""
        if self.call:
            return last_name(self.call.func)
        if self.step.code.startswith(("print(", "str(")):
            if self.defined("__repr__") and not self.defined("__str__"):
                return "__repr__"
            return "__str__"
        if self.step.mode == "repr" or self.step.code.startswith("repr("):
            return "__repr__"
        return ""

    @cached_property
    def function(self) -> Function | None:
        """The definition of the callee."""
        found = self.defined(self.callee)
        if found and isinstance(owner := found[-1], ast.ClassDef):
            found = [node for node in self.defined("__init__") if node in owner.body]
        functions = [node for node in found if isinstance(node, Function)]
        ran = [f for f in functions if any(spans(f, line) for line in self.lines_of_step)]
        return next(reversed(ran or functions), None)

    def file_at(self, line: int) -> str:
        """Empty where the submission is one file."""
        part, _ = locate(self.parts, line)
        return part.file if part else ""

    def defined(self, name: str) -> list[Definition]:
        return [node for node in self.definitions if node.name == name]

    @cached_property
    def definitions(self) -> list[Definition]:
        return [node for node in self.all(ast.stmt) if isinstance(node, Definition)]

    @cached_property
    def functions(self) -> list[Function]:
        return [node for node in self.definitions if isinstance(node, Function)]

    @cached_property
    def loops_run(self) -> list[ast.For | ast.While]:
        return [node for node in self.ran(ast.stmt) if isinstance(node, ast.For | ast.While)]

    @property
    def namespaces(self) -> list[ast.Module | ast.ClassDef]:
        return [*self.all(ast.Module), *self.all(ast.ClassDef)]

    def all(self, kind: type[Node]) -> list[Node]:
        return self._of_kind(kind, ran=False)

    def ran(self, kind: type[Node]) -> list[Node]:
        """The nodes on lines that the failing step ran; untraced, those that it may have run."""
        return self._of_kind(kind, ran=True)

    def _of_kind(self, kind: type[Node], ran: bool) -> list[Node]:
        # Kept, because a hundred rules ask for the same few kinds.
        if (kind, ran) not in self._kinds:
            nodes = self._ran if ran else self._nodes
            self._kinds[kind, ran] = [node for node in nodes if isinstance(node, kind)]
        return self._kinds[kind, ran]

    @cached_property
    def _ran(self) -> list[ast.AST]:
        if self.lines_of_step:
            nodes = [n for n in self._nodes if getattr(n, "lineno", 0) in self.lines_of_step]
        elif self.function:
            nodes = list(own_nodes(self.function))
        elif self.tree and not self.callee:
            nodes = list(own_nodes(self.tree))
        else:
            return []
        return sorted(nodes, key=lambda node: getattr(node, "lineno", 0))

    def at_line(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.all(kind) if getattr(node, "lineno", 0) == self.line]

    def function_at(self, line: int | None) -> Function | None:
        around = [function for function in self.functions if spans(function, line or 0)]
        return max(around, key=lambda function: function.lineno, default=None)

    @cached_property
    def returns(self) -> list[ast.Return]:
        if not self.function:
            return []
        return [node for node in own_nodes(self.function) if isinstance(node, ast.Return)]

    @cached_property
    def returned_at(self) -> ast.Return | None:
        """The `return` that gave the answer, where the lines that ran leave no doubt."""
        ran = [node for node in self.returns if node.lineno in self.lines_of_step]
        shares_line = {node.lineno for node in self.ran(ast.If)}
        if len(ran) != 1 or ran[0].lineno in shares_line:
            return None
        return ran[0]

    @cached_property
    def arguments(self) -> dict[str, Value]:
        """The literal arguments of the call, by the student's names for them."""
        if not self.call or not self.function:
            return {}
        names = [parameter.arg for parameter in self.function.args.args]
        if isinstance(self.call.func, ast.Attribute) or self.function.name == "__init__":
            names = names[1:]
        values = map(self._literal, self.call.args)
        return {name: value for name, value in zip(names, values, strict=False) if value}

    def _literal(self, node: ast.expr) -> Value | None:
        if isinstance(node, ast.Name):
            for step in self.steps[-2::-1]:
                if re.match(rf"{node.id} = ", step.code) and (tree := parse_if_small(step.code)):
                    node = find(tree, ast.Assign)[0].value
                    break
        try:
            return value_of(ast.literal_eval(node))
        except (ValueError, TypeError):
            return None

    @cached_property
    def empty_argument(self) -> tuple[str, Value] | None:
        for name, value in self.arguments.items():
            sized = value.kind in ("list", "tuple", "str", "dict", "set")
            if sized and not value.items and not value.text:
                return name, value
        return None

    @cached_property
    def helpers(self) -> list[str]:
        """The other functions that the failing step ran."""
        lines = self.lines_of_step
        entered = [f for f in self.functions if any(node.lineno in lines for node in f.body[:2])]
        return [function.name for function in entered if function is not self.function]


Rule = Callable[[Clues], Message | None]
