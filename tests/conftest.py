import json
import os
import shutil
import sys
from contextlib import closing, suppress
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.configuration import set_hypothesis_home_dir

from judge.files.storage import cache_folder
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.report import render
from judge.sandbox import chosen_sandbox, open_sandbox
from tests.helpers import ROOT, chromium, missing, write_files

WASM_IMAGES = cache_folder() / "wasm"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The site's files take longest. Started last, one of them would leave the other cores idle."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/service/"))


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """One for all of xdist's workers, since planning an exercise of the course takes seconds."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    folder /= "cache"
    folder.mkdir(0o700, exist_ok=True)
    set_hypothesis_home_dir(folder / "hypothesis")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE", str(folder))
        patch.setenv("JUDGE_LANG", "en")  # tests/cli/test_language.py has the Dutch
        for name in ("JUDGE_DEBUG", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY"):
            patch.delenv(name, raising=False)
        yield folder


@pytest.fixture(scope="session", autouse=True)
def image_if_needed(own_cache, request):
    if chosen_sandbox() == "wasm":
        request.getfixturevalue("wasm")


@pytest.fixture(scope="session")
def sandbox():
    with closing(open_sandbox()) as opened:
        yield opened


@pytest.fixture(scope="session")
def wasm(own_cache):
    """The WebAssembly sandbox. All runs of the tests share its image, which is slow to build."""
    from judge.sandbox.wasm import cache, host

    if not cache.is_installed():
        missing("the extra `wasm`")
    if sys.platform == "win32":  # where only an administrator may make a link
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("JUDGE_CACHE", str(WASM_IMAGES.parent))
            image = cache.built_image()
        shutil.copytree(image, own_cache / "wasm" / image.name, copy_function=shutil.copyfile)
    else:
        WASM_IMAGES.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):  # another worker was first
            (own_cache / "wasm").symlink_to(WASM_IMAGES)
    with closing(host.WasmSandbox()) as opened:
        yield opened


@pytest.fixture(scope="session")
def grade(sandbox):
    """Grade source, as text or bytes, against an exercise of this course or a folder.

    The search for a repair takes far longer than the rest, so a test must ask for `repairs`.
    """
    graders = {}

    def grade(exercise, source, *, name="oplossing.py", staff=False, repairs=False):
        key = exercise, repairs
        if key not in graders:
            course = ROOT if isinstance(exercise, str) else None
            graders[key] = Grader(find_exercise(exercise, course), sandbox, repairs=repairs)
        data = source if isinstance(source, bytes) else source.encode()
        try:
            return graders[key].grade(name, data, staff=staff)
        finally:
            graders[key].close()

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
def launched_browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(**chromium(light=True))
        yield launched
        launched.close()


@pytest.fixture
def browser(launched_browser):
    yield launched_browser
    for context in launched_browser.contexts:  # or a live page polls all through the next tests
        context.close()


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


@pytest.fixture
def dodona(tmp_path):
    """Write a Dodona exercise, and return its folder."""

    def dodona(files, **evaluation):
        config = {"description": {"names": {"nl": "Proef"}}, "evaluation": evaluation}
        own = {"config.json": json.dumps(config), "description/description.nl.md": "Los op."}
        return write_files(tmp_path / "repo" / "proef 1", own | files)

    return dodona
