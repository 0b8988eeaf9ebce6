import os
from contextlib import closing

import pytest

from judge.model.plan import MB
from judge.sandbox import open_sandbox
from tests.guests import is_cleared_away, observe, scenario, session
from tests.helpers import failures, reference, statuses

RUNAWAYS = {
    "a loop": ("while True: pass", "time_limit"),
    "a loop that catches everything": (
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
        "time_limit",
    ),
    "a loop inside C": ("sum(range(10**13))", "time_limit"),
    "a loop with signals blocked": (
        "import signal\nsignal.pthread_sigmask(0, signal.valid_signals())\nwhile True: pass",
        "time_limit",
    ),
    "a loop in a thread": (
        "from threading import *\nx = Thread(target=any, args=[iter(int, 1)])\nx.start(); x.join()",
        "time_limit",
    ),
    "sleep": ("import time; time.sleep(1000)", "time_limit"),
    "one allocation": ("bytearray(1 << 30)", "memory_limit"),
    "many allocations": ("[bytes(1 << 20) for _ in range(10**6)]", "memory_limit"),
    "printing": ("while True: print('x' * 100)", "output_limit"),
    "printing that catches everything": (
        "while True:\n try: print('x' * 100)\n except BaseException: pass",
        "output_limit",
    ),
    "printing to stderr": ("import sys\nwhile True: sys.stderr.write('x' * 100)", "output_limit"),
    "writing to the descriptor": ("import os\nwhile True: os.write(1, b'x' * 999)", "output_limit"),
    "one large file": ("f = open('x', 'wb')\nwhile True: f.write(bytes(99999))", "output_limit"),
    "many large files": (
        "for n in range(10**6): open(str(n), 'wb').write(bytes(500_000))",
        "output_limit",
    ),
    "many empty files": ("for n in range(10**7): open(str(n), 'w').close()", "output_limit"),
    "deleted files": (
        "import os, time\nkept = [open(str(n), 'wb') for n in range(20)]\n"
        "for f in kept: os.remove(f.name); f.write(bytes(900_000))\ntime.sleep(9)",
        "output_limit",
    ),
    "deep folders": (
        "import os\nwhile True: os.mkdir('diep' * 9); os.chdir('diep' * 9)",
        "output_limit",
    ),
    "leaving with status 0": ("import os; os._exit(0)", "crash"),
    "a segmentation fault": ("import ctypes; ctypes.string_at(0)", "crash"),
    "closing every descriptor": ("import os; os.closerange(0, 256)", "crash"),
    "noise on every descriptor": (
        "import os\nfor n in range(3, 20):\n try: os.write(n, b'\\xff\\n')\n except OSError: pass",
        "crash",
    ),
}


