"""Every expectation that a YAML case can have, with solutions that meet it and that miss it."""

from textwrap import indent

import pytest

from judge.errors import ExerciseError
from tests.helpers import failures

CHECKS = "def even(actual):\n    return actual % 2 == 0 or 'Dat is oneven.'"

# A case, the reference, other right solutions, and wrong ones.
KINDS = {
    "returned in a transcript": (
        "|\n  >>> f()\n  3",
        "def f(): return 3",
        ["def f(): print('debug'); return 3"],
        ["def f(): print(3)", "def f(): return '3'", "def f(): return 3.0"],
    ),
    "printed in a transcript": (
        "|\n  >>> f()\n  3\n  <BLANKLINE>",
        "def f(): print('3\\n')",
        ["import sys\ndef f(): sys.stdout.write('3\\n\\n')"],
        ["def f(): return 3", "def f(): print(3)", "def f(): print('3\\n'); return 3"],
    ),
    "a set in a transcript": ("|\n  >>> f()\n  {2, 1}", "f = lambda: {1, 2}", [], ["f = set"]),
    "an object in a transcript": (
        "|\n  >>> P()\n  P!",
        "class P:\n def __repr__(s): return 'P!'",
        ["class P(list):\n def __repr__(s): return 'P!'"],
        ["class P:\n def __str__(s): return 'P!'"],
    ),
    "returns": ("run: f()\nreturns: (1, 0)", "f = lambda: (1, 0)", [], ["f = lambda: [1, 0]"]),
    "returns nothing": ("run: f()\nreturns: null", "f = lambda: None", [], ["f = lambda: 0"]),
    "what the reference does": (
        "run: f(2)",
        "f = lambda n: n * n",
        ["f = (2).__add__"],
        ["f = abs"],
    ),
    "raises": (
        "run: f()\nraises: 'LookupError: weg'",
        "def f(): raise LookupError('weg')",
        ["def f(): raise IndexError('weg')"],
        ["def f(): raise LookupError('Weg')", "def f(): raise OSError('weg')", "f = lambda: 'weg'"],
    ),
    "raises with any message": (
        "run: f()\nraises: ValueError",
        "def f(): int('x')",
        ["def f(): raise ValueError"],
        ["def f(): pass"],
    ),
    "one of": (
        "run: f()\none_of: [1, 2]",
        "f = lambda: 1",
        ["f = lambda: 2"],
        ["f = lambda: True"],
    ),
    "any order": (
        "run: f()\nany_order: true",
        "f = lambda: [1, 2]",
        ["f = lambda: [2, 1]"],
        ["f = lambda: [1, 1]", "f = lambda: {1, 2}"],
    ),
    "tolerance": (
        "run: f()\nreturns: 3.14\ntolerance: 0.01",
        "f = lambda: 3.1415",
        ["f = lambda: 3.135"],
        ["f = lambda: 3.16"],
    ),
    "a check": (
        "run: f()\ncheck: even",
        "f = lambda: 2",
        ["f = lambda: 40"],
        ["f = lambda: 3", "f = lambda: None"],
    ),
    "arguments unchanged": (
        "run: f([2, 1])\nunchanged: true",
        "f = sorted",
        [],
        ["def f(x): x.sort(); return x"],
    ),
    "stdin": (
        "stdin: 21\nstdout: 42",
        "print(int(input()) * 2)",
        [
            "if __name__ == '__main__': print(int(input('Getal: ')) * 2); exit()",
            "print(int(open(0).read()) * 2)",
            "import sys; sys.stdout.buffer.write(b'%d\\n' % (2 * int(sys.stdin.buffer.read())))",
        ],
        ["print(input() * 2)", "import os; os._exit(0)", "print(42); input(); input()", "pass"],
    ),
    "arguments": (
        "arguments: [010, no]",
        "import sys; print(sys.argv[1:])",
        ["print(['010', 'no'])"],
        ["print(['8', 'False'])"],
    ),
    "files": (
        "files: {in/a.txt: abc}\nwrites: {uit.txt: ABC}",
        "open('uit.txt', 'w').write(open('in/a.txt').read().upper())",
        ["f = open('uit.txt', 'w'); f.write('ABC')"],
        ["print('ABC')", "open('uit.txt', 'w').write('abc')"],
    ),
    "files that the reference writes": (
        "run: f()",
        "def f(): open('uit.txt', 'w').write('ABC')",
        [],
        ["def f(): pass"],
    ),
    "exit status and stderr": (
        "stdin: ''\nexit_code: 2\nstderr: fout",
        "import sys; print('fout', file=sys.stderr); sys.exit(2)",
        [],
        ["import sys; print('fout', file=sys.stderr)", "print('fout'); exit(2)"],
    ),
    "a method that leans on the test's variable": (
        "steps: [p = P(), p.f()]",
        "class P:\n x = 1\n def f(self): return self.x",
        [],
        ["class P:\n x = 1\n def f(self): return p.x"],
    ),
}


