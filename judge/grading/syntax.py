"""The syntax tree of a submission. Parsing runs none of it."""

import ast
import warnings
from functools import lru_cache


@lru_cache(maxsize=2)
def parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
