"""Whole-process times as ratios to doctest, each paired with a doctest run right before it."""

import argparse
import csv
import math
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks import workloads
from benchmarks.dodona_tested import run_tested
from benchmarks.yardstick import (
    ENVIRONMENT,
    JUDGE,
    ROOT,
    SCENARIOS,
    SOLUTION,
    Cost,
    cost,
    doctest_command,
)
from judge.workers.local import available_cores

STUDENTS = 300


class Bench:
    def __init__(self, folder: Path, pairs: int, only: str) -> None:
        self.folder, self._pairs, self._only = folder, pairs, only
        self._doctest = doctest_command(folder)
        print(f"{'work':58} {'ms':>8} {'× doctest':>10} {'target':>7} {'MB':>5}")

    def row(
        self, name: str, run: Callable[[], Cost], target: float | None = None, *, slow: bool = False
    ) -> None:
        if self._only not in name:
            return
        run()  # builds the plan and fills the caches
        ratios, costs = [], []
        for _ in range(3 if slow else self._pairs):
            yardstick = statistics.median(
                cost(self._doctest).seconds for _ in range(5 if slow else 1)
            )
            costs.append(run())
            ratios.append(costs[-1].seconds / yardstick)
        ratio, seconds = statistics.median(ratios), statistics.median(c.seconds for c in costs)
        missed = "  MISSED" if target and ratio > target else ""
        memory = max(c.megabytes for c in costs)
        print(
            f"{name:58} {seconds * 1000:8.1f} {ratio:10.2f} {target or '':>7} {memory:5.0f}{missed}"
        )

    def command(
        self, name: str, command: Sequence[object], target: float | None = None, *, status: int = 0
    ) -> None:
        self.row(name, lambda: cost(command, status=status), target)

    def batch(self, name: str, exercise: Path, students: int, target: float | None) -> None:
        files = workloads.correct_class(self.folder / "class", students)
        output = self.folder / "output"

        def run() -> Cost:
            shutil.rmtree(output, ignore_errors=True)  # else it would continue the last run
            whole = cost([JUDGE, "batch", exercise, files, "--output", output])
            with (output / "grades.csv").open(encoding="utf-8-sig") as grades:
                if [row["status"] for row in csv.DictReader(grades)] != ["correct"] * students:
                    raise SystemExit("not every file was graded as correct")
            return Cost(whole.seconds * available_cores() / students, whole.megabytes)

        self.row(name, run, target, slow=True)


def ours(bench: Bench) -> None:
    bench.command("doctest", doctest_command(bench.folder))
    report = bench.folder / "rapport.html"
    for kind, write in (
        ("native", workloads.native_exercise),
        ("TESTed", workloads.tested_exercise),
    ):
        exercise = write(bench.folder / kind, SCENARIOS)
        grade = [JUDGE, "grade", exercise, SOLUTION]
        bench.command(f"{kind} suite: grade --format json", [*grade, "--format", "json"], 1.5)
        bench.command(f"{kind} suite: grade --html", [*grade, "--html", report], 2.5)
        bench.batch(f"{kind} suite: batch, per submission and core", exercise, STUDENTS, 0.25)
    for name, mistake in (
        ("blokkentoren", "leeg_fragment_na_z"),
        ("buzzbingo", "vergeet_rijen"),
        ("woordzoeker", "negatieve_kolom"),
    ):
        grade = [JUDGE, "grade", ROOT / "exercises" / name]
        right = ROOT / "reference" / name / "solution.py"
        wrong = right.parent / "rejected" / f"{mistake}.py"
        bench.command(f"{name}, 500+ scenarios: correct", [*grade, right], 3)
        bench.command(f"{name}, 500+ scenarios: wrong, shrunk", [*grade, wrong], 15, status=1)


def growth(bench: Bench) -> None:
    exercise = workloads.native_exercise(bench.folder / "tenfold", 10 * SCENARIOS)
    grade = [JUDGE, "grade", exercise, SOLUTION, "--format", "json"]
    bench.command("ten times the scenarios: grade --format json", grade)
    name = "ten times the submissions: batch, per submission and core"
    bench.batch(name, bench.folder / "native", 10 * STUDENTS, None)


def peers(bench: Bench, programs: Path, tested: Path | None, python: Path | None) -> None:
    tests = workloads.pytest_folder(bench.folder / "pytest", SCENARIOS)
    bench.command("peer: pytest", [programs / "pytest", "-q", tests])
    student = workloads.check50_folder(bench.folder / "check50", SCENARIOS)
    check50 = [programs / "check50", "--dev", student.parent / "checks", "-o", "json"]
    bench.row("peer: check50 --dev", lambda: cost(check50, cwd=student), slow=True)
    if tested and python:
        exercise = workloads.tested_exercise(bench.folder / "TESTed", SCENARIOS)

        def run() -> Cost:
            started = time.perf_counter()
            if run_tested(tested, python, exercise, SOLUTION) != "correct":
                raise SystemExit("TESTed did not accept the solution")
            return Cost(time.perf_counter() - started, math.nan)

        bench.row("peer: TESTed, without its linter", run, slow=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=21)
    parser.add_argument("--only", default="", help="just the rows with this in their name")
    parser.add_argument("--peers", type=Path, help="the bin folder with pytest and check50")
    parser.add_argument("--tested", type=Path, help="a checkout of dodona-edu/universal-judge")
    parser.add_argument("--tested-python", type=Path, help="a Python with its dependencies")
    arguments = parser.parse_args()
    print(f"Python {sys.version.split()[0]}, {available_cores()} cores")
    with tempfile.TemporaryDirectory() as temporary:
        ENVIRONMENT["JUDGE_CACHE"] = f"{temporary}/cache"
        bench = Bench(Path(temporary), arguments.pairs, arguments.only)
        ours(bench)
        growth(bench)
        if arguments.peers:
            peers(bench, arguments.peers.resolve(), arguments.tested, arguments.tested_python)


if __name__ == "__main__":
    main()
