"""Pythia's doctest mode: all the examples of `N.in` run in one scope, in order."""

import ast
import os
import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from judge.files.text import decode_text
from judge.formats.dodona.pythia.expected import echoing, expecting
from judge.formats.dodona.pythia.language import Translation, codes
from judge.formats.dodona.pythia.out_file import OutFile, Tag
from judge.formats.dodona.pythia.processors import Processing, Processors
from judge.formats.dodona.pythia.transcript import Example
from judge.formats.dodona.python_code import bound_names, constants_in, parsed, read_names
from judge.formats.dodona.resources import WORKDIR, Resources, relative_path
from judge.messages import phrase
from judge.model.expectations import Expect, Returns, TextRules, Writes
from judge.model.scenarios import Case, Scenario, Step
from judge.model.values import NONE, value_of

_CHANNELS = ("return", "stdout", "stdout return", "return stdout")
_FILE_NAME = re.compile(r"[\w/-][\w./-]*\.\w{2,4}")
_RANDOM_STATE = "random state"
"""Not a name in Python, but the examples after a seed depend on it all the same."""


class _Entry(Struct):
    step: Step
    opens_context: bool
    reads: set[str]
    binds: set[str]
    is_import: bool
    sources: list[int] = []
    """The entries that it needs. Those before its own case are imports, which are repeated."""


def doctest_cases(
    examples: list[Example], out: OutFile, resources: Resources, words: Translation
) -> list[Case]:
    """A case for each run of examples, and a hidden one that judges those marked NOSHOW."""
    entries = list(_Lowering(out, resources, words).entries(examples))
    file = f"evaluation/{examples[0].file.name}"
    cases: list[Case] = []
    for steps in _independent_runs(entries):
        visible = tuple(step if step.shown else _unjudged(step) for step in steps)
        scenario = Scenario(visible, follows="directly" if cases else "")
        cases.append(Case((scenario,), file=file, line=steps[0].line))
    steps = [entry.step for entry in entries]
    if secrets := [i for i, step in enumerate(steps) if not step.shown and step != _unjudged(step)]:
        scenario = Scenario(tuple(map(_for_hidden_case, steps[: secrets[-1] + 1])))
        cases.append(Case((scenario,), hidden=True, file=file, line=steps[secrets[0]].line))
    return cases


def _for_hidden_case(step: Step) -> Step:
    if step.shown:  # it is judged in its own case
        return _unjudged(step)
    return replace(step, shown=True)


def _unjudged(step: Step) -> Step:
    """It still runs, for what it leaves behind. An example without an answer keeps no secret."""
    expect = step.expect
    if expect.raises:
        return replace(step, expect=Expect(raises=replace(expect.raises, message=None)))
    returns = expect.returns and any(each != NONE for each in expect.returns.options)
    prints = expect.stdout and any(expect.stdout.options)
    if returns or prints or expect.files:
        return replace(step, expect=Expect())
    return step


def _independent_runs(entries: list[_Entry]) -> Iterator[list[Step]]:
    """Cut where no later example needs an earlier one, so that a failure reads on its own.

    Pythia runs a whole file in one scope. As one case, the report of a failure in the fiftieth
    example would show the forty-nine before it. But a cut in the wrong place shows a transcript
    that uses a variable which it never sets.

    So every example that opens a context starts a run for the time being. When an example reads
    a name that was last bound before the start of its run, the starts in between are taken back.
    An import ties no runs together: it is repeated at the top of each run that needs it, and it
    never ends a run.
    """
    starts: list[int] = []
    last_bound: dict[str, int] = {}
    for index, entry in enumerate(entries):
        if index == 0 or (entry.opens_context and entry.step.shown):
            starts.append(index)
        sources = [last_bound[name] for name in entry.reads if name in last_bound]
        earliest = min((i for i in sources if not entries[i].is_import), default=index)
        while starts[-1] > earliest or (len(starts) > 1 and entries[starts[-1] - 1].is_import):
            starts.pop()
        entry.sources = sources
        last_bound |= dict.fromkeys(entry.binds, index)
    for start, end in pairwise([*starts, len(entries)]):
        imports = sorted({i for entry in entries[start:end] for i in entry.sources if i < start})
        yield [entries[index].step for index in (*imports, *range(start, end))]


