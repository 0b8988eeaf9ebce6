"""Whole-process times as ratios to doctest, each paired with a doctest run right before it."""

import argparse
import csv
import math
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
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
WRONG = {
    "blokkentoren": "leeg_fragment_na_z",
    "buzzbingo": "vergeet_rijen",
    "woordzoeker": "negatieve_kolom",
}

Class = Callable[[Path], tuple[Path, dict[str, bool]]]
"""Writes a class in a folder. Gives what to hand to `judge batch`, and who is right."""
Work = Callable[[str], Cost]
"""Does it once, with the `judge` command that it is given."""


class Bench:
    def __init__(self, folder: Path, pairs: int, only: str, other: str | None) -> None:
        """`other` is the `judge` of another installation, which runs in turn with ours."""
        self.folder, self._pairs, self._only, self._other = folder, pairs, only, other
        self._doctest = doctest_command(folder)
        heading = f"{'work':58} {'ms':>8} {'× doctest':>10} {'MB':>5} {'target':>7}"
        print(heading + (f" {'other':>7} {'MB':>5}" if other else ""))

    def row(
        self,
        name: str,
        work: Work,
        target: float | None = None,
        *,
        slow: bool = False,
        compared: bool = True,
    ) -> None:
        if not re.search(self._only, name):
            return
        judges = [JUDGE, self._other] if compared and self._other else [JUDGE]
        costs: dict[str, list[Cost]] = {judge: [] for judge in judges}
        ratios: dict[str, list[float]] = {judge: [] for judge in judges}
        if not slow:
            for judge in judges:
                work(judge)  # builds the plan and fills the caches
        for _ in range(min(3, self._pairs) if slow else self._pairs):
            for judge in judges:
                yardstick = [cost(self._doctest).seconds for _ in range(5 if slow else 1)]
                costs[judge].append(work(judge))
                yardstick += [cost(self._doctest).seconds for _ in range(5 if slow else 0)]
                ratios[judge].append(costs[judge][-1].seconds / statistics.median(yardstick))
        ratio = {judge: statistics.median(ratios[judge]) for judge in judges}
        memory = {judge: max(each.megabytes for each in costs[judge]) for judge in judges}
        milliseconds = 1000 * statistics.median(each.seconds for each in costs[JUDGE])
        line = f"{name:58} {milliseconds:8.1f} {ratio[JUDGE]:10.2f} {memory[JUDGE]:5.0f}"
        line += f" {target or '':>7}"
        for other in judges[1:]:
            line += f" {ratio[other]:7.2f} {memory[other]:5.0f}"
        print(line + ("  MISSED" if target and ratio[JUDGE] > target else ""), flush=True)

    def grade(
        self, name: str, arguments: Sequence[object], target: float | None = None, status: int = 0
    ) -> None:
        def work(judge: str) -> Cost:
            return cost([judge, "grade", *arguments], status=status)

        self.row(name, work, target, compared="--quick" not in arguments)

    def batch(
        self, name: str, exercise: Path, made: Class, target: float | None, *options: str
    ) -> None:
        output = self.folder / "output"

        def work(judge: str) -> Cost:
            files, is_right = made(self.folder / "class")
            cost([judge, "grade", exercise, SOLUTION])  # the plan is cached from here on
            shutil.rmtree(output, ignore_errors=True)  # else it would continue the last run
            whole = cost([judge, "batch", exercise, files, "--output", output, *options])
            with (output / "grades.csv").open(encoding="utf-8-sig") as grades:
                rows = list(csv.DictReader(grades))
            if {row["student"]: row["status"] == "correct" for row in rows} != is_right:
                raise SystemExit("the verdicts are wrong, so this is no measurement")
            return Cost(whole.seconds * available_cores() / len(rows), whole.megabytes)

        self.row(name, work, target, slow=True, compared="--quick" not in options)


