"""Compiling a version of a file that differs from an earlier one inside a single function.

Compiling takes most of a candidate's time, and a patch seldom reaches past its function. So only
that function is compiled, and its code is put in the place of the old one among the constants of
the module or its class. Whatever is less plain gets no answer here, and is compiled whole.

Statements outside functions keep their old line numbers, so a run that notes lines cannot use this.
"""

from __future__ import annotations

import builtins

from .tracebacks import FILENAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType

    Route = tuple[CodeType, ...]  # from a module, perhaps through a class, to a function

globals()["__builtins__"] = dict(vars(builtins))

_Code = type((lambda: None).__code__)  # without importing `types`


class Compiled:
    """A source that was compiled whole."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.code = compile(source, FILENAME, "exec", dont_inherit=True)
        self._lines = source.split("\n")
        self._functions = list(self._plain_functions((self.code,)))
        if "\r" in source or "__future__" in source or "global " in source:
            self._functions = []  # these reach outside a function, or its lines

    def _plain_functions(self, route: Route) -> Iterator[tuple[Route, int]]:
        """Those without a decorator, and with a header of one line; each with its last line."""
        for inner in _inner_code(route[-1]):
            header = self._lines[inner.co_firstlineno - 1].strip()
            if header.startswith(f"def {inner.co_name}(") and header.endswith(":"):
                yield (*route, inner), _end_of_block(self._lines, inner.co_firstlineno)
            elif header.startswith(f"class {inner.co_name}") and len(route) == 1:
                yield from self._plain_functions((*route, inner))

    def edited(self, source: str) -> CodeType | None:
        """The code of that source, if only the body of one function differs."""
        old, new = self._lines, source.split("\n")
        added = len(new) - len(old)
        for route, end in self._functions:
            start = route[-1].co_firstlineno
            if new[:start] != old[:start] or new[end + added :] != old[end:]:
                continue
            if end + added <= start or _end_of_block(new, start) != end + added:
                return None
            function = _compile_alone(route, new[start - 1 : end + added])
            return function and _put_in(route, function, added)
        return None


def _inner_code(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, _Code)]


def _end_of_block(lines: list[str], start: int) -> int:
    """The number of the last line that is indented under line `start`."""
    depth, end = _indentation(lines[start - 1]), start
    for number, line in enumerate(lines[start:], start + 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if _indentation(line) <= depth:
            break
        end = number
    return end


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


def _compile_alone(route: Route, lines: list[str]) -> CodeType | None:
    """At its own lines. None where it needs more of its surroundings than the old one did."""
    _, *classes, old = route
    above = [f"class {each.co_name}:" for each in classes]
    text = "\n" * (old.co_firstlineno - 1 - len(above)) + "\n".join([*above, *lines, ""])
    if "global " in text:
        return None
    try:
        code = compile(text, FILENAME, "exec", dont_inherit=True)
    except SyntaxError:  # perhaps only since a string or a bracket goes on past the block
        return None
    for _ in route[1:]:
        code = _inner_code(code)[-1]
    if code.co_name != old.co_name or code.co_freevars != old.co_freevars:
        return None
    return code


def _put_in(route: Route, new: CodeType, added: int) -> CodeType:
    """The module around the new function, with the functions below it `added` lines lower."""
    *outers, old = route
    start = old.co_firstlineno
    for outer in reversed(outers):
        constants = [new if each is old else _moved(each, start, added) for each in outer.co_consts]
        old, new = outer, outer.replace(co_consts=tuple(constants))
    return new


def _moved(constant: object, below: int, lines: int) -> object:
    if not lines or not isinstance(constant, _Code) or constant.co_firstlineno <= below:
        return constant
    return constant.replace(
        co_firstlineno=constant.co_firstlineno + lines,
        co_consts=tuple([_moved(each, below, lines) for each in constant.co_consts]),
    )
