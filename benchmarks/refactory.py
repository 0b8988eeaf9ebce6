"""Accuracy on the 4,225 real submissions of the Refactory data set (githubhuyang/refactory).

Its labels come from the tests of the course that collected it. Those tests are read from the
checkout, and stand beside our references and properties in `refactory_course/`.
"""

import argparse
import ast
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import yaml

from judge.formats.locate import find_exercise
from judge.model.result import Failure, Result
from judge.planning.cache import load_plan
from judge.report import render
from judge.sandbox import open_sandbox
from judge.workers.jobs import Job
from judge.workers.local import LocalPool

COURSE = Path(__file__).with_name("refactory_course")
QUESTIONS = [f"question_{number}" for number in range(1, 6)]

# Runs a transcript in a plain interpreter, with nothing of the judge. Status 42: it is wrong.
REPLAY = """
import ast, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
source, steps, expected = ast.literal_eval(sys.stdin.read())
try:
    scope = {"__name__": "submission"}
    exec(source, scope)
    values = [eval(step, scope) for step in steps]
except BaseException:
    sys.exit(42)
sys.exit(0 if not steps or repr(values[-1]) == expected else 42)
"""


class Graded(NamedTuple):
    question: str
    label: str
    result: Result

    @property
    def failures(self) -> list[Failure]:
        cases = [case for group in self.result.groups for case in group.cases]
        return sorted((case.failure for case in cases if case.failure), key=_length)


def _length(failure: Failure) -> int:
    return sum(len(step.code) for step in failure.transcript)


def _given(data: zipfile.Path, question: str) -> str:
    """Code that the course's tests count on."""
    file = data / question / "code" / "global.py"
    return file.read_text("utf-8").strip() + "\n" if file.exists() else ""


def build_course(data: zipfile.Path, folder: Path) -> None:
    shutil.copytree(COURSE, folder)
    for question in QUESTIONS:
        constants = {
            node.targets[0].id: ast.unparse(node.value)
            for node in ast.parse(_given(data, question)).body
            if isinstance(node, ast.Assign)
        }
        cases = []
        for file in sorted((data / question / "ans").iterdir(), key=str):
            if file.name.startswith("input"):
                code = file.read_text("utf-8").strip()
                for name, value in constants.items():
                    code = code.replace(name, value)
                answer = (file.parent / file.name.replace("input", "output")).read_text("utf-8")
                cases.append(f">>> {code}\n{answer.strip()}\n")
        with (folder / "exercises" / question / "exercise.yaml").open("a") as file:
            yaml.safe_dump({"groups": [{"name": "The course's tests", "cases": cases}]}, file)


def grade_all(data: zipfile.Path, course: Path, questions: list[str], quick: bool) -> list[Graded]:
    pending = []
    with closing(open_sandbox()) as sandbox, closing(LocalPool(str(course))) as pool:
        for question in questions:
            version = load_plan(find_exercise(question, course), sandbox).version
            for label in ("correct", "wrong"):
                for file in sorted((data / question / "code" / label).iterdir(), key=str):
                    job = Job(question, version, file.name, file.read_bytes(), quick=quick)
                    pending.append((question, label, pool.submit(job)))
        return [Graded(question, label, job.result().result) for question, label, job in pending]


def confirmed(graded: Graded) -> bool:
    """Whether every transcript in the report fails outside the judge too."""
    source = graded.result.submission.source
    trials = [([s.code for s in f.transcript], f.expected.text) for f in graded.failures]
    with tempfile.TemporaryDirectory() as empty:
        endings = [
            subprocess.run(
                [sys.executable, "-I", "-S", "-c", REPLAY],
                input=repr((source, *trial)).encode(),
                capture_output=True,
                cwd=empty,
            ).returncode
            for trial in trials or [([], "")]
        ]
    return all(ending == 42 or ending < 0 for ending in endings)


def elements(failure: Failure) -> int:
    """The length of the sequence in the failing call."""
    call = ast.parse(failure.transcript[-1].code, mode="eval").body
    return sum(len(a.elts) for a in call.args if isinstance(a, ast.List | ast.Tuple))


def report(everything: list[Graded], questions: list[str]) -> bool:
    print("question     labelled wrong: rejected   labelled correct: rejected, confirmed")
    sound = True
    for question in questions:
        own = [graded for graded in everything if graded.question == question]
        wrong, correct = ([g for g in own if g.label == label] for label in ("wrong", "correct"))
        passed = [g for g in wrong if g.result.status == "correct"]
        found = [g for g in correct if g.result.status != "correct"]
        false = [g for g in found if not confirmed(g)]
        sound = sound and not false
        print(
            f"{question} {len(wrong):16}: {len(wrong) - len(passed):8} {len(correct):18}:"
            f" {len(found):8}, {len(found) - len(false):9}"
        )
        for graded in passed:
            remarks = [remark.message.key for remark in graded.result.remarks]
            print(f"  accepted: {graded.result.submission.name} {remarks}")
        for graded in false:
            print(f"  NOT CONFIRMED: {graded.result.submission.name}")
    rejected = [graded for graded in everything if graded.result.status != "correct"]
    smallest = [graded.failures[0] for graded in rejected if graded.failures]
    print("statuses:", dict(Counter(graded.result.status for graded in everything)))
    print(
        f"median counterexample: {statistics.median(map(_length, smallest))} characters,"
        f" {statistics.median(map(elements, smallest))} elements"
    )
    hints = Counter(_first_hint(graded).partition(".")[0] for graded in rejected)
    vague = {"difference": "a described difference", "error": "an explained error", "": "no hint"}
    rest = ", ".join(f"{words}: {hints.pop(kind, 0)}" for kind, words in vague.items())
    print(f"of {len(rejected)} rejected, a cause or suspect code: {hints.total()}, {rest}")
    return sound and all(graded.result.status != "internal_error" for graded in everything)


def _first_hint(graded: Graded) -> str:
    parts = [graded.result.problem] if graded.result.problem else graded.failures
    return next((hint.key for part in parts for hint in part.hints), "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of the data set, with data.zip")
    parser.add_argument("--questions", nargs="+", choices=QUESTIONS, default=QUESTIONS)
    parser.add_argument("--results", type=Path, help="keep each result here, as JSON")
    parser.add_argument("--quick", action="store_true", help="only the verdicts: far sooner")
    arguments = parser.parse_args()
    data = zipfile.Path(arguments.checkout / "data.zip", "data/")
    with tempfile.TemporaryDirectory() as temporary:
        course, started = Path(temporary, "course"), time.perf_counter()
        build_course(data, course)
        everything = grade_all(data, course, arguments.questions, arguments.quick)
    print(f"graded {len(everything)} submissions in {time.perf_counter() - started:.0f} s")
    if arguments.results:
        arguments.results.mkdir(parents=True, exist_ok=True)
        for graded in everything:
            name = Path(graded.result.submission.name).with_suffix(".json")
            (arguments.results / name).write_text(render(graded.result, "json"), "utf-8")
    sys.exit(0 if report(everything, arguments.questions) else 1)


if __name__ == "__main__":
    main()
