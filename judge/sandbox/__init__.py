"""Running untrusted Python. The judge's process is the host; student code runs in a guest.

    protocol.py  what every sandbox offers the rest of the judge
    framing.py   how a message to a guest is sent
    linux/       the sandbox of the Linux kernel
    wasm/        the WebAssembly sandbox, for every other machine
    fallback.py  the first where it works, and else the second
    plain.py     no confinement, for trusted code
    guest/       what runs beside student code, the same in every sandbox

A new sandbox takes three things:

1. The host's side: a `Sandbox` and a `Guest`, as `protocol.py` describes them.
2. An entry in `guest/` that calls `surroundings.prepare` and then `runner.serve`. The smallest
   example is `guest/plain.py`.
3. A branch in `open_sandbox`.
"""

from __future__ import annotations

import os
import sys

from judge.errors import UsageError
from judge.messages import phrase

TYPE_CHECKING = False  # importing `typing` would delay the start of the warden
if TYPE_CHECKING:
    from judge.sandbox.protocol import Sandbox


def chosen_sandbox() -> str | None:
    """`kernel` or `wasm`. None on a Linux that is left to use the best that it has."""
    name = os.environ.get("JUDGE_SANDBOX")
    if not name:
        return None if sys.platform == "linux" else "wasm"
    if name not in ("kernel", "wasm"):
        raise UsageError(phrase("sandbox.unknown", name=name))
    return name


def open_sandbox(*, confined: bool = True) -> Sandbox:
    """Start early: the sandbox warms up while the judge imports the rest of itself."""
    if not confined:
        from judge.sandbox.plain import NoSandbox

        return NoSandbox()
    name = chosen_sandbox()
    if name == "wasm":
        from judge.sandbox.wasm.host import WasmSandbox

        return WasmSandbox()
    from judge.sandbox.fallback import KernelOrWasm
    from judge.sandbox.linux.host import KernelSandbox

    if name == "kernel":
        return KernelSandbox()
    return KernelOrWasm(KernelSandbox())
