"""Answers that nothing has prepared a student for.

A reference often has a branch that the statement never mentions, and goes on computing where the
statement has stopped caring. Both show in its answer: a message that is written nowhere else, or a
negative duration.
"""

import re
from collections.abc import Iterator, Sequence

from judge.generation.inference.landmarks import Landmarks
from judge.model.observations import Observation
from judge.model.scenarios import Reason, Step
from judge.model.values import Value

_MANY = 8
"""Fewer examples may lack a kind of number by chance."""
_ROUNDED = 6
"""Answers with more decimals than this are not rounded."""
_ROOM = 2000
_MINUS = re.compile(r"(?<![\w)\]-])-\d")
_ODD_NUMBERS = (
    re.compile(r"\de[-+]\d\d"),  # where Python changes to scientific notation
    re.compile(r"\b(?:inf|nan)\b|\dj\)"),
)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[-+.\d]*[sdif]|\n")


class Surprises:
    def __init__(self, examples: Sequence[Step], landmarks: Landmarks, statement: str) -> None:
        """Without a statement, students are told elsewhere, and any message will do."""
        each_answer = ["\n".join(_expected(step)) for step in examples]
        answers = "\n".join(each_answer)
        self._longest = 2 * max(map(len, each_answer)) + _ROOM
        self._odd = [pattern for pattern in _ODD_NUMBERS if not pattern.search(answers)]
        if len(examples) >= _MANY and (decimals := _most_decimals(answers)) <= _ROUNDED:
            self._odd.append(re.compile(rf"\d\.\d{{{decimals + 1}}}"))  # a student may round there
        self._never_negative = len(examples) >= _MANY and not _MINUS.search(answers)
        known = " ".join(f"{answers} {statement}".split())
        phrases = {part for text in landmarks.texts for part in _phrases(text)}
        self._untold = [phrase for phrase in phrases if statement and phrase not in known]

    def why(self, step: Step, seen: Observation) -> Reason | None:
        """None for an answer that holds none."""
        answer = "\n".join([seen.stdout, *seen.files.values(), *_texts(seen.value)])
        files = dict(step.files).values()
        given = "\n".join([step.code, step.stdin or "", *step.arguments, *files])
        if len(answer) > self._longest:
            return Reason("not_inferred.longer")
        if self._never_negative and _MINUS.search(answer) and not _MINUS.search(given):
            return Reason("not_inferred.negative")
        if any(pattern.search(answer) for pattern in self._odd):
            return Reason("not_inferred.spelling")
        answer = " ".join(answer.split())
        if any(phrase in answer and phrase not in given for phrase in self._untold):
            return Reason("not_inferred.untold")
        return None


def _most_decimals(text: str) -> int:
    return max(map(len, re.findall(r"\d\.(\d+)", text)), default=0)


def _phrases(constant: str) -> Iterator[str]:
    for part in _PLACEHOLDER.split(constant):
        if re.search(r"[^\W\d_]{3}", part):
            yield " ".join(part.split())


def _expected(step: Step) -> Iterator[str]:
    expect = step.expect
    for writes in (expect.stdout, *dict(expect.files).values()):
        if writes:
            yield from writes.options
    if expect.returns:
        for option in expect.returns.options:
            yield from _texts(option)


def _texts(value: Value | None) -> list[str]:
    """A returned float is compared as a number, so only its sign matters."""
    if value is None:
        return []
    texts = [part.text for part in value.walk() if part.kind != "float"]
    floats = [float(part.text) for part in value.walk() if part.kind == "float"]
    return texts + ["-1" for number in floats if number < 0]
