"""Names that Linux takes, and Windows or macOS does not."""

import os
import re
import unicodedata

DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(\.|$)", re.I)
"""To Windows these are devices, in any folder and with any extension."""


def folded(name: str) -> str:
    """The same for two names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFC", name).casefold()


def is_same_file(one: os.PathLike[str], other: os.PathLike[str]) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False
