import json
from textwrap import dedent

import pytest

from judge.report import render
from tests.helpers import write_files


@pytest.fixture(autouse=True)
def rules_may_not_fail_silently(monkeypatch):
    monkeypatch.setenv("JUDGE_DEBUG", "1")


@pytest.fixture(scope="session")
def attempt(grade, tmp_path_factory):
    """Grade source against a reference and some cases, one group each, and render every report."""
    folders = {}

    def attempt(reference, cases, source, *, settings=None, **options):
        groups = [{"name": f"Groep {n}", "cases": [case]} for n, case in enumerate(cases, 1)]
        yaml = json.dumps({"title": "Oefening", "groups": groups, **(settings or {})})
        if (yaml, reference) not in folders:
            files = {
                "config.yaml": "",
                "exercises/oefening/exercise.yaml": yaml,
                "reference/oefening/solution.py": reference,
            }
            course = write_files(tmp_path_factory.mktemp("course"), files)
            folders[yaml, reference] = course / "exercises" / "oefening"
        text = dedent(source).lstrip("\n") if isinstance(source, str) else source
        result = grade(folders[yaml, reference], text, **options)
        for language in ("nl", "en"):
            for format in ("html", "text", "json"):
                assert render(result, format, language)
        return result

    return attempt
