"""Colouring Python, valid or not, in one pass that cannot backtrack.

Pygments' lexer is too slow for `judge batch`, which colours every file of a class.
"""

import re
from keyword import kwlist

from judge.report.markup import escaped

_TOKEN = re.compile(
    r"""(\#[^\n]*+
    | '''(?:[^'\\]++|\\.|'(?!''))*+(?:''')? | \"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\")?
    | '(?:[^'\\\n]++|\\.)*+'? | "(?:[^"\\\n]++|\\.)*+"?
    | \d[\w.]*+ | \w++)""",
    re.VERBOSE | re.DOTALL,
)
_KEYWORDS = frozenset(kwlist)
_DEFINERS = ("def", "class")
_BY_START = {"#": "c", "'": "s", '"': "s", **dict.fromkeys("0123456789", "n")}


def highlighted(code: str) -> list[str]:
    """HTML for each line. The classes are those of base.css."""
    parts = _TOKEN.split(escaped(code))  # `&lt;` is read as a name, which gets no tags
    previous = ""
    for index in range(1, len(parts), 2):
        token = parts[index]
        kind = _BY_START.get(token[0], "")
        if token in _KEYWORDS:
            kind = "k"
        elif not kind and previous in _DEFINERS and parts[index - 1] == " ":
            kind = "f"
        if kind:
            opening = f'<span class="{kind}">'
            parts[index] = opening + token.replace("\n", f"</span>\n{opening}") + "</span>"
        previous = token
    return "".join(parts).split("\n")
