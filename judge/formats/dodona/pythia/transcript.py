"""Parsing Pythia's doctests: examples with flags, and tags before what they expect."""

import re
from pathlib import Path

from msgspec import Struct

from judge.errors import ExerciseError
from judge.formats.dodona.pythia.out_file import Lines, Tag
from judge.messages import phrase
from judge.messages.suggestions import suggestion

_TAGS = ("FILE", "DEFINITION", "OUTPUTPROCESSOR", "LANGUAGE", "NAMESPACE")
_FLAGS = (
    *("STDOUT", "RETURN", "REPR", "NEWCONTEXT", "NOEXEC", "NOSHOW", "NOSTICKY", "CLEARSTICKY"),
    *("SKIP", "NORMALIZE_WHITESPACE", "IGNORE_EXCEPTION_DETAIL", "ELLIPSIS"),
)
_DIRECTIVE = r"""#\s*doctest:([^\n'"]*)$"""


class Example(Struct):
    code: str
    file: Path
    line: int
    flags: set[str] = set()
    tags: list[Tag] = []
    want: str = ""

    def error(self, message: str) -> ExerciseError:
        return ExerciseError.at(self.file, self.line, message)

    def tagged(self, name: str) -> list[Tag]:
        return [tag for tag in self.tags if tag.name == name]


def parse_transcript(text: str, file: Path) -> list[Example]:
    """The first example has no code: it holds any tags that stand above the first prompt."""
    lines = Lines(text, file)
    examples = [Example("", file, 1)]
    may_want, indent = False, 0  # a blank line ends what an example expects
    while lines:
        line, last = lines.peek(), examples[-1]
        if re.match(r"\s*>>>(?!>)", line):
            indent, may_want = line.index(">"), True
            examples.append(_example(lines, file, indent))
        elif re.match(rf"\s*<({'|'.join(_TAGS)})[\s/>]", f"{line}\n"):
            last.tags.append(lines.take_tag())
            may_want = not last.want
        elif not lines.take().strip():
            may_want = False
        elif may_want:
            if not last.want and re.fullmatch(r"\s*<[A-Z]+( \w+=.*)?/?>\s*", line):
                _refuse_unknown_tag(line.strip(), text, last)
            if line.strip() == "<BLANKLINE>":
                line = ""
            elif line[:indent].isspace():
                line = line[indent:]
            last.want += f"{line}\n"
    return examples


def _refuse_unknown_tag(line: str, text: str, example: Example) -> None:
    """Unless it is printed: upper-case HTML has tags too, but then `+STDOUT` is set."""
    name = re.split(r"\W", line[1:])[0]
    if "STDOUT" not in example.flags and (f"</{name}>" in text or line.endswith("/>")):
        raise example.error(phrase("pythia.tag", name=name, suggestion=suggestion(name, _TAGS)))


def _example(lines: Lines, file: Path, indent: int) -> Example:
    example = Example("", file, lines.number)
    code = [lines.take()[indent + 3 :].removeprefix(" ")]
    while re.match(r"\.\.\.( |$)", lines.peek()[indent:]):
        code.append(lines.take()[indent + 4 :])
    for index, line in enumerate(code):
        if directive := re.search(_DIRECTIVE, line):
            code[index] = line[: directive.start()].rstrip()
            for flag in re.findall(r"[-+]?\w+", directive[1]):
                if (name := flag.lstrip("+-")) not in _FLAGS:
                    advice = suggestion(name, _FLAGS)
                    raise example.error(phrase("pythia.flag", name=name, advice=advice))
                example.flags.add(flag.lstrip("+"))
    example.code = "\n".join(code).strip()
    return example
