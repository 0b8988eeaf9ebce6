"""Lowering the cases of `exercise.yaml` to scenarios."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import TypeVar

from msgspec import UNSET
from msgspec.structs import fields, replace

from judge.errors import ExerciseError
from judge.formats import transcripts
from judge.formats.native.kinds import with_kinds
from judge.formats.native.patterns import read_pattern
from judge.formats.native.schema import (
    CaseSpec,
    Comparing,
    MarginsSpec,
    PatternsSpec,
    RaisesSpec,
    RulesSpec,
    StepSpec,
    TextSpec,
)
from judge.formats.yaml.records import line_in
from judge.messages import phrase
from judge.model.compat import TextCompat
from judge.model.expectations import (
    DEFAULT_TOLERANCE,
    Check,
    Expect,
    Raises,
    Returns,
    TextRules,
    Tolerance,
    Writes,
)
from judge.model.scenarios import Case, Group, Scenario, Step
from judge.model.values import value_of

CHECKS = "checks.py"
NOTHING_WRITTEN = Writes(("",))
S = TypeVar("S", bound=Comparing)


def inherit(own: S, outer: Comparing) -> S:
    """What `own` leaves open comes from `outer`."""
    names = set(own.__struct_fields__) & set(outer.__struct_fields__)
    return replace(own, **{n: getattr(outer, n) for n in names if getattr(own, n) is None})


def tolerance(rules: Comparing) -> Tolerance:
    return DEFAULT_TOLERANCE if rules.tolerance is None else Tolerance(absolute=rules.tolerance)


def text_rules(rules: Comparing) -> TextRules:
    return TextRules(
        rules.whitespace or "exact",
        bool(rules.ignore_case),
        bool(rules.any_line_order),
        None if rules.tolerance is None else tolerance(rules),
    )


class CaseReader:
    def __init__(
        self,
        file: Path,
        defaults: Comparing,
        *,
        as_written: bool = False,
        silent: Sequence[str] = (),
    ) -> None:
        self._file, self._as_written, self._silent = file, as_written, silent
        self._defaults = Comparing(**{n: getattr(defaults, n) for n in Comparing.__struct_fields__})

    def case(self, written: str | CaseSpec, *, hidden: bool) -> Case:
        line = line_in(written)
        spec = CaseSpec(transcript=written) if isinstance(written, str) else written
        setup = transcripts.checked_code(spec.setup, self._file, line_in(spec.setup))
        steps = self._dialogue(spec, line) if spec.dialogue else self._steps(spec, line)
        scenario = Scenario(tuple(steps), setup=setup, follows=spec.follows or "")
        if spec.budget and self._as_written:
            raise self._error(line, phrase("case.budget_needs_reference"))
        if spec.random or spec.now or spec.growth or spec.budget or spec.sizes:
            scenario = with_kinds(scenario, spec, self._file)
        return Case(
            (scenario,),
            name=str(spec.name),
            hidden=hidden if spec.hidden is None else spec.hidden,
            hint=str(spec.hint),
            file=self._file.name,
            line=line,
        )

    def _error(self, line: int, message: str) -> ExerciseError:
        return ExerciseError.at(self._file, line, message)

    def _steps(self, spec: CaseSpec, line: int) -> list[Step]:
        rules = inherit(spec, self._defaults)
        if spec.transcript is None and spec.steps is None:
            return [self._step(rules, line)]
        blank, shared = StepSpec(), {*Comparing.__struct_fields__, "files", "stdin"}
        for field in fields(StepSpec):
            if field.name not in shared and getattr(spec, field.name) != getattr(blank, field.name):
                raise self._error(line, phrase("case.key_of_step", name=field.name))
        if spec.transcript is not None and spec.steps is not None:
            raise self._error(line, phrase("case.transcript_or_steps"))
        if spec.transcript is not None:
            steps = self._transcript(spec.transcript, rules)
        else:
            outer = Comparing(**{n: getattr(rules, n) for n in Comparing.__struct_fields__})
            steps = []
            for written in spec.steps or ():
                step = StepSpec(run=written) if isinstance(written, str) else written
                steps.append(self._step(inherit(step, outer), line_in(written)))
        if not steps:
            raise self._error(line, phrase("case.no_steps"))
        steps[0] = replace(steps[0], files=self._files(spec.files) + steps[0].files)
        if spec.stdin is not None:
            steps[0] = replace(steps[0], stdin=self._text(spec.stdin))
        return steps

    def _dialogue(self, spec: CaseSpec, line: int) -> list[Step]:
        for name in ("stdin", "stdout", "steps", "transcript", "follows"):
            if getattr(spec, name) is not None:
                raise self._error(line, phrase("case.not_in_dialogue", name=name))
        if not self._file.with_name(CHECKS).exists():
            raise self._error(line, phrase("case.dialogue_function", checks=CHECKS))
        call = transcripts.checked_code(spec.dialogue, self._file, line_in(spec.dialogue)).strip()
        if call.isidentifier():
            call += "(terminal)"
        rules = inherit(spec, self._defaults)
        expect = replace(self._expect(rules, line), dialogue=Check(CHECKS, call, is_dialogue=True))
        return [replace(self._step(rules, line), expect=expect, ask_reference=False, stdin=None)]

    def _transcript(self, text: str, rules: Comparing) -> list[Step]:
        if self._as_written:
            raise self._error(line_in(text), phrase("case.transcript_needs_reference"))
        steps = transcripts.transcript_steps(text, self._file, line_in(text))
        open_expect = _open_expect(rules, any_order=False)
        return [replace(s, expect=open_expect) if s.ask_reference else s for s in steps]

    def _step(self, spec: StepSpec, line: int) -> Step:
        if spec.run is not None and not spec.run.strip():
            raise self._error(line, phrase("case.empty_run"))
        code = transcripts.checked_code(spec.run or "", self._file, line_in(spec.run) or line)
        expect = self._expect(spec, line)
        is_open = expect == Expect(unchanged=expect.unchanged) and not self._as_written
        if is_open:
            expect = _open_expect(spec, any_order=spec.any_order)
        for channel in self._silent:
            if getattr(expect, channel) is None:
                expect = replace(expect, **{channel: NOTHING_WRITTEN})
        step = Step(
            code.rstrip("\n"),
            expect,
            mode="repr" if spec.by_repr else "value",
            stdin=None if spec.stdin is None else self._text(spec.stdin),
            arguments=tuple(map(str, spec.arguments or ())),
            files=self._files(spec.files),
            shown=spec.shown,
            ask_reference=is_open,
            line=line,
            runs=transcripts.checked_code(spec.really_run, self._file, line_in(spec.really_run)),
        )
        if not code:
            return replace(step, mode="program", stdin=step.stdin or "")
        return step

    def _expect(self, spec: StepSpec, line: int) -> Expect:
        rules = text_rules(spec)
        return Expect(
            self._returns(spec, line),
            self._raises(spec.raises),
            None if spec.stdout is None else self._writes(spec.stdout, rules),
            None if spec.stderr is None else self._writes(spec.stderr, rules),
            tuple((self._file_name(n), self._writes(t, rules)) for n, t in spec.writes.items()),
            spec.exit_code,
            bool(spec.unchanged),
        )

    def _returns(self, spec: StepSpec, line: int) -> Returns | None:
        answers, margins = list(spec.one_of), tolerance(spec)
        if spec.returns is not UNSET:
            answers.insert(0, spec.returns)
        if isinstance(like := spec.returns_like, str):
            like = PatternsSpec(one_of=[like])
        if like is not None:
            answers += [read_pattern(text, self._file, line_in(text)) for text in like.one_of]
            margins = _margins(like.tolerance) or margins
        if not (answers or spec.check):
            return None
        raises = spec.raises and not getattr(spec.raises, "check", None)
        if raises or spec.run is None:
            key = "case.raises_and_returns" if raises else "case.program_returns"
            raise self._error(line, phrase(key))
        options = tuple(map(value_of, answers))
        return Returns(options, spec.any_order, margins, self._check(spec.check))

    def _raises(self, spec: str | RaisesSpec | None) -> Raises | None:
        if spec is None:
            return None
        if isinstance(spec, str):
            return transcripts.raises(spec.rstrip("\n"))
        kind, message = _plain(spec.type), _plain(spec.message)
        return Raises(kind, message, spec.exact_type, self._check(spec.check))

    def _writes(self, spec: str | TextSpec, rules: TextRules) -> Writes:
        if isinstance(spec, str):
            return Writes((self._text(spec),), rules)
        if spec.rules is not None:
            rules = _own_rules(spec.rules)
        return Writes(tuple(map(self._text, spec.one_of)), rules, self._check(spec.check))

    def _text(self, text: str) -> str:
        return str(text) if self._as_written else with_newline(text)

    def _check(self, call: str | None) -> Check | None:
        if call is None:
            return None
        code = transcripts.checked_code(call, self._file, line_in(call)).strip()
        if code.isidentifier():
            code += "(actual)"
        return Check(CHECKS, code)

    def _files(self, files: dict[str, str]) -> tuple[tuple[str, str], ...]:
        return tuple((self._file_name(name), str(text)) for name, text in files.items())

    def _file_name(self, name: str) -> str:
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts or not path.name or "\0" in name:
            raise self._error(line_in(name), phrase("case.outside_scratch", name=name))
        return str(name)


def _plain(text: str | None) -> str | None:
    """Text that remembers its line cannot be stored in a plan."""
    return None if text is None else str(text)


def _margins(spec: MarginsSpec | None) -> Tolerance | None:
    return None if spec is None else Tolerance(spec.relative, spec.absolute)


def _own_rules(spec: RulesSpec) -> TextRules:
    compat = TextCompat(
        trim_blank_lines=spec.trim_blank_lines,
        any_field_order=spec.any_field_order,
        field_separator=_plain(spec.field_separator),
        as_number=spec.as_number,
        decimals=spec.decimals,
        by_line=spec.by_line or "",
    )
    margins = _margins(spec.tolerance)
    return TextRules(spec.whitespace, spec.ignore_case, spec.any_line_order, margins, compat)


def _open_expect(rules: Comparing, *, any_order: bool) -> Expect:
    """The rules for comparing, with the answers left to the reference."""
    return Expect(
        returns=Returns((), any_order, tolerance(rules)),
        stdout=Writes((), text_rules(rules)),
        unchanged=bool(rules.unchanged),
    )


def with_newline(text: str) -> str:
    """One line of YAML has no newline of its own."""
    return f"{text}\n" if text and not text.endswith("\n") else str(text)


def steps_in(*suites: Sequence[Group]) -> Iterator[Step]:
    """Of cases as a reader makes them, with one scenario each."""
    for group in chain(*suites):
        for case in group.cases:
            yield from case.scenarios[0].steps
