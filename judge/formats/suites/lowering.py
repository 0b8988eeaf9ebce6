"""Lowering one test to steps, by walking through it as Python would.

What needs no student code is worked out here: constants, loops over them, the calls of fixtures
and helpers. What does need it becomes a step, and an assertion becomes that step's expectation.
At anything else the walk gives up with NotLowerable, and the test runs under pytest. So a
construct that is missing here costs a test its transcript, never its verdict.
"""

import ast

from msgspec.structs import replace

from judge.formats.suites import raising
from judge.formats.suites.assertions import (
    CONVERSIONS,
    Assertions,
    as_condition,
    as_plain,
    operands_of,
)
from judge.formats.suites.calls import arguments_of, is_fixture, is_plain_function, parameters_of
from judge.formats.suites.data import NotLowerable, in_order
from judge.formats.suites.discovery import Test, members_of
from judge.formats.suites.names import (
    Data,
    Helper,
    Meaning,
    TopLevel,
    Unknown,
    Variable,
    bound_in,
    free_names,
    unpacked,
)
from judge.formats.suites.questions import framework_name, is_fixed, is_message, tests_something
from judge.formats.suites.script import Frame, Script
from judge.formats.suites.tidying import tidied
from judge.model.expectations import Expect, Raises
from judge.model.scenarios import Step
from judge.source.parsing import is_docstring

_BEFORE = ("setUpClass", "setup_class", "setUp", "setup_method")
_AFTER = ("teardown_method", "tearDown", "teardown_class", "tearDownClass")
_RAISES = ("self.assertRaises", "self.assertRaisesRegex", "pytest.raises")
_MAX_STATEMENTS = 5000
_MAX_DEPTH = 10


