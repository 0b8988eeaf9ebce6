"""Grades the example solutions of exercism/python by their own test files.

    python -m benchmarks.exercism CHECKOUT [--half tuning|held-out] [--verbose]

Every other exercise, in the order of their folders, is in the tuning half.
"""

import argparse
import json
import shutil
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from judge.errors import ExerciseError
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.grading.replay import Replay
from judge.messages import phrase_reason
from judge.model.program import Program
from judge.planning.build import build_plan
from judge.sandbox import open_sandbox

HALVES = ("tuning", "held-out")


def write_exercise(source, course):
    """As a teacher would: copy the files, and name the module and the suite."""
    files = json.loads((source / ".meta/config.json").read_text("utf-8"))["files"]
    folder, reference = course / "exercises" / source.name, course / "reference" / source.name
    folder.mkdir(parents=True)
    reference.mkdir(parents=True)
    example = source / (files.get("example") or files["exemplar"])[0]
    shutil.copy(example, reference / "solution.py")
    for file in source.glob("*.py"):
        if file.name in files["solution"]:
            continue
        shutil.copy(file, folder)
        if f"from {file.stem} import" in example.read_text("utf-8"):  # a supplied module
            (folder / "workdir").mkdir(exist_ok=True)
            shutil.copy(file, folder / "workdir")
    spec = {
        "module": Path(files["solution"][0]).stem,
        "suites": [name for name in files["test"] if name.endswith("_test.py")],
        "limits": {"time": 30, "memory": 1024},  # a few of the examples search for seconds
    }
    (folder / "exercise.yaml").write_text(json.dumps(spec), "utf-8")
    return find_exercise(source.name, course)


def measure(location, sandbox, verbose):
    try:
        plan = build_plan(location, sandbox)
    except ExerciseError as error:
        print(f"{location.name}: {str(error)[:600]}")
        return Counter(exercises=1)
    with Grader(location, sandbox, plan) as grader:
        status = grader.grade("solution.py", location.solution.read_bytes()).status
    if status != "correct":
        print(f"{location.name}: the example is {status}")
    # A blank file is refused before it runs. One that holds `pass` meets the tests.
    empty = Replay(sandbox, plan, Program.of("pass\n")).run(until_first_failure=True)
    tests = [group.cases[0] for group in plan.groups]
    if verbose:
        reasons = [phrase_reason(test.not_lowered) for test in tests if test.not_lowered]
        for why, count in Counter(reasons).items():
            print(f"{location.name}: {count} under pytest: {why}", flush=True)
    return Counter(
        exercises=1,
        correct=status == "correct",
        empty_correct=not empty.failed,
        tests=len(tests),
        lowered=sum(not test.not_lowered for test in tests),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--half", choices=HALVES)
    parser.add_argument("--verbose", action="store_true", help="say why tests are not lowered")
    arguments = parser.parse_args()
    configs = sorted(arguments.checkout.glob("exercises/*/*/.meta/config.json"))
    totals = {half: Counter() for half in HALVES}
    with tempfile.TemporaryDirectory() as course, closing(open_sandbox()) as sandbox:
        Path(course, "config.yaml").write_text("language: en\n")
        for index, config in enumerate(configs):
            half = HALVES[index % 2]
            if arguments.half in (None, half):
                location = write_exercise(config.parents[1], Path(course))
                totals[half] += measure(location, sandbox, arguments.verbose)
    totals["all"] = sum(totals.values(), Counter())
    for name, total in totals.items():
        if total["tests"]:
            print(
                f"{name}: example correct for {total['correct']} of {total['exercises']}, "
                f"empty file for {total['empty_correct']}; {total['lowered']} of {total['tests']} "
                f"tests lowered ({total['lowered'] / total['tests']:.1%})"
            )


if __name__ == "__main__":
    main()
