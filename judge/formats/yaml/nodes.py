"""Parsing YAML to nodes that know their line, within limits on depth and alias expansion."""

import re
from pathlib import Path

import yaml

from judge.errors import ExerciseError
from judge.formats.yaml.unclosed import LOADER, unclosed
from judge.messages import phrase

MAX_DEPTH = 50
MAX_NODES = 500_000
MAX_CHARACTERS = 64_000_000
_COMMON_MISTAKES = (
    (r"[ -]*(\w+: +)?>>>", "yaml.transcript"),
    (r"[ -]*\w+: +[*%@`&]", "yaml.first_sign"),
    (r"[ -]*\w+: +[^\s'\"{\[#][^#]*: ", "yaml.colon"),
    (r"""[ -]*\w+: +('(?:''|[^'])*+'|"(?:[^"\\]|\\.)*+") *[^\s#,\]}]""", "yaml.after_quote"),
    (r"[ -]*\w+:\S| *-[a-z]\w*:", "yaml.space"),
)


def compose(text: str, file: Path) -> yaml.Node | None:
    try:
        _refuse_excess(text, file)
        node: yaml.Node | None = yaml.compose(text, LOADER)
    except yaml.MarkedYAMLError as error:
        line, explanation = unclosed(text, error) or _explain(text, error)
        raise ExerciseError.at(
            file, line, phrase("yaml.invalid", explanation=explanation)
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise ExerciseError.at(file, line, phrase("yaml.control_character")) from None
    return node


def _explain(text: str, error: yaml.MarkedYAMLError) -> tuple[int, str]:
    """The line of the error, and the parser's complaint followed by a likely fix."""
    complaint = " ".join(part for part in (error.context, error.problem) if part)
    mark = error.problem_mark or error.context_mark
    if mark is None:
        return 0, phrase("yaml.complaint", complaint=complaint, advice=_advice(complaint, []))
    # The parser notices some mistakes only on the next line, so the line before counts too.
    near = text.split("\n")[max(mark.line - 1, 0) : mark.line + 1]
    advice = _advice(complaint, near)
    return mark.line + 1, phrase("yaml.complaint", complaint=complaint, advice=advice)


def _advice(complaint: str, near: list[str]) -> str:
    if near and "\t" in near[-1]:
        return phrase("yaml.tabs")
    if near and near[-1].startswith("```"):
        return phrase("yaml.fence")
    if any(":\xa0" in line or line.lstrip(" -").startswith("\xa0") for line in near):
        return phrase("yaml.hard_space")
    for line in reversed(near):
        for pattern, fix in _COMMON_MISTAKES:
            if re.match(pattern, line):
                return phrase(fix)
    if "flow" in complaint:
        return phrase("yaml.bracket")
    return phrase("yaml.indentation")


def line_of(node: yaml.Node) -> int:
    """For a block of text, the line on which the text starts."""
    return int(node.start_mark.line) + (2 if getattr(node, "style", "") in ("|", ">") else 1)


def _refuse_excess(text: str, file: Path) -> None:
    """Measures the document with its aliases written out, without writing them out.

    Ten lines of aliases to aliases can stand for a billion values, and deep nesting overflows the
    stack of the parser. So this reads only the flat stream of events, with running totals. When
    an anchored node ends, the growth of the totals since its start is its size, and each alias to
    it adds that size again.

    `opened` holds the collections that have not ended, with the totals at their start. `deepest`
    holds, for the document and for each of those, the depth of its deepest child so far.
    """
    nodes = characters = 0
    anchors: dict[str | None, tuple[int, int, int]] = {}  # nodes, characters and depth under each
    opened: list[tuple[str | None, int, int]] = []
    deepest = [0]
    for event in yaml.parse(text, LOADER):
        line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes, characters))
            deepest.append(0)
            nodes += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, nodes_before, characters_before = opened.pop()
            depth = deepest.pop() + 1
            deepest[-1] = max(deepest[-1], depth)
            anchors[anchor] = (nodes - nodes_before, characters - characters_before, depth)
        elif isinstance(event, yaml.ScalarEvent):
            anchors[event.anchor] = (1, len(event.value), 0)
            nodes += 1
            characters += len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                message = phrase("yaml.alias", anchor=event.anchor)
                raise ExerciseError.at(file, line, message)
            more_nodes, more_characters, depth = anchors[event.anchor]
            nodes += more_nodes
            characters += more_characters
            deepest[-1] = max(deepest[-1], depth)
        if len(opened) + deepest[-1] > MAX_DEPTH:
            raise ExerciseError.at(file, line, phrase("file.too_deep", max_depth=MAX_DEPTH))
        if nodes > MAX_NODES or characters > MAX_CHARACTERS:
            raise ExerciseError.at(
                file,
                line,
                phrase("yaml.too_large", max_nodes=MAX_NODES, max_characters=MAX_CHARACTERS),
            )
