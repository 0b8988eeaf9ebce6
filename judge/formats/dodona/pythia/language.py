"""Pythia's `<LANGUAGE>`: translating the tests, and telling which language a file uses."""

import re

from msgspec import Struct

from judge.formats.dialects import replaced, why_invalid
from judge.formats.dodona.pythia.out_file import Tag
from judge.messages import phrase

UNDETECTED = "notdetected"
_STRING = r"""('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")"""
_NAMES = {
    "function": r"\b{}\b",
    "class": r"\b{}\b",
    "method": r"(?<=\.){}\b",
    "kwarg": r"\b{}(?=\s*=(?!=))",
}
"""How each kind of name stands in code."""
_TEXTS = {"fixed": "{}", "token": r"(?<!\w){}(?!\w)", "class": r"\b{}\b", "function": r"\b{}(?=\()"}
"""And in strings and output, where a word that is also a function's name stays a word."""


class Rule(Struct, frozen=True):
    kind: str
    source: str
    target: str
    detects: bool

    def replacement(self, patterns: dict[str, str]) -> tuple[str, str]:
        if self.kind == "regex":
            return self.source, self.target
        pattern = patterns[self.kind].format(re.escape(self.source))
        return pattern, self.target.replace("\\", "\\\\")


class Translation:
    """Into one language. Without rules it changes nothing."""

    def __init__(self, language: str, tags: list[Tag]) -> None:
        self.language = language
        own = [tag for tag in tags if tag.name == "LANGUAGE" and language in codes(tag)]
        children = [child for tag in own for child in tag.children()]
        self._rules = [_rule(child) for child in children if child.name != "detect"]
        self._tokens = [child.need("token") for child in children if child.name == "detect"]
        self._in_code = self._replacements(_NAMES, *_NAMES)
        self._in_text = self._replacements(_TEXTS, "function", "class")
        self._anywhere = self._replacements(_TEXTS, "fixed", "token", "regex")

    def _replacements(self, patterns: dict[str, str], *kinds: str) -> list[tuple[str, str]]:
        return [rule.replacement(patterns) for rule in self._rules if rule.kind in kinds]

    @property
    def replacements(self) -> list[tuple[str, str]]:
        """For code and text alike, where they cannot be told apart."""
        return [*self._in_text, *self._replacements(_NAMES, "method", "kwarg"), *self._anywhere]

    def text(self, text: str) -> str:
        return replaced(text, [*self._in_text, *self._anywhere])

    def code(self, code: str) -> str:
        if self._in_code:
            parts = re.split(_STRING, code)  # code and string literals, in turn
            parts[::2] = [replaced(part, self._in_code) for part in parts[::2]]
            parts[1::2] = [replaced(part, self._in_text) for part in parts[1::2]]
            code = "".join(parts)
        return replaced(code, self._anywhere)

    def tab_name(self, name: str) -> str:
        whole_words = self._replacements(dict.fromkeys(_NAMES, r"\b{}\b"), *_NAMES)
        return replaced(name, [*whole_words, *self._anywhere])

    def global_names(self) -> list[str]:
        """Signs of this language in a file with functions and classes."""
        names = []
        for rule in self._rules:
            if rule.detects and rule.target.isidentifier():
                may_be_part = rule.kind == "fixed" and rule.target not in rule.source
                names.append(rf"\w*{rule.target}\w*" if may_be_part else rule.target)
        names += filter(str.isidentifier, self._tokens)
        if not names:
            return []
        signs = [rf"(?m)^(?:(?:def|class)[ \t]+{name}\b|{name}[ \t]*=)" for name in names]
        return signs + _in_strings(self._tokens)

    def texts(self) -> list[str]:
        """Signs of this language where no name is translated, so that only strings can tell."""
        texts = list(self._tokens)
        for rule in self._rules:
            if rule.detects and rule.kind == "regex":  # its longest text between references
                texts.append(max(re.split(r"\\\d|\\g<\w+>", rule.target), key=len))
            elif rule.detects:
                texts.append(rule.target)
        return _in_strings(texts)


def _in_strings(texts: list[str]) -> list[str]:
    words = (_TEXTS["token"].format(re.escape(text.strip())) for text in texts if text.strip())
    return [rf"""(?m)^[^#'"\n]*['"].*{word}""" for word in words]


def codes(tag: Tag) -> list[str]:
    return tag.need("code").removeprefix("!").split()


def _rule(tag: Tag) -> Rule:
    if tag.name not in (*_NAMES, *_TEXTS, "regex"):
        raise tag.error(phrase("pythia.substitution", name=tag.name))
    detects = tag.attributes.get("detect", "true").lower() != "false"
    source, target = tag.need("from"), tag.need("to")
    rule = Rule(tag.name, source, target, detects and target != source)
    if not rule.source:
        raise tag.error(phrase("pythia.empty_from"))
    if rule.kind == "regex" and (why := why_invalid(rule.source, rule.target)):
        raise tag.error(why)
    return rule
