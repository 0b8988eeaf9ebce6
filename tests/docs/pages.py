"""Reads the manual's pages."""

from markdown_it import MarkdownIt

from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page):
    """Each code block of a page under docs/, with the paragraph before it."""
    paragraph = ""
    for token in tokens(ROOT / "docs" / page):
        if token.type == "inline":
            paragraph = token.content
        elif token.type == "fence":
            yield paragraph, token.info, token.content
