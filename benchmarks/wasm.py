"""The WebAssembly sandbox beside the kernel's: the same verdicts, and at what cost.

    python -m benchmarks.wasm reference
    python -m benchmarks.wasm refactory CHECKOUT [--sample 200]
    python -m benchmarks.wasm dodona CHECKOUTS LIST [--sample 80]
    python -m benchmarks.wasm speed [--students 300]

Costs are CPU time, of the judge and of every process that it starts.
"""

import argparse
import csv
import random
import resource
import shutil
import statistics
import tempfile
import zipfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks import dodona_corpus, refactory, workloads
from benchmarks.yardstick import (
    ENVIRONMENT,
    JUDGE,
    ROOT,
    SCENARIOS,
    SOLUTION,
    cost,
    doctest_command,
)
from judge.errors import ExerciseError, UnsupportedError
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.sandbox.linux.host import KernelSandbox
from judge.sandbox.wasm.host import WasmSandbox

SANDBOXES = {"kernel": KernelSandbox, "wasm": WasmSandbox}
LACKS = "no score: it lacks"


def cpu_time():
    """Counts a sandbox's processes once it is closed."""
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(each.ru_utime + each.ru_stime for each in used)


def verdicts(sandbox, folder, files):
    try:
        grader = Grader(find_exercise(folder), sandbox)
    except ExerciseError:
        return ["a broken exercise"] * len(files)
    except UnsupportedError as error:
        return [f"{LACKS} {error.need}"] * len(files)
    with grader:
        return [verdict(grader.grade(file.name, file.read_bytes(), quick=True)) for file in files]


def verdict(result):
    if result.problem and result.problem.message.key == "problem.unsupported":
        return f"{LACKS} {result.problem.message.fields['need']}"
    return f"{result.status} {result.score}"


def compare(submissions):
    """`submissions` are pairs of an exercise's folder and a file."""
    by_exercise = defaultdict(list)
    for folder, file in submissions:
        by_exercise[folder].append(file)
    found = defaultdict(list)
    for name, new_sandbox in SANDBOXES.items():
        started = cpu_time()
        with closing(new_sandbox()) as sandbox:
            for folder, files in by_exercise.items():
                found[name] += verdicts(sandbox, folder, files)
        print(f"{name}: {cpu_time() - started:.1f} s, planning included", flush=True)
    files = [file for files in by_exercise.values() for file in files]
    same = lacking = 0
    for file, kernel, wasm in zip(files, found["kernel"], found["wasm"], strict=True):
        if kernel == wasm:
            same += 1
            continue
        lacking += wasm.startswith(LACKS)
        print(f"{file}\n    kernel: {kernel}; wasm: {wasm}")
    correct = sum(each.startswith("correct") for each in found["kernel"])
    print(f"the same: {same} of {len(files)}; no score: {lacking}; correct: {correct}")


def sampled(population, arguments):
    return random.Random(arguments.seed).sample(population, min(arguments.sample, len(population)))


def on_reference(arguments, scratch):
    folders = [folder for folder in sorted((ROOT / "reference").iterdir()) if folder.is_dir()]
    compare(
        (ROOT / "exercises" / folder.name, file)
        for folder in folders
        for file in sorted(folder.rglob("*.py"))
    )


def on_refactory(arguments, scratch):
    data = zipfile.Path(arguments.checkout / "data.zip", "data/")
    refactory.build_course(data, scratch / "course")
    submissions = [
        (scratch / "course" / "exercises" / question, file)
        for question in refactory.QUESTIONS
        for label in ("correct", "wrong")
        for file in sorted((data / question / "code" / label).iterdir(), key=str)
    ]
    compare(sampled(submissions, arguments))


def on_dodona(arguments, scratch):
    rows = sampled(list(dodona_corpus.rows(arguments)), arguments)
    compare((row["folder"], row["file"]) for row in rows)


def seconds(command, sandbox="kernel"):
    ENVIRONMENT["JUDGE_SANDBOX"] = sandbox
    started = cpu_time()
    cost(command)
    return cpu_time() - started


def on_speed(arguments, scratch):
    exercise = workloads.native_exercise(scratch / "native", SCENARIOS)
    doctest = doctest_command(scratch)
    grade = [JUDGE, "grade", exercise, SOLUTION, "--format", "json"]
    for name in SANDBOXES:
        seconds(grade, name)  # builds the plan
        ratios = [seconds(grade, name) / seconds(doctest) for _ in range(arguments.pairs)]
        print(f"one correct file, {name}: {statistics.median(ratios):.2f} times doctest")
    files, _ = workloads.correct_class(scratch / "class", arguments.students)
    output = scratch / "output"
    costs = {}
    for name in SANDBOXES:
        costs[name] = seconds([JUDGE, "batch", exercise, files, "--output", output], name)
        with (output / "grades.csv").open(encoding="utf-8-sig") as grades:
            if {row["status"] for row in csv.DictReader(grades)} != {"correct"}:
                raise SystemExit("not every file was graded as correct")
        shutil.rmtree(output)
        print(f"a class of {arguments.students}, {name}: {costs[name]:.1f} s")
    print(f"that is {costs['wasm'] / costs['kernel']:.2f} times as long")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    def command(name, run, sample=None):
        added = commands.add_parser(name)
        added.set_defaults(run=run)
        if sample:
            added.add_argument("--sample", type=int, default=sample)
            added.add_argument("--seed", type=int, default=0)
        return added

    command("reference", on_reference)
    command("refactory", on_refactory, 200).add_argument("checkout", type=Path)
    dodona_corpus.add_corpus_arguments(command("dodona", on_dodona, 80))
    speed = command("speed", on_speed)
    speed.add_argument("--students", type=int, default=300)
    speed.add_argument("--pairs", type=int, default=11)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        arguments.run(arguments, Path(scratch))


if __name__ == "__main__":
    main()
