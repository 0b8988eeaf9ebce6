"""Whole gradings in which `benchmarks.fuzz` writes all that the submission's guest replies.

An input is one run: a line for loading the file, and then lines for the steps. Every scenario gets
that run, also while it is shrunk, repaired and traced. The seeds are what the guest really replies
for a rejected solution of the example course.
"""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from judge.classroom.results.rows import decode_row, encode_row, row_of
from judge.execution import replies
from judge.execution.session import Session
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.model.observations import Observation, Run
from judge.model.result import Result
from judge.model.scenarios import Scenario
from judge.report import FORMATS, render
from judge.sandbox import open_sandbox

EXERCISES = {
    "drawing_replies": "trap",
    "chart_replies": "temperatuur",
    "count_replies": "opzoeken",
    "dialogue_replies": "hoger-lager",
    "test_replies": "verzendkosten",
    "trace_replies": "delers",
    "repair_replies": "klinkers",
}
_COURSE = Path(__file__).parents[1] / "examples"
_MARK = "# the submission"
_MAX_SEEDS = 12
_really_run = Session.run


class ForgedGradings:
    def __init__(self, target: str) -> None:
        location = find_exercise(EXERCISES[target], _COURSE)
        self._grader = Grader(location, open_sandbox(), repairs=target == "repair_replies")
        self._quick = target not in ("trace_replies", "repair_replies")
        sample = location.samples("rejected")[0]
        if location.model_tests.exists():
            sample = location.model_tests
        self._code = f"{sample.read_text('utf-8')}{_MARK}\n".encode()

    def seeds(self) -> list[bytes]:
        seen: dict[bytes, None] = {}

        def recording(session: Session, *arguments, **options) -> Iterator[Run]:
            for run in _really_run(session, *arguments, **options):
                if _is_submission(session):
                    seen[b"\n".join(map(msgspec.json.encode, (run.load, *run.steps)))] = None
                yield run

        self._grade(recording)
        assert seen, "the sample is no plain Python file"
        return sorted(seen, key=len)[:: -(len(seen) // _MAX_SEEDS + 1)]

    def __call__(self, data: bytes, folder: Path) -> None:
        load, *steps = map(replies.observation, data.split(b"\n"))
        if not steps:
            raise replies.GarbledError

        def forging(session: Session, scenarios: list[Scenario], **options) -> Iterator[Run]:
            if _is_submission(session):
                return (_forged(scenario, load, steps) for scenario in scenarios)
            return _really_run(session, scenarios, **options)

        result = msgspec.json.decode(msgspec.json.encode(self._grade(forging)), type=Result)
        assert result.score is not None
        decode_row(encode_row(row_of(result)))
        for format in FORMATS:
            assert len(render(result, format).encode()) < 1_000_000

    def _grade(self, run) -> Result:
        with patch.object(Session, "run", run):
            return self._grader.grade("oplossing.py", self._code, staff=True, quick=self._quick)


def _is_submission(session: Session) -> bool:
    return _MARK in session._program.source


def _forged(scenario: Scenario, load: Observation, replied: list[Observation]) -> Run:
    """As a session would collect it. A count gets its seal, whose key the guest has."""
    if load.raised or load.stopped:
        return Run(load)
    steps = []
    for index, (step, seen) in enumerate(zip(scenario.steps, cycle(replied))):
        if step.expect.work and seen.work:
            seal = blake2b(f"{step.expect.work.key} {index} {seen.work.steps}".encode())
            seen = replace(seen, work=replace(seen.work, seal=seal.hexdigest()))
        steps.append(seen)
        if seen.stopped:
            break
    return Run(load, tuple(steps))
