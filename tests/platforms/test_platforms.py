import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from types import SimpleNamespace

import pytest

from judge.errors import OutOfTimeError
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.planning.build import build_plan
from judge.sandbox import deadline
from tests.helpers import ROOT, judge, write_files

SUITE = "- {tab: Som, testcases: [{expression: f(1), return: 2}, {expression: f(2), return: 3}]}"
NATIVE = """
    groups:
      - name: Som
        points: 3
        cases:
          - run: f(1)
          - {run: f(4242), hidden: true, name: Geheim}
"""


@pytest.fixture
def ask(tmp_path):
    def ask(source, files, **fields):
        write_files(tmp_path, {"submission/source": source, **files})
        request = {
            "source": str(tmp_path / "submission/source"),
            "resources": str(tmp_path / "resources"),
            "workdir": str(tmp_path / "workdir"),
            "programming_language": "python",
            "natural_language": "nl",
            "time_limit": 42,
            "handler": "onze judge",
        }
        ran = judge("dodona", input=json.dumps(request | fields))
        assert ran.returncode == 0
        return json.loads(ran.stdout)

    return ask


def test_feedback_has_a_tab_per_group_and_escapes_the_students_text(ask):
    source = "def f(x):\n    assert x == 1, '<b>'\n    return 2"
    feedback = ask(source, {"resources/s.yaml": SUITE}, test_suite="s.yaml")
    assert (feedback["accepted"], feedback["status"]) == (False, "runtime error")
    (tab,) = feedback["groups"]
    assert (tab["description"], tab["badgeCount"]) == ("Som", 1)
    assert [context["accepted"] for context in tab["groups"]] == [True, False]
    (testcase,) = tab["groups"][1]["groups"]
    assert testcase["description"] == {"format": "code", "description": ">>> f(2)"}
    assert testcase["tests"] == [
        {"accepted": False, "expected": "3", "generated": "AssertionError: <b>"}
    ]
    assert "<b>" not in json.dumps(testcase["messages"] + feedback["messages"])
    assert (feedback["annotations"][0]["row"], feedback["annotations"][0]["type"]) == (1, "error")


def test_the_older_format_finds_the_workdir(ask):
    files = {"resources/0.in": "", "resources/0.out": "ja\n", "workdir/a.txt": "ja"}
    feedback = ask("print(open('a.txt').read())", files, pythia_judge="output")
    assert (feedback["accepted"], feedback["status"]) == (True, "correct")


def test_a_native_exercise_keeps_its_hidden_cases_hidden(ask):
    files = {"resources/exercise.yaml": NATIVE, "resources/solution.py": "def f(x): return x + 1"}
    feedback = ask("def f(x): return 2", files, natural_language="en")
    assert feedback["status"] == "wrong" and "hidden" in json.dumps(feedback).lower()
    assert "4242" not in json.dumps(feedback) and "Geheim" not in json.dumps(feedback)


def test_only_staff_read_why_an_exercise_is_broken(ask):
    feedback = ask("x = 1", {"resources/s.yaml": "- tab: [a"}, test_suite="s.yaml")
    assert (feedback["accepted"], feedback["status"]) == (False, "internal error")
    told = [m.get("permission") for m in feedback["messages"] if "s.yaml" in m["description"]]
    assert told == ["staff"]


@pytest.mark.parametrize("loop", ["while True: pass", "while True: time.sleep(1)"])
def test_an_endless_loop_is_answered_before_dodona_stops_the_container(ask, loop):
    cases = ", ".join(f"{{expression: f({x}), return: {x}}}" for x in range(5))
    suite = f"[{{tab: Een, testcases: [{cases}]}}, {{tab: Twee, testcases: [{cases}]}}]"
    source = f"import time\ndef f(x):\n    if x < 2: return 0\n    {loop}"
    started = time.monotonic()
    feedback = ask(source, {"resources/suite.yaml": suite}, time_limit=6)
    assert time.monotonic() - started < 6
    assert feedback["status"] == "time limit exceeded"
    right, wrong, endless, *_ = feedback["groups"][0]["groups"]
    assert right["accepted"] and wrong["groups"][0]["tests"][0]["generated"] == "0"
    assert "regel 4" in json.dumps(endless)


