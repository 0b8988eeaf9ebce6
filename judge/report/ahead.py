"""Getting ready for one HTML report on another core, while its file is still being graded.

Importing Jinja and pyflakes takes half as long as a whole `judge grade`, and far longer than the
rendering. So a fork imports them, waits for the result, and sends the page back.
"""

import os
from contextlib import suppress
from typing import IO, Self

from msgspec import msgpack

from judge.model.plan import Language
from judge.model.result import Result
from judge.report import render
from judge.system import fork_if_safe


class PageAhead:
    """Where there is no fork, or it fails, the page is rendered in this process all the same."""

    def __init__(self) -> None:
        their_results, results = os.pipe()
        pages, their_pages = os.pipe()
        self._results, self._pages = open(results, "wb"), open(pages, "rb")  # noqa: SIM115
        with open(their_results, "rb") as source, open(their_pages, "wb") as target:
            self._pid = fork_if_safe()
            if self._pid == 0:
                try:
                    self._close_pipes()
                    _render_one(source, target)
                finally:
                    os._exit(0)

    def render(self, result: Result, language: Language) -> str:
        if self._pid:
            with suppress(OSError, ValueError):  # ValueError: the answer is not whole
                with self._results:
                    self._results.write(msgpack.encode((result, language)))
                return msgpack.decode(self._pages.read(), type=str)
        return render(result, "html", language)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close_pipes()
        if self._pid:
            os.waitpid(self._pid, 0)

    def _close_pipes(self) -> None:
        self._results.close()
        self._pages.close()


def _render_one(source: IO[bytes], target: IO[bytes]) -> None:
    _load()
    result, language = msgpack.decode(source.read(), type=tuple[Result, Language])
    target.write(msgpack.encode(render(result, "html", language)))
    target.close()


def _load() -> None:
    import pyflakes.checker  # noqa: F401

    from judge.report import html

    html.load_templates()
