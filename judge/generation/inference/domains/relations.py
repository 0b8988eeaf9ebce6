"""What holds between two inputs in every example: equal lengths, an index in a list, a < b."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.generation.inference.chooser import Chooser
from judge.generation.inference.domains.base import Domain
from judge.generation.inference.domains.containers import (
    COLLECTIONS,
    Collections,
    items_of,
    with_length,
)
from judge.generation.inference.domains.numbers import FEW, Integers
from judge.messages import say

Values = Mapping[str, Any]

_OPERATORS = {"==": operator.eq, "<": operator.lt, "<=": operator.le, "!=": operator.ne}
_SIDE = re.compile(r"^[abc]$|^z\d$|zijde|side|len")
_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class Relation(Struct, frozen=True):
    left: str
    right: str

    @property
    def names(self) -> tuple[str, ...]:
        return self.left, self.right

    def holds(self, values: Values) -> bool:
        """Raises TypeError or LookupError for values that it cannot be about."""
        raise NotImplementedError

    def source(self) -> str:
        """As a condition in Python."""
        raise NotImplementedError

    def describe(self, language: str) -> str:
        return self.source()

    def narrowed(self, name: str, domain: Domain, values: Values) -> Domain:
        """The part of its domain from which to draw `name`, now that the other is known."""
        return domain

    def proposal(self, name: str, values: Values, chooser: Chooser) -> Any:
        """A value for `name` that chance would seldom give, or None."""
        return None


class Comparison(Relation, frozen=True):
    sign: str
    measures: tuple[str, str]
    """Of each side: "{}", "len({})" or "len({}[0])"."""

    def holds(self, values: Values) -> bool:
        left, right = (
            _measure(m, values[n]) for m, n in zip(self.measures, self.names, strict=True)
        )
        return bool(_OPERATORS[self.sign](left, right))

    def source(self) -> str:
        left, right = self.measures
        return f"{left.format(self.left)} {self.sign} {right.format(self.right)}"

    def narrowed(self, name: str, domain: Domain, values: Values) -> Domain:
        own = self.names.index(name)
        other = _measure(self.measures[1 - own], values[self.names[1 - own]])
        if type(other) is not int or self.sign == "!=":
            return domain
        if self.measures[own] != "{}":
            return _sized(domain, self.measures[own], other) if self.sign == "==" else domain
        if not isinstance(domain, Integers):
            return domain
        low, high, gap = domain.low, domain.high, int(self.sign == "<")
        if self.sign == "==":
            low = high = other
        elif own == 0:
            high = min(high, other - gap)
        else:
            low = max(low, other + gap)
        low += (domain.low - low) % domain.step
        return replace(domain, low=low, high=high) if low <= high else domain


class Occurs(Relation, frozen=True):
    """`left` is an element, key, cell, word or piece of `right`, or all its elements are."""

    how: str

    def holds(self, values: Values) -> bool:
        part, whole = values[self.left], values[self.right]
        if self.how == "piece":
            return isinstance(part, str) and isinstance(whole, str) and part in whole
        if self.how == "elements":
            return isinstance(part, COLLECTIONS) and all(x in self._parts(whole) for x in part)
        return part in self._parts(whole)

    def _parts(self, whole: Any) -> list[Any]:
        if self.how == "word":
            return re.findall(r"\w+", whole)
        if not isinstance(whole, COLLECTIONS):
            raise TypeError
        if self.how == "cell":
            rows = items_of(whole)
            return [cell for row in rows if isinstance(row, COLLECTIONS) for cell in items_of(row)]
        return list(whole) if isinstance(whole, dict) else items_of(whole)

    def source(self) -> str:
        forms = {
            "word": "{0} in {1}.split()",
            "cell": "any({0} in row for row in {1})",
            "elements": "all(x in {1} for x in {0})",
        }
        return forms.get(self.how, "{0} in {1}").format(*self.names)

    def describe(self, language: str) -> str:
        return say("inference.occurs", language, part=self.left, whole=self.right)

    def proposal(self, name: str, values: Values, chooser: Chooser) -> Any:
        if name != self.left:
            return None
        whole = values[self.right]
        if self.how == "piece":
            start = chooser.below(len(whole))
            return whole[start : start + chooser.pick((1, 1, 2, 3, 4, 6))]
        if self.how == "elements":
            return [part for part in self._parts(whole) if chooser.one_in(2)]
        return chooser.pick(self._parts(whole))


class Absent(Relation, frozen=True):
    """`left` is new to `right`, as a name that is added must be."""

    def holds(self, values: Values) -> bool:
        return (
            isinstance(values[self.right], COLLECTIONS)
            and values[self.left] not in values[self.right]
        )

    def source(self) -> str:
        return f"{self.left} not in {self.right}"


class Multiple(Relation, frozen=True):
    """`left`, or its length, can be divided by `right`: a text that fills whole rows."""

    measure: str

    def holds(self, values: Values) -> bool:
        divisor = values[self.right]
        if type(divisor) is not int or divisor == 0:
            return False
        return bool(_measure(self.measure, values[self.left]) % divisor == 0)

    def source(self) -> str:
        return f"{self.measure.format(self.left)} % {self.right} == 0"


class Area(Relation, frozen=True):
    """Rows times columns is the length of `cells`."""

    cells: str

    @property
    def names(self) -> tuple[str, ...]:
        return self.left, self.right, self.cells

    def holds(self, values: Values) -> bool:
        rows, columns = (_measure("{}", values[name]) for name in (self.left, self.right))
        return bool(rows * columns == len(values[self.cells]))

    def source(self) -> str:
        return f"{self.left} * {self.right} == len({self.cells})"

    def proposal(self, name: str, values: Values, chooser: Chooser) -> Any:
        if name == self.cells:
            return None
        other = values[self.left if name == self.right else self.right]
        return len(values[self.cells]) // (other or 1)


class Triangle(Relation, frozen=True):
    """Three lengths that make a triangle, which is not flat."""

    third: str

    @property
    def names(self) -> tuple[str, ...]:
        return self.left, self.right, self.third

    def holds(self, values: Values) -> bool:
        sides = [_measure("{}", values[name]) for name in self.names]
        return bool(2 * max(sides) < sum(sides))

    def source(self) -> str:
        return f"2 * max({', '.join(self.names)}) < {' + '.join(self.names)}"


class DayOfMonth(Relation, frozen=True):
    """Two numbers that could be a day and a month, and so must make a date in any year."""

    def holds(self, values: Values) -> bool:
        day, month = values[self.left], values[self.right]
        return type(day) is int and 1 <= month <= 12 and 1 <= day <= _DAYS[month - 1]

    def source(self) -> str:
        return f"{self.left} <= {_DAYS}[{self.right} - 1]"

    def describe(self, language: str) -> str:
        return say("inference.date", language, day=self.left, month=self.right)


def is_kept(relation: Relation, values: Values) -> bool:
    try:
        return relation.holds(values)
    except (TypeError, LookupError, OverflowError):
        return False


def shared_relations(examples: Sequence[Values], own: Sequence[str]) -> tuple[Relation, ...]:
    """Between the inputs named in `own`, and between those and the other values in the examples."""

    def is_shared(relation: Relation) -> bool:
        return all(is_kept(relation, values) for values in examples)

    names = [name for name in examples[0] if all(name in values for values in examples)]
    found: list[Relation] = []
    for left, right in permutations(names, 2):
        if left not in own and right not in own:
            continue
        for candidates in _candidates(left, right, names, examples):
            if strongest := next(filter(is_shared, candidates), None):
                found.append(strongest)
        if _is_date(left, right, examples):
            found.append(DayOfMonth(left, right))
    if len(own) == 3 and all(map(_SIDE.search, own)) and is_shared(triangle := Triangle(*own)):
        found.append(triangle)
    # That two inputs differ goes without saying where one is smaller.
    comparisons = [each for each in found if isinstance(each, Comparison)]
    ordered = [{*each.names} for each in comparisons if each.sign == "<"]
    implied = [each for each in comparisons if each.sign == "!=" and {*each.names} in ordered]
    return tuple(each for each in found if each not in implied)


def _candidates(
    left: str, right: str, names: list[str], examples: Sequence[Values]
) -> Iterator[list[Relation]]:
    """Lists of relations, the strongest first, of which one is enough."""
    is_first = names.index(left) < names.index(right)
    several = len(examples) > 2
    size, width = "len({})", "len({}[0])"
    for measures in (
        ("{}", "{}"),
        ("{}", size),
        ("{}", width),
        (size, size),
        (width, size),
        (width, width),
    ):
        signs = ["==", "<", "<="]
        are_equal = all(is_kept(Comparison(left, right, "==", measures), each) for each in examples)
        if are_equal and measures[0] == measures[1] and not is_first:
            continue  # the other order says so already
        are_alike = isinstance(examples[0][left], str) == isinstance(examples[0][right], str)
        if measures[0] != "{}" and not (several and are_alike and measures == (size, size)):
            signs = ["=="]
        shows_values = measures == ("{}", "{}") and several
        shows_lengths = measures == (size, size) and are_alike and len(examples) >= 2 * FEW
        if is_first and (shows_values or shows_lengths):
            signs.append("!=")
        yield [Comparison(left, right, sign, measures) for sign in signs]
    yield [Occurs(left, right, how) for how in ("element", "word", "piece", "cell", "elements")]
    if sum(_could_occur(values[left], values[right]) for values in examples) > 1:
        yield [Absent(left, right)]
    if several:
        yield [Multiple(left, right, measure) for measure in ("{}", size)]
    if is_first:
        yield [Area(left, right, cells) for cells in names if cells not in (left, right)]


def _could_occur(part: Any, whole: Any) -> bool:
    return isinstance(whole, COLLECTIONS) and type(part) in map(type, whole)


def _is_date(day: str, month: str, examples: Sequence[Values]) -> bool:
    pairs = [(values[day], values[month]) for values in examples]
    if not all(type(number) is int for pair in pairs for number in pair):
        return False
    is_valid = all(1 <= m <= 12 and 1 <= d <= _DAYS[m - 1] + (m == 2) for d, m in pairs)
    is_named = day.lower().startswith("d") and month.lower().startswith("m")
    return is_valid and (is_named or (len(pairs) > 2 and any(d > 12 for d, _ in pairs)))


def _measure(measure: str, value: Any) -> Any:
    if measure == "len({})":
        return len(value)
    if measure == "len({}[0])":
        if isinstance(value, str | dict):
            raise TypeError
        return len(value[0])
    if type(value) not in (int, float):
        raise TypeError
    return value


def _sized(domain: Domain, measure: str, length: int) -> Domain:
    if measure == "len({})":
        return with_length(domain, length)
    if isinstance(domain, Collections):
        return replace(domain, element=with_length(domain.element, length))
    return domain
