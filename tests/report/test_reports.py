"""What the page and the terminal tell."""

import json
import re
import subprocess
import sys

import pytest
from msgspec.structs import replace

import judge
from judge.feedback.evidence import Evidence
from judge.feedback.failures import failure_of
from judge.feedback.hints.clues import Clues
from judge.feedback.style import style_of
from judge.model.observations import Frame, Observation, Raised, Run
from judge.model.outcomes import Mismatch
from judge.model.plan import Plan, Settings
from judge.model.program import Program
from judge.model.result import Failure, Shown, Submission
from judge.model.scenarios import Case, Scenario, Step
from judge.report import render, story, text
from judge.report.diff import compare
from judge.report.lint import style_remarks
from tests.helpers import ROOT, edited, failures, reference

CHAIN = "def klein(x):\n return x + 1\ndef groot(x):\n return klein(x) * 10\n"
CALLS = [{"run": run} for run in ("groot(1)", "klein(1000000)", "klein(1)")]


def marked(kind, expected, actual):
    sides = {"expected": Shown(kind, expected), "actual": Shown(kind, actual)}
    comparison = compare(Failure(transcript=(), channel="stdout", **sides))
    return tuple(
        "".join(f"«{text}»" if differs else text for text, differs in pieces)
        for pieces in (comparison.expected, comparison.actual)
    )


@pytest.mark.parametrize(
    ("kind", "expected", "actual"),
    [
        ("value", "[1, «120», 3]", "[1, «121», 3]"),
        ("value", "[1, «2, »3]", "[1, 3]"),
        ("value", "«(»1, 2«)»", "«[»1, 2«]»"),
        ("value", "['«A»ppel']", "['«a»ppel']"),
        ("value", "«True»", "«False»"),
        ("value", "[[1, «20»],\n [3,  4]]", "[[1, «21»],\n [3,  4]]"),
        ("text", "een\n«twee\n»drie\n", "een\ndrie\n"),
        ("text", "a b\n", "a b« »\n"),
        ("text", "-«x»\n«-»-", "-«-»\n«x»-"),
        ("exception", "Fout: «g»een kaart", "Fout: «G»een kaart"),
    ],
)
def test_what_differs_is_marked(kind, expected, actual):
    plain = [re.sub("[«»]", "", side) for side in (expected, actual)]
    if kind == "value":
        plain = [" ".join(side.split()) for side in plain]
    assert marked(kind, *plain) == (expected, actual)


def test_invisible_differences_are_shown(attempt):
    result = attempt("def f(): print('a b c')", [{"run": "f()"}], "def f(): print('a\\xa0b c \\n')")
    marks = "".join(re.findall("<mark>(.*?)</mark>", render(result), re.DOTALL))
    assert all(sign in marks for sign in ("\\xa0", "·", "↵"))


def test_the_root_cause_comes_first_in_its_smallest_form_and_once(attempt):
    result = attempt(CHAIN, CALLS, edited(CHAIN, "+ 1", "+ 2"))
    first, second = (told.failure for told in story.causes(result))
    assert (first.transcript[0].code, first.lines_run) == ("klein(1)", (2,))
    assert (second.subject, second.follows) == ("groot", "klein")
    assert render(result).count("1 te hoog") == 1


@pytest.mark.parametrize(("answer", "opens"), [("0", False), ("abs(x) + 1", True)])
def test_an_authors_hint_opens_the_report_only_if_earlier_tests_pass(attempt, answer, opens):
    cases = [{"run": "klein(1000)"}, {"run": "klein(-9)", "hint": "En onder nul?"}]
    result = attempt(CHAIN, cases, edited(CHAIN, "x + 1", f"x * 0 + {answer}"))
    assert ("En onder nul?" in render(result, "text")) == opens


def test_a_traceback_has_the_students_lines_with_recursion_folded(attempt):
    result = attempt(CHAIN, CALLS[:1], edited(CHAIN, "x + 1", "klein(x)"))
    places = story.folded(failures(result)[0].error.traceback)
    assert [place and place.line for place in places] == [4, 2, None]
    assert "RecursionError" in render(result) and "de recursie stopt niet" in render(result)


