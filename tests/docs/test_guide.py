"""Follows the Dutch guide: its commands in a shell, and its steps on the site in Chromium.

`make pictures` runs this with JUDGE_PICTURES=docs/images, which keeps the manual's screenshots.
"""

import os
from pathlib import Path

import openpyxl
from PIL import Image
from playwright.sync_api import expect

from tests.docs.reader import Reader
from tests.service.browsing import PATIENT, download, open_page, press, write_code
from tests.service.site import Site, eventually

BRAM, TITLE = "Bram_Braam", "Wie haalt de helft?"


def picture(page, name, *, down_to, width=900):
    """Keeps the top of the page, down to the end of an element."""
    expect(down_to).to_be_visible(**PATIENT)
    if not (folder := os.environ.get("JUDGE_PICTURES")):
        return
    page.set_viewport_size({"width": width, "height": 600})
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    height = down_to.evaluate("element => element.getBoundingClientRect().bottom")
    file = Path(folder) / f"{name}.png"
    clip = {"x": 0, "y": 0, "width": width, "height": height + 12}
    page.screenshot(path=file, full_page=True, clip=clip)
    with Image.open(file) as shot:
        small = shot.convert("RGB").quantize(256)
    small.save(file, optimize=True)


def reload_until(page, element):
    """The site takes a moment to notice an edit to the course."""
    eventually(lambda: page.reload() and element.count())


def look_at_the_results(browser, results):
    overview = open_page(browser, (results / "index.html").as_uri())
    picture(overview, "klasoverzicht", down_to=overview.locator("details").nth(2))
    report = open_page(browser, (results / "reports" / f"{BRAM}.html").as_uri())
    expect(report.get_by_text("Kijk naar regel 4")).to_be_visible()
    expect(report.locator("body")).not_to_contain_text("score >= 10")
    picture(report, "rapport", width=720, down_to=report.get_by_text("Toon een tip"))


def load_the_class_list(teacher, course):
    """Gives each student's link."""
    press(teacher, "Studenten", "link")
    teacher.locator("#file").set_input_files(course / "voorbeeld/klaslijst.csv")
    press(teacher, "Klaslijst inlezen")
    press(teacher, "Bevestigen")
    press(teacher, "Maak de ontbrekende links")
    expect(teacher.locator("code")).to_have_count(8)
    students = sorted(file.stem for file in (course / "voorbeeld/klas").iterdir())
    return dict(zip(students, teacher.locator("code").all_inner_texts(), strict=True))


def hand_in(browser, site, links):
    work = {name: (site.course / f"voorbeeld/klas/{name}.py").read_text("utf-8") for name in links}
    student = open_page(browser, links[BRAM])
    press(student, TITLE, "link")
    write_code(student, work[BRAM])
    press(student, "Indienen")
    expect(student.get_by_text("Kijk naar regel 4").first).to_be_visible(**PATIENT)
    picture(student, "oefening", width=1200, down_to=student.get_by_text("Toon een tip"))
    # Two more attempts get Bram stuck.
    for name in [BRAM, *links]:
        site.user(links[name]).grade(work[name], "geslaagd")


def follow_the_lesson(teacher):
    press(teacher, "Voortgang", "link")
    expect(teacher.get_by_role("link", name="Bram Braam")).to_have_count(2)
    picture(teacher, "voortgang", down_to=teacher.get_by_role("row").nth(4))


def mark(teacher):
    press(teacher, "Overzicht", "link")
    press(teacher, "Nakijken", "link")
    press(teacher, "Begin met nakijken", "link")
    teacher.wait_for_selector("#line-1")
    reload_until(teacher, teacher.get_by_label("Duidelijke namen"))
    teacher.get_by_label("Duidelijke namen").fill("2")
    teacher.keyboard.press("Control+Enter")
    expect(teacher.get_by_role("heading", level=1)).to_have_text("Bram Braam")
    teacher.locator("#line-4 code").click()
    teacher.keyboard.type("Is iemand met precies 10 geslaagd?")
    teacher.get_by_label("Duidelijke namen").fill("1,5")
    press(teacher, "Opmerking plaatsen")
    expect(teacher.locator("#line-4 .site-comment")).to_contain_text("precies 10")
    picture(teacher, "nakijken", width=1100, down_to=teacher.get_by_role("button", name="plaatsen"))
    press(teacher, TITLE, "link")
    press(teacher, "Vrijgeven voor alle klassen")


def download_the_grades(teacher):
    press(teacher, "Overzicht", "link")
    picture(teacher, "overzicht", down_to=teacher.get_by_role("button", name="grades.xlsx"))
    with open(download(teacher, "grades.xlsx", "button"), "rb") as file:
        rows = list(openpyxl.load_workbook(file).worksheets[0].values)
    assert ("Bram Braam", "geslaagd", "wrong", 1.5, 3) in [row[:5] for row in rows]


def release_the_exam(teacher):
    reload_until(teacher, teacher.locator("option", has_text="Examen juni"))
    teacher.get_by_label("Reeks", exact=True).select_option(label="Examen juni")
    press(teacher, "Tonen")
    press(teacher, "Resultaten vrijgeven")
    expect(teacher.get_by_role("button", name="Resultaten vrijgeven")).to_have_count(0)


def test_a_teacher_grades_a_class_and_runs_a_semester(browser, tmp_path):
    reader = Reader("teacher/handleiding.md", tmp_path)
    reader.follow(until="judge serve\n")
    course = reader.folder
    look_at_the_results(browser, course / "resultaten")

    # Nobody hands in the other exercises, and their properties are slow to draw.
    for file in course.glob("exercises/*/properties.py"):
        file.unlink()
    site = Site(course, tmp_path, "--data", course / "judge-data")
    site.data = course / "judge-data"  # where the guide's backup looks
    with site:
        teacher = open_page(browser, f"{site.url}/sign-in#{site.secret}")
        hand_in(browser, site, load_the_class_list(teacher, course))
        follow_the_lesson(teacher)
        reader.follow()  # the rubric, the exam and the backup
        mark(teacher)
        download_the_grades(teacher)
        release_the_exam(teacher)
    assert "Traceback" not in site.log
