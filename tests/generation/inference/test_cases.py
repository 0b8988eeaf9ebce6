import json
from textwrap import dedent, indent

import pytest

from judge.classroom.results.overview import render_overview
from judge.classroom.results.rows import row_of
from judge.errors import ExerciseError
from judge.formats.locate import find_exercise
from judge.formats.native.inputs import rule_text
from judge.generation.inference.questions import Inquiry
from judge.messages import phrase_reason
from judge.planning.build import build_plan
from judge.planning.cache import load_plan
from judge.report import FORMATS, render
from judge.workers.jobs import Job
from judge.workers.worker import Worker
from tests.helpers import failures, judge, write_files

PRIME = "def prime(n):\n    return n > 1 and all(n % d for d in range(2, int(n**0.5) + 1))\n"
PRIME_EXAMPLE = ">>> prime(7)\nTrue"
ONLY_SEVEN = "def prime(n):\n    return n == 7\n"
STACK = """
class Stack:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
    def pop(self):
        return self.items.pop()
"""


def written(example, settings="infer: grade", more=""):
    case = indent(dedent(example).strip(), " " * 8)
    return f"{settings}\nexamples: 40\ngroups:\n  - name: g\n    cases:\n      - |\n{case}\n{more}"


def inferred_code(plan):
    cases = [case for group in plan.groups for case in group.cases if case.inferred]
    return [step.code for case in cases for each in case.scenarios for step in each.steps]


def test_one_example_is_enough_and_its_failure_is_shrunk(exercise, grade):
    folder = exercise(written(PRIME_EXAMPLE), PRIME)
    assert grade(folder, PRIME).status == "correct"
    (failure,) = failures(grade(folder, ONLY_SEVEN))
    assert failure.transcript[-1].code == "prime(2)"
    (failure,) = failures(grade(folder, PRIME.replace(" + 1", "")))
    assert failure.transcript[-1].code == "prime(4)"


@pytest.mark.parametrize(
    ("infer", "title"),
    [("grade", "Voorbeeld en vergelijkbare tests"), ("advise", "Voorbeeld uit de opgave")],
)
def test_an_inferred_test_does_not_pass_for_the_statements_example(exercise, grade, infer, title):
    folder = exercise(f"infer: {infer}", PRIME, statement_md=f"```pycon\n{PRIME_EXAMPLE}\n```")
    result = grade(folder, ONLY_SEVEN, staff=True)
    overview = render_overview([row_of(result)], title="", report_link=str)
    for page in (overview, *(render(result, format) for format in FORMATS)):
        assert title in page and page.count("Voorbeeld ") == page.count(title)


def test_advice_keeps_status_score_and_version(exercise, grade, sandbox):
    folder = exercise(written(PRIME_EXAMPLE, ""), PRIME, config="defaults: {infer: advise}")
    result = grade(folder, ONLY_SEVEN)
    assert (result.status, result.score) == ("correct", 1)
    fields = {"input": "prime(2)", "expected": "True", "actual": "False"}
    assert [remark.message.fields for remark in result.remarks] == [fields]
    assert grade(folder, PRIME).remarks == ()
    off = load_plan(find_exercise(folder).inferring("off"), sandbox)
    assert (off.version, off.advice) == (result.exercise_version, ())


def test_the_flag_overrides_the_file_and_reaches_a_worker(exercise, sandbox, tmp_path):
    folder = exercise(written(PRIME_EXAMPLE, "infer: off"), PRIME)
    file = write_files(tmp_path, {"seven.py": ONLY_SEVEN}) / "seven.py"
    assert judge("grade", folder, file).returncode == 0
    assert judge("grade", folder, file, "--infer", "grade").returncode == 1
    version = load_plan(find_exercise(folder).inferring("grade"), sandbox).version
    worker = Worker(None)
    graded = worker.do(Job(str(folder), version, "a.py", ONLY_SEVEN.encode(), infer="grade"))
    worker.close()
    assert graded.result.status == "wrong"


def test_a_dodona_exercise_gets_them_from_its_solution(dodona, sandbox):
    suite = "- tab: t\n  testcases:\n    - expression: prime(7)\n      return: true\n"
    folder = dodona({"evaluation/suite.yaml": suite}, handler="tested", test_suite="suite.yaml")
    (note,) = build_plan(find_exercise(folder).inferring("grade"), sandbox).inferred
    assert phrase_reason(note.why_not) == "there is no solution"
    write_files(folder, {"solution/solution.py": PRIME})
    assert "prime(9)" in inferred_code(
        build_plan(find_exercise(folder).inferring("grade"), sandbox)
    )


