"""The language in which a command speaks.

It must be known for a command line that cannot be parsed, and for a `config.yaml` that is broken.
So this reads both leniently, and leaves it to their real readers to say what is wrong.
"""

import os
import re
from pathlib import Path

from judge.files.text import decode_text
from judge.messages import LANGUAGE_VARIABLE, languages

_SETTING = re.compile(r"""(?m)(?:^|[{,]) *["']?language["']?[ \t]*:\s*["']?([\w-]+)""")
_COMMENT = re.compile(r"(?m)(?:^|[ \t])#.*")
_MAX_CONFIG = 1 << 16


def language_of(arguments: list[str]) -> str:
    """The first of: `--lang`, `JUDGE_LANG`, the course's language, and Dutch."""
    for asked in (_option(arguments, "--lang"), os.environ.get(LANGUAGE_VARIABLE)):
        if asked in languages():
            return asked
    if arguments[:1] in (["check"], ["list"]) and _option(arguments, "--format") not in (
        "",
        "text",
    ):
        return "en"  # a program reads these, and must get the same words from every course
    folders = (each for each in arguments[1:] if os.path.isdir(each))
    for start in (_option(arguments, "--course"), next(folders, ""), os.curdir):
        if start and (language := course_language(start)):
            return language
    return languages()[0]


def _option(arguments: list[str], flag: str) -> str:
    value = ""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if argument == flag:
            value = following
        elif argument.startswith(f"{flag}="):
            value = argument.removeprefix(f"{flag}=")
    return value


def course_language(start: str) -> str | None:
    """Of the nearest `config.yaml` upwards, if there is one."""
    try:
        folder = Path(os.path.realpath(start))
        files = (each / "config.yaml" for each in (folder, *folder.parents))
        with next(filter(os.path.isfile, files)).open("rb") as file:
            text = decode_text(file.read(_MAX_CONFIG))
    except (OSError, StopIteration):
        return None
    for language in _SETTING.findall(_COMMENT.sub("", text)):
        if language in languages():
            return str(language)
    return languages()[0]
