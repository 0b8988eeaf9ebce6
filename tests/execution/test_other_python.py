"""One plan runs on a guest of any Python version."""

import marshal
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from judge.execution.jobs import compiled, portable_job
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.model.scenarios import Scenario, Step
from judge.planning.cache import load_plan
from judge.sandbox.plain import NoSandbox
from tests.guests import observe, session
from tests.helpers import ROOT, reference


@pytest.fixture(scope="module")
def other_python():
    """Another version where the machine has one. Otherwise ours, which passes for another."""
    for minor in range(14, 10, -1):
        path = shutil.which(f"python3.{minor}")
        if path is None or minor == sys.version_info.minor:
            continue
        command = [path, "-c", "import sys; print(sys.executable)"]
        found = subprocess.run(command, capture_output=True, text=True, check=False)
        if found.returncode == 0:
            return found.stdout.strip(), (3, minor)
    return sys.executable, (3, 0)


@pytest.fixture
def other(other_python, monkeypatch):
    executable, version = other_python
    monkeypatch.setattr(sys, "executable", executable)
    with closing(NoSandbox()) as sandbox:
        sandbox.python = version
        if version != (3, 0):
            assert observe(sandbox, "import sys; sys.version_info.minor").value.text == str(
                version[1]
            )
        yield sandbox


SOURCE = "def grow(items):\n    items.append(1)\n    return len(items)\n"
STEPS = (
    Step("items = [given]; grow(items)"),
    Step("print(items)", mode="print"),
    Step("def f(x: int): pass\nf.__annotations__['x'] is int"),
    Step(f"{hex(7**9000)} % 1000, 1e999, '\\ud800'"),
    Step("grow(None)"),
    Step(mode="program"),
)
SCENARIO = compiled(Scenario(STEPS, setup="given = 5"), watch=True)


def test_a_portable_job_holds_no_compiled_code():
    _, _, setup, _, steps, *_ = marshal.loads(portable_job(SCENARIO))
    assert [type(code) for code in (setup, *(step[0] for step in steps[:-1]))] == [str] * 6


def test_both_forms_of_a_job_do_the_same(sandbox, request):
    with session(sandbox, SOURCE) as own:
        expected = own.run_one(SCENARIO).steps
    assert expected[0].changed
    with session(request.getfixturevalue("other"), SOURCE) as foreign:
        assert foreign.run_one(SCENARIO).steps == expected


def test_a_plan_made_here_grades_there(sandbox, request):
    location = find_exercise("schrikkeljaar", ROOT)
    plan = load_plan(location, sandbox)
    with Grader(location, request.getfixturevalue("other"), plan) as grader:
        assert grader.grade("a.py", reference("schrikkeljaar").encode()).status == "correct"
        assert grader.grade("a.py", b"print('nee')").score == 0
