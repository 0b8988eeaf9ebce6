"""Behind a proxy that does TLS and single sign-on. The tests play the proxy."""

import re

import httpx

from tests.service.site import AN, RIGHT, ROSTER, Site

HEADER = "X-Remote-User"


def test_a_header_names_the_user(course, tmp_path):
    with Site(course, tmp_path, "--user-header", HEADER) as site:
        an, other = site.user(headers={HEADER: "R01"}), site.user(headers={HEADER: "zoë".encode()})
        id = an.grade(RIGHT)["id"]
        assert site.user(headers={HEADER: "r01"}).state(id)["status"] == "correct"
        assert other.get(f"/submissions/{id}").status_code == 404
        assert "<b>zoë</b>" in other.get("/").text
        assert an.get("/teacher").status_code == 403
        assert site.user(headers={HEADER: "teacher"}).get("/teacher").status_code == 403
        for headers in ({}, {HEADER: ""}, {HEADER: "(null)"}, [(HEADER, "r01"), (HEADER, "r02")]):
            assert site.user(headers=headers).try_upload(RIGHT).status_code == 401
        forged = site.user(headers={HEADER: "r01", "origin": "https://elders.invalid"})
        assert forged.try_upload(RIGHT).status_code == 403

        # A roster gives them their names, and keeps the others out.
        teacher = site.user(site.secret, headers={HEADER: "docent"})
        assert teacher.send_form("/teacher/students", {"file": ("k.csv", ROSTER)}).is_success
        assert teacher.grades()[AN]["report"] == id
        assert AN in an.get("/").text
        refused = other.get("/")
        assert refused.status_code == 403
        assert "zoë" in refused.text


def test_a_forgotten_header_neither_opens_the_site_nor_empties_the_export(course, tmp_path):
    with Site(course, tmp_path, "--user-header", HEADER) as site:
        site.user(headers={HEADER: "r01"}).grade(RIGHT)
    with Site(course, tmp_path) as site:
        assert site.user().try_upload(RIGHT).status_code == 401
        assert site.teacher().grades()["r01"]["score"] == "3"


def test_only_the_proxy_is_believed_and_links_get_its_address(course, tmp_path):
    options = "--user-header", HEADER, "--proxy", "127.0.0.2", "--url", "https://school.invalid/py/"
    with Site(course, tmp_path, *options) as site:
        headers = {HEADER: "r01", "host": "school.invalid"}
        assert site.user(headers=headers).get("/").status_code == 401
        proxy = httpx.HTTPTransport(local_address="127.0.0.2")
        user = site.user(headers=headers, transport=proxy)
        page = user.get("/exercises/dubbel")
        assert re.fullmatch("__Host-.*; HttpOnly; Path=/; .*; Secure", page.headers["set-cookie"])
        assert "max-age" in page.headers["strict-transport-security"]
        addresses = re.findall(r'(?:href|src|action|data-api|data-result)="(/[^"]*)', page.text)
        assert len(addresses) > 6
        assert all(address.startswith("/py/") for address in addresses)

        teacher = site.user(headers={"authorization": f"Bearer {site.secret}"})
        assert re.search(
            r"https://school.invalid/py/sign-in#\w{40}", teacher.post("/teacher/links").text
        )
