"""Lists, tuples, sets, grids and dictionaries, of any length that is like the examples'."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from judge.generation.inference.chooser import Chooser, NoFitError
from judge.generation.inference.domains.base import Domain, length_range
from judge.generation.inference.domains.texts import Texts
from judge.generation.inference.domains.traits import Trait
from judge.generation.properties.script import source
from judge.messages import say
from judge.model.inference import InputRule

COLLECTIONS = (list, tuple, set, frozenset, dict)
_TRIES = 3
_USUAL_LENGTH = 12
"""Longer lists take time to draw and to read, and seldom show more."""
_WITHOUT_REPEATS = (set, frozenset, dict)


class Collections(Domain, frozen=True):
    """A grid is a list of lists with the trait "rectangular". A dictionary is a list of pairs."""

    kinds: tuple[type, ...]
    element: Domain
    shortest: int
    longest: int
    traits: tuple[Trait, ...] = ()
    seen: tuple[tuple[Any, ...], ...] = ()

    def draw(self, chooser: Chooser) -> Any:
        kind = chooser.pick(self.kinds)
        for _ in range(_TRIES):
            if self.seen and (chooser.one_in(5) or self.shortest > _USUAL_LENGTH):
                items = self._edited(chooser)
            else:
                items = self._fresh(chooser)
            try:
                value = kind(self._in_order(items))
            except TypeError:  # elements of several types cannot be sorted
                continue
            if self.contains(value):
                return value
        if not self.contains(value := kind(chooser.pick(self.seen))):
            raise NoFitError
        return value

    def _fresh(self, chooser: Chooser) -> list[Any]:
        longest = min(self.longest, max(self.shortest, _USUAL_LENGTH))
        length = chooser.between(self.shortest, longest)
        named = {trait.name: trait for trait in self.traits if trait.column is None}
        if "lengths" in named:
            length = chooser.pick(named["lengths"].value)
        if "permutation" in named:
            left = [named["permutation"].value + index for index in range(length)]
            return [left.pop(chooser.below(len(left))) for _ in range(length)]
        element, items = self.element, list[Any]()
        if "square" in named:
            element = with_length(element, length)
        for _ in range(3 * length):
            if len(items) == length:
                break
            if "triangular" in named:
                element = with_length(self.element, len(items) + 1)
            item = element.draw(chooser)
            if not self._repeats(item, items):
                items.append(item)
            if "rectangular" in named:
                element = with_length(element, len(item))
        return items

    def _repeats(self, item: Any, items: list[Any]) -> bool:
        distinct = [trait for trait in self.traits if trait.name == "distinct"]
        return any(trait.key(item) in map(trait.key, items) for trait in distinct)

    def _edited(self, chooser: Chooser) -> list[Any]:
        """An example with one change, which keeps much of any structure that went unnoticed."""
        items = list(chooser.pick(self.seen))
        if not items:
            return items
        at, other = chooser.below(len(items)), chooser.below(len(items))
        match chooser.below(5):
            case 0:
                del items[at]
            case 1:
                items = items[: at + 1]
            case 2:
                items[at], items[other] = items[other], items[at]
            case 3:
                items.insert(at, items[other])
            case _:
                items[at] = self.element.draw(chooser)
        chooser.earlier += items
        return items

    def _in_order(self, items: list[Any]) -> list[Any]:
        for trait in reversed(self.traits):
            if trait.name in ("ascending", "descending"):
                items.sort(key=trait.key, reverse=trait.name == "descending")
        return items

    def contains(self, value: Any) -> bool:
        if type(value) not in self.kinds or not self.shortest <= len(value) <= self.longest:
            return False
        items = items_of(value)
        if not all(map(self.element.contains, items)):
            return False
        return not items or all(trait.holds(items) for trait in self.traits)

    def describe(self, language: str) -> str:
        kinds = [say(f"inference.{kind.__name__}", language) for kind in self.kinds]
        whole = say("inference.or", language).join(kinds)
        parts = [
            say("inference.length", language, kind=whole, low=self.shortest, high=self.longest)
        ]
        parts += [trait.describe(language) for trait in self.traits]
        each = say("inference.each", language, element=self.element.describe(language))
        return f"{', '.join(parts)}; {each}"

    def strategy(self) -> str:
        options = [self.element.strategy(), f"min_size={self.shortest}", f"max_size={self.longest}"]
        keys, steps = [], ""
        for trait in self.traits:
            key = "repr" if trait.column is None else f"lambda row: repr(row[{trait.column}])"
            by = "" if trait.column is None else f", key=lambda row: row[{trait.column}]"
            if trait.name == "distinct":
                keys.append(key)
            elif trait.name in ("ascending", "descending"):
                steps += f".map(lambda xs: sorted(xs{by}, reverse={trait.name == 'descending'}))"
            elif trait.name == "rectangular":
                steps += ".map(lambda xs: [row[: min(map(len, xs))] for row in xs])"
            else:
                steps += f".filter({trait.source})"
        if keys:
            options.append(f"unique_by=({', '.join(keys)},)")
        lists = f"st.lists({', '.join(options)}){steps}"
        if self.kinds == (list,):
            return lists
        converted = [f"{lists}.map({kind.__name__})" for kind in self.kinds]
        return f"({' | '.join(converted)})"

    def edges(self, target: str) -> Iterator[InputRule]:
        if self.shortest < self.longest:
            if self.shortest > 0:
                yield InputRule(target, "be empty")
            if self.shortest > 1:
                yield InputRule(target, "have one element")
        for trait in self.traits:
            if not (trait.name == "distinct" and self._cannot_repeat(trait)):
                column = "" if trait.column is None else f"[][{trait.column}]"
                yield InputRule(target + column, trait.edge)
        yield from self.element.edges(f"{target}[]")

    def _cannot_repeat(self, trait: Trait) -> bool:
        return self.kinds[0] in _WITHOUT_REPEATS and trait.column in (None, 0)

    def answered(self, path: str, rule: InputRule) -> Domain | None:
        if not path.startswith("[]"):
            return super().answered(path, rule)
        column = path.removeprefix("[]").strip("[]")
        is_about_order = rule.edge in ("repeat", "be unsorted")
        if column.isdecimal() and is_about_order and int(column) < width_of(self.element):
            return self._with_trait(rule, int(column))
        element = self.element.answered(path.removeprefix("[]"), rule)
        return element and replace(self, element=element)

    def widened(self, rule: InputRule) -> Domain | None:
        if rule.edge in ("length from", "be empty", "have one element"):
            shortest, longest = length_range(rule, self.shortest, self.longest)
            return replace(self, shortest=shortest, longest=longest)
        if rule.edge in ("repeat", "be unsorted", "be ragged", "be any shape"):
            return self._with_trait(rule, None)
        return None

    def _with_trait(self, rule: InputRule, column: int | None) -> Domain:
        own = [each for each in self.traits if each.edge == rule.edge and each.column == column]
        if rule.allowed:
            return replace(self, traits=tuple(each for each in self.traits if each not in own))
        names = {"repeat": "distinct", "be unsorted": "ascending", "be ragged": "rectangular"}
        if own or rule.edge not in names:
            return self
        return replace(self, traits=(*self.traits, Trait(names[rule.edge], column)))


def items_of(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, set | frozenset):
        return sorted(value, key=source)  # the same in every process
    return list(value)


def walk(value: Any) -> Iterator[Any]:
    """The value, and all that is in it."""
    yield value
    if isinstance(value, COLLECTIONS):
        for item in items_of(value):
            yield from walk(item)


def width_of(domain: Domain) -> int:
    """How many columns its values have, if they are rows of one shape."""
    return len(getattr(domain, "columns", ()))


def with_length(domain: Domain, length: int) -> Domain:
    if isinstance(domain, Collections | Texts):
        return replace(domain, shortest=length, longest=length)
    return domain
