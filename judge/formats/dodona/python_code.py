"""Parsing the Python in a teacher's suite, and finding its names and constants."""

import ast

from judge.formats.dodona.resources import Refuse
from judge.messages import phrase
from judge.source.parsing import parse_strictly


def parsed(code: str, refuse: Refuse) -> ast.Module:
    try:
        return parse_strictly(code)
    except SyntaxError as error:
        text = (error.text or code).strip()[:80]
        raise refuse(phrase("dodona_file.invalid_python", code=text, error=error.msg)) from None
    except ValueError as error:
        raise refuse(phrase("dodona_file.unreadable_code", error=error)) from None


def read_names(tree: ast.AST) -> set[str]:
    """The names that the code reads, in any scope."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                names.add(name)
    return names


def bound_names(tree: ast.AST) -> set[str]:
    """The names that the code binds, in any scope."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case (
                ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.ClassDef(name)
            ):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name.partition(".")[0])
    return names


def constants_in(tree: ast.AST) -> list[object]:
    return [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