def one_case(case):
    return f"groups:\n- name: groep\n  cases:\n  - {indent(case, '    ').lstrip()}\n"


@pytest.mark.parametrize("kind", KINDS)
def test_expectation(kind, grade, exercise):
    case, solution, right, wrong = KINDS[kind]
    folder = exercise(one_case(case), solution, checks_py=CHECKS)
    verdicts = {source: grade(folder, source).status for source in [solution, *right, *wrong]}
    assert [source for source in verdicts if verdicts[source] == "correct"] == [solution, *right]


def test_a_check_can_say_why(grade, exercise):
    folder = exercise(one_case("run: f()\ncheck: even"), "f = lambda: 2", checks_py=CHECKS)
    (failure,) = failures(grade(folder, "f = lambda: 3"))
    assert "Dat is oneven." in str(failure.hints)


def answering(exercise, answer):
    """An exercise whose check accepts the reference's 2, and gives `answer` for all else."""
    checks = f"import re\n\ndef keur(actual):\n    return actual == 2 or {answer}\n"
    case = one_case("run: f()\ncheck: keur")
    return exercise(case, "f = lambda: 2", checks_py=checks)


@pytest.mark.parametrize(
    "answer",
    ["re.match('a', 'a')", "1.5", "float('nan')", "1", "(False, 'nee')", "{'correct': 1.5}"],
)
def test_a_check_that_says_neither_yes_nor_no_gives_no_score(answer, grade, exercise, capsys):
    result = grade(answering(exercise, answer), "f = lambda: 4")
    assert (result.status, result.score) == ("internal_error", None)
    assert "checks.py:3: the check `keur(actual)` returned a value" in capsys.readouterr().err


@pytest.mark.parametrize("answer", ["np.equal(actual, 2)", "{'correct': np.equal(actual, 2)}"])
def test_a_check_may_answer_with_a_boolean_of_numpy(answer, grade, exercise):
    checks = f"import numpy as np\n\ndef keur(actual):\n    return {answer}\n"
    case = one_case("run: f()\ncheck: keur")
    folder = exercise(case, "f = lambda: 2", checks_py=checks, config="packages: [numpy]")
    assert [grade(folder, f"f = lambda: {n}").status for n in (2, 3)] == ["correct", "wrong"]


@pytest.mark.parametrize("answer", ["False", "re.match('a', 'b')", "0", "[]", "''"])
def test_a_check_rejects_with_any_false_value(answer, grade, exercise):
    result = grade(answering(exercise, answer), "f = lambda: 4")
    assert (result.status, result.score) == ("wrong", 0)


def test_each_scenario_gets_a_fresh_module_and_folder(grade, exercise):
    solution = """
        import os
        gezien = []
        def f():
            gezien.append(open('data.txt').read())
            open('data.txt', 'w').write('weg')
            open(f'extra{len(os.listdir())}', 'w').close()
            return gezien, len(os.listdir())
    """
    case = "{run: list(f()), returns: [[abc], 2]}"
    folder = exercise(f"groups: [{{name: g, cases: [{case}, {case}]}}]", solution)
    (folder / "workdir").mkdir()
    (folder / "workdir" / "data.txt").write_text("abc")
    source = (folder.parents[1] / "reference/oefening/solution.py").read_text()
    assert grade(folder, source).status == "correct"


