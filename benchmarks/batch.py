"""What `judge batch` costs on a class in which a third is wrong, and how that grows.

    python -m benchmarks.batch [--students 300] [--times 10]

Every file differs, so nothing is graded once for two. The exercise is the whole of `buzzbingo`,
with its properties, and the figures include shrinking, both reports and the overview.
"""

import argparse
import csv
import tempfile
import zipfile
from pathlib import Path

from benchmarks.yardstick import JUDGE, ROOT, SOLUTION, Cost, cost, doctest_seconds
from judge.workers.local import available_cores


def write_class(path: Path, students: int) -> dict[str, bool]:
    """A Moodle download, and who in it is right."""
    right = [SOLUTION, *sorted(SOLUTION.parent.glob("accepted/*.py"))]
    wrong = sorted(SOLUTION.parent.glob("rejected/*.py"))
    expected = {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            name, is_right = f"Student {number}", number % 3 != 0
            sources = right if is_right else wrong
            source = sources[number // 3 % len(sources)].read_text("utf-8")
            entry = f"{name}_{number}_assignsubmission_file/bingo.py"
            archive.writestr(entry, f"{source}\nNUMMER = {number}\n")
            expected[name] = is_right
    return expected


def measure(folder: Path, students: int) -> Cost:
    archive, output = folder / f"{students}.zip", folder / str(students)
    expected = write_class(archive, students)
    measured = cost([JUDGE, "batch", "buzzbingo", archive, "--output", output], cwd=ROOT)
    with open(output / "grades.csv", encoding="utf-8", newline="") as file:
        verdicts = {row["student"]: row["status"] == "correct" for row in csv.DictReader(file)}
    if verdicts != expected:
        raise SystemExit("the verdicts are wrong, so this is no measurement")
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--times", type=int, default=10, help="how much larger the second class is")
    arguments = parser.parse_args()
    cores = available_cores()
    cost([JUDGE, "grade", "buzzbingo", SOLUTION], cwd=ROOT)  # the plan is cached from here on
    doctest = doctest_seconds()
    print(f"doctest: {1000 * doctest:.0f} ms; {cores} cores")
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        for students in sorted({arguments.students, arguments.students * arguments.times}):
            costs.append(measured := measure(Path(folder), students))
            each = measured.seconds / students / doctest
            print(
                f"{students} submissions: {measured.seconds:.1f} s, largest process "
                f"{measured.megabytes:.0f} MB; per submission {each:.2f} times doctest, "
                f"per submission and core {each * cores:.2f} (target: under 3)"
            )
    if len(costs) == 2:
        small, large = costs
        print(
            f"{arguments.times} times the class: {large.seconds / small.seconds:.1f} times the "
            f"time, {large.megabytes / small.megabytes:.2f} times the memory"
        )


if __name__ == "__main__":
    main()
