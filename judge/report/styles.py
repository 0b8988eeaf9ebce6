"""Inline style sheets, and the hashes that let them through a content security policy."""

import os
from binascii import b2a_base64
from functools import cache, lru_cache
from hashlib import sha256

from markupsafe import Markup

TEMPLATES = os.path.join(os.path.dirname(__file__), "templates")


@cache
def stylesheet(*files: str | os.PathLike[str]) -> Markup:
    """`base.css` followed by these files, ready to stand between `<style>` and `</style>`."""
    texts = []
    for file in ("base.css", *files):
        with open(os.path.join(TEMPLATES, file), encoding="utf-8") as opened:
            texts.append(opened.read())
    return Markup("".join(texts))


@lru_cache(maxsize=16)
def csp_hash(content: str) -> str:
    """The source, with its quotes, that allows an inline element with exactly this content."""
    return f"'sha256-{b2a_base64(sha256(content.encode()).digest(), newline=False).decode()}'"
