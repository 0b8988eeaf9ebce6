"""Reading a suite in TESTed's JSON format, with its older spellings."""

from pathlib import Path

from judge.formats.dodona.documents import Part, parse_json
from judge.formats.dodona.resources import Resources, refusing_excess
from judge.formats.dodona.suite import Suite, storable
from judge.formats.dodona.tested import fields as tested_fields
from judge.formats.dodona.tested import terms
from judge.formats.dodona.tested.lowering import Context, Oracle, Test
from judge.formats.dodona.tested.reading import SuiteReader
from judge.formats.dodona.tested.terms import Assignment, Member, Term, Typed, Variable
from judge.formats.native.cases import NOTHING_WRITTEN
from judge.messages import phrase
from judge.model.expectations import Writes

_CHANNELS = ("stdout", "stderr", "file", "exception", "result", "exit_code")
_FOR_DISPLAY = ("line_comment", "link_files", "essential")
_DATA: dict[str, type] = {"text": str, "boolean": bool}


def parse_json_suite(text: str, file: Path, resources: Resources) -> Suite:
    with refusing_excess(file):
        return storable(_Reader(Part(parse_json(text, file), file), resources).suite())


class _Reader(SuiteReader):
    def suite(self) -> Suite:
        if not (tabs := self._root.parts("tabs")):
            raise self._root.error(phrase("tested.no_tabs"))
        for tab in tabs:
            contexts = [self._context(context) for context in tab.parts("contexts")]
            for run in tab.parts("runs"):
                if run.part("run").part("input").get("main_call", bool, False):
                    contexts.append(Context([self._test(run.part("run"))]))
                contexts += [self._context(context) for context in run.parts("contexts")]
            self._lowering.add_tab(tab, tab.need("name", str), contexts)
        return self._lowering.suite()

    def _context(self, at: Part) -> Context:
        at.allow_only("testcases", "before", "after", "description", "link_files")
        before, after = (at.part(key).part("python") for key in ("before", "after"))
        return Context(
            [self._test(case) for case in at.parts("testcases")],
            tested_fields.description_of(at),
            self._content(before) if before.data else "",
            self._content(after) if after.data else "",
        )

    def _test(self, at: Part) -> Test:
        at.allow_only("input", "output", "description", "input_files", *_FOR_DISPLAY)
        test = Test(at, description=tested_fields.description_of(at))
        self._input(test, at)
        for file in at.parts("input_files"):
            self._file_input(test, file)
        output = at.part("output")
        output.allow_only(*_CHANNELS)
        test.stdout, test.stderr = (self._text(test, output, key) for key in ("stdout", "stderr"))
        if spec := _channel(output, "file"):
            test.writes = self._files(test, spec)
        if spec := _channel(output, "exception"):
            if _is_specific(spec):
                test.raises = self._lowering.exception_check(_oracle_of(spec))
            else:
                test.raises = tested_fields.exception(spec.part("exception"))
        elif output.data.get("exception") == "ignored":
            test.raises = self._lowering.any_exception()
        if spec := _channel(output, "exit_code"):
            test.exit_code = spec.get("value", int, 0)
        elif output.data.get("exit_code") == "none":
            test.exit_code = 0
        if spec := _channel(output, "result"):
            self._result(test, spec)
        elif output.data.get("result") == "ignored":
            test.returns = None
        return test

    def _input(self, test: Test, at: Part) -> None:
        if isinstance(at.data.get("input"), str):
            test.code = _term(at.data["input"], at)
            return
        at.need("input", dict)
        given = at.part("input")
        if "literals" in given:
            test.code = tested_fields.for_python(given.part("literals"))
        elif "type" in given or "expression" in given:
            test.code = _term(given.data, given)
        else:
            given.allow_only("stdin", "arguments", "main_call")
            test.arguments = tested_fields.arguments_of(given)
            if stdin := _channel(given, "stdin"):
                test.stdin = self._content(stdin)
                self._file_input(test, stdin)
        if isinstance(test.code, Assignment) or given.data.get("type") == "statement":
            test.returns = None

    def _source(self, file: Part) -> str | None:
        if isinstance(file.data.get("content"), dict):
            return file.part("content").need("path", str)
        if file.data.get("type") == "file":
            return file.need("data", str)
        return None

    def _written(self, file: Part) -> str:
        return str(file.need(file.first_of("data", "content"), object))

    def _text(self, test: Test, output: Part, channel: str) -> Writes | None:
        if spec := _channel(output, channel):
            options = _oracle_of(spec).part("options")
            return self._lowering.text(self._content(spec), options, _custom(spec, test))
        if output.data.get(channel) == "ignored":
            return None
        return NOTHING_WRITTEN

    def _files(self, test: Test, spec: Part) -> tuple[tuple[str, Writes], ...]:
        if "expected_path" in spec:
            text = self._resources.text(spec.need("expected_path", str), spec.error)
            expected = [(spec.need("actual_path", str), text)]
        else:
            spec.need("files", list)
            expected = [(f.need("path", str), self._content(f)) for f in spec.parts("files")]
        return self._lowering.files(expected, _oracle_of(spec).part("options"), _custom(spec, test))

    def _result(self, test: Test, spec: Part) -> None:
        if test.returns is None:
            raise spec.error(phrase("tested.statement_returns"))
        if _is_specific(spec):
            self._lowering.specific_check(test, _oracle_of(spec))
        else:
            value = _term(spec.need("value", dict), spec)
            test.returns = self._lowering.returns(spec, value, _custom(spec, test))


