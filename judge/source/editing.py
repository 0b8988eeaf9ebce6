"""A Python file as text and as a tree, so that an edit keeps the author's own layout."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct

from judge.source.parsing import parse

Located = ast.expr | ast.stmt | ast.keyword


class Edit(Struct, frozen=True):
    start: int
    end: int
    text: str
    kind: str


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = parse(text)
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    def start(self, node: Located) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)

    def _offset(self, line: int, column: int) -> int:
        """The tree counts columns in bytes."""
        before = self._lines[line - 1].encode()[:column]
        return self._starts[line - 1] + len(before.decode(errors="ignore"))

    def of(self, node: Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def operand(self, node: ast.expr) -> str:
        """Its text, in brackets if it could fall apart beside an operator."""
        text = self.of(node)
        loose = isinstance(node, ast.BoolOp | ast.IfExp | ast.Compare | ast.NamedExpr | ast.Lambda)
        return f"({text})" if loose or "\n" in text else text

    def replacing(self, node: Located, text: str, kind: str) -> Edit:
        return Edit(self.start(node), self.end(node), text, kind)

    def between(self, left: Located, right: Located, text: str, kind: str) -> Iterator[Edit]:
        """Replaces the operator between two operands, and leaves brackets and comments alone."""
        tokens = re.compile(r"#.*|(not\s+in|is\s+not|[^\s()#\\]+)")
        for found in tokens.finditer(self.text, self.end(left), self.start(right)):
            if found[1]:
                yield Edit(found.start(), found.end(), text, kind)
                return

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def is_misplaced(self, node: ast.expr) -> bool:
        """Inside an f-string, Python 3.11 does not know where everything stands."""
        if not any(isinstance(above, ast.JoinedStr) for above in self.ancestors(node)):
            return False
        try:
            return ast.unparse(parse(f"({self.of(node)})")) != ast.unparse(node)
        except (SyntaxError, ValueError, IndexError):
            return True
