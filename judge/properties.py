"""What a `properties.py` imports. `docs/teacher/authoring.md` explains it."""

from judge.generation.properties.definitions import holds
from judge.generation.properties.script import (
    any_order,
    close_to,
    one_of,
    prints,
    raises,
    satisfies,
)
from judge.generation.properties.strategies import any_case, distinct_words, grids, sizes, words

__all__ = [
    "any_case",
    "any_order",
    "close_to",
    "distinct_words",
    "grids",
    "holds",
    "one_of",
    "prints",
    "raises",
    "satisfies",
    "sizes",
    "words",
]
