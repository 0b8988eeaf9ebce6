"""Jobs in, replies out.

The host sends marshalled messages, each after eight bytes that give its length. It could not safely
unmarshal what a student may have forged, so a reply is a line of JSON: a list of the fields of
`judge.model.observations.Observation`. A step that returns 3 gives `[["int","3"]]`.
"""

from __future__ import annotations

import builtins
import marshal
from os import _exit, read, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

globals()["__builtins__"] = dict(vars(builtins))

Reply = dict[str, str]
"""The fields that have something to say, each already as JSON."""

_DEFAULTS = {
    "value": "null", "stdout": '""', "stderr": '""', "raised": "null", "exit_code": "null",
    "files": "{}", "changed": "[]", "lines": "[]", "stopped": "null", "busy": "[]",
    "lines_counted": "0", "moments": "[]", "picture": '""', "prompt": "null", "work": "null",
}  # fmt: skip
_FIRST_TWO = {"value", "stdout"}


def receive(jobs: int) -> Any:
    size = int.from_bytes(_read_exactly(jobs, 8), "little")
    return marshal.loads(_read_exactly(jobs, size))


def open_job(job: bytes) -> tuple[Any, ...]:
    """A host of another Python version sends source where ours would send compiled code."""
    opened: tuple[Any, ...] = marshal.loads(job)
    is_compiled = opened[0]
    if is_compiled:
        return opened
    _, loads_first, setup, seed, steps, follows, draws, extras = opened
    if setup is not None:
        setup = compile(setup, "<setup>", "exec", dont_inherit=True)
    for index, step in enumerate(steps):
        if step[0] is not None:
            steps[index] = (compile(step[0], "<step>", "exec", dont_inherit=True), *step[1:])
    for index, (name, code, arguments) in enumerate(extras):
        extras[index] = name, compile(code, "<extra>", "exec", dont_inherit=True), arguments
    return True, loads_first, setup, seed, steps, follows, draws, extras


def _read_exactly(jobs: int, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        chunk = read(jobs, min(size - len(data), 65536))
        if not chunk:
            _exit(0)  # the host is done with this guest
        data += chunk
    return data


def send(replies: int, reply: Reply) -> None:
    # Nearly every reply has at most a value and output. The host fills in what is left off.
    if not reply:
        data = b"[]\n"
    elif len(reply) == 1 and "value" in reply:
        data = f"[{reply['value']}]\n".encode()
    elif reply.keys() <= _FIRST_TWO:
        data = f"[{reply.get('value', 'null')},{reply['stdout']}]\n".encode()
    else:
        data = f"[{','.join((_DEFAULTS | reply).values())}]\n".encode()
    while (written := write(replies, data)) < len(data):
        data = data[written:]
