"""What all the lists of the examples may have in common, beyond their elements and their length."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from judge.messages import say

_TESTS: dict[str, str] = {
    "distinct": "all(x not in xs[:i] for i, x in enumerate(xs))",
    "ascending": "list(xs) == sorted(xs)",
    "descending": "list(xs) == sorted(xs, reverse=True)",
    "permutation": "sorted(xs) == list(range({0}, {0} + len(xs)))",
    "indexes": "all(0 <= x < len(xs) for x in xs)",
    "total": "abs(sum(xs) - {0}) < 1e-9",
    "even_length": "len(xs) % 2 == 0",
    "odd_length": "len(xs) % 2 == 1",
    "lengths": "len(xs) in {0}",
    "one_gap": "max(xs) - min(xs) == len(xs)",
    "one_missing": "1 <= min(xs) and max(xs) <= len(xs) + 1",
    "common_factor": "__import__('math').gcd(*xs) > 1",
    "rectangular": "len(set(map(len, xs))) <= 1",
    "square": "all(len(row) == len(xs) for row in xs)",
    "triangular": "all(len(row) == i + 1 for i, row in enumerate(xs))",
    "symmetric": "[tuple(row) for row in xs] == list(zip(*xs))",
    "diagonal": "all(row[i] == {0} for i, row in enumerate(xs))",
    "distinct_cells": "len({{x for row in xs for x in row}}) == sum(map(len, xs))",
    "once": "sum(list(row).count({0}) for row in xs) == 1",
}
"""As source over `xs`, so that one text both tests a list and goes into a `properties.py`."""
_COMPILED: dict[str, Callable[[Any], bool]] = {}

EDGE_OF = {
    **dict.fromkeys(("distinct", "distinct_cells", "permutation"), "repeat"),
    **dict.fromkeys(("ascending", "descending"), "be unsorted"),
    "rectangular": "be ragged",
}
"""The answer that lets go of a trait. For any other, it is "be any shape"."""


class Trait(Struct, frozen=True):
    name: str
    column: int | None = None
    """It holds for this column of the rows, rather than for the elements."""
    value: Any = None

    @property
    def edge(self) -> str:
        return EDGE_OF.get(self.name, "be any shape")

    @property
    def source(self) -> str:
        """A function from a list to whether it has the trait."""
        test = _TESTS[self.name].format(repr(self.value))
        if self.column is None:
            return f"lambda xs: {test}"
        return f"lambda rows: (lambda xs: {test})([row[{self.column}] for row in rows])"

    def holds(self, items: Sequence[Any]) -> bool:
        source = self.source
        if source not in _COMPILED:
            _COMPILED[source] = eval(source)  # our own text, with the repr of a number or a string
        with suppress(TypeError, LookupError, OverflowError):
            return _COMPILED[source](items)
        return False

    def key(self, item: Any) -> Any:
        return item if self.column is None else item[self.column]

    def describe(self, language: str) -> str:
        text = say(f"inference.{self.name}", language, value=repr(self.value))
        if self.column is None:
            return text
        return say("inference.in_column", language, trait=text, column=self.column)


def shared_traits(examples: Sequence[Sequence[Any]], columns: int) -> tuple[Trait, ...]:
    """`columns` is how many fields each element has, where the elements are rows of one shape."""
    telling = [items for items in examples if len(items) > 1]
    shared = [
        trait
        for trait in _candidates(telling, columns)
        if all(trait.holds(items) for items in examples if items)
    ]
    return tuple(shared)


def _candidates(telling: list[Sequence[Any]], columns: int) -> Iterator[Trait]:
    elements = [item for items in telling for item in items]
    for column in (None, *range(columns)):
        yield Trait("distinct", column)
        if column is None and any(isinstance(item, list | tuple) for item in elements):
            continue  # rows are sorted by a column, if at all
        for order in ("ascending", "descending"):
            trait = Trait(order, column)
            if order == "descending" and any(isinstance(trait.key(item), str) for item in elements):
                continue  # no statement promises words from z to a
            if any(trait.key(items[0]) != trait.key(items[-1]) for items in telling):
                yield trait
    if len(set(map(len, telling))) > 2:
        yield from (Trait("even_length"), Trait("odd_length"))
    lengths = sorted(set(map(len, telling)))
    if 1 < len(lengths) <= len(telling) / 4 and lengths[-1] - lengths[0] >= 2 * len(lengths):
        yield Trait("lengths", value=tuple(lengths))  # six months or twelve, and nothing between
    if not elements:
        return
    if all(type(item) in (int, float) for item in elements):
        yield from (Trait("total", value=1), Trait("total", value=100))
        if len(telling) > 1 and all(type(item) is int for item in elements):
            yield from (Trait("permutation", value=0), Trait("permutation", value=1))
            yield Trait("indexes")
        if len(telling) > 2 and all(type(item) is int for item in elements):
            yield from (Trait("one_gap"), Trait("one_missing"), Trait("common_factor"))
    elif not columns and all(isinstance(item, list | tuple | str) for item in elements):
        yield from _of_grids(telling)


def _of_grids(grids: list[Sequence[Any]]) -> Iterator[Trait]:
    yield from (Trait("rectangular"), Trait("square"), Trait("triangular"), Trait("symmetric"))
    cells = [cell for row in grids[0] for cell in row]
    if not cells or not all(type(cell) in (int, str) for cell in cells):
        return
    is_text = isinstance(grids[0][0], str)
    if not is_text:
        yield from (Trait("distinct_cells"), Trait("diagonal", value=0))
    symbols = list(dict.fromkeys(cells))
    if 2 * len(symbols) <= len(cells) and all(map(Trait("rectangular").holds, grids)):
        yield from (Trait("once", value=symbol) for symbol in symbols)
