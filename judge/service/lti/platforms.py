"""The file that `--lti` names: which platforms are trusted, and for which of their courses."""

import re
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from judge.errors import ExerciseError
from judge.formats.yaml.records import Spec, read_yaml
from judge.messages import phrase
from judge.service.options import is_loopback

_URL = re.compile(r"https?://[a-zA-Z0-9.-]+(:\d{1,5})?([/?][!-~]{0,2000})?")


class Platform(Spec):
    issuer: str
    client_id: str
    login_url: str
    token_url: str
    keys_url: str
    deployments: list[str] = []
    """Empty takes any."""
    courses: dict[str, str] = {}
    """By the platform's id of a course, its class here. A teacher of any other has no say."""
    framed_by: list[str] = []
    """Where its pages are, if that is not where one signs in."""

    @property
    def key(self) -> str:
        return f"{self.issuer} {self.client_id}"

    @property
    def origins(self) -> list[str]:
        return [origin_of(url) for url in (self.login_url, *self.framed_by)]


class _File(Spec):
    platforms: list[Platform]
    version: Literal[1] = 1


def read_platforms(file: Path) -> list[Platform]:
    platforms = read_yaml(file, _File).platforms
    for platform in platforms:
        for url in (platform.login_url, platform.token_url, platform.keys_url, *platform.framed_by):
            if not is_safe(url):
                message = phrase("serve.bad_platform_url", url=url)
                raise ExerciseError.at(file, platform.line, message)
    return platforms


def is_safe(url: str) -> bool:
    """Tokens and grades travel only under TLS, or stay on this machine."""
    if not _URL.fullmatch(url):
        return False
    return url.startswith("https:") or is_loopback(urlsplit(url).hostname or "")


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"
