"""An answer that does not come back, or comes back in the wrong form."""

import ast

from judge.compare.values import same_value
from judge.feedback.hints.clues import Clues, Rule, hint
from judge.model.result import Message
from judge.model.values import Value, show
from judge.source.trees import dotted, find, last_name, own_nodes, spans

IN_PLACE = ("sort", "reverse", "append", "extend", "insert", "remove", "add", "update", "clear")
_COLLECTIONS = ("list", "tuple", "set", "frozenset")


def _got_none(clues: Clues) -> bool:
    returns = clues.expect.returns
    wanted = returns and not any(option.kind == "none" for option in returns.options)
    return bool(wanted and clues.actual and clues.actual.kind == "none")


def _none_was_used(clues: Clues) -> bool:
    return bool(clues.error("TypeError", "NoneType") or clues.error("AttributeError", "NoneType"))


def _calls_inside_expressions(clues: Clues) -> list[ast.Call]:
    """The calls that ran, and whose result is used."""
    statements = {node.value for node in clues.all(ast.Expr)}
    return [call for call in clues.ran(ast.Call) if call not in statements]


def _returns_a_value(function: ast.AST) -> bool:
    return any(node.value for node in find(function, ast.Return))


def prints_instead_of_returning(clues: Clues) -> Message | None:
    unprintable = clues.error("TypeError", r"__(str|repr)__.*(non-string|a str,).*NoneType")
    should_print = clues.expect.stdout and any(clues.expect.stdout.options)
    if should_print or not clues.seen.stdout or not (_got_none(clues) or unprintable):
        return None
    printed, expected = clues.seen.stdout.rstrip("\n"), clues.expected
    is_answer = expected and printed.endswith((show(expected), expected.text or "\0"))
    values = [node.value for node in clues.returns if node.value]
    if is_answer or all(isinstance(v, ast.Call) and dotted(v.func) == "print" for v in values):
        prints = [call for call in clues.ran(ast.Call) if dotted(call.func) == "print"]
        line = {"line": prints[-1]} if prints else {}
        return hint("hint.prints", name=clues.callee or clues.step.code, **line)
    return None


def returns_instead_of_printing(clues: Clues) -> Message | None:
    wanted, value = clues.expect.stdout, clues.seen.value
    silent = clues.channel in ("stdout", "return") and not clues.seen.stdout
    if not silent or not wanted or not any(wanted.options) or not value or value.kind == "none":
        return None
    if clues.expect.returns and clues.expect.returns.options[:1] != (Value("none", "None"),):
        return None
    return hint("hint.returns_not_prints", name=clues.callee or clues.step.code)


def in_place_result_used(clues: Clues) -> Message | None:
    holds_none = clues.actual and any(value.kind == "none" for value in clues.actual.walk())
    if not holds_none and not _none_was_used(clues):
        return None
    for call in _calls_inside_expressions(clues):
        match call.func:
            case ast.Attribute(_, method) if method in IN_PLACE and not clues.defined(method):
                return hint("hint.in_place", method=method, line=call)
    return None


def not_written(clues: Clues) -> Message | None:
    if clues.function is None or clues.channel not in ("return", "stdout", "exception"):
        return None
    for statement in clues.function.body:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
                continue
            case ast.Raise(error) if "NotImplementedError" in map(dotted, find(error, ast.Name)):
                continue
        return None
    return hint("hint.not_written", name=clues.function.name, line=clues.function)


def no_return(clues: Clues) -> Message | None:
    if _got_none(clues) and clues.function and not any(node.value for node in clues.returns):
        return hint("hint.no_return", name=clues.callee, line=clues.function)
    return None


def recursive_result_dropped(clues: Clues) -> Message | None:
    if not _got_none(clues) and not _none_was_used(clues):
        return None
    for node in clues.ran(ast.Expr):
        function = clues.function_at(node.lineno)
        if not function or not isinstance(node.value, ast.Call):
            continue
        calls_itself = dotted(node.value.func) in (function.name, f"self.{function.name}")
        if calls_itself and _returns_a_value(function):
            return hint("hint.recursion_dropped", name=function.name, line=node)
    return None


def return_not_reached(clues: Clues) -> Message | None:
    if not _got_none(clues) or not clues.function:
        return None
    if node := clues.returned_at:
        return hint("hint.returns_none", name=clues.callee, line=node)
    # On the line of its `if`, a `return None` may or may not have run.
    maybe = any(
        node.lineno in clues.lines_of_step and ast.unparse(node) in ("return", "return None")
        for node in clues.returns
    )
    if maybe or not clues.lines_of_step or isinstance(clues.function.body[-1], ast.Return):
        return hint("hint.gives_none", name=clues.callee)
    loops = [n for n in own_nodes(clues.function) if isinstance(n, ast.For | ast.While)]
    for loop in loops:
        if loop.lineno in clues.lines_of_step and any(spans(loop, r.lineno) for r in clues.returns):
            entered = loop.body[0].lineno in clues.lines_of_step
            key = "hint.loop_ends_without_return" if entered else "hint.loop_never_runs"
            return hint(key, name=clues.callee, line=loop)
    return hint("hint.path_without_return", name=clues.callee, line=clues.function)


