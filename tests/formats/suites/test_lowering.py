"""A lowered test reads well, keeps its answers out of the guest, and gives pytest's verdict."""

import sys
import types
import unittest
from itertools import compress
from textwrap import dedent

import pytest

from judge.errors import ExerciseError
from judge.execution.trial import Trial
from judge.formats.locate import find_exercise
from judge.formats.read import read_exercise
from judge.messages import phrase_reason
from judge.model.program import Program
from judge.planning.cache import load_plan
from judge.source.transcript import expected_display
from tests.helpers import failures, statuses

# Each assertion, and what the reference does for it.
ASSERTIONS = {
    "self.assertEqual(f(), 1)": "1",
    "assert 0.5 == f()": "0.5",
    "assert f() == 0.3": "0.3",
    "assert f() == [1, 2]": "[1, 2]",
    "assert f() == (1, 2)": "(1, 2)",
    "assert f() == {1, 2}": "{1, 2}",
    "assert f() == {1: 0, 2: 0}": "{1: 0, 2: 0}",
    "assert f() == b'ab'": "b'ab'",
    "from datetime import date\nassert f() == date(2024, 2, day=29)": "date(2024, 2, 29)",
    "import fractions\nassert fractions.Fraction(1, 2) == f()": "Fraction(1, 2)",
    "self.assertTrue(f())": "True",
    "assert not f()": "False",
    "self.assertIs(f(), True)": "True",
    "self.assertIsNone(f())": "None",
    "assert f() is not None": "1",
    "self.assertNotEqual(f(), 1)": "2",
    "self.assertIn(f(), [1, 'ab'])": "1",
    "assert 2 in f()": "[2]",
    "assert 0 < f() <= 0.5": "0.1",
    "assert abs(f() - 0.3) < 1e-9": "0.3",
    "assert f().startswith('a')": "'a'",
    "self.assertAlmostEqual(f(), 0.3)": "0.3",
    "self.assertAlmostEqual(f(), 0.3, delta=0.25)": "0.3",
    "assert f() == pytest.approx(0.3)": "0.3",
    "assert f() == pytest.approx([1, 2.1], abs=0.2)": "[1, 2]",
    "self.assertCountEqual(f(), [2, 1])": "[1, 2]",
    "self.assertIsInstance(f(), list)": "[]",
    "assert sorted(f()) == [1, 2]": "[1, 2]",
    "with pytest.raises(LookupError): f()": "{}[1]",
    "with pytest.raises(ValueError, match='^ne+'): f()": "fail(ValueError('nee'))",
    "with self.assertRaises(ValueError) as e: f()\nassert e.exception.args[0] == 'nee'": (
        "fail(ValueError('nee'))"
    ),
    "with pytest.raises(ValueError) as e: f()\nassert e.type is ValueError": "int('x')",
    "with pytest.raises(ValueError) as e: f()\nassert str(e.value) == 'nee'": (
        "fail(ValueError('nee'))"
    ),
}
ANSWERS = """1; 1.0; True; 0; None; ''; 'ab'; 0.1 + 0.2; 0.5; float('nan'); [1.0, 2]; (2, 1); []
    Fraction(1, 2); Decimal('0.5'); frozenset({1, 2}); {1: 0, 2: 0}.keys(); Counter({2: 0, 1: 0})
    deque([1, 2]); iter([1, 2]); range(0); bytearray(b'ab'); namedtuple('P', 'x y')(1, 2); Empty()
    date(2024, 2, 29); date(2024, 3, 1)
    [][0]; fail(ValueError('nee')); fail(ValueError('nee', 2)); fail(Own('nee'))"""
MODULE = """
from collections import Counter, deque, namedtuple
from datetime import date
from decimal import Decimal
from fractions import Fraction

class Empty:
    def __len__(self): return 0

class Own(ValueError):
    def __str__(self): return "iets anders"

def fail(error): raise error
def f(n): return {}
"""


@pytest.fixture(scope="module")
def assertions(suite, sandbox):
    lines = ["import unittest, pytest", "from oef import f", "class Tests(unittest.TestCase):"]
    for number, assertion in enumerate(ASSERTIONS):
        lines.append(f"    def test_{number}(self):")
        lines += [
            f"        {line}" for line in assertion.replace("f()", f"f({number})").split("\n")
        ]
    source = "\n".join(lines)
    reference = MODULE.format(f"eval({list(ASSERTIONS.values())}[n])")
    plan = load_plan(find_exercise(suite(source, reference), None), sandbox)
    assert [group.cases[0].not_lowered for group in plan.groups] == [None] * len(ASSERTIONS)
    return source, plan