class _Lowering:
    def __init__(self, out: OutFile, resources: Resources, words: Translation) -> None:
        self._out, self._resources, self._words = out, resources, words
        self._processors = Processors(words)
        self._independent = out.flag("independent examples", True)
        self._channels = set(out.choice("used output channel", *_CHANNELS).upper().split())
        self._selection = ""
        solution = resources.solution
        self._never_prints = "return" in solution and not re.search("print|stdout", solution)

    def entries(self, examples: list[Example]) -> Iterator[_Entry]:
        used: set[str] = set()
        for example in examples:
            used.update(re.findall(r"\w+", example.code + example.want))
        shared = [tag for tag in self._out.tags if tag.name == "DEFINITION"]
        for example in [Example("", self._out.file, 0, tags=shared), *examples]:
            opens = self._independent or "NEWCONTEXT" in example.flags
            steps = [s for tag in example.tagged("DEFINITION") for s in self._defined(tag, used)]
            processing = self._processors.processing(example)
            if (words := self._words_for(example)) is not None:
                steps += [s for tag in example.tagged("NAMESPACE") for s in _required(tag, words)]
                steps += self._steps(example, processing, words)
            for step in steps:
                yield _entry(step, opens)
                opens = False

    def _defined(self, tag: Tag, used: set[str]) -> list[Step]:
        """What only a processor needs stays out of the student's process."""
        others = ast.Module(self._processors.define(tag), [])
        has_call = any(isinstance(statement, ast.Expr) for statement in others.body)
        targets = (t for s in others.body if isinstance(s, ast.Assign) for t in s.targets)
        sets_attribute = any(isinstance(target, ast.Attribute) for target in targets)
        if not (has_call or sets_attribute or bound_names(others) & used):
            return []
        return [Step(self._words.code(ast.unparse(others)), shown=False, line=tag.line)]

    def _words_for(self, example: Example) -> Translation | None:
        """None when the example is for other languages."""
        selection = self._selection
        for tag in example.tagged("LANGUAGE"):
            if not (tag.body or "").strip():
                selection = " ".join(codes(tag))
                if tag.need("code").startswith("!"):  # all languages but these
                    selection = f"!{selection}"
                if "sticky" in tag.attributes:
                    self._selection = selection
        if selection == "!":
            return Translation(self._words.language, [])
        is_listed = self._words.language in selection.lstrip("!").split()
        if not selection or is_listed != selection.startswith("!"):
            return self._words
        return None

    def _steps(self, example: Example, processing: Processing, words: Translation) -> list[Step]:
        code = words.code(example.code)
        if example.flags & {"NOEXEC", "SKIP"} or not parsed(code, example.error).body:
            return []
        given, wanted = self._files(example, words)
        step = Step(code, shown="NOSHOW" not in example.flags, line=example.line)
        channels = example.flags & {"STDOUT", "RETURN"} or self._channels
        step = expecting(step, example, channels, processing, words)
        if channels == {"STDOUT"} and self._never_prints and not step.expect.raises:
            step = echoing(step)
        parsed(step.runs, example.error)
        files = tuple(
            self._file_check(*arguments, wanted | given) for arguments in processing.files
        )
        for name, _ in files:  # a file that is to be written must not be there already
            given.pop(name, None)
        return [replace(step, files=tuple(given.items()), expect=replace(step.expect, files=files))]

    def _files(self, example: Example, words: Translation) -> tuple[dict[str, str], dict[str, str]]:
        """The files to put in place, and the contents that are only there to compare with."""
        given: dict[str, str] = {}
        wanted: dict[str, str] = {}
        for tag in example.tagged("FILE"):
            name = relative_path(words.text(tag.need("name")), tag.error)
            source = tag.attributes.get("src", "")
            if tag.body is not None and source == "memory":
                wanted[name] = words.text(tag.body)
            elif tag.body is not None:
                given[name] = words.text(tag.body)
            elif source and source != tag.need("name"):
                content = self._existing(words.text(source), tag)
                given |= self._resources.input_file(name, content, tag.error)
        return given, wanted

    def _existing(self, name: str, tag: Tag) -> bytes:
        workdir = self._resources.folder.parent / "workdir"
        name = relative_path(name.removeprefix(f"{WORKDIR}/"), tag.error)
        if os.path.isfile(workdir / name):
            return Resources(workdir).data(name, tag.error)
        return self._resources.data(name, tag.error)

    def _file_check(
        self, tag: Tag, arguments: list[object], options: dict[str, object], texts: dict[str, str]
    ) -> tuple[str, Writes]:
        loose = options.pop("ignoreTrailingNewlines", True)
        if "expectedFileName" in options:
            arguments = [*arguments, options.pop("expectedFileName")]
        are_names = all(isinstance(argument, str) for argument in arguments)
        if options or len(arguments) not in (1, 2) or not are_names:
            raise tag.error(phrase("pythia.file_checker"))
        name, model = (
            relative_path(str(each), tag.error) for each in (arguments[0], arguments[-1])
        )
        if name not in texts and model not in texts and len(arguments) == 1:
            raise tag.error(phrase("pythia.nothing_to_compare", name=name))
        text = texts.get(name, texts.get(model))
        if text is None:
            text = decode_text(self._existing(model, tag))
        endings = tuple(dict.fromkeys((text, text.removesuffix("\n"))))
        return name, Writes(endings, TextRules("end" if loose else "exact"))


