"""Pythia's `<DEFINITION>` and `<OUTPUTPROCESSOR>`: other ways to judge an example."""

import ast
import builtins
from textwrap import dedent

from msgspec import Struct

from judge.formats.dodona.harness.pythia import PLAIN_PROCESSORS
from judge.formats.dodona.pythia.language import Translation
from judge.formats.dodona.pythia.out_file import Tag
from judge.formats.dodona.pythia.transcript import Example
from judge.formats.dodona.python_code import bound_names, constants_in, parsed, read_names
from judge.formats.yaml.records import literal
from judge.messages import phrase
from judge.messages.suggestions import suggestion

_OPTIONS = ("expected_type", "expected_types", "precision")
_ON_RETURN = {"checkReturnValue", "checkReturnType", "evaluateReturn"}
_DECIDING = {*_ON_RETURN, "checkStdout"}
_MAX_REPEATS = 1000


class Processing(Struct):
    """What the processors of one example ask for."""

    precision: int = 2
    files: list[tuple[Tag, list[object], dict[str, object]]] = []
    """The arguments of each FileContentChecker."""
    definition: str = ""
    on_return: list[str] = []
    """The calls that make the teacher's own processors of the result. Each must accept it."""
    on_stdout: list[str] = []
    repeats: int = 0
    """How often those may run the statement again."""
    types: str = ""
    """The types that the result may have, where they are spelt out and Python's own."""
    for_types: str = ""
    """The call of the processor that does so."""


class Processors:
    """Follows a transcript from top to bottom."""

    def __init__(self, words: Translation) -> None:
        self._words = words
        self._classes: dict[str, ast.ClassDef] = {}
        self._definitions: dict[str, None] = {}
        self._sticky: list[Tag] = []

    def define(self, tag: Tag) -> list[ast.stmt]:
        """Returns what is no processor, and so may be meant for the tests themselves."""
        others = []
        for statement in parsed(dedent(tag.body or ""), tag.error).body:
            if isinstance(statement, ast.ClassDef) and self._is_processor(statement):
                self._classes[statement.name] = statement
            else:
                others.append(statement)
            code = ast.unparse(statement)
            self._definitions.pop(code, None)  # one that is repeated moves to the end
            self._definitions[code] = None
        return others

    def _is_processor(self, definition: ast.ClassDef) -> bool:
        known = (*PLAIN_PROCESSORS, "BasicProcessor", "FileContentChecker", *self._classes)
        return any(ast.unparse(base) in known for base in definition.bases)

    def processing(self, example: Example) -> Processing:
        own = example.tagged("OUTPUTPROCESSOR")
        if "CLEARSTICKY" in example.flags:
            self._sticky = []
        tags = own if "NOSTICKY" in example.flags else self._sticky + own
        self._sticky += [tag for tag in own if "sticky" in tag.attributes]
        processing = Processing()
        for tag in tags:
            self._apply(tag, processing)
        if own_calls := "\n".join([*processing.on_return, *processing.on_stdout]):
            processing.definition = self._needed_for(own_calls)
            processing.repeats = _repeats(f"{processing.definition}\n{own_calls}")
        return processing

    def _apply(self, tag: Tag, processing: Processing) -> None:
        code = self._words.code((tag.body or "").strip())
        match parsed(code, tag.error).body:
            case [ast.Expr(ast.Call(ast.Name(name), arguments, keywords))]:
                options = {str(k.arg): literal(ast.unparse(k.value))[1] for k in keywords}
            case _:
                message = phrase("pythia.one_call")
                raise tag.error(message)
        if name == "FileContentChecker":
            processing.files.append((tag, [literal(ast.unparse(a))[1] for a in arguments], options))
            return
        methods = self._methods(name, tag)
        if "precision" in options:
            if not isinstance(precision := options["precision"], int) or abs(precision) > 300:
                raise tag.error(phrase("pythia.precision"))
            processing.precision = precision
        unknown = sorted(options.keys() - _OPTIONS)
        if unknown and name in PLAIN_PROCESSORS and name != "ImageRenderer":
            advice = suggestion(unknown[0], _OPTIONS)
            raise tag.error(phrase("pythia.option", unknown=unknown[0], name=name, advice=advice))
        if methods & _ON_RETURN:
            processing.on_return.append(code)
        if "checkStdout" in methods:
            processing.on_stdout.append(code)
        for word in keywords:
            are_builtins = all(hasattr(builtins, each) for each in read_names(word.value))
            if word.arg in ("expected_type", "expected_types") and are_builtins:
                processing.types = ast.unparse(word.value)
                given = f"{word.arg}={processing.types}, precision={processing.precision}"
                processing.for_types = f"OutputProcessor({given})"

    def _methods(self, name: str, tag: Tag) -> set[str]:
        """Those that a teacher wrote, in the class and its bases."""
        methods: set[str] = set()
        pending, seen = [name], set(PLAIN_PROCESSORS)
        while pending:
            if (current := pending.pop()) in seen:
                continue
            seen.add(current)
            if current not in self._classes:
                raise tag.error(phrase("pythia.processor", name=current))
            definition = self._classes[current]
            methods |= {part.name for part in definition.body if isinstance(part, ast.FunctionDef)}
            called = {n.attr for n in ast.walk(definition) if isinstance(n, ast.Attribute)}
            for method in sorted(methods - _DECIDING):
                # Pythia's own hooks are in camel case, or start with `process_`.
                is_helper = method in called and method == method.lower()
                may_decide = method.startswith(("evaluate", "check")) and not is_helper
                if may_decide or method.startswith("process_"):
                    raise tag.error(phrase("pythia.method", method=method, processor=current))
            if "setStatus" in called and not methods & _DECIDING:
                raise tag.error(phrase("pythia.set_status", processor=current))
            pending += map(ast.unparse, definition.bases)
        return methods

    def _needed_for(self, code: str) -> str:
        """The definitions that the code uses, directly or through another, in their order."""
        needed, chosen = read_names(ast.parse(code)), []
        definitions = [(text, ast.parse(text)) for text in self._definitions]
        for text, tree in definitions[::-1] * 2:  # twice, for a name that is defined further down
            if text not in chosen and bound_names(tree) & needed:
                chosen.append(text)
                needed |= read_names(tree)
        return "\n".join(text for text, _ in definitions if text in chosen)


def _repeats(code: str) -> int:
    """A check runs apart from the student's process, so its repeats are made beforehand."""
    if "executeStatement" not in code:
        return 0
    # How often the teacher's loop runs is not known, but it is likely a number in its code.
    numbers = [n for n in constants_in(ast.parse(code)) if type(n) is int and n <= _MAX_REPEATS]
    return max([20, *numbers])
