"""A plain `judge serve`: the contract, and what anybody can send it."""

import hashlib
import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from judge.model.plan import MB
from tests.service.forking import judge
from tests.service.site import RIGHT, WRONG, Site, make_course

SUBMIT = "/api/exercises/dubbel/submissions"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("practice")
    with Site(make_course(folder / "course", leeg="", **{"één & twee?": ""}), folder) as running:
        yield running
    assert "Traceback" not in running.log


def test_an_upload_needs_no_cookie_and_gives_the_json_of_grade(site, tmp_path):
    answer = site.user().post(SUBMIT, files={"file": ("x.py", WRONG)})
    assert answer.status_code == 202
    assert "set-cookie" not in answer.headers
    id = answer.json()["id"]
    assert answer.headers["location"] == f"/api/submissions/{id}"
    assert re.fullmatch("[0-9a-f]{40}", id)
    (tmp_path / "x.py").write_text(WRONG)
    graded = judge("grade", "dubbel", tmp_path / "x.py", "--format", "json", cwd=site.course)
    expected, result = json.loads(graded.stdout), site.user().result(id)
    assert {key: result[key] for key in expected} == expected
    assert (result["status"], result["score"], result["max_score"]) == ("wrong", 1, 3)


def test_500_uploads_from_one_address_are_all_taken_and_graded(site):
    curl = site.user()
    with ThreadPoolExecutor(20) as threads:
        ids = list(threads.map(curl.upload, (f"{RIGHT}# {n}" for n in range(500))))
    for number, id in enumerate(ids):
        result = curl.result(id)
        assert (result["status"], result["submission"]["source"]) == (
            "correct",
            f"{RIGHT}# {number}",
        )


def test_a_browser_finds_its_own_attempts_again_and_no_others(site):
    browser, other = site.user(), site.user()
    pasted = browser.send_form("/exercises/dubbel", {"file": ("", b"")}, code="# é\r\n" + RIGHT)
    id = pasted.headers["location"].rpartition("/")[2]
    assert browser.result(id)["status"] == "correct"
    assert browser.get(f"/submissions/{id}/file").text == "# é\n" + RIGHT
    second = browser.grade(WRONG)["id"]
    for path in ("/exercises/dubbel", "/attempts/dubbel", f"/submissions/{second}"):
        assert id in browser.get(path).text
        seen = other.get(path)
        assert seen.status_code == 200
        assert id not in seen.text


def test_bytes_are_kept_exactly_and_names_stay_text(site):
    user, data = site.user(), RIGHT.replace("\n", " # </textarea><img>\r\n").encode("utf-16")
    id = user.upload(data, name="../map/<img>\u202e=é.py")
    submission = user.result(id)["submission"]
    assert submission["sha256"] == hashlib.sha256(data).hexdigest()
    assert submission["name"] == "<img>=é.py"
    assert "<img>" not in user.get(f"/submissions/{id}").text
    file = user.get(f"/submissions/{id}/file")
    assert file.content == data
    assert file.headers["content-disposition"].startswith("attachment")


def test_an_exercise_can_have_any_name(site):
    user = site.user()
    paths = re.findall(r'href="(/exercises/[^"]+)"', user.get("/").text)
    page = user.get(paths[-1]).text
    assert (
        user.get(re.search(r'<img src="([^"]+)"', page)[1]).headers["content-type"]
        == "image/svg+xml"
    )
    assert user.grade(RIGHT, paths[-1].rpartition("/")[2])["exercise"] == "één & twee?"


@pytest.mark.parametrize("file", ["exercise.yaml", "%2e%2e/%2e%2e/reference/dubbel/solution.py"])
def test_only_what_a_statement_shows_is_served(site, file):
    assert site.user().get(f"/media/dubbel/-/{file}").status_code == 404


MULTIPART = {"content-type": "multipart/form-data; boundary=b"}
CUT_OFF = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.py"\r\n\r\ndef dub'


@pytest.mark.parametrize(
    ("request_", "status", "error"),
    [
        ({}, 422, "no_file"),
        ({"files": {"other": ("a.py", RIGHT)}}, 422, "no_file"),
        ({"json": {"file": RIGHT}}, 422, "no_file"),
        ({"files": [("file", ("a.py", RIGHT)), ("file", ("b.py", WRONG))]}, 400, "one_file"),
        ({"content": CUT_OFF, "headers": MULTIPART}, 400, "bad_form"),
        ({"content": b"--", "headers": {"content-type": "multipart/form-data"}}, 400, "bad_form"),
        ({"files": {"file": ("a.py", b"#" * (MB + 1))}}, 413, "too_large"),
        ({"files": {"file": ("a.py", RIGHT)}, "headers": {"origin": "null"}}, 403, "other_site"),
        ({"files": {"file": ("a.py", RIGHT)}, "headers": {"host": "x.invalid"}}, 421, "wrong_host"),
    ],
)
def test_a_bad_upload_is_refused_and_not_stored(site, request_, status, error):
    before = site.query("SELECT count(*) FROM submissions")
    answer = site.user().post(SUBMIT, **request_)
    assert (answer.status_code, answer.json()["error"]) == (status, error)
    assert site.query("SELECT count(*) FROM submissions") == before


