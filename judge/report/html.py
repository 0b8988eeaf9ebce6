"""The result as one self-contained page."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from judge.model.plan import Language
from judge.model.result import Result
from judge.model.transcript import with_prompts
from judge.report.wording import Voice


@cache
def environment() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters["with_prompts"] = with_prompts
    return jinja


def render(result: Result, language: Language) -> str:
    page = environment().get_template("report.html")
    return page.render(result=result, say=Voice(result, language))