def _channel(holder: Part, key: str) -> Part | None:
    """What is specified for it, unless that is one of the words that stand for a default."""
    if holder.data.get(key) in (None, "none", "ignored"):
        return None
    return holder.part(key)


def _oracle_of(spec: Part) -> Part:
    return spec.part(spec.first_of("oracle", "evaluator"))


def _is_specific(spec: Part) -> bool:
    return any(key in _oracle_of(spec) for key in ("functions", "evaluators"))


def _custom(spec: Part, test: Test) -> Oracle | None:
    oracle = _oracle_of(spec)
    kind = oracle.get("type", str, "custom_check" if "function" in oracle else "builtin")
    if kind == "builtin":
        return None
    if kind not in ("programmed", "custom_check"):
        raise oracle.error(phrase("tested.json_oracle", kind=kind))
    if (language := oracle.get("language", str, "python")) != "python":
        raise oracle.error(phrase("tested.check_language", language=language))
    function = oracle.part("function")
    return Oracle(
        oracle,
        function.need("file", str),
        function.get("name", str, "evaluate"),
        [_term(argument, oracle) for argument in oracle.get("arguments", list, [])],
        oracle.get("languages", list, []),
        test.files,
    )


def _term(written: object, outer: Part) -> Term:
    if isinstance(written, str):
        return Variable(terms.identifier(written, outer.error))
    at = Part(written, outer.file, path=outer.path)
    if "expression" in at:
        target = _term(at.data.get(at.first_of("variable", "property")), at)
        if not isinstance(target, Variable | Member):
            raise at.error(phrase("tested.assignment"))
        return Assignment(target, _term(at.data["expression"], at))
    kind = at.need("type", str)
    if kind in ("function", "constructor", "property"):
        return _member(at, kind)
    family = terms.FAMILIES.get(kind)
    if family is None:
        raise at.error(phrase("tested.type", kind=kind))
    if family in ("integer", "real"):
        return terms.number(kind, at.data.get("data"), at.error)
    if family == "sequence":
        return Typed(kind, [_term(item, at) for item in at.need("data", list)])
    if family == "map":
        parts = (pair.data.get(side) for pair in at.parts("data") for side in ("key", "value"))
        return Typed(kind, [_term(part, at) for part in parts])
    if family == "nothing":
        return Typed(kind, None)
    return Typed(kind, at.need("data", _DATA[family]))


def _member(at: Part, kind: str) -> Member:
    name = terms.identifier(at.need("name", str), at.error)
    owner = _term(at.data["namespace"], at) if "namespace" in at else None
    if kind == "constructor":
        name = terms.class_name(name)
    if kind == "property":  # without an owner, it is a constant of the submission
        return Member(name if owner else name.upper(), owner)
    arguments = []
    for argument in at.get("arguments", list, []):
        word = ""
        if isinstance(argument, dict) and "value" in argument:
            word = terms.identifier(at.inner(argument, "arguments").need("name", str), at.error)
            argument = argument["value"]
        arguments.append((word, _term(argument, at)))
    return Member(name, owner, arguments)
