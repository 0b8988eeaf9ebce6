"""The terminal speaks the course's language, and programs get English."""

import json
import os
import re
import subprocess
import sys

import pytest

import judge as package
from judge.cli import COMMANDS, run
from judge.formats.language import course_language
from tests.helpers import ROOT, judge

BROKEN = "titel: Som"
DUTCH, ENGLISH = "onbekende sleutel 'titel'. Bedoel je 'title'?", "unknown key 'titel'"
SOLUTION = "def dubbel(n):\n    return 2 * n\n"


@pytest.fixture
def said(capsys, monkeypatch, tmp_path):
    """What a command prints when it is typed outside any course."""
    monkeypatch.delenv("JUDGE_LANG")
    monkeypatch.chdir(tmp_path)

    def said(*arguments):
        try:
            run([*map(str, arguments)])
        except SystemExit as stop:
            assert stop.code == (0 if "--help" in arguments else 2)
        return "".join(capsys.readouterr())

    return said


@pytest.mark.parametrize(
    ("config", "flags", "words"),
    [
        ("", [], DUTCH),
        ("language: en", [], ENGLISH),
        ("language: en", ["--lang", "nl"], DUTCH),
        ("language: nl", ["--lang=en"], ENGLISH),
    ],
)
def test_an_error_follows_the_course_or_the_flag(exercise, said, config, flags, words):
    folder = exercise(BROKEN, "", config=config)
    assert words in said("grade", folder, __file__, *flags)
    assert words in said("list", "--course", folder.parents[1], *flags)
    assert "JUDGE_LANG" not in os.environ


def test_the_variable_goes_before_the_course_and_after_the_flag(exercise, said, monkeypatch):
    folder = exercise(BROKEN, "")
    monkeypatch.setenv("JUDGE_LANG", "en")
    assert ENGLISH in said("list", folder)
    assert DUTCH in said("list", folder, "--lang", "nl")
    assert os.environ["JUDGE_LANG"] == "en"


def test_a_program_gets_english_from_a_dutch_course(exercise, said):
    folder = exercise(BROKEN, "")
    listing, _ = json.JSONDecoder().raw_decode(said("list", folder, "--format", "json"))
    assert ENGLISH in listing["exercises"][0]["error"]
    with pytest.raises(package.ExerciseError, match=ENGLISH):
        package.grade(folder, __file__)


def test_workers_speak_it_too_and_one_cached_plan_serves_both_languages(exercise, said):
    cases = "infer: advise\ngroups: [{name: g, cases: [run: dubbel(4)]}]"
    folder = exercise(cases, SOLUTION)
    dutch, english = said("check", folder), said("check", folder, "--lang", "en")
    assert "de opgave ontbreekt" in dutch and "n: een geheel getal" in dutch
    assert dutch.endswith("1 oefening gecontroleerd: 1 fout.\n")
    assert "the statement is missing" in english and "n: a whole number" in english


@pytest.mark.parametrize(
    ("config", "language"),
    [
        ("title: [nooit gesloten\nlanguage: en", "en"),
        ('{"title": "Cursus", "language": "en"}', "en"),
        ("language:\r\n  'en'  # or nl".encode("utf-16"), "en"),
        ("# language: en\ntitle: Mijn language: en", "nl"),
        ("language: klingon", "nl"),
    ],
)
def test_the_language_is_found_in_any_config(exercise, config, language):
    assert course_language(exercise("", "", config=config)) == language


def test_an_editor_explains_the_keys_in_it(said):
    dutch, english = (json.loads(said("schema", *flags)) for flags in ([], ["--lang", "en"]))
    assert dutch["properties"]["limits"]["description"].startswith("Tijd, geheugen")
    assert dutch["properties"]["inputs"]["items"]["description"].startswith("Hoe ver")
    assert english["properties"]["limits"]["description"].startswith("Time, memory")


def test_the_overview_says_what_a_command_does(said):
    assert re.search(r"\n +grade +Beoordeel één bestand.\n", said("--help"))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_in_both_languages(said, command):
    dutch, english = said(command, "--help"), said(command, "--help", "--lang", "en")
    assert dutch.startswith(f"gebruik: judge {command}") and "toon deze uitleg" in dutch
    assert english.startswith(f"usage: judge {command}") and "show this help" in english


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "dit ontbreekt nog: COMMANDO"),
        ("gade", "Bedoel je 'grade'?"),
        ("--lang nl list", "zet het commando vooraan"),
        ("grade som", "dit ontbreekt nog: BESTAND"),
        ("list --fout", "dit hoort hier niet bij: --fout"),
        ("list --course", "na --course moet een waarde komen"),
        ("list --format xml", "'xml' kan niet als --format. Kies uit: text, json."),
        ("check --mutants=ja", "na --mutants komt geen waarde"),
        ("new som --program --kind turtle", "--kind kan niet samen met --program"),
        ("serve --proxy nergens", "'nergens' is geen geldige waarde voor --proxy"),
        ("serve --port x", "--port: geef een geheel getal van 0 tot en met 65535."),
    ],
)
def test_wrong_usage_is_told_in_dutch(said, arguments, complaint):
    assert complaint in said(*arguments.split())


def test_the_system_s_reason_is_told_in_dutch(exercise, said):
    assert "weg.py niet lezen: het bestand of de map" in said("grade", exercise("", ""), "weg.py")


def test_a_correct_file_loads_none_of_it(exercise):
    code = (
        "import sys; from judge import cli, messages; messages.terminal_texts = None; "
        "assert cli.run(sys.argv[1:]) == 0; print(*sys.modules)"
    )
    folder = exercise("groups: [{name: g, cases: [run: dubbel(4)]}]", SOLUTION)
    arguments = ["grade", folder, folder.parents[1] / "reference/oefening/solution.py"]
    assert judge(*arguments).returncode == 0  # plans it
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    assert not {"judge.cli.help", "judge.cli.language"} & {*done.stdout.split()}
