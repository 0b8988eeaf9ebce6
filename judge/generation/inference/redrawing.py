"""Drawing an inferred case again while it is shrunk, so that it stays a fair test."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from judge.execution.reference import MAX_SETTLED
from judge.formats.location import Location
from judge.generation.inference.cases import draft_of, subjects_of
from judge.generation.inference.chooser import Chooser
from judge.generation.inference.dialects import in_own_words
from judge.generation.inference.sieve import Sieve
from judge.model.plan import Plan
from judge.model.scenarios import Scenario
from judge.sandbox.protocol import Sandbox


class Redrawing:
    def __init__(self, location: Location, sandbox: Sandbox, plan: Plan, name: str) -> None:
        plan = in_own_words(plan)
        self._subject = next(each for each in subjects_of(location, plan) if each.name == name)
        self._sieve = Sieve(location, sandbox, plan, self._subject)
        self.settle = lru_cache(MAX_SETTLED)(self._settle)

    def close(self) -> None:
        """Ends its guests. They start again when it is used again."""
        self._sieve.close()

    def draft(self, draw: Callable[..., Any]) -> Scenario | None:
        return draft_of(self._subject, Chooser(draw))

    def _settle(self, draft: Scenario) -> Scenario | None:
        return next(iter(self._sieve.sifted([draft])), None)
