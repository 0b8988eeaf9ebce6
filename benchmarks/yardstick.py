"""The unit of every speed figure: `python -m doctest` on 50 BuzzBingo scenarios of 5 statements."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
SOLUTION = ROOT / "reference" / "buzzbingo" / "solution.py"
JUDGE = str(Path(sys.executable).with_name("judge"))
SCENARIOS = 50

# As on a user's machine: Python caches bytecode and buffers its output.
ENVIRONMENT = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}

Statement = tuple[str, str]
"""Code, and the repr of its value; empty for an assignment."""


def scenarios(count: int = SCENARIOS) -> list[list[Statement]]:
    return [_scenario(number) for number in range(count)]


def _scenario(number: int) -> list[Statement]:
    n = 2 + number % 4
    words = [f"w{number}_{index}" for index in range(n * n)]
    row = number % n
    first, *rest = words[row * n : (row + 1) * n]
    return [
        (f"bingo = BuzzBingo({n}, {words!r})", ""),
        (f"bingo.schrapWoord({first!r})", repr((row, 0))),
        ("bingo.gewonnen()", "False"),
        (f"bingo.schrapWoorden({rest!r})", repr([(row, column) for column in range(1, n)])),
        ("bingo.gewonnen()", "True"),
    ]


def transcript(scenario: list[Statement]) -> str:
    return "".join(f">>> {code}\n" + (f"{shown}\n" if shown else "") for code, shown in scenario)


def doctest_command(folder: Path, count: int = SCENARIOS) -> list[str]:
    """Writes the solution with the scenarios as its docstring."""
    file = folder / "with_doctests.py"
    docstring = "\n".join(map(transcript, scenarios(count)))
    file.write_text(f'"""\n{docstring}"""\n{SOLUTION.read_text()}')
    return [sys.executable, "-m", "doctest", str(file)]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """Of the largest process."""


def cost(command: Sequence[object], *, status: int = 0, cwd: Path | None = None) -> Cost:
    """Runs it once. A run with another exit status is no measurement."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=output, env=ENVIRONMENT, cwd=cwd
        )
        _, ended, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(ended)
        if process.returncode != status:
            output.seek(0)
            raise SystemExit(f"{command} gave {process.returncode}:\n{output.read().decode()}")
    return Cost(seconds, usage.ru_maxrss / 1024)
