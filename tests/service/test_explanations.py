"""The verdict comes first, and the explanation follows without changing anything else."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from judge.formats.locate import find_exercise
from judge.grading.grader import Grader
from judge.report.json import as_data
from judge.service.queue import dispatch, explanations
from judge.service.store import unexplained
from judge.service.store.unexplained import digest_of, has_more_to_explain
from judge.workers.jobs import RefusedError
from judge.workers.local import LocalPool
from tests.helpers import edited, write_files
from tests.service.browsing import PATIENT, code_box, editor, inspect, open_page, press, write_code
from tests.service.held import HeldSite
from tests.service.site import (
    AN,
    BRAM,
    EXERCISE,
    LOOPING,
    RIGHT,
    ZOE,
    eventually,
    make_course,
)

SLIP = "def dubbel(x):\n    y = 2 * x\n    return y + 1\n"
ON_ITS_WAY, NONE = "is nog onderweg", "is er voor deze poging niet"
EXAM = """\
series:
  - name: examen
    exam: true
    opens: 2000-01-01
    deadline: 2999-01-01
    exercises: [toets]
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("explanations"), wissel="", stuk="", toets="")


@pytest.fixture(scope="module")
def workers(course):
    with closing(LocalPool(str(course), 1)) as pool:
        yield pool


@pytest.fixture
def site(course, workers, tmp_path, monkeypatch):
    monkeypatch.setattr(explanations, "_PAUSE", 0.0)
    monkeypatch.setattr(dispatch, "_PAUSE", 0.1)
    monkeypatch.setattr(dispatch, "_LULL_SECONDS", 0.06)
    monkeypatch.setattr(dispatch, "_SLOW_TO_EXPLAIN_SECONDS", 60)  # a busy machine changes no order
    with HeldSite(course, tmp_path, workers, roster=course / "klas.csv") as site:
        site.staff = site.teacher()
        site.sign_in_links = site.links(site.staff)
        site.an, site.zoe, site.bram = (site.user(site.sign_in_links[n]) for n in (AN, ZOE, BRAM))
        yield site


def hand_in(site, user, source, exercise="dubbel", name="oplossing.py"):
    """Waits for the verdict, without looking at it."""
    id = user.upload(source, exercise, name)
    eventually(lambda: id not in site.inside.dispatcher.tickets)
    return id


def verdict(user, id):
    state = user.state(id, quick=True)
    return state["status"], state["score"], state["explanation"]


def metric(site, name):
    found = re.search(rf"^judge_{re.escape(name)} (\S+)", site.user().get("/metrics").text, re.M)
    return float(found[1]) if found else 0


def settled(site):
    eventually(lambda: not site.inside.dispatcher.explanations.owed)


def test_the_verdict_comes_first_and_then_what_judge_grade_gives(site, course, grade):
    id = hand_in(site, site.an, SLIP)
    first = site.an.state(id, quick=True)
    assert (first["status"], first["score"], first["explanation"]) == ("wrong", 0, "pending")
    failure = first["groups"][0]["cases"][0]["failure"]
    assert (failure["transcript"][0]["code"], failure["faulty_lines"]) == ("dubbel(2)", [])
    assert ON_ITS_WAY in site.an.get(f"/submissions/{id}").text
    assert ON_ITS_WAY in site.staff.get(f"/teacher/submissions/{id}").text
    assert "zonder uitleg: 1" in site.staff.get("/teacher/queue").text
    assert metric(site, "explanations_owed") == 1
    kept = "SELECT * FROM submissions, gradings, standings"
    stored, grades = site.query(kept), site.staff.grades()

    # A program that knows nothing of explanations gets no result until it is whole.
    assert site.an.state(id).keys() == {"id", "exercise", "received", "late", "status"}
    assert site.an.state(id)["status"] == "running"
    with ThreadPoolExecutor() as aside:
        waiting = aside.submit(site.an.state, id, wait=60)
        site.pool.release()
        whole = waiting.result(30)
    expected = as_data(grade(course / "exercises/dubbel", SLIP, repairs=True), "nl")
    assert msgspec.json.decode(msgspec.json.encode(expected)).items() <= whole.items()
    assert whole["groups"][0]["cases"][0]["failure"]["faulty_lines"]
    assert whole["explanation"] == "complete"
    assert ON_ITS_WAY not in site.an.get(f"/submissions/{id}").text
    assert (site.query(kept), site.staff.grades()) == (stored, grades)
    counted = 'results_total{status="wrong"}', 'explanations_total{outcome="complete"}'
    assert [metric(site, name) for name in (*counted, "explanations_owed")] == [1, 1, 0]


