"""A data folder that the first release made opens whole, and moves to PostgreSQL whole."""

import json
import shutil
from contextlib import closing

import pytest
from sqlalchemy import select

from judge.service.store.database import FILE, Database
from judge.service.store.tables import metadata
from tests.helpers import ROOT
from tests.service.forking import judge
from tests.service.servers import PostgreSQL
from tests.service.site import AN, BRAM, CLASSES, RIGHT, ZOE, Site, eventually

STORED = ROOT / "tests/stored/site-1"
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))
"""What the release itself answered, and the tokens that it made."""


@pytest.fixture
def site(tmp_path):
    site = Site(shutil.copytree(STORED / "course", tmp_path / "course"), tmp_path)
    site.data.mkdir()
    shutil.copy(STORED / FILE, site.data)
    return site


def assert_whole(site):
    teacher = site.user(ANSWERS["secret"])
    eventually(lambda: teacher.get("/teacher/grades.csv").text == ANSWERS["grades"], 30)
    for name, results in ANSWERS["results"].items():
        student = site.user(ANSWERS["tokens"][name])
        for then in results:
            now = student.state(then["id"])
            for key in ("status", "score", "max_score", "received", "late"):
                assert now[key] == then[key]
            assert then["submission"].items() <= now["submission"].items()
            assert len(now["groups"]) == len(then["groups"])
            assert student.get(f"/submissions/{then['id']}/file").text.startswith("def dubbel")
            assert teacher.get(f"/teacher/submissions/{then['id']}").status_code == 200
    assert site.user().send_form("/sign-in", token=ANSWERS["tokens"][BRAM]).status_code == 401
    return teacher


def contents(folder, url=None):
    with closing(Database(folder, url)) as database, database.reading() as connection:
        return {
            table.name: set(map(tuple, connection.execute(select(table))))
            for table in metadata.sorted_tables
        }


def test_it_opens_and_then_moves_to_postgresql(site):
    with PostgreSQL() as server:
        move = "serve", "--data", site.data, "--move", "--database", server.url
        with site:
            teacher = assert_whole(site)
            roster = CLASSES.replace("Bram Claes;r03;5A\n", "")
            teacher.send_form("/teacher/students", files={"file": ("klas.csv", roster)})
            assistant = teacher.add_staff("Aron", "5A")
            teacher.send_form("/teacher/extensions", work="exam:", minutes=5, **{"class": "5B"})
            assert "another `judge serve`" in judge(*move).stderr
        moved = judge(*move)
        assert "with 6 submissions" in moved.stdout, moved.stderr
        assert contents(site.data, server.url) == contents(site.data)
        assert "holds a site already" in judge(*move).stderr
        assert "uses PostgreSQL" in judge("serve", "--data", site.data).stderr
        try:
            site.open("--database", server.url)
            teacher = assert_whole(site)
            # New rows get numbers that are free.
            assert site.user(ANSWERS["tokens"][ZOE]).grade(RIGHT)["score"] == 3
            assert site.user(teacher.add_staff("Bea", "5B")).grades()[ZOE]["score"] == "3"
            assert list(site.user(assistant).grades()) == [AN]
        finally:
            site.__exit__()
    assert "Traceback" not in site.log
