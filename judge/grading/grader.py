"""Grading submissions for one exercise, from bytes to Result."""

import re
import sys
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from judge.errors import CheckCrash, GuestKilledError, UnsupportedError
from judge.formats.location import Location
from judge.grading.advice import advice_on
from judge.grading.remarks import remarks_on
from judge.grading.replay import Replay, status_of
from judge.grading.scoring import group_results, worst
from judge.messages import phrase
from judge.model.outcomes import Mismatch
from judge.model.plan import Plan
from judge.model.program import Program
from judge.model.result import Message, Problem, Remark, Result, Status, Submission
from judge.model.scenarios import Scenario
from judge.planning.cache import load_plan
from judge.sandbox.protocol import Sandbox
from judge.source.intake import take_in

if TYPE_CHECKING:
    from judge.feedback.explain import Explainer
    from judge.grading.constructs.enforcer import Enforcer

_TRIES = 2
"""For a grading whose process the machine kills. A submission cannot bring that about."""


class Grader:
    """Keep one for many submissions. Like its sandbox, it serves one thread at a time."""

    def __init__(
        self,
        location: Location,
        sandbox: Sandbox,
        plan: Plan | None = None,
        *,
        repairs: bool = True,
    ) -> None:
        """Without `repairs`, failures are explained in every other way."""
        self._repairs = repairs
        self.location, self._sandbox = location, sandbox
        self.plan = plan or load_plan(location, sandbox)
        self._explainer: Explainer | None = None
        self._enforcer = _enforcer(self.plan, location)
        self._demanded = _demanded_names(self.plan)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._explainer:
            self._explainer.close()

    def grade(self, name: str, data: bytes, *, staff: bool = False, quick: bool = False) -> Result:
        """With `staff`, hidden cases are explained too; `Result.for_student` takes that out.

        With `quick`, failures are told as they were seen: nothing is shrunk, repaired or traced.
        """
        for _ in range(_TRIES):
            try:
                return self._grade(name, data, staff, quick)
            except GuestKilledError as error:
                print(phrase("cli.while_grading", name=name, error=error), file=sys.stderr)
            except UnsupportedError as error:
                return self.fault(name, data, "problem.unsupported", need=error.need)
        return self.fault(name, data)

    def _grade(self, name: str, data: bytes, staff: bool, quick: bool) -> Result:
        submission, problem = take_in(name, data, self.plan)
        replay = self._replay(submission)
        if problem:
            result = self._result(submission, replay, "compile_error", problem)
        else:
            try:
                result = self._with_rules_applied(self._run(submission, replay, staff, quick))
            except CheckCrash as crash:  # its words may quote a hidden case, so they are for staff
                print(phrase("cli.check_crashed", crash=str(crash)), file=sys.stderr)
                return self.fault(name, data, "dodona.check_crashed")
        return result if staff else result.for_student()

    def fault(self, name: str, data: bytes, key: str = "problem.internal", **fields: str) -> Result:
        """For a caller whose `grade` raised: a result without a score, since it is not a zero."""
        submission, _ = take_in(name, data, self.plan)
        replay = self._replay(submission)
        problem = Problem(message=Message(key, fields))
        result = self._result(submission, replay, "internal_error", problem)
        groups = tuple(replace(group, score=None) for group in result.groups)
        return replace(result, score=None, groups=groups).for_student()

    def _replay(self, submission: Submission) -> Replay:
        program = Program.of(submission.source, submission.parts)
        return Replay(self._sandbox, self.plan.narrowed_to(program), program)

    def _run(self, submission: Submission, replay: Replay, staff: bool, quick: bool) -> Result:
        if not replay.run().failed:
            result = self._result(submission, replay, "correct")
            advice = advice_on(replay, self._sandbox)
            return replace(result, remarks=(*advice, *result.remarks))
        explainer, problem = self._explain(), None
        if replay.unloadable:
            problem = explainer.problem(replay.unloadable, replay.program)
        result = self._result(submission, replay, _status(replay), problem)
        failures = explainer.failures(
            replay.plan, replay.program, replay.outcomes, staff=staff, quick=quick
        )
        groups = group_results(replay.plan, replay.outcomes, failures)
        return replace(result, groups=groups)

    def _with_rules_applied(self, result: Result) -> Result:
        """A broken rule costs all points, unless it has a weight. The tests still show how far
        the code gets."""
        if result.status == "compile_error":
            return result
        submission, weights, broken = result.submission, self.plan.settings.deduct, []
        if self._enforcer:
            broken = self._enforcer.violations(submission.source, submission.parts)
        if broken and result.status == "correct":
            result = replace(result, status="wrong")
        if broken and weights.rule is None:
            return self._without_points(result, broken)
        if not broken and not weights.style:
            return result
        from judge.grading.deductions import with_deductions

        if broken and all(group.status == "correct" for group in result.groups):
            hints = tuple(violation.message for violation in broken)
            problem = Problem(message=Message("deduction.rules"), hints=hints)
            result = replace(result, problem=problem)
        return with_deductions(result, weights, broken)

    def _without_points(self, result: Result, broken: list[Remark]) -> Result:
        hints = tuple(violation.message for violation in broken)
        problem = Problem(message=Message("problem.rules"), line=broken[0].line, hints=hints)
        return replace(
            result,
            score=0.0,
            groups=tuple(replace(group, score=0.0) for group in result.groups),
            problem=result.problem or problem,
        )

    def _explain(self) -> "Explainer":
        if self._explainer is None:
            from judge.feedback.explain import Explainer

            rules = self._broken_rules if self._repairs else None
            self._explainer = Explainer(
                self.location, self._sandbox, self.plan, self._demanded, rules
            )
        return self._explainer

    def _broken_rules(self, program: Program) -> set[str]:
        if self._enforcer is None:
            return set()
        broken = [each.message for each in self._enforcer.violations(program.source, program.parts)]
        return {f"{each.key} {each.fields | {'line': ''}}" for each in broken}

    def _result(
        self, submission: Submission, replay: Replay, status: Status, problem: Problem | None = None
    ) -> Result:
        settings = self.plan.settings
        groups = group_results(replay.plan, replay.outcomes, {})
        return Result(
            exercise=settings.name,
            title=settings.title,
            exercise_version=self.plan.version,
            status=status,
            score=round(sum(group.score or 0.0 for group in groups), 6),
            max_score=round(self.plan.max_score, 6),
            groups=groups,
            problem=problem,
            remarks=(*map(Remark, submission.remarks), *remarks_on(replay)),
            submission=replace(submission, remarks=()),
            language=settings.language,
            translations=settings.translations,
            sandboxed=self._sandbox.confined,
            staff=True,
            demanded_names=self._demanded,
            repair_help=settings.repair,
        )


def _enforcer(plan: Plan, location: Location) -> "Enforcer | None":
    if not plan.settings.constructs.forbid and not plan.settings.constructs.require:
        return None
    from judge.grading.constructs.enforcer import Enforcer

    return Enforcer(plan, str(location.definition))


def _demanded_names(plan: Plan) -> tuple[str, ...]:
    groups = plan.groups_in_all_dialects
    cases = [case for group in groups for case in group.cases if not case.hidden]
    steps = {step.code[:200] for case in cases for step in case.scenarios[0].steps if step.shown}
    calls = re.findall(r"\b[^\W\d]\w*+(?=\()", " ".join(steps))
    required = re.findall(r"\w+", " ".join(plan.settings.constructs.require))
    return tuple(sorted({*calls, *required}))


def _status(replay: Replay) -> Status:
    statuses = [outcome.status for outcome in replay.outcomes]
    if run := replay.unloadable:
        if not run.compiled:
            return "compile_error"
        statuses.append(status_of(Scenario(()), Mismatch(0, "load", run.load)))
    status = worst(statuses)
    return "wrong" if status == "not_run" else status
