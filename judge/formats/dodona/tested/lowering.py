"""Lowering TESTed's tests to scenarios, by its rules. Its YAML and JSON readers share this."""

import ast
import builtins
import os
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.formats.dodona import harness
from judge.formats.dodona.documents import Part
from judge.formats.dodona.python_code import bound_names, parsed, read_names
from judge.formats.dodona.resources import Resources, relative_path
from judge.formats.dodona.suite import SELF_JUDGED, Suite, group
from judge.formats.dodona.tested import terms
from judge.formats.dodona.tested.fields import text_rules
from judge.formats.dodona.tested.terms import Assignment, Member, Term, Variable
from judge.formats.native.cases import CHECKS, NOTHING_WRITTEN
from judge.messages import phrase
from judge.model.compat import Compat
from judge.model.expectations import Check, Expect, Raises, Returns, Tolerance, Writes
from judge.model.scenarios import Case, Group, Scenario, Step
from judge.model.values import NONE
from judge.source import parsing

_CLOSE = Tolerance(relative=1e-9, absolute=0.0)
_FILE_WORK = r"\bopen\(|\.write|\.to_csv\(|sqlite3|shutil|mkdir|makedirs"
_IN_SCOPE = {
    "sys": "import sys",
    "importlib": "import importlib",
    "builtins": "import builtins",
    "Decimal": "from decimal import Decimal",
}
"""What TESTed's test code has imported."""


class Test(Struct):
    """A test case. It starts with what TESTed expects of a channel that is not mentioned."""

    at: Part
    code: Term | str | None = None
    """Text is plain Python. Without code, the file runs as a program."""
    description: str = ""
    stdin: str | None = None
    arguments: tuple[str, ...] = ()
    files: dict[str, str] = {}
    returns: Returns | None = Returns((NONE,))
    raises: Raises | None = None
    stdout: Writes | None = NOTHING_WRITTEN
    stderr: Writes | None = NOTHING_WRITTEN
    writes: tuple[tuple[str, Writes], ...] = ()
    exit_code: int | None = None
    wrapped: tuple[str, str] = ("", "")
    """Python around the code, for a check that runs beside the submission."""


class Context(Struct):
    tests: list[Test]
    name: str = ""
    before: str = ""
    after: str = ""


class Oracle(Struct):
    """A custom check."""

    at: Part
    file: str
    name: str
    arguments: list[Term]
    languages: list[str] | None
    inputs: dict[str, str]
    """The files that its test case puts in place."""