def _required(namespace: Tag, words: Translation, owner: str = "submission") -> Iterator[Step]:
    """Steps that test whether the functions, classes and methods of a `<NAMESPACE>` exist."""
    for tag in namespace.children():
        if tag.name not in ("FUNCTION", "CLASS", "METHOD"):
            raise tag.error(phrase("pythia.namespace_tag", name=tag.name))
        thing = words.code(f"{owner}.{tag.need('name')}")
        tests = [f"isinstance({thing}, type)" if tag.name == "CLASS" else f"callable({thing})"]
        for key, value in tag.attributes.items():
            if key not in ("name", "args", "names") or (tag.name == "CLASS" and key != "name"):
                raise tag.error(phrase("pythia.attribute", key=key, name=tag.name))
            if key != "name" and (names := re.findall(r"\w+", words.code(value))):
                field = "co_varnames" if key == "args" else "co_names"
                tests += [f"{name!r} in {thing}.__code__.{field}" for name in names]
        for code in tests:
            parsed(code, tag.error)
            yield Step(code, Expect(Returns((value_of(True),))), line=tag.line)
        if tag.name == "CLASS" and owner == "submission":
            yield from _required(tag, words, thing)


def _entry(step: Step, opens_context: bool) -> _Entry:
    tree, runs = ast.parse(step.code), ast.parse(step.runs or step.code)
    reads, binds = read_names(runs), bound_names(runs)
    files = {c for c in constants_in(tree) if isinstance(c, str) and _FILE_NAME.fullmatch(c)}
    is_import = all(isinstance(statement, ast.Import | ast.ImportFrom) for statement in tree.body)
    if re.search(r"\bseed\(", step.code):
        binds.add(_RANDOM_STATE)
    elif not is_import:
        reads.add(_RANDOM_STATE)
    placed = {name for name, _ in step.files}
    # An example that names a file may write it, for a later one to read.
    return _Entry(step, opens_context, reads | (files - placed), binds | files, is_import)