def test_a_class_gets_other_sequences_of_its_calls(exercise, grade):
    example = ">>> s = Stack()\n>>> s.push(3)\n>>> s.push(8)\n>>> s.pop()\n8"
    folder = exercise(written(example), STACK)
    assert (
        grade(folder, STACK.replace("pop()\n", "pop() if self.items else 0\n")).status == "correct"
    )
    largest = STACK.replace("self.items.pop()", "max(self.items)")
    (failure,) = failures(grade(folder, largest))
    assert len(failure.transcript) <= 4


@pytest.mark.parametrize(
    ("reference", "example", "right", "wrong"),
    [
        (  # ties
            "def f(text):\n    return max(text.split(), key=len)",
            ">>> f('de kat krabt de krullen van de trap')\n'krullen'",
            "def f(text):\n    return sorted(text.split(), key=len)[-1]",
            "def f(text):\n    return max(text.split(), key=lambda word: word.count('l'))",
        ),
        (  # ties, in a loop
            "def f(xs):\n    best = 0\n    for i, x in enumerate(xs):\n"
            "        if x > xs[best]:\n            best = i\n    return best",
            ">>> f([2, 2, 9, 4])\n2",
            "def f(xs):\n    return max((x, i) for i, x in enumerate(xs))[1]",
            "def f(xs):\n    return len(xs) // 2",
        ),
        (  # the order of a set
            "def f(xs):\n    return list(set(xs))",
            ">>> f([4, 4, 4])\n[4]\n>>> f([20, 20])\n[20]",
            "def f(xs):\n    return sorted(set(xs), reverse=True)",
            "def f(xs):\n    return [4 if xs[0] < 20 else 20]",
        ),
        (  # a plain recursion would take too long
            "import math\ndef f(a, b):\n    return math.comb(a + b, a)",
            ">>> f(2, 3)\n10",
            "def f(a, b):\n    return f(a - 1, b) + f(a, b - 1) if a and b else 1",
            "def f(a, b):\n    return 2 * (a + b)",
        ),
        (  # int against float
            "def f(price):\n    return max(0, price - 10.0)",
            ">>> f(12.5)\n2.5",
            "def f(price):\n    return max(0.0, price - 10)",
            "def f(price):\n    return price - 10",
        ),
        (  # the reference crashes, gives nothing or never ends
            "def f(n):\n    while n == 3:\n        pass\n"
            "    if n > 1 + 1:\n        return 60 // (n - 4)",
            ">>> f(10)\n10",
            "def f(n):\n    return 60 // (n - 4) if n > 4 else -1",
            "def f(n):\n    return n",
        ),
    ],
)
def test_only_what_has_one_answer_is_demanded(exercise, grade, reference, example, right, wrong):
    folder = exercise(written(example), reference)
    assert [grade(folder, source).status for source in (right, wrong)] == ["correct", "wrong"]


def test_each_branch_is_hit_from_both_sides_but_no_sign_is_crossed(exercise, sandbox):
    source = (
        "def f(age):\n    if age < 0:\n        return -1\n    return int(age >= 65) + (age > 11)"
    )
    code = inferred_code(
        build_plan(find_exercise(exercise(written(">>> f(30)\n1"), source)), sandbox)
    )
    assert {"f(11)", "f(12)", "f(64)", "f(65)"} <= set(code)
    assert not {"f(0)", "f(-1)"} & set(code)


def test_an_order_in_the_example_is_no_promise_if_the_reference_ranks(exercise, grade):
    source = "def larger(a, b):\n    return max(a, b)\ndef top(xs):\n    return max(xs)\n"
    folder = exercise(written(">>> larger(3, 7)\n7\n>>> top([1, 2, 3])\n3"), source)
    for old, new in (("max(a, b)", "b"), ("max(xs)", "xs[-1]")):
        assert grade(folder, source.replace(old, new)).status == "wrong"


def test_an_input_on_which_accepted_solutions_disagree_is_left_out(exercise, sandbox):
    location = find_exercise(exercise(written(PRIME_EXAMPLE), PRIME))
    assert "prime(2)" in inferred_code(load_plan(location, sandbox))
    write_files(location.solution.parent, {"accepted/odd.py": PRIME.replace("n > 1", "n > 2")})
    code = inferred_code(load_plan(location, sandbox))
    assert "prime(2)" not in code
    assert "prime(3)" in code


def test_hidden_cases_give_no_values_and_are_never_drawn(exercise, sandbox):
    hidden = "".join(f"      - {{run: prime({n}), hidden: true}}\n" for n in (9, 7919))
    plan = build_plan(find_exercise(exercise(written(PRIME_EXAMPLE, more=hidden), PRIME)), sandbox)
    assert plan.inferred[0].inputs["en"] == ["n: a whole number from 2 to 25"]
    assert "prime(9)" not in inferred_code(plan)