class Lowering:
    def __init__(self, file: Path, resources: Resources, namespace: str) -> None:
        self.file, self.resources, self._namespace = file, resources, namespace
        self._groups: list[Group] = []
        self._process = _Process()

    def suite(self) -> Suite:
        name = self._namespace
        compat = Compat(
            program_name=name, module_name=name, load_output_counts=True, long_numbers=True
        )
        return Suite(tuple(self._groups), compat)

    def add_tab(self, at: Part, name: str, contexts: list[Context]) -> None:
        if not contexts or not all(context.tests for context in contexts):
            raise at.error(phrase("tested.empty_tab", name=name))
        # TESTed goes on from tab to tab. But a failure is best explained from a fresh start.
        if not (self._process.has_files or re.search(_FILE_WORK, self.resources.solution)):
            self._process = _Process()
        cases = []
        for context in contexts:
            scenario = self._scenario(context)
            if self._process.can_run(context):
                scenario = replace(scenario, follows="reloaded")
            else:
                self._process = _Process()
            self._process.add(context)
            first, title = context.tests[0], context.name
            if not title and len(context.tests) == 1:
                title = first.description
            file = os.path.relpath(self.file, self.resources.folder.parent).replace(os.sep, "/")
            cases.append(Case((scenario,), " ".join(title.split()), file=file, line=first.at.line))
        self._groups.append(group(name, cases, self._groups, at.line))

    def _scenario(self, context: Context) -> Scenario:
        variables: set[str] = set()
        steps: list[Step] = []
        at = context.tests[0].at
        before = self._block(context.before, at, variables)
        for test in context.tests:
            if test.code is None and steps:
                raise test.at.error(phrase("tested.program_first"))
            steps.append(self._step(test, variables))
        # TESTed puts all the files of a context in place before it starts.
        files = {name: text for test in context.tests for name, text in test.files.items()}
        steps[0] = replace(steps[0], files=tuple(files.items()))
        # And it reads the files that were written when the context is over.
        written = tuple(dict(each for test in context.tests for each in test.writes).items())
        steps[-1] = replace(steps[-1], expect=replace(steps[-1].expect, files=written))
        if after := self._block(context.after, at, variables):
            quiet = Expect(stdout=NOTHING_WRITTEN, stderr=NOTHING_WRITTEN)
            steps.append(Step(after, quiet, shown=False, line=at.line))
        return Scenario(tuple(steps), setup=before)

    def _block(self, code: str, at: Part, variables: set[str]) -> str:
        if not code.strip():
            return ""
        code = _unindented(code, depth=1)
        return "\n".join([*self._prelude(parsed(code, at.error), variables), code])

    def _step(self, test: Test, variables: set[str]) -> Step:
        returns = test.returns
        # A test that raises or exits gives no value, and TESTed takes no value for None.
        may_end = test.raises or test.exit_code is not None
        if test.code is None or (may_end and _is_none(returns)):
            returns = None
        expect = Expect(returns, test.raises, test.stdout, test.stderr, exit_code=test.exit_code)
        if test.code is None:
            return Step("", expect, "program", test.stdin or "", test.arguments, line=test.at.line)
        if isinstance(test.code, str):
            shown = runs = _unindented(test.code.strip(), depth=2)
            prelude = self._prelude(parsed(shown, test.at.error), variables)
        else:
            shown = terms.python(test.code)
            runs = self._qualified(test.code, variables)
            prelude = [_IN_SCOPE["Decimal"]] if "Decimal('" in runs else []
        runs = "\n".join([*prelude, runs.join(test.wrapped)])
        parsed(runs, test.at.error)
        return Step(shown, expect, line=test.at.line, runs="" if runs == shown else runs)

    def _qualified(self, term: Term, variables: set[str]) -> str:
        """A call is the submission's own, even when a builtin or a variable has that name."""

        def spell(named: Variable | Member) -> str:
            name = named.name
            if isinstance(named, Variable):
                if name == self._namespace and name not in variables:
                    return "submission"
            elif name in variables or hasattr(builtins, name) or named.arguments is None:
                return f"submission.{name}"
            return name

        code = terms.python(term, spell)
        if isinstance(term, Assignment) and isinstance(term.target, Variable):
            variables.add(term.target.name)
        return code

    def _prelude(self, tree: ast.Module, variables: set[str]) -> list[str]:
        """Plain Python sees the real builtins, whatever the student has defined."""
        free = sorted(read_names(tree) - variables)
        variables |= bound_names(tree)
        lines = [_IN_SCOPE[name] for name in free if name in _IN_SCOPE]
        if own := [name for name in free if callable(getattr(builtins, name, None))]:
            lines.append(f"from builtins import {', '.join(own)}")
        if self._namespace in free and self._namespace != "submission":
            lines.append(f"{self._namespace} = submission")
        return lines

    def returns(self, at: Part, value: Term, oracle: Oracle | None = None) -> Returns:
        check = self.check(oracle) if oracle else None
        return Returns((terms.expected_value(value, at.error),), tolerance=_CLOSE, check=check)

    def text(self, text: str, options: Part, oracle: Oracle | None) -> Writes:
        if oracle:
            return Writes((text,), check=self.check(oracle))
        return Writes((text,), text_rules(options))

    def files(
        self, expected: list[tuple[str, str]], options: Part, oracle: Oracle | None
    ) -> tuple[tuple[str, Writes], ...]:
        expected = [(relative_path(name, options.error), text) for name, text in expected]
        if oracle and expected:  # it is asked once, with all the contents and all the names
            names, texts = (list(side) for side in zip(*expected, strict=True))
            check = self.check(oracle, f"{texts!r}, {names!r}")
            return ((names[0], Writes((texts[0],), check=check)),)
        mode, rules = options.get("mode", str, "full"), text_rules(options)
        if mode not in ("full", "line"):
            raise options.error(phrase("tested.mode", mode=mode))
        if mode == "line":
            bare = options.get("stripNewlines", bool, False)
            by_line = replace(rules.compat, by_line="without_ends" if bare else "with_ends")
            rules = replace(rules, compat=by_line)
        return tuple((name, Writes((text,), rules)) for name, text in expected)

    def check(self, oracle: Oracle, sides: str = "expected, actual") -> Check:
        refuse = oracle.at.error
        if oracle.languages and "python" not in oracle.languages:
            raise refuse(phrase("tested.check_for_others"))
        self._check_source(oracle.at, oracle.file, oracle.name)
        code = self.resources.show_to_checks(oracle.file, refuse, suite=self.file)
        for argument in oracle.arguments:
            terms.expected_value(argument, refuse)
        arguments = terms.python(terms.Typed("list", oracle.arguments))
        arguments = arguments.replace("Decimal('", "__import__('decimal').Decimal('")
        parts = [repr(relative_path(oracle.file, refuse)), repr(oracle.name), arguments, sides]
        parts.append("submitted_source")
        if "execution_directory" in code:
            inputs = f"{oracle.inputs!r} | " if oracle.inputs else ""
            parts.append(f"{inputs}written_files")
        parts.append(f"language={self.resources.language!r}")
        if oracle.languages:
            parts.append("tells_path=True")
        call = f"custom_check({', '.join(parts)})"
        parsed(call, refuse)
        return Check(CHECKS, call)

    def specific_check(self, test: Test, oracle: Part) -> None:
        function, arguments = self._specific(oracle)
        prelude = self._prelude(parsed(f"[0{arguments}]", oracle.error), set())
        load = "\n".join([*prelude, f"exec({harness.source('tested')!r}, __harness__ := {{}})"])
        test.wrapped = f"{load}\n__harness__['specific_check']({function}, (\n", f"\n){arguments})"
        test.returns = Returns((), check=SELF_JUDGED)

    def exception_check(self, oracle: Part) -> Raises:
        function, arguments = self._specific(oracle)
        call = f"exception_check({function}, actual{arguments})"
        parsed(call, oracle.error)
        return Raises(check=Check(CHECKS, call))

    def any_exception(self) -> Raises:
        self.resources.use_harness("tested")
        return Raises(check=Check(CHECKS, "(True)"))

    def _specific(self, oracle: Part) -> tuple[str, str]:
        """As arguments in Python: its source and name, and what it gets after the value."""
        function = oracle.part(oracle.first_of("functions", "evaluators")).part("python")
        if not function.data:
            raise oracle.error(phrase("tested.no_python_check"))
        name = function.get("name", str, "evaluate")
        code = self._check_source(oracle, function.need("file", str), name)
        arguments = oracle.part("arguments").get("python", list, [])
        return f"{code!r}, {name!r}", "".join(f", {each}" for each in arguments)

    def _check_source(self, at: Part, file: str, name: str) -> str:
        self.resources.use_harness("tested")
        code = self.resources.text(file, at.error)
        if name not in code:
            raise at.error(phrase("tested.no_function", file=file, name=name))
        parsed(code, lambda why: at.error(f"evaluation/{file}: {why}"))
        return code


