"""Holding a file to an exercise's `forbid` and `require`, by reading it."""

import ast
import re
from collections.abc import Collection, Sequence

from judge.errors import ExerciseError, Fault
from judge.grading.constructs.recursion import recursive_line
from judge.grading.constructs.rules import Rule, rule_of, typo
from judge.grading.constructs.scopes import Scopes
from judge.grading.constructs.uses import COMPUTED, Uses
from judge.messages import phrase
from judge.messages.suggestions import near_match
from judge.model.plan import Constructs, Plan
from judge.model.program import Part, module_name, padded_files
from judge.model.result import Message, Remark
from judge.source.parsing import parse_or_none
from judge.source.trees import Definition, find, is_main_guard, last_name

_MAX_EXPRESSIONS = 50_000
"""Some 7,000 lines of code. Checking happens outside the sandbox, so it has to be brief."""
_RECURSION = Rule("syntax", "recursion")


def violations(
    source: str,
    constructs: Constructs,
    packages: Collection[str] = (),
    tested: Collection[str] | None = None,
    own_modules: Collection[str] = (),
) -> list[Remark]:
    """`tested` are the names that tests use, with `__main__` if they run the file as a program.

    Given those, the student's own tests are free, and code that nothing uses meets no requirement.
    """
    tree = parse_or_none(source)
    if tree is None or len(find(tree, ast.expr)) - len(find(tree, ast.Constant)) > _MAX_EXPRESSIONS:
        return [Remark(Message("construct.unreadable"))]
    if tested is not None and "__main__" not in tested:
        _drop_main_blocks(tree)
    forbidden = [rule_of(entry, packages) for entry in constructs.forbid]
    required = [rule_of(entry, packages) for entry in constructs.require]
    found = []
    # Where recursion is in doubt, both halves decide in the student's favour.
    if forbidden:
        used = _first_uses(tree, own_modules, recursion_in_doubt=False)
        for rule in dict.fromkeys(forbidden):
            if rule in used:
                found.append(Remark(_message("forbidden", rule, used[rule]), used[rule]))
        if not found and (line := used.get(COMPUTED)):
            found.append(Remark(Message("construct.computed", {"line": str(line)}), line))
        found.sort(key=lambda remark: remark.line or 0)
    if required:
        if tested is not None:
            tree = _reachable(tree, tested)
        used = _first_uses(tree, own_modules, recursion_in_doubt=True)
        for rule in dict.fromkeys(required):
            if rule not in used and Rule(rule.kind, f"{rule.name}()") not in used:
                found.append(Remark(_message("required", rule)))
    return found


class Enforcer:
    """The rules of one plan. Making one refuses rules that mean nothing."""

    def __init__(self, plan: Plan, file: str) -> None:
        self._constructs, self._packages = plan.settings.constructs, plan.settings.packages
        if faults := typos(self._constructs, self._packages):
            raise ExerciseError(*(Fault(file, _line_of(entry, file), why) for entry, why in faults))
        cases = plan.cases
        steps = [step for case in cases for each in case.scenarios for step in each.steps]
        self._tested = set(re.findall(r"\w+", " ".join({step.code for step in steps})))
        if plan.settings.compat.module_name == "__main__" or any(
            step.mode == "program" for step in steps
        ):
            self._tested.add("__main__")

    def violations(self, source: str, parts: Sequence[Part] = ()) -> list[Remark]:
        """A project is read file by file, as a name may mean something else in each, and as a
        whole, as one file may use what another imports. Any file can meet a requirement."""
        files, rules, tested = padded_files(parts, source), self._constructs, self._tested
        if len(files) == 1:
            return violations(source, rules, self._packages, tested)
        if source.count("__main__") > len(re.findall(r"(?m)^if __name__ == .__main__.:", source)):
            tested = tested | {"__main__"}  # one file may run another as a program
        checks = [(text, Constructs(rules.forbid)) for text in files]
        functions = re.findall(r"(?m)^def (\w+)", source)
        if len(set(functions)) < len(functions):  # calling a namesake is no recursion
            rules = Constructs(tuple(r for r in rules.forbid if r != "recursion"), rules.require)
        own = {module_name(part.file) for part in parts}
        found: dict[tuple[str, str], Remark] = {}
        for text, checked in (*checks, (source, rules)):
            for broken in violations(text, checked, self._packages, tested, own):
                found.setdefault(
                    (broken.message.key, broken.message.fields.get("name", "")), broken
                )
        return list(found.values())


