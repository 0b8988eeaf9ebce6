"""What changes a plan's version, and what the first release called the same plans."""

import sys

import pytest
from msgspec import defstruct
from msgspec.structs import asdict, replace

from judge.classroom.batch import journal
from judge.formats.locate import find_exercise
from judge.model.plan import Limits
from judge.model.record import Record
from judge.planning.cache import load_plan
from judge.planning.first_release import first_release_version
from judge.planning.version import version_of
from tests.helpers import ROOT, edited

NATIVE = """
title: Dubbel
prompts: printed
limits: {time: 2}
translations: {en: {Dubbel: Double}}
groups:
  - name: Klein
    cases:
      - {name: Twee, run: dubbel(2), returns: 4, hint: Tel op.}
      - {run: "dubbel([1.5])"}
  - name: Groot
    points: 2
    hidden: true
    cases:
      - {run: dubbel(None), raises: TypeError}
"""
SOLUTION = "def dubbel(x):\n    return 2 * x\n"
TESTED = """
- tab: Dubbel
  testcases:
    - {expression: dubbel(2), return: 4}
    - statement: print(dubbel(0.5))
      stdout: {data: "1.0", config: {tryFloatingPoint: true, applyRounding: true, roundTo: 2}}
"""
PYTHIA = {
    "evaluation/0.in": "2\n",
    "evaluation/0.out": "4\n" + "-" * 60 + "\nfield order sensitive: false\n",
}


@pytest.fixture
def plan_of(sandbox):
    return lambda folder: load_plan(find_exercise(folder), sandbox)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("title: Dubbel", "title: Maal twee"),
        ("title: Dubbel", "title: Dubbel\nlanguage: en"),
        ("title: Dubbel", "# Another line\ntitle: Dubbel"),
        ("Double", "Twice"),
        ("name: Klein", "name: Eerst"),
        ("name: Klein", "name: Klein\n    points: 1.0"),
        ("name: Twee", "name: Even"),
        ("Tel op.", "Vermenigvuldig."),
    ],
)
def test_wording_keeps_the_version(exercise, plan_of, old, new):
    before = plan_of(exercise(NATIVE, SOLUTION))
    after = plan_of(exercise(edited(NATIVE, old, new), SOLUTION, name="andere"))
    assert after.version == before.version


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("points: 2", "points: 3"),
        ("time: 2", "time: 3"),
        ("[1.5]", "[2.5]"),
        ("raises: TypeError", "raises: Exception"),
        ("prompts: printed", "prompts: hidden"),
        ("title: Dubbel", "title: Dubbel\nforbid: [sum]"),
        ("hidden: true", "hidden: false"),
    ],
)
def test_what_decides_changes_the_version(exercise, plan_of, old, new):
    before = plan_of(exercise(NATIVE, SOLUTION))
    assert plan_of(exercise(edited(NATIVE, old, new), SOLUTION)).version != before.version


def test_a_new_field_counts_only_once_it_is_used(exercise, plan_of):
    plan = plan_of(exercise(NATIVE, SOLUTION))
    moved = [(name, object, default) for name, default in reversed(asdict(Limits()).items())]
    later = defstruct("Limits", [("threads", int, 1), *moved], bases=(Record,))

    def versions(**new):
        limits = later(**asdict(plan.settings.limits), **new)
        changed = replace(plan, settings=replace(plan.settings, limits=limits))
        return version_of(changed), first_release_version(changed)

    assert versions()[0] == plan.version
    assert versions()[1] == first_release_version(plan) != ""
    version, released = versions(threads=2)
    assert (version != plan.version, released) == (True, "")


# The digests below were made by the first release itself. Never edit them.


# From Python 3.12 on, `sum` rounds less, so this reference gives other last digits.
WEERSTATION = "686c262c9bfdfd57" if sys.version_info < (3, 12) else "662318ed6aa82c74"


@pytest.mark.parametrize(
    ("name", "released"), [("schrikkeljaar", "669d91d752a01941"), ("weerstation", WEERSTATION)]
)
def test_the_first_release_is_recognised_in_this_course(sandbox, name, released):
    assert load_plan(find_exercise(name, ROOT), sandbox).has_version(released)


@pytest.mark.parametrize(
    ("format", "released", "journal_key"),
    [
        ("native", "2ff35e0d38da7199", "a8befcb139edcd66288a3054c4509064"),
        ("tested", "4a591ce7e12ff2ab", "26a1408cb33201ec3b9550cfd6ca049d"),
        ("pythia", "2acca8e843a52081", "4914c8df72fda4b799fe3e7954981296"),
    ],
)
def test_the_first_release_is_recognised(
    exercise, dodona, plan_of, monkeypatch, format, released, journal_key
):
    if format == "native":
        folder = exercise(NATIVE, SOLUTION)
    elif format == "tested":
        folder = dodona(
            {"evaluation/suite.yaml": TESTED}, handler="tested", test_suite="suite.yaml"
        )
    else:
        folder = dodona(PYTHIA, handler="python", pythia_judge="output")
    plan = plan_of(folder)
    assert plan.first_release_version == released
    monkeypatch.setattr(journal, "__version__", "0.1.0")
    assert journal_key in [key[:16].hex() for key in journal.conditions(plan, confined=True)]
