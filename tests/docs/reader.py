"""Follows a page of the manual as its reader would.

| a block of code | the reader |
|---|---|
| `sh` | runs each line |
| `console` | sees this as the output of the last line. `…` stands for anything |
| after a paragraph that ends in a file's name and a colon | saves it, adds it, or finds it there |
| any other, such as `bat` and `bash` for installing | only reads it |
"""

import os
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

from tests.docs.pages import blocks

ADDING = ("to the end of", "aan het einde van")
FINDING = ("staat al in", "staat nu in")


def assert_shows(shown, text):
    parts = shown.strip().replace("\n…", "…").split("…")
    assert re.fullmatch(".*".join(map(re.escape, parts)), text.strip(), re.DOTALL), text


class Reader:
    def __init__(self, page, folder):
        self.folder = folder
        self._blocks = list(blocks(page))

    def follow(self, until=None):
        """Goes on to the page's end, or stops just after the block that starts with `until`.

        That block is the test's to carry out.
        """
        while self._blocks:
            paragraph, language, text = self._blocks.pop(0)
            if until and text.startswith(until):
                return
            if language == "sh":
                self._run(text.splitlines(), self._shown_output())
            else:
                self._use_file(paragraph, text)
        assert until is None, f"the page has no `{until}`"

    def _shown_output(self):
        if self._blocks and self._blocks[0][1] == "console":
            return self._blocks.pop(0)[2]
        return "…"

    def _run(self, commands, shown):
        *first, last = commands
        for command in first:
            self._run_one(command, "…")
        self._run_one(last, shown)

    def _run_one(self, command, shown):
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
            return
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = {**os.environ, "PATH": path}
        environment.pop("JUDGE_LANG", None)  # a reader sees the course's language
        done = subprocess.run(
            command,
            shell=True,
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        should_fail = "✗" in shown
        assert done.returncode == int(should_fail), (command, done.stdout, done.stderr)
        assert_shows(shown, done.stdout)

    def _use_file(self, paragraph, text):
        paragraph = " ".join(paragraph.split())
        named = re.search(r"`([^`]+)`:$", paragraph)
        if not named:
            return
        file = self.folder / named[1]
        if any(words in paragraph for words in FINDING):
            assert_shows(text, file.read_text("utf-8-sig"))
            return
        # The deadlines that a page shows must lie ahead, whenever this runs.
        text = text.replace("2027-", f"{date.today().year + 1}-")
        if any(words in paragraph for words in ADDING):
            text = file.read_text("utf-8") + text
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
