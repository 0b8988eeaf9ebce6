"""Building HTML in which text stays text.

A report is built with these and not from a template, because importing Jinja takes more than half
as long as all the rest of `judge grade`.
"""

from collections.abc import Iterable

from markupsafe import Markup

Child = str | Iterable["Child"] | None
_BLANKS = str.maketrans("", "", "\n\t")


def tag(name: str, /, *children: Child, **attributes: str | bool) -> Markup:
    """`"p.card.wrong"` gives the classes too. A child is escaped unless it is Markup."""
    name, _, classes = name.partition(".")
    opening = f'{name} class="{classes.replace(".", " ")}"' if classes else name
    for key, value in attributes.items():
        if value is not False:
            key = key.replace("_", "-")
            opening += f" {key}" if value is True else f' {key}="{quoted(value)}"'
    return Markup(f"<{opening}>{_html(children)}</{name}>")


def joined(*children: Child) -> Markup:
    return Markup(_html(children))


def _html(child: Child) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Markup) else escaped(child)
    return "".join(map(_html, child)) if child else ""


def escaped(text: str) -> str:
    """For between tags. What a browser would hide, or obey, is spelt out."""
    return spelt_out(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def quoted(text: str) -> str:
    return escaped(text).replace('"', "&quot;")


def is_plain(text: str) -> bool:
    return text.isprintable() or text.translate(_BLANKS).isprintable()


def spelt_out(text: str) -> str:
    """Control characters, and invisible ones such as a change of direction, as their escapes."""
    if is_plain(text):
        return text
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def prose(text: str) -> Markup:
    """A sentence from the catalogue, or from an author, with its `code` marked up."""
    parts = escaped(text).split("`")
    if len(parts) % 2 == 0:  # a backtick without a partner is just a character
        parts[-2:] = [f"{parts[-2]}`{parts[-1]}"]
    return Markup("".join(f"<code>{p}</code>" if i % 2 else p for i, p in enumerate(parts)))


class Budget:
    """Bytes for one part of a page, so that the page has a limit whatever a submission does."""

    def __init__(self, size: int) -> None:
        self.left = size

    def allows(self, html: str) -> bool:
        """Once something has been refused, so is all that follows."""
        self.left -= len(html) if html.isascii() else len(html.encode())
        return self.left >= 0
