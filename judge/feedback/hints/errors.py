"""What Python's commonest errors mean. The first pattern that fits fills in the explanation."""
# ruff: noqa: E501

import re

from judge.feedback.hints.clues import hint
from judge.model.observations import Raised
from judge.model.result import Message

_TYPE = r"['\"]?(?P<type>[\w.]+)['\"]?"
_EXPLANATIONS = (
    ("UnboundLocalError", r"'(?P<name>\w+)'", "unbound"),
    ("NameError", r"'(?P<name>\w+)'", "name"),
    ("IndexError", "pop from empty", "pop_empty"),
    ("IndexError", "assignment index", "index_assignment"),
    ("IndexError", "", "index"),
    ("KeyError", r"(?P<key>.+)", "key"),
    ("ZeroDivisionError", "", "zero"),
    ("RecursionError", "", "recursion"),
    ("AttributeError", "'NoneType' object", "none"),
    ("AttributeError", r"'tuple' object has no attribute '(append|sort|remove|pop|insert|extend|reverse)'", "tuple_method"),
    ("AttributeError", "'dict' object has no attribute 'add'", "dict_for_set"),
    ("AttributeError", rf"{_TYPE} object has no attribute '(?P<name>\w+)'", "attribute"),
    ("AttributeError", r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'", "module_attribute"),
    ("TypeError", r"(?P<name>__\w+__)( returned non-string|\(\) must return a str)", "non_string"),
    ("TypeError", "NoneType", "none"),
    ("TypeError", "must derive from BaseException", "not_an_exception"),
    ("TypeError", "'(builtin_function_or_method|function|method|type)' object is not (subscriptable|iterable)", "brackets"),
    ("TypeError", r"for (?P<operator>\S+?)(?: or pow\(\))?: '(?P<left>[\w.]+)' and '(?P<right>[\w.]+)'", "operands"),
    ("TypeError", r"'(?P<operator>\S+)' not supported between instances of '(?P<left>[\w.]+)' and '(?P<right>[\w.]+)'", "operands"),
    ("TypeError", r'can only concatenate (?P<left>\w+) \(not "(?P<right>[\w.]+)"\)', "concatenate"),
    ("TypeError", rf"{_TYPE} object is not callable", "not_callable"),
    ("TypeError", rf"{_TYPE} object is not subscriptable", "not_subscriptable"),
    ("TypeError", rf"cannot unpack non-iterable {_TYPE}", "unpack_one"),
    ("TypeError", "'int' object is not iterable", "int_not_iterable"),
    ("TypeError", rf"{_TYPE} (object )?is not (a container or )?iterable", "not_iterable"),
    ("TypeError", rf"{_TYPE} object does(n't| not) support item", "immutable"),
    ("TypeError", r"indices must be integers.*, not '?(?P<type>\w+)", "index_type"),
    ("TypeError", rf"{_TYPE} object cannot be interpreted as an integer", "integer_needed"),
    ("TypeError", rf"object of type {_TYPE} has no len", "no_length"),
    ("TypeError", rf"unhashable type: {_TYPE}", "unhashable"),
    ("TypeError", rf"expected str instance, {_TYPE} found", "join"),
    ("TypeError", r"takes no keyword|invalid keyword|unexpected keyword", "keyword"),
    ("TypeError", r"(?P<name>\w+)\(\) (takes|missing) ", "arguments"),
    ("TypeError", r"^(?P<name>\w+) expected (at \w+ )?\d+ argument", "arguments"),
    ("TypeError", "", "type"),
    ("ValueError", r"invalid literal for int\(\) with base 10: (?P<text>.+)", "int"),
    ("ValueError", "could not convert string to float: (?P<text>.+)", "float"),
    ("ValueError", "values to unpack", "unpack"),
    ("ValueError", "not in (list|tuple)|substring not found", "not_found"),
    ("ValueError", r"(?P<name>m\w\w)\(\) .*empty", "empty"),
    ("ValueError", "math domain error|expected a (nonnegative|positive) input", "domain"),
    ("ValueError", "closed file", "closed"),
    ("ValueError", "", "value"),
    ("RuntimeError", "changed size during iteration", "changed_size"),
    ("ModuleNotFoundError", r"'(?P<name>[\w.]+)'", "module"),
    ("ImportError", r"cannot import name '(?P<name>\w+)'", "import"),
    ("FileNotFoundError", "", "file"),
    ("PermissionError", "", "refused"),
    ("UnicodeDecodeError", "", "encoding"),
    ("EOFError", "", "input"),
    ("StopIteration", "", "exhausted"),
    ("OverflowError", "", "overflow"),
    ("AssertionError", "", "assertion"),
)  # fmt: skip


def explanation(raised: Raised) -> Message | None:
    for kind, pattern, key in _EXPLANATIONS:
        if raised.type == kind and (found := re.search(pattern, raised.message[:300])):
            return hint(f"error.{key}", **found.groupdict())
    return None
