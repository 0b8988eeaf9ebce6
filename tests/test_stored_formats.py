"""Files in version 1 of their format. They are never edited: later releases must read them."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import msgspec
import pytest

import judge
from judge.authoring.check.mutation.exemptions import read_exemptions
from judge.classroom.batch.history import History
from judge.classroom.batch.journal import Journal
from judge.classroom.batch.output import Output
from judge.cli import run
from judge.formats.locate import find_exercise
from judge.formats.native.rubric import read_rubric
from judge.formats.series import read_series
from judge.model.series import Exam, Lateness, Window
from judge.report import FORMATS
from tests.helpers import write_files

STORED = Path(__file__).with_name("stored")
RESULT = (STORED / "result-1.json").read_text("utf-8")
COURSE = STORED / "course-1"
"""An exercise of each kind, a wrong submission for each, and what the commands wrote for those."""
RESULTS = {
    file.stem: json.loads(file.read_text("utf-8")) for file in sorted(COURSE.glob("results/*"))
}


def paths(data, inside=""):
    if isinstance(data, list):
        return {path for item in data for path in paths(item, inside)}
    if not isinstance(data, dict) or inside.endswith(".fields"):
        return {inside}
    return {inside}.union(*(paths(item, f"{inside}.{key}") for key, item in data.items()))


def test_a_stored_result_opens_and_renders():
    page = judge.render(msgspec.json.decode(RESULT, type=judge.Result))
    assert "Verdubbelen" in page and "Tel je op of vermenigvuldig je?" in page


def test_a_stored_exercise_gives_the_same_verdict_with_every_field(grade, exercise):
    stored = json.loads(RESULT)
    folder = exercise((STORED / "exercise-1.yaml").read_text("utf-8"), "dubbel = lambda n: 2 * n")
    now = json.loads(judge.render(grade(folder, stored["submission"]["source"]), "json"))
    assert (now["status"], now["score"], now["max_score"]) == ("wrong", 0, 2.5)
    assert paths(stored) <= paths(now)


def is_within(stored, now):
    """Whether every field is there with the same value. Only the wording of messages may differ."""
    if isinstance(stored, dict):
        skipped = {"text"} if "key" in stored else set()
        return all(is_within(stored[key], now[key]) for key in stored.keys() - skipped)
    if isinstance(stored, list):
        return len(stored) == len(now) and all(map(is_within, stored, now))
    return stored == now


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_of_each_kind_opens_whole(name):
    result = msgspec.convert(RESULTS[name], judge.Result)
    documents = {format: judge.render(result, format) for format in FORMATS}
    assert is_within(RESULTS[name], json.loads(documents["json"]))
    assert result.title in documents["html"]


@pytest.mark.parametrize("name", RESULTS)
def test_an_exercise_of_each_kind_gives_the_same_verdict_with_every_field(name):
    (submission,) = COURSE.glob(f"submissions/{name}*")
    stored = RESULTS[name]
    now = json.loads(judge.render(judge.grade(name, submission, course=COURSE, staff=True), "json"))
    assert is_within({key: stored[key] for key in ("status", "score", "deductions")}, now)
    assert paths(stored) <= paths(now)


def window(opens, deadline):
    return Window(*(datetime.fromisoformat(moment).timestamp() for moment in (opens, deadline)))


def test_the_series_the_rubric_and_the_marked_mutants_open_whole():
    week, exam = read_series(COURSE)
    assert (week.name, week.title, week.text) == ("week-1", "Lussen", "Veel *succes*.")
    assert week.weights == {"som": 2, "zoek": 0.5} and week.late == Lateness(10, 24 * 3600)
    assert week.window == window("2025-01-06 00:00+01", "2025-01-10 17:00+01")
    assert week.classes == {"5B": window("2025-01-07 00:00+01", "2025-01-14 00:00+01")}
    assert (exam.weights, exam.exam) == ({"kassa": None}, Exam(attempts=3))
    assert exam.window == window("2025-06-02 09:00+02", "2025-06-02 12:00+02")
    assert read_rubric(find_exercise("som", COURSE)) == {"Duidelijke namen": 2}
    (mark,) = read_exemptions(find_exercise("som", COURSE))
    assert (mark.function, mark.outside) == ("som", "Een kommagetal mag.")


def test_the_journal_and_the_last_grades_of_a_batch_open_whole(tmp_path):
    output = Output(shutil.copytree(COURSE / "batch", tmp_path / "batch"))
    journal = Journal(output)
    results = [journal.get([key]) for key in journal._places]
    history = History.read(output)
    journal.close()
    output.close()
    assert sorted(result.exercise for result in results) == list(RESULTS)
    for result in results:
        now = json.loads(judge.render(result, "json"))
        assert is_within(RESULTS[result.exercise]["groups"], now["groups"])
    statuses = {each.exercise: each.status for each in history.grades if each.student == "An Proef"}
    assert statuses == {name: result["status"] for name, result in RESULTS.items()}


def test_the_manifest_of_a_site_says_which_pages_are_its_own(tmp_path):
    site = shutil.copytree(COURSE / "site", tmp_path / "site")
    write_files(site, {"som/index.html": "oud", "van-mij.html": ""})
    files = {"config.yaml": "", "exercises/nieuw/exercise.yaml": "title: Nieuw"}
    course = write_files(tmp_path / "course", files)
    assert run(["site", "--course", str(course), "--output", str(site)]) == 0
    assert (site / "van-mij.html").exists() and not (site / "som").exists()