def test_a_huge_upload_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", int(site.port)), timeout=60) as connection:
        head = f"POST {SUBMIT} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {10**10}\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_notebook_may_be_larger_and_an_empty_file_gets_a_result(site):
    user, cell = site.user(), {"cell_type": "code", "source": RIGHT, "outputs": ["x" * 3 * MB]}
    for name in ("a.ipynb", "a.ipynb.json"):
        notebook = user.upload(json.dumps({"cells": [cell], "nbformat": 4}), name=name)
        assert user.result(notebook)["status"] == "correct"
    assert user.grade(b"")["status"] == "compile_error"


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "utf-8"])
def test_pasted_code_is_what_the_box_shows_whatever_it_declares(site, encoding):
    code = f"# -*- coding: {encoding} -*-\ndef dubbel(x):\n    return len('hé') * x\n"
    user = site.user()
    address = user.send_form("/exercises/dubbel", code=code).headers["location"]
    assert user.result(address.rpartition("/")[2])["status"] == "correct"


def test_head_and_a_closing_slash_reach_the_page(site):
    user = site.teacher()
    for path in ("/", "/health", "/teacher/", "/exercises/dubbel/"):
        head, whole = user.head(path), user.get(path)
        assert (head.status_code, head.content, whole.status_code) == (200, b"", 200)
    assert site.user().head("/teacher/").status_code == 401


@pytest.mark.parametrize("name", ["nergens", "..%2Fexercises%2Fdubbel", "%00"])
def test_only_the_exercises_of_the_course_take_uploads(site, name):
    assert site.user().try_upload(RIGHT, name).status_code == 404


def test_one_browser_is_slowed_down_and_gets_its_code_back(site):
    browser = site.user()
    form = {"data": {"csrf": browser.csrf(), "code": RIGHT}, "files": {"file": ("", b"")}}
    answers = [browser.post("/exercises/dubbel", **form) for _ in range(90)]
    assert [answer.status_code for answer in answers[:60]] == [303] * 60
    refused = max(answers, key=lambda answer: answer.status_code)
    assert refused.status_code == 429
    assert int(refused.headers["retry-after"]) > 0
    assert RIGHT in refused.text
    assert site.user().try_upload(RIGHT).status_code == 202


def test_the_teacher_sees_visitors_and_exercises_without_any(site):
    id, teacher = site.user().grade(RIGHT)["id"], site.teacher()
    own = teacher.grade(RIGHT)["id"]
    rows = {row["report"]: name for name, row in teacher.grades().items()}
    assert re.fullmatch(r"Bezoeker \d+", rows[id])
    assert own not in rows
    assert rows[id] in teacher.get("/teacher/progress").text
    assert "Het dubbele" in teacher.get("/teacher/overview/leeg").text
    assert teacher.get("/teacher/grades.xlsx?exercise=leeg").content.startswith(b"PK")
    for path in ("progress?page=0", "students/99999999999", "grades.pdf", "grades.csv?late=%00"):
        assert teacher.get(f"/teacher/{path}").status_code == 422


def test_english_is_remembered(site):
    user = site.user()
    assert "Oefeningen" in user.get("/").text
    user.get("/?lang=en")
    assert "Hand in" in user.get("/exercises/dubbel").text


def test_health_and_metrics(site):
    user = site.user()

    def sample(name):
        families = text_string_to_metric_families(user.get("/metrics").text)
        return sum(one.value for family in families for one in family.samples if one.name == name)

    before = sample("judge_uploads_total")
    user.grade(RIGHT)
    assert sample("judge_uploads_total") == before + 1
    assert sample("judge_workers") == 2
    assert user.get("/health").json()["status"] == "ok"


def test_a_second_site_is_told_what_is_in_use(site, tmp_path):
    same_data = judge("serve", "--port", 0, "--data", site.data, cwd=site.course)
    same_port = judge("serve", "--port", site.port, "--data", tmp_path, cwd=site.course)
    assert (same_data.returncode, same_port.returncode) == (2, 2)
    assert "another `judge serve` uses" in same_data.stderr
    assert f"port {site.port}" in same_port.stderr