def test_style_remarks_cost_nothing_and_spare_demanded_names(attempt):
    source = "import os\nfrom math import gcd\ndef f():\n x = 1\n"
    result = attempt("from math import gcd", [{"run": "gcd(4, 6)"}], source)
    found = [(remark.line, remark.message.key) for remark in style_remarks(result)]
    assert result.status == "correct"
    assert found == [(1, "style.UnusedImport"), (4, "style.UnusedVariable")]


@pytest.fixture(scope="module")
def wrong(attempt):
    return attempt(CHAIN, CALLS, edited(CHAIN, "+ 1", "+ 2"))


def test_the_terminal_gets_one_screen(attempt, monkeypatch):
    cases = [{"steps": ["x = 1"] * 12 + [f"f({n})"]} for n in range(12)]
    right, source = "def f(n): print('a\\n' * 50)", "def f(n): print(('b' * 300 + '\\n') * 50)"
    result = attempt(right, cases, source)
    monkeypatch.setenv("NO_COLOR", "1")
    lines = text.render(result, "nl", terminal=True).splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) <= 100


def test_the_terminal_shows_a_long_error_to_its_end(attempt):
    result = attempt(CHAIN, CALLS[:1], edited(CHAIN, "x + 1", "(klein := klein(x))"))
    told = render(result, "text").replace("│", "").split()
    assert failures(result)[0].error.message in " ".join(told)


@pytest.mark.parametrize("how", ["return str(a)", "return [repr(a)]", "print(a)", "{}[a]"])
def test_a_report_holds_no_address_since_that_differs_between_runs(attempt, how):
    right = "def f(): print(1)" if "print" in how else "def f(): return ['a']"
    result = attempt(right, [{"run": "f()"}], f"def f():\n a = object()\n {how}")
    assert "<object object>" in render(result, "json") and " at 0x" not in render(result, "json")


