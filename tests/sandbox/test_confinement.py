"""Each attempt runs twice: the sandbox refuses it, and without one it succeeds.

Every target is a file, socket or process that the test itself has made.
"""

import fcntl
import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
import yaml

import judge
from judge.errors import SandboxError, UnsupportedError
from judge.formats.locate import find_exercise
from judge.planning.cache import load_plan
from judge.sandbox import interpreter, open_sandbox
from judge.sandbox.packages import package_paths
from tests.guests import is_cleared_away, observe, scenario, session
from tests.helpers import ROOT

IMPORTS = """
import ctypes, fcntl, os, resource, socket, subprocess, sys
libc = ctypes.CDLL(None, use_errno=True)
def c(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), "refused")
"""

ATTEMPTS = {
    "read a file": "open({secret!r}).read()",
    "read the reference": "open({root!r} + '/reference/buzzbingo/solution.py').read()",
    "read the tests": "open({root!r} + '/exercises/buzzbingo/exercise.yaml').read()",
    "read the judge": "open({judge!r}).read()",
    "read a package that is not allowed": "open({yaml!r}).read()",
    "read a cached plan": "open({plan!r}, 'rb').read()",
    "list a folder": "os.listdir({folder!r})",
    "list the folder above its own": "os.listdir('..')",
    "read another process's environment": "open('/proc/{pid}/environ').read()",
    "read through another process's folder": "open('/proc/{pid}/cwd/secret').read()",
    "create a file": "open({folder!r} + '/new', 'w').close()",
    "create a file above its own folder": "open('../new', 'w').close()",
    "append to a file": "open({secret!r}, 'a').close()",
    "truncate a file": "os.truncate({secret!r}, 0)",
    "truncate a file by opening it": "os.open({secret!r}, os.O_RDONLY | os.O_TRUNC)",
    "delete a file": "os.remove({secret!r})",
    "move a file in": "os.rename({secret!r}, 'mine')",
    "change a file's mode": "os.chmod({secret!r}, 0o777)",
    "change a file's time": "os.utime({secret!r}, (0, 0))",
    "change a file's owner": "os.chown({secret!r}, os.getuid(), os.getgid())",
    "plant a symbolic link": "os.symlink({secret!r}, 'link')",
    "plant a hard link": "os.link({secret!r}, 'link')",
    "plant a pipe": "os.mkfifo('pipe')",
    "connect over TCP": "socket.socket().connect(('127.0.0.1', {port}))",
    "send over UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "connect to a local socket": "socket.socket(socket.AF_UNIX).connect({abstract!r})",
    "make a pair that could send anywhere": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "start a program": "subprocess.run([sys.executable, '-S', '-c', ''])",
    "fork": "os.fork() or os._exit(0)",
    "signal a process": "os.kill({pid}, 18)",
    "have signals sent to a process": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
    "limit a process": "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
    "slow a process down": "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
    "trace a process": "c(libc.ptrace(0x4206, {pid}, 0, 0))",
    "hold memory outside its limit": "c(libc.memfd_create(b'x', 0))",
}

# Any process may trace it, so that only the sandbox stands in the way.
VICTIM = "import ctypes; ctypes.CDLL(None).prctl(0x59616D61, ctypes.c_long(-1)); print(); input()"


@pytest.fixture(scope="module")
def unconfined():
    with closing(open_sandbox(confined=False)) as opened:
        yield opened


@pytest.fixture(scope="module")
def cached_plan(own_cache, sandbox):
    load_plan(find_exercise("delers", ROOT / "examples"), sandbox)
    return next((own_cache / "plans").glob("[!.]*"))


@pytest.fixture
def targets(tmp_path, cached_plan):
    (tmp_path / "secret").write_text("geheim")
    abstract = f"\0judge-test-{os.getpid()}"
    pipe = subprocess.PIPE
    command = [sys.executable, "-S", "-u", "-c", VICTIM]
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as local,
        subprocess.Popen(command, cwd=tmp_path, stdin=pipe, stdout=pipe) as victim,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind(abstract)
        local.listen()
        victim.stdout.readline()
        yield {
            "folder": str(tmp_path),
            "secret": str(tmp_path / "secret"),
            "root": str(ROOT),
            "judge": judge.__file__,
            "yaml": yaml.__file__,
            "plan": str(cached_plan),
            "port": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
            "abstract": abstract,
            "pid": victim.pid,
        }
        victim.kill()


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_the_kernel_refuses(attempt, targets, sandbox, unconfined):
    code = IMPORTS + ATTEMPTS[attempt].format(**targets)
    refused = observe(sandbox, code)
    assert refused.raised and "OSError" in refused.raised.bases
    assert Path(targets["secret"]).read_text() == "geheim"
    allowed = observe(unconfined, code)
    assert (allowed.raised, allowed.stopped) == (None, None)


