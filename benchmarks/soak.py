"""Many submissions in a row, some of them runaways: does anything stay behind or grow?"""

import argparse
import os
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.workloads import native_exercise
from benchmarks.yardstick import SOLUTION
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.report import render
from judge.sandbox import open_sandbox

RIGHT = SOLUTION.read_text()
AWKWARD = [
    RIGHT.replace("rijen + kolommen", "kolommen"),
    RIGHT + "import os; os.makedirs('a/b/c', exist_ok=True); kept = open('a/b/c/d', 'w')",
    "import threading, time; threading.Thread(target=time.sleep, args=[99]).start(); 1 / 0",
    "import os; os._exit(0)",
    "import ctypes; ctypes.string_at(0)",
    "while True: print('x' * 999)",
    "while True: pass",
    "bytes(1 << 40)",
    "def (",
    "",
]


def descendants(pid: int) -> list[int]:
    files = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for file in files for child in file.read_text().split()]
    return [each for child in children for each in (child, *descendants(child))]


def holdings(scratch: Path) -> dict[str, int]:
    processes = [os.getpid(), *descendants(os.getpid())]
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in processes)
    return {
        "processes": len(processes),
        "descriptors": sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in processes),
        "files": len(list(scratch.rglob("*"))),
        "MB": pages * os.sysconf("SC_PAGE_SIZE") >> 20,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--submissions", type=int, default=10_000)
    count = parser.parse_args().submissions
    with tempfile.TemporaryDirectory() as temporary:
        scratch, exercise = Path(temporary, "scratch"), Path(temporary, "bingo")
        scratch.mkdir()
        os.environ.update(TMPDIR=str(scratch), JUDGE_CACHE=f"{temporary}/cache")
        with (native_exercise(exercise, 5) / "exercise.yaml").open("a") as file:
            file.write("limits: {time: 0.1}\n")
        before, statuses = holdings(scratch), Counter()
        print("before", before)
        with closing(open_sandbox()) as sandbox, Grader(find_exercise(exercise), sandbox) as grader:
            for number in range(1, count + 1):
                source = RIGHT if number % 5 else AWKWARD[number // 5 % len(AWKWARD)]
                result = grader.grade("oplossing.py", f"{source}\n# {number}".encode())
                render(result, "html")
                statuses[result.status] += 1
                if number % (count // 5) == 0:
                    sandbox.can_confine()  # its answer comes once the last guest is cleared away
                    print(f"after {number}", holdings(scratch), flush=True)
        after = holdings(scratch)
    print("closed", after, dict(statuses))
    if any(after[what] != before[what] for what in ("processes", "descriptors", "files")):
        raise SystemExit("something stayed behind")


if __name__ == "__main__":
    main()
