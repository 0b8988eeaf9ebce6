"""A group holds one bug, and its headline is true of every member."""
# ruff: noqa: E501

import json

import pytest

from benchmarks.made_up_class import with_bug
from judge.classroom.results.grouping import common_mistakes
from judge.classroom.results.headlines import headline
from judge.classroom.results.overview import render_overview
from judge.classroom.results.rows import decode_row, encode_row, row_of
from judge.messages import Translator
from tests.helpers import edited, reference

LEAP_YEARS = {
    "400 vergeten": [
        reference("schrikkeljaar", "rejected/vergeet_400.py"),
        "j = int(input())\nprint(j, 'is', 'geen' if j % 4 or j % 100 == 0 else 'een', 'schrikkeljaar')",
        "n = input()\nw = 'geen'\nif int(n) % 4 == 0:\n    w = 'een'\nif n.endswith('00'):\n    w = 'geen'\nprint(f'{n} is {w} schrikkeljaar')",
        "def f(x):\n    return x % 100 and not x % 4\nx = int(input())\nprint(x, 'is een' if f(x) else 'is geen', 'schrikkeljaar')",
    ],
    "eeuwen vergeten": [
        reference("schrikkeljaar", "rejected/vergeet_eeuwjaren.py"),
        "j = int(input())\nprint(j, 'is', 'geen' if j % 4 else 'een', 'schrikkeljaar')",
        "n = input()\nw = ['een', 'geen', 'geen', 'geen'][int(n) % 4]\nprint(f'{n} is {w} schrikkeljaar')",
        "x = int(input())\nif x % 4 == 0 or x % 400 == 0:\n    print(x, 'is een schrikkeljaar')\nelse:\n    print(x, 'is geen schrikkeljaar')",
    ],
}  # fmt: skip
RIGHT = "def som(rij):\n    return sum(rij)\n"
CASES = [{"run": "som([5, 2])"}, {"run": "som([1, 1, 7])"}, {"run": "som([3, 4, 9, 2])"}]


def students(groups):
    return [[row.student for row in group.rows] for group in groups]


def headlines(groups, result):
    return [headline(group.mistakes, Translator(result, "nl")) for group in groups]


def test_three_bugs_in_one_function_are_three_groups(grade):
    sizes = {"the last fragment is lost": 5, "the cut comes before the letter": 3}
    sizes["an empty fragment follows Z"] = 2
    rows = [
        row_of(grade("blokkentoren", source, staff=True), bug)
        for bug, size in sizes.items()
        for source in list(with_bug(bug).values())[:size]
    ]
    assert students(common_mistakes(rows)) == [[bug] * size for bug, size in sizes.items()]


def test_two_bugs_that_fail_one_property_are_two_groups(grade):
    rows = []
    for bug, sources in LEAP_YEARS.items():
        for source in sources:
            result = grade("schrikkeljaar", source, staff=True)
            rows.append(row_of(result, bug))
    groups = common_mistakes(rows)
    assert students(groups) == [[bug] * 4 for bug in LEAP_YEARS]
    first, second = headlines(groups, result)
    assert "is geen schrikkeljaar` uit in plaats van" in first
    assert "is een schrikkeljaar` uit in plaats van" in second


@pytest.fixture(scope="module")
def sums(attempt):
    """The first two forget to start at zero, and give other answers for it."""
    loop = "def som(rij):\n    t = 1\n    for e in rij:\n        t += e\n    return t\n"
    negated = "def som(rij):\n    t = 1\n    for e in rij:\n        t -= e\n    return -t\n"
    sources = loop, negated, edited(RIGHT, "sum(rij)", "max(rij)")
    return [attempt(RIGHT, CASES, source, staff=True, repairs=True) for source in sources]


def test_one_repair_joins_other_answers_under_a_headline_for_both(sums):
    rows = [row_of(result, name) for result, name in zip(sums, "abc", strict=True)]
    groups = common_mistakes(rows)
    assert students(groups) == [["a", "b"], ["c"]]
    assert headlines(groups, sums[0]) == [
        "`som([5, 2])` geeft een verkeerd resultaat",
        "`som([5, 2])` geeft `5` in plaats van `7`",
    ]
    page = render_overview(rows, title="Klas", report_link=lambda row: None)
    assert '<span class="added">+     t = 0' in page and "2 van de 2" in page


def test_rows_of_the_first_release_get_a_headline_that_holds(sums):
    rows = []
    for result in sums[::2]:
        stored = json.loads(encode_row(row_of(result)))
        (mistake,) = stored["mistakes"]
        mistake["behaviour"] = "coarse"
        del mistake["failing"]
        for added in ("behaviour", "trace", "repair", "faulty_lines"):
            del mistake["failure"][added]
        rows.append(decode_row(json.dumps(stored)))
    groups = common_mistakes(rows)
    assert headlines(groups, sums[0]) == ["`som([5, 2])` geeft een verkeerd resultaat"]
    assert groups[0].repair is None


def test_one_students_line_is_not_in_the_headline_of_all(attempt):
    def summary(*sources):
        rows = [row_of(attempt(RIGHT, CASES, source + RIGHT)) for source in sources]
        page = render_overview(rows, title="Klas", report_link=lambda row: None)
        return page.partition('class="mistake"')[2].partition("</summary>")[0].lower()

    assert "regel 1" in summary("input()\n", "input()\n")
    mixed = summary("input()\n", "x = 1\ninput()\n")
    assert "2 studenten" in mixed and "regel" not in mixed


@pytest.mark.parametrize(
    ("printed", "does"),
    [
        ("BMI 25.4\nnormaal", "`normaal` uit in plaats van `overgewicht`"),
        ("BMI 20.0\nnormaal", "iets anders uit"),
        ("BMI 25.4\nnormaal\novergewicht", "iets anders uit"),
        ("BMI 25.4\novergewicht ", "iets anders uit"),
    ],
)
def test_the_one_wrong_line_of_several_is_quoted(attempt, printed, does):
    right = "print('BMI 25.4')\nprint('overgewicht')\n"
    result = attempt(right, [{"stdin": "70\n1.66\n"}], f"print({printed!r})", staff=True)
    groups = common_mistakes([row_of(result)])
    assert headlines(groups, result) == [f"Het programma schrijft {does}"]


def test_a_student_learns_nothing_of_the_other_scenarios(sums):
    cases = [case for group in sums[0].for_student().groups for case in group.cases]
    assert {case.failure.behaviour for case in cases} == {None}