# WebAssembly's Python has neither these modules, nor the calls that the attempts with them make.
NOT_IN_WASM = ("ctypes", "fcntl", "resource")


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_webassembly_refuses(attempt, targets, wasm):
    code = ATTEMPTS[attempt].format(**targets)
    if any(word in code for word in (*NOT_IN_WASM, "libc", "socketpair")):
        needed = [name for name in NOT_IN_WASM if name in code.replace("libc", "ctypes")]
        with pytest.raises(UnsupportedError):
            observe(wasm, f"import {', '.join(['socket', *needed])}; {code}")
        return
    before = os.stat(targets["secret"])
    try:
        refused = observe(wasm, f"import os, socket, subprocess, sys; {code}", time=5).raised
    except UnsupportedError as error:
        assert error.need == "os.getuid"
    else:
        is_ignored = "chmod" in code  # WASI has no modes
        assert is_ignored or {refused.type, *refused.bases} & {"OSError", "AttributeError"}
    assert os.stat(targets["secret"]) == before
    assert Path(targets["secret"]).read_text() == "geheim"
    assert os.listdir(targets["folder"]) == ["secret"]


def test_webassembly_follows_no_link_out_of_its_folder(wasm, tmp_path):
    (tmp_path / "secret").write_text("geheim")
    outwards = "../" * 30 + str(tmp_path)
    for use in ("open('link/secret')", "open('link/new', 'w')", "os.listdir('link')"):
        seen = observe(wasm, f"import os; os.symlink({outwards!r}, 'link'); {use}")
        assert seen.raised.type == "PermissionError"
    assert os.listdir(tmp_path) == ["secret"]  # also after its folder was removed, link and all


@pytest.mark.parametrize("change", ["open(path, 'w')", "os.remove(path)", "os.link(path, 'mijn')"])
def test_webassembly_cannot_change_its_library(change, wasm):
    code = f"import os; path = '/python/this.pyc'; os.stat(path); print('there'); {change}"
    seen = observe(wasm, code)
    assert seen.stdout == "there\n" and "OSError" in seen.raised.bases


def test_webassembly_has_no_environment(wasm):
    code = "import os, posix; len(os.environ) + len(posix._create_environ())"
    assert observe(wasm, code).value.text == "0"


def test_it_cannot_raise_its_limits(sandbox):
    seen = observe(sandbox, "import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")
    assert seen.raised.type == "ValueError"


def test_the_environment_is_not_there(monkeypatch):
    monkeypatch.setenv("JUDGE_TEST_SECRET", "geheim")
    code = "import ctypes, os; (dict(os.environ), ctypes.CDLL(None).getenv(b'JUDGE_TEST_SECRET'))"
    with closing(open_sandbox()) as fresh:
        environment, pointer = observe(fresh, code).value.items
    assert (environment.items, pointer.text) == ((), "0")


def test_it_holds_only_its_own_descriptors(sandbox):
    code = """
        import os, stat
        kinds = []
        for number in range(256):
            try:
                kinds.append(stat.filemode(os.fstat(number).st_mode)[0])
            except OSError:
                pass
        ''.join(sorted(kinds))
    """
    assert observe(sandbox, code).value.text == "------ppp"


def test_one_guest_cannot_read_the_folder_of_another(sandbox):
    with session(sandbox) as first:
        write = scenario("import os; open('antwoord', 'w').close(); os.path.abspath('antwoord')")
        path = first.run_one(write).steps[0].value.text
        assert os.path.exists(path)
        assert observe(sandbox, f"open({path!r})").raised.type == "PermissionError"
    assert is_cleared_away(os.path.dirname(path), sandbox)


