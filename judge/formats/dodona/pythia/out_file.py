"""Pythia's `N.out`, with its settings and tags. Both of its modes read this."""

import html
import re
from pathlib import Path

from msgspec import Struct

from judge.errors import ExerciseError
from judge.messages import phrase
from judge.messages.suggestions import near_match, suggestion

_SETTINGS = (
    *("tab name", "time limit", "continue upon wrong answer", "continue upon failure"),
    *("python input without prompt", "block count", "input block size", "output block size"),
    *("blockwise execution", "comparison", "ignore fp rounding", "case sensitive"),
    *("line order sensitive", "field order sensitive", "field separator", "show line numbers"),
    *("used output channel", "independent examples", "show expected output"),
)
_ATTRIBUTE = r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')"""
_OPENING = r"""<([A-Za-z]+)((?:\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(/?)>"""
_COMMENT = re.compile(r"(?s)<!--.*?(-->|\Z)")
_DASHES = r"-{3,}\s*"


class Tag(Struct, frozen=True):
    name: str
    attributes: dict[str, str]
    body: str | None
    file: Path
    line: int

    def error(self, message: str) -> ExerciseError:
        return ExerciseError.at(self.file, self.line, message)

    def need(self, attribute: str) -> str:
        if attribute not in self.attributes:
            raise self.error(phrase("pythia.needs_attribute", name=self.name, attribute=attribute))
        return self.attributes[attribute]

    def children(self) -> list["Tag"]:
        # A comment leaves its newlines, so that the tags below it keep their line.
        body = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), self.body or "")
        found, position = [], 0
        while (start := body.find("<", position)) >= 0:
            line = self.line + 1 + body.count("\n", 0, start)
            tag, position = tag_at(body, start, self.file, line)
            found.append(tag)
        return found


def tag_at(text: str, start: int, file: Path, line: int) -> tuple[Tag, int]:
    """The tag that opens there, and where it ends. A body is no XML: it may hold any text."""
    opening = re.compile(_OPENING).match(text, start)
    if not opening:
        raise ExerciseError.at(file, line, phrase("pythia.unreadable_tag"))
    name, end, body = opening[1], opening.end(), None
    if not opening[3]:
        closing = text.find(f"</{name}>", end)
        if closing < 0:
            raise ExerciseError.at(file, line, phrase("pythia.open_tag", name=name))
        body = re.sub(r"\A[ \t]*\n", "", text[end:closing])
        end = closing + len(f"</{name}>")
    attributes = {key: html.unescape(a or b) for key, a, b in re.findall(_ATTRIBUTE, opening[2])}
    return Tag(name, attributes, body, file, line), end


class Lines:
    """A cursor that takes a line or a whole tag at a time."""

    def __init__(self, text: str, file: Path, first_line: int = 1) -> None:
        self._text, self._file, self._position = text, file, 0
        self.number = first_line

    def __bool__(self) -> bool:
        return self._position < len(self._text)

    def peek(self) -> str:
        end = self._text.find("\n", self._position)
        if end < 0:
            end = len(self._text)
        return self._text[self._position : end]

    def take(self) -> str:
        line = self.peek()
        self._position += len(line) + 1
        self.number += 1
        return line

    def take_tag(self) -> Tag:
        start = self._text.index("<", self._position)
        tag, end = tag_at(self._text, start, self._file, self.number)
        self.number += self._text.count("\n", start, end)
        self._position = end
        if not self.peek().strip():
            self.take()
        return tag


class OutFile(Struct):
    file: Path
    expected: str
    """What stands above the dashes."""
    settings: dict[str, tuple[str, int]] = {}
    """Each with its line."""
    tags: list[Tag] = []

    def get(self, key: str, default: str = "") -> str:
        return self.settings.get(key, (default, 0))[0]

    def error(self, key: str, message: str) -> ExerciseError:
        value, line = self.settings.get(key, ("", 0))
        if key in self.settings:
            message = f"`{key}: {value}` {message}"
        return ExerciseError.at(self.file, line, message)

    def choice(self, key: str, *choices: str) -> str:
        """The first choice is the default."""
        value = " ".join(self.get(key, choices[0]).lower().split())
        if value not in choices:
            raise self.error(key, phrase("pythia.choice", suggestion=suggestion(value, choices)))
        return value

    def flag(self, key: str, default: bool) -> bool:
        return self.choice(key, str(default).lower(), str(not default).lower()) == "true"

    def number(self, key: str, lowest: float, highest: float) -> float | None:
        written = self.get(key, "default").removeprefix("number").strip()
        if written == "default":
            return None
        if not re.fullmatch(r"[-+]?[0-9]+(\.[0-9]*)?", written):
            raise self.error(key, phrase("pythia.number"))
        if not lowest <= float(written) <= highest:
            raise self.error(key, phrase("pythia.range", lowest=lowest, highest=highest))
        return float(written)


def parse_out(text: str, file: Path) -> OutFile:
    lines = text.split("\n")
    start = _start_of_settings(lines)
    if start is None:
        return OutFile(file, text)
    out = OutFile(file, "".join(f"{line}\n" for line in lines[:start]))
    rest = Lines("\n".join(lines[start + 1 :]), file, start + 2)
    while rest:
        number, line = rest.number, rest.peek().strip()
        if line.startswith("<"):
            tag = rest.take_tag()
            out.tags.append(tag)
            if tag.name not in ("DEFINITION", "LANGUAGE"):
                raise tag.error(phrase("pythia.settings_tag", name=tag.name))
            continue
        rest.take()
        key, colon, value = (part.strip() for part in line.partition(":"))
        if colon and key.lower() in _SETTINGS:
            out.settings[key.lower()] = value, number
        elif line and not line.startswith("#") and not re.fullmatch(_DASHES, line):
            message = phrase("pythia.setting", key=key[:60], suggestion=suggestion(key, _SETTINGS))
            raise ExerciseError.at(file, number, message)
    return out


def _start_of_settings(lines: list[str]) -> int | None:
    """Output may hold dashes too: the settings start at the first line of them that has some."""
    rules = [index for index, line in enumerate(lines) if re.fullmatch(_DASHES, line)]
    for index in rules:
        if _opens_settings(lines, index):
            return index
    if rules:  # the last may be followed by nothing, or by misspelt settings only
        keys = [line.partition(":")[0] for line in lines[rules[-1] + 1 :] if line.strip()]
        if all(" " in key and near_match(key, _SETTINGS) for key in keys):
            return rules[-1]
    return None


def _opens_settings(lines: list[str], rule: int) -> bool:
    for index in range(rule + 1, len(lines)):
        line = lines[index].strip()
        key, colon, _ = line.partition(":")
        if line.startswith(("<DEFINITION", "<LANGUAGE")) or key.strip().lower() in _SETTINGS:
            return True
        if re.fullmatch(_DASHES, line) or (line and not colon and not line.startswith("#")):
            break
    return False
