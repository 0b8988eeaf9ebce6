"""The database at revision 5, `lti.yaml` and the broker's messages. Never edit a sample."""

import json
import shutil

import msgspec
import pytest

from judge.service.lti.platforms import read_platforms
from judge.service.store.database import FILE
from judge.workers import wire
from tests.helpers import ROOT
from tests.service.site import AN, BRAM, ZOE, Site, eventually

STORED = ROOT / "tests/stored"


def test_a_site_with_a_row_in_every_table_opens_and_explains_what_it_owed(tmp_path):
    stored = STORED / "site-5"
    then = json.loads((stored / "answers.json").read_text("utf-8"))
    site = Site(shutil.copytree(stored / "course", tmp_path / "course"), tmp_path)
    site.data.mkdir()
    shutil.copy(stored / FILE, site.data)
    with site:
        for table, rows in then["rows"].items():
            if table != "unexplained":
                assert site.query(f"SELECT count(*) FROM {table}")[0][0] >= rows, table
        teacher = site.user(then["secret"])
        an, zoe, aron = (site.user(then["tokens"][name]) for name in (AN, ZOE, "Aron"))
        eventually(lambda: teacher.get("/teacher/grades.csv").text == then["grades"], 30)
        for student, which in ((an, "explained"), (zoe, "owed")):
            result = student.result(then[which])
            assert result["groups"][0]["cases"][0]["failure"]["faulty_lines"] == [2]
        assert "Dit klopt alleen voor 2." in an.get(f"/submissions/{then['marked']}").text
        assert "Namen: – → 1,5" in teacher.get("/teacher/mark-log/taak").text
        assert "1/4" in teacher.get("/teacher/regrade/taak").text
        deadlines = {each["name"]: each["deadline"] for each in zoe.get("/api/exercises").json()}
        assert deadlines["dubbel"].startswith("2999-06-01")
        assert list(aron.grades()) == [AN, BRAM]
    assert "Traceback" not in site.log


def test_the_file_of_platforms_opens():
    (platform,) = read_platforms(STORED / "lti-1.yaml")
    assert platform.key == "https://moodle.school.example Xy12ab"
    assert (platform.deployments, platform.courses) == (["7"], {"42": "5A", "057": "5B"})
    assert platform.origins == ["https://moodle.school.example", "https://leren.school.example"]


@pytest.mark.parametrize(
    ("release", "quick", "infer", "student"),
    [("first", False, None, ""), ("second", True, "off", ZOE)],
)
def test_the_brokers_messages_open(release, quick, infer, student):
    stored = json.loads((STORED / f"broker-1/{release}-release.json").read_text("utf-8"))
    job = msgspec.convert(stored["order"], wire.Order).job
    assert job.data.startswith(b"def dubbel")
    assert (job.quick, job.infer, job.recipient.name) == (quick, infer, student)
    result = msgspec.convert(stored["answer"], wire.Answer).graded.result
    assert (result.status, result.score, result.exercise_version) == ("wrong", 0, job.version)
    assert result.groups[0].cases[0].failure.actual.text == "5"
    assert msgspec.convert(stored["refusal"], wire.Answer).refusal == "its course has no exercise"
    assert msgspec.convert(stored["notice"], wire.Notice) == wire.Notice(2, frozenset({"t1"}))
