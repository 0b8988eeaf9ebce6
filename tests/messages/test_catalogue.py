"""Both languages say everything, and nothing is asked for that the catalogue lacks."""

import ast
import re
import tomllib
from typing import get_args

import pytest

from judge import messages as wording
from judge.feedback.hints import errors, unreadable
from judge.messages.catalogue import fields_of as gaps
from judge.model.result import Status
from tests.helpers import ROOT

AREAS = list(wording.texts("en"))
KEY = rf"(?:{'|'.join(AREAS)})\.\w+"
FILE_TYPES = ("css", "html", "js", "json", "xml", "py", "toml", "yaml")


def as_written(language):
    return tomllib.loads((ROOT / f"judge/messages/{language}.toml").read_text("utf-8"))


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_gaps(area):
    dutch, english = as_written("nl")[area], as_written("en")[area]
    assert list(dutch) == list(english)
    for key in english:
        assert dutch[key] and english[key] and gaps(dutch[key]) == gaps(english[key]), key
        assert dutch[key].count("`") % 2 == english[key].count("`") % 2 == 0, key


def is_in_catalogue(key):
    area, _, name = key.partition(".")
    return name in wording.texts("en")[area]


def test_every_key_in_the_code_exists():
    files = [file for kind in ("py", "html") for file in (ROOT / "judge").rglob(f"*.{kind}")]
    code = "".join(file.read_text("utf-8") for file in files)
    keys = {key for _, key in re.findall(rf"""(["'])({KEY})\1""", code)}
    keys = {key for key in keys if key.rpartition(".")[2] not in FILE_TYPES}
    keys |= {f"syntax.{key}" for _, key in (*unreadable._BY_MESSAGE, *unreadable._BY_LINE)}
    keys |= {f"status.{status}" for status in (*get_args(Status), "not_run")}
    assert {key.partition(".")[0] for key in keys} >= {"hint", "report", "service", "classroom"}
    assert sorted(key for key in keys if not is_in_catalogue(key)) == []


def worded_calls(calls):
    """Each call that words a written key: its place, the key, and the fields that it gives."""
    for file, _, node in calls:
        match node:
            case ast.Call(ast.Name("hint" | "say"), [ast.Constant(str(key)), *_], keywords):
                fields = {keyword.arg for keyword in keywords}
            case ast.Call(ast.Name("Message"), [ast.Constant(str(key)), ast.Dict(names)]):
                fields = {name and name.value for name in names}
            case ast.Call(ast.Name("Message"), [ast.Constant(str(key))], []):
                fields = set()
            case _:
                continue
        if re.fullmatch(KEY, key) and None not in fields:  # None stands for `**fields`
            yield f"{file}:{node.lineno}", key, fields


def test_every_message_is_given_the_fields_that_its_text_needs(calls):
    calls = [call for call in worded_calls(calls) if call[1] != "hint.author"]
    assert len(calls) > 150
    for place, key, fields in calls:
        assert gaps(wording.template(key, "nl")) <= fields, f"{key} at {place}"


def test_every_explanation_gets_its_fields():
    for _, pattern, key in errors._EXPLANATIONS:
        assert gaps(wording.template(f"error.{key}", "nl")) <= set(re.compile(pattern).groupindex)


def test_a_pitfall_asks_since_it_may_be_wrong():
    for language in ("nl", "en"):
        assert all("?" in text for text in wording.texts(language)["pitfall"].values())
