"""Follows the English tutorial, and holds the README's commands to what is tested."""

from tests.docs.pages import blocks
from tests.docs.reader import Reader
from tests.helpers import ROOT


def test_the_tutorial_grades_a_class_and_gives_an_exercise_of_this_course(tmp_path):
    reader = Reader("teacher/tutorial.md", tmp_path)
    reader.follow()
    course = reader.folder
    assert (course / "resultaten/index.html").is_file()
    assert "Is het jaar deelbaar door 400?" in (course / "rapport.html").read_text("utf-8")

    made = [file for file in course.glob("*/schrikkeljaar/**/*") if file.is_file()]
    assert len(made) >= 5
    for file in made:
        ours = (ROOT / file.relative_to(course)).read_text("utf-8")
        assert file.read_text("utf-8") in ours  # ours adds a version and translations


def commands(page):
    return "".join(text for _, language, text in blocks(page) if language == "sh").splitlines()


def test_the_readme_starts_as_the_tutorial_does():
    _install, *start = [line.replace("../", "") for line in commands("../README.md")]
    assert start == commands("teacher/tutorial.md")[:4]
