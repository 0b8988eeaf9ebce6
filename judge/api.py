"""The Python API. Import its names from `judge` itself."""

import os
from contextlib import closing
from pathlib import Path

from judge.errors import ExerciseError, JudgeError, UsageError
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.messages import os_reason, phrase
from judge.model.result import Result
from judge.report import render
from judge.sandbox import open_sandbox
from judge.source.intake import MAX_BYTES

__all__ = ["ExerciseError", "JudgeError", "Result", "UsageError", "grade", "render"]

StrPath = str | os.PathLike[str]


def grade(
    exercise: StrPath,
    file: StrPath,
    *,
    course: StrPath | None = None,
    staff: bool = False,
    sandbox: bool = True,
    quick: bool = False,
) -> Result:
    """Grade a file, folder or zip against an exercise, given by its name or by its folder.

    >>> result = grade("buzzbingo", "reference/buzzbingo/solution.py")
    >>> result.status, result.score, result.max_score
    ('correct', 10.0, 10.0)

    The course is `course`, or else the nearest `config.yaml` upwards. With `staff`, the result
    explains hidden cases too. Turn `sandbox` off only for code that you trust. `quick` gives
    the same status and score, with no shrinking, repair or trace.

    A wrong submission is a result, never an exception. Raises UsageError for a wrong argument,
    ExerciseError for a broken exercise, and JudgeError when this machine cannot confine the code.
    """
    location, data = find_exercise(exercise, course), read_submission(file)
    with closing(open_sandbox(confined=sandbox)) as guests, Grader(location, guests) as grader:
        return grader.grade(name_of(file), data, staff=staff, quick=quick)


def name_of(file: StrPath) -> str:
    return os.path.basename(os.path.abspath(file))


def read_submission(file: StrPath) -> bytes:
    """Of a file that is far too large, only enough to say so. A folder is read as a zip."""
    if os.path.isdir(file):
        from judge.source.packing import packed_folder

        return packed_folder(Path(file))
    try:
        with open(file, "rb") as opened:
            return opened.read(32 * MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(
            phrase("file.cannot_read", file=os.fspath(file), reason=os_reason(error))
        ) from None
