"""Asking the reference solution what a scenario must give, and holding it to what was written."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from judge.compare.objects import unobservable
from judge.errors import ExerciseError
from judge.execution import answers
from judge.execution.jobs import compiled, prints_one_thing
from judge.execution.session import Session
from judge.execution.trial import Trial
from judge.messages import phrase
from judge.model.expectations import Expect
from judge.model.observations import Observation, Raised, Run
from judge.model.outcomes import Mismatch
from judge.model.plan import Plan
from judge.model.program import Program, locate
from judge.model.scenarios import Scenario, Step
from judge.model.values import GOES_ON, NONE, Value, is_callable, shorten
from judge.sandbox.protocol import Sandbox
from judge.source.transcript import display, expected_display, prompt

MAX_SETTLED = 5000
"""How many of the reference's answers are worth keeping, for the next program to shrink."""
_TRIES = 3
"""How often to look for the end of a function's iterators in vain. Each may take a time limit."""

_WHEN_LOADING = {
    "EOFError": "reference.reads_input",
    "ModuleNotFoundError": "reference.lacks_module",
}


class Disagreement(Exception):
    """The reference does not do what the author wrote down."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class Reference:
    def __init__(self, file: Path, sandbox: Sandbox, plan: Plan) -> None:
        """`file` is where the reference stands, for an error to name."""
        self._program = plan.reference or Program.of("")
        self._file, self._sandbox, self._plan = file, sandbox, plan.narrowed_to(self._program)
        self._endless: Counter[str] = Counter()
        self._trial = Trial(sandbox, self._plan, self._program)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._trial.close()

    def settle(self, drafts: Sequence[Scenario]) -> Iterator[Scenario]:
        """The scenarios with all their expectations, compiled. Raises Disagreement."""
        drafts = [compiled(replace(d, steps=tuple(map(_in_mode, d.steps)))) for d in drafts]
        with closing(self._trial.session.run(drafts)) as runs:
            for draft, run in zip(drafts, runs, strict=True):
                self._must_load(run)
                yield compiled(self._settle(*self._read_to_the_end(draft, run)))

    def settle_one(self, draft: Scenario) -> Scenario | None:
        """None when the reference itself fails it, so that it is no fair test."""
        try:
            (scenario,) = self.settle([draft])
        except (Disagreement, ExerciseError):
            return None
        return scenario

    def _read_to_the_end(self, draft: Scenario, run: Run) -> tuple[Scenario, Run]:
        """An iterator that goes on may only be long. Then every element must count."""
        steps = list(draft.steps)
        for index, seen in enumerate(run.steps):
            step = steps[index]
            called = step.code.partition("(")[0]
            if not step.ask_reference or not _goes_on(seen) or self._endless[called] >= _TRIES:
                continue
            steps[index] = replace(step, mode="whole")
            longer = compiled(replace(draft, steps=tuple(steps)))
            with Session(self._sandbox, self._plan, self._program) as session:
                again = session.run_one(longer)
            if again.stopped or not again.loaded or _goes_on(again.steps[index]):
                self._endless[called] += 1
                steps[index] = step
            else:
                draft, run = longer, again
        return draft, run

    def _settle(self, draft: Scenario, run: Run) -> Scenario:
        steps = list(draft.steps)
        for index, seen in enumerate(run.steps):
            step = steps[index]
            if seen.stopped and (seen.work or seen.prompt is not None):
                mismatch = self._trial.compare(settled := replace(draft, steps=tuple(steps)), run)
                if mismatch and mismatch.channel in ("work", "dialogue"):
                    raise self._failed(settled, mismatch)
            if seen.stopped or (step.ask_reference and self._is_accident(step, seen)):
                raise _disagreement(steps[: index + 1], seen, "")
            if seen.value and any(part.kind == "cut" for part in seen.value.walk()):
                message = phrase("reference.too_large", code=step.code)
                raise Disagreement(message, step.line)
            if step.pasted is not None and not answers.fits_pasted(step, seen):
                raise _disagreement(steps[: index + 1], seen, step.pasted)
            steps[index] = answers.filled_in(step, seen, self._plan.settings)
            _must_be_comparable(steps[index])
        scenario = replace(draft, steps=tuple(steps))
        self._must_have_checkers(scenario)
        mismatch = self._trial.compare(scenario, run)
        if mismatch:
            raise self._failed(scenario, mismatch)
        return scenario

    def _must_load(self, run: Run) -> None:
        if not run.loaded:
            raised = run.load.raised
            frames = raised.frames if raised else run.load.busy
            advice = ""
            if raised and raised.type in _WHEN_LOADING:
                advice = phrase(_WHEN_LOADING[raised.type])
            part, line = locate(self._program.parts, frames[-1].line if frames else 0)
            raise ExerciseError.at(
                self._file / part.file if part and self._file.is_dir() else self._file,
                line,
                phrase("reference.unloadable", why=_outcome(run.load, ""), advice=advice),
            )

    def _must_have_checkers(self, scenario: Scenario) -> None:
        for step in scenario.steps:
            for checker in _checkers(step.expect) - self._plan.checkers.keys():
                raise Disagreement(phrase("reference.no_checker", checker=checker), step.line)

    def _is_accident(self, step: Step, seen: Observation) -> bool:
        """A typo in a case or a bug in the reference must not become what students have to do."""
        if seen.raised is None or (seen.exit_code is not None and step.mode == "program"):
            return False
        return not seen.raised.frames or seen.raised.frames[-1].line not in self._raising_lines

    @cached_property
    def _raising_lines(self) -> set[int]:
        nodes = ast.walk(ast.parse(self._program.source))
        return {
            line
            for node in nodes
            if isinstance(node, ast.Raise | ast.Assert)
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
        }

    def _failed(self, scenario: Scenario, mismatch: Mismatch) -> Disagreement:
        steps, seen = scenario.up_to(mismatch.step).steps, mismatch.seen
        expect = steps[-1].expect
        if crash := self._trial.checks.last_crash:
            return _disagreement(steps, seen, phrase("reference.check_crashed", crash=crash))
        if mismatch.growth:
            counts = [
                phrase("reference.measure", steps=each.steps, size=each.size)
                for each in mismatch.growth.measures
            ]
            wanted = phrase("reference.growth", rate=mismatch.growth.rate)
            return _disagreement(steps[-1:], seen, wanted, ", ".join(counts))
        if mismatch.channel == "dialogue":
            text = "".join(f"{turn.printed}{turn.prompt}{turn.typed}\n" for turn in seen.turns[-5:])
            why = mismatch.message or f"{mismatch.reason.replace('_', ' ')} {mismatch.expected}"
            wanted = phrase(
                "reference.dialogue", why=why.strip() or phrase("reference.returned_false")
            )
            return _disagreement(steps, seen, wanted, f"\n{text}{seen.stdout}{seen.prompt or ''}")
        if mismatch.message:
            return _disagreement(
                steps, seen, phrase("reference.check_wants", message=mismatch.message)
            )
        wanted, got = expected_display(steps[-1]), None
        if mismatch.channel == "file":
            wanted = f"{mismatch.file}: {dict(expect.files)[mismatch.file].options}"
            got = repr(seen.files.get(mismatch.file, phrase("reference.no_file")))
        elif mismatch.channel == "stderr" and expect.stderr:
            wanted, got = phrase("answer.on_stderr", text=expect.stderr.options), repr(seen.stderr)
        elif mismatch.channel == "exit_code":
            wanted, got = (
                phrase("answer.exit_code", exit_code=expect.exit_code),
                str(seen.exit_code or 0),
            )
        elif mismatch.channel == "argument":
            wanted, got = (
                phrase("answer.arguments_unchanged"),
                phrase("reference.changes_arguments"),
            )
        elif expect.returns and expect.returns.check:
            wanted = phrase("reference.satisfying", call=expect.returns.check.call)
        elif mismatch.channel == "stdout" and not seen.stdout and seen.value not in (None, NONE):
            got = phrase("reference.only_returns", value=_outcome(seen, steps[-1].mode))
        return _disagreement(steps, seen, wanted or phrase("reference.silence"), got)


def _in_mode(step: Step) -> Step:
    if step.ask_reference and step.mode == "value" and prints_one_thing(step.code):
        return replace(step, mode="print")
    return step


def _goes_on(seen: Observation) -> bool:
    parts = seen.value.walk() if seen.value else ()
    return any(part.kind == "iterator" and part.text == GOES_ON for part in parts)


def _must_be_comparable(step: Step) -> None:
    """A step that every answer passes must not count."""
    if step.expect.picture:
        from judge.compare.pictures import why_not_comparable

        if why := why_not_comparable(step.expect.picture.picture):
            raise Disagreement(phrase("reference.draws", why=why), step.line)
    returns = step.expect.returns
    if returns is None or returns.check:
        return
    for option in returns.options:
        for part in option.walk():
            if part.kind == "iterator" and part.text not in ("", GOES_ON):
                raise Disagreement(
                    phrase("reference.iterator_raises", code=step.code, text=part.text),
                    step.line,
                )
        if hidden := unobservable(option):
            raise Disagreement(
                phrase("reference.gives", code=step.code, what=_nothing_to_see(hidden)), step.line
            )


def _nothing_to_see(value: Value) -> str:
    if is_callable(value):
        return phrase("reference.a_function")
    return phrase("reference.an_opaque_object", class_name=value.class_name)


def _checkers(expect: Expect) -> set[str]:
    parts = (expect.returns, expect.stdout, expect.stderr, *(w for _, w in expect.files))
    return {part.check.checker for part in parts if part and part.check}


def _disagreement(
    steps: Sequence[Step], seen: Observation, wanted: str, got: str | None = None
) -> Disagreement:
    lines = [phrase("reference.fails"), *map(prompt, steps[-8:])]
    if wanted or steps[-1].pasted is not None:
        lines.append(
            phrase("reference.expected", wanted=wanted.rstrip() or phrase("answer.nothing"))
        )
    lines.append(phrase("reference.got", got=got or _outcome(seen, steps[-1].mode)))
    if steps[-1].pasted and _outcome(seen, steps[-1].mode).startswith(f"{steps[-1].pasted}\n"):
        lines.append(phrase("reference.blank_line"))
    text = "\n".join(shorten(line, 1000) for line in lines)
    return Disagreement(text.replace("\n", "\n    "), steps[-1].line)


def _outcome(seen: Observation, mode: str) -> str:
    if seen.stopped:
        return phrase(f"answer.{seen.stopped}")
    if seen.raised and seen.exit_code is None:
        return _exception(seen.raised)
    return display(seen.stdout, seen.value, mode).rstrip("\n") or phrase("answer.nothing")


def _exception(raised: Raised) -> str:
    where = phrase("reference.at_line", line=raised.frames[-1].line) if raised.frames else ""
    return f"{raised.type}: {raised.message}{where}"
