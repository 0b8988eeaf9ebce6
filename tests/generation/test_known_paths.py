"""Programs share the work of shrinking, and each is told what it would be told alone."""

from contextlib import closing

import pytest

from judge.formats.locate import find_exercise
from judge.generation import engine
from judge.grading.grader import Grader
from judge.sandbox import open_sandbox
from tests.helpers import ROOT, edited, failures, reference

BINGO = find_exercise("buzzbingo", ROOT)
MISTAKES = [
    ("rijen + kolommen", "rijen"),
    ("rijen + kolommen", "rijen + kolommen[:-1]"),
    ("rijen + kolommen", "rijen + kolommen[:2]"),
    ("rijen + kolommen", "rijen[:]"),
]
SOURCES = [edited(reference("buzzbingo"), *mistake).encode() for mistake in MISTAKES]


@pytest.fixture
def new_grader():
    with closing(open_sandbox()) as sandbox:
        yield lambda: Grader(BINGO, sandbox, repairs=False)


def test_the_order_of_a_class_changes_no_result(new_grader):
    alone = []
    for source in SOURCES:
        with new_grader() as grader:
            alone.append(grader.grade("a.py", source))
    with new_grader() as grader:
        assert [grader.grade("a.py", source) for source in SOURCES] == alone
    assert len({str(failures(result)) for result in alone}) > 2


def test_the_same_mistake_is_shrunk_once(new_grader, monkeypatch):
    shrunk, shrink = [], engine.shrink
    monkeypatch.setattr(engine, "shrink", lambda *given: shrunk.append(shrink(*given)))
    with new_grader() as grader:
        grader.grade("a.py", SOURCES[0])
        grader.grade("b.py", SOURCES[-1])
    assert len(shrunk) == 1
