"""Planning an exercise in a process of its own: its `properties.py` can hang, exit or crash."""

import faulthandler
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec

from judge.classroom.results.rows import Outline, outline_of
from judge.errors import JudgeError
from judge.messages import phrase
from judge.model.inference import Infer
from judge.system import OWN_PROCESS_GROUP

SECONDS = 300


def start(
    course: Path, exercise: str, *, confined: bool, infer: Infer | None = None
) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", __name__, str(course), exercise, str(confined)]
    if infer:
        command.append(infer)
    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, **OWN_PROCESS_GROUP
    )


def outcome(process: subprocess.Popen[bytes]) -> Outline | str:
    """Waits for the outline of the exercise, or for the text that says what is wrong with it."""
    said, _ = process.communicate()
    try:
        answer: Outline | str = msgspec.json.decode(said, type=Outline | str)
    except msgspec.DecodeError:
        if said.startswith(b"Timeout ("):  # from `faulthandler`
            return phrase("serve.planning_slow", seconds=SECONDS)
        return phrase("serve.planning_stopped", returncode=process.returncode)
    return answer


def _plan(course: str, exercise: str, confined: str, infer: Infer | None = None) -> None:
    from judge.formats.locate import find_exercise
    from judge.planning.cache import load_plan
    from judge.sandbox import open_sandbox

    answers = os.fdopen(os.dup(1), "wb")
    # This also ends it when the site was killed.
    faulthandler.dump_traceback_later(SECONDS, exit=True, file=answers)
    os.dup2(2, 1)  # a `print` in properties.py must not land in the answer
    answer: Outline | str
    try:
        with closing(open_sandbox(confined=confined != "False")) as sandbox:
            location = find_exercise(exercise, course).inferring(infer)
            answer = outline_of(load_plan(location, sandbox))
    except JudgeError as error:
        answer = str(error).encode(errors="replace").decode()
    faulthandler.cancel_dump_traceback_later()
    with answers:
        answers.write(msgspec.json.encode(answer))


if __name__ == "__main__":
    _plan(*sys.argv[1:])  # type: ignore[arg-type]
