"""Text as HTML in which it stays text, and a limit on how much of it there is."""

from markupsafe import Markup

_BLANKS = str.maketrans("", "", "\n\t")


def escaped(text: str) -> str:
    """For between tags. What a browser would hide, or obey, is spelt out."""
    return _spelt_out(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def as_text(text: str) -> Markup:
    return Markup(escaped(text))


def _spelt_out(text: str) -> str:
    """Control characters, and invisible ones such as a change of direction, as their escapes."""
    if text.isprintable() or text.translate(_BLANKS).isprintable():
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

    def allows(self, html: str, *, tags: int = 0) -> bool:
        """`tags` is what a template puts around it. After one refusal, all is refused."""
        self.left -= tags + (len(html) if html.isascii() else len(html.encode()))
        return self.left >= 0
