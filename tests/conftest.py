import os
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.configuration import set_hypothesis_home_dir

from judge.course.locate import find_exercise
from judge.grading.grader import Grader
from judge.sandbox import open_sandbox
from tests.helpers import ROOT, missing, write_files

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    set_hypothesis_home_dir(folder / "hypothesis")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE", str(folder))
        for name in ("JUDGE_DEBUG", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
            patch.delenv(name, raising=False)
        yield folder


@pytest.fixture(scope="session")
def sandbox():
    with closing(open_sandbox()) as opened:
        yield opened


@pytest.fixture(scope="session")
def grade(sandbox):
    """Grade source, as text or bytes, against an exercise of this course or a folder."""
    graders = {}

    def grade(exercise, source, *, name="oplossing.py", staff=False):
        if exercise not in graders:
            course = ROOT if isinstance(exercise, str) else None
            graders[exercise] = Grader(find_exercise(exercise, course), sandbox)
        data = source if isinstance(source, bytes) else source.encode()
        try:
            return graders[exercise].grade(name, data, staff=staff)
        finally:
            graders[exercise].close()

    return grade


@pytest.fixture
def exercise(tmp_path):
    """Write a course with one exercise, and return that exercise's folder."""

    def exercise(yaml, solution, *, name="oefening", config="", **files):
        folder = f"exercises/{name}"
        others = {f"{folder}/{'.'.join(key.rsplit('_', 1))}": text for key, text in files.items()}
        own = {f"{folder}/exercise.yaml": yaml, f"reference/{name}/solution.py": solution}
        return write_files(tmp_path / "course", {"config.yaml": config, **own, **others}) / folder

    return exercise


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or missing("Chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=quiet)
        yield launched
        launched.close()
