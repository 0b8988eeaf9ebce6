"""Reading a suite in TESTed's YAML format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from judge.errors import ExerciseError
from judge.formats.dodona.documents import Mapping, Part, merged
from judge.formats.dodona.resources import Resources, refusing_excess
from judge.formats.dodona.suite import Suite, storable
from judge.formats.dodona.tested import fields as tested_fields
from judge.formats.dodona.tested import terms
from judge.formats.dodona.tested.lowering import Context, Oracle, Test
from judge.formats.dodona.tested.reading import SuiteReader
from judge.formats.dodona.tested.terms import Term, Typed
from judge.formats.native.cases import with_newline
from judge.formats.yaml.nodes import compose
from judge.messages import phrase
from judge.model.expectations import Raises, Writes

_KEYS = (
    *("stdin", "arguments", "expression", "statement", "description", "files", "input_files"),
    *("stdout", "stderr", "return", "exception", "exit_code", "output_files", "file", "config"),
)
Config = dict[str, Any]


class _Tagged(Struct, frozen=True):
    tag: str
    value: Any


class _OracleMapping(Mapping):
    pass


class _Constructor(yaml.constructor.SafeConstructor):
    def mapping(self, node: yaml.Node, kind: type[Mapping] = Mapping) -> Mapping:
        assert isinstance(node, yaml.MappingNode)
        mapping = kind(self.construct_mapping(node))
        mapping.line = node.start_mark.line + 1
        return mapping

    def tagged(self, tag: str, node: yaml.Node) -> object:
        if isinstance(node, yaml.MappingNode):
            if tag == "oracle":
                return self.mapping(node, _OracleMapping)
            return _Tagged(tag, self.mapping(node))
        if isinstance(node, yaml.SequenceNode):
            return _Tagged(tag, self.construct_sequence(node))
        return _Tagged(tag, node.value)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep=True)
        except (ValueError, LookupError, AttributeError, TypeError, AssertionError):
            problem = phrase("tested.invalid_value", kind=node.tag.rpartition(":")[2])
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None


_Constructor.add_constructor("tag:yaml.org,2002:map", _Constructor.mapping)  # type: ignore[type-var]
_Constructor.add_multi_constructor("!", _Constructor.tagged)


def parse_yaml_suite(text: str, file: Path, resources: Resources) -> Suite:
    with refusing_excess(file):
        node = compose(text, file)
        try:
            document = node and _Constructor().construct_document(node)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 0
            raise ExerciseError.at(
                file, line, phrase("tested.invalid_yaml", problem=error.problem)
            ) from None
        root = Part({"tabs": document} if isinstance(document, list) else document, file, 1)
        return storable(_Reader(root, resources).suite())


class _Reader(SuiteReader):
    def __init__(self, root: Part, resources: Resources) -> None:
        super().__init__(root, resources)
        self._language = root.get("language", str, "tested")
        if self._language not in ("tested", "python"):
            raise root.error(phrase("tested.language", language=self._language))

    def suite(self) -> Suite:
        root = self._root
        if not (tabs := root.parts(root.first_of("tabs", "units"))):
            raise root.error(phrase("tested.no_tabs"))
        for tab in tabs:
            contexts = list(self._contexts(tab, _config(_config({}, root), tab)))
            self._lowering.add_tab(tab, tab.need(tab.first_of("tab", "unit"), str), contexts)
        return self._lowering.suite()

    def _contexts(self, tab: Part, config: Config) -> Iterator[Context]:
        key = tab.first_of("contexts", "cases", "testcases", "scripts")
        for part in tab.parts(key):
            if key in ("testcases", "scripts"):
                yield Context([self._test(part, config)])
            else:
                cases = part.parts(part.first_of("testcases", "script"))
                tests = [self._test(case, _config(config, part)) for case in cases]
                yield Context(tests, part.get("context", str, ""))

    def _test(self, at: Part, config: Config) -> Test:
        at.allow_only(*_KEYS)
        test = Test(at, description=tested_fields.description_of(at))
        config = _config(config, at)
        self._input(test, at)
        for file in at.parts("input_files"):
            self._file_input(test, file)
        for channel in ("stdout", "stderr"):
            if channel in at:
                setattr(test, channel, self._text(test, channel, config))
        if (key := at.first_of("output_files", "file")) in at:
            test.writes = self._output_files(test, key, config)
        if isinstance(at.data.get("exception"), dict):
            test.raises = tested_fields.exception(at.part("exception"))
        elif "exception" in at:
            test.raises = Raises(message=at.need("exception", str))
        if "exit_code" in at:
            test.exit_code = at.need("exit_code", int)
        if "return" in at:
            self._return(test, at)
        return test

    def _input(self, test: Test, at: Part) -> None:
        given = [key for key in ("expression", "statement", "stdin", "arguments") if key in at]
        if not given or given[0] in ("stdin", "arguments"):
            test.arguments = tested_fields.arguments_of(at)
            if isinstance(at.data.get("stdin"), dict):
                test.stdin = self._content(at.part("stdin"))
                self._file_input(test, at.part("stdin"))
            elif "stdin" in at:
                test.stdin = with_newline(at.need("stdin", str))
            return
        if len(given) > 1:
            raise at.error(phrase("tested.not_both", one=given[0], other=given[1]))
        if isinstance(at.data[given[0]], dict):
            test.code = tested_fields.for_python(at.part(given[0]))
        elif self._language == "python":
            test.code = at.need(given[0], str)
        else:
            test.code = terms.parse(at.need(given[0], str), at.error)
        is_statement = given[0] == "statement" and "return" not in at.data
        if is_statement or isinstance(test.code, terms.Assignment):
            test.returns = None

    def _source(self, file: Part) -> str | None:
        file.allow_only("path", "content")
        match file.data.get("content"):
            case _Tagged("path", str(path)):
                return path
            case None:
                return file.need("path", str)
        return None

    def _written(self, file: Part) -> str:
        return with_newline(file.need("content", str))

    def _text(self, test: Test, channel: str, config: Config) -> Writes:
        at = test.at
        if isinstance(at.data[channel], dict):
            spec = at.part(channel)
            if type(data := spec.data.get("data")) in (int, float, bool):
                text = tested_fields.as_text(data, at)
            else:
                text = spec.need("data", str)
        else:
            spec, text = at.inner({}, channel), at.need(channel, str)
        options = _options(spec, config, channel)
        if options.get("normalizeTrailingNewlines", bool, True):
            text = with_newline(text)
        return self._lowering.text(text, options, _oracle(spec, test))

    def _output_files(self, test: Test, key: str, config: Config) -> tuple[tuple[str, Writes], ...]:
        at = test.at
        if isinstance(at.data[key], list):
            spec = at.inner({"data": at.data[key]}, key)
        else:
            spec = at.part(key)
        if "content" in spec:
            text = self._resources.text(spec.need("content", str), spec.error)
            expected = [(spec.need("location", str), text)]
        else:
            spec.need("data", list)
            expected = [(f.need("path", str), self._content(f)) for f in spec.parts("data")]
        return self._lowering.files(expected, _options(spec, config, key), _oracle(spec, test))

    def _return(self, test: Test, at: Part) -> None:
        if test.returns is None:
            raise at.error(phrase("tested.assignment_returns"))
        written, oracle = at.data["return"], None
        if isinstance(written, _OracleMapping):
            spec = at.part("return")
            if spec.data.get("oracle") == "specific_check":
                self._lowering.specific_check(test, spec)
                return
            if "value" not in spec.data:
                raise spec.error(phrase("yaml.key_missing", key="value"))
            written, oracle = spec.data["value"], _oracle(spec, test)
        test.returns = self._lowering.returns(at, _value(written, at), oracle)


def _config(outer: Config, level: Part) -> Config:
    return merged(outer, level.part("config").data)


def _options(spec: Part, config: Config, channel: str) -> Part:
    inherited = spec.inner(config, "config").part(channel)
    return spec.inner(merged(inherited.data, spec.part("config").data), "config")


def _oracle(spec: Part, test: Test) -> Oracle | None:
    kind = spec.get("oracle", str, "builtin")
    if kind == "builtin":
        return None
    if kind != "custom_check":
        raise spec.error(phrase("tested.oracle", kind=kind))
    arguments = [_value(argument, spec) for argument in spec.get("arguments", list, [])]
    name = spec.get("name", str, "evaluate")
    languages = spec.get("languages", list, [])
    return Oracle(spec, spec.need("file", str), name, arguments, languages, test.files)


def _value(written: object, at: Part) -> Term:
    match written:
        case _Tagged("expression", str(code)):
            return terms.parse(code, at.error)
        case _Tagged(kind, str(text)) if terms.FAMILIES.get(kind) in ("integer", "real"):
            return terms.number(kind, text, at.error)
        case _Tagged(kind, str(text)) if terms.FAMILIES.get(kind) in ("boolean", "nothing"):
            return Typed(kind, bool(text) if kind == "boolean" else None)
        case _Tagged(kind, inner):
            return terms.cast(kind, _value(inner, at), at.error)
        case list():
            return Typed("sequence", [_value(item, at) for item in written])
        case set():
            return Typed("set", [_value(item, at) for item in sorted(written, key=repr)])
        case dict():
            return Typed("map", [_value(part, at) for pair in written.items() for part in pair])
    return terms.scalar(written, at.error)
