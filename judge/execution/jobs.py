"""Scenarios as jobs for the guest. Only steps go in: no expectation, nor a sign of one.

Compiled code runs on one version of Python only. `Scenario.job` holds it for a guest of the host's
own version, which then compiles nothing. Any other guest gets the same job with source in it.
"""

import ast
import marshal
import zlib
from collections.abc import Callable
from functools import lru_cache
from types import CodeType

from msgspec.structs import replace

from judge.model.scenarios import Scenario, Step
from judge.model.values import HUGE_BITS

_CHANGED_FILES = ""
"""Among the names of the files to send back: also those that the step changes."""
_MARSHAL_VERSION = 4
"""Every Python since 3.4 reads it. Compiled code can need a later one, as for a slice in 3.14."""

_Translate = Callable[[str, bool, bool], CodeType | str]


def compiled(scenario: Scenario, *, watch: bool = False) -> Scenario:
    """The scenario with its job. `watch` follows the arguments of every call."""
    scenario = replace(scenario, watch=watch)
    setup = compile(scenario.setup, "<setup>", "exec") if scenario.setup else None
    return replace(scenario, job=_job(scenario, setup, _as_code))


def portable_job(scenario: Scenario) -> bytes:
    """The job for a guest of another Python, which compiles the source itself."""
    return _job(scenario, scenario.setup or None, _as_source)


def _job(scenario: Scenario, setup: CodeType | str | None, translate: _Translate) -> bytes:
    checks = [check for step in scenario.steps for check in step.expect.checks]
    all_files = any("written_files" in check.call for check in checks)
    steps = [_step(step, scenario.watch, all_files, translate) for step in scenario.steps]
    # Each scenario has its own random numbers, and the same ones when it runs alone.
    seed = zlib.crc32(ascii([(step.code, step.stdin) for step in scenario.steps]).encode())
    is_compiled = translate is _as_code
    extras = []
    if scenario.is_staged:
        from judge.execution.extras import extras_of

        extras = extras_of(scenario, _source_of, portable=not is_compiled)
    loads_first, follows = scenario.loads_first, scenario.follows
    job = (is_compiled, loads_first, setup, seed, steps, follows, scenario.may_draw, extras)
    return marshal.dumps(job, marshal.version if is_compiled else _MARSHAL_VERSION)


def _source_of(step: Step) -> str:
    return _as_source(step.runs or step.code, step.mode == "print", step.expect.unchanged)


def _step(step: Step, watch: bool, all_files: bool, translate: _Translate) -> tuple[object, ...]:
    code = None
    if step.mode != "program":
        source = step.runs or step.code
        code = translate(source, step.mode == "print", watch or step.expect.unchanged)
    collect = tuple(name for name, _ in step.expect.files)
    if step.ask_reference or all_files:
        collect += (_CHANGED_FILES,)
    wants_picture = step.ask_reference or step.expect.picture is not None
    return code, step.mode, step.stdin, step.arguments, step.files, collect, wants_picture


@lru_cache(maxsize=4096)
def _as_code(source: str, unwrap_print: bool, watch: bool) -> CodeType:
    return compile(_rewritten(source, unwrap_print, watch), "<step>", "exec", dont_inherit=True)


@lru_cache(maxsize=4096)
def _as_source(source: str, unwrap_print: bool, watch: bool) -> str:
    return ast.unparse(_HugeNumbersInHex().visit(_rewritten(source, unwrap_print, watch)))


class _HugeNumbersInHex(ast.NodeTransformer):
    """Python refuses to write or read them in decimal."""

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, int) and node.value.bit_length() > HUGE_BITS:
            return ast.Name(hex(node.value), ast.Load())
        return node


def _rewritten(source: str, unwrap_print: bool, watch: bool) -> ast.Module:
    """Code that leaves the value of its last expression in `__value__`."""
    module = ast.parse(source, "<step>")
    last = module.body[-1] if module.body else None
    if isinstance(last, ast.Expr | ast.Assign):
        if unwrap_print and isinstance(last.value, ast.Call):
            last.value = last.value.args[0]
        if watch and isinstance(last.value, ast.Call):
            last.value.args = [_watched(argument) for argument in last.value.args]
            for keyword in last.value.keywords:
                keyword.value = _watched(keyword.value)
    if isinstance(last, ast.Expr):
        assignment = ast.Assign([ast.Name("__value__", ast.Store())], last.value)
        module.body[-1] = ast.copy_location(assignment, last)
    return ast.fix_missing_locations(module)


def _watched(argument: ast.expr) -> ast.expr:
    if isinstance(argument, ast.Constant | ast.Starred):
        return argument
    return ast.Call(ast.Name("__watch__", ast.Load()), [argument], [])


def prints_one_thing(source: str) -> bool:
    """Whether the code is just `print(x)`, which can run in the mode `print`."""
    if not source.startswith("print("):
        return False
    match ast.parse(source).body:
        case [ast.Expr(ast.Call(ast.Name("print"), [argument], []))]:
            return not isinstance(argument, ast.Starred)
    return False
