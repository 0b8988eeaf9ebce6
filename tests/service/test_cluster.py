"""Celery workers on a real Redis, and the site on a real PostgreSQL."""

import base64
import csv
import json
import shutil
from contextlib import closing, contextmanager

import msgspec
import pytest
from msgspec.structs import replace

from judge.source.packing import packed
from judge.workers import wire
from judge.workers.cluster import CeleryPool
from judge.workers.jobs import Job, RefusedError
from tests.helpers import edited, write_files
from tests.service.forking import judge
from tests.service.servers import PostgreSQL, Redis
from tests.service.site import AN, EXERCISE, RIGHT, WRONG, Command, Site, eventually

SLOW = "import time\ntime.sleep(0.2)\n"


@pytest.fixture
def broker(tmp_path):
    with Redis(tmp_path) as running:
        yield running


@contextmanager
def worker(broker, course, log):
    command = Command(log, "worker", "--broker", broker.url, "--course", course, "--workers", 1)
    command.name = command.start(r"worker (\S+) is ready")[1]
    try:
        yield command
    finally:
        command.stop()
    assert "wachtwoord" not in command.log


def holds_a_job(broker, node):
    notice = broker.client.get(wire.notice_of(node.name))
    return notice and json.loads(notice)["tickets"]


def test_a_killed_worker_a_restarted_broker_and_a_restarted_database(broker, course, tmp_path):
    with (
        PostgreSQL() as database,
        worker(broker, course, tmp_path / "one.log") as one,
        worker(broker, course, tmp_path / "two.log") as two,
        Site(
            course,
            tmp_path,
            "--broker",
            broker.url,
            "--database",
            database.url,
            "--roster",
            course / "klas.csv",
        ) as site,
    ):
        teacher = site.teacher()
        user = site.user(site.links(teacher)[AN])
        kinds = [(WRONG, "wrong"), (RIGHT, "correct")] * 8
        deserved = {user.upload(SLOW + source): status for source, status in kinds}
        eventually(lambda: holds_a_job(broker, one))
        one.kill()
        eventually(lambda: holds_a_job(broker, two))
        broker.kill()
        deserved[user.upload(WRONG)] = "wrong"
        assert eventually(lambda: not user.get("/health").json()["workers"])
        assert database.query("SELECT count(*) FROM results") < [(15,)]
        broker.start()
        assert {id: user.result(id)["status"] for id in deserved} == deserved

        database.stop()
        assert user.get("/api/exercises").status_code == 503
        database.start()
        last = user.grade(WRONG)
        counts = "SELECT count(*), count(DISTINCT submission), count(result) FROM gradings"
        assert database.query(f"{counts} LEFT JOIN results ON grading = number") == [(18, 18, 18)]
        assert database.query("SELECT count(*) FROM unexplained") == [(0,)]

        # The queries of the teacher's pages, which the other tests run on SQLite.
        write_files(course, {"exercises/dubbel/exercise.yaml": EXERCISE + "deadline: 2999-01-01"})
        assert teacher.grades()[AN]["report"] == last["id"]
        assert teacher.grades(attempt="best")[AN]["score"] == "3"
        assert teacher.send_form("/teacher/regrade/dubbel").status_code == 303
        assert teacher.send_form(f"/teacher/submissions/{last['id']}/regrade").status_code == 303
        pages = "", "/progress", "/queue", "/overview/dubbel", f"/students/{teacher.id_of(AN)}"
        assert {teacher.get(f"/teacher{path}").status_code for path in pages} == {200}
        assert not list(site.data.glob("*.sqlite3"))
    assert "wachtwoord" not in site.log

    # Without the database, it would be an empty site that is open to all, with a new secret.
    for command in (("--port", "0"), ("--new-secret",), ("--backup", tmp_path / "copy")):
        forgot = judge("serve", "--data", site.data, *command, cwd=course)
        assert (forgot.returncode, "JUDGE_DATABASE" in forgot.stderr) == (2, True)


