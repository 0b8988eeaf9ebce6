"""Reading an author's file, with an error that names it."""

import re
from collections.abc import Iterable
from pathlib import Path

from judge.errors import ExerciseError
from judge.files.portable import DEVICE, folded
from judge.files.text import decode_text
from judge.formats.location import Location, is_wanted
from judge.messages import os_reason, phrase
from judge.model.plan import MB

MAX_TEXT = 16 * MB
MAX_WORKDIR = 64 * MB
_NOT_ON_WINDOWS = re.compile(r'[<>:"\\|?*\0-\x1f]|[. ]$')


def read_bytes(path: Path, limit: int = MAX_TEXT) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise ExerciseError.at(path, 0, phrase("file.missing", advice=_how_to_get(path))) from None
    except OSError as error:
        raise ExerciseError.at(
            path, 0, phrase("file.unreadable", reason=os_reason(error))
        ) from None
    if len(data) > limit:
        raise ExerciseError.at(path, 0, phrase("file.too_large", limit=limit / MB))
    return data


def _how_to_get(path: Path) -> str:
    others = (each.name for each in path.parent.glob("[!.]*"))
    namesakes = [name for name in others if name.lower().startswith(f"{path.stem.lower()}.")]
    return phrase("file.rename", name=min(namesakes)) if namesakes else phrase("file.create")


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path))


def read_python(path: Path) -> str:
    """The text of a file that must compile."""
    from judge.source.parsing import parse_strictly

    source = read_text(path)
    try:
        parse_strictly(source)
    except SyntaxError as error:
        message = phrase("file.invalid_python", error=error.msg)
        raise ExerciseError.at(path, error.lineno or 0, message) from None
    except (ValueError, RecursionError, MemoryError):
        raise ExerciseError.at(path, 0, phrase("file.unreadable_python")) from None
    return source


def read_starter(location: Location) -> str:
    """Empty for an exercise without starter code."""
    if not location.starter.is_file():
        return ""
    text = read_text(location.starter)
    return text if text.strip() else ""


def read_workdir(folder: Path) -> tuple[tuple[str, bytes], ...]:
    """The files that every scenario finds in its scratch folder."""
    paths = [
        path
        for path in sorted(folder.rglob("*"), key=lambda path: path.parts)  # by case, on any system
        if is_wanted(path.name) and path.is_file() and path.parent.name != "__pycache__"
    ]
    if len(paths) > 1000 or sum(path.stat().st_size for path in paths) > MAX_WORKDIR:
        message = phrase("file.workdir_too_large", limit=MAX_WORKDIR // MB)
        raise ExerciseError.at(folder, 0, message)
    return tuple((p.relative_to(folder).as_posix(), read_bytes(p, MAX_WORKDIR)) for p in paths)


def why_unusable(paths: Iterable[str], system: str) -> str:
    """Empty if `system`, a `sys.platform`, can hold all these files side by side."""
    if system == "linux":
        return ""
    seen: dict[str, str] = {}
    for path in paths:
        other = seen.setdefault(folded(path), path)
        if other != path:
            return phrase("file.same_name", other=other, path=path)
        for part in path.split("/"):
            is_refused = DEVICE.match(part) or _NOT_ON_WINDOWS.search(part)
            if system == "win32" and is_refused and part != ".":
                return phrase("file.refused_name", name=part)
    return ""
