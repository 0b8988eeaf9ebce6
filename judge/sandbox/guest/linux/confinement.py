"""What stands between student code and the machine: `Confinement.enter` lists the steps.

Each step is for good, and needs neither root nor a container. Their order matters: the filter of
system calls comes last, since it refuses the calls that the other steps make.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import ctypes
import os
import resource
import sys
from _struct import pack

from .. import pictures, wire
from . import landlock, seccomp
from .kernel import call, prctl
from .landlock import READ, READ_DIR, WRITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    Grants = list[tuple[str, int]]  # paths, and the rights to all beneath them

_SYSTEM: Grants = [
    ("/dev/null", WRITE),
    ("/dev/urandom", READ),
    ("/etc/ld.so.cache", READ),
    ("/usr/share/zoneinfo", READ),
    (pictures.__path__[0], READ),  # guest code that is loaded only for a file that draws
]
_PR_SET_PDEATHSIG, _PR_SET_NO_NEW_PRIVS = 1, 38
_CAP_DAC_READ_SEARCH = 1 << 2
_MAX_OPEN_FILES = 256
_THIS_PROCESS = pack("Ii", 0x20080522, 0)  # the header of capget(2), version 3


class Confinement:
    """Does the slow part once, in the warden; `enter` is the quick part, in each fork."""

    def __init__(self, scratch_root: str) -> None:
        self._abi = landlock.abi_version()
        self._filter = seccomp.Filter()
        self._capabilities = _fewest_capabilities()
        self._scratch_root = scratch_root
        self._libraries = _shared_libraries()
        self._rulesets: dict[tuple[str, ...], int] = {}
        if self._abi < landlock.MOVES_FILES:
            from . import moving  # only old kernels pay for it, and a confined fork cannot read it

            self._move_by_copying = moving.move_by_copying

    def prepare(self, packages: tuple[str, ...]) -> None:
        """Build the large ruleset, once for each choice of packages."""
        if packages not in self._rulesets:
            grants = self._system_and_packages(packages) + _standard_library()
            grants.append((self._scratch_root, WRITE))
            self._rulesets[packages] = landlock.ruleset(self._abi, grants)

    def enter(self, folder: str, packages: tuple[str, ...], warden: int, jobs: int) -> None:
        """It waits for the host to send its limits over `jobs`: a guest is forked ahead of need."""
        _die_with(warden)
        self._drop_privileges()
        self._restrict_writing(folder, packages)
        self._restrict_reading(packages)
        _limit_resources(*wire.receive(jobs))
        self._restrict_system_calls()
        if self._abi < landlock.MOVES_FILES:
            self._move_by_copying(folder)

    def _drop_privileges(self) -> None:
        """Root could raise its own limits, and a setuid program could make anyone root again."""
        call("capset", _THIS_PROCESS, self._capabilities)
        prctl(_PR_SET_NO_NEW_PRIVS, 1)

    def _restrict_writing(self, folder: str, packages: tuple[str, ...]) -> None:
        """A guest could change the teacher's files, or reach into another guest's folder."""
        os.chdir(folder)
        python = [(path, READ) for path in sys.path]
        grants = [*self._system_and_packages(packages), *python, (folder, WRITE)]
        landlock.enforce(landlock.ruleset(self._abi, grants))

    def _restrict_reading(self, packages: tuple[str, ...]) -> None:
        """A guest could read the tests, the reference, a plan or another submission.

        This large ruleset comes after the small one, since each copies those before it.
        """
        landlock.enforce(self._rulesets[packages])

    def _restrict_system_calls(self) -> None:
        """A guest could use the network, or start, signal or trace a process."""
        self._filter.enforce()

    def _system_and_packages(self, packages: tuple[str, ...]) -> Grants:
        return _SYSTEM + self._libraries + [(path, READ) for path in packages]


def _die_with(warden: int) -> None:
    """An endless loop could outlive a judge that was killed."""
    prctl(_PR_SET_PDEATHSIG, _signal.SIGKILL)
    if os.getppid() != warden:  # it died before we asked
        os._exit(1)


def _limit_resources(memory: int, file_size: int, cpu_seconds: float) -> None:
    """A guest could use up the memory, the disk or a core of the machine."""
    for kind, limit in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, file_size),
        (resource.RLIMIT_CPU, int(cpu_seconds)),  # a last resort: the host keeps the time
        (resource.RLIMIT_NOFILE, _MAX_OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        _, hard_limit = resource.getrlimit(kind)
        if hard_limit != resource.RLIM_INFINITY:
            limit = min(limit, hard_limit)
        resource.setrlimit(kind, (limit, limit))


def _standard_library() -> Grants:
    """Entry by entry, to leave out `site-packages`: the judge and its course may be in there."""
    grants = []
    for path in sys.path:
        if os.path.isdir(os.path.join(path, "site-packages")):
            names = set(os.listdir(path)) - {"site-packages", "dist-packages"}
            grants.append((path, READ_DIR))
            grants += [(f"{path}/{name}", READ) for name in names]
        else:
            grants.append((path, READ))
    return grants


def _shared_libraries() -> Grants:
    """Modules such as zlib and sqlite3 load these when they are imported."""
    with open("/proc/self/maps") as maps:
        mapped = {line.split(None, 5)[-1].strip() for line in maps if ".so" in line}
    python_folders = tuple(os.path.realpath(path) + "/" for path in sys.path)
    folders = {os.path.dirname(path) for path in mapped if not path.startswith(python_folders)}
    grants = []
    for folder in folders:
        if any(python.startswith(folder + "/") for python in python_folders):
            # File by file: the whole folder would include `site-packages`.
            grants += [(f"{folder}/{name}", READ) for name in os.listdir(folder) if ".so" in name]
        else:
            grants.append((folder, READ))
    return grants


def _fewest_capabilities() -> bytes:
    """Root keeps only what it needs to read another user's Python."""
    held = (ctypes.c_uint32 * 6)()
    call("capget", _THIS_PROCESS, ctypes.addressof(held))
    kept = held[1] & _CAP_DAC_READ_SEARCH  # they come as effective, permitted, inheritable
    return pack("6I", kept, kept, 0, 0, 0, 0)
