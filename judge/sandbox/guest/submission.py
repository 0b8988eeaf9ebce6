"""The student's file as a module, made anew for each scenario, and the scope that steps run in."""

from __future__ import annotations

import builtins
import sys
from time import monotonic, process_time

from . import surroundings
from .tracebacks import FILENAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

globals()["__builtins__"] = dict(vars(builtins))

_SLOW_CPU, _SLOW_WALL = 0.02, 0.06  # a load may sleep, or only have waited for a core
_RECURSION_LIMIT = 1010  # the usual, above the runner's own frames


class _Importer:
    """Lets a test run the file again, with `importlib.reload`, `runpy` or a new import."""

    def __init__(self, code: CodeType, name: str) -> None:
        self._code, self._name = code, name

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != self._name:
            return None
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self._code, vars(module))

    def get_code(self, name: str) -> CodeType:
        return self._code


class Submission:
    def __init__(self, code: CodeType, folder: str, conduct: Any, helpers: dict[str, Any]) -> None:
        """`helpers` are names that every step can use."""
        self._code, self._file = code, f"{folder}/{FILENAME}"
        self._conduct, self._helpers = conduct, helpers
        self._builtins = dict(vars(builtins))
        self._hideable = frozenset(name for name in self._builtins if not name.startswith("__"))
        self._main = sys.modules["__main__"]
        self._slow_loads = 0
        self.module: ModuleType | None = None
        self.scope: dict[str, Any] = {}
        self.given: dict[str, Any] = {}
        """What the scenario's set-up code has defined."""
        self.reloading = False
        """Whether the next import keeps the globals of the last."""
        sys.meta_path.append(_Importer(code, conduct.module_name))

    def forget(self) -> None:
        """Undo what the last scenario did to the interpreter, as far as students tend to."""
        if vars(builtins) != self._builtins:
            vars(builtins).clear()
            vars(builtins).update(self._builtins)
        self.scope = {}
        # A file that is slow to load, time and again, is kept: hundreds of scenarios would
        # otherwise spend a correct submission's time on loading alone.
        if self.module and self._slow_loads < 3:
            vars(self.module).clear()  # frees its memory now, cycles and all
            self.module = None
        sys.modules["__main__"] = self._main
        sys.setrecursionlimit(_RECURSION_LIMIT)
        sys.argv = [FILENAME]

    def load(self, *, even_if_kept: bool) -> None:
        if self.module and not even_if_kept and not self.reloading:
            self._enter_scope()
            return
        cpu, wall = process_time(), monotonic()
        self._execute(self._conduct.module_name)
        slow = process_time() - cpu > _SLOW_CPU or monotonic() - wall > _SLOW_WALL
        may_be_kept = slow and not self._conduct.load_output_counts
        self._slow_loads = self._slow_loads + 1 if may_be_kept else 0

    def run_as_program(self) -> None:
        self._slow_loads = 0
        try:
            self._execute(self._conduct.program_name)
        finally:
            surroundings.end_program()

    def _execute(self, name: str) -> None:
        if self.module is None or not self.reloading:
            self.module = type(sys)(name)
        sys.modules[name] = self.module
        vars(self.module).update(__file__=self._file, __builtins__=builtins)
        try:
            exec(self._code, vars(self.module))
        finally:
            self._enter_scope()

    def _enter_scope(self) -> None:
        """Steps get a copy of the globals, so that a method cannot lean on a test's variable."""
        scope = vars(self.module)
        if not self._conduct.shared_scope:
            scope = self.given | scope
            for name in self._hideable.intersection(scope):
                if not callable(scope[name]):
                    del scope[name]  # a student's `str = "abc"` is not the test's `str`
            scope["__builtins__"] = self._builtins
        scope.setdefault("submission", self.module)
        scope.update(self._helpers)
        self.scope = scope
