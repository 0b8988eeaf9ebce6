"""`judge strengthen`, with a terminal and without one."""

import ast
import re

import pytest

from judge.authoring.check.exercise import PlannedExercise
from judge.authoring.strengthen.editing import add_input, set_infer
from judge.authoring.strengthen.interview import Interview
from judge.cli import run
from judge.errors import ExerciseError
from judge.formats.locate import find_exercise
from judge.planning.cache import load_plan
from tests.helpers import write_files

YAML = "groups:\n  - name: g\n    cases:\n      - run: top([3, 9, 4])\n      - run: top([12, 5])\n"
STARTS_AT_ZERO = "def top(row):\n    return max([0, *row])\n"
PLAIN = "def top(row):\n    return max(row)\n"


@pytest.fixture
def strengthen(capsys):
    def strengthen(folder, *flags):
        status = run(["strengthen", str(folder), "--lang", "en", *map(str, flags)])
        said = capsys.readouterr()
        return status, said.out + said.err

    return strengthen


def test_a_class_shows_who_is_affected_and_doubts_the_reference(exercise, strengthen, tmp_path):
    folder = exercise(YAML, STARTS_AT_ZERO)
    work = {f"{name}.py": f"{PLAIN}# {name}" for name in ("an", "bo", "cas")}
    work |= {"dirk.py": "def top(row):\n    return max(row[:2])", "els.py": "def top(row): 1"}
    status, said = strengthen(folder, "--submissions", write_files(tmp_path / "klas", work))
    assert status == 0 and "row: a list of" in said
    assert "4 of the 5 students pass" in said and "would not pass (1): dirk." in said
    first = said[said.index("May ") :]
    assert first.startswith("May `top.row` be empty?\n    >>> top([])\n    0\n")
    assert "(3): an, bo, cas." in first.split("\n\n")[0]
    negative = said[said.index("be negative?") :].split("\n\n")[0]
    assert "-" in negative.split("\n")[1] and "Is your solution right?" in negative
    assert said.count("Is your solution right?") == 1
    assert (folder / "exercise.yaml").read_text() == YAML


def test_a_wider_range_is_shown_at_its_far_end(exercise, strengthen):
    cases = "groups: [{name: g, cases: [{run: 'som([-1, 2])'}, {run: 'som([5])'}]}]"
    _, said = strengthen(exercise(cases, "def som(row):\n    return sum(row)\n"))
    assert "catch the one small fault" in said
    shown = re.search(r"be any number from -1 to 1000\?\n +>>> som\((.*)\)", said)[1]
    assert max(ast.literal_eval(shown)) > 25


def test_answers_are_saved_and_then_count(exercise, sandbox, grade, monkeypatch):
    monkeypatch.setenv("JUDGE_LANG", "nl")
    folder = exercise(YAML, STARTS_AT_ZERO)
    location = find_exercise(folder)
    interview = Interview(PlannedExercise(location, sandbox, load_plan(location, sandbox)))
    typed = iter(["misschien", "j", "n", "", "q", "ja"])
    interview.ask_questions(lambda _: next(typed))
    interview.offer_grading(lambda _: next(typed))
    added = "inputs:\n  - top.row may be empty\n  - top.row may not repeat\ninfer: grade\n"
    assert (folder / "exercise.yaml").read_text() == YAML + added
    assert grade(folder, PLAIN).status == "runtime_error"


def test_an_edge_at_which_the_reference_crashes_is_no_question(exercise, strengthen):
    solution = "scores = [int(input()) for _ in range(int(input()))]\nprint(max(scores))"
    _, said = strengthen(
        exercise(r'groups: [{name: g, cases: [{stdin: "3\n12\n9\n15"}]}]', solution)
    )
    assert "only one element?" in said and "be empty?" not in said


@pytest.mark.parametrize("line", ["row may be emty", "rij may be empty"])
def test_a_wrong_answer_changes_nothing(exercise, strengthen, line):
    folder = exercise(YAML, PLAIN)
    status, said = strengthen(folder, "--answer", line)
    assert status == 2 and ("'be empty'" in said or "no visible example has" in said)
    assert (folder / "exercise.yaml").read_text() == YAML


@pytest.mark.parametrize(
    ("cases", "solution", "wrong"),
    [
        ("[{run: 'top([3, 9, 4])'}]", PLAIN, "def top(row): return row[1]"),
        (
            r'[{stdin: "2\n4 7\n9 1\n"}, {stdin: "3\n5 2\n6 6\n1 8\n"}]',
            "print(max(sum(map(int, input().split())) for _ in range(int(input()))))",
            "print([11, 12][int(input()) % 2])",
        ),
    ],
)
def test_the_properties_that_it_writes_run(exercise, strengthen, grade, cases, solution, wrong):
    folder = exercise(f"examples: 20\ngroups: [{{name: g, cases: {cases}}}]", solution)
    assert strengthen(folder, "--properties")[0] == 0
    assert grade(folder, solution).status == "correct"
    groups = grade(folder, wrong).groups
    assert [group.status for group in groups] == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("title: a", "title: a\ninputs:\n  - n may be zero\n"),
        ("inputs:\ntitle: a\n", "inputs:\n  - n may be zero\ntitle: a\n"),
        ("inputs: [x]\ntitle: a\n", "inputs:\n  - x\n  - n may be zero\ntitle: a\n"),
        ("inputs:\n- x # why\n# end\n", "inputs:\n- x # why\n- n may be zero\n# end\n"),
        ("\ufefftitle: é\r\n", "\ufefftitle: é\r\ninputs:\r\n  - n may be zero\r\n"),
    ],
)
def test_an_edit_keeps_the_rest_of_the_file(tmp_path, before, after):
    file = tmp_path / "exercise.yaml"
    file.write_bytes(before.encode())
    add_input(file, "n may be zero")
    assert file.read_bytes() == after.encode()


def test_a_layout_that_cannot_be_edited_is_left_alone(tmp_path):
    file = tmp_path / "exercise.yaml"
    file.write_text("{title: a}")
    with pytest.raises(ExerciseError, match="Add `infer: grade`"):
        set_infer(file, "grade")
    assert file.read_text() == "{title: a}"
