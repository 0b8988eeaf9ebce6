"""Finding the examples of a program in a statement, as teachers write them: input, then output."""

import re

import yaml
from markdown_it import MarkdownIt

from judge.formats.transcripts import lines_in_code

_INPUT = re.compile(r"\b(invoer|input|stdin)\b", re.IGNORECASE)
_OUTPUT = re.compile(r"\b(uitvoer|output|stdout)\b", re.IGNORECASE)
_LABEL_ON_BLOCK = re.compile(
    r"^((?:invoer|input|uitvoer|output): *\n)(?= {4}|\t)", re.IGNORECASE | re.MULTILINE
)


def with_blocks_apart(text: str) -> str:
    """Without an empty line under `Invoer:`, Markdown runs the indented lines into a sentence."""
    in_code = lines_in_code(text)

    def apart(label: re.Match[str]) -> str:
        if text.count("\n", 0, label.start()) in in_code:
            return label[0]
        return label[0] + "\n"

    return _LABEL_ON_BLOCK.sub(apart, text)


def runs_in(markdown: str) -> list[dict[str, str]]:
    """A case for each block of code after the word for input, with the output that follows it."""
    runs: list[dict[str, str]] = []
    label = ""
    for token in MarkdownIt().parse(markdown):
        if token.type == "inline":
            label = token.content
        elif token.type in ("fence", "code_block") and ">>>" not in token.content:
            if _OUTPUT.search(label):
                if runs:
                    runs[-1].setdefault("stdout", token.content)
            elif _INPUT.search(label):
                runs.append({"stdin": token.content})
            label = ""
    return runs


def as_groups(runs: list[dict[str, str]], name: str) -> str:
    """The text of `groups` in `exercise.yaml`."""
    groups = {"groups": [{"name": name, "cases": runs}]}
    return yaml.dump(groups, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1 << 20)


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)