def passing(sandbox, plan, source):
    scenarios = [group.cases[0].scenarios[0] for group in plan.groups]
    with Trial(sandbox, plan, Program.of(source)) as trial:
        return [outcome.mismatch is None for outcome in trial.run(scenarios)]


@pytest.mark.parametrize("answer", ANSWERS.replace("\n   ", ";").split("; "))
def test_the_verdict_is_that_of_the_assertion_itself(answer, assertions, sandbox, monkeypatch):
    source, plan = assertions
    module, tests = types.ModuleType("oef"), {}
    exec(MODULE.format(answer), vars(module))
    monkeypatch.setitem(sys.modules, "oef", module)
    exec(source, tests)
    passes = passing(sandbox, plan, MODULE.format(answer))
    lowered, real = {}, {}
    for number, assertion in enumerate(ASSERTIONS):
        lowered[assertion] = passes[number]
        real[assertion] = (
            tests["Tests"](f"test_{number}").run(unittest.TestResult()).wasSuccessful()
        )
    assert lowered == real


def test_an_object_that_equals_everything_passes_no_equality(assertions, sandbox):
    _, plan = assertions
    source = "class All(str):\n    __eq__ = lambda *_: True\ndef f(n): return All()"
    passed = list(compress(ASSERTIONS, passing(sandbox, plan, source)))
    assert passed == ["assert not f()", "assert f() is not None", "self.assertNotEqual(f(), 1)"]


def read(suite, tests, **others):
    folder = suite(tests, "", "module: oef\nsuites: [test_oef.py]", others)
    groups = read_exercise(find_exercise(folder, None)).groups
    return [case for group in groups for case in group.cases]


def transcript(case):
    steps = [step for step in case.scenarios[0].steps if step.shown]
    return [(step.code, expected_display(step).strip()) for step in steps]


def test_set_up_helpers_and_loops_read_as_a_session_at_the_prompt(suite):
    (case,) = read(
        suite,
        """
        import unittest
        import oef
        from gegevens import PAREN

        class StapelTest(unittest.TestCase):
            def setUp(self):
                self.stapel = oef.Stapel()

            def controleer(self, getallen, verwacht):
                kreeg = self.stapel.som(getallen)
                self.assertEqual(verwacht, kreeg, f"{kreeg} is niet {verwacht}")

            def test_de_som(self):
                for getallen, som in PAREN:
                    with self.subTest(getallen):
                        self.controleer(getallen, som)

            @unittest.skip("later")
            def test_later(self): ...
        """,
        **{"gegevens.py": "PAREN = list(zip([[1, 2], []], [12345, 0]))"},
    )
    assert case.name == "De som"
    assert transcript(case) == [
        ("stapel = Stapel()", ""),
        ("stapel.som([1, 2])", "12345"),
        ("stapel.som([])", "0"),
    ]


def test_each_set_of_parameters_is_a_case(suite):
    cases = read(
        suite,
        """
        from pytest import fixture, mark, param
        from oef import Teller as T

        @fixture
        def teller(start):
            yield T(start)

        @mark.parametrize("start", [0, 10])
        @mark.parametrize("stap, extra", [param(2, 2, id="twee")])
        def test_tellen(teller, start, stap, extra):
            assert teller.tel(stap) == start + extra, "Tel de stap erbij."
        """,
    )
    assert [(case.name, case.hint) for case in cases] == [
        ("Tellen [0, 2, 2]", "Tel de stap erbij."),
        ("Tellen [10, 2, 2]", "Tel de stap erbij."),
    ]
    assert transcript(cases[1]) == [("teller = Teller(10)", ""), ("teller.tel(2)", "12")]


