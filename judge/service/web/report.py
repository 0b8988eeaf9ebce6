"""A report as a part of one of the site's pages."""

from markupsafe import Markup

from judge.model.plan import Language
from judge.model.result import Result
from judge.report import render

STYLES: tuple[str, ...] = ()


def fragment(result: Result, language: Language) -> Markup:
    return Markup(render(result, "html", language).partition("<main>")[2].rpartition("</main>")[0])
