"""The errors that reach a user as a message, each with its exit status."""

from __future__ import annotations


class JudgeError(Exception):
    """A fault of the judge or of the machine that it runs on."""

    exit_status = 3


class SandboxError(JudgeError):
    """This machine cannot confine or start student code."""


class GuestKilledError(SandboxError):
    """Something on this machine ended the process that ran student code."""


class UnsupportedError(SandboxError):
    """A program needs what only the kernel's sandbox has: a module, threads, 64-bit sizes."""

    def __init__(self, message: str, need: str) -> None:
        super().__init__(message, need)
        self.message, self.need = message, need

    def __str__(self) -> str:
        return self.message


class OutOfTimeError(JudgeError):
    """The platform that runs the judge leaves no time to start more code."""


class UsageError(JudgeError):
    """A wrong argument: a file that is not there, an unknown exercise."""

    exit_status = 2


class Fault:
    """One thing that is wrong in a file that an author wrote. Line 0 is the whole file."""

    def __init__(self, file: object, line: int, message: str) -> None:
        self.file, self.line, self.message = str(file), line, message

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}"


class ExerciseError(JudgeError):
    """A broken exercise or course. Nobody gets a score from it."""

    exit_status = 2

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))

    @classmethod
    def at(cls, file: object, line: int, message: str) -> ExerciseError:
        return cls(Fault(file, line, message))


class CheckCrash(ExerciseError):
    """A check function broke on one submission, which therefore gets no score."""


INCONCLUSIVE = (CheckCrash, OutOfTimeError, UnsupportedError)
"""What can end a further run of a graded program. Its verdict stands, with less to explain it."""
