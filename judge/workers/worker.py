"""Doing jobs, one at a time, with a warm sandbox and the plans at hand."""

import logging
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import JudgeError
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.messages import phrase
from judge.model.result import Result
from judge.planning.cache import plan_key
from judge.sandbox import open_sandbox
from judge.source.fingerprint import fingerprint
from judge.workers.jobs import Graded, Job, RefusedError
from judge.workers.reports import with_reports

_KEPT_WARM = 16
_log = logging.getLogger("judge")


class _Warm(Struct):
    key: bytes
    """Of the exercise's files, when they were last looked at."""
    grader: Grader


class Worker:
    def __init__(self, course: str | None, *, confined: bool = True) -> None:
        self._course = course
        self._sandbox = open_sandbox(confined=confined)
        self._warm: dict[str, _Warm] = {}

    def close(self) -> None:
        for warm in self._warm.values():
            warm.grader.close()
        self._sandbox.close()

    def do(self, job: Job, *, as_fault: bool = False) -> Graded:
        """`as_fault` gives up on a job that has killed other workers, without running it."""
        grader = self._grader(job)
        if not as_fault:
            try:
                return _graded(job, grader.grade(job.name, job.data, staff=True, quick=job.quick))
            except Exception as error:
                _log.error(phrase("worker.internal_error", name=job.name, error=error))
        return _graded(job, grader.fault(job.name, job.data))

    def _grader(self, job: Job) -> Grader:
        warm = self._warm.pop(job.exercise, None)
        try:
            if warm is None:
                warm = self._load(job)
            elif (
                not warm.grader.plan.has_version(job.version)
                or warm.grader.location.infer != job.infer
            ):
                warm.grader.close()
                warm = self._load(job)
            else:
                warm = self._reworded(warm, job)
        except JudgeError as error:
            raise RefusedError(str(error)) from None
        self._warm[job.exercise] = warm
        if len(self._warm) > _KEPT_WARM:
            self._warm.pop(next(iter(self._warm))).grader.close()
        if not warm.grader.plan.has_version(job.version):
            have = warm.grader.plan.version
            raise RefusedError(
                phrase("worker.version", exercise=job.exercise, have=have, version=job.version)
            )
        return warm.grader

    def _load(self, job: Job) -> _Warm:
        location = find_exercise(job.exercise, self._course).inferring(job.infer)
        return _Warm(plan_key(location), Grader(location, self._sandbox))

    def _reworded(self, warm: _Warm, job: Job) -> _Warm:
        """With an edited title or hint, which leaves the version as it was.

        After any other edit, the grader at hand is still the one that this job asks for.
        """
        with suppress(JudgeError):
            key = plan_key(warm.grader.location)
            if key == warm.key:
                return warm
            warm.key = key
            edited = self._load(job)
            if edited.grader.plan.has_version(job.version):
                warm.grader.close()
                return edited
        return warm


def _graded(job: Job, result: Result) -> Graded:
    result = replace(result, exercise_version=job.version)  # it may be the first release's
    if job.reports is None:
        return Graded(result)
    graded = with_reports(result, job.reports, job.recipient)
    return replace(graded, fingerprint=fingerprint(result.submission.source))
