"""What a report costs: `python -m benchmarks.report`. All figures are CPU time."""

import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

import judge
from benchmarks.yardstick import ENVIRONMENT, JUDGE, ROOT, SOLUTION, doctest_command

RUNS = 11


def process_time(command: Sequence[object]) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    subprocess.run(
        list(map(str, command)), cwd=ROOT, env=ENVIRONMENT, capture_output=True, check=True
    )
    return used() - before


def warm_time(file: Path) -> float:
    """Each round has another source, as in a class, so that no cache helps."""
    result, times = judge.grade("buzzbingo", file, course=ROOT), []
    for number in range(50):
        submission = replace(result.submission, source=f"{result.submission.source}# {number}\n")
        started = time.process_time()
        judge.render(replace(result, submission=submission))
        times.append(time.process_time() - started)
    return statistics.median(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        grade = [JUDGE, "grade", "buzzbingo", SOLUTION]
        commands = doctest_command(Path(folder)), grade, [*grade, "--html", f"{folder}/report.html"]
        rounds = [[process_time(command) for command in commands] for _ in range(RUNS)]
    doctest, plain, with_page = map(statistics.median, zip(*rounds, strict=True))
    wrong = SOLUTION.with_name("rejected") / "gedeeld_tussen_kaarten.py"
    figures = {
        "--html adds to the process": with_page - plain,
        "a correct file's page, warm": warm_time(SOLUTION),
        "a wrong file's page, warm": warm_time(wrong),
    }
    print(f"{'doctest':30}{doctest * 1000:6.1f} ms")
    for name, seconds in figures.items():
        print(f"{name:30}{seconds * 1000:6.1f} ms  {seconds / doctest:.3f} × doctest")


if __name__ == "__main__":
    main()
