"""The rules of Windows and macOS for names, which can be tested anywhere."""

import os
import tempfile

import pytest

from judge.errors import ExerciseError
from judge.formats.files import why_unusable
from judge.formats.locate import find_exercise
from judge.formats.read import read_exercise
from judge.planning.build import refuse_unusable_names
from judge.system import long_path, windows_long_path
from tests.guests import observe


@pytest.mark.parametrize(
    ("paths", "refused_by"),
    [
        (["map/één.txt", "./auxiliary.py", "map/één.txt"], []),
        (["aux.py"], ["win32"]),
        (["CON/a.txt"], ["win32"]),
        (["nul .txt"], ["win32"]),
        (["enz."], ["win32"]),
        (["12:00.txt"], ["win32"]),
        (["data.txt", "Data.txt"], ["darwin", "win32"]),
        (["\xe9.txt", "e\u0301.txt"], ["darwin", "win32"]),
    ],
)
def test_which_system_cannot_hold_a_name(paths, refused_by):
    systems = "darwin", "linux", "win32"
    assert [system for system in systems if why_unusable(paths, system)] == refused_by


def test_an_exercise_with_such_a_file_is_refused_at_its_line(exercise):
    yaml = """
        title: Lezen
        groups:
          - name: Lezen
            cases:
              - {files: {aux.txt: tekst}, steps: ["f('aux.txt')"]}
    """
    location = find_exercise(exercise(yaml, "def f(name): return open(name).read()"))
    read = read_exercise(location)
    refuse_unusable_names(location, read, read.groups, "darwin")
    with pytest.raises(ExerciseError, match=r"exercise.yaml:5: Windows allows no .*'aux.txt'"):
        refuse_unusable_names(location, read, read.groups, "win32")


@pytest.mark.parametrize(
    ("path", "long"),
    [
        (r"C:\klas\a", r"\\?\C:\klas\a"),
        (r"\\school\leraren\a", r"\\?\UNC\school\leraren\a"),
        (r"\\?\C:\klas", r"\\?\C:\klas"),
    ],
)
def test_a_long_path_on_windows(path, long):
    assert windows_long_path(path) == long


def test_no_spelling_of_a_path_leads_out_of_webassembly(wasm, tmp_path):
    secret = tmp_path / "geheim.txt"
    secret.write_bytes(b"geheim")
    relative = os.path.relpath(secret, os.path.join(tempfile.gettempdir(), "scratch"))
    for path in (str(secret), long_path(secret), relative, f"./{relative}", secret.as_posix()):
        raised = observe(wasm, f"open({path!r}).read()").raised
        assert raised and raised.type in ("PermissionError", "FileNotFoundError"), path
