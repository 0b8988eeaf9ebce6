"""Pythia's output mode: `N.in` is typed in, block by block, and `N.out` is printed."""

import ast
import re
from itertools import accumulate, pairwise
from pathlib import Path
from textwrap import dedent

from judge.errors import ExerciseError
from judge.formats.dodona.pythia.language import Translation
from judge.formats.dodona.pythia.out_file import OutFile
from judge.formats.dodona.python_code import bound_names, parsed
from judge.formats.native.cases import CHECKS, with_newline
from judge.messages import phrase
from judge.model.compat import TextCompat
from judge.model.expectations import Check, Expect, TextRules, Tolerance, Whitespace, Writes
from judge.model.scenarios import Case, Scenario, Step

Block = list[str]
_COMPARISONS: dict[str, Whitespace] = {
    "ignore extra whitespace": "collapse",
    "exact match": "exact",
    "ignore whitespace": "ignore",
    "customevaluate": "collapse",
}
_COUNT = r"[0-9]{1,9}"


def output_cases(
    given: str, file: Path, out: OutFile, words: Translation, others: list[Translation]
) -> list[Case]:
    """A program's language cannot be told for sure, so the `others` are right too."""
    inputs = _input_blocks(_lines(given), out)
    outputs = _output_blocks(_lines(out.expected), out, inputs)
    rules, check = _rules(out), _check(out)
    cases, line = [], 1
    for block, answers in zip(inputs, outputs, strict=True):
        stdin = words.text(_text(block))
        alike = [words, *(other for other in others if other.text(_text(block)) == stdin)]
        texts = [each.text(_text(answer)) for each in alike for answer in answers]
        expect = Expect(stdout=Writes(tuple(dict.fromkeys(texts)), rules, check))
        step = Step("", expect, "program", stdin, line=line)
        cases.append(Case((Scenario((step,)),), file=f"evaluation/{file.name}", line=line))
        line += len(block)
    return cases


def _lines(text: str) -> Block:
    return with_newline(text).split("\n")[:-1]


def _text(block: Block) -> str:
    return "".join(f"{line}\n" for line in block)


def _marker(setting: str) -> str | None:
    found = re.fullmatch(r"(?i)ends with\b(.*)", setting)
    return found and found[1].strip()


def _input_blocks(lines: Block, out: OutFile) -> list[Block]:
    count = out.get("block count", "one")
    if count.lower() in ("one", "1", "single") or not out.flag("blockwise execution", True):
        return [lines]
    wanted = int(count) if re.fullmatch(_COUNT, count) else None
    if (marker := _marker(count)) is not None:
        stripped = [line.strip() for line in lines]
        if marker in stripped:
            lines = lines[: stripped.index(marker)]
    elif count.lower() == "first line":
        wanted, lines = _count(lines, 0, out, "block count"), lines[1:]
    elif count.lower() != "multi" and wanted is None:
        raise out.error("block count", phrase("pythia.block_count"))
    return _cut(lines, out, "input block size", "first line")[:wanted] or [[]]


def _output_blocks(lines: Block, out: OutFile, inputs: list[Block]) -> list[list[Block]]:
    """For each block of input, the ways to read its output: a marker may be part of it.

    Many exercises do not say how their output is divided. Then the first of these that gives as
    many blocks as the input has is taken: blocks that start with their number of lines, blocks
    between blank lines, and blocks of equal length.
    """
    key, count = "output block size", len(inputs)
    is_set = key in out.settings
    marker = _marker(out.get(key, "ends with"))
    ends_with_marker = is_set and lines and lines[-1].strip() == marker
    if count == 1 and marker and ends_with_marker:
        return [[lines, lines[:-1]]]
    if count == 1:
        return [[lines]]
    if out.get(key).lower() == "input block size":
        ends = list(accumulate(map(len, inputs), initial=0))
        if len(lines) < ends[-1] or "".join(lines[ends[-1] :]).strip():
            raise out.error(key, phrase("pythia.line_mismatch", wanted=ends[-1], found=len(lines)))
        return [[lines[start:end]] for start, end in pairwise(ends)]
    if not is_set and len(counted := _counted_blocks(lines, out, key)) == count:
        return [[block] for block in counted]
    blocks = _cut(lines, out, key, "ends with")
    if ends_with_marker and len(blocks) == count - 1:
        blocks.append([])  # the last marker stands before a block that prints nothing
    if not is_set and len(blocks) != count and lines and len(lines) % count == 0:
        size = len(lines) // count
        return [[lines[start : start + size]] for start in range(0, len(lines), size)]
    while len(blocks) > count and not "".join(blocks[-1]).strip():
        blocks.pop()
    if len(blocks) != count:
        raise out.error(key, phrase("pythia.block_mismatch", outputs=len(blocks), inputs=count))
    return [_readings(block, marker) for block in blocks]


