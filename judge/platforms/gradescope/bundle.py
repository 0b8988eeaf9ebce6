"""An autograder for Gradescope: a zip with the exercise, this judge, and two scripts."""

import os
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from judge.errors import UsageError
from judge.files.storage import replacing
from judge.files.zips import zip_entry
from judge.formats import dodona_layout as layout
from judge.formats.location import CONFIG, Location
from judge.messages import os_reason, phrase

_SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
newest() {
    for name in python3.14 python3.13 python3.12 python3.11 python3; do
        if "$name" -c 'import ensurepip, tomllib' 2>/dev/null; then  # tomllib is new in 3.11
            echo "$name"
            return
        fi
    done
}
if [ -z "$(newest)" ]; then
    apt-get update
    apt-get install -y python3.11 python3.11-venv || apt-get install -y python3 python3-venv
fi
[ -n "$(newest)" ] || { echo "The judge needs Python 3.11. Use a newer image." >&2; exit 1; }
"$(newest)" -m venv venv
venv/bin/python -m pip install --quiet -r requirements.txt
venv/bin/python -m compileall -q judge
# The plan is made now if it can be, so that no student waits for it.
bash run_autograder --prepare || true
"""

_RUN = """\
#!/usr/bin/env bash
# Gradescope copies this script from source/ to the folder above it.
here="$(cd "$(dirname "$0")" && pwd)"
[ -d "$here/judge" ] || here="$here/source"
cd "$here" || exit 3
JUDGE_CACHE="$here/cache" exec venv/bin/python -m judge.platforms.gradescope.autograder{flags} "$@"
"""


def write_bundle(location: Location, packages: list[str], target: Path, *, confined: bool) -> None:
    if target.exists() and not zipfile.is_zipfile(target):
        raise UsageError(phrase("cli.no_zip", target=target))
    flags = "" if confined else " --no-sandbox"
    scripts = {"setup.sh": _SETUP, "run_autograder": _RUN.format(flags=flags)}
    try:
        files = dict([*_exercise_files(location), *_judge_files()])
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as partial, zipfile.ZipFile(partial, "w") as bundle:
            for name, text in scripts.items():
                bundle.writestr(zip_entry(name, 0o755), text)
            bundle.writestr(zip_entry("requirements.txt"), "".join(_requirements(packages)))
            for name, path in sorted(files.items()):
                if path.resolve() != target.resolve():
                    bundle.writestr(zip_entry(name), path.read_bytes())
    except OSError as error:
        raise UsageError(
            phrase("file.cannot_write", path=target, reason=os_reason(error))
        ) from None


def _exercise_files(location: Location) -> Iterator[tuple[str, Path]]:
    """As a course with one exercise. Each `dirconfig.json` stays above the next."""
    folder = "course/exercises"
    for config in location.configs:
        if config.name == CONFIG:
            yield f"course/{CONFIG}", config
        else:
            folder += "/in"
            yield f"{folder}/{layout.DIRCONFIG}", config
    folder += f"/{location.name}"
    for path in map(Path, location.inputs()):
        if path.is_relative_to(location.folder) and os.path.isfile(path):
            yield f"{folder}/{path.relative_to(location.folder).as_posix()}", path
    if location.format == "native" and location.solution.is_file():
        yield f"{folder}/solution.py", location.solution
    elif location.solution.is_dir():
        for path in location.solution_files():
            yield f"{folder}/solution/{path.relative_to(location.solution).as_posix()}", path


def _judge_files() -> Iterator[tuple[str, Path]]:
    package = Path(__file__).parents[2]
    for path in package.rglob("[!.]*"):
        parts = path.relative_to(package).parts
        if path.is_file() and parts[0] not in ("service", "starter") and "__pycache__" not in parts:
            yield "/".join(("judge", *parts)), path


def _requirements(packages: list[str]) -> Iterator[str]:
    """Hypothesis is held to this version: another would draw other tests."""
    for requirement in metadata.requires("exercise-judge") or ():
        if requirement.startswith("hypothesis"):
            yield f"hypothesis=={metadata.version('hypothesis')}\n"
        elif "extra ==" not in requirement:
            yield f"{requirement}\n"
    if not packages:
        return  # looking up who provides them is slow
    providers = metadata.packages_distributions()
    for package in packages:
        yield f"{providers.get(package, [package])[0]}\n"