def ours(bench: Bench, course: Path) -> None:
    bench.row("doctest", lambda _: cost(doctest_command(bench.folder)), compared=False)
    report = bench.folder / "rapport.html"
    for kind, write in (
        ("native", workloads.native_exercise),
        ("TESTed", workloads.tested_exercise),
    ):
        exercise = write(bench.folder / kind, SCENARIOS)
        bench.grade(f"{kind} suite: grade --format json", [exercise, SOLUTION, "--format=json"], 1)
        bench.grade(f"{kind} suite: grade --html", [exercise, SOLUTION, "--html", report], 1.3)
        correct = partial(workloads.correct_class, students=STUDENTS)
        bench.batch(f"{kind} suite: batch, per submission and core", exercise, correct, 0.15)
    for name, mistake in WRONG.items():
        exercise, right = course / "exercises" / name, course / "reference" / name / "solution.py"
        wrong = right.parent / "rejected" / f"{mistake}.py"
        bench.grade(f"{name}: correct", [exercise, right], 3)
        bench.grade(f"{name}: wrong, --quick", [exercise, wrong, "--quick"], 2.5, status=1)
        bench.grade(f"{name}: wrong, explained", [exercise, wrong], 15, status=1)
    bingo = course / "exercises" / "buzzbingo"
    mixed = partial(workloads.mixed_class, course=course, students=STUDENTS)
    bench.batch("a third wrong: batch --quick", bingo, mixed, 0.6, "--quick")
    bench.batch("a third wrong: batch, explained", bingo, mixed, 2)


def growth(bench: Bench, course: Path) -> None:
    exercise = workloads.native_exercise(bench.folder / "tenfold", 10 * SCENARIOS)
    bench.grade("ten times the scenarios: grade", [exercise, SOLUTION, "--format=json"])
    correct = partial(workloads.correct_class, students=10 * STUDENTS)
    bench.batch("ten times the class, correct", bench.folder / "native", correct, None)
    bingo = course / "exercises" / "buzzbingo"
    mixed = partial(workloads.mixed_class, course=course, students=10 * STUDENTS)
    bench.batch("ten times the class, a third wrong, --quick", bingo, mixed, None, "--quick")


def peers(bench: Bench, programs: Path, tested: Path | None, python: Path | None) -> None:
    tests = workloads.pytest_folder(bench.folder / "pytest", SCENARIOS)
    bench.row("peer: pytest", lambda _: cost([programs / "pytest", "-q", tests]), compared=False)
    student = workloads.check50_folder(bench.folder / "check50", SCENARIOS)
    check50 = [programs / "check50", "--dev", student.parent / "checks", "-o", "json"]
    bench.row("peer: check50 --dev", lambda _: cost(check50, cwd=student), compared=False)
    if tested and python:
        exercise = workloads.tested_exercise(bench.folder / "TESTed", SCENARIOS)

        def run(_: str) -> Cost:
            started = time.perf_counter()
            if run_tested(tested, python, exercise, SOLUTION) != "correct":
                raise SystemExit("TESTed did not accept the solution")
            return Cost(time.perf_counter() - started, math.nan)

        bench.row("peer: TESTed, without its linter", run, slow=True, compared=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=21)
    parser.add_argument("--only", default="", help="just the rows that match this pattern")
    parser.add_argument("--against", metavar="JUDGE", help="the command of another installation")
    parser.add_argument("--course", type=Path, default=ROOT, help="another copy of our exercises")
    parser.add_argument("--peers", type=Path, help="the bin folder with pytest and check50")
    parser.add_argument("--tested", type=Path, help="a checkout of dodona-edu/universal-judge")
    parser.add_argument("--tested-python", type=Path, help="a Python with its dependencies")
    arguments = parser.parse_args()
    print(f"Python {sys.version.split()[0]}, {available_cores()} cores")
    with tempfile.TemporaryDirectory() as temporary:
        ENVIRONMENT["JUDGE_CACHE"] = f"{temporary}/cache"
        bench = Bench(Path(temporary), arguments.pairs, arguments.only, arguments.against)
        ours(bench, arguments.course)
        growth(bench, arguments.course)
        if arguments.peers:
            peers(bench, arguments.peers.resolve(), arguments.tested, arguments.tested_python)


if __name__ == "__main__":
    main()
