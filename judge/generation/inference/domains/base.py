"""What every domain can do, and the two that hold any kind of value."""

from ast import literal_eval
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from judge.generation.inference.chooser import Chooser
from judge.generation.properties.script import source
from judge.messages import say
from judge.model.inference import InputRule
from judge.model.values import shorten


class Domain(Struct, frozen=True):
    """The values that one input may have. It is never empty."""

    def draw(self, chooser: Chooser) -> Any:
        """Raises NoFitError now and then."""
        raise NotImplementedError

    def draw_boundary(self, chooser: Chooser) -> Any:
        """A value beside a branch of the reference, where it knows of one."""
        return self.draw(chooser)

    def contains(self, value: Any) -> bool:
        raise NotImplementedError

    def describe(self, language: str) -> str:
        """In plain words: "a whole number from 1 to 20"."""
        raise NotImplementedError

    def strategy(self) -> str:
        """Source of a Hypothesis strategy for much the same values, over `st`."""
        raise NotImplementedError

    def edges(self, target: str) -> Iterator[InputRule]:
        """The rules that would let it go further than the examples do."""
        return iter(())

    def answered(self, path: str, rule: InputRule) -> "Domain | None":
        """With the rule applied to the part at `path`, such as "[][0]". None if it cannot be."""
        if path:
            return None
        if rule.edge == "one of":
            return Choice(tuple(values_of(rule)))
        return self.widened(rule)

    def widened(self, rule: InputRule) -> "Domain | None":
        """Or narrowed, by a rule about the value as a whole."""
        return None


class Choice(Domain, frozen=True):
    options: tuple[Any, ...]

    def draw(self, chooser: Chooser) -> Any:
        value = chooser.echo(self.contains)
        if value is None:
            value = chooser.pick(self.options)
        chooser.earlier.append(value)
        return value

    def contains(self, value: Any) -> bool:
        return any(type(value) is type(option) and value == option for option in self.options)

    def describe(self, language: str) -> str:
        shown = [shorten(source(option), 30) for option in self.options[:8]]
        if len(self.options) == 1:
            return say("inference.always", language, value=shown[0])
        if len(self.options) > len(shown):
            shown.append("…")
        return say("inference.choice", language, options=", ".join(shown))

    def strategy(self) -> str:
        return f"st.sampled_from({source(list(self.options))})"


class Either(Domain, frozen=True):
    """For an input that has several types in the examples."""

    options: tuple[Domain, ...]

    def draw(self, chooser: Chooser) -> Any:
        return chooser.pick(self.options).draw(chooser)

    def contains(self, value: Any) -> bool:
        return any(option.contains(value) for option in self.options)

    def describe(self, language: str) -> str:
        return say("inference.or", language).join(each.describe(language) for each in self.options)

    def strategy(self) -> str:
        return f"st.one_of({', '.join(option.strategy() for option in self.options)})"

    def edges(self, target: str) -> Iterator[InputRule]:
        for option in self.options:
            yield from option.edges(target)

    def answered(self, path: str, rule: InputRule) -> Domain | None:
        changed = [option.answered(path, rule) for option in self.options]
        if not any(changed):
            return None
        return Either(tuple(new or old for new, old in zip(changed, self.options, strict=True)))


def length_range(rule: InputRule, shortest: int, longest: int) -> tuple[int, int]:
    """Of a text or a list, after a rule on its length: a range, empty, or one element."""
    if rule.edge == "length from":
        shortest, longest = values_of(rule)
        return shortest, longest
    length = 0 if rule.edge == "be empty" else 1
    if rule.allowed:
        return min(shortest, length), longest
    return max(shortest, length + 1), longest


def values_of(rule: InputRule) -> list[Any]:
    return list(literal_eval(rule.values))


def different(values: list[Any]) -> list[Any]:
    """In their order. Lists and dictionaries count too, which a set could not hold."""
    return list({source(value): value for value in values}.values())
