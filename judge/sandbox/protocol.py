"""What a sandbox offers: a new one implements `Sandbox` and `Guest`, as `plain.py` does.

A sandbox carries bytes and measures; it never reads a job or a reply. What `Guest.send` is given
must reach the `jobs` descriptor of `guest.runner.serve`, and what that writes to `replies` must
come out of `Guest.receive`. `judge.execution.session` does the talking, and stops a guest that is
over its time. The sandbox itself holds the limits on memory and disk.

`tests/sandbox/test_confinement.py` tries all that a confined guest must be unable to do.
"""

from typing import Protocol

from judge.model.observations import Stop
from judge.model.plan import Limits


class Guest(Protocol):
    """One process with one scratch folder."""

    def send(self, data: bytes) -> None:
        """Never blocks: a guest need not be listening."""

    def receive(self, timeout: float) -> bytes | None:
        """None when nothing came in time; empty when the guest is gone.

        Raises UnsupportedError when the program needs what this sandbox lacks.
        """

    def cpu_time(self) -> float: ...

    def wall_time(self) -> float:
        """A clock that stands still while the guest waits for a core, where that is known."""

    def excess(self) -> Stop | None:
        """The limit that it has passed, of those that the kernel cannot hold by itself."""

    def killed_from_outside(self) -> bool:
        """For a guest that is gone: whether the machine ended it, rather than its own code."""

    def stack(self) -> str:
        """Where it is busy or has crashed, as `faulthandler` writes it."""

    def close(self) -> None:
        """Kill it and remove its folder."""


class Sandbox(Protocol):
    """A source of guests, for one thread at a time."""

    name: str
    """`kernel`, `wasm` or `none`. What the reference answers may differ between them."""
    confined: bool
    python: tuple[int, int]
    """The version that its guests run, such as (3, 14). It need not be the host's."""

    def start(self, limits: Limits, package_paths: tuple[str, ...]) -> Guest: ...

    def prepare_for(self, source: str) -> None:
        """A guest was started for this program. It may make later ones for the like quicker."""

    def close(self) -> None: ...
