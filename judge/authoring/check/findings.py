"""What a check reports. `--format json` publishes these records, so fields only get added."""

import os
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import ExerciseError
from judge.messages import phrase, phrase_reason, terminal_language
from judge.model import program
from judge.model.inference import Inferred

SCHEMA_VERSION = 1
Severity = Literal["error", "warning"]


class Finding(Struct, frozen=True):
    file: str
    line: int
    """0 for the file as a whole."""
    message: str
    detail: str = ""
    """Lines to show as they are: a transcript, a diff, something to paste."""
    severity: Severity = "error"

    def within(self, parts: Sequence[program.Part]) -> "Finding":
        """A finding on a folder, moved to the file and the line that it is about."""
        part, line = program.locate(parts, self.line)
        if part is None or not os.path.isdir(self.file):
            return self
        return replace(self, file=os.path.join(self.file, part.file), line=line)

    @property
    def place(self) -> str:
        return place(self.file, self.line)

    def __str__(self) -> str:
        headline = f"{self.place}: {self.message}"
        return f"{headline}\n{self.detail}" if self.detail else headline


class Kills(Struct, frozen=True):
    mutants: int
    """Without those that `mutants.yaml` exempts, which `marked` counts."""
    by_cases: int
    killed: int
    """By the written cases and the properties together."""
    marked: int

    def percent(self, count: int) -> float:
        return 100 * count / self.mutants if self.mutants else 100.0


class Part(Struct, frozen=True):
    """One rule applied to an exercise: a test, to pytest and in JUnit XML."""

    name: str
    findings: tuple[Finding, ...] = ()
    skipped: str = ""
    """Why it was not run."""
    seconds: float = 0.0

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]


class InferredTests(Struct, frozen=True):
    """What `infer` made of one function, class or program."""

    name: str
    scenarios: int
    inputs: tuple[str, ...]
    why_not: str
    graded: bool

    @classmethod
    def of(cls, inferred: Inferred, *, graded: bool) -> "InferredTests":
        inputs = tuple(inferred.inputs.get(terminal_language(), ()))
        why_not = phrase_reason(inferred.why_not)
        return cls(inferred.name, inferred.scenarios, inputs, why_not, graded)


class Checked(Struct, frozen=True):
    exercise: str
    parts: tuple[Part, ...]
    scenarios: int = 0
    kills: Kills | None = None
    inferred: tuple[InferredTests, ...] = ()

    @property
    def findings(self) -> list[Finding]:
        return [finding for part in self.parts for finding in part.findings]

    @property
    def passed(self) -> bool:
        return not any(part.errors for part in self.parts)


def place(file: object, line: int = 0) -> str:
    """From the current folder where it can be, so that a terminal or editor can follow it."""
    path = str(file).removeprefix(os.path.join(os.getcwd(), ""))
    return f"{path}:{line}" if line else path


def subject_name(name: str) -> str:
    """Of a function or class that has inferred tests. A program has none of its own."""
    return phrase("check.the_program") if name == "program" else name


def findings_in(error: ExerciseError, folder: os.PathLike[str]) -> Iterator[Finding]:
    for fault in error.faults:
        message, _, detail = fault.message.partition("\n")
        detail = "\n".join(line.removeprefix("    ") for line in detail.splitlines())
        yield Finding(os.path.join(folder, fault.file), fault.line, message, detail)