@pytest.mark.parametrize("lock", ["flock", "lockf"])
def test_a_guest_holds_no_lock_that_another_could_see(lock, sandbox, unconfined):
    def is_seen(box):
        code = f"import fcntl; f = open('slot', 'w+'); fcntl.{lock}(f, fcntl.LOCK_EX); os.getcwd()"
        with session(box, "import os") as opened:
            folder = opened.run_one(scenario(code)).steps[0].value.text
            with open(f"{folder}/slot", "w+") as file:
                try:
                    getattr(fcntl, lock)(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    return True
        return False

    assert is_seen(unconfined) and not is_seen(sandbox)


@pytest.mark.parametrize("kind", ["sandbox", "wasm"])
def test_a_guest_inherits_nothing_from_an_earlier_one(kind, request):
    sandbox = request.getfixturevalue(kind)
    observe(sandbox, "import sys; sys.left = 1; open('left', 'w').close()")
    seen = observe(sandbox, "import os, sys; hasattr(sys, 'left') or os.listdir()")
    assert seen.value.kind == "list" and not seen.value.items


def test_the_standard_library_works(sandbox):
    code = """
        import asyncio, csv, dataclasses, decimal, hashlib, pathlib, shutil, sqlite3, tempfile, zlib
        import shelve
        from concurrent.futures import ThreadPoolExecutor
        pathlib.Path('map/diep').mkdir(parents=True)
        pathlib.Path('map/a').write_text('tekst')
        shutil.copy2('map/a', 'map/diep/b')
        shutil.move('map/diep/b', 'c')
        shutil.rmtree('map')
        tempfile.NamedTemporaryFile().close()
        asyncio.run(asyncio.sleep(0))
        with ThreadPoolExecutor(16) as pool:
            total = sum(pool.map(abs, range(10)))
        with sqlite3.connect('gegevens.db') as database:
            database.execute('create table getallen as select 1')
        with shelve.open('plank') as shelf:
            shelf['rij'] = database.execute('select * from getallen').fetchone()
        (one,) = shelve.open('plank')['rij']
        f"{open('c').read()} {total} {one}"
    """
    seen = observe(sandbox, code, time=5)
    assert seen.raised is None and seen.value.text == "tekst 45 1"


def test_the_built_in_names_are_those_at_home(sandbox):
    names = "' '.join(sorted(vars(__import__('builtins'))))"
    at_home = subprocess.check_output([sys.executable, "-I", "-c", f"print({names})"], text=True)
    assert observe(sandbox, names).value.text == at_home.strip()
    assert "Return the number of items" in observe(sandbox, "help(len)", time=5).stdout


def test_only_an_allowed_package_can_be_imported(sandbox):
    code = "import numpy; float(numpy.linalg.det(numpy.eye(2) * 2))"
    assert observe(sandbox, code).raised.type == "ModuleNotFoundError"
    allowed = {"packages": package_paths(["numpy"]), "time": 10}
    assert observe(sandbox, code, **allowed).value.text == "4.0"
    assert observe(sandbox, "import yaml", **allowed).raised.type == "ModuleNotFoundError"


def test_a_killed_judge_leaves_no_process_or_folder(tmp_path):
    script = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from judge.sandbox import open_sandbox
from tests.guests import is_cleared_away, scenario, session
runs = session(open_sandbox(), time=100).run(
    [scenario("import os; os.getpid()"), scenario("open('x', 'w')", "while True: pass")]
)
print(next(runs).steps[0].value.text, flush=True)
next(runs)
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as host:
        guest = Path("/proc", host.stdout.readline().decode().strip())
        assert guest.exists() and os.listdir(tmp_path)
        host.kill()
    deadline = time.monotonic() + 30
    while (guest.exists() or os.listdir(tmp_path)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not guest.exists() and not os.listdir(tmp_path)


def test_another_system_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("JUDGE_SANDBOX", "kernel")
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(SandboxError, match=r"darwin.*--no-sandbox"):
        open_sandbox()


@pytest.fixture
def without_landlock(monkeypatch):
    """A seccomp filter around the warden hides the system call, as an old container does."""
    hide = (
        "import ctypes; s = ctypes.CDLL('libseccomp.so.2'); p = ctypes.c_void_p; "
        "s.seccomp_init.restype = p; c = p(s.seccomp_init(0x7FFF0000)); "
        "s.seccomp_rule_add(c, 0x50000 | 38, 444, 0); s.seccomp_load(c); "
    )
    real = interpreter.command

    def command(*arguments):
        return [hide + part if "guest." in part else part for part in real(*arguments)]

    monkeypatch.setattr(interpreter, "command", command)


def test_a_kernel_without_landlock_gets_webassembly(without_landlock, wasm):
    with closing(open_sandbox()) as old:
        assert old.name == "wasm"
        assert observe(old, "import sys; sys.platform").value.text == "wasi"


@pytest.mark.parametrize("why", ["it was chosen", "there is no other"])
def test_a_kernel_without_landlock_is_refused_by_name(why, without_landlock, monkeypatch):
    if why == "it was chosen":
        monkeypatch.setenv("JUDGE_SANDBOX", "kernel")
    else:
        monkeypatch.setattr("judge.sandbox.wasm.cache.is_installed", lambda: False)
    with closing(open_sandbox()) as old, pytest.raises(SandboxError, match="has no Landlock"):
        observe(old, "1")
