"""Other kernels and Pythons than this one, and a machine that kills the warden."""

import os
import signal
import time
from contextlib import closing
from pathlib import Path

import pytest

from judge import cli
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.sandbox import interpreter, open_sandbox
from judge.sandbox.guest.linux import landlock
from tests.guests import observe, scenario, session
from tests.helpers import write_files


@pytest.fixture
def altered(monkeypatch):
    """A sandbox whose warden first runs some code."""
    real, opened = interpreter.command, []

    def altered(code):
        def command(*arguments):
            return [
                part.replace("from guest.", f"{code}; from guest.") for part in real(*arguments)
            ]

        monkeypatch.setattr(interpreter, "command", command)
        opened.append(open_sandbox())
        return opened[-1]

    yield altered
    for sandbox in opened:
        sandbox.close()


@pytest.fixture
def first_landlock(altered):
    """Given a ruleset of version 1, every kernel refuses what Linux 5.15 does."""
    return altered("from guest.linux import landlock; landlock.abi_version = lambda: 1")


def test_a_python_built_against_an_old_c_library_will_do(altered, monkeypatch):
    spawn = os.posix_spawn

    def without_setsid(*arguments, **options):
        if options.get("setsid"):
            raise NotImplementedError("posix_spawn: setsid unavailable on this platform")
        return spawn(*arguments, **options)

    monkeypatch.setattr(os, "posix_spawn", without_setsid)
    monkeypatch.delattr(os, "memfd_create", raising=False)
    old = altered("import os; vars(os).pop('memfd_create', None)")
    warden = int(observe(old, "import os; os.getppid()").value.text)
    assert os.getsid(warden) == warden
    blocked = observe(old, "import signal; len(signal.pthread_sigmask(signal.SIG_BLOCK, []))")
    assert blocked.value.text == "0"
    assert cli.run(["doctor"]) == 0


def test_the_python_of_gradescopes_image_grades_a_tested_exercise(altered, tmp_path):
    """Ubuntu 22.04 has 3.11.0rc1, from before the limit on the digits of a number."""
    old = altered(
        "sys.set_int_max_str_digits(0); del sys.set_int_max_str_digits, sys.get_int_max_str_digits"
    )
    suite = "- {tab: Som, testcases: [{expression: f(1), return: 2}]}"
    folder = write_files(tmp_path / "som", {"config.json": "{}", "evaluation/suite.yaml": suite})
    with Grader(find_exercise(folder), old) as grader:
        assert grader.grade("som.py", b"def f(x): return x + 1").status == "correct"


def test_the_shortcuts_for_copying_fail_in_a_way_that_pathlib_falls_back_from(sandbox):
    code = """
        import ctypes, errno, os
        libc = ctypes.CDLL(None, use_errno=True)
        a, b = (os.open(name, os.O_RDWR | os.O_CREAT) for name in 'ab')
        libc.ioctl(b, 0x40049409, a)  # FICLONE
        cloning = ctypes.get_errno()
        libc.copy_file_range(a, None, b, None, 1, 0)
        (cloning, ctypes.get_errno()) == (errno.EOPNOTSUPP, errno.EXDEV)
    """
    assert observe(sandbox, code).value.text == "True"


def test_pathlib_copies_and_moves(sandbox):
    code = """
        import os, pathlib
        os.makedirs('map/diep')
        path = pathlib.Path('map/a')
        path.write_text('tekst')
        if hasattr(path, 'copy'):  # from Python 3.14
            path = path.copy('b').copy_into('map/diep', preserve_metadata=True)
            path = pathlib.Path('map').copy('kopie', preserve_metadata=True) / 'diep/b'
            path = path.move('c')
        path.replace('d').read_text()
    """
    seen = observe(sandbox, code, time=5)
    assert seen.raised is None and seen.value.text == "tekst"


FILES = """
import os, pathlib, posix, shutil
os.makedirs('data/diep/dieper')
os.mkdir('leeg')
for name in ('uit.txt', 'data/oud.txt', 'data/diep/dieper/a.txt'):
    pathlib.Path(name).write_text(name)
"""
LISTING = "str([(str(p), p.is_dir() or p.read_text()) for p in sorted(pathlib.Path().rglob('*'))])"
MOVES = [
    "os.replace('uit.txt', 'data/uit.txt')",
    "os.replace('uit.txt', 'data/oud.txt')",
    "os.rename(src=b'data/oud.txt', dst=b'nieuw.txt')",
    "pathlib.Path('uit.txt').rename('leeg/uit.txt')",
    "os.renames('data/diep/dieper/a.txt', 'x/y/a.txt')",
    "shutil.move('data/diep', 'leeg')",
    "os.rename('data/diep', 'leeg')",
    "f = open('n', 'w'); f.write('a'); f.flush(); os.rename('n', 'leeg/n'); f.write('b'); del f",
    "os.replace('uit.txt', 'data/diep')",
    "os.replace('leeg', 'data/diep')",
    "os.replace('leeg', 'data/oud.txt')",
    "os.replace('data', 'data/diep/data')",
    "os.replace('weg.txt', 'data/weg.txt')",
]