def test_a_program_that_waits_gets_an_explanation_that_came_while_it_looked(site, monkeypatch):
    def find_and_then_explain(connection, grading):
        found = find(connection, grading)
        if site.pool.held:
            site.pool.release()
            settled(site)
        return found

    id = hand_in(site, site.an, SLIP)
    site.pool.next_held()
    find = unexplained.find
    monkeypatch.setattr(unexplained, "find", find_and_then_explain)
    state = site.an.state(id, wait=30)
    assert (state["status"], state.get("explanation")) == ("wrong", "complete")


def test_a_file_with_nothing_to_explain_gets_no_second_job(site, course, sandbox):
    sources = [RIGHT, "def", "", "import bestaat_niet\n"]
    for source in sources:
        assert verdict(site.an, hand_in(site, site.an, source))[2] == "complete"
    assert [job.quick for job in site.pool.jobs] == [True] * len(sources)
    with Grader(find_exercise("dubbel", course), sandbox) as grader:
        for source in (*sources, SLIP):
            quick = grader.grade("a.py", source.encode(), staff=True, quick=True)
            full = grader.grade("a.py", source.encode(), staff=True)
            assert has_more_to_explain(quick) == (quick != full)
            assert digest_of(quick) == digest_of(full)


def test_what_is_owed_outlasts_a_restart_and_identical_files_share_it(site):
    ids = [hand_in(site, user, SLIP) for user in (site.an, site.zoe)]
    site.pool.next_held()
    site.stop()
    site.pool.jobs.clear()
    staff = site.open().teacher()
    assert [verdict(staff, id) for id in ids] == [("wrong", 0, "pending")] * 2
    site.pool.release()
    assert [staff.result(id)["explanation"] for id in ids] == ["complete"] * 2
    assert [job.quick for job in site.pool.jobs] == [False]


def _refuse(_):
    raise RefusedError("it has another version")


def _with(**fields):
    return lambda graded: replace(graded, result=replace(graded.result, **fields))


def test_the_first_result_stays_when_the_second_pass_disagrees_or_fails(site):
    for number, (change, tries) in enumerate(
        [
            (_with(status="correct"), 1),
            (_with(score=1.0), 1),
            (_with(status="internal_error", score=None), 3),
            (_refuse, 3),
        ]
    ):
        id = hand_in(site, site.an, f"{SLIP}# {number}\n")
        first = site.an.state(id, quick=True)
        for _ in range(tries):
            site.pool.release(change)
        assert site.an.result(id) == first | {"explanation": "unavailable"}
        page = site.an.get(f"/submissions/{id}").text
        assert (NONE in page, "data-await" in page) == (True, False)
    assert metric(site, 'explanations_total{outcome="fault"}') == 2
    assert site.pool.held == []
    assert "1 student" in site.staff.get("/teacher/overview/dubbel").text


def test_verdicts_go_first_then_what_is_looked_at_then_the_newest(site):
    site.pool.size = 1
    hand_in(site, site.bram, SLIP, name="first.py")
    site.pool.next_held()
    site.pool.holds = lambda job: True
    ids = {}
    for user, name in ((site.an, "old"), (site.an, "read"), (site.an, "new"), (site.zoe, "open")):
        ids[name] = user.upload(SLIP, name=name)
    assert site.pool.release().name == "first.py"
    for _ in range(3):
        assert site.pool.release().quick
    site.bram.upload(RIGHT, name="late")
    assert site.pool.release().quick
    eventually(lambda: len(site.inside.dispatcher.explanations.owed) == 4)
    site.staff.get(f"/teacher/submissions/{ids['read']}")
    site.zoe.get(f"/submissions/{ids['open']}")
    assert [site.pool.release().name for _ in range(5)] == ["late", "open", "read", "new", "old"]


