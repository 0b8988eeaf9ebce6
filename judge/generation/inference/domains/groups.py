"""What holds between several numbers at once: two times in order, the sides of a triangle."""

from collections.abc import Iterator, Sequence

from judge.generation.inference.domains.numbers import FEW
from judge.generation.inference.domains.relations import Relation, Triangle, Values, is_kept


class Precedes(Relation, frozen=True):
    """A time or a date, given field by field, comes before another."""

    first: tuple[str, ...]
    second: tuple[str, ...]
    """Both with their weightiest field first: the hour, or the year."""
    is_strict: bool

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.first, *self.second)

    def holds(self, values: Values) -> bool:
        first, second = ([values[name] for name in each] for each in (self.first, self.second))
        return first < second or (first == second and not self.is_strict)

    def source(self) -> str:
        sign = "<" if self.is_strict else "<="
        return f"({', '.join(self.first)}) {sign} ({', '.join(self.second)})"


def group_relations(examples: Sequence[Values], own: Sequence[str]) -> Iterator[Relation]:
    if len(examples) < FEW:
        return
    numbers = [name for name in own if all(type(each[name]) in (int, float) for each in examples)]
    for candidates in _candidates(numbers):
        shared = (r for r in candidates if all(is_kept(r, values) for values in examples))
        if relation := next(shared, None):
            yield relation


def _candidates(numbers: list[str]) -> Iterator[list[Relation]]:
    """Lists of relations, the strongest first, of which one is enough."""
    if len(numbers) == 3:
        yield [Triangle(*numbers)]
    for size in (2, 3):
        for start in range(len(numbers) - 2 * size + 1):
            fields = tuple(numbers[start : start + 2 * size])
            first, second = fields[:size], fields[size:]
            for one, other in ((first, second), (first[::-1], second[::-1])):
                yield [Precedes(one[0], other[0], one, other, strict) for strict in (True, False)]
