"""The language in which a command speaks, even when its command line cannot be parsed."""

import os

from judge.formats.language import course_language
from judge.messages import asked_language, languages


def language_of(arguments: list[str]) -> str:
    """The first of: `--lang`, `JUDGE_LANG`, the course's language, and Dutch."""
    if (language := _option(arguments, "--lang")) in languages():
        return language
    if asked := asked_language():
        return asked
    is_for_a_program = _option(arguments, "--format") in ("json", "junit")
    if is_for_a_program and arguments[0] in ("check", "list"):
        return "en"  # it must get the same words from every course
    given = filter(os.path.isdir, [_option(arguments, "--course"), *arguments[1:]])
    return course_language(next(given, os.curdir), os.curdir)


def _option(arguments: list[str], flag: str) -> str:
    value = ""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if argument == flag:
            value = following
        elif argument.startswith(f"{flag}="):
            value = argument.removeprefix(f"{flag}=")
    return value
