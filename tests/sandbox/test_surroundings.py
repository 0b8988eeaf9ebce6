"""The folder and the interpreter are as a student knows them from home."""

import pytest

from judge.execution.session import Session
from judge.model.plan import MB, Plan, Settings
from judge.model.program import Program
from tests.guests import scenario, session

AS_AT_HOME = {
    "its file": "def f(): return 'één' in open(__file__).read()",
    "its path": "import pathlib\ndef f(): return 'één' in pathlib.Path(__file__).read_text()",
    "its name": "import sys\ndef f(): return 'één' in open(sys.argv[0]).read()",
    "a function": "import inspect\ndef f(): return inspect.getsource(f).startswith('def f')",
    "a class": "import inspect\nclass A: pass\nf = lambda: inspect.getsource(A)[:7] == 'class A'",
    "its user": "import getpass, os\ndef f(): return getpass.getuser() == os.getlogin() != ''",
    "its folder": "import os\ndef f(): return os.listdir(os.path.dirname(__file__)) == []",
}


@pytest.mark.parametrize("asked", AS_AT_HOME)
def test_a_file_can_ask_about_itself(asked, grade, exercise):
    folder = exercise("groups: [{name: een, cases: [run: f(), run: f()]}]", "def f(): return True")
    assert grade(folder, AS_AT_HOME[asked]).status == "correct"


def test_a_workdir_may_be_as_large_as_stated(grade, exercise):
    solution = "def f(n):\n    open('uit.txt', 'w').write(open(f'{n}.txt').read(3))"
    folder = exercise("groups: [{name: een, cases: [run: f(1), run: f(2)]}]", solution)
    (folder / "workdir").mkdir()
    for n in range(64):
        (folder / f"workdir/{n}.txt").write_bytes(b"%03d\n" % n * (MB // 4))
    assert grade(folder, solution).status == "correct"
    assert grade(folder, solution.replace("read(3)", "read(2)")).status == "wrong"


CHANGES = [
    "open('a', 'w').write('X')",
    "os.remove('map/b')",
    "os.rename('a', 'c'); os.rename('map/b', 'a'); os.rename('c', 'map/b')",
    "os.remove('a'); os.makedirs('a/diep'); open('a/diep/x', 'w').close()",
    "import shutil; shutil.rmtree('map'); open('map', 'w').close()",
]


@pytest.mark.parametrize("change", CHANGES)
def test_the_workdir_is_put_back_and_what_is_untouched_is_left(change, sandbox):
    workdir = (("a", b"A"), ("map/b", b"B"), ("rust", b"R"))
    plan = Plan(Settings("test", "test", workdir=workdir), ())
    look = scenario(
        "' '.join([*sorted(os.listdir()), *os.listdir('map')])",
        "open('a').read() + open('map/b').read()",
        "os.stat('rust').st_mtime_ns",
    )
    with Session(sandbox, plan, Program.of("import os")) as opened:
        before, during, after = opened.run([look, scenario(change), look])
    assert during.steps[0].raised is None
    assert [seen.value.text for seen in after.steps[:2]] == ["a map rust b", "AB"]
    assert after == before


def test_a_step_that_appends_to_its_output_finds_none_of_the_last(sandbox):
    appending = "with open(1, 'a', closefd=False) as out: out.write('z')"
    with session(sandbox) as opened:
        run = opened.run_one(scenario("print('abcdef')", "1", appending))
    assert [seen.stdout for seen in run.steps] == ["abcdef\n", "", "z"]