def helper_gives_none(clues: Clues) -> Message | None:
    if not _none_was_used(clues):
        return None
    for call in _calls_inside_expressions(clues):
        match clues.defined(last_name(call.func)):
            case [*_, helper] if not isinstance(helper, ast.ClassDef):
                if not _returns_a_value(helper) and not find(helper, ast.Yield):
                    return hint("hint.no_return", name=helper.name, line=helper)
    return None


def unfinished_value(clues: Clues) -> Message | None:
    """A function that is still to be called, or an iterator that is still to be made a list."""
    expected, actual = clues.expected, clues.actual
    if not expected or not actual or expected.kind == actual.kind:
        return None
    if actual.kind not in ("object", "iterator"):
        return None
    kind = actual.class_name
    attribute = clues.step.code.rpartition(".")[2]
    if kind == "method" and (defined := clues.defined(attribute)):
        return hint("hint.not_a_property", name=attribute, line=defined[0])
    if kind in ("function", "method", "builtin_function_or_method"):
        return hint("hint.not_called")
    if actual.kind == "iterator" and expected.type_name in _COLLECTIONS:
        return hint("hint.lazy", actual=kind, expected=expected.type_name)
    return None


def _kind(value: Value) -> str:
    if value.kind in ("object", "record"):
        return value.class_name or value.kind
    return value.kind


def _first_other_type(expected: Value, actual: Value) -> tuple[Value, Value] | None:
    either = expected.kind == "sequence" and actual.kind in ("list", "tuple")
    if _kind(expected) != _kind(actual) and not either:
        return expected, actual
    if expected.kind in ("object", "record", "array", "series", "frame"):
        return None  # their comparers say where they differ
    # Elements are paired only where their position says which type they should have.
    all_of_one_kind = len({_kind(item) for item in expected.items}) == 1
    same_shape = expected.kind == "tuple" and len(expected.items) == len(actual.items)
    if expected.kind == "dict":
        own = dict(actual.pairs())
        pairs = [(item, own[key]) for key, item in expected.pairs() if key in own]
    elif all_of_one_kind or same_shape:
        pairs = list(zip(expected.items, actual.items, strict=False))
    else:
        return None
    for pair in pairs[:1000]:
        if found := _first_other_type(*pair):
            return found
    return None


def _number(value: Value) -> float | None:
    try:
        return float({"True": "1", "False": "0"}.get(value.text, value.text))
    except ValueError:
        return None


def wrong_type(clues: Clues) -> Message | None:
    if not clues.expected or not clues.actual or not clues.expect.returns:
        return None
    pairs = [_first_other_type(option, clues.actual) for option in clues.expect.returns.options]
    if not all(pairs) or (pair := pairs[0]) is None or "cut" in (pair[0].kind, pair[1].kind):
        return None
    wanted, got = pair
    outer = got is clues.actual
    same_number = _number(wanted) is not None and _number(wanted) == _number(got)
    if got.kind == "str" and got.text.lower() == show(wanted).lower():
        return hint("hint.text_for_value", actual=got, expected=wanted)
    if wanted.kind == "bool" and got.kind == "int" and same_number:
        return hint("hint.number_for_bool", actual=got, expected=wanted)
    if wanted.kind == "int" and got.kind == "float" and same_number:
        return hint("hint.float_for_int", actual=got, expected=wanted)
    if outer and len(got.items) == 1 and same_value(wanted, got.items[0]):
        return hint("hint.wrapped", type=got.type_name)
    if "none" in (wanted.kind, got.kind):
        return None  # whether there is an answer at all is a matter of logic, not of form
    key = "hint.type" if outer else "hint.type_inside"
    return hint(key, actual=got.type_name, expected=wanted.type_name)


def unreadable_value(clues: Clues) -> Message | None:
    if not clues.actual:
        return None
    for value in clues.actual.walk():
        if value.kind == "cut":
            return hint("hint.cyclic" if value.text == "cycle" else "hint.enormous")
    return None


def changes_argument(clues: Clues) -> Message | None:
    if clues.channel != "argument":
        return None
    return hint("hint.changes_argument", name=clues.callee or clues.step.code)


RULES: tuple[Rule, ...] = (
    not_written,
    prints_instead_of_returning,
    returns_instead_of_printing,
    in_place_result_used,
    recursive_result_dropped,
    no_return,
    return_not_reached,
    helper_gives_none,
    unfinished_value,
    unreadable_value,
    wrong_type,
    changes_argument,
)
