"""The lines under `inputs:`, which say how far inferred tests may go."""

import re
from pathlib import Path

from judge.errors import ExerciseError
from judge.formats.yaml.records import line_in, literal
from judge.messages import phrase
from judge.messages.suggestions import suggestion
from judge.model.inference import InputRule

EDGES = (
    *("be empty", "have one element", "repeat", "be unsorted", "be ragged", "be any shape"),
    *("be zero", "be negative", "be one", "be any number", "be any text", "be in any case"),
)
"""What `may` and `may not` can be followed by."""
UNRELATED = "be unrelated to"
_MAX_LENGTH = 200
_NUMBER = r"-?\d{1,18}(?:\.\d{1,9})?"


def read_rule(text: str, file: Path) -> InputRule:
    try:
        return parse_rule(text)
    except ValueError as error:
        raise ExerciseError.at(file, line_in(text), f"{text[:80]!r}: {error}") from None


def parse_rule(text: str) -> InputRule:
    """Raises ValueError, which says what to write instead."""
    target, _, rest = re.sub(r"\s+", " ", text.strip(), count=1).partition(" ")
    line = line_in(text)
    if found := re.fullmatch(r"may\s+(not\s+)?(.+)", rest):
        edge, allowed = " ".join(found[2].split()), not found[1]
        if edge.startswith(f"{UNRELATED} "):
            return InputRule(target, UNRELATED, allowed, edge.removeprefix(f"{UNRELATED} "), line)
        if edge not in EDGES:
            raise ValueError(
                phrase("yaml.not_possible", written=edge, suggestion=suggestion(edge, EDGES))
            )
        return InputRule(target, edge, allowed, line=line)
    if found := re.fullmatch(rf"(length from|from)\s+({_NUMBER})\s+to\s+({_NUMBER})", rest):
        return InputRule(target, found[1], values=_bounds(*found.groups()), line=line)
    if re.match(r"(length )?from\s.*\d,\d", rest):
        raise ValueError(phrase("inputs.comma"))
    if found := re.match(r"one\s+of", rest):
        _, choices = literal(rest[found.end() :])
        if not isinstance(choices, list) or not choices:
            raise ValueError(phrase("inputs.choices"))
        return InputRule(target, "one of", values=repr(choices), line=line)
    raise ValueError(phrase("inputs.forms"))


def _bounds(edge: str, first: str, last: str) -> str:
    low, high = (float(text) if "." in text else int(text) for text in (first, last))
    if low > high:
        raise ValueError(phrase("inputs.smallest_first"))
    is_length = isinstance(low + high, int) and low >= 0 and high <= _MAX_LENGTH
    if edge == "length from" and not is_length:
        raise ValueError(phrase("inputs.length", max_length=_MAX_LENGTH))
    return repr([low, high])


def rule_text(rule: InputRule) -> str:
    """The line that `parse_rule` reads as this rule."""
    if rule.edge == "one of":
        return f"{rule.target} one of {rule.values}"
    if rule.edge.endswith("from"):
        return f"{rule.target} {rule.edge} {rule.values.strip('[]').replace(', ', ' to ')}"
    verb = "may" if rule.allowed else "may not"
    return f"{rule.target} {verb} {rule.edge} {rule.values}".rstrip()
