"""Both languages say everything, and nothing is asked for that the catalogue lacks."""

import pkgutil
import re
from string import Formatter

import pytest

from judge.grading.hints import errors, unreadable
from judge.report import wording
from tests.helpers import ROOT

AREAS = [module.name for module in pkgutil.iter_modules(wording.__path__)]


def gaps(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_gaps(area):
    for key, (dutch, english) in wording.texts(area).items():
        assert dutch and english and gaps(dutch) == gaps(english), key
        assert dutch.count("`") % 2 == english.count("`") % 2 == 0, key


def test_every_key_in_the_code_exists():
    folders = [ROOT / "judge" / part for part in ("grading", "report")]
    files = [
        file for each in folders for kind in ("py", "html") for file in each.rglob(f"*.{kind}")
    ]
    code = "".join(file.read_text("utf-8") for file in files)
    areas = "hint|limit|pitfall|difference|syntax|problem|remark|construct|report|style"
    keys = set(re.findall(rf'"((?:{areas})\.\w+)"', code)) - {"report.css", "report.html"}
    keys |= {f"syntax.{key}" for _, key in (*unreadable._BY_MESSAGE, *unreadable._BY_LINE)}
    assert len(keys) > 150
    assert [k for k in keys if k.partition(".")[2] not in wording.texts(k.partition(".")[0])] == []


def test_every_explanation_gets_its_fields():
    for _, pattern, key in errors._EXPLANATIONS:
        assert gaps(wording.template(f"error.{key}", "nl")) <= set(re.compile(pattern).groupindex)


def test_a_pitfall_asks_since_it_may_be_wrong():
    assert all("?" in text for pair in wording.texts("pitfall").values() for text in pair)
