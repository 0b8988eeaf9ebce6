"""Starting a course from the one that comes with the judge."""

import json
import re
import shutil
from importlib import metadata
from pathlib import Path

from judge.authoring.scaffold.schemas import modeline, write_schemas
from judge.errors import UsageError
from judge.messages import os_reason, phrase

WORKFLOW = ".github/workflows/check.yml"
_MANIFEST = "starter.txt"
# The downloads of a learning platform, and the site's backups, hold students' work.
_IGNORED = "__pycache__/\n.venv/\nbuild/\n/*.zip\n/*.sqlite3\n"


def init_course(folder: Path) -> None:
    starter = _starter()
    parts = (starter / _MANIFEST).read_text("utf-8").split()
    try:
        for part in parts:
            if (folder / part).exists():
                raise UsageError(phrase("new.folder_taken", path=folder / part))
        folder.mkdir(parents=True, exist_ok=True)
        write_schemas(folder)
        for part in parts:
            _copy(starter / part, folder / part, folder)
        for name, text in ((WORKFLOW, _workflow()), (".gitignore", _IGNORED)):
            if not (folder / name).exists():  # a repository may have its own
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, "utf-8")
    except OSError as error:
        raise UsageError(
            phrase("new.cannot_init", folder=folder, reason=os_reason(error))
        ) from None


def _starter() -> Path:
    """A wheel carries it inside the package; a checkout is itself that course."""
    package = Path(__file__).parents[2]
    if (package / "starter").is_dir():
        return package / "starter"
    return package.parent


def _copy(source: Path, target: Path, course: Path) -> None:
    """Contents only: the installed files may be read-only."""
    if source.is_dir():
        target.mkdir(parents=True)
        for child in source.glob("[!._]*"):
            _copy(child, target / child.name, course)
    elif source.suffix == ".yaml":
        target.write_text(modeline(target, course) + source.read_text("utf-8"), "utf-8")
    else:
        shutil.copyfile(source, target)


def _workflow() -> str:
    text = (Path(__file__).with_name("templates") / "workflow.yml").read_text("utf-8")
    return text.replace("|| ''", f"|| '{installed_from()}'")


def installed_from() -> str:
    """The git URL and commit of this installation, if it has one without a password in it."""
    try:
        origin = json.loads(
            metadata.distribution("exercise-judge").read_text("direct_url.json") or ""
        )
        url, commit = origin["url"], origin["vcs_info"]["commit_id"]
    except (metadata.PackageNotFoundError, ValueError, KeyError):
        return ""
    if re.fullmatch(r"https://[\w.:/~-]+", url) and commit.isalnum():
        return f"git+{url}@{commit}"
    return ""