def test_tests_that_the_clock_left_no_time_for_are_no_pass(exercise, sandbox, monkeypatch):
    """The deadline falls between the visible cases and the hidden ones."""
    location = find_exercise(exercise(NATIVE, "def f(x): return x + 1"))
    plan, start = build_plan(location, sandbox), sandbox.start
    clock = SimpleNamespace(monotonic=lambda: 0)

    def start_the_last(*arguments):
        clock.monotonic = lambda: 0.2
        return start(*arguments)

    monkeypatch.setattr(deadline, "time", clock)
    monkeypatch.setattr(sandbox, "start", start_the_last)
    with Grader(location, deadline.SandboxWithDeadline(sandbox, 0.1), plan) as grader:
        result = grader.grade("som.py", b"def f(x): return 1 + x", staff=True)
        assert [case.status for case in result.groups[0].cases] == ["correct", "time_limit"]
        assert (result.status, result.score) == ("time_limit", 0)
        with pytest.raises(OutOfTimeError):  # nothing ran, so the student is not to blame
            grader.grade("som.py", b"def f(x): return 1 + x")


def test_the_manuals_judge_repository_runs_as_dodona_starts_it(tmp_path):
    page = (ROOT / "docs/administrator/platforms.md").read_text("utf-8")
    section = page.split("## As a judge on Dodona")[1]
    run, config = (re.search(f"```{kind}\n(.*?)```", section, re.S)[1] for kind in ("sh", "json"))
    files = {"run": run, "source": "def f(x): return x + 1", "resources/suite.yaml": SUITE}
    write_files(tmp_path, files)
    os.chmod(tmp_path / "run", 0o755)
    request = json.loads(config) | {name: str(tmp_path / name) for name in ("source", "resources")}
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    feedback = subprocess.check_output(
        ["sh", "-c", '"$1"', "/main.sh", tmp_path / "run"],
        input=json.dumps(request).encode(),
        env=os.environ | {"PATH": path},
    )
    assert json.loads(feedback)["status"] == "correct"


def test_a_request_that_is_no_request_is_wrong_usage():
    ran = judge("dodona", input='{"source": 3}')
    assert ran.returncode == 2 and "'source' must be text" in ran.stderr


@pytest.fixture
def autograder(tmp_path):
    """Export and unpack as Gradescope does. This Python stands in for the one of setup.sh."""

    def autograder(folder):
        home, bundle = tmp_path / "autograder", tmp_path / "bundle.zip"
        assert judge("export", "gradescope", folder, "--output", bundle).returncode == 0
        zipfile.ZipFile(bundle).extractall(home / "source")
        shutil.copy(home / "source/run_autograder", home)
        subprocess.run(["bash", "-n", home / "source/setup.sh"], check=True)
        write_files(home, {"source/venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"'})
        os.chmod(home / "source/venv/bin/python", 0o755)
        shutil.rmtree(folder)

        def hand_in(files):
            shutil.rmtree(home / "submission", ignore_errors=True)
            write_files(home / "submission", files)
            with open(home / "stdout", "w") as stdout:
                subprocess.run(["bash", home / "run_autograder"], stdout=stdout, check=True)
            return json.loads((home / "results/results.json").read_text())

        return hand_in

    return autograder


def test_gradescope_shows_hidden_cases_to_staff_only(autograder, exercise, tmp_path):
    hand_in = autograder(exercise(NATIVE, "def f(x): return x + 1"))
    results = hand_in({"map/mijn.py": "def f(x): return 2"})
    (visible,) = results["tests"]  # a hidden test would hide the total
    assert (results["score"], visible["max_score"], visible["status"]) == (0, 3, "failed")
    assert (visible["visibility"], results["stdout_visibility"]) == ("visible", "hidden")
    assert "f(4242)" in (tmp_path / "autograder/stdout").read_text()
    assert "4242" not in json.dumps(results)
    assert hand_in({"oefening.py": "def f(x): return 1 + x", "oud.py": ""})["score"] == 3
    assert "oefening.py" in hand_in({"a.py": "", "b.py": ""})["output"]


def test_gradescope_takes_a_dodona_exercise_with_what_it_inherits(autograder, dodona):
    folder = dodona({"evaluation/s.yaml": SUITE})
    write_files(folder.parent, {"dirconfig.json": '{"evaluation": {"test_suite": "s.yaml"}}'})
    assert autograder(folder)({"x.py": "def f(x): return x + 1"})["score"] == 1