class _Process:
    """The contexts that TESTed runs in one process and one folder.

    To save time, TESTed puts consecutive contexts in one process, and loads the submission again
    for each. Teachers' suites have come to rely on that: a context reads a file that an earlier
    one wrote. So the same contexts must share a process here. A new one starts after a context
    that tests its exit code, and at one that has stdin, needs other contents in an input file, or
    expects an output file that an earlier context expects too.
    """

    def __init__(self) -> None:
        self._is_open = False
        self._inputs: dict[str, str] = {}
        self._outputs: set[str] = set()

    @property
    def has_files(self) -> bool:
        return bool(self._inputs or self._outputs)

    def can_run(self, context: Context) -> bool:
        return self._is_open and not any(
            test.stdin is not None
            or any(self._inputs.get(name, text) != text for name, text in test.files.items())
            or any(name in self._outputs for name, _ in test.writes)
            for test in context.tests
        )

    def add(self, context: Context) -> None:
        self._is_open = context.tests[-1].exit_code is None
        for test in context.tests:
            self._inputs |= test.files
            self._outputs.update(name for name, _ in test.writes)


def _is_none(returns: Returns | None) -> bool:
    return returns is not None and returns.options == (NONE,) and not returns.check


def _unindented(code: str, depth: int) -> str:
    """TESTed pastes code so deep, indenting only its first line; teachers indent the rest."""
    with suppress(SyntaxError, ValueError):
        parsing.parse(code)
        return code
    with suppress(SyntaxError, ValueError):
        match parsing.parse(f"if True:\n{'    ' * depth}{code}").body:
            case [ast.If(body=body, orelse=[])]:
                return "\n".join(map(ast.unparse, body))
    return code