def typos(constructs: Constructs, packages: Collection[str] = ()) -> list[tuple[str, str]]:
    """For the author: each entry that is wrong in itself, and why."""
    found = []
    for key, entries in (("forbid", constructs.forbid), ("require", constructs.require)):
        for entry in entries:
            if why := typo(entry, packages):
                found.append((entry, f"{key}: {why}"))
    forbidden = {rule_of(entry, packages) for entry in constructs.forbid}
    for entry in constructs.require:
        if rule_of(entry, packages) in forbidden:
            why = phrase("exercise.forbidden_and_required", entry=entry)
            found.append((entry, why))
    return found


def _line_of(entry: str, file: str) -> int:
    try:
        with open(file, encoding="utf-8", errors="replace") as opened:
            text = opened.read()
    except OSError:
        return 0
    found = re.search(rf"(?ms)^(?:forbid|require)\b.*?(?<!\w){re.escape(entry)}(?!\w)", text)
    return text.count("\n", 0, found.end()) + 1 if found else 0


def _first_uses(
    tree: ast.Module, own_modules: Collection[str], recursion_in_doubt: bool
) -> dict[Rule, int]:
    scopes = Scopes(tree)
    first: dict[Rule, int] = {}
    for rule, line in Uses(scopes, own=own_modules):
        first[rule] = min(line, first.get(rule, line))
    if recursive := recursive_line(scopes, when_in_doubt=recursion_in_doubt):
        first[_RECURSION] = recursive
    return first


def _drop_main_blocks(tree: ast.Module) -> None:
    guards = [node for node in tree.body if isinstance(node, ast.If) and is_main_guard(node)]
    # Any other `'__main__'` or new `__name__` could make the block run after all.
    mentions = sum(node.value == "__main__" for node in find(tree, ast.Constant))
    renamed = any(n.id == "__name__" and isinstance(n.ctx, ast.Store) for n in find(tree, ast.Name))
    if mentions == len(guards) and not renamed:
        dropped: dict[ast.stmt, list[ast.stmt]] = {guard: guard.orelse for guard in guards}
        tree.body = [kept for node in tree.body for kept in dropped.get(node, [node])]


def _reachable(tree: ast.Module, tested: Collection[str]) -> ast.Module:
    """The file without the definitions that no test can reach.

    Otherwise an unused recursive function would meet `require: recursion`. The search starts from
    the tested names and the top-level code, and keeps each definition that kept code mentions.
    """
    waiting: dict[str, list[ast.stmt]] = {}
    kept = []
    defined = {node.name for node in tree.body if isinstance(node, Definition)}
    # A misspelt name fails the tests, which say so. It should not seem to break a rule as well.
    misspelt = {
        near_match(name, sorted(defined)[:50]) for name in sorted({*tested} - defined)[:500]
    }
    wanted = {*tested, *misspelt}
    for node in tree.body:
        if isinstance(node, Definition) and node.name not in wanted:
            waiting.setdefault(node.name, []).append(node)
        else:
            kept.append(node)
    for node in kept:  # which grows meanwhile
        for inner in ast.walk(node):
            kept += waiting.pop(last_name(inner), [])
    return ast.Module(sorted(kept, key=lambda node: node.lineno), [])


def _message(verb: str, rule: Rule, line: int | None = None) -> Message:
    fields = {"line": str(line)} if line else {}
    if rule.kind == "syntax" and rule.name in ("loops", "recursion", "comprehension", "slicing"):
        return Message(f"construct.{verb}_{rule.name}", fields)
    kind = "module" if rule.kind == "module" and "." not in rule.name else "name"
    name = f".{rule.name}()" if rule.kind == "method" else rule.name
    return Message(f"construct.{verb}_{kind}", {**fields, "name": name})