def test_explanations_leave_a_worker_for_verdicts_in_a_rush_or_when_they_are_slow(
    site, monkeypatch
):
    def after_a_while():
        time.sleep(0.25)
        return [job.name for job, _ in site.pool.held]

    monkeypatch.setattr(dispatch, "_LULL_SECONDS", 0.6)
    hand_in(site, site.an, LOOPING, name="slow")
    site.pool.next_held()
    hand_in(site, site.zoe, LOOPING, name="slow too")
    monkeypatch.setattr(dispatch, "_LULL_SECONDS", 0.06)
    assert after_a_while() == ["slow"]
    monkeypatch.setattr(dispatch, "_LULL_SECONDS", 1.5)
    arrived = time.monotonic()
    hand_in(site, site.bram, SLIP, name="fast")
    eventually(lambda: len(site.pool.held) == 2)
    assert time.monotonic() - arrived >= 1.5
    assert after_a_while() == ["slow", "fast"]


def test_a_changed_exercise_ends_the_wait_and_a_regrade_explains_anew(site, course):
    site.pool.size = 1
    hand_in(site, site.bram, SLIP)
    site.pool.next_held()
    site.pool.size = 2
    site.pool.holds = lambda job: job.exercise == "wissel" or not job.quick
    id = site.an.upload(SLIP, "wissel")
    eventually(lambda: len(site.pool.held) == 2)
    site.pool.size = 1
    site.pool.held.reverse()
    assert site.pool.release().quick
    eventually(lambda: id not in site.inside.dispatcher.tickets)
    more_points = edited(EXERCISE, "points: 2", "points: 9")
    write_files(course, {"exercises/wissel/exercise.yaml": more_points})
    site.pool.release()
    assert (site.an.result(id)["max_score"], verdict(site.an, id)[2]) == (3, "unavailable")

    site.staff.send_form("/teacher/regrade/wissel")
    assert site.pool.release().quick
    site.pool.next_held()
    regraded = site.an.state(id)  # it was finished, and does not go back to running
    assert (regraded["max_score"], regraded["explanation"]) == (10, "pending")
    site.pool.release()
    assert site.an.state(id, wait=30)["explanation"] == "complete"
    assert site.query("SELECT count(*) FROM gradings") == [(3,)]


def test_nobody_waits_while_the_exercise_is_broken_and_it_follows_once_mended(site, course):
    id = hand_in(site, site.an, SLIP, "stuk")
    site.pool.next_held()
    write_files(course, {"exercises/stuk/exercise.yaml": "groups: ["})
    site.pool.release(_refuse)
    assert site.an.result(id)["explanation"] == "unavailable"
    write_files(course, {"exercises/stuk/exercise.yaml": EXERCISE})
    site.pool.release()
    settled(site)
    assert verdict(site.an, id) == ("wrong", 0, "complete")


def test_an_exam_tells_nobody_that_there_is_something_to_explain(site, course, request):
    request.addfinalizer((course / "series.yaml").unlink)
    write_files(course, {"series.yaml": EXAM})
    eventually(lambda: site.inside.course.series)
    id = hand_in(site, site.an, SLIP, "toets")
    site.pool.next_held()
    for quick in (True, False):
        state = site.an.state(id, quick=quick, wait=30)
        assert (state["status"], "explanation" in state) == ("withheld", False)
    assert "uitleg" not in site.an.get(f"/submissions/{id}").text
    assert metric(site, "explanations_owed") == site.an.get("/health").json()["explanations"] == 0
    assert verdict(site.staff, id) == ("wrong", 0, "pending")
    site.pool.release()
    settled(site)
    assert "judge_explanations_total{" not in site.user().get("/metrics").text


def test_a_worker_that_ignores_quick_gives_the_same_in_the_end(site):
    site.pool.holds, site.pool.rewrite = lambda job: False, lambda job: replace(job, quick=False)
    whole = site.an.grade(SLIP)
    assert whole["explanation"] == "complete"
    assert whole["groups"][0]["cases"][0]["failure"]["faulty_lines"]


