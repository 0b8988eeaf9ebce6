"""Telling what kind of text the examples are, which decides what may be changed in one.

A text is taken for the first of these that fits all examples: one of a few options, a form with
fields such as a date, a word, a sentence, or else a code, whose grammar is unknown.
"""

import re
import string
from collections.abc import Sequence

from msgspec.structs import replace

from judge.generation.inference.domains.base import Choice, Domain
from judge.generation.inference.domains.numbers import FEW, Integers, infer_integers
from judge.generation.inference.domains.texts import (
    TOKEN,
    TRAITS,
    WORD,
    Digits,
    Form,
    Texts,
    case_of,
    in_order,
)
from judge.generation.inference.landmarks import Landmarks

_PROSE = re.compile(r"(?:[^\W\d_]|[ \n.,;:!?'\"-])*")
_CLOCK = re.compile(r"([01][0-9]|2[0-3]):[0-5][0-9]")
_FREE_ALPHABETS = ({*"01"}, {*"ACGT"}, {*"ACGU"}, {*"acgt"}, {*"acgu"})
"""Bits and bases, which come in any order."""


def infer_texts(examples: Sequence[str], landmarks: Landmarks) -> Domain:
    seen = list(dict.fromkeys(examples))
    if options := _options(examples, seen, landmarks):
        return Choice(tuple(options))
    if all(text.isascii() and text.isdigit() for text in seen) and (digits := _digits(examples)):
        return digits
    if form := _form(examples, landmarks):
        return form
    characters = "".join(seen)
    cases = tuple(sorted({case_of(word) for word in WORD.findall(" ".join(seen))}))
    kind, alphabet = "code", in_order(characters)
    if _is_language(seen, landmarks):
        kind = "word" if characters.isalpha() else "sentence"
        if any(map(str.islower, characters)):
            alphabet = in_order(alphabet + string.ascii_lowercase)
        if any(map(str.isupper, characters)):
            alphabet = in_order(alphabet + string.ascii_uppercase)
    if kind == "code" and (max(map(len, seen)) == 1 or set(alphabet) in _FREE_ALPHABETS):
        kind = "any"
    shortest, longest = min(map(len, seen)), max(map(len, seen))
    is_fixed = shortest == longest and (len(seen) > 1 or longest in (1, *landmarks.numbers))
    if len(seen) < FEW and not is_fixed:
        shortest, longest = min(shortest, 2), longest + 3
    traits = [
        name for name, holds in TRAITS.items() if _is_shown(name, seen) and all(map(holds, seen))
    ]
    return Texts(
        kind, tuple(seen[:60]), alphabet, shortest, longest, cases, tuple(traits), _words(seen)
    )


def _words(seen: list[str]) -> tuple[int, int]:
    counts = [len(WORD.findall(text)) for text in seen]
    fewest, most = min(counts), max(counts)
    if fewest == most and (len(seen) > 1 or most == 2):
        return fewest, most
    if len(seen) < FEW:
        fewest = min(fewest, 2)
    return fewest, most + 2


def _options(examples: Sequence[str], seen: list[str], landmarks: Landmarks) -> list[str]:
    """Texts that the reference knows by name, or that the examples use over and over."""
    if not any(seen):
        return seen
    if len(seen) >= FEW and all(len(text) == 1 for text in seen):
        alphabets = [text for text in landmarks.texts if len(set(text)) == len(text)]
        if alphabet := next((text for text in alphabets if set(seen) <= set(text)), ""):
            return list(alphabet)
    named = [text for text in seen if text and text in landmarks.texts]
    if 2 * len(named) >= len(seen) and not (len(seen) > 2 * FEW and len(named) < len(seen)):
        families = [family for family in landmarks.families if set(named) & set(family)]
        return list(dict.fromkeys([*seen, *(text for family in families for text in family)]))
    known = {text.lower() for family in landmarks.families for text in family}
    if all(len(text) > 1 and text.lower() in known for text in seen):
        return seen
    is_number = "".join(seen).isdigit() and len(seen) > 2
    if len(examples) >= FEW and 2 * len(seen) <= len(examples) and not is_number:
        return seen
    return []


