"""`judge dodona`"""

import contextlib
import io
import os
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.api import read_submission
from judge.cli import options
from judge.errors import JudgeError
from judge.grading.grader import Grader
from judge.messages import speaking
from judge.model.result import Result
from judge.planning.build import build_plan
from judge.platforms.dodona import feedback as dodona
from judge.platforms.dodona.request import Request, read_request
from judge.sandbox import open_sandbox
from judge.sandbox.deadline import SandboxWithDeadline
from judge.sandbox.linux import usage


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "help.dodona"
    options.add_no_sandbox(parser)


def run(arguments: Namespace) -> int:
    """The status is 0 whenever there is feedback: on any other, the platform would not show it."""
    request = read_request(sys.stdin.buffer)
    with speaking(lambda: arguments.lang or request.language):
        sys.stdout.write(_feedback(request, arguments.confined))
    return 0


def _feedback(request: Request, confined: bool) -> str:
    notes = io.StringIO()
    try:
        with contextlib.redirect_stderr(notes):
            result = _grade(request, confined)
        return dodona.render(result, request.language, for_staff=notes.getvalue())
    except Exception as error:
        if not isinstance(error, JudgeError) and os.environ.get("JUDGE_DEBUG"):
            raise
        why = str(error) if isinstance(error, JudgeError) else repr(error)
        return dodona.render_fault(why, request.language)


def _deadline(time_limit: float) -> float:
    """When tests must stop. The rest is for the container's start, and for writing the feedback."""
    reserve = max(time_limit / 10, min(2, time_limit / 3))
    age = time.process_time() + usage.time_waiting_for_a_core(os.getpid())
    return time.monotonic() - age + time_limit - reserve


def _grade(request: Request, confined: bool) -> Result:
    sandbox = SandboxWithDeadline(open_sandbox(confined=confined), _deadline(request.time_limit))
    with contextlib.closing(sandbox), tempfile.TemporaryDirectory() as scratch:
        location = request.as_exercise(Path(scratch))
        with Grader(location, sandbox, build_plan(location, sandbox)) as grader:
            return grader.grade("submission.py", read_submission(request.source))
