"""The yardstick's scenarios, written for each grader that is measured."""

import json
import shutil
import zipfile
from pathlib import Path

import yaml

from benchmarks.yardstick import SOLUTION, Statement, scenarios, transcript


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path.parent


def native_exercise(folder: Path, count: int) -> Path:
    cases = list(map(transcript, scenarios(count)))
    _write(folder / "solution.py", SOLUTION.read_text())
    return _write(
        folder / "exercise.yaml", yaml.safe_dump({"groups": [{"name": "Bingo", "cases": cases}]})
    )


def tested_exercise(folder: Path, count: int) -> Path:
    def testcase(code: str, shown: str) -> str:
        if not shown:
            return f"    - statement: {json.dumps(code)}\n"
        return (
            f"    - expression: {json.dumps(code)}\n      return: !expression {json.dumps(shown)}\n"
        )

    contexts = "".join(
        "  - testcases:\n" + "".join(testcase(*statement) for statement in scenario)
        for scenario in scenarios(count)
    )
    _write(folder / "evaluation" / "suite.yaml", f"- tab: Bingo\n  contexts:\n{contexts}")
    _write(folder / "solution" / "solution.py", SOLUTION.read_text())
    _write(folder / "description" / "description.nl.md", "Bingo\n")
    config = {
        "description": {"names": {"nl": "Bingo"}},
        "programming_language": "python",
        "evaluation": {"handler": "tested", "test_suite": "suite.yaml"},
    }
    return _write(folder / "config.json", json.dumps(config))


def _assertions(scenario: list[Statement]) -> str:
    return "".join(
        f"    assert {c} == {shown}\n" if shown else f"    {c}\n" for c, shown in scenario
    )


def pytest_folder(folder: Path, count: int) -> Path:
    tests = [f"def test_{n}():\n{_assertions(s)}" for n, s in enumerate(scenarios(count))]
    _write(folder / "bingo.py", SOLUTION.read_text())
    return _write(folder / "test_bingo.py", "\n".join(["from bingo import BuzzBingo", *tests]))


def check50_folder(folder: Path, count: int) -> Path:
    """The student's folder. The checks are beside it, in `checks`."""
    checks = [
        f'@check50.check()\ndef scenario_{number}():\n    """Scenario {number}"""\n'
        f'    BuzzBingo = check50.py.import_("bingo.py").BuzzBingo\n{_assertions(scenario)}'
        for number, scenario in enumerate(scenarios(count))
    ]
    _write(folder / "checks" / "__init__.py", "\n".join(["import check50, check50.py", *checks]))
    _write(folder / "checks" / ".cs50.yaml", "check50: true\n")
    return _write(folder / "student" / "bingo.py", SOLUTION.read_text())


def correct_class(folder: Path, students: int) -> tuple[Path, dict[str, bool]]:
    """Correct files that differ in their code, so that none is graded as a copy."""
    shutil.rmtree(folder, ignore_errors=True)
    for number in range(students):
        source = SOLUTION.read_text().replace("self.geschrapt", f"self.weg_{number}")
        _write(folder / f"Student {number:04}.py", f"{source}\n\nVERSIE = {number}\n")
    return folder, {file.stem: True for file in folder.iterdir()}


def mixed_class(folder: Path, course: Path, students: int) -> tuple[Path, dict[str, bool]]:
    """A Moodle download in which every third file has one of BuzzBingo's known mistakes."""
    samples = course / "reference" / "buzzbingo"
    right = [samples / "solution.py", *sorted(samples.glob("accepted/*.py"))]
    wrong = sorted(samples.glob("rejected/*.py"))
    path, is_right = folder.with_suffix(".zip"), {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            name = f"Student {number}"
            is_right[name] = number % 3 != 0
            sources = right if is_right[name] else wrong
            source = sources[number // 3 % len(sources)].read_text("utf-8")
            entry = f"{name}_{number}_assignsubmission_file/bingo.py"
            archive.writestr(entry, f"{source}\nNUMMER = {number}\n")
    return path, is_right
