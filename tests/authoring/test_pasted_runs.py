"""`judge new` from a statement whose example is a program's input and output."""

import pytest

from judge.authoring.scaffold.exercise import adopt
from tests.helpers import write_files

STATEMENT = """
# Hoogste score

Lees een aantal, en dan zoveel scores.

### Invoer:

```
3
12
9
15
```

**Uitvoer:**

    15
"""
SOLUTION = "print(max(int(input()) for _ in range(int(input()))))"


def test_one_pasted_run_gives_a_strong_exercise(tmp_path, grade):
    write_files(tmp_path, {"config.yaml": "", "opgave.md": STATEMENT, "oplossing.py": SOLUTION})
    folder = adopt(tmp_path, "hoogste", tmp_path / "opgave.md", tmp_path / "oplossing.py").folder
    assert "stdout: |\n      15\n" in (folder / "exercise.yaml").read_text()
    assert grade(folder, SOLUTION).status == "correct"
    last = "for _ in range(int(input())):\n    score = input()\nprint(score)"
    assert [case.status for case in grade(folder, last).groups[0].cases] == ["correct", "wrong"]


def adopted(course, statement, config=""):
    write_files(course, {"config.yaml": config, "oplossing.py": SOLUTION})
    (course / "opgave.txt").write_text(statement)
    return adopt(course, "hoogste", course / "opgave.txt", course / "oplossing.py").folder


@pytest.mark.parametrize("indent", ["    ", "\t"])
def test_the_example_needs_no_empty_lines(tmp_path, indent):
    statement = f"Lees scores.\nInvoer:\n{indent}1\n{indent}12\nUitvoer:\n{indent}12\n"
    written = (adopted(tmp_path, statement) / "exercise.yaml").read_text()
    assert written.endswith("stdin: |\n      1\n      12\n    stdout: |\n      12\n")


def test_a_label_inside_a_block_of_code_stays_as_it_is(tmp_path):
    statement = "```\nInvoer:\n    1\n```\n"
    assert (adopted(tmp_path, statement) / "statement.md").read_text() == statement


@pytest.mark.parametrize(
    ("config", "status"), [("", "correct"), ("defaults: {whitespace: exact}", "wrong")]
)
def test_whitespace_that_nobody_sees_costs_nothing_unless_the_course_says_so(
    tmp_path, grade, config, status
):
    folder = adopted(tmp_path, STATEMENT, config)
    padded = "print(max(int(input()) for _ in range(int(input()))), '')\nprint()"
    assert grade(folder, padded).status == status
