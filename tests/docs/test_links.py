"""Every link in the manual leads somewhere, and the README leads to every page."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.pages import PAGES, ROOT, tokens


def links(page):
    """The file and the anchor of each link or image that stays in the repository."""
    for token in tokens(page):
        for child in token.children or []:
            url = urlsplit(child.attrGet("href") or child.attrGet("src") or "")
            if url.scheme or not (url.path or url.fragment):
                continue
            yield (page.parent / (url.path or page.name)).resolve(), unquote(url.fragment)


def anchors(page):
    """The anchors that GitHub gives the page's headings."""

    for token, title in pairwise(tokens(page)):
        if token.type == "heading_open":
            yield re.sub(r"[^\w\- ]", "", title.content.lower()).replace(" ", "-")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        if anchor:
            assert anchor in list(anchors(file)), file


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    assert set(others) - {file for file, _ in links(readme)} == set()


def test_every_image_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert set((ROOT / "docs/images").iterdir()) - shown == set()
