"""The course in examples/, and the templates of `judge new`, pass `judge check`."""

import pytest

from judge.authoring.scaffold.kinds import KINDS
from judge.cli import run
from judge.formats.locate import list_exercises
from tests.helpers import ROOT, judge, write_files

EXAMPLES = ROOT / "examples"


def test_the_examples_pass_their_check():
    for location in list_exercises(EXAMPLES):
        assert location.samples("accepted") and location.samples("rejected"), location.name
    checked = judge("check", "--workers", "1", cwd=EXAMPLES)
    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.parametrize("language", ["nl", "en"])
def test_the_templates_pass_their_check(language, tmp_path, monkeypatch):
    config = f"language: {language}\ndefaults: {{examples: 10}}"
    monkeypatch.chdir(write_files(tmp_path, {"config.yaml": config}))
    # Each guest takes a second to import matplotlib, and the Dutch example has a figure too.
    kinds = [kind for kind in KINDS if (kind, language) != ("figure", "nl")]
    for kind in kinds:
        assert run(["new", f"proef-{kind}", "--kind", kind]) == 0
    assert len(list_exercises(tmp_path)) == len(kinds)
    checked = judge("check", "--workers", "1", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout + checked.stderr
