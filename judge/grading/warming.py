"""Importing what will explain a failure, while a guest on another core still runs the rest."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Self

from judge.model.outcomes import CaseOutcome

if TYPE_CHECKING:
    from threading import Thread


class Warming:
    """Its `with` ends only when the imports have: two threads must not import one package."""

    def __init__(self, *, quick: bool) -> None:
        self._quick = quick
        self._asked: set[str] = set()
        self._thread: Thread | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._thread:
            self._thread.join()

    def on_failure(self, outcome: CaseOutcome) -> None:
        needed = ["judge.feedback.explain"]
        if not self._quick:
            needed.append("judge.feedback.repair.repairer")
            if outcome.case.property_name and outcome.status in ("wrong", "runtime_error"):
                needed.append("judge.generation.engine")
        missing = [name for name in needed if name not in sys.modules and name not in self._asked]
        if missing:
            from threading import Thread

            self._asked.update(missing)
            self._thread = Thread(target=_import, args=(missing, self._thread), daemon=True)
            self._thread.start()


def _import(names: list[str], after: "Thread | None") -> None:
    if after:
        after.join()
    with suppress(Exception):  # whoever needs the module meets the error again
        for name in names:
            import_module(name)
