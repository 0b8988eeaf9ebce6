"""`series.yaml`, and what `judge check`, `judge site` and `judge batch` do with it."""

import json
from datetime import datetime

import pytest
from jsonschema import validate
from openpyxl import load_workbook
from yaml import BaseLoader, load

from judge.authoring.scaffold.schemas import schema
from judge.classroom.results.rows import Outline, Row
from judge.classroom.results.series_totals import series_totals
from judge.errors import ExerciseError
from judge.formats.series import read_series
from judge.model.series import Exam, Lateness, Series
from tests.helpers import judge, write_files
from tests.service.site import RIGHT, make_course

SERIES = """\
series:
  - name: week-1
    title: Lussen
    text: Lees **eerst** dit. <script>kwaad()</script>
    deadline: 2027-01-15
    classes:
      5B: {deadline: 2027-01-18 12:00}
    late: {penalty: 10, per: day}
    exercises: {tweede: 6, dubbel: 4}
  - {name: straks, text: Verrassing, opens: 2999-01-01, exercises: [later]}
  - name: toets
    opens: 2020-01-01 09:00
    deadline: 2020-01-01 11:00
    exam: {attempts: 3}
    exercises: [vraag]
"""


@pytest.fixture
def course(tmp_path):
    make_course(tmp_path / "course", tweede="", later="", vraag="", los="")
    return write_files(tmp_path / "course", {"series.yaml": SERIES})


def test_reading(course):
    week, later, exam = read_series(course)
    assert list(week.weights.items()) == [("tweede", 6), ("dubbel", 4)]
    assert week.window.deadline == datetime.fromisoformat("2027-01-16 00:00+01:00").timestamp()
    assert week.classes["5B"].deadline == week.window.deadline + 60 * 3600
    assert (week.late, week.exam) == (Lateness(10, 86400), None)
    assert (later.title, later.weights, exam.exam) == ("straks", {"later": None}, Exam(3))


def test_the_schema_takes_it():
    data = load(SERIES, BaseLoader)
    data["series"][0] |= {"late": {"penalty": 10}, "exercises": {"dubbel": 4}}
    data["series"][2]["exam"] = True
    validate(data, json.loads(schema("series")))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("[later]", "[latter]", ":10: the course has no exercise 'latter'. Did you mean 'later'"),
        ("[later]", "[dubbel]", ":10: 'dubbel' is already on line 9"),
        ("name: toets", "name: week-1", ":11: the series 'week-1' is already on line 2"),
        ("name: toets", "name: de toets", ":11: 'de toets' will not do as a name"),
        ("2027-01-15", "15/01/2027", ":5: deadline: '15/01/2027' is no date"),
        ("01 11:00", "01 08:00", ":13: the deadline is not after the opening"),
        ("    opens: 2020-01-01 09:00\n", "", ":11: an exam needs both"),
        ("[vraag]", "[vraag]\n    late: {penalty: 1}", ":16: an exam takes no late work"),
        ("penalty: 10", "penalty: 110", ":8: 110 will not do"),
        (SERIES, "", "the key 'series' is missing"),
    ],
)
def test_errors_name_the_line(course, old, new, told):
    write_files(course, {"series.yaml": SERIES.replace(old, new)})
    with pytest.raises(ExerciseError, match=told):
        read_series(course)


def test_check_reads_it(course):
    write_files(course, {"series.yaml": SERIES.replace("[later]", "[latter]")})
    run = judge("check", "--course", course)
    assert run.returncode == 1
    assert "series.yaml:10" in run.stdout


def test_the_static_site_has_the_open_series_and_no_exam(course, tmp_path):
    output = tmp_path / "site"
    run = judge("site", "--course", course, "--output", output)
    assert "part of an exam: vraag" in run.stdout, run.stderr
    assert {page.parent.name for page in output.glob("*/index.html")} == {"dubbel", "tweede", "los"}
    index = (output / "index.html").read_text()
    order = "Lussen", "15 jan 2027", "(5B)", "<strong>eerst", "./tweede", "./dubbel", "./los"
    assert sorted(order, key=index.index) == list(order)
    assert "kwaad" not in index
    assert "Verrassing" not in index


def test_batch_grades_a_series_and_weighs_it(course, tmp_path):
    partly = "def dubbel(x):\n    return 4\n"
    work = {"An/dubbel.py": RIGHT, "An/tweede.py": partly, "Bram/dubbel.py": RIGHT}
    work["Bram/tweede.py"] = "def dubbel(x):\n    return 0\n"
    folder, output = write_files(tmp_path / "klas", work), tmp_path / "uit"
    run = judge("batch", "week-1", folder, "--output", output, "--course", course, "--workers", 1)
    assert run.returncode == 0, run.stderr
    assert (output / "series.csv").read_text().splitlines() == [
        "student,student_id,series,score,max_score",
        "An,,week-1,6,10",
        "Bram,,week-1,4,10",
    ]
    assert load_workbook(output / "grades.xlsx")["Reeksen"]["D2"].value == 6


def test_missing_work_is_a_zero_in_a_total_and_waiting_work_is_not():
    def row(student, exercise, score, flag=""):
        outline = Outline(exercise, "", "", 4, ())
        return Row(student=student, outline=outline, score=score, flag=flag)

    rows = [row("An", "a", 2), row("An", "b", None, "missing")]
    rows += [row("Bo", "a", 2), row("Bo", "b", None)]
    whole = Series(name="heel", title="", weights={"a": 10, "b": None})
    part = Series(name="deel", title="", weights={"a": 1, "c": 1})
    totals = series_totals(rows, [whole, part])
    assert totals[1:] == [["An", "", "heel", 5, 14], ["Bo", "", "heel", None, 14]]


def test_a_dodona_repository_has_series_too(tmp_path):
    config = '{"type": "exercise", "programming_language": "python"}'
    series = "series: [{name: een, exercises: [het dubbele]}]"
    files = {"config.json": config, "description/description.nl.md": "Maal twee."}
    write_files(tmp_path / "reeks" / "het dubbele", {**files, "evaluation/suite.yaml": "[]"})
    write_files(tmp_path, {"series.yaml": series})
    assert read_series(tmp_path)[0].weights == {"het dubbele": None}
