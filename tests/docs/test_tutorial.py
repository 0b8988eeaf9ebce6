"""Follows docs/teacher/tutorial.md as a reader would: saves its files, and runs its commands."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import blocks
from tests.helpers import ROOT


def run(command, shown, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command, shell=True, cwd=folder, env={**os.environ, "PATH": path}, capture_output=True
    )
    fails = "✗" in shown or "rejected/" in command
    assert done.returncode == int(fails), (command, done.stdout, done.stderr)
    pattern = ".*".join(map(re.escape, shown.strip().replace("\n…", "…").split("…")))
    assert not shown or re.fullmatch(pattern, done.stdout.decode().strip(), re.DOTALL), (
        done.stdout.decode()
    )


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    for paragraph, language, text in blocks("teacher/tutorial.md"):
        if language != "console":
            file = folder / re.search(r"`([^`]+)`:$", paragraph)[1]
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a" if "to the end of" in paragraph else "w", encoding="utf-8") as saved:
                saved.write(text)
            continue
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
            else:
                run(command, shown, folder)
    return folder


@pytest.mark.parametrize("name", ["schrikkeljaar", "weerstation"])
def test_it_gives_the_exercises_of_this_course(course, name):
    made = [f for f in course.glob(f"*/{name}/**/*") if f.is_file()]
    assert len(made) >= 5
    for file in made:
        ours = (ROOT / file.relative_to(course)).read_text("utf-8")
        assert file.read_text("utf-8") in ours  # ours adds a version and translations


def test_the_report_has_the_hint(course):
    assert "Is het jaar deelbaar door 400?" in (course / "rapport.html").read_text("utf-8")
