"""What somebody probably meant to type."""

from collections.abc import Iterable
from difflib import get_close_matches

from judge.messages import phrase


def near_match(word: str, known: Iterable[str]) -> str | None:
    by_lower_case = {name.lower(): name for name in known}
    close = get_close_matches(word.lower()[:100], by_lower_case, n=1)
    return by_lower_case[close[0]] if close else None


def either(choices: Iterable[str]) -> str:
    return f" {phrase('suggestion.or')} ".join(choices)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The sentence that ends an author's error."""
    names = list(known)
    if match := near_match(word, names):
        return phrase("suggestion.did_you_mean", match=match)
    more = ", …" if len(names) > 25 else ""
    return (
        phrase("suggestion.choose_from", names=", ".join(names[:25]), more=more)
        if names
        else phrase("suggestion.none")
    )
