"""The language of a course, for what the judge says about it in the terminal.

It must be known for a `config.yaml` that is broken too. So this reads that one setting leniently,
and leaves it to the real reader to say what is wrong.
"""

import os
import re
from pathlib import Path

from judge.files.text import decode_text
from judge.messages import languages

_SETTING = re.compile(r"""(?m)(?:^|[{,]) *["']?language["']?[ \t]*:\s*["']?([\w-]+)""")
_COMMENT = re.compile(r"(?m)(?:^|[ \t])#.*")
_MAX_CONFIG = 1 << 16


def course_language(*folders: str | os.PathLike[str]) -> str:
    """Of the first of these folders that lies in a course. Dutch if none does."""
    config = next((text for text in map(_config_above, folders) if text is not None), "")
    named = _SETTING.findall(_COMMENT.sub("", config))
    return next((language for language in named if language in languages()), languages()[0])


def _config_above(start: str | os.PathLike[str]) -> str | None:
    try:
        folder = Path(os.path.realpath(start))
        files = (each / "config.yaml" for each in (folder, *folder.parents))
        with next(filter(os.path.isfile, files)).open("rb") as file:
            return decode_text(file.read(_MAX_CONFIG))
    except (OSError, StopIteration):
        return None
