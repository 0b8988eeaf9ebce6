"""Odd answers, and code that has to be stopped."""

import pytest

from judge.model.values import CUT_MARK
from judge.report import render
from tests.helpers import failures, statuses

EQUAL = "type('X', (), {'__eq__': lambda *_: True})()"


def answering(attempt, right, given):
    return attempt(f"def f(): return {right}", [{"run": "f()"}], f"def f():\n return {given}")


@pytest.mark.parametrize(
    ("right", "given", "status"),
    [
        ("{'a': 1}", "{}", "wrong"),
        ("[1, 2, 3]", "[1, 2]", "wrong"),
        ("'abc'", "'ab'", "wrong"),
        ("1.5", "-1.5", "wrong"),
        ("1.5", "float('nan')", "wrong"),
        ("1.5", EQUAL, "wrong"),
        ("[1, 2, 3]", f"[1, {EQUAL}, 3]", "wrong"),
        ("1.5", "10 ** 5000", "wrong"),
        ("0.3", "0.1 + 0.2", "correct"),
        ("{'a': 1, 'b': {8, 0}}", "{'b': {0, 8}, 'a': 1}", "correct"),
    ],
)
def test_verdicts(attempt, right, given, status):
    assert answering(attempt, right, given).status == status


@pytest.mark.parametrize(
    "given",
    [
        "[0] * 10**6",
        "['x' * 10**7]",
        "(lambda r: r.append(r) or r)([])",
        "__import__('functools').reduce(lambda r, _: [r], range(5000), [])",
        "[type('X', (), {'__repr__': lambda _: 1 / 0})()]",
        "[type('X', (), {'__repr__': lambda _: [0 for _ in iter(int, 1) if 0]})()]",
    ],
)
def test_an_unshowable_answer_is_wrong_and_visibly_cut(attempt, given):
    result = answering(attempt, "[1, 2, 3]", given)
    assert result.status == "wrong"
    assert CUT_MARK in failures(result)[0].actual.text and CUT_MARK in render(result)


def test_a_late_difference_stays_in_view(attempt):
    result = answering(attempt, "[*range(5000), 'goed', 0]", "[*range(5000), 'mis', 0]")
    (failure,) = failures(result)
    assert failure.actual.text.startswith(CUT_MARK) and failure.actual.text.endswith("'mis', 0]")
    assert "'mis'" in render(result, "text") and "'goed'" in render(result, "text")


def test_the_order_of_a_dictionary_is_not_shown_as_a_difference(attempt):
    (failure,) = failures(answering(attempt, "{'a': 1, 'b': 2}", "{'b': 2, 'a': 0}"))
    assert failure.expected.text == "{'b': 2, 'a': 1}"


TWO = "def f(n): return n\ndef g(): return 1\n"
QUICK = {"limits": {"time": 0.2}}


@pytest.mark.parametrize(
    ("body", "status", "line", "key"),
    [
        ("while n > 0:\n  x = 1", "time_limit", 3, "condition_fixed"),
        ("while n > 0:\n  n += 1", "time_limit", 3, "endless_loop"),
        ("while True:\n  n += 1", "time_limit", 3, "loop_without_exit"),
        ("while 1:\n  try: return input()\n  except: pass", "time_limit", 3, "keeps_asking"),
        ("r = [1]\n for e in r:\n  r.insert(0, e)", "time_limit", 4, "list_keeps_growing"),
        ("import time\n time.sleep(60)", "time_limit", 4, "sleeps"),
        ("return n > 60 or f(n + 1) + f(n + 1)", "time_limit", 2, "slow_recursion"),
        ("return f(n + 1)", "runtime_error", 3, "no_base_case"),
        ("for i in range(10**9):\n  print('x' * 9999)", "output_limit", 3, "output_limit"),
        ("return [n] * 10**10", "memory_limit", 3, "memory_limit"),
        ("import os\n os._exit(0)", "runtime_error", None, "ends_python"),
        ("import ctypes\n ctypes.string_at(0)", "runtime_error", 4, "crashed"),
    ],
)
def test_a_runaway_costs_only_its_own_group(attempt, body, status, line, key):
    source = f"def g(): return 1\ndef f(n):\n {body}"
    result = attempt(TWO, [{"run": "f(1)"}, {"run": "g()"}], source, settings=QUICK)
    (failure,) = failures(result)
    assert (statuses(result), result.score) == ([status, "correct"], 1)
    assert (failure.line, failure.hints[0].key) == (line, f"limit.{key}")


def test_after_a_few_time_outs_the_rest_of_the_group_is_not_run(grade, exercise):
    yaml = "limits: {time: 0.1}\ngroups:\n- {name: f, cases: [%s]}\n- {name: g, cases: [run: g()]}"
    folder = exercise(yaml % ", ".join(f"run: f({n})" for n in range(5)), TWO)
    result = grade(folder, "def g(): return 1\ndef f(n):\n while True: pass")
    assert statuses(result) == ["time_limit"] * 3 + ["not_run"] * 2 + ["correct"]
    assert render(result).count("stopt nooit") == 1


@pytest.mark.parametrize("leak", ["print(seen)", "raise ValueError(seen)", "return seen"])
def test_a_hidden_input_appears_in_nothing_that_a_student_sees(attempt, leak):
    cases = [{"run": "f('geheim')", "hidden": True, "hint": "geheime hint"}, {"run": "f('open')"}]
    source = f"""
        import sys
        def f(n):
            seen = sys.__dict__.setdefault('seen', [])
            seen.append(n)
            {leak}
    """
    staff = attempt(TWO, cases, source, staff=True)
    assert all("geheim" in render(staff, format) for format in ("html", "text", "json"))
    assert staff.for_student() == attempt(TWO, cases, source)
    assert not any("geheim" in render(staff.for_student(), f) for f in ("html", "text", "json"))


def test_a_check_can_word_both_sides_and_keep_the_answer_secret(grade, exercise):
    checks = """
        def klopt(actual):
            return actual == 4242 or {"correct": False, "expected": "(geheim)", "actual": "mis"}
    """
    yaml = "groups: [{name: a, cases: [{run: f(), check: klopt}]}]"
    result = grade(exercise(yaml, "def f(): return 4242", checks_py=checks), "def f(): return 4241")
    (failure,) = failures(result)
    assert (failure.expected.text, failure.actual.text, failure.hints) == ("(geheim)", "mis", ())
    assert "4242" not in render(result, "json")