def are_bits(examples: Sequence[str]) -> bool:
    return max(map(len, examples)) > 2 and set("".join(examples)) <= {"0", "1"}


def _digits(examples: Sequence[str]) -> Digits | None:
    """None for a row of digits that is hardly a number, such as bits or an account number."""
    widths = {len(text) for text in examples}
    width = min(widths)
    if max(widths) > 4 or are_bits(examples):
        return None
    if any(str(int(text)).zfill(width) != text for text in examples):
        return None
    numbers = [int(text) for text in examples]
    number = infer_integers(numbers, Landmarks())
    if isinstance(number, Integers):  # a field's limit is seldom in the reference, so don't guess
        low, high = number.low, max(numbers)
        if width > 1 and not any(text.startswith("0") for text in examples):
            low = min(numbers)  # nothing shows how a shorter number is written
        number = replace(number, low=low, high=high)
    return Digits(number, width)


def _form(examples: Sequence[str], landmarks: Landmarks) -> Form | None:
    if len(set(examples)) < FEW and all(map(_CLOCK.fullmatch, examples)):
        hours, minutes = Integers(min(10, int(min(examples)[:2]) or 1), 23), Integers(0, 59)
        return Form((Digits(hours, 2), Choice((":",)), Digits(minutes, 2)), examples[0])
    rows = [TOKEN.findall(text) for text in examples]
    if len(set(map(len, rows))) > 1 or not 1 < len(rows[0]) <= 24:
        return None
    fields: list[Domain] = []
    for column in zip(*rows, strict=True):
        if all(token.isascii() and token.isdigit() for token in column):
            fields.append(_digits(column) or infer_texts(column, landmarks))
        elif any(map(str.isdigit, column)):
            return None
        elif min(map(len, column)) > 2 and _may_vary(column, examples, landmarks):
            fields.append(infer_texts(column, landmarks))
        else:
            fields.append(Choice(tuple(dict.fromkeys(column))))
    numbers = [field for field in fields if isinstance(field, Digits)]
    if len(numbers) > 1:
        fields = [_in_every_month(field) for field in fields]
    if not numbers and not all("@" in text for text in examples):
        return None
    return Form(tuple(fields), examples[0])


def _may_vary(words: Sequence[str], examples: Sequence[str], landmarks: Landmarks) -> bool:
    """A word that never changes, as in "3 euro", is part of the form itself."""
    if any(set(words) & set(family) for family in landmarks.families):
        return True
    return "@" in examples[0] and not any(word in "".join(landmarks.texts) for word in words)


def _in_every_month(field: Domain) -> Domain:
    """A field that may be the day of a date stops at 28."""
    match field:
        case Digits(Integers(low, high) as day) if low <= 28 < high <= 31:
            return replace(field, number=replace(day, high=28))
    return field


def _is_language(seen: list[str], landmarks: Landmarks) -> bool:
    """Rather than a code, such as DNA or a Roman numeral, whose letters the reference names."""
    text = " ".join(seen)
    letters = {letter for letter in text.lower() if letter.isalpha()}
    if not letters or not _PROSE.fullmatch(text):
        return False
    if all(len(each) == 1 for each in seen):
        return len(letters) > 10
    short = [each for each in landmarks.texts if len(each) <= 12]
    named = set("".join(each for each in short if len(each) < 3 or each.isupper()).lower())
    if 4 * len(letters & named) >= 3 * len(letters) and len(letters) <= 12:
        return False
    words = WORD.findall(text.lower())
    spoken = [word for word in words if re.search("[aeiouy]", word)]
    has_variety = len(letters) >= min(9, len("".join(words)) // 3)
    is_capitals = text.isupper() and len(letters) < 9
    return 4 * len(spoken) >= 3 * len(words) and has_variety and not is_capitals


def _is_shown(trait: str, seen: list[str]) -> bool:
    """Whether the examples could have shown the opposite, or else chance explains it."""
    if trait == "balanced":
        return any(bracket in text for text in seen for bracket in "([{")
    return sum(len(text) > 2 for text in seen) >= FEW - 1