class Lowering:
    """For one run of one test."""

    def __init__(self, test: Test, top: TopLevel, arguments: dict[str, Data]) -> None:
        self._test, self._top = test, top
        self._script = Script(top)
        self._members = members_of(test, top.names)
        self._fixtures: dict[str, Meaning] = dict(arguments)
        self._caught: raising.Caught | None = None
        self._statements = self._depth = 0
        self._messages: set[str] = set()

    @property
    def hint(self) -> str:
        """The author's message, if it fits whichever assertion fails."""
        return min(self._messages) if len(self._messages) == 1 else ""

    def steps(self) -> tuple[Step, ...]:
        node = self._test.node
        if not isinstance(node, ast.FunctionDef):
            raise NotLowerable("under_pytest.async")
        self._run_methods(_BEFORE)
        self._run_with_fixtures(Helper(node, is_method=bool(self._test.classes)))
        self._run_methods(_AFTER)
        if not self._script.steps:
            raise NotLowerable("under_pytest.idle")
        steps = [_with_what_runs(step) for step in tidied(self._script.steps)]
        if used := sorted(self._script.builtins_used):
            # Steps see the student's globals, and a test must not get a student's `sorted`.
            steps.insert(0, Step(f"from builtins import {', '.join(used)}", shown=False))
        return tuple(steps)

    def _new_frame(self) -> Frame:
        return Frame(self._members, self._top.names)

    def _run_methods(self, names: tuple[str, ...]) -> None:
        for name in names:
            match self._members.get(f"self.{name}"):
                case Helper(ast.FunctionDef() as method):
                    self._run_function(method, self._new_frame())

    def _run_with_fixtures(self, helper: Helper) -> Meaning:
        assert isinstance(helper.node, ast.FunctionDef)
        frame = self._new_frame()
        for name in parameters_of(helper):
            if name not in self._fixtures:
                fixture = frame.names.get(f"self.{name}", self._top.names.get(name))
                if not isinstance(fixture, Helper) or not is_fixture(fixture, self._top.names):
                    raise NotLowerable("under_pytest.fixture", name)
                self._fixtures[name] = Unknown()  # for a fixture that asks for itself
                self._fixtures[name] = self._run_with_fixtures(fixture)
            frame.bind(name, self._fixtures[name])
        return self._run_function(helper.node, frame)

    def _run_function(self, function: ast.FunctionDef, frame: Frame) -> Meaning:
        """Gives what its last line returns."""
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise NotLowerable("under_pytest.recursive", function.name)
        result: Meaning = Data(None)
        match function.body:
            case [
                *body,
                ast.Return(ast.expr() as value) | ast.Expr(ast.Yield(ast.expr() as value)),
            ]:
                self._run_block(body, frame)
                result = self._meaning(value, function.name, frame)
            case body:
                self._run_block(body, frame)
        self._depth -= 1
        return result

    def _meaning(self, node: ast.expr, name: str, frame: Frame) -> Meaning:
        """Evaluate it now. If that takes a step, its variable is called after `name`."""
        node = self._without_helper(node, frame)
        if self._script.knows(node, frame):
            return Data(self._script.value(node, frame))
        if isinstance(node, ast.Name) and node.id in frame.names:
            return frame.names[node.id]
        code = ast.unparse(self._script.rewritten(node, frame))
        if code.isidentifier():
            return Variable(code)
        variable = self._script.new_name(name)
        self._script.add(f"{variable} = {code}")
        return Variable(variable)

    def _helper_called(self, node: ast.expr, frame: Frame) -> Helper | None:
        """One that must be walked through. A plain function is defined in a step instead."""
        match node:
            case ast.Call(ast.Name(name)) if isinstance(helper := frame.names.get(name), Helper):
                if isinstance(helper.node, ast.FunctionDef) and not is_plain_function(helper, name):
                    return helper
        return None

    def _enter(self, helper: Helper, call: ast.expr, frame: Frame) -> Frame:
        assert isinstance(call, ast.Call)
        inner = self._new_frame()
        given, defaults = arguments_of(helper, call)
        for name, node in given.items():
            inner.bind(name, self._meaning(node, name, frame))
        for name, node in defaults.items():
            inner.bind(name, Data(self._script.value(node, self._new_frame())))
        return inner

    def _without_helper(self, node: ast.expr, frame: Frame) -> ast.expr:
        """The call of a helper becomes a name for what it returned."""
        helper = self._helper_called(node, frame)
        if helper is None:
            return node
        assert isinstance(helper.node, ast.FunctionDef)
        name = f"{helper.node.name}() {self._statements}.{len(frame.own)}"
        frame.bind(name, self._run_function(helper.node, self._enter(helper, node, frame)))
        return ast.Name(name, ast.Load())

    def _run_block(self, statements: list[ast.stmt], frame: Frame) -> None:
        for statement in statements:
            self._statements += 1
            if self._statements > _MAX_STATEMENTS:
                raise NotLowerable("under_pytest.many_statements", _MAX_STATEMENTS)
            self._script.line = statement.lineno
            self._run(statement, frame)

    def _run(self, statement: ast.stmt, frame: Frame) -> None:
        script = self._script
        match statement:
            case ast.Assert(condition, message):
                self._note(message, frame)
                self._assert(condition, frame)
            case ast.Expr(ast.Call() as call):
                self._call(call, frame)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, value, frame)
            case ast.AugAssign(ast.Name(name) as target, operator, value) if is_fixed(name, frame):
                self._assign(target, ast.BinOp(ast.Name(name, ast.Load()), operator, value), frame)
            case ast.For(target, series, body, []) if tests_something(statement, frame):
                for element in in_order(script.value(series, frame)):
                    for name, data in unpacked(target, element):
                        frame.bind(name, data)
                    self._run_block(body, frame)
            case ast.If(condition, body, orelse) if script.knows(condition, frame):
                self._run_block(body if script.value(condition, frame) else orelse, frame)
            case ast.With([item], body) if tests_something(item, frame):
                self._with(item, body, frame)
            case ast.Import() | ast.ImportFrom():
                frame.own |= self._top.imported(statement)
            case _ if not isinstance(statement, ast.Pass) and not is_docstring(statement):
                script.add(self._as_code([statement], frame))

    def _as_code(self, statements: list[ast.stmt], frame: Frame) -> str:
        """Statements that run in the guest as they are."""
        lines = []
        for statement in statements:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                frame.bind(statement.name, Variable(statement.name))
            else:
                self._make_variables(statement, frame)
            lines.append(ast.unparse(self._script.rewritten(statement, frame)))
        code = "\n".join(lines)
        try:
            compile(code, "<step>", "exec")
        except SyntaxError as error:  # a `return` or a `break` of the test's own
            raise NotLowerable("under_pytest.halfway", error.msg.split(" outside")[0]) from None
        return code

    def _make_variables(self, statement: ast.stmt, frame: Frame) -> None:
        """What a statement assigns becomes a variable, which starts with the value that it had."""
        for name in sorted(bound_in(statement)):
            before = frame.names.get(name)
            is_own = before == Variable(frame.variables.get(name, ""))
            if isinstance(before, Data | Variable) and not is_own:
                self._assign_in_step(ast.Name(name, ast.Store()), ast.Name(name, ast.Load()), frame)
            else:
                self._script.variable(name, frame)

    def _assign(self, target: ast.expr, value: ast.expr, frame: Frame) -> None:
        script = self._script
        is_helper = self._helper_called(value, frame)
        value = self._without_helper(value, frame)
        if script.knows(value, frame) and bound_in(target):
            for name, data in unpacked(target, script.value(value, frame)):
                frame.bind(name, data)
        elif isinstance(target, ast.Name) and isinstance(value, ast.Name) and is_helper:
            frame.bind(target.id, frame.names[value.id])
        elif isinstance(target, ast.Name) and is_message(value, frame):
            frame.bind(target.id, Unknown())  # it would hand over the answer
        else:
            self._assign_in_step(target, value, frame)

    def _assign_in_step(self, target: ast.expr, value: ast.expr, frame: Frame) -> None:
        script = self._script
        code = ast.unparse(script.rewritten(value, frame))
        for name in sorted(bound_in(target)):
            script.variable(name, frame)
        script.add(f"{ast.unparse(script.rewritten(target, frame))} = {code}")

    def _call(self, call: ast.Call, frame: Frame) -> None:
        name = framework_name(call, frame)
        if self._helper_called(call, frame):
            self._without_helper(call, frame)
        elif name in _RAISES:
            count = 2 if name.endswith("Regex") else 1
            if len(call.args) <= count:
                raise NotLowerable("under_pytest.without_with", name)
            function, *arguments = call.args[count:]
            expected = self._expected_error(ast.Call(call.func, call.args[:count], []), frame)
            self._must_raise(
                [ast.Expr(ast.Call(function, arguments, call.keywords))], expected, frame
            )
        elif name.startswith("self."):
            self._assert_method(name.removeprefix("self."), call, frame)
        elif name != "builtins.print" or not is_message(ast.JoinedStr(call.args), frame):
            self._script.add(self._as_code([ast.Expr(call)], frame))

    def _assert_method(self, method: str, call: ast.Call, frame: Frame) -> None:
        count = operands_of(method)
        options = {str(keyword.arg): keyword.value for keyword in call.keywords}
        self._note(options.pop("msg", next(iter(call.args[count:]), None)), frame)
        arguments = self._operands(call.args[:count], frame)
        if self._is_about_error(call):
            self._assert(as_condition(method, arguments), frame)
        else:
            Assertions(self._script, frame).method(method, arguments, options)

    def _operands(self, nodes: list[ast.expr], frame: Frame) -> list[ast.expr]:
        return [self._without_helper(node, frame) for node in nodes]

    def _assert(self, condition: ast.expr, frame: Frame) -> None:
        if self._caught and self._is_about_error(condition):
            self._caught.refine(condition, self._script, frame)
            return
        if isinstance(condition, ast.Compare):
            left, *others = self._operands([condition.left, *condition.comparators], frame)
            condition = ast.Compare(left, condition.ops, others)
        Assertions(self._script, frame).condition(condition)

    def _is_about_error(self, node: ast.expr) -> bool:
        return self._caught is not None and self._caught.name in free_names(node)

    def _note(self, message: ast.expr | None, frame: Frame) -> None:
        text = None
        if message and self._script.knows(message, frame):
            text = self._script.value(message, frame)
        self._messages.add(text.strip() if isinstance(text, str) else "")

    def _with(self, item: ast.withitem, body: list[ast.stmt], frame: Frame) -> None:
        context, inner = item.context_expr, frame
        match self._helper_called(context, frame):
            case Helper(ast.FunctionDef(body=[ast.Return(ast.expr() as returned)])) as helper:
                context, inner = returned, self._enter(helper, context, frame)
        name = framework_name(context, inner)
        if name == "self.subTest":
            self._run_block(body, frame)
        elif name in _RAISES and isinstance(context, ast.Call):
            self._must_raise(body, self._expected_error(context, inner), frame)
            if isinstance(item.optional_vars, ast.Name):
                frame.bind(item.optional_vars.id, Unknown())
                self._caught = raising.Caught(item.optional_vars.id, len(self._script.steps) - 1)
        else:
            raise NotLowerable("under_pytest.uses_with", ast.unparse(context).partition("(")[0])

    def _expected_error(self, call: ast.Call, frame: Frame) -> Raises:
        options = {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg != "msg"}
        patterns = call.args[1:]
        if "match" in options:
            patterns.append(options.pop("match"))
        if options or not call.args or len(patterns) > 1:
            raise NotLowerable("under_pytest.uses", ast.unparse(call))
        name = raising.class_name(call.args[0], frame)
        return raising.raises(name, *(self._script.value(each, frame) for each in patterns))

    def _must_raise(self, body: list[ast.stmt], expected: Raises, frame: Frame) -> None:
        """One step, since any of its statements may be the one that raises."""
        self._messages.add("")
        self._script.add(self._as_code(body, frame), Expect(raises=expected))


def _with_what_runs(step: Step) -> Step:
    if step.runs in CONVERSIONS:
        return replace(step, runs=as_plain(step.runs, step.code))
    if step.runs == raising.FIRST_ARGUMENT:
        return replace(step, runs=raising.with_first_argument(step.code))
    return step
