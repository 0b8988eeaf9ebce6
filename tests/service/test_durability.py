"""An upload that was acknowledged gets exactly one result, whatever happens next."""

import os
import resource
import shutil
import signal

from tests.service.forking import judge
from tests.service.site import AN, LOOPING, RIGHT, WRONG, ZOE, Site, eventually

SLOW = "import time\ntime.sleep(0.1)\n"
COUNTS = """SELECT (SELECT count(*) FROM submissions), (SELECT count(*) FROM gradings),
    (SELECT count(*) FROM results)"""


def hand_in(user, count):
    """From each id to the status that it deserves."""
    kinds = [(RIGHT, "correct"), (WRONG, "wrong")] * (count // 2)
    return {user.upload(SLOW + source): status for source, status in kinds}


def test_killed_workers_and_a_killed_server(course, tmp_path):
    with Site(course, tmp_path) as site:
        user = site.user()
        user.grade(RIGHT)
        deserved = hand_in(user, 10)
        eventually(lambda: user.get("/health").json()["running"])
        workers = site.children("judge.workers")
        assert workers
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        deserved |= hand_in(user, 6)
        site.kill()
        assert site.query(COUNTS)[0][2] < 17
        site.open()
        assert {id: user.result(id)["status"] for id in deserved} == deserved
        assert site.query(COUNTS) == [(17, 17, 17)]
        assert site.stop() == 0


def test_a_full_disk_refuses_honestly_and_recovers(course, tmp_path):
    with Site(course, tmp_path) as site:
        user, teacher = site.user(), site.teacher()
        first = user.grade(RIGHT)["id"]
        deserved = hand_in(user, 8)
        # No file of the server can grow any more, which needs no root to bring about.
        limits = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
        refused = user.try_upload(RIGHT)
        assert (refused.status_code, refused.json()["error"]) == (503, "not_stored")
        assert user.get("/health").status_code == 503
        assert user.state(first)["status"] == "correct"
        assert "Is de schijf vol?" in teacher.get("/teacher").text
        eventually(lambda: not user.get("/health").json()["running"])
        assert user.get("/health").json()["waiting"]
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, limits)
        assert {id: user.result(id)["status"] for id in deserved} == deserved
        assert site.query(COUNTS) == [(9, 9, 9)]
        assert user.get("/health").status_code == 200


def test_a_flood_of_loops_does_not_starve_the_class(course, tmp_path):
    with Site(course, tmp_path, "--roster", course / "klas.csv") as site:
        links = site.links(site.teacher())
        flooder, other = site.user(links[ZOE]), site.user(links[AN])
        for _ in range(50):
            flooder.upload(LOOPING)
        assert [other.grade(RIGHT)["status"] for _ in range(3)] == ["correct"] * 3
        assert other.get("/health").json()["waiting"] >= 40


def test_a_backup_of_a_running_site_restores_work_links_and_the_roster(course, tmp_path):
    with Site(course, tmp_path / "old", "--roster", course / "klas.csv") as old:
        link = old.links(old.teacher())[AN]
        id = old.user(link).upload(SLOW + RIGHT)
        backup = "serve", "--data", old.data, "--backup", tmp_path / "copy.sqlite3"
        assert judge(*backup).returncode == 0
        assert "exists already" in judge(*backup).stderr
    new = Site(course, tmp_path / "new")
    new.data.mkdir()
    shutil.copy(tmp_path / "copy.sqlite3", new.data / "judge.sqlite3")
    with new:
        assert new.user(link).result(id)["status"] == "correct"
        assert new.user().try_upload(RIGHT).status_code == 401
        teacher = new.user(old.secret)
        assert judge("serve", "--data", new.data, "--new-secret").returncode == 0
        assert teacher.get("/teacher").status_code == 401
        assert teacher.send_form("/sign-in", token=old.secret).status_code == 401
        assert new.teacher().grades()[AN]["score"] == "3"
