import json

import pytest

from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.messages import phrase_reason
from judge.planning.build import build_plan
from tests.helpers import failures, write_files

LARGEST = "n = int(input())\nprint(max(int(input()) for _ in range(n)))\n"
AGE = 'age = int(input())\nprint("{}" if age < 18 else "{}")\n'
DUTCH = '<LANGUAGE code="nl"><fixed from="child" to="kind" /><fixed from="adult" to="groot" />'


def course(*cases):
    return json.dumps({"infer": "grade", "examples": 40, "groups": [{"name": "g", "cases": cases}]})


def typed(*inputs):
    return course(*({"stdin": text} for text in inputs))


@pytest.fixture
def inferred(sandbox):
    """What was inferred, and the inputs."""

    def inferred(folder):
        plan = build_plan(find_exercise(folder).inferring("grade"), sandbox)
        cases = [case for group in plan.groups for case in group.cases if case.inferred]
        return plan.inferred[0], [each.steps[0].stdin for case in cases for each in case.scenarios]

    return inferred


def test_a_counted_input_is_varied_and_its_failure_shrunk(exercise, grade):
    folder = exercise(typed("3\n4\n2\n9\n"), LARGEST)
    assert grade(folder, "print(max(map(int, open(0).read().split()[1:])))").status == "correct"
    (failure,) = failures(grade(folder, "print(open(0).read().split()[-1])"))
    assert failure.transcript[-1].stdin == "2\n3\n2\n"


def test_arguments_and_files_are_varied(exercise, grade):
    solution = (
        "import sys\nlines = open(sys.argv[1]).read().splitlines()\n"
        "print(sum(int(line.split(';')[1]) for line in lines) * int(sys.argv[2]))\n"
    )
    case = {"arguments": ["a.txt", "7"], "files": {"a.txt": "Jan;12\nAn;9\nBo;15\n"}}
    folder = exercise(course(case), solution)
    assert grade(folder, solution).status == "correct"
    assert grade(folder, solution.replace("int(sys.argv[2])", "7")).status == "wrong"
    assert grade(folder, solution.replace("in lines", "in lines[:3]")).status == "wrong"


def test_a_file_whose_name_is_passed_to_a_function_is_varied(exercise, grade):
    solution = "def total(name):\n    return sum(map(int, open(name)))\n"
    folder = exercise(course({"run": "total('a.txt')"}), solution)
    write_files(folder, {"workdir/a.txt": "4\n12\n7\n"})
    assert grade(folder, solution).status == "correct"
    assert grade(folder, "def total(name):\n    return 23\n").status == "wrong"


def test_input_that_is_left_unread_or_runs_out_is_no_test(exercise, inferred):
    solution = "total = 0\nwhile total < 20:\n    total += int(input())\nprint(total)\n"
    _, inputs = inferred(exercise(typed("9\n3\n8\n", "15\n12\n", "2\n4\n6\n11\n"), solution))
    assert inputs
    for numbers in ([*map(int, text.split())] for text in inputs):
        assert sum(numbers[:-1]) < 20 <= sum(numbers)


def test_bits_stay_bits(exercise, grade):
    cases = "infer: grade\ngroups: [{name: g, cases: [{stdin: '01001'}, {stdin: '11111'}]}]"
    folder = exercise(cases, "print(sum(int(b) << i for i, b in enumerate(input()[::-1])))")
    assert grade(folder, "print(int(input(), 2))").status == "correct"
    assert grade(folder, "print(31 if input() == '11111' else 9)").status == "wrong"


def test_a_start_stays_before_its_end(exercise, inferred):
    solution = (
        "import re\na, b, c, d = map(int, re.findall('[0-9]+', input()))\nprint(abs(c - a))\n"
    )
    examples = ("09:05-09:50\n", "10:45-12:10\n", "08:31-11:31\n", "11:02-11:58\n")
    _, inputs = inferred(exercise(typed(*examples), solution))
    assert len(inputs) > 20
    assert all(len(text) == 12 and text[:5] < text[6:11] for text in inputs)


def test_a_rounding_edge_is_no_test_but_a_written_boundary_is(exercise, grade):
    solution = "x = float(input())\nprint(int(x / 0.1), x > 2)\n"
    folder = exercise(typed("0.25\n", "1.37\n", "2.51\n", "3.99\n"), solution)
    assert grade(folder, solution.replace("/ 0.1", "* 10")).status == "correct"
    solution = "x = float(input())\nprint(round(x * 0.3, 1), x > 2)\n"
    folder = exercise(typed("0.25\n", "1.37\n", "2.51\n", "3.99\n"), solution, name="grens")
    assert grade(folder, solution.replace(">", ">=")).status == "wrong"


def test_a_boundary_that_no_constant_gives_away_is_found(exercise, grade):
    solution = "a, b = int(input()), int(input())\nif a / b >= 110:\n    b = 0\nprint(b)\n"
    folder = exercise(typed("500\n9\n", "9000\n13\n", "2347\n11\n", "700\n17\n"), solution)
    for limit in ("109.7", "110.3"):
        assert grade(folder, solution.replace("110", limit)).status == "wrong"


def test_a_message_that_nobody_was_told_is_not_demanded(exercise, grade):
    solution = "n = int(input())\nprint('Ongeluk!' if n == 13 else 2 * n)\n"
    for name, statement, status in (("a", "Verdubbel.", "correct"), ("b", "13: Ongeluk!", "wrong")):
        folder = exercise(typed("7\n"), solution, name=name, statement_md=f"# Dubbel\n{statement}")
        assert grade(folder, "print(2 * int(input()))").status == status


def older_judge(dodona, solution, settings="", **more):
    out = f"child\nadult\n{'-' * 20}\nblock count: multi\ninput block size: 1\n{settings}"
    files = {"evaluation/0.in": "5\n40\n", "evaluation/0.out": out}
    return dodona(files | {"solution/solution.en.py": solution} | more, handler="python")


def test_each_dialect_gets_the_tests_that_its_own_solution_passes(dodona, sandbox):
    dutch, english = AGE.format("kind", "groot"), AGE.format("child", "adult")
    folder = older_judge(
        dodona, english, f"{DUTCH}</LANGUAGE>", **{"solution/solution.nl.py": dutch}
    )
    disguised = dutch.replace("kind", 'ki" "nd').replace("groot", 'gr" "oot')
    with Grader(find_exercise(folder).inferring("grade"), sandbox) as grader:
        for source in (english, dutch, disguised):
            assert grader.grade("a.py", source.encode()).status == "correct"
            assert grader.grade("a.py", source.replace("<", "<=").encode()).status == "wrong"
    with Grader(find_exercise(folder).inferring("advise"), sandbox) as grader:
        (remark,) = grader.grade("a.py", dutch.replace("<", "<=").encode()).remarks
        assert remark.message.fields["expected"] == "groot"


@pytest.mark.parametrize(
    ("solution", "settings", "why"),
    [
        (AGE.format("child", "grown"), "", "does not pass its examples"),
        ("import random\nrandom.random()\n" + AGE.format("child", "adult"), "", "chance"),
        (
            AGE.format("child", "adult"),
            "<DEFINITION>\ndef customEvaluate(a, b):\n    return True\n</DEFINITION>",
            "check function",
        ),
    ],
)
def test_it_says_why_a_dodona_exercise_gets_nothing(dodona, inferred, solution, settings, why):
    note, inputs = inferred(older_judge(dodona, solution, settings))
    assert inputs == []
    assert why in phrase_reason(note.why_not)
