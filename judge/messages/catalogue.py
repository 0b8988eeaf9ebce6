"""Reading the catalogue file of one language.

Parsing it takes a good part of the time of a whole grading. So it is parsed and checked once, and
kept in the cache folder in Python's own `marshal` format until the file changes.
"""

import contextlib
import marshal
from hashlib import sha256
from pathlib import Path

from judge.errors import UsageError
from judge.files.storage import cache_folder, store

Catalogue = dict[str, dict[str, str]]
"""Texts by area and name."""

FALLBACK = "en"


def load(folder: str, language: str) -> Catalogue:
    """Complete: English stands in for each text that the language lacks."""
    english = Path(folder, f"{FALLBACK}.toml")
    path = Path(folder, f"{language}.toml")
    version = [(stat.st_mtime_ns, stat.st_size) for stat in (path.stat(), english.stat())]
    cached = cache_folder() / "messages" / sha256(bytes(path)).hexdigest()[:32]

    with contextlib.suppress(OSError, EOFError, ValueError, TypeError):  # absent or damaged
        stored: tuple[object, Catalogue] = marshal.loads(cached.read_bytes())
        cached_version, catalogue = stored
        if cached_version == version:
            return catalogue
    catalogue = _parse(english)
    if path != english:
        _translate(catalogue, path)
    store(cached, marshal.dumps((version, catalogue)))
    return catalogue


def _parse(path: Path) -> Catalogue:
    import tomllib

    from judge.files.text import decode_text

    try:
        return tomllib.loads(decode_text(path.read_bytes()))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f'{path}: {error}. Write each message once, as key = "text".') from None


def _translate(catalogue: Catalogue, path: Path) -> None:
    """Puts the file's texts in place of the English ones. Keys that English lacks are unused."""
    if "language" in catalogue:
        catalogue["language"]["name"] = path.stem  # a better name for it than "English"
    for area, table in _parse(path).items():
        if area not in catalogue or not isinstance(table, dict):
            raise UsageError(f"{path}: {area} is none of the [areas] of {FALLBACK}.toml.")
        for name, text in table.items():
            english = catalogue[area].get(name)
            if english is None or text == "":
                continue
            if not _fits(text, english):
                raise UsageError(
                    f"{path}: {name} in [{area}] must be a text with no other words "
                    f"between braces than in English: {english}"
                )
            catalogue[area][name] = text


def _fits(text: str, english: str) -> bool:
    """Whether the fields that fill in the English text are enough for this one."""
    try:
        return fields_of(text) <= fields_of(english)
    except (ValueError, TypeError):  # a lone brace, or no text at all
        return False


def fields_of(text: str) -> set[str]:
    from string import Formatter

    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}
