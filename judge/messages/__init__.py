"""All that students and teachers read, from one catalogue file per language.

A key is `area.name`: the line `name` in the table `[area]` of `nl.toml`, `en.toml` and their like.
The files in this folder are the only list of languages, so adding a file adds a language.

`say` words a page or a report, whose reader has a language. `phrase` words an error or a line in
the terminal, in the language of the whole process. Its texts are in `terminal/`, so that a
student's report does not load them.
"""

from __future__ import annotations

import os
from contextlib import contextmanager
from functools import cache, lru_cache

# The command line asks for the languages before it starts the sandbox, so this imports little.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Protocol

    from judge.model.plan import Language
    from judge.model.program import Part
    from judge.model.result import CaseResult, Deduction, Message, Result
    from judge.model.scenarios import Reason

    class _Group(Protocol):
        """Of a result, or of a class's outline."""

        @property
        def name(self) -> str: ...
        @property
        def is_example(self) -> bool: ...
        @property
        def has_generated_cases(self) -> bool: ...


_VARIABLE = "JUDGE_LANG"
_FOLDER = os.path.dirname(__file__)
_TERMINAL = os.path.join(_FOLDER, "terminal")
_find_language: Callable[[], Language] | None = None


@cache
def languages() -> tuple[Language, ...]:
    """The code of each catalogue. Dutch, the default, comes first."""
    files = [name for name in os.listdir(_FOLDER) if name.endswith(".toml") and name[0] != "."]
    codes = [name.removesuffix(".toml") for name in files]
    return tuple(sorted(codes, key=lambda code: (code != "nl", code)))


@cache
def texts(language: Language, folder: str = _FOLDER) -> dict[str, dict[str, str]]:
    """By area and name. A stored result may be in a language that is gone: it gets English."""
    from judge.messages.catalogue import FALLBACK, load

    if f"{language}.toml" not in os.listdir(folder):
        language = FALLBACK
    return load(folder, language)


def terminal_texts(language: Language) -> dict[str, dict[str, str]]:
    return texts(language, _TERMINAL)


def template(key: str, language: Language) -> str:
    area, _, name = key.partition(".")
    return texts(language)[area][name]


def say(key: str, language: Language, /, **fields: object) -> str:
    return _filled(texts(language), key, fields)


def phrase(key: str, /, **fields: object) -> str:
    return _filled(terminal_texts(terminal_language()), key, fields)


def phrase_reason(reason: Reason | None) -> str:
    if reason is None:
        return ""
    why = phrase(reason.key, name=reason.name)
    return phrase("under_pytest.in_file", file=reason.file, why=why) if reason.file else why


def _filled(catalogue: dict[str, dict[str, str]], key: str, fields: dict[str, object]) -> str:
    """With a `count` of 1, the singular if the key has one."""
    area, _, name = key.partition(".")
    if fields.get("count") in (1, "1") and f"{name}_one" in catalogue[area]:
        name += "_one"
    return catalogue[area][name].format(**fields)


def os_reason(error: OSError) -> str:
    """Why the system refused. Its own words are English, and stay for the rarer errors."""
    from errno import errorcode

    reasons = terminal_texts(terminal_language())["os"]
    return reasons.get(errorcode.get(error.errno or 0, ""), error.strerror or str(error))


def terminal_language() -> Language:
    """English outside a command, so that a program which calls `judge.grade` can rely on that."""
    if _find_language:
        return _find_language()
    return asked_language() or "en"


def asked_language() -> Language | None:
    asked = os.environ.get(_VARIABLE)
    return asked if asked in languages() else None


@contextmanager
def speaking(find_language: Callable[[], Language], *, in_workers: bool = False) -> Iterator[None]:
    """Sets the language of `phrase`. It is looked for only once there is something to say.

    With `in_workers` it is looked for at once, and processes that start meanwhile inherit it.
    """
    global _find_language
    usual, inherited = _find_language, os.environ.get(_VARIABLE)
    _find_language = cache(find_language)
    try:
        if in_workers:
            os.environ[_VARIABLE] = _find_language()
        yield
    finally:
        _find_language = usual
        if inherited is None:
            os.environ.pop(_VARIABLE, None)
        else:
            os.environ[_VARIABLE] = inherited


def rounded(score: float) -> float:
    """To two decimals, and a half goes up, as a teacher would round."""
    return round(score + 1e-9, 2)  # as a float, 1.005 lies just below the half


@lru_cache(maxsize=1024)  # a list of scores repeats the same few
def number(value: float, language: Language) -> str:
    text = f"{rounded(value):.2f}".rstrip("0").rstrip(".")
    return text.replace(".", say("language.decimal_sign", language))


def group_name(group: _Group, language: Language) -> str:
    """The statement's example has no name of its own. Inferred tests can join it."""
    if not group.is_example:
        return group.name
    if group.has_generated_cases:
        return say("report.example_and_more", language)
    return say("report.example", language)


class Translator:
    """The catalogue in one language, together with the author's translations in one result."""

    def __init__(self, result: Result, language: Language) -> None:
        self.language = language
        self._translations = result.translations.get(language, {})
        self.parts = result.submission.parts

    def __call__(self, key: str, /, **fields: object) -> str:
        return say(key, self.language, **fields)

    def authored(self, text: str) -> str:
        return self._translations.get(text, text)

    def message(self, message: Message) -> str:
        if message.key == "hint.author":
            return self.authored(message.fields["text"])
        fields = dict(message.fields)
        for name, text in fields.items():
            if name.endswith("line") and text.isdecimal():
                fields[name] = self.line(int(text))
        return self(message.key, **fields)

    def line(self, line: int) -> str:
        """What follows the word "line": its number, and in a project or a notebook where it is."""
        from judge.model.program import locate

        part, own = locate(self.parts, line)
        if part is None:
            return str(line)
        if part.cell:
            return self("project.line_of_cell", number=own, cell=part.cell)
        return self("project.line_of_file", number=own, file=part.file)

    def part(self, part: Part) -> str:
        return part.file or self("project.cell", cell=part.cell)

    def group(self, group: _Group) -> str:
        return self.authored(group_name(group, self.language))

    def case(self, case: CaseResult, position: int) -> str:
        if case.is_repeat:
            return self("repeat.name")
        unnamed = "report.hidden_case" if case.hidden else "report.case"
        return self.authored(case.name) or self(unnamed, number=position)

    def deduction(self, deduction: Deduction) -> str:
        text = self.message(deduction.message)
        if deduction.line and "line" not in deduction.message.fields:
            text = f"{self('report.at_line', line=self.line(deduction.line))}: {text}"
        return f"{text} (−{number(deduction.points, self.language)})"

    def score(self, score: float | None, maximum: float) -> str:
        earned = "–" if score is None else number(score, self.language)
        return f"{earned}/{number(maximum, self.language)}"
