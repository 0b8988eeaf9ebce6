"""Library modules that a warden imports once, so that its guests need not.

`import string` takes longer than all the rest of starting a guest. The modules are kept out of
`sys.modules` until a guest asks for them, so a file called `string.py` still goes first.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

_COMMON = ("math", "collections", "re", "string", "random")
_ready: dict[str, dict[str, ModuleType]] = {}
"""For each of those, all that was imported for it and for the ones before it."""


def preload() -> None:
    before = set(sys.modules)
    for name in _COMMON:
        __import__(name)
        _ready[name] = {key: module for key, module in sys.modules.items() if key not in before}
    for key in set(sys.modules) - before:
        del sys.modules[key]


def imported_by(source: str) -> list[str]:
    return [name for name in _COMMON if f"import {name}" in source or f"from {name} " in source]


def offer_to(source: str) -> None:
    """For a program without modules of its own, which could have the same names."""
    if _ready:
        for name in imported_by(source):
            sys.modules.update(_ready[name])
