"""Rendering a Result. Pure functions, and all the wording that a student reads."""

from judge.model.plan import Language
from judge.model.result import Result

FORMATS = ("text", "json", "html", "junit")


def render(result: Result, format: str = "html", language: Language | None = None) -> str:
    """The result as one document, in the course's language unless another is asked for."""
    if format not in FORMATS:
        raise ValueError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    module = __import__(f"judge.report.{format}", fromlist=["render"])  # each has its own imports
    document: str = module.render(result, language or result.language)
    return document
