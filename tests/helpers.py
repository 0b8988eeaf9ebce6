import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import msgspec
import pytest

ROOT = Path(__file__).parents[1]


def missing(what):
    """Skip for want of a browser, server or tool, except in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        path.write_bytes(data)
    return folder


def judge(*arguments, cwd=ROOT, env=None, **options):
    """Run the real command."""
    return subprocess.run(
        [sys.executable, "-m", "judge", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **options,
    )


def reference(exercise, file="solution.py"):
    return (ROOT / "reference" / exercise / file).read_text("utf-8")


def edited(source, old, new):
    assert old in source
    return source.replace(old, new, 1)


def cases(result):
    return [case for group in result.groups for case in group.cases]


def statuses(result):
    return [case.status for case in cases(result)]


def failures(result):
    return [case.failure for case in cases(result) if case.failure]


def chromium(*, light=False):
    """The options with which Playwright starts the machine's own Chromium.

    The `light` build shows the same pages for less than half the CPU time. It keeps no history.
    """
    paths = [os.environ.get("CHROMIUM"), shutil.which("chromium")]
    if light:
        paths.insert(1, shutil.which("chromium-headless-shell"))
    path = next(filter(None, paths), None) or missing("Chromium")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return {"executable_path": path, "args": quiet}


def visit(browser, url, **options):
    """Open a page. `page.complaints` collects console errors and requests to other origins."""
    page = browser.new_context(**options).new_page()
    page.complaints = []
    home = url if url.startswith("file:") else "/".join(url.split("/")[:3]) + "/"

    def guard(route):
        if route.request.url.startswith(("file:" if url.startswith("file:") else home, "data:")):
            route.continue_()
        else:
            page.complaints.append(f"outside request: {route.request.url}")
            route.abort()

    page.route("**/*", guard)
    page.on("pageerror", lambda error: page.complaints.append(str(error)))
    page.on("console", lambda note: note.type == "error" and page.complaints.append(note.text))
    page.goto(url)
    return page


def serious_findings(page):
    """What axe-core finds wrong with the page's accessibility."""
    from axe_playwright_python.sync_playwright import Axe

    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], [node["html"][:200] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def as_json(record):
    return msgspec.json.encode(record).decode()
