"""Domains of texts: free text, a number written as text, and a form with fields."""

import re
import string
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from judge.generation.inference.chooser import Chooser, NoFitError
from judge.generation.inference.domains.base import Domain, length_range
from judge.generation.properties.strategies import WORDS
from judge.messages import say
from judge.model.inference import InputRule

TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|.", re.DOTALL)
WORD = re.compile(r"[^\W\d_]+")
_TRIES = 4
_CASES = {"lower": str.lower, "upper": str.upper, "title": str.capitalize}
_ORDINARY_WORDS = (*WORDS, "lepel", "kok", "ei", "banaan", "quiz", "yoga", "taxi", "zee", "angst")


class Texts(Domain, frozen=True):
    """Variations on the examples."""

    kind: str
    """"word", "sentence", "code", or "any" for every order of the characters."""
    seen: tuple[str, ...]
    alphabet: str
    shortest: int
    longest: int
    cases: tuple[str, ...] = ()
    """Of its words: keys of `_CASES`, or "mixed"."""
    traits: tuple[str, ...] = ()
    """Keys of `TRAITS`."""
    words: tuple[int, int] = (0, 0)
    """Of a sentence: how many it has, at least and at most."""

    def draw(self, chooser: Chooser) -> str:
        text: str | None = chooser.echo(self.contains)
        for _ in range(_TRIES):
            if text is not None and self.contains(text):
                break
            text = self._attempt(chooser)
        if text is None or not self.contains(text):
            text = chooser.pick([each for each in self.seen if self.contains(each)])
        chooser.earlier.append(text)
        return text

    def _attempt(self, chooser: Chooser) -> str:
        if self.shortest <= 1 and chooser.below(12) == 0:
            return chooser.pick(self.alphabet)[: self.shortest]
        if self.kind == "word":
            return self._in_case(chooser, self._word(chooser))
        if self.kind == "sentence":
            return self._sentence(chooser)
        if self.kind == "code":
            return self._spliced(chooser)
        length = chooser.between(self.shortest, self.longest)
        return "".join(chooser.pick(self.alphabet) for _ in range(length))

    def _word(self, chooser: Chooser) -> str:
        word = chooser.pick(chooser.pick((_ORDINARY_WORDS, self._words or _ORDINARY_WORDS))).lower()
        at = chooser.below(len(word))
        letter = chooser.pick([each for each in self.alphabet if each.isalpha()]).lower()
        mirrored = word[: at + 1] + word[:at][::-1]
        edits = [word, word, word[: at + 1], word[at:], word[::-1], mirrored]
        edits += [word[:at] + letter + word[at + 1 :], word[: at + 1] + word[at:], word + letter]
        word = chooser.pick(edits)
        if self.kind == "word":
            while len(word) < self.shortest:
                word += chooser.pick(_ORDINARY_WORDS)
            return word[: self.longest]
        return word

    @property
    def _words(self) -> list[str]:
        return WORD.findall(" ".join(self.seen)[:2000])

    def _in_case(self, chooser: Chooser, word: str) -> str:
        case = chooser.pick(self.cases)
        if case in _CASES:
            return _CASES[case](word)
        return "".join(chooser.pick((letter, letter.upper())) for letter in word)

    def _sentence(self, chooser: Chooser) -> str:
        """An example with words replaced and left out, so that its punctuation stays in place."""
        text = chooser.pick(self.seen)
        for _ in range(chooser.between(1, 4)):
            words = list(WORD.finditer(text))
            if not words:
                break
            old = chooser.pick(words)
            new = _CASES.get(case_of(old[0]), str.lower)(self._word(chooser))
            way = chooser.below(4)
            if way == 0 and (later := [each for each in words if each.start() > old.start()]):
                text = text[: old.end()] + text[chooser.pick(later).end() :]
            elif way == 1 and " " in text:
                text = (
                    f"{text[: old.end()]} {chooser.pick(words[1:] or words)[0]}{text[old.end() :]}"
                )
            else:
                text = text[: old.start()] + new + text[old.end() :]
        return text

    def _spliced(self, chooser: Chooser) -> str:
        """The start of one example and the end of another, joined where two characters agree."""
        first, second = chooser.pick(self.seen), chooser.pick(self.seen)
        cut = chooser.between(min(1, len(first)), len(first))
        if len(set(map(str.isalpha, self.alphabet))) == 1 and self.alphabet.isalnum():
            way = chooser.below(4)
            if way < 2:
                return (first[:cut], first[cut - 1 :])[way]
        joint = first[max(0, cut - 2) : cut]
        places = [at for at in range(len(second)) if second.startswith(joint, at)]
        if not places:
            return first
        return first[:cut] + second[chooser.pick(places) + len(joint) :]

    def contains(self, value: Any) -> bool:
        if type(value) is not str or not self.shortest <= len(value) <= self.longest:
            return False
        if not set(value) <= set(self.alphabet):
            return False
        has_case = any(case == "mixed" or _CASES[case](value) == value for case in self.cases)
        if self.kind == "word" and not has_case:
            return False
        if self.kind == "sentence" and value:
            fewest, most = self.words
            if not fewest <= len(WORD.findall(value)) <= most:
                return False
        is_padded = len(value) > 1 and value.startswith("0")
        if is_padded and not any(each.startswith("0") for each in self.seen):
            return False
        if self.kind == "code" and _longest_run(value) > max(map(_longest_run, self.seen)):
            return False
        return all(TRAITS[trait](value) for trait in self.traits)

    def describe(self, language: str) -> str:
        alphabet = self.alphabet
        for letters in (string.ascii_lowercase, string.ascii_uppercase, string.digits):
            alphabet = alphabet.replace(letters, f"{letters[0]}-{letters[-1]}")
        fields = {"low": self.shortest, "high": self.longest, "alphabet": repr(alphabet)}
        parts = [say(f"inference.text_{self.kind}", language, **fields)]
        parts += [say(f"inference.{trait}", language) for trait in self.traits]
        return ", ".join(parts)

    def strategy(self) -> str:
        if self.kind in ("sentence", "code") or set(self.traits) - {"distinct"}:
            return f"st.sampled_from({list(self.seen)!r})"
        sizes = f"min_size={self.shortest}, max_size={self.longest}"
        text = f"st.text({self.alphabet!r}, {sizes})"
        if "distinct" in self.traits:
            text = (
                f"st.lists(st.sampled_from({self.alphabet!r}), {sizes}, unique=True).map(''.join)"
            )
        if self.kind == "word" and "mixed" not in self.cases:
            text += f".map(str.{_CASES[self.cases[0]].__name__})"
        return text

    def edges(self, target: str) -> Iterator[InputRule]:
        if self.shortest > 0:
            yield InputRule(target, "be empty")
        if "distinct" in self.traits:
            yield InputRule(target, "repeat")
        if self.kind == "word" and "mixed" not in self.cases:
            yield InputRule(target, "be in any case")
        if self.kind in ("code", "sentence"):
            yield InputRule(target, "be any text")

    def widened(self, rule: InputRule) -> Domain | None:
        others = tuple(trait for trait in self.traits if trait != "distinct")
        match rule.edge, rule.allowed:
            case (("length from" | "be empty"), _):
                shortest, longest = length_range(rule, self.shortest, self.longest)
                return replace(self, shortest=shortest, longest=longest)
            case "repeat", allowed:
                return replace(self, traits=others if allowed else (*others, "distinct"))
            case "be in any case", True:
                alphabet = in_order(self.alphabet + string.ascii_letters)
                return replace(self, alphabet=alphabet, cases=(*_CASES, "mixed"))
            case "be any text", True:
                return replace(self, kind="any", traits=(), longest=min(self.longest, 40))
            case (("be in any case" | "be any text"), False):
                return self
        return None


