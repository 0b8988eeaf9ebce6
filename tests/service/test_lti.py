"""LTI 1.3, against a platform library that is not ours, on loopback."""

import re
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from tests.helpers import write_files
from tests.service.browsing import inspect
from tests.service.forking import judge
from tests.service.lti_platform import USERS, Platform
from tests.service.site import RIGHT, ROSTER, Site, eventually, make_course

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DUBBEL = {"exercise": "dubbel"}
HALF = "def dubbel(x):\n    return 4\n"
SERIES = """\
series:
  - {name: week, title: Week 1, exercises: {dubbel: 6, tweede: 4}}
  - {name: toets, opens: 2020-01-01, deadline: 2020-01-02, exam: true, exercises: [examen]}
"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lti")
    with Platform() as platform:
        course = make_course(folder / "course", tweede="", examen="", taak="rubric: {Namen: 2}\n")
        write_files(course, {"series.yaml": SERIES, "lti.yaml": platform.yaml})
        with Site(course, folder, "--lti", course / "lti.yaml") as site:
            platform.register(site.url)
            yield SimpleNamespace(site=site, platform=platform)
        platform.shutdown()
    assert "Traceback" not in site.log and "cannot send" not in site.log


def signed_form(school, browser, user, **what):
    page = browser.get(school.platform.link(user, **what), follow_redirects=True).text
    return dict(re.findall(r'name=(\w+) value="(.*?)"', page))


def post(browser, form):
    headers = {"Sec-Fetch-Site": "cross-site"}
    return browser.post("/lti/launch", data=form, headers=headers, follow_redirects=True)


def launch(school, user, **what):
    browser = school.site.user()
    return browser, post(browser, signed_form(school, browser, user, **what))


def sent(school, item, user):
    own = [s for name, s in school.platform.scores if (name, s["userId"]) == (item, user)]
    return [(score["scoreGiven"], score["scoreMaximum"]) for score in own]


def test_the_role_in_the_course_decides(school):
    assert school.site.user().get("/").status_code == 401
    seen = {}
    for user in USERS:
        browser, page = launch(school, user, custom=DUBBEL)
        paths = ("/teacher/progress", "/teacher/platform")
        seen[user] = [page.status_code, *(browser.get(path).status_code for path in paths)]
    assert seen == {
        "an": [200, 403, 403],
        "zoe": [200, 403, 403],
        "tine": [200, 200, 200],
        "aron": [200, 200, 403],
        "elders": [403, 401, 401],
    }
    students = launch(school, "aron")[0].get("/teacher/students").text
    assert "An Peeters" in students and "Zoë &lt;b&gt;De Smet" in students


@pytest.mark.parametrize(
    ("what", "status"),
    [
        ({"course": "43"}, 403),
        ({"seconds": -3600}, 400),
        ({"claims": {"aud": "another tool"}}, 400),
        ({"claims": {"iss": "https://elsewhere.example"}}, 400),
        ({"claims": {f"{LTI}deployment_id": "2"}}, 400),
        ({"claims": {f"{LTI}roles": "Instructor"}}, 400),
    ],
)
def test_a_launch_that_is_not_for_this_site_is_refused(school, what, status):
    browser, page = launch(school, "tine", **what)
    assert (page.status_code, browser.get("/teacher").status_code) == (status, 401)


def test_a_launch_works_once_unchanged_and_in_its_own_browser(school):
    own, other = school.site.user(), school.site.user()
    teachers, students = (signed_form(school, own, user) for user in ("tine", "an"))
    head, claims, _ = teachers["id_token"].split(".")
    forged = f"{head}.{claims}.{students['id_token'].rpartition('.')[2]}"
    assert post(own, teachers | {"id_token": forged}).status_code == 400
    assert post(own, teachers | {"state": students["state"]}).status_code == 400
    assert post(other, teachers).status_code == 403
    assert other.get("/teacher").status_code == 401
    assert [post(own, students).status_code for _ in range(2)] == [200, 400]


def test_only_the_launch_is_open_to_the_platform(school):
    browser, page = launch(school, "an", custom=DUBBEL)
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    policy = page.history[0].headers["content-security-policy"]
    assert policy.endswith(f"frame-ancestors {school.platform.url}")
    for path in ("/lti/enter", "/sign-out"):
        refused = browser.post(path, data={"csrf": browser.csrf()}, headers={"Origin": "null"})
        assert refused.status_code == 403
    assert launch(school, "an", choose=True)[1].status_code == 403


def test_grades_go_back_also_after_the_platform_was_away(school):
    launch(school, "zoe", custom={"series": "week"})
    browser, _ = launch(school, "zoe", custom=DUBBEL)
    school.platform.is_away = True
    browser.grade(HALF)
    teacher = school.site.teacher()
    eventually(lambda: "status 503" in teacher.get("/teacher/platform").text)
    school.platform.is_away = False
    eventually(lambda: sent(school, "dubbel", "zoe") and sent(school, "week", "zoe"))
    browser.grade(RIGHT)
    eventually(lambda: all(len(sent(school, item, "zoe")) == 2 for item in ("dubbel", "week")))
    assert sent(school, "dubbel", "zoe") == [(1, 3), (3, 3)]
    assert sent(school, "week", "zoe") == [(2, 10), (6, 10)]


def test_the_grade_of_an_exam_waits_for_its_release(school):
    launch(school, "an", custom={"series": "toets"})
    browser, _ = launch(school, "an", custom={"exercise": "tweede"})
    id = browser.grade(RIGHT, "tweede")["id"]
    sat = "exercise = 'examen', received = 1577880000"  # at noon on the day of the exam
    school.site.query(f"UPDATE submissions SET {sat} WHERE id = '{id}'")
    school.site.query(
        f"INSERT INTO standings SELECT person, 'examen', 1 FROM submissions WHERE id = '{id}'"
    )
    browser.grade(HALF, "tweede")
    eventually(lambda: (1, 3) in sent(school, "tweede", "an"))
    assert sent(school, "toets", "an") == []
    teacher = school.site.teacher()
    teacher.send_form("/teacher/series/toets/release")
    teacher.send_form("/teacher/platform/grades")
    assert eventually(lambda: sent(school, "toets", "an")) == [(3, 3)]


def test_a_grade_with_a_rubric_waits_for_the_marks(school):
    launch(school, "zoe", custom={"exercise": "tweede"})
    browser, _ = launch(school, "zoe", custom={"exercise": "taak"})
    teacher = school.site.teacher()
    id = browser.grade(RIGHT, "taak")["id"]
    teacher.send_form(f"/teacher/submissions/{id}/marks", **{"points:Namen": "1,5"})
    browser.grade(RIGHT, "tweede")
    eventually(lambda: sent(school, "tweede", "zoe"))
    assert sent(school, "taak", "zoe") == []
    teacher.send_form("/teacher/release-marks/taak")
    assert eventually(lambda: sent(school, "taak", "zoe")) == [(4.5, 5)]


def test_the_class_list_changes_after_a_preview(school):
    student, teacher = launch(school, "an")[0], launch(school, "tine")[0]

    def fetch(**agreed):
        return teacher.send_form("/teacher/platform/class-list", course=1, **agreed)

    def apply(members):
        school.platform.members = members
        preview = fetch().text
        assert fetch(agreed="what it said an hour ago").status_code == 200
        fetch(agreed=re.search(r'name="agreed" value="(\w+)"', preview)[1])
        return re.findall(r"<h2>(.*?)</h2>\n<ul><li>(.*?)</li>", preview)

    assert apply(["tine", "aron", "zoe"])[-1] == (
        "Gaan weg, hun werk blijft bewaard (1)",
        "An Peeters",
    )
    assert student.get("/").status_code == 401
    assert apply(["tine", "aron", "zoe", "elders", "an"]) == [("Komen erbij (1)", "An Peeters")]
    assert student.get("/").status_code == 200


def test_in_a_frame_without_third_party_cookies(school, browser):
    context = browser.new_context()
    page, platform = context.new_page(), school.platform
    blocking = {"enableThirdPartyCookieRestriction": True}
    blocking |= {"disableThirdPartyCookieMetadata": True, "disableThirdPartyCookieHeuristics": True}
    context.new_cdp_session(page).send("Network.setCookieControls", blocking)

    def framed(user, **what):
        page.goto(f"{platform.url}/course?{urlencode({'frame': platform.link(user, **what)})}")
        return page.frame_locator("iframe")

    frame = framed("tine", choose=True)
    frame.get_by_role("button", name="Week 1").click()
    frame.get_by_text("Toegevoegd").wait_for()
    (link,) = platform.links
    assert (link["custom"], link["lineItem"]["scoreMaximum"]) == ({"series": "week"}, 10)
    with context.expect_page() as opened:
        framed("an", custom=link["custom"]).get_by_role("button", name="nieuw venster").click()
    opened.value.get_by_text("An Peeters").wait_for()
    assert opened.value.url.endswith("/?series=week#asked")
    for name, what, last in (("choose", {"choose": True}, "/launch"), ("platform", {}, "/teacher")):
        page.goto(platform.link("tine", **what))
        page.wait_for_url(f"**{last}")
        if name == "platform":
            page.get_by_role("link", name="Leerplatform").click()
        inspect(page, f"lti-{name}")
    context.close()


def test_on_a_roster_only_the_schools_number_links_a_student(tmp_path):
    with Platform() as platform:
        course = write_files(make_course(tmp_path / "c"), {"l": platform.yaml, "r.csv": ROSTER})
        with Site(course, tmp_path, "--lti", course / "l", "--roster", course / "r.csv") as site:
            platform.register(site.url)
            school = SimpleNamespace(site=site, platform=platform)
            assert launch(school, "an")[1].status_code == 403
            _, page = launch(school, "an", claims={f"{LTI}lis": {"person_sourcedid": "R03"}})
            assert "Bram Claes" in page.text
        platform.shutdown()


def test_an_address_without_tls_is_refused(tmp_path):
    urls = "login_url: 'http://x.example', token_url: 'https://x.example', keys_url: ''"
    text = f"platforms:\n  - {{issuer: x, client_id: y, {urls}}}\n"
    course = write_files(make_course(tmp_path), {"lti.yaml": text})
    refused = judge("serve", "--port", 0, "--course", course, "--lti", course / "lti.yaml")
    assert refused.returncode == 2 and "lti.yaml:2: 'http://x.example'" in refused.stderr