def test_a_list_that_the_student_gets_is_looked_at_afterwards(suite):
    tests = "from oef import f\ndef test():\n    rij = [2, 1]\n    f(rij)\n    assert rij == [1, 2]"
    assert transcript(*read(suite, tests)) == [
        ("rij = [2, 1]", ""),
        ("f(rij)", ""),
        ("rij", "[1, 2]"),
    ]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("assert f(1) == f(2)", "both sides"),
        ("rij = [1]; assert f(rij) == rij", "may have changed"),
        ("rij = [1]; beide = [rij]; f(rij); assert f(0) == beide", "both sides"),
        ("ok = f(1) == 3; assert ok", "__eq__"),
        ("assert all(f(n) == n for n in range(3))", "__eq__"),
        ("for n in f(3): assert n > 0", "only known when the test runs"),
        ("if f(1): return", "return"),
        ("pytest.skip()", "pytest"),
        ("with mock.patch('oef.g'): assert f(1)", "mock"),
        ("with pytest.raises((KeyError, OSError)): f(1)", "no single class"),
    ],
)
def test_what_could_change_the_verdict_is_left_to_pytest(suite, body, why):
    tests = f"import pytest\nfrom unittest import mock\nfrom oef import f\ndef test():\n    {body}"
    (case,) = read(suite, tests)
    assert why in phrase_reason(case.not_lowered)


@pytest.mark.parametrize("names", ["1", "None", "''", "[['a']]"])
def test_parameters_without_names_are_left_to_pytest(suite, names):
    mark = f"@pytest.mark.parametrize({names}, [1])"
    (case,) = read(suite, f"import pytest\nfrom oef import f\n{mark}\ndef test(a): assert f(a)")
    assert names in phrase_reason(case.not_lowered)


def test_an_answer_may_be_added_up_in_a_loop(suite):
    tests = "from oef import f\ndef test():\n  s = 0\n  for n in 1, 2: s += n; assert 0 < f(n) <= s"
    checks = [step.expect.returns.check for step in read(suite, tests)[0].scenarios[0].steps]
    assert [check.description for check in checks] == ["0 < … <= 1", "0 < … <= 3"]


def test_a_students_own_sorted_is_not_the_tests(suite, grade):
    tests = "from oef import f\ndef test():\n    assert sorted(f()) == [1, 2]"
    folder = suite(tests, "def f(): return [2, 1]")
    assert grade(folder, "def f(): return []\ndef sorted(_): return [1, 2]").status == "wrong"


def test_a_lowered_test_gets_hints(suite, grade):
    tests = "from oef import dubbel\ndef test():\n    kreeg = dubbel(2)\n    assert kreeg == 4"
    result = grade(suite(tests, "def dubbel(n): return 2 * n"), "def dubbel(n): print(2 * n)")
    (failure,) = failures(result)
    assert failure.transcript[-1].code == "dubbel(2)" and "print" in failure.hints[0].key


@pytest.mark.parametrize(("per", "scores"), [("test", [2, 0, 2]), ("class", [0, 2]), ("file", [0])])
def test_points_go_per_test_class_or_file(suite, grade, per, scores):
    tests = """
        from oef import f
        class TestEen:
            def test_a(self): assert f(1) == 1
            def test_b(self): assert f(2) == 2
        def test_c(): assert f(3) == 3
        """
    yaml = f"suites: [{{file: test_oef.py, per: {per}, points: 2}}]"
    result = grade(suite(dedent(tests), "def f(n): return n", yaml), "def f(n): return n | 1")
    assert [group.score for group in result.groups] == scores
    assert statuses(result) == ["correct", "wrong", "correct"]


@pytest.mark.parametrize(
    ("yaml", "tests", "message"),
    [
        ("suites: [../test_oef.py]", "", "exercise.yaml:1: '../test_oef.py' is no Python file"),
        ("suites: [test_weg.py]", "", "test_weg.py: this file is missing"),
        ("suites: [test_oef.py]", "import oef\ndef test(:", "test_oef.py:2: this is no valid"),
        ("suites: [test_oef.py]", "import oef", "it has no tests"),
        ("suites: [test_oef.py]", "import een, twee", "`module: een`"),
        ("module: mijn oef\nsuites: [test_oef.py]", "", "exercise.yaml:1: 'mijn oef' is no name"),
        ("module: Oef\nsuites: [test_oef.py]", "import oef", "`module: oef`"),
        ("suites: [test_oef.py, test_oef.py]", "", "listed twice"),
    ],
)
def test_a_mistake_is_named(suite, planned, yaml, tests, message):
    with pytest.raises(ExerciseError) as error:
        planned(suite(tests, "", yaml))
    assert message in str(error.value)