def _readings(block: Block, marker: str | None) -> list[Block]:
    if not block or block[-1].strip() != marker:
        return [block]
    if marker == "":  # a blank line only separates
        return [block[:-1]]
    return [block, block[:-1]]


def _counted_blocks(lines: Block, out: OutFile, key: str) -> list[Block]:
    """None at all, unless the first line of each truly counts the others."""
    try:
        blocks = _cut(lines, out, key, "first line")
    except ExerciseError:
        return []
    return blocks if all(len(block) == 1 + int(block[0]) for block in blocks) else []


def _cut(lines: Block, out: OutFile, key: str, default: str) -> list[Block]:
    size = out.get(key, default)
    if (marker := _marker(size)) is not None:
        return _between_markers(lines, marker)
    if size.lower() != "first line" and not (re.fullmatch(_COUNT, size) and int(size)):
        raise out.error(key, phrase("pythia.block_size"))
    blocks, start = [], 0
    last = max((index for index, line in enumerate(lines) if line.strip()), default=-1)
    while start < len(lines):
        if start > last and (not size.isdigit() or start + int(size) > len(lines)):
            break  # blank lines at the end of the file
        length = int(size) if size.isdigit() else 1 + _count(lines, start, out, key)
        blocks.append(lines[start : start + length])
        start += length
    return blocks


def _between_markers(lines: Block, marker: str) -> list[Block]:
    """When the last block has one too, a marker ends a block; else it only separates two."""
    blocks: list[Block] = [[]]
    for line in lines:
        blocks[-1].append(line)
        if line.strip() == marker:
            blocks.append([])
    if not "".join(blocks[-1]).strip():
        return blocks[:-1]
    return [*(block[:-1] for block in blocks[:-1]), blocks[-1]]


def _count(lines: Block, index: int, out: OutFile, key: str) -> int:
    line = lines[index].strip() if index < len(lines) else ""
    if not re.fullmatch(_COUNT, line):
        message = phrase("pythia.needs_count", line=line[:40], key=key)
        raise out.error(key, message)
    return int(line)


def _rules(out: OutFile) -> TextRules:
    whitespace = _COMPARISONS[out.choice("comparison", *_COMPARISONS)]
    tolerance = None
    if whitespace != "exact" and (power := out.number("ignore fp rounding", -300, 300)) is not None:
        # The numbers must differ by less than the margin, so not by exactly as much.
        tolerance = Tolerance(0.0, 10**power * (1 - 1e-9))
    return TextRules(
        whitespace,
        ignore_case=not out.flag("case sensitive", True),
        any_line_order=not out.flag("line order sensitive", True),
        tolerance=tolerance,
        compat=TextCompat(
            trim_blank_lines=True,
            any_field_order=not out.flag("field order sensitive", True),
            field_separator=out.get("field separator") or None,
        ),
    )


def _check(out: OutFile) -> Check | None:
    tags = [tag for tag in out.tags if tag.name == "DEFINITION"]
    if not tags:
        if out.get("comparison").lower() == "customevaluate":
            raise out.error("comparison", phrase("pythia.needs_definition"))
        return None
    definition = "\n".join(dedent(tag.body or "") for tag in tags)
    tree, name = parsed(definition, tags[0].error), "customEvaluate"
    if name not in bound_names(tree):
        if not tree.body or not isinstance(tree.body[0], ast.FunctionDef):
            raise tags[0].error(phrase("pythia.empty_definition", name=name))
        name = tree.body[0].name
    return Check(CHECKS, f"custom_evaluate({definition!r}, {name!r}, expected, actual)")
