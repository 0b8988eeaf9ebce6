"""From the bytes that were handed in to Python source."""

import hashlib
import re

from judge.model.result import Message, Problem, Submission
from judge.model.text import decode_text

MAX_BYTES = 1024 * 1024


def take_in(name: str, data: bytes) -> tuple[Submission, Problem | None]:
    """With a problem when there is no Python to run."""
    name = name.encode("utf-8", "replace").decode()[:255]
    sha256 = hashlib.sha256(data).hexdigest()
    if len(data) > MAX_BYTES:
        message = Message("problem.too_large", {"limit": f"{MAX_BYTES // 1024} kB"})
        return Submission(name, sha256, ""), Problem(message=message)
    source = decode_text(data, _declared_encoding(data))
    if "\0" in source:
        return Submission(name, sha256, ""), Problem(message=Message("problem.not_text"))
    if not source.strip():
        return Submission(name, sha256, source), Problem(message=Message("problem.empty"))
    return Submission(name, sha256, source), None


def _declared_encoding(data: bytes) -> str | None:
    if b"coding" not in data[:400]:
        return None
    found = re.match(
        rb"(?:[ \t]*(?:#[^\r\n]*)?\r?\n)?[ \t]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)", data
    )
    return found[1].decode() if found else None
