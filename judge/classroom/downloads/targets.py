"""How to tell that a file is meant for an exercise: by its name, or by what it defines."""

import builtins
import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from judge.classroom.results.rows import outline_of
from judge.classroom.tables.headings import squeezed, words
from judge.model.inference import Infer
from judge.model.plan import Plan
from judge.source.project import CALLED, Wishes, wishes_in

_DEFINED = re.compile(r"^[ \t]*(?:def|class)[ \t]+(\w+)|^(\w+)[ \t]*=", re.MULTILINE)


class Target:
    """An exercise of this run."""

    def __init__(self, plan: Plan, address: str, infer: Infer | None = None) -> None:
        self.plan, self.address, self.infer = plan, address, infer
        """A worker finds the exercise by `address`, and plans it with `--infer` as `infer`."""
        settings = plan.settings
        self.name, self.outline = settings.name, outline_of(plan)
        titles = (table.get(settings.title, "") for table in settings.translations.values())
        self.aliases = aliases([settings.name, settings.title, *titles])

    @cached_property
    def _required(self) -> set[str]:
        scenarios = [each for case in self.plan.cases for each in case.scenarios[:3]]
        code = "\n".join(step.code for scenario in scenarios for step in scenario.steps)
        called = {name.lower() for name in CALLED.findall(code) if not hasattr(builtins, name)}
        if self.plan.reference:
            return called & definitions(self.plan.reference.source)
        return called - definitions(code)

    @cached_property
    def wishes(self) -> Wishes:
        return wishes_in(self.plan)

    def expects(self, path: str) -> str:
        """The expected file that this path ends in, if there is one."""
        files = self.plan.settings.files
        return next((name for name in files if f"/{path}".lower().endswith(f"/{name.lower()}")), "")

    def defined_in(self, names: set[str]) -> int:
        return len(self._required & names)


def definitions(source: str) -> set[str]:
    """By pattern, since a file with a syntax error is meant for an exercise too."""
    return {(function or name).lower() for function, name in _DEFINED.findall(source)}


def aliases(names: Iterable[str]) -> frozenset[str]:
    return frozenset(squeezed(name.rpartition("/")[2]) for name in names) - {""}


@lru_cache(maxsize=256)
def mention(text: str, known: frozenset[str]) -> int:
    """The length of the longest alias that stands in the text as whole words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)", " ", text[:200])
    pieces = words(spaced)[:30]
    runs = {"".join(pieces[i:j]) for j in range(len(pieces) + 1) for i in range(j)}
    return max(map(len, runs & known), default=0)