def test_the_statements_example_is_a_test(grade, exercise):
    statement = "# Titel\n\n```\n>>> f(2)\n4\n```\n\n```no-test\n>>> f(2)\n5\n```\n"
    folder = exercise("title: Dubbel", "f = lambda n: 2 * n", statement_md=statement)
    assert grade(folder, "f = lambda n: n * n").score == 1
    assert grade(folder, "f = abs").score == 0


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[(text, text) for text in ("no", "010", "1:30", "on", "2026-12-25", "1_000", "0x1F", "~")],
        ("'1'", "1"),
        ("1.0", 1.0),
        ("false", False),
        ("None", None),
        ("[no, 010, 3]", ["no", "010", 3]),
        ("[(0, 2), (1, 1)]", [(0, 2), (1, 1)]),
        ("{(0, 0), (0, 1)}", {(0, 0), (0, 1)}),
        ("{'é': 1.5}", {"é": 1.5}),
    ],
)
def test_yaml_never_retypes_text(written, value, grade, exercise):
    solution = f"f = lambda: {value!r}"
    folder = exercise(one_case(f"run: f()\nreturns: {written}"), solution)
    assert grade(folder, solution).status == "correct"


def unclosed(line, code="f()"):
    """Seven lines, of which this is the fourth."""
    return f"title: t\ngroups:\n- points: 1\n  {line}\n  cases:\n  - run: {code}\n    returns: 1\n"


def bomb():
    rows = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["a0: &a0 x", *rows])