def test_a_step_that_is_not_shown_gives_no_values(exercise, sandbox):
    more = "      - steps: [{run: prime(7919), shown: false}, {run: prime(7)}]\n"
    plan = build_plan(find_exercise(exercise(written(PRIME_EXAMPLE, more=more), PRIME)), sandbox)
    assert plan.inferred[0].inputs["en"] == ["n: a whole number from 2 to 25"]


def test_the_plan_is_the_same_in_every_process(exercise):
    source = "def f(words, ages):\n    return sorted(words) + sorted(ages)"
    folder = exercise(written(">>> f({'aap', 'kat', 'vis'}, {'an': 3, 'bo': 8})[0]\n'aap'"), source)
    file, versions = find_exercise(folder).solution, set()
    for seed in "12":
        env = {"PYTHONHASHSEED": seed, "JUDGE_CACHE": str(folder.parent / f".cache{seed}")}
        result = json.loads(judge("grade", folder, file, "--format", "json", env=env).stdout)
        assert result["groups"][0]["cases"][-1]["generated"] == 40
        versions.add(result["exercise_version"])
    assert len(versions) == 1


def test_what_a_written_property_draws_is_no_example(exercise, sandbox):
    properties = """
        from hypothesis import strategies as st
        from judge.properties import holds

        @holds("large", group="g", examples=9)
        def large(draw, scenario):
            scenario.expect(scenario.prime(draw(st.integers(500, 900))))
    """
    folder = exercise(written(PRIME_EXAMPLE), PRIME, properties_py=properties)
    (note,) = build_plan(find_exercise(folder), sandbox).inferred
    assert note.inputs["en"] == ["n: a whole number from 2 to 25"]


def test_check_says_what_was_inferred_or_why_not(exercise):
    source = f"import random\n{PRIME}def die(n):\n    return random.randint(1, n) > 0\n"
    more = "      - {run: die(6)}\n      - {run: factor(12), one_of: [2, 3]}\n"
    folder = exercise(written(PRIME_EXAMPLE, more=more), source + "def factor(n):\n    return 2\n")
    lines = judge("check", folder).stdout.splitlines()
    assert lines[1].endswith(" scenarios inferred for prime")
    assert lines[2] == "    n: a whole number from 2 to 25"
    assert lines[3].endswith("for die: on other inputs, the reference uses chance or the clock")
    assert lines[4].startswith("  nothing inferred for factor: a check function or `one_of`")
    (checked,) = json.loads(judge("check", folder, "--format", "json").stdout)["exercises"]
    assert [each["name"] for each in checked["inferred"]] == ["prime", "die", "factor"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("n may be emtpy", "Did you mean 'be empty'"),
        ("n is small", "write a parameter and what it may be"),
        ("n from 9 to 1", "smallest number first"),
        ("m may be zero", "no visible example has an input 'm'"),
        ("n may be empty", "which is a whole number from 2 to 25"),
    ],
)
def test_a_wrong_line_gets_its_place_and_a_fix(exercise, sandbox, line, advice):
    folder = exercise(written(PRIME_EXAMPLE, f"infer: grade\ninputs:\n  - {line}"), PRIME)
    with pytest.raises(ExerciseError, match=rf"exercise.yaml:3: .*{advice}"):
        build_plan(find_exercise(folder), sandbox)


def test_questions_have_a_real_input_and_answers_end_them(exercise, sandbox):
    source = "def total(xs):\n    return sum(xs)\n"
    location = find_exercise(exercise(written(">>> total([4, 1, 9])\n14", ""), source))
    inquiry = Inquiry(location, sandbox, build_plan(location, sandbox))
    empty, repeat, *_ = inquiry.questions()
    (step,) = empty.scenario.steps
    assert empty.text("en") == "May `total.xs` be empty?"
    assert (step.code, step.expect.returns.options[0].text) == ("total([])", "0")
    assert rule_text(repeat.no) == "total.xs may not repeat"
    assert "total([])" not in inferred_code(inquiry.plan())
    inquiry.answer(empty.yes)
    inquiry.answer(repeat.no)
    assert "total([])" in inferred_code(inquiry.plan())
    assert not {empty.yes, repeat.yes} & {question.yes for question in inquiry.questions()}
    location.properties.write_text(inquiry.properties_source("nl"))
    assert len(build_plan(location, sandbox).groups[-1].cases[0].scenarios) == 40
