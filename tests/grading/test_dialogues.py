"""Dialogues, and fixed chance and time."""

import shutil

import pytest

from judge.errors import ExerciseError
from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.planning.cache import load_plan
from judge.report import render
from tests.helpers import ROOT, edited, failures, statuses

EXAMPLES = ROOT / "examples"
GUESSER = (EXAMPLES / "reference/gedachtelezer/solution.py").read_text("utf-8")
THINKER = (EXAMPLES / "reference/hoger-lager/solution.py").read_text("utf-8")


def example(name):
    return EXAMPLES / "exercises" / name


def first_hint(result):
    return failures(result)[0].hints[0].key


def test_a_failure_is_shown_as_in_a_terminal(grade):
    result = grade(example("hoger-lager"), edited(THINKER, "gok < geheim", "gok > geheim"))
    (step,) = failures(result)[0].transcript
    assert [(each.printed, each.typed) for each in step.terminal] == [
        ("Je gok: ", "50"),
        ("Hoger\nJe gok: ", None),
    ]
    assert (result.status, step.random) == ("wrong", ("37",))
    assert "  Je gok: 50\n  Hoger\n" in render(result, "text")
    assert "Je gok: <kbd>50</kbd>\nHoger" in render(result, "html")


@pytest.mark.parametrize(
    ("source", "status", "key"),
    [
        ("print(50)", "wrong", "dialogue.ended_early"),
        ("input('Klaar? ')", "wrong", "dialogue.no_number"),
        (GUESSER + "input('Nog eens? ')", "wrong", "dialogue.keeps_asking"),
        ("while True:\n try: input('5')\n except: pass", "wrong", "dialogue.wrong"),
        ("input('50' * 60000)", "output_limit", "limit.output_limit"),
    ],
)
def test_each_way_to_go_wrong_is_named(grade, source, status, key):
    result = grade(example("gedachtelezer"), source)
    assert (result.status, first_hint(result)) == (status, key)


def test_a_crash_keeps_the_dialogue_before_it(grade):
    result = grade(example("gedachtelezer"), "int(input('<b>50? '))")
    failure = failures(result)[0]
    assert (failure.error.type, failure.transcript[0].terminal[0].typed) == ("ValueError", "lager")
    assert "<b>50" not in render(result, "html")


def test_saying_every_answer_is_wrong(grade):
    source = edited(THINKER, 'print("Lager")', 'print("Hoger Lager")')
    assert first_hint(grade(example("hoger-lager"), source)) == "dialogue.other_words"


def test_stdin_can_be_read_too(grade):
    ask = "print(gok); antwoord = sys.stdin.readline().strip()"
    source = "import sys\n" + edited(GUESSER, 'antwoord = input(f"Is het {gok}? ")', ask)
    assert grade(example("gedachtelezer"), source).status == "correct"


def test_the_secret_is_in_no_job(sandbox):
    plan = load_plan(find_exercise(example("gedachtelezer")), sandbox)
    assert len({case.scenarios[0].job for case in plan.groups[0].cases}) == 1


def test_a_reference_that_fails_its_dialogue_is_reported(sandbox, tmp_path):
    course = shutil.copytree(EXAMPLES, tmp_path / "course")
    (course / "reference/gedachtelezer/solution.py").write_text("print(50)")
    with pytest.raises(ExerciseError, match="ended early lager"):
        load_plan(find_exercise("gedachtelezer", course), sandbox)


DICE = [{"run": "worp(), worp()", "random": {"between": [1, 6], "gives": [6, 2]}}]
THROW = "from random import *\nimport random as r\ndef worp():\n    return {}\n"


@pytest.mark.parametrize(
    "draw",
    [
        "r.randint(1, 6)",
        "randrange(1, 7)",
        "randrange(6) + 1",
        "choice([6, 5, 4, 3, 2, 1])",
        "int(choice('123456'))",
        "int(random() * 6) + 1",
        "choices(range(1, 7))[0]",
        "sample(range(1, 7), 1)[0]",
        "Random(3).randint(1, 6)",
        "choice(['hop', 'hup']) and randint(1, 6)",
    ],
)
def test_every_way_to_throw_a_die_gives_the_same(attempt, draw):
    written = [DICE[0] | {"returns": (6, 2), "run": "[worp(), worp()]"}]
    assert attempt(THROW.format("randint(1, 6)"), written, THROW.format(draw)).status == "correct"


@pytest.mark.parametrize("draw", ["randrange(1, 6)", "randint(0, 6)"])
def test_a_die_with_other_sides_is_wrong(attempt, draw):
    result = attempt(THROW.format("randint(1, 6)"), DICE, THROW.format(draw))
    assert first_hint(result) == "dialogue.other_options"


@pytest.mark.parametrize(
    "year",
    [
        "date.today().year",
        "datetime.now().year",
        "datetime.today().year",
        "datetime.fromtimestamp(time.time()).year",
        "time.localtime().tm_year",
        "int(time.strftime('%Y'))",
    ],
)
def test_the_clock_is_fixed_for_its_own_case_only(attempt, year):
    source = "from datetime import *\nimport time\ndef jaar():\n    return {}\n"
    cases = [
        {"run": "jaar()", "now": "1999-12-31 23:59", "returns": 1999},
        {"run": "jaar()", "now": "2004-02-29", "returns": 2004},
        {"run": "jaar() > 2020", "returns": True},
    ]
    result = attempt(source.format("date.today().year"), cases, source.format(year))
    assert statuses(result) == ["correct"] * 3


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("now: gisteren", "will not do for `now`"),
        ("random: {gives: [1]}", "say what `random` draws from"),
        ("random: {gives: [7], between: [1, 6]}", "cannot give 7"),
        (f"random: {{gives: [1], between: [1, {2**64}]}}", "18 digits at most"),
        (f"random: {{gives: [1], among: [1, {2**64}]}}", "18 digits at most"),
        ("dialogue: speelt", "needs its function in checks.py"),
        ("growth: n", "use the size `n`"),
        ("sizes: [1, 2]", "needs a `growth` or a `budget`"),
    ],
)
def test_a_mistake_in_the_keys_is_named(exercise, sandbox, keys, complaint):
    folder = exercise(f"groups:\n- name: A\n  cases:\n  - run: f()\n    {keys}\n", "f = int")
    with pytest.raises(ExerciseError, match=complaint):
        load_plan(find_exercise(folder), sandbox)


def test_all_of_it_works_under_webassembly(exercise, wasm):
    yaml = """
        groups:
        - name: A
          cases:
          - {dialogue: speelt, now: 2004-02-29, random: {among: [kop, munt], gives: [munt]}}
    """
    checks = """
        def speelt(terminal):
            terminal.expect("2004-02-29 2004 munt")
            terminal.type(21)
            return terminal.number() == 42
    """
    source = (
        "import random\nfrom datetime import *\n"
        "print(date.today(), datetime.now().year, random.choice(['kop', 'munt']))\n"
        "print(int(input()) * 2)\n"
    )
    with Grader(find_exercise(exercise(yaml, source, checks_py=checks)), wasm) as grader:
        assert grader.grade("a.py", source.encode()).status == "correct"
        assert grader.grade("a.py", source.replace("* 2", "").encode(), quick=True).score == 0