def test_once_a_worker_joins_it_infers_explains_and_takes_projects(broker, course, tmp_path):
    project = {"reken.py": "from hulp import dubbel\n", "hulp.py": RIGHT}
    write_files(course / "reference/project/solution", project)
    write_files(course, {"exercises/project/exercise.yaml": EXERCISE + f"files: {[*project]}"})
    with Site(course, tmp_path, "--broker", broker.url, "--infer", "grade") as site:
        user = site.user()
        id = user.upload(RIGHT)
        eventually(lambda: "waiting for a `judge worker`" in site.log)
        assert (user.state(id)["status"], user.get("/health").json()["waiting"]) == ("queued", 1)
        with worker(broker, course, tmp_path / "one.log"):
            assert user.result(id)["status"] == "correct"
            only_the_examples = "def dubbel(x):\n    return 2 * x if x in (2, 10, 987654) else 0\n"
            inferred = user.grade(only_the_examples)
            assert (inferred["status"], inferred["explanation"]) == ("wrong", "complete")
            results = []
            for helper in (RIGHT, RIGHT.replace("2 * x", "2 * x + 1")):
                files = [(n, text.encode()) for n, text in (project | {"hulp.py": helper}).items()]
                results.append(user.result(user.upload(packed(files), "project", "taak.zip")))
            assert [result["status"] for result in results] == ["correct", "wrong"]
            assert "regel 2 van hulp.py" in user.get(f"/submissions/{results[1]['id']}").text


def test_only_a_worker_with_the_same_version_grades(broker, course, tmp_path, grade):
    stale = shutil.copytree(course, tmp_path / "stale")
    write_files(
        stale, {"exercises/dubbel/exercise.yaml": edited(EXERCISE, "points: 2", "points: 9")}
    )
    version = grade(course / "exercises/dubbel", RIGHT).exercise_version
    job = Job("dubbel", version, "a.py", RIGHT.encode())
    with closing(CeleryPool(broker.url)) as pool, worker(broker, stale, tmp_path / "stale.log"):
        with pytest.raises(RefusedError, match=f"not {version}"):
            pool.submit(job).result(90)
        with worker(broker, course, tmp_path / "fresh.log"):
            eventually(lambda: pool.size == 2)
            futures = [pool.submit(job) for _ in range(6)]
            assert [future.result(90).result.max_score for future in futures] == [3] * 6
            elsewhere = shutil.copytree(course, tmp_path / "elsewhere") / "exercises/dubbel"
            with pytest.raises(RefusedError, match="has no exercise"):
                pool.submit(replace(job, exercise=str(elsewhere))).result(90)

            handed_in = write_files(tmp_path / "klas", {"An.py": RIGHT, "Bram.py": WRONG})
            options = "--output", tmp_path / "out", "--broker", broker.url
            batch = judge("batch", "dubbel", handed_in, *options, cwd=course)
            assert batch.returncode == 0, batch.stderr
            with open(tmp_path / "out/grades.csv", encoding="utf-8") as file:
                assert [row["score"] for row in csv.DictReader(file)] == ["3", "1"]


def test_a_job_is_json_and_is_sent_again_when_it_does_not_arrive(broker, monkeypatch):
    monkeypatch.setattr(wire, "PATIENCE", 1.0)
    broker.client.set(wire.notice_of("deaf"), msgspec.json.encode(wire.Notice(1, frozenset())))
    broker.client.sadd(wire.WORKERS, "deaf")
    job = Job("dubbel", "1", "é.py", b"\xff\0")
    with closing(CeleryPool(broker.url)) as pool:
        future = pool.submit(job)
        for _ in range(2):
            message = json.loads(eventually(lambda: broker.client.rpop(wire.queue_of("deaf"))))
            assert message["content-type"] == "application/json"
            (order,), _, _ = json.loads(base64.b64decode(message["body"]))
            assert msgspec.convert(order, wire.Order).job == job
    assert future.cancelled()


@pytest.mark.parametrize("command", [["worker"], ["serve", "--port", "0", "--data", "data"]])
def test_a_wrong_password_is_told_but_not_shown(broker, course, command):
    run = judge(*command, cwd=course, env={"JUDGE_BROKER": broker.url.replace("wacht", "fout")})
    assert run.returncode == 2
    assert "cannot reach the broker redis://127.0.0.1" in run.stderr
    assert "foutwoord" not in run.stderr
