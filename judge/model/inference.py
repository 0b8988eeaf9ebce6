"""What a teacher says about inferred tests, and what a plan says about them in return."""

from typing import Literal

from judge.model.record import Record
from judge.model.scenarios import Reason

Infer = Literal["off", "advise", "grade"]


class InputRule(Record):
    """A line under `inputs:`, such as `search.seq may be empty`."""

    target: str
    """A parameter, with or without its function. `seq[]` is an element, `seq[][0]` a column."""
    edge: str
    """What may or may not be: "be empty", "repeat". Or "from", "length from" or "one of"."""
    allowed: bool = True
    values: str = ""
    """What follows the edge: a Python list of bounds or of choices, or another parameter."""
    line: int = 0


class Inferred(Record):
    """What inference made of one function, class or program."""

    name: str
    """Empty where it concerns the whole exercise."""
    scenarios: int = 0
    inputs: dict[str, list[str]] = {}
    """What it takes the inputs to be, in each language."""
    why_not: Reason | None = None
    """Why it has no scenarios."""
