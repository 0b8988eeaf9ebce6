"""The files of `evaluation/` that a suite refers to, and those that its checks get to see."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.errors import ExerciseError
from judge.files.text import decode_text
from judge.formats.dodona import harness
from judge.formats.files import MAX_WORKDIR, read_bytes, read_workdir
from judge.messages import phrase
from judge.model.plan import Checker, Language

WORKDIR = "/home/runner/workdir"
"""Where the platform runs a submission."""

Refuse = Callable[[str], ExerciseError]
"""Makes the error for a message, at the file and line that the caller is reading."""


class Resources:
    def __init__(self, folder: Path, language: Language = "nl", solution: str = "") -> None:
        self.folder, self.language, self.solution = folder, language, solution
        self.binary_inputs: dict[str, bytes] = {}
        """Files for the student that are no text, so that a step cannot bring them."""
        self._harness = ""
        self._for_checks: dict[str, bytes] = {}
        self._read: dict[str, bytes] = {}

    def data(self, name: str, refuse: Refuse) -> bytes:
        name = relative_path(name, refuse)
        if name not in self._read:
            try:
                self._read[name] = read_bytes(self.folder / name, MAX_WORKDIR)
            except ExerciseError as error:
                raise refuse(f"evaluation/{name}: {error.faults[0].message}") from None
        return self._read[name]

    def text(self, name: str, refuse: Refuse) -> str:
        return decode_text(self.data(name, refuse))

    def input_file(self, name: str, content: str | bytes, refuse: Refuse) -> dict[str, str]:
        """What a step must bring for this file: nothing, if it is no text."""
        if isinstance(content, str):
            return {name: content}
        try:
            return {name: content.decode()}
        except UnicodeError:
            if self.binary_inputs.setdefault(name, content) != content:
                raise refuse(phrase("dodona_file.namesakes", name=name)) from None
            return {}

    def use_harness(self, name: str) -> None:
        self._harness = name

    def show_to_checks(self, name: str, refuse: Refuse, *, suite: Path) -> str:
        """A check may run student code, so it sees no more than it can be looking for.

        Returns its code, with that of the modules which it can import from here.
        """
        code, helpers = self.text(name, refuse), []
        self._for_checks[relative_path(name, refuse)] = code.encode()
        if "evaluation_directory" in code or "resources" in code:
            for other, content in read_workdir(self.folder):
                if self.folder / other != suite or suite.name in code:
                    self._for_checks.setdefault(other, content)
                if other.endswith(".py") and re.search(rf"\b{re.escape(Path(other).stem)}\b", code):
                    helpers.append(decode_text(content))
        return "\n".join([code, *helpers])

    def checker(self) -> Checker | None:
        files = tuple((f"checks/resources/{n}", d) for n, d in sorted(self._for_checks.items()))
        return Checker(harness.source(self._harness), files) if self._harness else None


def relative_path(name: str, refuse: Refuse) -> str:
    path = posixpath.normpath(name)
    if path.startswith("/") or path.split("/")[0] in (".", "..") or "\0" in path:
        raise refuse(phrase("dodona_file.outside_folder", name=name))
    return path


@contextmanager
def refusing_excess(file: Path) -> Iterator[None]:
    """Python's own limits on what it reads and writes, as an error of the exercise."""
    try:
        yield
    except (RecursionError, MemoryError, OverflowError):
        raise ExerciseError.at(file, 0, phrase("dodona_file.excess")) from None
    except UnicodeError:
        raise ExerciseError.at(file, 0, phrase("dodona_file.surrogate")) from None