class Digits(Domain, frozen=True):
    """A whole number as text, with zeros before it up to `width`."""

    number: Domain
    width: int = 1

    def draw(self, chooser: Chooser) -> str:
        text: str | None = chooser.echo(self.contains)
        if text is None:
            text = str(self.number.draw(chooser)).zfill(self.width)
            chooser.earlier.pop()
        chooser.earlier.append(text)
        return text

    def contains(self, value: Any) -> bool:
        if type(value) is not str or not re.fullmatch(r"-?[0-9]{1,40}", value):
            return False
        return str(int(value)).zfill(self.width) == value and self.number.contains(int(value))

    def describe(self, language: str) -> str:
        return say("inference.digits", language, number=self.number.describe(language))

    def strategy(self) -> str:
        return f"{self.number.strategy()}.map(lambda number: str(number).zfill({self.width}))"

    def widened(self, rule: InputRule) -> Domain | None:
        number = self.number.widened(rule)
        return number and replace(self, number=number)


class Form(Domain, frozen=True):
    """Fields with fixed text between them: "12:05", "B7"."""

    fields: tuple[Domain, ...]
    example: str

    def draw(self, chooser: Chooser) -> str:
        text: str | None = chooser.echo(self.contains)
        if text is None:
            text = "".join(field.draw(chooser) for field in self.fields)
        if not self.contains(text):
            raise NoFitError
        chooser.earlier.append(text)
        return text

    def contains(self, value: Any) -> bool:
        if type(value) is not str or len(tokens := TOKEN.findall(value)) != len(self.fields):
            return False
        return all(field.contains(token) for field, token in zip(self.fields, tokens, strict=True))

    def describe(self, language: str) -> str:
        return say("inference.form", language, example=repr(self.example))

    def strategy(self) -> str:
        return f"st.tuples({', '.join(field.strategy() for field in self.fields)}).map(''.join)"


def _is_balanced(text: str) -> bool:
    brackets = re.sub(r"[^()\[\]{}]", "", text)
    while (inner := re.sub(r"\(\)|\[\]|\{\}", "", brackets)) != brackets:
        brackets = inner
    return not brackets


TRAITS = {
    "distinct": lambda text: len(set(text)) == len(text),
    "ascending": lambda text: list(text) == sorted(text),
    "even_length": lambda text: len(text) % 2 == 0,
    "odd_length": lambda text: len(text) % 2 == 1,
    "in_threes": lambda text: len(text) % 3 == 0,
    "balanced": _is_balanced,
}


def case_of(word: str) -> str:
    return next((name for name, apply in _CASES.items() if apply(word) == word), "mixed")


def _longest_run(text: str) -> int:
    return max((len(list(run)) for _, run in groupby(text)), default=0)


def in_order(characters: str) -> str:
    """Small letters first, since shrinking goes to the first."""
    return "".join(sorted(set(characters), key=lambda each: (not each.islower(), each)))