def test_colour_is_for_terminals_that_want_it(wrong, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in text.render(wrong, "nl", terminal=True)
    assert "\x1b" not in text.render(wrong, "nl")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in text.render(wrong, "nl", terminal=True)


@pytest.mark.parametrize("how", ["print(t)", "raise type(t, (Exception,), {})(t)"])
def test_a_students_text_gives_no_orders_to_a_terminal_or_a_log(attempt, how):
    text = "::error::a\\n  ::stop-commands::b\\r\\x1b[2J\\u202e##[error]c"
    source = f"def f():\n t = '{text}'\n {how}"
    for code in (source, f"{source}\nf()"):
        report = render(attempt("def f(): print(1)", [{"run": "f()"}], code), "text")
        assert all(line.isprintable() for line in report.split("\n"))
        assert not re.search(r"(?m)^\s*::|##\[", report)


def test_json_words_every_message(wrong):
    data = json.loads(render(wrong, "json", "en"))
    assert "1 too high" in data["groups"][2]["cases"][0]["failure"]["hints"][0]["text"]


@pytest.mark.parametrize(
    "source",
    [
        "x = '" + "<" * 900_000 + "'",
        "<\n" * 400_000,
        "1 " * 100 + ("\n" + "1 " * 200) * 140,
        ("\U000e0001" * 400 + "\n") * 600,
        "x = " + "a." * 20_000 + "a",
        "x = " + "lambda: " * 900 + "1",
        "'''" + "\\" * 50_001,
    ],
    ids=range(7),
)
def test_a_page_stays_under_a_megabyte(wrong, source):
    noise = Shown("text", "a\U000e0001<b " * 800)
    worst = replace(failures(wrong)[0], actual=noise, expected=Shown("text", "a b " * 1000), line=1)
    case = wrong.groups[0].cases[0]
    many = tuple(replace(case, failure=replace(worst, cause=str(n % 90))) for n in range(2000))
    groups = (replace(wrong.groups[0], cases=many),)
    result = replace(wrong, groups=groups, submission=Submission("<" * 255, "", source))
    assert len(render(result).encode()) < 1_000_000
    assert len(render(result, "text")) < 5000


@pytest.mark.parametrize("line", [-5, 0, 2, 10**18])
@pytest.mark.parametrize("kind", ["NameError", "RecursionError", "IndexError", None])
def test_forged_lines_are_dropped(wrong, line, kind):
    frames = (Frame(line, "klein"),) * 3
    seen = Observation(stopped="time_limit", busy=frames, lines=(line,))
    if kind:
        seen = Observation(raised=Raised(kind, "name 'y' is not defined", (), frames, line))
    mismatch = Mismatch(0, "exception" if kind else "limit", seen)
    evidence = Evidence(Scenario((Step("klein(1)"),)), mismatch, Run(Observation(), (seen,)))
    plan = Plan(Settings("oefening", "Oefening"), ())
    failure = failure_of(Case(()), evidence, Clues(evidence, Program.of(CHAIN), ()), plan)
    assert (failure.line is None) == (line != 2) and set(failure.lines_run) <= {2}
    group = replace(wrong.groups[0], cases=(replace(wrong.groups[0].cases[0], failure=failure),))
    assert all("klein" in render(replace(wrong, groups=(group,)), f) for f in ("html", "text"))


def test_a_correct_file_loads_only_what_it_needs(attempt, tmp_path, exercise, monkeypatch):
    folder = exercise("groups: [{name: a, cases: [run: klein(1)]}]", CHAIN)
    (tmp_path / "a.py").write_text(CHAIN)
    code = "import sys, threading  # so that no fork renders the page\n"
    code += "from judge.cli import run; run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "grade", folder, tmp_path / "a.py"]

    def loaded(*options):
        run = subprocess.run([*command, *options], cwd=ROOT, capture_output=True, check=True)
        return set(run.stdout.splitlines()[-1].decode().split())

    loaded()  # makes the plan
    heavy = {"jinja2", "pygments", "difflib", "judge.feedback.hints"}
    assert not loaded("--format", "json") & {*heavy, "pyflakes", "judge.source.trees"}
    assert not loaded() & heavy
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "cache"))
    loaded()
    for_page = loaded("--html", tmp_path / "a.html")
    assert for_page & {*heavy, "pyflakes"} == {"pyflakes", "jinja2"}
    assert not for_page & {"judge.report.cause_view", "judge.report.failure_view"}
    compiled = list((tmp_path / "cache" / "templates").iterdir())
    assert len(compiled) == 3  # standalone.html, report.html and macros.html


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "import os, re\ndef f(a):\n b = g(a)\n return '{}'.format(re, exit) is 'a'",
            {("UnusedImport", 1), ("UnusedVariable", 3), ("UndefinedName", 3), ("IsLiteral", 4)},
        ),
        (
            "def f():\n print(f'a', {1: 2, 1: 3})\ndef f(): pass",
            {
                ("FStringMissingPlaceholders", 2),
                ("MultiValueRepeatedKeyLiteral", 2),
                ("RedefinedWhileUnused", 3),
            },
        ),
        ("from typing import cast\nfrom a import B\nimport c\ncast('B', 1)", {("UnusedImport", 3)}),
    ],
)
def test_the_findings_of_pyflakes_that_have_words_become_remarks(source, expected):
    remarks = style_of(Submission("a.py", "", source), ())
    assert {(r.message.key.removeprefix("style."), r.line) for r in remarks} == expected


def test_of_two_causes_in_a_group_the_smaller_opens_the_report(grade):
    source = edited(reference("buzzbingo"), "[rij][kolom] = True", "[rij][kolom + 1] = True")
    opening = render(grade("buzzbingo", source), "text")
    assert "IndexError" in opening and "BuzzBingo(1, " in opening


@pytest.mark.parametrize("fork_fails", [False, True])
def test_the_page_of_a_fork_is_the_page_of_the_judge_itself(fork_fails, tmp_path):
    file = ROOT / "reference/buzzbingo/rejected/vergeet_rijen.py"
    code = "import sys; from judge.cli import run; from judge.report import ahead\n"
    code += "ahead._load = lambda: 1 / 0\n" * fork_fails
    code += "run(sys.argv[1:]); print('jinja2' in sys.modules)"
    options = ["grade", "buzzbingo", file, "--quick", "--html", tmp_path / "a.html"]
    run = subprocess.run([sys.executable, "-c", code, *options], cwd=ROOT, capture_output=True)
    rendered_itself = run.stdout.split()[-1] == b"True"
    assert rendered_itself == (fork_fails or sys.platform != "linux")
    expected = render(judge.grade(ROOT / "exercises/buzzbingo", file, quick=True))
    assert (tmp_path / "a.html").read_text("utf-8") == expected
