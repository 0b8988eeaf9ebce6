"""How one site is set up."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct

from judge.errors import UsageError
from judge.messages import phrase
from judge.model.inference import Infer

Network = IPv4Network | IPv6Network
LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1"))
_URL = r"https?://([a-zA-Z0-9.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w.~-]+)*/?"


class Options(Struct, frozen=True):
    course: Path
    data: Path
    host: str = "127.0.0.1"
    port: int = 8000
    url: str | None = None
    """Where users reach it, when that is through a proxy."""
    proxies: tuple[Network, ...] = LOOPBACK
    """Whose headers are believed."""
    user_header: str | None = None
    roster: Path | None = None
    database: str | None = None
    broker: str | None = None
    workers: int | None = None
    confined: bool = True
    infer: Infer | None = None
    lti: Path | None = None
    """The file with the learning platforms that may sign people in."""

    def __post_init__(self) -> None:
        if self.url and not re.fullmatch(_URL, self.url, re.ASCII):
            raise UsageError(phrase("serve.bad_url", url=self.url))
        if self.user_header is not None and not re.fullmatch(r"[\w-]+", self.user_header, re.ASCII):
            raise UsageError(phrase("serve.bad_header"))

    @property
    def root(self) -> str:
        """What stands before every path of the site."""
        return urlsplit(self.url or "").path.rstrip("/")

    @property
    def is_secure(self) -> bool:
        return (self.url or "").startswith("https:")

    def trusts(self, peer: str) -> bool:
        return is_within(peer, self.proxies)


def is_within(address: str, networks: tuple[Network, ...]) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in networks)


def is_loopback(host: str) -> bool:
    return host == "localhost" or is_within(host, LOOPBACK)