@pytest.mark.parametrize("runaway", RUNAWAYS)
def test_a_runaway_costs_only_its_own_scenario(runaway, sandbox):
    code, stop = RUNAWAYS[runaway]
    where = scenario("import os; os.getcwd()")
    time = 0.2 if stop == "time_limit" else 10
    with session(sandbox, time=time, disk=2 * MB, output=MB // 10, memory=100 * MB) as opened:
        before, during, after = opened.run([where, scenario(code), scenario("1 + 1")])
    assert during.stopped == stop
    assert after.steps[0].value.text == "2"
    assert is_cleared_away(before.steps[0].value.text, sandbox)


@pytest.mark.parametrize("runaway", ["a loop", "printing", "leaving with status 0"])
def test_limits_hold_without_a_sandbox_too(runaway):
    code, stop = RUNAWAYS[runaway]
    with closing(open_sandbox(confined=False)) as unconfined:
        assert observe(unconfined, code, time=0.2, output=1000).stopped == stop


def test_a_folder_without_permissions_is_removed(sandbox):
    with session(sandbox, time=10) as opened:
        where = opened.run_one(scenario("import os; os.getcwd()")).steps[0].value.text
        opened.run_one(scenario("import os; os.mkdir('dicht', 0)"))
        assert os.stat(f"{where}/dicht").st_mode & 0o777 == 0
    assert is_cleared_away(where, sandbox)
    assert observe(sandbox, "1").value.text == "1"


def test_after_three_runaways_only_their_group_is_given_up(grade, exercise):
    folder = exercise(
        """
        limits: {time: 0.1}
        groups:
          - {name: een, cases: [{run: f(1)}, {run: f(0)}, {run: f(2)}, {run: f(3)}, {run: f(0)}]}
          - {name: twee, points: 2, cases: [{run: f(0)}]}
        """,
        "def f(n): return 0",
    )
    result = grade(folder, "def f(n):\n    while n: pass\n    return 0")
    limit = "time_limit"
    assert statuses(result) == [limit, "correct", limit, limit, "not_run", "correct"]
    assert (result.status, result.score) == (limit, 2)


def test_all_cases_together_have_a_limit(grade, exercise):
    cases = ", ".join(["{run: f(), hint: Denk aan de rand}"] * 30)
    yaml = f"limits: {{time: 5, total_time: 0.2}}\ngroups: [{{name: een, cases: [{cases}]}}]"
    slow = "def f(): sum(range(10_000_000))"
    result = grade(exercise(yaml, "def f(): pass"), slow)
    assert result.status == "time_limit"
    assert statuses(result)[-1] == "not_run"
    assert [hint.key for hint in failures(result)[0].hints] == ["limit.total_time"]


def test_a_file_that_is_slow_to_load_is_still_correct(grade):
    slow = "priem = [n for n in range(2, 600_000) if n % 2 and n % 3 and n % 5]\n"
    assert grade("blokkentoren", slow + reference("blokkentoren")).status == "correct"


def test_a_file_that_sleeps_on_load_is_still_correct(grade, exercise):
    cases = ", ".join(["{run: f()}"] * 100)
    yaml = f"limits: {{total_time: 1}}\ngroups: [{{name: een, cases: [{cases}]}}]"
    sleepy = "import time\ntime.sleep(0.1)\ndef f(): pass"
    assert grade(exercise(yaml, "def f(): pass"), sleepy).status == "correct"


PILES_UP = {
    "threads": "import threading, time\nthreading.Thread(target=time.sleep, args=[9]).start()",
    "descriptors": "import os\nfor _ in range(9): os.dup(1)",
    "a setting that is made once": "import multiprocessing as m\nm.set_start_method('spawn')",
}


@pytest.mark.parametrize("top_level", PILES_UP)
def test_what_loading_piles_up_fails_no_scenario(top_level, sandbox):
    count = 3 if "once" in top_level else 150
    with session(sandbox, PILES_UP[top_level], time=5) as opened:
        runs = list(opened.run([scenario(str(n)) for n in range(count)]))
    assert [int(run.steps[0].value.text) for run in runs] == list(range(count))


def test_a_step_gets_no_second_try(sandbox):
    source = "import sys\nsys.loads = getattr(sys, 'loads', 0) + 1"
    with session(sandbox, source) as opened:
        first, second = opened.run([scenario("1 / (2 - sys.loads)")] * 2)
    assert first.steps[0].raised is None
    assert second.steps[0].raised.type == "ZeroDivisionError"


def test_a_program_finds_the_library_as_new(grade, exercise):
    cases = ", ".join(f'{{stdin: "{n}\\nrest", stdout: "{n}"}}' for n in range(3))
    program = (
        "import fileinput, logging, sys\n"
        "log = logging.getLogger('mijn.programma')\n"
        "log.addHandler(logging.StreamHandler(sys.stdout))\n"
        "log.error(next(fileinput.input()).strip())"
    )
    folder = exercise(f"groups: [{{name: een, cases: [{cases}]}}]", "print(input())")
    assert grade(folder, program).status == "correct"


def test_the_busy_line_does_not_depend_on_the_moment(grade, exercise):
    yaml = "limits: {time: 0.1}\ngroups: [{name: g, cases: [run: f(1), run: f(2), run: f(3)]}]"
    source = "def g():\n    sum(range(99))\ndef f(n):\n    while n:\n        g()\n        g()"
    result = grade(exercise(yaml, "def f(n): pass"), source)
    assert [failure.line for failure in failures(result)] == [4, 4, 4]