@pytest.mark.parametrize(
    ("yaml", "complaint"),
    [
        (one_case("run: f()\nretruns: 1"), r":5: unknown key 'retruns'. Did you mean 'returns'\?"),
        (one_case("run: f()\nrun: g()"), r":5: the key 'run' is already on line 4"),
        (one_case("run: f()\nhidden: yes"), r":5: expected true or false"),
        (one_case("run: f(\nreturns: 1"), r":4: this is no valid Python"),
        (one_case("run: f()\nreturns: 2"), r"(?s):4: the reference fails.*expected: 2.*: 1"),
        (one_case("|\n  >>> f()\n  1\n  >>> f()\n  2"), r":7: the reference fails"),
        (one_case("run: g()"), r"(?s):4: the reference fails.*NameError"),
        (one_case("steps:\n- f({'a': 1})"), r":5: .*Put the code in quotes"),
        (one_case("f()"), r":4: this case has no steps"),
        (one_case("run: f()\ncheck: even"), r":4: this check needs a file checks.py"),
        (one_case("files: {../x: y}"), r":4: '../x' is no name inside"),
        ("groups:\n- name: g\n  points: 1,5", r":3: expected a number"),
        ("groups:\n- name: g\n  points: -e-3", r":3: expected a number"),
        ("groups:\n- name: g\n  points: -1", r":3: -1 will not do. Give a number from 0 to"),
        ("groups:\n- points: 1", r":2: the key 'name' is missing"),
        ("groups:\n- name: g", r":2: the group 'g' has no case"),
        ("groups:\n\t- name: g", r":2: invalid YAML.*not tabs"),
        (unclosed('name: "g'), r':4: .*the quote " in column 9 is never closed'),
        (unclosed("name: 'g"), r":4: .*the quote ' in column 9 is never closed"),
        (unclosed('name: "g', '"f()"'), r':4: .*the quote " in column 9 is never'),
        (unclosed("name: 'é", "f('a: b')"), r":4: .*the quote ' in column 9 is never"),
        (unclosed('name: "g', r"f(r'\d')"), r':4: .*the quote " in column 9 is never'),
        (unclosed('name: ["a, b]'), r':4: .*the quote " in column 10 is never'),
        (unclosed("name: [[1], [2]"), r":4: .*the bracket \[ in column 9 .* closing \]"),
        (unclosed("name: {a: 1,", "f([1])"), r":4: .*the bracket \{ in column 9 .* closing \}"),
        (unclosed("name: {a: [1}"), r":4: .*the bracket \[ in column 13 is never"),
        ("title: x\ngroups: [", r":2: .*the bracket \[ in column 9 is never"),
        ('title: "x', r':1: .*the quote " in column 8 is never'),
        (unclosed("name: 'Pa's lynx'"), r":4: .*goes on after its closing quote"),
        (unclosed("name: [[1] [2]]"), r":4: invalid YAML: while parsing a flow"),
        ('title: "twee\n  regels"\ngroups:\n\t- name: g', r":4: invalid YAML.*not tabs"),
        ("version: 2", r":1: '2' is not possible"),
        ("title: leeg", r"has no tests"),
        ("title: " + "[" * 100_000, r":1: .*(nested more than|nesting depth)"),
        (bomb(), r":7: holds more than"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_broken_exercise_names_file_line_and_fix(yaml, complaint, grade, exercise):
    with pytest.raises(ExerciseError, match=complaint) as raised:
        grade(exercise(yaml, "def f(): return 1"), "pass")
    assert raised.value.faults[0].file.endswith("exercise.yaml")


@pytest.mark.parametrize(
    ("case", "complaint"),
    [
        ("stdin: #..#", ":4: YAML takes all from the `#`"),
        ("run: f('a #b')", ":4: YAML takes all from the `#`"),
        (">>> f()", ":4: .*Write `.` here"),
        ("stdout: ***", ":4: .*starts with this sign"),
        ("run: f({1: 2})", ":4: .*holds `: `"),
        ("run: f()\n      returns:1", "Put a space after"),
        ("input: 1", "Did you mean 'stdin'"),
        ("expected: 1", "Did you mean 'returns' or 'stdout'"),
        ("f()\ntime: 2", ":5: .*belongs under 'limits'"),
        ("f()\npoints: 2", ":5: .*belongs under 'groups'"),
        ("{run: f(), stdout: 1}", "prints nothing, and returns 1"),
        ("|\n      >>> print('a\\n\\nb')\n      a\n\n      b", "<BLANKLINE>"),
    ],
)
def test_a_slip_in_a_case_gets_its_own_fix(case, complaint, grade, exercise):
    folder = exercise(f"groups:\n- name: g\n  cases:\n    - {case}\n", "def f(): return 1")
    with pytest.raises(ExerciseError, match=complaint):
        grade(folder, "pass")


@pytest.mark.parametrize(
    ("solution", "complaint"), [("input()", "__main__"), ("import hulp", "`packages`")]
)
def test_a_reference_that_does_not_load_gets_its_fix(solution, complaint, grade, exercise):
    with pytest.raises(ExerciseError, match=complaint):
        grade(exercise(one_case("{run: f()}"), solution), "pass")


def test_a_file_with_another_extension_is_pointed_out(grade, exercise):
    folder = exercise(one_case("{run: f()}"), "f = int")
    (solution,) = folder.parent.parent.rglob("solution.py")
    solution.rename(solution.with_name("Solution.py.txt"))
    with pytest.raises(ExerciseError, match=r"Rename Solution\.py\.txt"):
        grade(folder, "pass")


@pytest.mark.parametrize(("pasted", "message"), [("leeg:  ", "leeg:"), ("leeg:", "leeg: ")])
def test_the_reference_settles_spaces_after_a_pasted_message(pasted, message, grade, exercise):
    statement = f"```\n>>> f()\nTraceback (most recent call last):\nValueError: {pasted}\n```"
    solution = f"def f(): raise ValueError({message!r})"
    folder = exercise("title: Oefening", solution, statement_md=statement)
    assert grade(folder, solution).status == "correct"
    assert grade(folder, solution.replace("leeg", "vol")).status != "correct"
