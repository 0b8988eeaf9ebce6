"""Patches that take a line or an expression from a right solution.

The student's function is laid beside each right one, with the variables matched. Where a line or an
expression is much like the student's, it may be what the student meant. The differences with the
nearest solutions are also tried a few at a time, for faults that no single patch improves.
Nothing is taken that has little in common with what it replaces: that would be a rewrite.
"""

import ast
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations, islice, permutations

from judge.feedback.repair.donors import (
    Donor,
    Donors,
    Line,
    lines_of,
    names_in,
    overlap,
    renamed,
    roles,
    words,
)
from judge.feedback.repair.patches import Candidate, Code, Patch, blocks, fits
from judge.feedback.repair.statements import is_elif
from judge.source.trees import Function, find, is_stored, own_nodes

_MIN_OVERLAP = 0.3
_MAX_DONORS = 6
_NEAREST = 2
_MAX_DIFFERENCES = 7
_BEST_PER_PLACE = 5
_MAX_RENAMINGS = 6
_COMPOUND = ast.BinOp | ast.Compare | ast.BoolOp | ast.Call | ast.Subscript | ast.JoinedStr


class Borrower:
    """For one function of the student's, or the top level."""

    def __init__(self, code: Code, scope: ast.Module | Function, donors: Donors) -> None:
        self._code, self._scope, self._variables = code, scope, code.variables[scope]
        self._lines = list(lines_of(scope.body))
        name, own_roles = getattr(scope, "name", ""), roles(scope)
        namesakes = [donor for donor in donors.scopes if donor.name == name and donor.lines]
        if not name or not namesakes:  # the work may be divided over functions in another way
            namesakes = [donor for donor in donors.scopes if donor.lines]
        own_words = words(" ".join(line.text for line in self._lines))
        matched = []
        for donor in namesakes:
            names = donor.renaming(self._variables, own_roles)
            lines = [Line(line.depth, renamed(line.text, names), line.node) for line in donor.lines]
            similarity = overlap(own_words, words(" ".join(line.text for line in lines)))
            matched.append((similarity, donor, names, lines))
        matched.sort(key=lambda each: -each[0])
        self._matched = matched[:_MAX_DONORS]

    def candidates(self) -> Iterator[Candidate]:
        for patch in self._expressions():
            yield (patch,)
        for rank, (_, _, _, lines) in enumerate(self._matched):
            differences = list(self._differences(lines))
            yield from ((patch,) for patch in differences)
            yield from ((patch,) for patch in self._like_lines(lines))
            if rank < _NEAREST:
                yield from _together(differences)

    def _expressions(self) -> Iterator[Patch]:
        code = self._code
        offers: dict[str, tuple[ast.expr, Donor, dict[str, str]]] = {}
        for _, donor, names, _ in self._matched:
            for offer in donor.expressions:
                if isinstance(offer, _COMPOUND) and not is_stored(offer):
                    offers.setdefault(_renamed_code(offer, names), (offer, donor, names))
        conditions = [text for text, (node, *_) in offers.items() if isinstance(node, ast.Compare)]
        for node in own_nodes(self._scope):
            if not isinstance(node, _COMPOUND | ast.Name) or is_stored(node):
                continue
            parent = code.parents[node]
            is_whole = isinstance(parent, ast.stmt | ast.BoolOp | ast.FormattedValue)
            if isinstance(node, ast.Name) and not is_whole:
                continue
            if not isinstance(parent, ast.JoinedStr | ast.FormattedValue) or not code.is_misplaced(
                node
            ):
                yield from self._in_place_of(node, offers)
            if getattr(parent, "test", None) is node:
                for condition in filter(self._is_known, conditions[:8]):
                    for word in ("and", "or"):
                        text = f"{code.operand(node)} {word} {condition}"
                        yield code.replace(node, text, "condition", 3.9)
                    yield code.wrap(node, f"{condition} and ", "", "condition", 4.4)

    def _in_place_of(
        self, node: ast.expr, offers: dict[str, tuple[ast.expr, Donor, dict[str, str]]]
    ) -> Iterator[Patch]:
        """The offers most like it, also with the variables that it has itself."""
        code, variables = self._code, self._variables
        old = ast.unparse(node)
        own, old_words = names_in(old, variables.names), words(old)
        is_truth = variables.sort_of(node) == "truth"
        options: dict[str, float] = {}
        for text, (other, donor, names) in offers.items():
            if is_truth != (donor.variables.sort_of(other) == "truth") and not isinstance(
                other, ast.Call
            ):
                continue
            options[text] = overlap(old_words, words(text))
            theirs = names_in(text, [*names.values(), *donor.variables.names])
            if type(other) is type(node) and len(theirs) == len(own) and set(theirs) != set(own):
                for order in islice(permutations(own), _MAX_RENAMINGS):
                    variant = renamed(text, dict(zip(theirs, order, strict=True)))
                    options.setdefault(variant, overlap(old_words, words(variant)) - 0.1)
        ranked = sorted(options.items(), key=lambda option: -option[1])
        usable = (each for each in ranked if each[0] != old and self._may_replace(old, each[0]))
        for text, similarity in islice(usable, _BEST_PER_PLACE):
            if similarity < _MIN_OVERLAP:
                break
            if isinstance(code.parents[node], ast.BinOp | ast.UnaryOp | ast.Attribute):
                text = f"({text})"
            if code.line_text(node.lineno).count("f'"):
                text = text.replace("'", '"')
            yield code.replace(node, text, "expression", _cost(similarity))

    def _is_known(self, text: str) -> bool:
        """Whether it does without the donor's variables that the student has no match for."""
        theirs = [
            names.get(name, name)
            for _, donor, names, _ in self._matched
            for name in donor.variables.names
        ]
        missing = [name for name in names_in(text, theirs) if not self._variables.is_defined(name)]
        return not missing or " for " in text or "lambda " in text

    def _may_replace(self, old: str, new: str) -> bool:
        """An answer that no longer uses what the student worked out would be a rewrite."""
        own = self._variables.locals
        return self._is_known(new) and (bool(names_in(new, own)) or not names_in(old, own))

    def _like_lines(self, lines: list[Line]) -> Iterator[Patch]:
        """Each line in place of one like it, and a line that is missing beside any other."""
        own = {line.text for line in self._lines}
        places = [line.node for line in self._lines if line.node and self._is_free(line.node)]
        for index, line in enumerate(lines):
            if line.text in own or not self._is_known(line.text):
                continue
            for other in self._lines:
                if patch := self._replaced(other, line):
                    yield patch
            text = _whole_statement(lines, index)
            if not text or text.startswith("return"):
                continue
            for node in places:
                if "return" in text and self._code.parents[node] is not self._scope:
                    continue
                yield self._code.insert(node, text, "added", 4.6, after=False)
                if node is self._code.block_of(node)[-1] and not isinstance(node, ast.Return):
                    yield self._code.insert(node, text, "added", 4.4, after=True)

    def _is_free(self, node: ast.stmt) -> bool:
        return self._code.has_own_lines(node) and not is_elif(self._code, node)

    def _replaced(self, old: Line, new: Line, least: float = _MIN_OVERLAP) -> Patch | None:
        code, node = self._code, old.node
        similarity = overlap(words(old.text), words(new.text))
        if node is None or new.node is None or similarity < least:
            return None
        if old.text.endswith(":") != new.text.endswith(":"):
            return None
        if isinstance(node, ast.Return) != isinstance(new.node, ast.Return):
            return None
        if isinstance(node, ast.Return) and not self._may_replace(old.text, new.text):
            return None
        if isinstance(node, ast.If | ast.While) and isinstance(new.node, type(node)):
            condition = new.text.partition(" ")[2].removesuffix(":")
            return code.replace(node.test, condition, "condition", _cost(similarity))
        if isinstance(node, ast.For | ast.While):
            end = code.end(node.iter if isinstance(node, ast.For) else node.test)
            splice = code.start(node), end, new.text.removesuffix(":")
            return code.patch(node, [splice], "line", _cost(similarity))
        if any(blocks(node)):
            return None
        return code.replace(node, new.text, "line", _cost(similarity) + 0.3)

    def _differences(self, lines: list[Line]) -> Iterator[Patch]:
        """What would turn the student's function into this one, a line at a time."""
        own, code = self._lines, self._code
        matcher = SequenceMatcher(None, [a.text for a in own], [b.text for b in lines], False)
        for tag, start, end, other_start, other_end in matcher.get_opcodes():
            if tag == "equal":
                continue
            left = list(range(other_start, other_end))
            for old in own[start:end]:
                options = [(self._replaced(old, lines[at], 0.15), at) for at in left]
                found = [(patch.cost, at, patch) for patch, at in options if patch]
                if found:
                    _, at, patch = min(found)
                    left.remove(at)
                    yield patch
                elif old.node and self._is_free(old.node) and not any(blocks(old.node)):
                    yield code.patch(old.node, [code.removal(old.node)], "removed", 2.8)
            for at in left:
                if text := _whole_statement(lines, at):
                    yield from self._added(
                        text, lines[at].depth, start + min(at - other_start, end - start)
                    )

    def _added(self, text: str, depth: int, position: int) -> Iterator[Patch]:
        """At that depth, just before the student's line with that index."""
        code, own = self._code, self._lines
        for line in reversed(own[:position]):
            if line.depth < depth:
                break
            if line.depth == depth and line.node and self._is_free(line.node):
                is_over = position == len(own) or own[position].depth <= depth
                is_last = line.node is code.block_of(line.node)[-1]
                if is_over and (is_last or not text.startswith("return")):
                    yield code.insert(line.node, text, "added", 3.6, after=True)
                return
        if position < len(own) and not text.startswith("return"):
            node = own[position].node
            if node and self._is_free(node):
                yield code.insert(node, text, "added", 3.6, after=False)


def _cost(similarity: float) -> float:
    return 2.3 + 2.6 * (1 - similarity)


def _renamed_code(node: ast.expr, names: dict[str, str]) -> str:
    """By its tree, so that the names inside an f-string change too."""
    found = [(name, name.id) for name in find(node, ast.Name)]
    for name, old in found:
        name.id = names.get(old, old)
    text = ast.unparse(node)
    for name, old in found:
        name.id = old
    return text


def _whole_statement(lines: list[Line], index: int) -> str:
    """A simple statement, or an `if` with just one. Empty for anything longer."""
    line = lines[index]
    if not line.text.endswith(":"):
        return line.text
    match line.node:
        case ast.If(_, [only]) if not any(blocks(only)) and index + 1 < len(lines):
            if isinstance(only, ast.Return) and line.depth:
                return ""  # inside a loop, this is the heart of a solution
            return f"{line.text.removeprefix('el')} {lines[index + 1].text}"
    return ""


def _together(differences: list[Patch]) -> Iterator[Candidate]:
    if len(differences) > _MAX_DIFFERENCES:
        return
    for count in (2, 3, 4):
        for group in combinations(differences, count):
            if all(fits(patch, group[:index]) for index, patch in enumerate(group)):
                yield group
