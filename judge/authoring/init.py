"""Starting a course from the one that comes with the judge."""

import shutil
from pathlib import Path

from judge.model.errors import UsageError

_MANIFEST = "starter.txt"


def init_course(folder: Path) -> None:
    starter = _starter()
    parts = (starter / _MANIFEST).read_text("utf-8").split()
    for part in parts:
        if (folder / part).exists():
            raise UsageError(f"{folder / part} already exists. Choose a new or empty folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for part in parts:
            if (starter / part).is_dir():
                litter = shutil.ignore_patterns("__pycache__")
                shutil.copytree(starter / part, folder / part, ignore=litter)
            else:
                shutil.copyfile(starter / part, folder / part)
    except OSError as error:
        raise UsageError(f"cannot make a course in {folder}: {error}") from None


def _starter() -> Path:
    """A wheel carries it inside the package; a checkout is itself that course."""
    package = Path(__file__).parents[1]
    return package / "starter" if (package / "starter").is_dir() else package.parent
