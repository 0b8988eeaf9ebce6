"""What this machine can confine, found out by trying it on files and a socket of our own."""

import os
import platform
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import SandboxError
from judge.execution.jobs import compiled
from judge.execution.session import Session
from judge.files.storage import cache_folder
from judge.messages import phrase
from judge.model.observations import Observation
from judge.model.plan import MB, Limits, Plan, Settings
from judge.model.program import Program
from judge.model.scenarios import Scenario, Step
from judge.sandbox import chosen_sandbox, open_sandbox
from judge.sandbox.protocol import Sandbox
from judge.sandbox.wasm import cache as wasm_cache

_PLAN = Plan(Settings("doctor", "", limits=Limits(time=0.2, memory=64 * MB, disk=MB)), ())


class Diagnosis(Struct, frozen=True):
    subject: str
    is_well: bool
    remedy: str = ""
    essential: bool = True
    """Whether student code is unconfined without it."""


def examine() -> Iterator[Diagnosis]:
    yield Diagnosis(
        phrase(
            "doctor.system",
            system=platform.system(),
            release=platform.release(),
            machine=platform.machine(),
            python=platform.python_version(),
        ),
        True,
    )
    yield from _sandbox()
    folder = cache_folder()
    remedy = phrase("doctor.set_cache")
    yield Diagnosis(
        phrase("doctor.cache", folder=folder), _is_writable(folder), remedy, essential=False
    )


def _sandbox() -> Iterator[Diagnosis]:
    chosen = chosen_sandbox()
    if chosen == "wasm":
        yield from _wasm()
    elif sys.platform != "linux":
        yield Diagnosis(phrase("doctor.needs_linux"), False, phrase("doctor.unset_sandbox"))
    else:
        basics = [_landlock(), _seccomp()]
        if chosen == "kernel" or all(diagnosis.is_well for diagnosis in basics):
            yield from _kernel([*basics, _scratch()])
        else:
            for diagnosis in basics:
                remedy = phrase("doctor.wasm_takes_over", remedy=diagnosis.remedy)
                yield replace(diagnosis, remedy=remedy, essential=False)
            yield from _wasm()


def _kernel(basics: list[Diagnosis]) -> Iterator[Diagnosis]:
    yield from basics
    if all(diagnosis.is_well for diagnosis in basics):
        yield Diagnosis(phrase("doctor.kernel"), True)
        yield from _trials()
        yield _moving()


def _wasm() -> Iterator[Diagnosis]:
    if not wasm_cache.is_installed():
        remedy = phrase("doctor.install_wasm", install=phrase("sandbox.install_wasm"))
        yield Diagnosis(phrase("doctor.wasm_installed"), False, remedy)
        return
    yield Diagnosis(phrase("doctor.wasm"), True)
    subject = phrase("doctor.wasm_python")
    yield Diagnosis(subject, False, phrase("doctor.wasm_limits"), essential=False)
    yield from _trials()


def _landlock() -> Diagnosis:
    from judge.sandbox.guest.linux import kernel, landlock

    try:
        return Diagnosis(phrase("doctor.landlock_version", version=landlock.abi_version()), True)
    except kernel.ConfinementError as error:
        return Diagnosis(
            phrase("doctor.landlock"), False, phrase("doctor.container", error=_sentence(error))
        )


def _moving() -> Diagnosis:
    from judge.sandbox.guest.linux import landlock

    if landlock.abi_version() >= landlock.MOVES_FILES:
        return Diagnosis(phrase("doctor.moves"), True)
    remedy = phrase("doctor.copies")
    subject = phrase("doctor.cannot_move")
    return Diagnosis(subject, False, remedy, essential=False)


def _seccomp() -> Diagnosis:
    from judge.sandbox.guest.linux import kernel, seccomp

    subject = phrase("doctor.seccomp")
    try:
        seccomp.Filter()
    except (kernel.ConfinementError, OSError) as error:
        return Diagnosis(subject, False, _sentence(error))
    return Diagnosis(subject, True)


def _scratch() -> Diagnosis:
    folder = Path(os.environ.get("TMPDIR") or "/tmp")
    is_well = folder.is_dir() and _is_writable(folder)
    return Diagnosis(phrase("doctor.scratch", folder=folder), is_well, phrase("doctor.set_tmpdir"))


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _trials() -> Iterator[Diagnosis]:
    try:
        with closing(open_sandbox()) as sandbox:
            yield from trials(sandbox)
    except SandboxError as error:
        yield Diagnosis(phrase("doctor.runs"), False, _sentence(error))


def trials(sandbox: Sandbox) -> Iterator[Diagnosis]:
    def seen(code: str) -> Observation:
        with Session(sandbox, _PLAN, Program.of("import os, socket")) as session:
            run = session.run_one(compiled(Scenario((Step(code),))))
        return run.steps[0] if run.steps else Observation(stopped="crash")

    own = seen("open('own', 'w').write('text')")
    remedy = phrase("doctor.unreadable_python")
    yield Diagnosis(phrase("doctor.runs"), own.value is not None, remedy)
    if own.value is None:
        return
    with tempfile.TemporaryDirectory() as folder, socket.socket() as listener:
        secret = os.path.join(folder, "secret")
        Path(secret).touch()
        refusals = {
            "doctor.cannot_read": f"open({secret!r}).close()",
            "doctor.cannot_write": f"open({secret + '2'!r}, 'w').close()",
            "doctor.cannot_connect": f"socket.socket().connect({_listening(listener)!r})",
            "doctor.cannot_fork": "os.fork() or os._exit(0)",
            "doctor.cannot_signal": f"os.kill({os.getpid()}, 0)",
        }
        errors = ["PermissionError"]
        if sandbox.name == "wasm":  # where other files and processes do not even exist
            errors += ["FileNotFoundError", "AttributeError"]
        for what, code in refusals.items():
            raised = seen(code).raised
            is_refused = raised is not None and raised.type in errors
            yield Diagnosis(phrase(what), is_refused, phrase("doctor.unsafe"))
    for limit, code in (
        ("time", "while True: pass"),
        ("memory", f"bytearray({4 * _PLAN.settings.limits.memory}) and 0"),
        ("output", "while True: print('x' * 9999)"),
    ):
        is_stopped = seen(code).stopped == f"{limit}_limit"
        yield Diagnosis(phrase(f"doctor.stopped_{limit}"), is_stopped, phrase("doctor.unsafe"))


def _listening(listener: socket.socket) -> tuple[str, int]:
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    return "127.0.0.1", listener.getsockname()[1]


def _sentence(error: Exception) -> str:
    text = str(error).rstrip(".")
    return f"{text[:1].upper()}{text[1:]}." if not text.startswith("lib") else f"{text}."
