"""What an author may write under `forbid` and `require`."""

import builtins
import sys
from collections.abc import Collection
from importlib import import_module
from typing import Literal

from msgspec import Struct

from judge.messages import phrase
from judge.messages.suggestions import near_match

Kind = Literal["syntax", "name", "method", "module"]

SYNTAX = (
    "loops", "for", "while", "comprehension", "recursion", "if", "break", "continue", "lambda",
    "class", "global", "try", "with", "yield", "slicing", "f-string", "import",
)  # fmt: skip
_SYNONYMS = {"loop": "loops", "comprehensions": "comprehension", "imports": "import"}
_TYPES = (str, list, dict, set, tuple, int, float, bytes)
_METHODS = {name for kind in _TYPES for name in dir(kind) if not name.startswith("_")}
_BUILTINS = {*dir(builtins), "exit", "quit"}
_ACT_ON_IMPORT = ("antigravity", "this", "idlelib")


class Rule(Struct, frozen=True):
    kind: Kind
    name: str
    """Of a module, it may go on to something inside: `math.sqrt`."""


def rule_of(entry: str, packages: Collection[str] = ()) -> Rule:
    """`while` is syntax, `sum` a name, `.sort` a method and `math.sqrt` part of a module."""
    entry = entry.strip()
    word = entry.removesuffix("()")
    construct = _SYNONYMS.get(entry, entry)
    if construct in SYNTAX:
        return Rule("syntax", construct)
    if word.startswith("import "):
        return Rule("module", word.removeprefix("import ").strip())
    owner, dot, member = word.partition(".")
    if dot and owner in ("", *(kind.__name__ for kind in _TYPES)):
        return Rule("method", member)
    if word in _BUILTINS:
        return Rule("name", word)
    if dot or (entry == word and (word in sys.stdlib_module_names or word in packages)):
        return Rule("module", word)
    return Rule("method" if word in _METHODS else "name", word)


def typo(entry: str, packages: Collection[str] = ()) -> str | None:
    """Why the entry means nothing. With `()` behind it, it may be a name of the exercise's own."""
    rule = rule_of(entry, packages)
    kind, name = rule.kind, rule.name
    well_formed = all(part.isidentifier() for part in name.split("."))
    own = entry.strip().endswith("()")
    if kind == "syntax" or (well_formed and _exists(kind, name, own, packages)):
        return None
    known = [*SYNTAX, *_BUILTINS, *sys.stdlib_module_names, *(f".{each}" for each in _METHODS)]
    owner = name.partition(".")[0]
    if kind == "module" and owner in sys.stdlib_module_names:
        known = [f"{owner}.{member}" for member in _members(owner) or ()]
    match = near_match(name if kind == "module" else entry, sorted(known))
    advice = " " + phrase("suggestion.did_you_mean", match=match) if match else ""
    return phrase("exercise.unknown_construct", entry=entry, advice=advice, names=", ".join(SYNTAX))


def _exists(kind: Kind, name: str, own: bool, packages: Collection[str]) -> bool:
    if kind == "method":
        return own or name in _METHODS
    if kind == "name":
        return own or name in _BUILTINS
    owner, _, inside = name.partition(".")
    if owner not in sys.stdlib_module_names:
        return owner in packages
    if not inside:
        return True
    members = _members(owner)
    return members is None or inside.partition(".")[0] in members or _members(name) is not None


def _members(module: str) -> list[str] | None:
    if module.startswith(_ACT_ON_IMPORT) or "__main__" in module:
        return None
    try:
        return dir(import_module(module))
    except ImportError:
        return None