@pytest.mark.parametrize("move", MOVES)
def test_the_first_landlock_moves_files_as_a_later_one_does(move, first_landlock, sandbox):
    def outcome(box):
        with session(box, time=5) as opened:
            _, moved, listed = opened.run_one(scenario(FILES, move, LISTING)).steps
            after = opened.run_one(scenario("import os; len(os.listdir())")).steps[0]
        assert after.value.text == "0"
        return moved.raised and (moved.raised.type, moved.raised.message), listed.value.text

    assert outcome(first_landlock) == outcome(sandbox)


def test_the_first_landlock_does_refuse_and_nothing_moves_in_or_out(first_landlock, tmp_path):
    seen = observe(first_landlock, FILES + "posix.rename('uit.txt', 'data/uit.txt')", time=5)
    assert "cross-device" in seen.raised.message
    secret = tmp_path / "secret"
    secret.write_text("geheim")
    for move in (f"os.replace({str(secret)!r}, 'mijn')", f"os.replace('uit.txt', {str(secret)!r})"):
        assert "OSError" in observe(first_landlock, FILES + move, time=5).raised.bases
    assert secret.read_text() == "geheim"


def test_the_doctor_mentions_the_first_landlock(monkeypatch, capsys):
    monkeypatch.setattr(landlock, "abi_version", lambda: 1)
    assert cli.run(["doctor"]) == 0
    assert "! This kernel does not let student code move" in capsys.readouterr().out


def test_a_later_run_removes_the_folder_of_a_killed_warden_and_no_other(monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    (tmp_path / "eigen").mkdir()
    (tmp_path / "eigen/werk.py").touch()
    (tmp_path / "judge-warden-link").symlink_to(tmp_path / "eigen")
    where = "import os; os.makedirs('a/b'); os.getppid(), os.path.dirname(os.getcwd())"
    with closing(open_sandbox()) as living, closing(open_sandbox()) as killed:
        _, kept = observe(living, where).value.items
        warden, left = observe(killed, where).value.items
        os.makedirs(f"{left.text}/guest/a/b")
        os.kill(int(warden.text), signal.SIGKILL)
        killed.close()
        assert os.path.exists(left.text)
        with closing(open_sandbox()) as later:
            observe(later, "1")
        assert not os.path.exists(left.text)
        assert os.path.exists(kept.text) and (tmp_path / "eigen/werk.py").exists()


WARDEN = "import os; os.getppid()"


def children(pid):
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()


@pytest.mark.parametrize("victim", ["the guest that waits", "the warden"])
def test_a_kill_between_two_guests_goes_unnoticed(victim):
    with closing(open_sandbox()) as own:
        warden = int(observe(own, WARDEN).value.text)
        own.can_confine()  # it has forked the next guest, and reaped the last
        (spare,) = children(warden)
        pid = warden if victim == "the warden" else int(spare)
        os.kill(pid, signal.SIGKILL)
        while Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z":
            time.sleep(0.001)
        assert observe(own, "1 + 1").value.text == "2"


def test_a_guest_that_was_forked_ahead_has_the_limits_of_its_own_exercise(sandbox):
    code = "import resource; resource.getrlimit(resource.RLIMIT_AS)[1]"
    sizes = [100 << 20, 300 << 20, 200 << 20]
    assert [int(observe(sandbox, code, memory=size).value.text) for size in sizes] == sizes


def test_modules_that_the_warden_has_ready_change_nothing(exercise):
    source = "import random, string\nstring.digits += 'x'\n"
    code = "string.digits, random.random(), 'statistics' in __import__('sys').modules"
    own_module = "import string\ndef f(): return string.digits"
    folder = exercise("groups: [{name: a, cases: [{run: f(), returns: eigen}]}]", own_module)
    write_files(folder, {"workdir/string.py": "digits = 'eigen'"})
    with closing(open_sandbox()) as own:
        seen = [observe(own, code, source=source).value for _ in range(6)]
        assert len(set(seen)) == 1 and seen[0].items[0].text == "0123456789x"
        assert observe(own, "'re' in __import__('sys').modules").value.text == "False"
        is_ready = "'re' in __import__('sys').modules"
        assert observe(own, is_ready, source="# import re").value.text == "True"
        with Grader(find_exercise(folder), own) as grader:
            assert grader.grade("a.py", own_module.encode()).status == "correct"