def test_a_worker_of_the_first_release_grades_what_it_can_in_one_pass(site):
    def only_the_old_version(job):
        outline = site.inside.course.assignments["dubbel"].outline
        return job if job.version == outline.first_release_version else replace(job, version="?")

    site.pool.holds, site.pool.rewrite = lambda job: False, only_the_old_version
    whole = site.an.grade(SLIP)
    assert (whole["status"], whole["explanation"]) == ("wrong", "complete")
    assert whole["exercise_version"] == site.inside.course.version_of("dubbel")
    assert [job.quick for job in site.pool.jobs] == [True, False]
    assert site.an.get("/health").json()["status"] == "ok"

    # It does not look for state that leaks between calls, so this one waits for a newer worker.
    id = site.an.upload("gezien = []\ndef dubbel(x):\n    gezien.append(x)\n    return 2 * x\n")
    eventually(lambda: site.inside.dispatcher.refusals)
    assert "score" not in site.an.state(id)
    site.pool.rewrite = lambda job: job
    assert site.an.result(id)["status"] == "correct"


def test_the_class_overview_groups_only_what_is_explained_and_says_so(site):
    hand_in(site, site.an, SLIP)
    site.pool.release()
    hand_in(site, site.zoe, SLIP.replace("y", "z"))
    site.pool.next_held()
    page = site.staff.get("/teacher/overview/dubbel").text
    assert re.search(rf"nog niet meegeteld .*? \(1\)</summary>\s*<ul>\s*<li>{ZOE}<", page)
    assert re.findall('class="count">(.*?)<', page) == ["1 student"]
    assert [site.staff.grades()[ZOE][key] for key in ("score", "note")] == ["0", ""]
    site.pool.release()
    settled(site)
    page = site.staff.get("/teacher/overview/dubbel").text
    assert "nog niet meegeteld" not in page
    assert re.findall('class="count">(.*?)<', page) == ["2 studenten"]


def test_the_page_gets_its_explanation_and_keeps_what_was_opened_and_typed(browser, site):
    page = open_page(browser, site.sign_in_links[AN])
    press(page, "Het dubbele", "link")
    note, trace = page.locator("#explanation"), page.locator(".trace")

    # The second attempt does not wait for the explanation of the first.
    for count, code in enumerate((SLIP.replace("y", "z"), SLIP), 1):
        write_code(page, code)
        press(page, "Indienen")
        expect(page.locator("#attempts .badge")).to_have_text(["Fout"] * count, **PATIENT)
        expect(note).to_contain_text(ON_ITS_WAY)
    expect(page.locator("#spoken")).to_contain_text(ON_ITS_WAY)
    expect(trace).to_have_count(0)
    inspect(page, "explaining")
    page.locator("#first .try summary").click()
    group = page.locator(".group").last
    was_open = group.evaluate("group => group.open")
    group.locator("summary").first.click()
    editor(page).press("Control+End")
    page.keyboard.type("# verder")
    site.pool.release()
    site.pool.release()
    expect(trace).to_have_count(1, **PATIENT)
    expect(note).to_have_count(0)
    expect(page.locator("#spoken")).to_contain_text("De uitleg staat nu in het rapport.")
    expect(page.locator("#first .try")).to_have_js_property("open", True)
    expect(group).to_have_js_property("open", not was_open)
    expect(code_box(page)).to_have_value(SLIP + "# verder")
    expect(editor(page)).to_be_focused()
    inspect(page, "explained")

    # Without scripts, the page does not reload itself under a student who is typing.
    id = hand_in(site, site.an, SLIP.replace("y", "w"))
    cookies = {"cookies": page.context.cookies()}
    address = f"{site.url}/submissions/{id}"
    plain = open_page(browser, address, java_script_enabled=False, storage_state=cookies)
    expect(plain.locator("meta[http-equiv=refresh]")).to_have_count(0)
    expect(code_box(plain)).to_be_visible()
    site.pool.release()
    settled(site)
    press(plain, "Kijk of de uitleg er al is", "link")
    expect(plain.locator(".trace")).to_have_count(1)
    assert page.complaints == []
    for each in (page, plain):
        each.context.close()
