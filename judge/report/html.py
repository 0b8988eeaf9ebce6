"""The result as one self-contained page, without scripts. The page is templates/report.html."""

from markupsafe import Markup

from judge.messages import Translator
from judge.model.plan import Language
from judge.model.result import Result
from judge.report.pages import csp_hash, environment, stylesheet
from judge.report.report_view import report_view

STYLES = ("report.css",)
"""What a page that shows a `fragment` passes to `stylesheet`."""


def render(result: Result, language: Language, student: str = "") -> str:
    style = stylesheet(*STYLES)
    style_hash = Markup(csp_hash(style))
    more = {"style": style, "style_hash": style_hash, "student": student}
    return _filled("standalone.html", result, language, **more)


def fragment(result: Result, language: Language) -> Markup:
    """All that goes inside `<main>`, from the `<h1>` on."""
    return Markup(_filled("report.html", result, language))


def load_templates() -> None:
    for template in ("standalone.html", "report.html", "macros.html"):
        environment().get_template(template)


def _filled(template: str, result: Result, language: Language, **more: str) -> str:
    say = Translator(result, language)
    page = environment().get_template(template)
    return page.render(report=report_view(result, say), say=say, **more)
